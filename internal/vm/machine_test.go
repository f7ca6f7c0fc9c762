package vm_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// trials calls the methods of testdata/machine/Trials.java, with its class Missing taken away.
type trials struct {
	*vm.Machine
	t testing.TB
}

func newTrials(t testing.TB) trials {
	java, dir := javatest.Default(t), t.TempDir()
	err := os.CopyFS(dir, os.DirFS(java.CompileDir(t, "testdata/machine", "-Xlint:all", "-Werror")))
	err = errors.Join(err, os.Remove(filepath.Join(dir, "Trials$Missing.class")))
	if err != nil {
		t.Fatal(err)
	}
	return trials{vm.New(vm.Config{Classes: open(t, java, dir), Intrinsics: jdk.Intrinsics()}), t}
}

var (
	concrete = vm.Limits{Steps: ampleSteps}
	traced   = vm.Limits{Steps: ampleSteps, Decisions: 100}
)

func (m trials) call(ctx context.Context, limits vm.Limits, method string, n int) (run *vm.Run, result vm.Value) {
	run = m.Run(ctx, limits, func() {
		arg := vm.Int(n)
		if m.Tracing() {
			arg.Term = m.Terms.Var(1, term.Int)
		}
		result = m.CallNamed("Trials", method, "(I)I", arg)
	})
	return run, result
}

func (m trials) returns(limits vm.Limits, method string, n, want int) *vm.Run {
	m.t.Helper()
	run, got := m.call(m.t.Context(), limits, method, n)
	if run.Status != vm.Finished || run.Fault != "" || m.Thrown() != nil || int(got.Bits) != want {
		m.t.Errorf("%s(%d) = %d with status %d (%s), want %d", method, n, int(got.Bits), run.Status, run.Reason, want)
	}
	return run
}

func (m trials) stops(limits vm.Limits, method string, n int, status vm.Status, reason string) *vm.Run {
	m.t.Helper()
	run, _ := m.call(m.t.Context(), limits, method, n)
	if run.Status != status || !strings.Contains(run.Reason, reason) {
		m.t.Errorf("%s(%d) has status %d (%s), want %d (%s)", method, n, run.Status, run.Reason, status, reason)
	}
	return run
}

func TestLimitsCutARun(t *testing.T) {
	m := newTrials(t)
	for _, c := range []struct {
		method string
		n      int
		reason string
	}{
		{"spin", 0, "steps"}, {"copyForEver", 1000, "steps"}, {"catchAll", 0, "steps"},
		{"recurse", -1, "stack"}, {"recurseByLambda", 0, "stack"},
		{"allocate", math.MaxInt32, "memory"}, {"allocateGrid", 1000, "memory"}, {"hoard", 0, "memory"}, {"doubleText", 0, "memory"},
		{"sleep", 1000, "waits"},
	} {
		for _, limits := range []vm.Limits{concrete, traced} {
			m.stops(limits, c.method, c.n, vm.Cut, c.reason)
			m.returns(limits, "recurse", 2000, 2000)
		}
	}
}

func TestStepsAreCountedExactly(t *testing.T) {
	m := newTrials(t)
	for _, n := range []int{0, 50, 20_000} {
		steps := m.returns(concrete, "count", n, n).Steps
		for _, decisions := range []int{0, 10, 100} {
			if got := m.returns(vm.Limits{Steps: steps, Decisions: decisions}, "count", n, n).Steps; got != steps {
				t.Errorf("count(%d) takes %d steps, but %d with %d decisions", n, steps, got, decisions)
			}
			m.stops(vm.Limits{Steps: steps - 1, Decisions: decisions}, "count", n, vm.Cut, "steps")
		}
	}
}

func TestALookupPastTheLimitOnCasesLosesItsTerm(t *testing.T) {
	m := newTrials(t)
	m.returns(traced, "lookUpAfterStore", 3, 1000*5)
	if m.Lost() != "an index into a large array" {
		t.Errorf("the run lost %q", m.Lost())
	}
}

