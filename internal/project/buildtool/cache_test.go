//go:build unix

package buildtool

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/project"
)

func TestCacheAsksAgainOnlyIfTheBuildHasChanged(t *testing.T) {
	root := checkout(t, map[string]string{
		"settings.gradle": "", "repository/.m2/a.jar": "", "src/main/java/A.java": "",
		"bin/gradle": `#!/bin/sh
for arg; do case $arg in -Pclew.description=*)
printf 'module\ta\ndirectory\tROOT\nsources\tROOT/src/main/java\nclasses\tROOT/build/classes\nclasspath\tROOT/repository/.m2/a.jar\n' >"${arg#*=}/a";;
esac; done`,
	})
	t.Setenv("HOME", filepath.Join(root, ".home"))
	t.Setenv("GRADLE_USER_HOME", "")
	var cache Cache
	// after writes a file, with a later date than any before it.
	date := time.Now().Add(-time.Hour)
	after := func(file string, wantAsked bool) *Build {
		t.Helper()
		date = date.Add(time.Second)
		file = filepath.Join(root, file)
		if err := errors.Join(project.WriteFile(file, nil), os.Chtimes(file, date, date)); err != nil {
			t.Fatal(err)
		}
		b, asked, err := cache.Describe(t.Context(), ".", nil, classpath.JDK{}, quiet)
		if err != nil || asked != wantAsked {
			t.Fatalf("after writing %s: asked %v, want %v; error %v", file, asked, wantAsked, err)
		}
		return b
	}
	after("src/main/java/A.java", true)
	if b := after("build/classes/A.class", false); len(b.Modules[0].Classes) != 1 || b.CheckFresh() != nil {
		t.Errorf("got the classes %q and %v, want the new directory", b.Modules[0].Classes, b.CheckFresh())
	}
	wantError(t, after("src/main/java/A.java", false).CheckFresh(), root, "sources are newer than the classes in: a\n  run \"gradle classes\" first")
	for _, file := range []string{"README.md", "clew.toml", "src/test/java/ATest.java", "src/main/resources/a.xml", "build/report.xml", ".idea/workspace.xml"} {
		after(file, false)
	}
	for _, file := range []string{
		"build.gradle", "build.gradle", "gradle/libs.versions.toml", "buildSrc/src/main/java/build/Plugin.java", "b/build.gradle.kts",
		"repository/.m2/a.jar", ".home/.gradle/gradle.properties", "src/main/java/module-info.java",
	} {
		after(file, true)
	}
}
