package project

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

var shop = map[string]string{
	"Top.java": `public class Top { public void run() {} }`,
	"com/shop/Cart.java": `package com.shop;
		public class Cart extends Base {
			public int add(int n) { return new Object() { public int hashCode() { return n; } }.hashCode(); }
			public native void spin();
			private void audit() {}
			public static class Item { public int price() { return 1; } }
			private static class Secret { public static class Deep {} }
		}`,
	"com/shop/Base.java":         `package com.shop; public class Base { public void reset() {} }`,
	"com/shop/BaseTest.java":     `package com.shop; public class BaseTest {}`,
	"com/shop/Ledger.java":       `package com.shop; class Ledger { public static class Row {} }`,
	"com/shop/package-info.java": `@Deprecated package com.shop;`,
	"com/shop/api/Marked.java":   `package com.shop.api; public @interface Marked {}`,
	"com/shop/api/Priced.java":   `package com.shop.api; public interface Priced { Object NONE = new Object(); int price(); }`,
	"com/shop/tax/Rate.java":     `package com.shop.tax; public interface Rate { default int add(int n) { return n; } }`,
	"com/shopping/List.java":     `package com.shopping; public class List {}`,
}

// enterShop changes to a new project with sources in src, classes in target/classes and a JAR in lib.
func enterShop(t *testing.T) {
	t.Helper()
	classes := os.DirFS(javatest.Default(t).Compile(t, shop))
	t.Chdir(t.TempDir())
	check(t, os.CopyFS("target/classes", classes))
	for name, source := range shop {
		writeFile(t, filepath.Join("src", name), source)
	}
	var jar strings.Builder
	archive := zip.NewWriter(&jar)
	check(t, archive.AddFS(classes))
	check(t, archive.Close())
	writeFile(t, "lib/shop.jar", jar.String())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func open(t *testing.T, entries string) *classpath.Path {
	t.Helper()
	jdk := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, entries)
	check(t, err)
	t.Cleanup(func() { check(t, path.Close()) })
	return path
}

func describe(targets []Target) []string {
	var lines []string
	for _, t := range targets {
		skip, _, _ := strings.Cut(t.Skip, ",")
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s [%s] %s", t.Name, t.Package, skip)))
	}
	return lines
}