func TestAPanicIsAFault(t *testing.T) {
	table := jdk.Intrinsics()
	table["Trials.count"] = func(_ *vm.Machine, args []vm.Value) vm.Value { return args[7] }
	java := javatest.Default(t)
	m := trials{vm.New(vm.Config{Classes: open(t, java, java.CompileDir(t, "testdata/machine", "-Xlint:all", "-Werror")), Intrinsics: table}), t}
	if run := m.stops(concrete, "count", 1, vm.Unsupported, vm.InternalError); !strings.HasPrefix(run.Fault, vm.InternalError) {
		t.Errorf("the fault is %q", run.Fault)
	}
	m.returns(concrete, "recurse", 5, 5)
}

func TestLimitOnDecisions(t *testing.T) {
	m, limits := newTrials(t), vm.Limits{Steps: ampleSteps, Decisions: 5}
	for n, truncated := range map[int]bool{4: false, 5: true} {
		if run := m.returns(limits, "count", n, n); len(run.Decisions) != 5 || run.Truncated != truncated {
			t.Errorf("count(%d) has %d decisions, and Truncated is %t", n, len(run.Decisions), run.Truncated)
		}
	}
	limits.StopAtLimit = true
	m.stops(limits, "count", 9, vm.Cut, "decisions")
}

