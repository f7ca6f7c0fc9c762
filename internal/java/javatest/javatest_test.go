package javatest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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

func TestRunJUnitShufflesBothVersions(t *testing.T) {
	var four, five strings.Builder
	for i := range 16 { // two runs agree by chance once in 16! times
		fmt.Fprintf(&four, `@org.junit.Test public void t%d() { System.out.println("four %[1]d"); }`, i)
		fmt.Fprintf(&five, `@org.junit.jupiter.api.Test void t%d() { System.out.println("five %[1]d"); }`, i)
	}
	tests := writeTree(t, map[string]string{
		"Four.java": "public class Four {" + four.String() + "}",
		"Five.java": "class Five {" + five.String() + "}",
	})
	first, second := Default(t).RunJUnit(t, tests, tests), Default(t).RunJUnit(t, tests, tests)
	for _, version := range []string{"four", "five"} {
		order := regexp.MustCompile(version + ` \d+`)
		if a, b := order.FindAllString(first.Output, -1), order.FindAllString(second.Output, -1); len(a) != 16 || slices.Equal(a, b) {
			t.Errorf("want two different orders of 16 tests, got %v and %v", a, b)
		}
	}
}

func TestBuildCachesByContent(t *testing.T) {
	jdk := Default(t)
	source := map[string]string{"A.java": "class A {}"}
	first := jdk.Compile(t, source)
	if !isFile(filepath.Join(first, "A.class")) {
		t.Errorf("%s has no A.class", first)
	}
	if again := jdk.CompileDir(t, writeTree(t, source)); again != first {
		t.Errorf("the same source went to %s, then to %s", first, again)
	}
	if jdk.Compile(t, source, "-g") == first || jdk.Compile(t, map[string]string{"A.java": "class A { int a; }"}) == first {
		t.Error("other flags or another source got the same classes")
	}
	for _, jdk := range []JDK{jdk, jdk.Warm(t)} {
		if _, err := jdk.Build(map[string]string{"A.java": "class A {"}); err == nil || !strings.Contains(err.Error(), "\nA.java:1") {
			t.Errorf("want javac's message for A.java, got %v", err)
		}
	}
}

func TestFindJDKsFromList(t *testing.T) {
	dir := writeTree(t, map[string]string{
		"new/release": `JAVA_VERSION="25"`, "new/bin/javac": "",
		"old/release": `JAVA_VERSION="17.0.2"`, "old/bin/javac": "",
		"twin/release": `JAVA_VERSION="17.0.9"`, "twin/bin/javac": "",
		"ancient/release": `JAVA_VERSION="1.8.0_402"`, "ancient/bin/javac": "",
		"jre/release": `JAVA_VERSION="21"`,
	})
	home := func(name string) string { return filepath.Join(dir, name) }

	t.Setenv("CLEW_TEST_JDKS", strings.Join([]string{home("new"), home("old"), home("twin")}, listSeparator))
	if got, want := JDKs(t), []JDK{{Home: home("old"), Version: 17}, {Home: home("new"), Version: 25}}; !slices.Equal(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
	for name, want := range map[string]string{"ancient": "too old", "jre": "no javac", "absent": "not the home of a JDK"} {
		t.Setenv("CLEW_TEST_JDKS", home("new")+listSeparator+home(name))
		if _, err := FindJDKs(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestMissingJarNamesTheRemedy(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := FetchJar(t.TempDir(), "group:artifact:1.0:jar:runtime")
	if err == nil || !strings.Contains(err.Error(), "artifact-1.0-runtime.jar is missing") || !strings.Contains(err.Error(), "scripts/setup") {
		t.Errorf("got %v", err)
	}
}
