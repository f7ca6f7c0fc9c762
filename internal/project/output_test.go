package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/testfile"
)

const (
	generated = testfile.Marker + "\nclass CartTest {\n}\n"
	usualPath = "out/com/shop/CartTest.java"
)

var cart = Target{Name: "com.shop.Cart", Package: "com.shop"}

func place(t *testing.T, target Target, flat bool) Placement {
	t.Helper()
	p, err := Place("out", target, flat, map[string]bool{})
	check(t, err)
	return p
}

func save(t *testing.T, target Target) Placement {
	t.Helper()
	p := place(t, target, false)
	check(t, p.Write(testfile.Parse(generated)))
	return p
}

func load(t *testing.T, typed string) Target {
	t.Helper()
	path := open(t, "target/classes")
	targets, err := Resolve(path, []string{typed}, "", nil)
	check(t, err)
	target, err := targets[0].On(path)
	check(t, err)
	return target
}

func TestUsualNames(t *testing.T) {
	enterShop(t)
	for _, test := range []struct {
		typed string
		flat  bool
		want  string
	}{
		{"com.shop.Cart", false, usualPath},
		{"com.shop.Cart", true, "out/CartTest.java"},
		{"Top", false, "out/TopTest.java"},
		{"com.shop.Cart.Item", false, "out/com/shop/CartItemTest.java"},
		{"com.shop.Cart.Item", true, "out/ItemTest.java"},
		{"com.shop.Base", false, "out/com/shop/BaseClewTest.java"}, // BaseTest is on the classpath
	} {
		p := place(t, load(t, test.typed), test.flat)
		if p.Path != test.want || p.ClassName+".java" != filepath.Base(test.want) || p.Displaced != "" {
			t.Errorf("%s: got %+v, want %s", test.typed, p, test.want)
		}
	}
}

func TestOwnFileKeepsItsNameOnceItIsCompiled(t *testing.T) {
	enterShop(t)
	first := save(t, Target{Name: "com.shop.Base", Package: "com.shop"})
	if again := place(t, load(t, "com.shop.Base"), false); again != first {
		t.Errorf("got %+v, want %+v", again, first)
	}
}

func TestOwnFileIsReplaced(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		t.Chdir(t.TempDir())
		save(t, cart)
		writeFile(t, usualPath, strings.ReplaceAll(readFile(t, usualPath), "\n", lineEnd))
		check(t, place(t, cart, false).Write(testfile.Parse(generated+"// new\n")))

		files, err := os.ReadDir(filepath.Dir(usualPath))
		check(t, err)
		text := readFile(t, usualPath)
		if len(files) != 1 || !strings.HasPrefix(text, testfile.Marker+" [com.shop.Cart ") || !strings.HasSuffix(text, "]\nclass CartTest {\n}\n// new\n") {
			t.Errorf("line end %q: got %v and %q", lineEnd, files, text)
		}
	}
}

func TestAPersonsFileIsKept(t *testing.T) {
	edit := func(old, replacement string) func(*testing.T) string {
		return func(t *testing.T) string {
			save(t, cart)
			writeFile(t, usualPath, strings.Replace(readFile(t, usualPath), old, replacement, 1))
			return usualPath
		}
	}
	create := func(path, text string) func(*testing.T) string {
		return func(t *testing.T) string {
			writeFile(t, path, text)
			return path
		}
	}
	for name, arrange := range map[string]func(*testing.T) string{
		"written":           create(usualPath, "class CartTest {}"),
		"empty":             create(usualPath, ""),
		"marker alone":      create(usualPath, generated),
		"another case":      create("out/com/shop/Carttest.java", "class Carttest {}"),
		"edited":            edit("{", "{ int mine;"),
		"first line edited": edit(testfile.Marker, testfile.Marker+" and me"),
		"directory": func(t *testing.T) string {
			check(t, os.MkdirAll(usualPath, 0o777))
			return usualPath
		},
		"link to a generated file": func(t *testing.T) string {
			check(t, os.Rename(save(t, cart).Path, "out/moved"))
			check(t, os.Symlink("../../moved", usualPath))
			return usualPath
		},
		"dangling link": func(t *testing.T) string {
			check(t, os.MkdirAll(filepath.Dir(usualPath), 0o777))
			check(t, os.Symlink("nowhere", usualPath))
			return usualPath
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			theirs := arrange(t)
			before, err := os.Lstat(theirs)
			check(t, err)
			for range 2 {
				if p := save(t, cart); p.ClassName != "CartClewTest" || p.Displaced != theirs {
					t.Errorf("got %+v", p)
				}
			}
			after, err := os.Lstat(theirs)
			check(t, err)
			if !os.SameFile(before, after) || before.Size() != after.Size() {
				t.Errorf("%s was changed", theirs)
			}
		})
	}
}

func TestLaterNameIsStable(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, usualPath, "mine")
	writeFile(t, "out/com/shop/CartClewTest.java", "mine too")
	if p := save(t, cart); p.ClassName != "CartClew2Test" {
		t.Errorf("got %+v", p)
	}
	check(t, os.Remove(usualPath))
	check(t, os.Remove("out/com/shop/CartClewTest.java"))
	if p := save(t, cart); p.ClassName != "CartClew2Test" || p.Displaced != "" {
		t.Errorf("after the names came free: got %+v", p)
	}
}

func TestSubjectsOfOneNameKeepTheirOwnFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	want := map[string]string{"a.Cart": "CartTest", "é.Cart": "CartClewTest", "c.CART": "CARTClew2Test"}
	for _, run := range [][]string{{"a.Cart", "é.Cart", "c.CART"}, {"c.CART", "é.Cart"}} {
		taken := map[string]bool{}
		var placements []Placement
		for _, name := range run {
			p, err := Place("out", Target{Name: name}, true, taken)
			check(t, err)
			if p.ClassName != want[name] || p.Displaced != "" {
				t.Errorf("%s: got %+v, want %s", name, p, want[name])
			}
			placements = append(placements, p)
		}
		for _, p := range placements {
			check(t, p.Write(testfile.Parse(generated)))
		}
	}
}

func TestFileThatAppearsAfterPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	taken := map[string]bool{}
	p, err := Place("out", cart, false, taken)
	check(t, err)
	writeFile(t, usualPath, "mine")
	if err := p.Write(testfile.Parse(generated)); !errors.Is(err, ErrOccupied) {
		t.Errorf("Write() = %v, want ErrOccupied", err)
	}
	files, err := os.ReadDir(filepath.Dir(usualPath))
	check(t, err)
	if len(files) != 1 || readFile(t, usualPath) != "mine" {
		t.Errorf("got %v and %q", files, readFile(t, usualPath))
	}
	p, err = Place("out", cart, false, taken)
	check(t, err)
	if p.ClassName != "CartClewTest" || p.Displaced != usualPath {
		t.Errorf("placed again: got %+v", p)
	}
}

func TestPrepare(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Prepare("a/b"))
	if files, err := os.ReadDir("a/b"); err != nil || len(files) > 0 {
		t.Errorf("got %v, %v; want an empty directory", files, err)
	}

	writeFile(t, "out/com", "")
	check(t, os.Symlink("nowhere", "dangling"))
	wantError(t, Prepare("out/com"), `"out/com" is not a directory`)
	wantError(t, Prepare("out/com/deeper"), `"out/com" is not a directory`)
	wantError(t, Prepare("dangling"), `"dangling" is not a directory`)
	wantError(t, Prepare(strings.Repeat("x", 300)), "name a directory that you can write to")
	_, err := Place("out", cart, false, map[string]bool{})
	wantError(t, err, `"out/com" is not a directory`)
}
