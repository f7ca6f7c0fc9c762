package jvm

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"clew/internal/java/javatest"
)

func TestEachBatchLoadsAJARsClassesAfresh(t *testing.T) {
	jdk, dir, jars := javatest.Default(t), t.TempDir(), t.TempDir()
	compile := func(name, origin string) []byte {
		classes := jdk.Compile(t, map[string]string{"lib/" + name + ".java": `package lib; public class ` + name + ` {
			static int calls;
			public static String next() { return "` + origin + ` " + ++calls + " " + ` + name + `.class.getPackage().getImplementationVersion(); }
		}`})
		data, err := os.ReadFile(filepath.Join(classes, "lib", name+".class"))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	jar := func(name, attributes string, files map[string][]byte) string {
		files["META-INF/MANIFEST.MF"] = []byte("Manifest-Version: 1.0\nImplementation-Version: 7\n" + attributes)
		data, err := Zip(files)
		if err := errors.Join(err, os.WriteFile(filepath.Join(jars, name), data, 0o600)); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(jars, name)
	}
	first := jar("first one.jar", "Multi-Release: true\nClass-Path: named.jar\n", map[string][]byte{
		"lib/A.class": compile("A", "base"), "META-INF/versions/9/lib/A.class": compile("A", "versioned"),
	})
	jar("named.jar", "", map[string][]byte{"lib/B.class": compile("B", "named")})
	last := jar("last.jar", "", map[string][]byte{"lib/B.class": compile("B", "last")})
	w := startWith(t, Options{Path: openPath(t, jdk, dir, first, last)})
	next := func(class, want string) trial {
		return expect(`returned "`+want, call(class, "next", "()Ljava/lang/String;"))
	}

	for _, locale := range []string{"", "de-DE", ""} {
		replay(t, w, ReplayOptions{Locale: locale}, next("lib/A", "versioned 1 7"), next("lib/A", "versioned 2 7"), next("lib/B", "named 1 7"))
	}
	err := errors.Join(os.Mkdir(filepath.Join(dir, "lib"), 0o700), os.WriteFile(filepath.Join(dir, "lib", "A.class"), compile("A", "built"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	replay(t, w, ReplayOptions{}, next("lib/A", "built 1 null"))
}
