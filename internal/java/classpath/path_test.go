package classpath

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

func compiled(t *testing.T) string {
	t.Helper()
	return javatest.Default(t).Compile(t, map[string]string{
		"p/package-info.java": "@Deprecated package p;",
		"p/Other.java":        "package p; class Other { static class Member {} }",
		"p/Outer.java": `package p;
class Outer {
    Object stranger = new Other.Member();
    java.util.Map.Entry<?, ?> library = java.util.Map.entry(1, 2);
    static class Member { class Deep { Object o = new Object() {}; } }
    static class Sibling {}
    Runnable r = () -> new Object() {};
    void m() { class Unused {} }
}`,
	})
}

func classBytes(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(compiled(t), name+".class"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestLoadGivesOnePointerToAllGoroutines(t *testing.T) {
	p := open(t, javatest.Default(t), compiled(t))
	var classes [8]*classfile.Class
	var wg sync.WaitGroup
	for i := range classes {
		wg.Go(func() { classes[i], _ = p.Load("p/Outer") })
	}
	wg.Wait()
	if distinct := slices.Compact(classes[:]); len(distinct) != 1 || distinct[0] == nil {
		t.Errorf("got %v", distinct)
	}
}

func TestNested(t *testing.T) {
	p := open(t, javatest.Default(t), compiled(t))
	for name, want := range map[string][]string{
		"p/Outer":         {"$1", "$1Unused", "$Member", "$Member$Deep", "$Member$Deep$1", "$Sibling"},
		"p/Outer$Member":  {"$Deep", "$Deep$1"},
		"p/Outer$Sibling": nil,
	} {
		c, err := p.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, nested := range p.Nested(c) {
			got = append(got, nested.Name[len(name):])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestSearchOrderAndNames(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"classes/p/A.class": "directory", "classes/java/util/List.class": "impostor", "classes/.git/X.class": "",
		"classes/module-info.class": "", "classes/p/package-info.class": "", "linked/L.class": "link",
		"lib/a.jar": zipOf(t, map[string]string{
			manifestFile: "Class-Path: gone.jar ../more/b%20c.jar\n", "p/A.class": "jar", "p/B.class": "jar", "../Out.class": "",
		}),
		"lib/notes.txt": "",
		"more/b c.jar":  zipOf(t, map[string]string{manifestFile: "Class-Path: ../lib/a.jar\n", "p/C.class": "referenced"}),
	})
	t.Chdir(dir)
	if err := errors.Join(os.Symlink("../linked", "classes/q"), os.Symlink("..", "classes/p/loop")); err != nil {
		t.Fatal(err)
	}
	p := open(t, javatest.Default(t), "classes", "stale", "", "lib/*", "classes")
	for name, want := range map[string]string{"p/A": "directory", "p/B": "jar", "p/C": "referenced", "q/L": "link"} {
		if got, err := p.Bytes(name); string(got) != want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
	if _, err := p.Load("java/util/List"); err != nil {
		t.Errorf("the JDK should win: %v", err)
	}
	if got, want := p.Names(), []string{"java/util/List", "p/A", "p/B", "q/L"}; !slices.Equal(got, want) {
		t.Errorf("Names() = %v, want %v", got, want)
	}
	if got, want := p.Entries(), []string{filepath.Join(dir, "classes"), filepath.Join(dir, "lib", "a.jar")}; !slices.Equal(got, want) {
		t.Errorf("Entries() = %v, want %v", got, want)
	}
	if len(p.Warnings()) != 1 {
		t.Fatalf("Warnings() = %q, want one", p.Warnings())
	}
	wantError(t, errors.New(p.Warnings()[0]), `"stale" does not exist`)
	for _, name := range []string{"", "p/Z", "p/A/B", "../linked/L", "../Out", dir + "/linked/L", "p//A", "p.A", "[Lp/A;", "p/A\x00"} {
		if _, err := p.Bytes(name); !errors.Is(err, ErrNotFound) {
			t.Errorf("Bytes(%q): %v", name, err)
		}
	}
}

func TestNoUsableEntry(t *testing.T) {
	whole := zipOf(t, map[string]string{"A.class": "a"})
	dir := writeFiles(t, map[string]string{
		"A.java": "class A {}", "A.class": "", "cut.jar": whole[:len(whole)-5], "empty.jar": "", "pom.xml": "<project/>",
	})
	for entry, want := range map[string]string{
		"A.java": "is a source file", "A.class": "is a class file", "cut.jar": "cut off", "empty.jar": "cut off",
		"pom.xml": "neither a directory nor a JAR", "gone": "does not exist", "gone/*": "does not exist",
	} {
		_, err := Open(jdkOf(javatest.Default(t)), filepath.Join(dir, entry))
		wantError(t, err, entry, want)
	}
}

func TestBadClassFiles(t *testing.T) {
	other := classBytes(t, "p/Other")
	dir := writeFiles(t, map[string]string{"Other.class": other, "a.jar": zipOf(t, map[string]string{"p/Other.class": other[:50]})})
	p := open(t, javatest.Default(t), dir, filepath.Join(dir, "a.jar"))

	_, err := p.Load("Other")
	want := WrongNameError{File: filepath.Join(dir, "Other.class"), Want: "Other", Got: "p/Other"}
	if got, ok := errors.AsType[*WrongNameError](err); !ok || *got != want {
		t.Errorf("got %v, want %+v", err, want)
	}
	wantError(t, err, "holds the class p.Other, not Other")

	_, err = p.Load("p/Other")
	wantError(t, err, "a.jar!/p/Other.class", "cut off")
}
