package project

import (
	"path/filepath"
	"testing"
)

func writeUnder(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), text)
	}
}

func TestSourcesAreFoundWhereverTheCheckoutHasThem(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	writeUnder(t, top, map[string]string{
		".git":                      "gitdir: elsewhere",
		"a/code/shop/Cart.java":     "package shop;\nclass Cart {}",
		"b/code/shop/Cart.java":     "package shop;\nclass Cart {}\nrecord Line() {}",
		"b/code/Price.java":         "package other;",
		"b/loose/Price.java":        "/* licence */ package shop;",
		"b/generated/shop/Tax.java": "package shop;",
		"b/src/shop/Tax.java":       "package shop;",
		"b/out/shop/Cart$1.class":   "",
	})
	t.Chdir(filepath.Join(top, "a"))
	finder := NewSourceFinder([]string{filepath.Join(top, "b", "generated")}, []string{filepath.Join(top, "b", "out")})
	for _, test := range []struct{ class, file, want string }{
		{"shop/Cart$1", "Cart.java", "b/code/shop/Cart.java"},
		{"shop/Cart$1", "", "b/code/shop/Cart.java"},
		{"shop/Line", "", "b/code/shop/Cart.java"},
		{"shop/Price", "Price.java", "b/loose/Price.java"},
		{"shop/Tax", "Tax.java", "b/generated/shop/Tax.java"},
		{"shop/Absent", "", "shop/Absent.java"},
	} {
		found, _ := finder.Find(test.class, test.file, 0)
		if got, _ := ReadFromCheckout(found); filepath.ToSlash(got) != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
