package javatest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"testing"
)

// oldestVersion is the oldest JDK that Clew runs on.
const oldestVersion = 17

// A JDK is an installed Java Development Kit.
type JDK struct {
	Home    string
	Version int // the feature version: 17, 21, 25
	warm    *warmJavac
}

// String names the JDK by its version, which suits a subtest.
func (j JDK) String() string { return "jdk" + strconv.Itoa(j.Version) }

// Tool returns the path of one of the JDK's programs, such as java or javac.
func (j JDK) Tool(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(j.Home, "bin", name)
}

// JDKs returns one JDK for each feature version installed, the oldest first.
func JDKs(t testing.TB) []JDK {
	t.Helper()
	jdks, err := FindJDKs()
	if err != nil {
		t.Fatal(err)
	}
	return jdks
}

// Default returns the oldest JDK. Every other one can run what it compiles.
func Default(t testing.TB) JDK {
	t.Helper()
	return JDKs(t)[0]
}

// FindJDKs returns one JDK for each feature version, the oldest first, and at least one.
// If CLEW_TEST_JDKS is set, it lists their homes. Otherwise they come from JAVA_HOME, PATH, build/tools
// and the usual install directories, in that order of preference.
func FindJDKs() ([]JDK, error) {
	homes := filepath.SplitList(os.Getenv("CLEW_TEST_JDKS"))
	listed := len(homes) > 0
	if !listed {
		homes = likelyHomes()
	}
	var jdks []JDK
	for _, home := range homes {
		jdk, err := OpenJDK(home)
		if err != nil && listed {
			return nil, fmt.Errorf("CLEW_TEST_JDKS: %w", err)
		}
		if err == nil && !slices.ContainsFunc(jdks, func(j JDK) bool { return j.Version == jdk.Version }) {
			jdks = append(jdks, jdk)
		}
	}
	if len(jdks) == 0 {
		return nil, errors.New("found no JDK 17 or later: run scripts/setup, or list their homes in CLEW_TEST_JDKS")
	}
	slices.SortFunc(jdks, func(a, b JDK) int { return a.Version - b.Version })
	return jdks, nil
}

var javaVersion = regexp.MustCompile(`(?m)^JAVA_VERSION="(\d+)`)

// OpenJDK returns the JDK whose home directory is given.
func OpenJDK(home string) (JDK, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return JDK{}, err
	}
	release, err := os.ReadFile(filepath.Join(home, "release"))
	match := javaVersion.FindSubmatch(release)
	if err != nil || match == nil {
		return JDK{}, fmt.Errorf("%s is not the home of a JDK: it has no release file with a JAVA_VERSION", home)
	}
	jdk := JDK{Home: home}
	jdk.Version, err = strconv.Atoi(string(match[1]))
	if err != nil || jdk.Version < oldestVersion {
		return JDK{}, fmt.Errorf("%s is too old: use a JDK %d or later", home, oldestVersion)
	}
	if !isFile(jdk.Tool("javac")) {
		return JDK{}, fmt.Errorf("%s has no javac: use a JDK, not a JRE", home)
	}
	return jdk, nil
}

func likelyHomes() []string {
	homes := []string{os.Getenv("JAVA_HOME")}
	if javac, err := exec.LookPath("javac"); err == nil {
		homes = append(homes, javac)
	}
	patterns := []string{
		filepath.Join(toolsDir(), "jdk*"),
		filepath.Join(toolsDir(), "jdk*", "lib", "jvm"), // a conda environment
		"/usr/lib/jvm/*",
		"/usr/java/*",
		"/opt/java/*",
		"/Library/Java/JavaVirtualMachines/*/Contents/Home",
		`C:\Program Files\Java\*`,
		`C:\Program Files\Eclipse Adoptium\*`,
	}
	if user, err := os.UserHomeDir(); err == nil {
		patterns = append(patterns, filepath.Join(user, ".sdkman", "candidates", "java", "*"), filepath.Join(user, ".jdks", "*"))
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // a pattern that is malformed matches nothing
		homes = append(homes, matches...)
	}

	var resolved []string
	for _, home := range homes {
		path, err := filepath.EvalSymlinks(home)
		if home == "" || err != nil {
			continue
		}
		if isFile(path) { // HOME/bin/javac
			path = filepath.Dir(filepath.Dir(path))
		}
		resolved = append(resolved, path)
	}
	return resolved
}
