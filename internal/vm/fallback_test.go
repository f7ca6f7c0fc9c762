package vm_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/jvm"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/testcase/foreign"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

const (
	outsideDesc = "(Ljava/lang/String;I)Ljava/lang/String;"
	fileText    = "one\ntwo\nthree\n"
)

// outside calls the methods of testdata/fallback/Outside.java, with its class Missing taken away.
type outside struct {
	*vm.Machine
	worker   *jvm.Worker
	fallback *countedFallback
	file     string
}

type countedFallback struct {
	*jvm.Fallback
	trips int
}

func (f *countedFallback) Call(ctx context.Context, call *foreign.Call) (*foreign.Reply, error) {
	f.trips++
	return f.Fallback.Call(ctx, call)
}

func newOutside(t *testing.T, java javatest.JDK) outside {
	dir := t.TempDir()
	file := filepath.Join(dir, "lines.txt")
	err := os.CopyFS(dir, os.DirFS(javatest.Default(t).CompileDir(t, "testdata/fallback", "-Xlint:all", "-Werror", "-XDignore.symbol.file")))
	err = errors.Join(err, os.Remove(filepath.Join(dir, "Outside$Missing.class")), os.WriteFile(file, []byte(fileText), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	path := open(t, java, dir)
	worker := jvm.Start(jvm.Options{Path: path})
	t.Cleanup(worker.Close)
	fallback := &countedFallback{Fallback: jvm.NewFallback(worker)}
	t.Cleanup(fallback.Close)
	return outside{vm.New(vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), Fallback: fallback}), worker, fallback, file}
}

func (o outside) call(ctx context.Context, limits vm.Limits, method string, n int) (run *vm.Run, outcome testcase.Outcome) {
	var result vm.Value
	run = o.Run(ctx, limits, func() {
		arg := vm.Int(n)
		if o.Tracing() {
			arg.Term = o.Terms.Var(1, term.Int)
		}
		result = o.CallNamed("Outside", method, outsideDesc, vm.Value{Bits: o.NewString(vm.TextOf(o.file))}, arg)
	})
	if run.Status != vm.Finished || run.Fault != "" {
		return run, testcase.Outcome{Kind: testcase.Failed, Reason: run.Reason + run.Fault}
	} else if thrown := o.Thrown(); thrown != nil {
		return run, testcase.Outcome{Kind: testcase.Threw, Exception: thrown.Class.Lineage()}
	}
	return run, testcase.Outcome{Value: o.Observe("Ljava/lang/String;", result.Bits)}
}