func TestInterrupt(t *testing.T) {
	m := newTrials(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, decisions := range []int{0, 100} {
		// Native work makes the count of steps jump, by a stride that depends on n.
		for n := range 200 {
			run, _ := m.call(ended, vm.Limits{Steps: ampleSteps, Decisions: decisions}, "copyForEver", n)
			if run.Status != vm.Interrupted || run.Steps > 20_000 {
				t.Fatalf("copyForEver(%d) has status %d after %d steps", n, run.Status, run.Steps)
			}
		}
	}
	if run, _ := m.call(ended, concrete, "slow", 0); run.Status != vm.Interrupted {
		t.Errorf("a run that needs an initializer has status %d", run.Status)
	}
	m.returns(concrete, "slow", 0, 100_000)
}

func TestStaticsRollBack(t *testing.T) {
	const fresh, written = 111, 1118
	m := newTrials(t)
	for _, limits := range []vm.Limits{concrete, traced} {
		for _, disturb := range []func() *vm.Run{
			func() *vm.Run { return m.returns(limits, "write", 3, written) },
			func() *vm.Run { return m.returns(limits, "writeAndInitialize", 3, written+5) },
			func() *vm.Run {
				return m.stops(vm.Limits{Steps: 10_000, Decisions: limits.Decisions}, "writeAndSpin", 3, vm.Cut, "steps")
			},
		} {
			if !disturb().WritesStatics {
				t.Error("a write went unreported")
			}
			run, got := m.call(t.Context(), traced, "read", 0)
			if got != vm.Int(fresh) || run.WritesStatics {
				t.Errorf("after a write, read gives %v, and WritesStatics is %t", got, run.WritesStatics)
			}
		}
	}
}

func TestFailingInitializers(t *testing.T) {
	m := newTrials(t)
	const throws = "the static initializer of Trials$Throws, which throws java.lang.ArithmeticException"
	for range 2 {
		m.stops(concrete, "heir", 0, vm.Unsupported, throws)
		m.stops(concrete, "throwing", 0, vm.Unsupported, throws)
		m.stops(concrete, "endless", 0, vm.Unsupported, "Trials$Endless, which does not finish")
		for n := range 3 {
			m.stops(concrete, "peek", n, vm.Unsupported, "Trials$Leaky, which throws")
		}
		m.returns(concrete, "read", 0, 111)
	}
}

func TestAClassWithManyConstants(t *testing.T) {
	source := "class Names { static int last(int n) { return NAME299.length() + n; }"
	for i := range 300 {
		source += fmt.Sprintf(` static final String NAME%d = "name %[1]d";`, i)
	}
	java := javatest.Default(t)
	m := vm.New(vm.Config{Classes: open(t, java, java.Compile(t, map[string]string{"Names.java": source + "}"})), Intrinsics: jdk.Intrinsics()})
	var got vm.Value
	run := m.Run(t.Context(), concrete, func() { got = m.CallNamed("Names", "last", "(I)I", vm.Int(1)) })
	if run.Status != vm.Finished || got != vm.Int(9) {
		t.Errorf("the call gives %v, with status %d (%s)", got, run.Status, run.Reason)
	}
}

func TestCyclicInitializersDependOnWhichIsFirst(t *testing.T) {
	newTrials(t).returns(concrete, "hen", 0, 1110)
	newTrials(t).returns(concrete, "egg", 0, 1101)
}

func TestMissingCodeStopsOnlyTheRunsThatNeedIt(t *testing.T) {
	m := newTrials(t)
	const missing = "class Trials$Missing, which is not on the classpath"
	for range 2 {
		m.stops(concrete, "missing", 1, vm.Unsupported, missing)
		m.stops(concrete, "orphan", 0, vm.Unsupported, missing)
		m.stops(concrete, "foreign", 0, vm.Unsupported, "the native method Trials.foreign")
		m.returns(concrete, "missing", -4, -4)
		m.returns(concrete, "catchMissing", 0, -1)
	}
}

func TestRunsSayWhenAJVMMayDiffer(t *testing.T) {
	m := newTrials(t)
	for method, want := range map[string][2]bool{
		"clock": {true, false}, "identity": {true, false}, "sine": {false, true}, "collections": {},
		"dice": {true}, "loadedDice": {true}, "start": {true}, "secure": {true}, "local": {true}, "stack": {true}, "enumHash": {true}, "earlyOrder": {true},
	} {
		if run := m.stops(concrete, method, 1, vm.Finished, ""); [2]bool{run.Varies, run.Approximate} != want {
			t.Errorf("%s: Varies is %t and Approximate is %t", method, run.Varies, run.Approximate)
		}
	}
}

func TestIdentityHashesVaryOnlyInTheOrderOfATable(t *testing.T) {
	const linked, twoKeys, iterate = 5, 8, 16
	m := newTrials(t)
	for table := range linked + 1 {
		for _, use := range []int{0, twoKeys, iterate, twoKeys | iterate} {
			if got, want := m.returns(concrete, "table", table|use, 1).Varies, use == twoKeys|iterate && table != linked; got != want {
				t.Errorf("table(%d|%d): Varies is %t", table, use, got)
			}
		}
	}
}

func TestLibraryCodeMakesFewDecisions(t *testing.T) {
	m := newTrials(t)
	for _, c := range []struct {
		method             string
		n, want, decisions int
	}{{"message", 4711, 1, 0}, {"lookUp", 7, 0, 3}, {"lookUp", 20, 2, 3}} {
		if run := m.returns(traced, c.method, c.n, c.want); len(run.Decisions) != c.decisions || run.Concretized != "" {
			t.Errorf("%s(%d) made %d decisions, want %d (concretized: %q)", c.method, c.n, len(run.Decisions), c.decisions, run.Concretized)
		}
	}
}

func BenchmarkInterpret(b *testing.B) {
	for _, c := range []struct {
		method string
		n      int
	}{{"arrays", 10_000}, {"calls", 20}, {"collections", 1000}, {"count", 0}} {
		b.Run(c.method, func(b *testing.B) {
			m := newTrials(b)
			steps := m.stops(concrete, c.method, c.n, vm.Finished, "").Steps
			b.ReportAllocs()
			for b.Loop() {
				m.call(b.Context(), concrete, c.method, c.n)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps)/float64(b.N), "ns/step")
		})
	}
}
