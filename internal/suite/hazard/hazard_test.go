package hazard

import (
	"log/slog"
	"maps"
	"os"
	"regexp"
	"testing"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/input/catalog"
	"clew/internal/input/lookup"
	"clew/internal/input/shrink"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/cover"
	"clew/internal/java/javatest"
	"clew/internal/logic/solve"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// hazardsOf searches a class in testdata, and returns the text of each hazard by its method.
func hazardsOf(t *testing.T, name string) map[string]string {
	t.Helper()
	source, err := os.ReadFile("testdata/" + name + ".java")
	if err != nil {
		t.Fatal(err)
	}
	java := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, java.Compile(t, map[string]string{name + ".java": string(source)}, "-g"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	class, err := path.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	subject := []*classfile.Class{class}
	coverage, err := cover.New(subject)
	if err != nil {
		t.Fatal(err)
	}
	library, texts := lookup.NewLibrary(path), map[string]string{}
	// Each method has a search of its own, since an endless one would use up the steps of the rest.
	for _, method := range class.Methods {
		inputs := catalog.Options{Method: method.Name, Realistic: true, MaxNesting: 2, MaxCalls: 2, MaxStringLength: 8, MaxArraySize: 4}
		search := explore.Options{
			Space: catalog.NewSpace(library, subject, inputs), Machine: vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), Coverage: coverage},
			Solvers: make([]*solve.Process, 1), Seed: 1, MaxDepth: 100, Limits: budget.Limits{Steps: 1_000_000}, Log: slog.New(slog.DiscardHandler),
		}
		workers := explore.NewWorkers(search)
		for _, h := range Search(t.Context(), explore.Explore(t.Context(), workers, search), Options{Workers: workers, Spares: shrink.Spares{}, Seed: 1}) {
			texts[h.Case.Flaw.Place.Method] = h.Case.Flaw.Text
		}
	}
	return texts
}

func TestOnlyTheFaultyMethodsHaveHazards(t *testing.T) {
	t.Parallel()
	for class, want := range map[string]map[string]string{
		"Sums": {
			"middle":      `overflows to -2147483648, so the result is -1073741824, not 1073741824`,
			"compareAges": `so the result has the wrong sign`,
			"millis":      `^25 \* 86400000 overflows to -2134967296, so the result is -2134967296L, not 2160000000L$`,
			"bucket":      `^Math.abs\(-2147483648\) stays negative, so the result is -8, not 8$`,
			"bucketOf":    `stays negative`,
			"second":      `^\(int\) 2147483648 is -2147483648`,
			"image":       `that number is a size`,
			"part":        `so the call throws StringIndexOutOfBoundsException`,
			"deposit":     `it should throw IllegalStateException`,
			"expireIn":    `is -2147483296L, not 2147484000L$`,
			"negate":      `throws ArithmeticException in other`,
			"covers":      `the result is true, not false`,
		},
		"Loops": {
			"skip": "same state", "capacity": "same state", "pad": "same state", "depth": "calls itself",
			"total": "counter", "bytes": "counter", "steps": "counter",
		},
	} {
		t.Run(class, func(t *testing.T) {
			t.Parallel()
			got := hazardsOf(t, class)
			if !maps.EqualFunc(got, want, func(text, pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }) {
				t.Errorf("got %q", got)
			}
		})
	}
}
