package main

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/javatest"
)

// pack returns a JAR of the classes, alone in its directory.
func pack(t *testing.T, classes string) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "classes.jar"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	jar := zip.NewWriter(file)
	if err := jar.AddFS(os.DirFS(classes)); err != nil {
		t.Fatal(err)
	}
	if err := jar.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

// branchy returns a method with n branches.
func branchy(n int) string {
	var cases strings.Builder
	for i := 1; i < n; i++ {
		fmt.Fprintf(&cases, "case %d: return %d; ", i, i)
	}
	return "public static int f(int n) { switch (n) { " + cases.String() + "default: return 0; } }"
}

func TestDraw(t *testing.T) {
	sources := map[string]string{
		"Few.java":     "package p; public class Few {" + branchy(19) + "}",
		"Hidden.java":  "package p; class Hidden {" + branchy(20) + "}",
		"Empty.java":   "package p; public interface Empty {}",
		"Nest.java":    "package p; public class Nest { public static class In {" + branchy(20) + "} }",
		"Face.java":    "package p; public interface Face {" + branchy(20) + "}",
		"Odd$One.java": "package p; public abstract class Odd$One {" + branchy(20) + "}",
	}
	eligible := []string{"p.Face", "p.Nest", "p.Odd$One"}
	for i := range 9 {
		sources[fmt.Sprintf("Plain%d.java", i)] = fmt.Sprintf("package p; public class Plain%d { %s }", i, branchy(20))
		eligible = append(eligible, fmt.Sprintf("p.Plain%d", i))
	}
	jdk := javatest.Default(t)
	jars, err := listClasses(t.Context(), jdk, pack(t, signClasses(t)), pack(t, jdk.Compile(t, sources)))
	if err != nil {
		t.Fatal(err)
	}
	if want := []jarClass{{"p.Sign", true, 6}, {"p.Twin", true, 2}}; !slices.Equal(jars[0], want) {
		t.Errorf("census: got %v, want %v", jars[0], want)
	}
	members := jars[1]
	sample := func(n int, seed int64) []string {
		t.Helper()
		names, err := draw(members, n, seed)
		if err != nil || len(names) != n {
			t.Fatalf("drew %v, %v; want %d classes", names, err, n)
		}
		return names
	}
	if all := sample(len(eligible), 1); !slices.Equal(all, eligible) {
		t.Errorf("eligible: got %v, want %v", all, eligible)
	}
	if names, err := draw(members, len(eligible)+1, 1); err == nil {
		t.Errorf("drew more classes than are eligible: %v", names)
	}
	first := sample(4, 1)
	slices.Reverse(members)
	if again := sample(4, 1); !slices.Equal(again, first) {
		t.Errorf("one seed drew %v, then %v", first, again)
	}
	if second := sample(4, 2); slices.Equal(second, first) {
		t.Errorf("two seeds drew %v", first)
	}
}
