package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

func TestAChangeReachesAllThatDependsOnIt(t *testing.T) {
	sources := map[string]string{
		"src/p/Rate.java":    "package p; class Rate { static final int BASE = 7; static int of(int n) { return n; } }",
		"src/p/Tax.java":     "package p; class Tax { int on(int n) { return Rate.of(n); } }",
		"src/p/Invoice.java": "package p; class Invoice { static class Line { int tax() { return new Tax().on(1); } } }",
		"src/p/Inlined.java": "package p; class Inlined { int base() { return Rate.BASE; } }",
		"src/p/Shape.java":   "package p; abstract class Shape { abstract int area(); int twice() { return 2 * area(); } }",
		"src/p/Square.java":  "package p; class Square extends Shape { int area() { return 4; } }",
		"src/p/Circle.java":  "package p; class Circle extends Shape { int area() { return 3; } }",
		"src/p/Paint.java":   "package p; class Paint { int cost(Shape s) { return s.area(); } }",
		"src/p/Texts.java":   "package p; class Texts { Object find() { return Texts.class.getResource(\"/a.txt\"); } }",
		"src/Flat.java":      "/* package q; */\r\npackage p;\r\nclass Flat { int one() { return 1; } }",
		"src/q/Flat.java":    "package q; class Flat { int one() { return 1; } }",
		"lib/p/Sign.java":    "package p; class Sign { int of(int n) { return -n; } }",
	}
	jdk, root := javatest.Default(t), t.TempDir()
	check(t, os.CopyFS(filepath.Join(root, "classes"), os.DirFS(jdk.Compile(t, sources))))
	sources["pom.xml"], sources["README"], sources["other/pom.xml"], sources["src/main/resources/a.txt"], sources[".gitignore"] = "", "", "", "", "classes"
	for name, text := range sources {
		check(t, WriteFile(filepath.Join(root, name), []byte(text)))
	}
	t.Chdir(root)
	shell := func(script string) {
		const prelude = `commit() { git add . && git -c user.name=test -c user.email=test@example.com commit -qm x; }; `
		if output, err := exec.Command("sh", "-ec", prelude+script).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	shell("(cd lib; git init -q; commit); git init -q; commit")
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, "classes")
	check(t, err)
	defer path.Close()
	targets, err := Resolve(path, []string{"classes"}, "", nil)
	check(t, err)

	for edit, want := range map[string]string{
		"echo >> src/p/Rate.java":               "p.Inlined p.Invoice p.Rate p.Tax",
		"echo >> src/p/Square.java":             "p.Paint p.Shape p.Square",
		"echo >> src/p/Shape.java":              "p.Circle p.Paint p.Shape p.Square",
		"echo >> src/Flat.java":                 "p.Flat",
		"echo >> lib/p/Sign.java":               "p.Sign",
		"cd lib; echo >> p/Sign.java; commit":   "p.Sign",
		"rm src/main/resources/a.txt":           "p.Texts",
		"echo >> README; echo >> other/pom.xml": "",
		"echo >> pom.xml":                       "p.Circle p.Flat p.Inlined p.Invoice p.Paint p.Rate p.Shape p.Sign p.Square p.Tax p.Texts q.Flat",
	} {
		shell(edit)
		change, err := ChangeSince(t.Context(), "HEAD")
		check(t, err)
		var names []string
		for _, target := range Affected(path, targets, change) {
			names = append(names, target.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s affects %q, want %q", edit, got, want)
		}
		shell("(cd lib; git diff --quiet || commit); commit")
	}
}
