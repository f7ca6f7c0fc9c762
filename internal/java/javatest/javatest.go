// Package javatest gives tests the real Java tools: every installed JDK, javac, JUnit, JaCoCo and Z3.
//
// Nothing here skips a test. A missing jar is fetched through Maven, and any other missing tool fails the
// test with the remedy. Jars live in build/tools and compiled classes in build/classes, named by the hash
// of what went into them, so test binaries that run in parallel share both and a second run starts no javac.
//
// The functions that take a testing.TB fail the test on an error. [FindJDKs], [OpenJDK] and [FindJar] return
// it instead, for the benchmark. The package imports nothing else of Clew, so that it can judge all of it.
package javatest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the root directory of the repository.
func Root() string {
	if _, file, _, ok := runtime.Caller(0); ok && filepath.IsAbs(file) {
		return filepath.Join(file, "..", "..", "..", "..")
	}
	// -trimpath has removed the file's directory.
	start, _ := filepath.Abs(".")
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if isFile(filepath.Join(dir, "go.mod")) {
			return dir
		}
	}
	return start
}

// Z3 returns the path of the z3 program.
func Z3(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath("z3")
	if err != nil {
		t.Fatal("z3 is not on PATH: run scripts/setup")
	}
	return path
}

func toolsDir() string { return filepath.Join(Root(), "build", "tools") }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
