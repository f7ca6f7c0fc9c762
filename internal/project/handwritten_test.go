package project

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/java/testfile"
)

func TestHandwrittenTestsAreCompiledAsFarAsTheyCanBe(t *testing.T) {
	const test = "package shop;\nimport org.junit.jupiter.api.Test;\nclass "
	m := Module{OwnTests: t.TempDir()}
	for name, text := range map[string]string{
		"Carts":      "package shop; public class Carts { public static class Full {} }",
		"ShopTest":   test + "ShopTest {\n@Test void opens() { new Carts(); }\n}\n",
		"BrokenTest": test + "BrokenTest {\n@Test void fails() { new Missing(); }\n}\n",
		"CartTest":   testfile.Parse(testfile.Marker + ".\n" + test + "CartTest {\n@Test void adds() {}\n}\n").Stamped("shop.Cart"),
	} {
		if err := WriteFile(filepath.Join(m.OwnTests, "shop", name+".java"), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	jdk := javatest.Default(t)
	libraries, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, javatest.Jar(t, "junit"))
	if err != nil {
		t.Fatal(err)
	}
	defer libraries.Close()

	found := m.FindHandwritten(t.Context(), libraries, nil, t.TempDir())
	if want := []string{"shop/Carts", "shop/Carts$Full", "shop/ShopTest"}; !slices.Equal(found.Classes, want) {
		t.Errorf("found %q, want %q", found.Classes, want)
	}
	if helpers, _ := os.ReadDir(filepath.Join(found.Helpers, "shop")); len(helpers) != 2 {
		t.Errorf("the helpers are %v, want Carts and its nested class", helpers)
	}

	// What the build has compiled needs no javac.
	m.Fixtures = found.Dirs[:1]
	for _, s := range m.ownSources(nil) {
		if s.isBuilt == (s.class == "shop/BrokenTest") {
			t.Errorf("%s counts as built: %v", s.class, s.isBuilt)
		}
	}
}
