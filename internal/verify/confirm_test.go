package verify

import (
	"context"
	"log/slog"
	"slices"
	"testing"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/input/catalog"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/cover"
	"clew/internal/java/javatest"
	"clew/internal/jvm"
	"clew/internal/logic/solve"
	"clew/internal/testcase"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// A constantJVM gives every test the same outcome.
type constantJVM testcase.Outcome

func (constantJVM) Ready(context.Context) error { return nil }

func (j constantJVM) Replay(_ context.Context, tests []testcase.Test, _ jvm.ReplayOptions) ([]testcase.Outcome, error) {
	return slices.Repeat([]testcase.Outcome{testcase.Outcome(j)}, len(tests)), nil
}

func (j constantJVM) ReplayFresh(ctx context.Context, tests []testcase.Test, opts jvm.ReplayOptions) ([]testcase.Outcome, error) {
	return j.Replay(ctx, tests, opts)
}

func TestOnlyRealDisagreementsAreCounted(t *testing.T) {
	const source = `public class A {
		public static int holds(int x) { return x > 0 ? 1 : 0; }
		public static void fails() { throw new IllegalStateException(); }
		public static void failsByChance() { if (System.nanoTime() != 0) throw new IllegalStateException(); }
	}`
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
	returns, hangs := constantJVM{}, constantJVM{Kind: testcase.TimedOut}
	throws := constantJVM{Kind: testcase.Threw, Exception: []string{"java/lang/IllegalArgumentException"}}
	for _, c := range []struct {
		method  string
		jvm     constantJVM
		counted bool
		bound   string
	}{
		{"holds", returns, false, ""},
		{"holds", throws, true, disagreement},
		{"holds", hangs, false, disagreement},
		{"fails", returns, true, notRepeated},
		{"fails", hangs, false, notRepeated},
		{"failsByChance", returns, false, notRepeated},
	} {
		log, solvers := slog.New(slog.DiscardHandler), make([]*solve.Process, 1)
		result, err := Class(t.Context(), Subject{
			Classes: subject, Library: lookup.NewLibrary(path), Inputs: catalog.Options{Method: c.method},
			Search: explore.Options{Machine: vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), Coverage: coverage}, Solvers: solvers, Log: log},
		}, Options{Bounds: Widest, JVM: c.jvm, Solvers: solvers, Limits: budget.Limits{Steps: 20_000}, Log: log})
		if err != nil {
			t.Fatal(err)
		}
		claim := result.Claims[0]
		isAsWanted := slices.Contains(claim.Bounds, c.bound) || c.bound == "" && len(claim.Bounds) == 0
		if claim.Disagreements > 0 != c.counted || !isAsWanted {
			t.Errorf("%s, on a JVM that always %v: %d disagreements and the bounds %q", c.method, c.jvm.Kind, claim.Disagreements, claim.Bounds)
		}
	}
}