func TestResolve(t *testing.T) {
	enterShop(t)
	tests := []struct {
		targets, method string
		testPackage     *string
		want            []string
	}{
		{"Top com.shop.Ledger", "", nil, []string{"Top []", "com.shop.Ledger [com.shop]"}},
		{"com.shop.Cart.Item com.shop.Cart$Item", "", new("t"), []string{"com.shop.Cart$Item [t]"}},
		{"com.shop.Cart com.shop", "", new(""), []string{
			"com.shop.Cart []", "com.shop.Base []", "com.shop.BaseTest []", "com.shop.Ledger [] it is not public", "com.shop.tax.Rate []",
		}},
		{"com/shop/Cart.class com/shop/Cart$Item.class com/shop/tax/", "", nil, []string{"com.shop.Cart [com.shop]", "com.shop.Cart$Item [com.shop]", "com.shop.tax.Rate [com.shop.tax]"}},
		{"target/classes/com/shop/Base.class *Test T?p", "", nil, []string{"com.shop.Base [com.shop]", "com.shop.BaseTest [com.shop]", "Top []"}},
		{"com.*.L*", "", nil, []string{"com.shop.Ledger [com.shop]", "com.shopping.List [com.shopping]"}},
		{"com.shop.**.R* com.shop.**.C*", "", nil, []string{"com.shop.tax.Rate [com.shop.tax]", "com.shop.Cart [com.shop]"}},
		{"Top com.shop.tax", "add", nil, []string{"Top [] it has no public method add", "com.shop.tax.Rate [com.shop.tax]"}},
	}
	for _, entry := range []string{"target/classes", "lib/shop.jar"} {
		for _, test := range tests {
			got, err := Resolve(open(t, entry), strings.Fields(test.targets), test.method, test.testPackage)
			check(t, err)
			if diff := cmp.Diff(test.want, describe(got)); diff != "" {
				t.Errorf("%s in %s (-want +got):\n%s", test.targets, entry, diff)
			}
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %q, want %q in it", fmt.Sprint(err), want)
	}
}

func TestWrongNames(t *testing.T) {
	enterShop(t)
	for typed, want := range map[string]string{
		"com.shop.Crat":             "did you mean com.shop.Cart?",
		"com.shop.cart":             "did you mean com.shop.Cart?",
		"Cart":                      "did you mean com.shop.Cart?",
		"org.shop.Cart":             "did you mean com.shop.Cart?",
		"com.shop.Top":              "did you mean Top?",
		"com.shop.Cart$Iten":        "did you mean com.shop.Cart.Item?",
		"com.shpo":                  "did you mean com.shop?",
		"com.shop.":                 "did you mean com.shop?",
		"com.shop.Z*":               "no class on the classpath matches",
		"lib/gone.jar":              "there is no JAR",
		"src":                       "has only source files",
		"com.shop.Zebra":            "the classes there include Top",
		"":                          "not a class or package name",
		"java.util.ArrayList":       "part of the JDK",
		"java.util.Map.Entry":       "part of the JDK",
		"java.util":                 "part of the JDK",
		"com.shop.api":              "only interfaces and annotations",
		"com.shop.api.Priced":       "it has no code",
		"com.shop.Cart$1":           "it is a local or anonymous class",
		"com.shop.Cart.Secret":      "it is private",
		"com.shop.Cart.Secret.Deep": "its outer class com.shop.Cart$Secret is private",
	} {
		for _, entry := range []string{"target/classes", "lib/shop.jar"} {
			t.Run(typed, func(t *testing.T) {
				_, err := Resolve(open(t, entry), []string{typed}, "", nil)
				wantError(t, err, want)
			})
		}
	}
}

func TestWrongClasspaths(t *testing.T) {
	enterShop(t)
	const useClasses = "target/classes has it: try --classpath target/classes"
	const useBoth = "com.shop.Cart: try that name, with --classpath target/classes"
	writeFile(t, "flat/Cart.class", readFile(t, "target/classes/com/shop/Cart.class"))
	for _, test := range []struct{ entry, typed, want string }{
		{"target", "com.shop.Cart", useClasses},
		{".", "com.shop", useClasses},
		{"target", "com.shop.Cart.Item", useClasses},
		{"target/classes/com/shop", "com.shop.Cart", useClasses},
		{"target/classes/com", "com.shop", useClasses},
		{"src", "com.shop.Cart", useClasses},
		{"target/classes/com/shop", "Cart", useBoth},
		{"target", "Cart", useBoth},
		{"target/classes/com", "shop", "try that name, with --classpath target/classes"},
		{"lib", "com.shop.Cart", "try --classpath lib/shop.jar"},
		{"lib", "org.Other", "try --classpath 'lib/*'"},
		{"flat", "Cart", "must be at com/shop/Cart.class"},
	} {
		t.Run(test.entry+" "+test.typed, func(t *testing.T) {
			_, err := Resolve(open(t, test.entry), []string{test.typed}, "", nil)
			wantError(t, err, test.want)
		})
	}
}

func TestSurveyIsBounded(t *testing.T) {
	root := t.TempDir()
	for i := range maxSurveyDirectories {
		check(t, os.Mkdir(filepath.Join(root, fmt.Sprint(i)), 0o777))
	}
	writeFile(t, filepath.Join(root, "last", "Far.java"), "")
	if s := takeSurvey(root); !s.partial || len(s.sources) > 0 {
		t.Errorf("got %+v, want a partial survey that stops short of Far.java", s)
	}
}

func TestWrongMethods(t *testing.T) {
	enterShop(t)
	path := open(t, "target/classes")
	for method, want := range map[string]string{
		"dad":           "did you mean add?",
		"Cart.add(int)": "did you mean add?",
		"zebra":         "the public methods include add",
		"audit":         "is not public",
		"spin":          "abstract or native",
		"<init>":        "is not a method",
		"price":         "com.shop.Cart.Item does",
		"reset":         "com.shop.Base does",
	} {
		_, err := Resolve(path, []string{"com.shop.Cart"}, method, nil)
		wantError(t, err, want)
	}
	_, err := Resolve(path, []string{"com.shop"}, "rest", nil)
	wantError(t, err, "none of the 5 classes has a public method \"rest\"\n  did you mean reset?")
}

func TestClassesThatTheTestsCannotSee(t *testing.T) {
	enterShop(t)
	for typed, want := range map[string]string{
		"Top":                 "it is in the default package, so tests in package t cannot see it\n  put the tests beside it with -p ''",
		"com.shop.Ledger":     "it is not public, so tests in package t cannot see it\n  put the tests beside it with -p com.shop",
		"com.shop.Ledger.Row": "its outer class com.shop.Ledger is not public",
	} {
		_, err := Resolve(open(t, "target/classes"), []string{typed}, "", new("t"))
		wantError(t, err, want)
	}
}

func TestBadClassFileFailsItselfButNotItsPackage(t *testing.T) {
	enterShop(t)
	const file = "target/classes/com/shop/Base.class"
	good := readFile(t, file)
	for want, bad := range map[string]string{
		"cut off":          good[:len(good)/2],
		"not a class file": shop["com/shop/Base.java"],
		"too new":          good[:7] + "\x7f" + good[8:],
		"preview":          good[:4] + "\xff\xff" + good[6:],
	} {
		writeFile(t, file, bad)
		path := open(t, "target/classes")
		_, err := Resolve(path, []string{"com.shop.Base"}, "", nil)
		wantError(t, err, want)

		targets, err := Resolve(path, []string{"com.shop"}, "", nil)
		check(t, err)
		if !strings.Contains(targets[0].Skip, want) || targets[0].Broken == (want == "preview") || targets[1].Skip != "" {
			t.Errorf("%s: got %q", want, describe(targets))
		}
	}
}

func TestNameThatSourceCannotSpell(t *testing.T) {
	enterShop(t)
	writeFile(t, "target/classes/T+p.class", strings.ReplaceAll(readFile(t, "target/classes/Top.class"), "Top", "T+p"))
	_, err := Resolve(open(t, "target/classes"), []string{"T+p"}, "", nil)
	wantError(t, err, "cannot spell its name")
}
