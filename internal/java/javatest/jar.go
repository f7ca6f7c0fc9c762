package javatest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const copyGoal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"

// Jar returns the path of a jar that scripts/jars.txt pins: "junit" (the console launcher with JUnit 5,
// JUnit 4 and the vintage engine), "jacoco-agent" or "jacoco-cli".
func Jar(t testing.TB, name string) string {
	t.Helper()
	path, err := FindJar(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// FindJar returns the path of a pinned jar, which it fetches through Maven if build/tools lacks it.
func FindJar(name string) (string, error) {
	pins, err := os.ReadFile(filepath.Join(Root(), "scripts", "jars.txt"))
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(pins)) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[0] == name {
			return FetchJar(toolsDir(), fields[1])
		}
	}
	return "", fmt.Errorf("scripts/jars.txt pins no jar named %q", name)
}

// FetchJar returns the path in dir of the jar group:artifact:version:jar[:classifier], which it fetches through
// Maven if it is not there.
func FetchJar(dir, coordinates string) (string, error) {
	parts := strings.Split(coordinates, ":")
	if len(parts) < 4 {
		return "", fmt.Errorf("%q is not of the form group:artifact:version:jar[:classifier]", coordinates)
	}
	file := strings.Join(append([]string{parts[1], parts[2]}, parts[4:]...), "-") + ".jar"
	path := filepath.Join(dir, file)
	if isFile(path) {
		return path, nil
	}

	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	// Two Mavens that write to one local repository can corrupt it.
	unlock, err := lockedfile.MutexAt(filepath.Join(dir, "maven.lock")).Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	if isFile(path) {
		return path, nil
	}

	// Readers do not take the lock, so the jar must appear whole.
	scratch, err := os.MkdirTemp(dir, "fetch")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	mvn := exec.Command("mvn", "--batch-mode", "--quiet", copyGoal, "-Dartifact="+coordinates, "-DoutputDirectory="+scratch)
	mvn.Dir = scratch
	if out, err := mvn.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s is missing and Maven could not fetch it: run scripts/setup\n%w\n%s", file, err, out)
	}
	return path, os.Rename(filepath.Join(scratch, file), path)
}
