package change_test

import (
	"archive/zip"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"clew/internal/java/change"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

var alternatives = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)

// compile returns the classes of both versions, and the sources of the new one.
func compile(t *testing.T, release string) (dirs [2]string, sources map[string]string) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "versions.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for side, choice := range []string{"$1", "$2"} {
		sources = map[string]string{}
		for _, file := range archive.Files {
			sources[file.Name] = alternatives.ReplaceAllString(string(file.Data), choice)
		}
		dirs[side] = javatest.Default(t).Compile(t, sources, "--release", release)
	}
	return dirs, sources
}

func open(t *testing.T, entries ...string) *classpath.Path {
	t.Helper()
	jdk := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, strings.Join(entries, string(os.PathListSeparator)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	return path
}

func load(t *testing.T, path *classpath.Path, name string) *classfile.Class {
	t.Helper()
	class, err := path.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func names(edits []*change.Edit) string {
	var list []string
	for _, e := range edits {
		list = append(list, cmp.Or(e.Name, e.Class))
	}
	return strings.Join(list, " ")
}

func TestReached(t *testing.T) {
	for _, release := range []string{"8", "17"} {
		dirs, sources := compile(t, release)
		before, after := open(t, dirs[0]), open(t, dirs[1])
		c := change.Compare(before, after)
		for _, name := range after.Names() {
			if strings.Contains(name, "$") {
				continue
			}
			class, old := load(t, after, name), load(t, before, name)
			for _, m := range class.Methods {
				if m.Flags&(classfile.Private|classfile.Synthetic) != 0 || m.Name == "<clinit>" || old.Method(m.Name, m.Desc) == nil {
					continue
				}
				lines, first := strings.Split(sources[class.SourceFile], "\n"), m.Code.LineAt(0)-1
				if strings.HasPrefix(lines[first], "     ") {
					first--
				}
				_, want, _ := strings.Cut(lines[first], "// ")
				if got := names(c.Reached(name, m)); got != want {
					t.Errorf("Java %s: %s.%s reaches %q, want %q", release, name, m.Name, got, want)
				}
			}
		}
	}
}

func TestAnInheritedMethodIsJudgedByItsReceiver(t *testing.T) {
	dirs, _ := compile(t, "17")
	after := open(t, dirs[1])
	c, corners := change.Compare(open(t, dirs[0]), after), load(t, after, "Shape").Method("corners", "()I")
	for class, want := range map[string]string{"Circle": "", "Square": "sides", "Line": "sides"} {
		if got := names(c.Reached(class, corners)); got != want {
			t.Errorf("%s.corners reaches %q, want %q", class, got, want)
		}
	}
}

func TestAnEditHasOnlyTheChangedInstructions(t *testing.T) {
	dirs, _ := compile(t, "17")
	after := open(t, dirs[1])
	edit := change.Compare(open(t, dirs[0]), after).Reached("Code", load(t, after, "Code").Method("leaf", "(I)I"))[0]
	if jump := []change.Span{{From: 7, To: 10}}; edit.Line != 8 || !slices.Equal(edit.Old, jump) || !slices.Equal(edit.New, jump) {
		t.Errorf("got %+v, want line 8 and %v", edit, jump)
	}
}

func TestMembers(t *testing.T) {
	dirs, _ := compile(t, "8")
	c := change.Compare(open(t, dirs[0]), open(t, dirs[1]))
	added, removed := c.Members("Same")
	if want := []change.Member{{"Same", "first", "()Ljava/lang/Runnable;"}, {"Same", "early", "(LSame$Colour;)I"}}; !slices.Equal(added, want) || removed != nil {
		t.Errorf("Same: added %v and removed %v", added, removed)
	}
	added, removed = change.Compare(open(t, dirs[0]), open(t)).Members("Square")
	if want := []change.Member{{"Square", "<init>", "()V"}, {"Square", "sides", "()I"}}; !slices.Equal(removed, want) || added != nil {
		t.Errorf("Square: added %v and removed %v", added, removed)
	}
}

func pack(t *testing.T, dir string) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "library.jar"))
	if err != nil {
		t.Fatal(err)
	}
	w := zip.NewWriter(file)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

func TestAChangedDependencyIsReachedThroughAnother(t *testing.T) {
	dirs, _ := compile(t, "17")
	jdk := javatest.Default(t)
	middle := jdk.Compile(t, map[string]string{"Middle.java": "class Middle { static int f() { return Code.leaf(1); } }"}, "-cp", dirs[0])
	app := jdk.Compile(t, map[string]string{"App.java": "class App { int f() { return Middle.f(); } }"}, "-cp", middle)
	middle = pack(t, middle)
	before := open(t, app, middle, pack(t, dirs[0]))
	f := load(t, before, "App").Method("f", "()I")
	if got := names(change.Compare(before, open(t, app, middle, pack(t, dirs[1]))).Reached("App", f)); got != "leaf" {
		t.Errorf("after an upgrade, App.f reaches %q", got)
	}
	if got := names(change.Compare(before, open(t, app, middle)).Reached("App", f)); got != "leaf" {
		t.Errorf("without the library, App.f reaches %q", got)
	}
	if got := change.Compare(before, open(t, app, middle, pack(t, dirs[0]))).Classes(); len(got) > 0 {
		t.Errorf("a copy of the library differs in %v", got)
	}
}
