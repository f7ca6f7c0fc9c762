package javatest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestRunJUnitCountsBothVersions(t *testing.T) {
	tests := writeTree(t, map[string]string{
		"p/Five.java": `package p; class Five {
			@org.junit.jupiter.api.Test void passes() { assert Subject.one() == 1; }
			@org.junit.jupiter.api.Test void fails() { assert Subject.one() == 2 : "five fails"; } }`,
		"p/Four.java": `package p; public class Four {
			@org.junit.Test public void passes() { assert Boolean.getBoolean("flag"); }
			@org.junit.Test public void passesToo() { assert Subject.one() == 1; }
			@org.junit.Test public void fails() { assert false : "four fails"; } }`,
	})
	for _, jdk := range JDKs(t) {
		classes := jdk.Compile(t, map[string]string{"Subject.java": "package p; class Subject { static int one() { return 1; } }"})
		got := jdk.RunJUnit(t, classes, tests, "-Dflag=true")
		if got.Passed != 3 || got.Failed != 2 || !strings.Contains(got.Output, "five fails") || !strings.Contains(got.Output, "four fails") {
			t.Errorf("%v: want 3 passed and 2 failed, got %+v", jdk, got)
		}
	}
}
