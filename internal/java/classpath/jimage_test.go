package classpath

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

func jdkOf(j javatest.JDK) JDK { return JDK{Home: j.Home, Version: j.Version} }

func open(tb testing.TB, jdk javatest.JDK, entries ...string) *Path {
	tb.Helper()
	p, err := Open(jdkOf(jdk), strings.Join(entries, string(filepath.ListSeparator)))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := p.Close(); err != nil {
			tb.Error(err)
		}
	})
	return p
}

// baseClasses lists java.base with the JDK's own tool.
func baseClasses(tb testing.TB, jdk javatest.JDK) []string {
	tb.Helper()
	listing, err := exec.Command(jdk.Tool("jimage"), "list", "--include", "regex:/java.base/.*",
		filepath.Join(jdk.Home, "lib", "modules")).Output()
	if err != nil {
		tb.Fatal(err)
	}
	var names []string
	for word := range strings.FieldsSeq(string(listing)) {
		if name, ok := strings.CutSuffix(word, ".class"); ok && name != "module-info" {
			names = append(names, name)
		}
	}
	if len(names) < 5000 {
		tb.Fatalf("jimage lists only %d classes in java.base", len(names))
	}
	return names
}

func TestEveryClassOfJavaBaseLoadsAndDecodes(t *testing.T) {
	for _, jdk := range javatest.JDKs(t) {
		p := open(t, jdk)
		for _, name := range baseClasses(t, jdk) {
			c, err := p.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range c.Methods {
				if err := resolveOperands(c, m); err != nil {
					t.Fatalf("JDK %d: %s.%s%s: %v", jdk.Version, name, m.Name, m.Desc, err)
				}
			}
		}
	}
}

func resolveOperands(c *classfile.Class, m *classfile.Method) error {
	if m.Code == nil {
		return nil
	}
	instrs, err := m.Code.Decode()
	for _, in := range instrs {
		switch op, i := in.Op, int(in.A); {
		case op == classfile.OpLdc:
			_, err = c.Pool.Constant(i)
		case op == classfile.OpInvokedynamic:
			_, err = c.Pool.Dynamic(i)
		case op >= classfile.OpGetstatic && op <= classfile.OpInvokeinterface:
			_, err = c.Pool.Member(i)
		case op == classfile.OpNew, op == classfile.OpCheckcast, op == classfile.OpMultianewarray:
			_, err = c.Pool.ClassName(i)
		}
		if err != nil {
			break
		}
	}
	return err
}

func TestModules(t *testing.T) {
	for _, jdk := range javatest.JDKs(t) {
		p := open(t, jdk)
		for _, want := range []struct {
			name                   string
			loads, inJDK, exported bool
		}{
			{"java/util/Map$Entry", true, true, true},
			{"java/sql/Date", true, true, true},
			{"java/awt/Point", true, true, true},
			{"sun/misc/Unsafe", true, true, true},
			{"jdk/internal/misc/Unsafe", true, true, false}, // exported, but only to friends
			{"sun/invoke/util/Wrapper", true, true, false},
			{"java/util/Missing", false, true, true},
			{"com/sun/Mine", false, false, true}, // the JDK has that directory, but no class in it
			{"Mine", false, false, true},
		} {
			_, err := p.Load(want.name)
			if want.loads && err != nil || !want.loads && !errors.Is(err, ErrNotFound) {
				t.Errorf("JDK %d: Load(%s): %v", jdk.Version, want.name, err)
			}
			if in, exported := p.InJDK(want.name), p.Exported(want.name); in != want.inJDK || exported != want.exported {
				t.Errorf("JDK %d: InJDK = %v, Exported = %v, want %+v", jdk.Version, in, exported, want)
			}
		}
	}
}

func TestCompressedImage(t *testing.T) {
	if testing.Short() {
		t.Skip("jlink takes seconds")
	}
	jdk := javatest.Default(t)
	linked := javatest.JDK{Home: filepath.Join(t.TempDir(), "jdk"), Version: jdk.Version}
	jlink := exec.Command(jdk.Tool("jlink"), "-J-XX:TieredStopAtLevel=1", "--add-modules", "java.base", "--compress", "2",
		"--output", linked.Home)
	if output, err := jlink.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const name = "java/util/HashMap"
	p := open(t, linked)
	if loc, err := p.image.find(resourceName("java.base", name)); err != nil || loc[atCompressedSize] == 0 {
		t.Fatalf("the class is not compressed: %v, %v", loc, err)
	}
	got, err := p.Bytes(name)
	want, _ := open(t, jdk).Bytes(name)
	if err != nil || string(got) != string(want) {
		t.Errorf("got %d bytes and %v, want the %d bytes of the full JDK", len(got), err, len(want))
	}
}

func TestDamagedImage(t *testing.T) {
	im := open(t, javatest.Default(t)).image
	for _, size := range []int64{0, 10, imageHeaderSize, im.locations, im.strings, im.resources} {
		start, err := im.bytesAt(0, uint64(size))
		if err != nil {
			t.Fatal(err)
		}
		home := writeFiles(t, map[string]string{"lib/modules": string(start)})
		p, err := Open(JDK{Home: home, Version: minJDK}, "")
		if err == nil {
			_, err = p.Load("java/lang/Object")
			err = errors.Join(err, p.Close())
		}
		if !errors.Is(err, errDamagedImage) {
			t.Errorf("an image cut to %d bytes: %v", size, err)
		}
	}
}

// writeFiles makes a directory of executable files.
func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func BenchmarkOpen(b *testing.B) {
	jdk := jdkOf(javatest.Default(b))
	for b.Loop() {
		p, err := Open(jdk, "")
		if err != nil || p.Close() != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkLoad reads and parses one class of java.base for each operation.
func BenchmarkLoad(b *testing.B) {
	jdk := javatest.Default(b)
	p, names := open(b, jdk), baseClasses(b, jdk)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := p.parse(names[i%len(names)]); err != nil {
			b.Fatal(err)
		}
	}
}