func (o outside) replay(t *testing.T, method string, n int) testcase.Outcome {
	t.Helper()
	step := testcase.Step{
		Kind: testcase.Call, Member: testcase.Member{Class: "Outside", Name: method, Desc: outsideDesc, Static: true},
		Args: []testcase.Value{
			{Kind: testcase.String, Type: "Ljava/lang/String;", Text: vm.TextOf(o.file).Chars},
			{Kind: testcase.Primitive, Type: "I", Bits: uint64(n)},
		},
	}
	outcomes, err := o.worker.Replay(t.Context(), []testcase.Test{{Steps: []testcase.Step{step}}}, jvm.ReplayOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return outcomes[0]
}

// agrees checks a call against the JVM, and returns its run.
func (o outside) agrees(t *testing.T, limits vm.Limits, method string, n int) *vm.Run {
	t.Helper()
	want := o.replay(t, method, n)
	run, got := o.call(t.Context(), limits, method, n)
	if got.Kind != want.Kind || !slices.Equal(got.Exception, want.Exception) || !got.Value.Equal(want.Value) {
		t.Errorf("%s(%d)\n got %v\nwant %v", method, n, got, want)
	}
	return run
}

func TestFallback(t *testing.T) {
	for _, java := range javatest.JDKs(t) {
		t.Run(java.String(), func(t *testing.T) {
			t.Parallel()
			o := newOutside(t, java)
			t.Run("agrees with the JVM", o.testAgreement)
			t.Run("says what varies", o.testVariation)
			t.Run("stops what no test may do", o.testStops)
			t.Run("remembers replies", o.testCache)
			t.Run("keeps other values symbolic", o.testTrace)
			t.Run("warms lazy getters", o.testWarming)
		})
	}
}

func (o outside) testAgreement(t *testing.T) {
	for _, method := range []string{
		"fields", "writesFields", "access", "closedModule", "invokes", "constructs", "annotations", "arrays", "identities",
		"readsLines", "readsTwice", "readsByPath", "readsResource", "digests", "compresses", "serializes", "formats",
		"usesUnsafe", "booted", "byReference", "borrows", "retries", "steadyBesideProperty",
	} {
		for i, n := range []int{1, 0, -1, 2, 5, 1} {
			// A map of enums has identity hashes in it.
			run := o.agrees(t, []vm.Limits{concrete, traced}[i%2], method, n)
			if run.Varies && !slices.Contains([]string{"invokes", "readsLines", "serializes", "formats", "booted"}, method) {
				t.Errorf("%s(%d) is said to vary", method, n)
			}
		}
	}
}

func (o outside) testVariation(t *testing.T) {
	for _, method := range []string{"defaultLocale", "defaultZone", "random", "environment", "workingDirectory", "initializedProperty"} {
		for range 2 {
			if run, got := o.call(t.Context(), concrete, method, 0); !run.Varies || got.Kind != testcase.Returned {
				t.Errorf("%s gives %v, and Varies is %t", method, got, run.Varies)
			}
		}
	}
	// A setting lasts for the run, and no longer.
	o.agrees(t, concrete, "setsProperty", 1)
	o.agrees(t, concrete, "setsProperty", 2)
}

func (o outside) testStops(t *testing.T) {
	for method, reason := range map[string]string{
		"writes": "that writes a file", "exits": "System.exit that ends the JVM", "waits": "Method.invoke that waits",
		"passesLambda": "is given a lambda",
	} {
		for n := range 4 {
			if run, _ := o.call(t.Context(), concrete, method, n); run.Status != vm.Unsupported || !strings.Contains(run.Reason, reason) {
				t.Errorf("%s(%d) has status %d (%s), want %q", method, n, run.Status, run.Reason, reason)
			}
		}
	}
	if text, err := os.ReadFile(o.file); err != nil || string(text) != fileText {
		t.Errorf("the file now holds %q (%v)", text, err)
	}
	// The JVM has been replaced, and the new one rebuilds the handles.
	o.agrees(t, concrete, "readsTwice", 6)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if run, _ := o.call(ended, concrete, "readsTwice", 7); run.Status != vm.Interrupted {
		t.Errorf("a call after the context's end has status %d (%s)", run.Status, run.Reason)
	}
}

func (o outside) testCache(t *testing.T) {
	before := o.fallback.trips
	first := o.agrees(t, concrete, "readsTwice", 9).Steps
	trips := o.fallback.trips
	run := o.agrees(t, concrete, "readsTwice", 9)
	if trips == before || o.fallback.trips != trips || run.Steps >= first {
		t.Errorf("a run takes %d trips and %d steps, and its repeat %d and %d", trips-before, first, o.fallback.trips-trips, run.Steps)
	}
	if !slices.Contains(run.Foreign, "java.io.FileInputStream.<init>") {
		t.Errorf("the run's foreign calls are %v", run.Foreign)
	}
}

func (o outside) testTrace(t *testing.T) {
	run := o.agrees(t, traced, "branches", 1)
	want := o.Terms.Not(o.Terms.Eq(o.Terms.Var(1, term.Int), o.Terms.Int(5000)))
	if len(run.Decisions) != 1 || !term.Same(run.Decisions[0].Condition, want) {
		t.Errorf("the decisions are %v, want %v", run.Decisions, want)
	}
}

func (o outside) testWarming(t *testing.T) {
	o.agrees(t, concrete, "lazy", 3)
	// The table has 40,000 elements to fill.
	if run := o.agrees(t, concrete, "lazy", 4); run.Steps > 40_000 {
		t.Errorf("a second run takes %d steps", run.Steps)
	}
}
