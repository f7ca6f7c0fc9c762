package classpath

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"clew/internal/java/classfile"
)

const (
	minJDK = 17
	// launcherTimeout bounds the wait for a java command that is asked for its home.
	launcherTimeout = 10 * time.Second
)

// A JDK is an installed Java Development Kit.
type JDK struct {
	Home    string
	Version int // the feature version, such as 17
}

// Tool returns the path of one of the JDK's programs, such as "javac".
func (j JDK) Tool(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(j.Home, "bin", name)
}

// FindJDK returns the JDK that JAVA_HOME names or, without that variable, the one whose java is on PATH. It starts a
// process only if that java is a launcher outside any JDK, such as a version manager's shim or the stub on macOS.
func FindJDK() (JDK, error) {
	jdk, err := locateJDK()
	if err != nil {
		return JDK{}, fmt.Errorf("%w\n  install a JDK from %d to %d (on Debian or Ubuntu: apt install default-jdk-headless), "+
			"or set JAVA_HOME to the directory of one", err, minJDK, classfile.MaxRelease)
	}
	return jdk, nil
}

func locateJDK() (JDK, error) {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		jdk, err := jdkAt(home)
		if err != nil {
			return JDK{}, fmt.Errorf("JAVA_HOME is wrong: %w", err)
		}
		return jdk, nil
	}
	java, err := exec.LookPath("java")
	if err != nil {
		return JDK{}, errors.New("no JDK found: JAVA_HOME is not set, and there is no java on PATH")
	}
	home, err := homeOf(java)
	if err != nil {
		return JDK{}, fmt.Errorf("no JDK found: %w", err)
	}
	jdk, err := jdkAt(home)
	if err != nil {
		return JDK{}, fmt.Errorf("the java on PATH will not do: %w", err)
	}
	return jdk, nil
}

var javaHomeProperty = regexp.MustCompile(`(?m)^\s*java\.home = (.+?)\r?$`)

func homeOf(java string) (string, error) {
	if target, err := filepath.EvalSymlinks(java); err == nil {
		if home := filepath.Dir(filepath.Dir(target)); featureVersion(home) != 0 {
			return home, nil
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), launcherTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, java, "-XshowSettings:properties", "-version")
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	if match := javaHomeProperty.FindSubmatch(output); match != nil {
		return string(match[1]), nil
	}
	said, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	if said == "" && err != nil {
		said = err.Error()
	}
	return "", fmt.Errorf("%s does not name its JDK; it says %q", java, said)
}

func jdkAt(home string) (JDK, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return JDK{}, err
	}
	jdk := JDK{Home: home, Version: featureVersion(home)}
	if jdk.Version == 0 {
		return JDK{}, notAHome(home)
	}
	switch {
	case jdk.Version < minJDK:
		return JDK{}, fmt.Errorf("%s is Java %d, which is too old", home, jdk.Version)
	case jdk.Version > classfile.MaxRelease:
		return JDK{}, fmt.Errorf("%s is Java %d, whose classes are too new for this version of Clew", home, jdk.Version)
	case !exists(jdk.Tool("java")):
		return JDK{}, fmt.Errorf("%s has no bin/java", home)
	case !exists(jdk.Tool("javac")):
		return JDK{}, fmt.Errorf("%s is a JRE, not a JDK: it has no bin/javac", home)
	}
	return jdk, nil
}

// notAHome explains a directory with no release file, and looks where the usual slips would have left the JDK.
func notAHome(dir string) error {
	if !exists(dir) {
		return fmt.Errorf("%s does not exist", dir)
	}
	parent := filepath.Dir(dir)
	for _, near := range []string{parent, filepath.Dir(parent), filepath.Join(dir, "Contents", "Home")} {
		if version := featureVersion(near); version != 0 {
			return fmt.Errorf("%s is not the home of a JDK, but %s holds Java %d", dir, near, version)
		}
	}
	return fmt.Errorf("%s is not the home of a JDK: it has no release file that names a Java version", dir)
}

// Versions before 9 are spelled 1.8.0.
var javaVersionLine = regexp.MustCompile(`(?m)^JAVA_VERSION="?(?:1\.)?(\d{1,4})`)

// featureVersion reads home's release file. It returns 0 if there is none.
func featureVersion(home string) int {
	release, _ := os.ReadFile(filepath.Join(home, "release"))
	match := javaVersionLine.FindSubmatch(release)
	if match == nil {
		return 0
	}
	version, _ := strconv.Atoi(string(match[1]))
	return version
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
