package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/javatest"
)

func TestSourceTargets(t *testing.T) {
	sources := map[string]string{
		"a/Cart.java":  "package a;\npublic class Cart {\nint one() {\nreturn 1;\n}\n}\nclass Tax {\nint two() {\nreturn 2;\n}\n}",
		"b/Cart.java":  "package b; public class Cart { void run() {} }",
		"b/Tools.java": "package b; class Saw { void cut() {} }",
	}
	classes := os.DirFS(javatest.Default(t).Compile(t, sources))
	t.Chdir(t.TempDir())
	check(t, os.CopyFS("classes", classes))
	for name, source := range sources {
		writeFile(t, filepath.Join("src", name), source)
	}
	writeFile(t, "src/a/Fresh.java", "package a; class Fresh {}")
	for typed, want := range map[string]string{
		"src/a/Cart.java":           "a.Cart src/a/Cart.java:0 [] a.Tax src/a/Cart.java:0 []",
		"a/Cart.java:4":             "a.Cart src/a/Cart.java:4 [4]",
		"a/Cart.java:9:3":           "a.Tax src/a/Cart.java:9 [9]",
		"a/Cart.java:3":             "a.Cart src/a/Cart.java:3 [2 4]",
		"a/Cart.java:900":           "a.Tax src/a/Cart.java:900 [9]",
		"Tools.java":                "b.Saw src/b/Tools.java:0 []",
		"Cart.java:4":               "Cart.java may be any of 2 files; name one of them:\n  src/a/Cart.java\n  src/b/Cart.java",
		"c/Cart.java":               "there is no file c/Cart.java",
		"src/a/Fresh.java:1":        "no class on the classpath was compiled from src/a/Fresh.java",
		"a/Cart.java:0":             "names no line",
		"a/Cart.java:4-9":           "names no line",
		"a/Cart.java:4 a.Cart":      "a line must be its class's only target",
		"org.apache.groovy":         "class or package org.apache.groovy not found",
		"a/Cart.java:4 a/Cart.java": "a line must be its class's only target",
	} {
		targets, err := Resolve(open(t, "classes"), strings.Fields(typed), "", nil)
		got := fmt.Sprint(err)
		for _, target := range targets {
			got += fmt.Sprintf(" %s %s:%d %v", target.Name, target.Spot.File, target.Spot.Line, target.Spot.Nearest)
		}
		if !strings.Contains(filepath.ToSlash(got), want) {
			t.Errorf("%s: got %q, want %q in it", typed, got, want)
		}
	}
}
