package suite

import (
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input/catalog"
	"clew/internal/input/fuzz"
	"clew/internal/input/lookup"
	"clew/internal/input/shrink"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/cover"
	"clew/internal/java/javatest"
	"clew/internal/java/mutant"
	"clew/internal/logic/solve"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

const source = `public class A {
	public static int above(int x, int unused) { return x > 1234 ? 1 : 0; }
	public static int third(int[] a) { return a.length > 2 && a[2] < 0 ? 1 : 0; }
	public static int tied(int x, int y) { return x > 5 && (x + y) / 4 == 0 ? 1 : 0; }
	public static int refuses(int x, int y) { if (y > 50) throw new IllegalStateException(); return x; }
}`

// shrunk shrinks a large random input of a method that has the given outcome, and must go on covering all that it does.
func shrunk(t *testing.T, method, outcome string, withMutants bool) string {
	t.Helper()
	java := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, java.Compile(t, map[string]string{"A.java": source}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	class, err := path.Load("A")
	if err != nil {
		t.Fatal(err)
	}
	subject := []*classfile.Class{class}
	coverage, err := cover.New(subject)
	if err != nil {
		t.Fatal(err)
	}
	space := catalog.NewSpace(lookup.NewLibrary(path), subject, catalog.Options{Method: method, MaxArraySize: 20})
	b := &builder{Options: Options{Coverage: coverage, Space: space}, workers: worker.NewPool(worker.Options{
		Space: space, Machine: vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), Coverage: coverage},
		Solvers: make([]*solve.Process, 1), Log: slog.New(slog.DiscardHandler),
	})}
	if withMutants {
		b.Mutation.Mutants = mutant.New(subject, mutant.Options{})
	}
	w, fuzzer := b.workers.Workers[0], fuzz.New(space, rand.New(rand.NewPCG(1, 2)))
	for range 100_000 {
		r := w.Run(t.Context(), fuzzer.Mutate(fuzzer.Random(space.Targets[0])), vm.Limits{Steps: 1000})
		if ending, ok := explore.EndingOf(r); ok && shrink.LargeNumbers(r.Input, 999_999) >= 2 && strings.HasPrefix(w.Outcome().String(), outcome) {
			c := b.newCandidate(explore.NewFinding(r, ending))
			c.required = coverage.Goals(c.Probes)
			b.shrink(t.Context(), []*candidate{c})
			return c.test.String()
		}
	}
	t.Fatalf("no input of %s has %s", method, outcome)
	return ""
}

func TestShrinkingKeepsWhatATestWasPickedFor(t *testing.T) {
	for _, c := range []struct {
		method, outcome string
		withMutants     bool
		want            string
	}{
		{"above", "returned 0", false, "A.above(0, 0)"},
		{"above", "returned 1", false, "A.above(1235, 0)"},
		{"above", "returned 0", true, "A.above(2, 3)"}, // Zeros would hide a mix-up of the arguments.
		{"tied", "returned 1", false, "A.tied(6, -3)"}, // Neither number can shrink alone.
		{"third", "returned 1", false, "A.third({0, 0, -1})"},
		{"refuses", "threw java/lang/IllegalStateException", false, "A.refuses(0, 51)"},
	} {
		if got := shrunk(t, c.method, c.outcome, c.withMutants); got != c.want {
			t.Errorf("%s, which %s, shrinks to %s, want %s", c.method, c.outcome, got, c.want)
		}
	}
}
