package sharpen

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"testing"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input/catalog"
	"clew/internal/input/lookup"
	"clew/internal/input/observe"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/cover"
	"clew/internal/java/javatest"
	"clew/internal/java/mutant"
	"clew/internal/logic/solve"
	"clew/internal/testcase"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

const source = `public class A {
	private int a, b, c, d;
	public int getA() { return a; }
	public int getB() { return b; }
	public int getC() { return c; }
	public int getD() { return d; }

	public static boolean isLow(int x) { return x * 7 < 86415; }
	public static int same(int x) { return x + 0; }
	public static A make() { A made = new A(); made.c = 3; return made; }
	public void setB() { b = 5; }
	public void setAll() { a = 1; b = 2; c = 3; d = 4; }
	public void computeLast() { a = 1; b = 2; c = 3; d = c + 4; }
	public void idle() { }
	public void fail() { a = 1; throw new IllegalStateException("no"); }

	public void deposit(int amount) { a += amount; }
	public static String key(String name) { return name.toLowerCase(java.util.Locale.ROOT); }
	public static int sum(java.util.List<Integer> all) { return all.stream().mapToInt(n -> n).sum(); }
	public static String pass(int quantity) { return String.valueOf(quantity); }
}`

// start returns a session for one method, and the test of that method's simplest input. change may be nil.
func start(t *testing.T, method string, change func(*Options)) (*Session, *Test) {
	t.Helper()
	return startIn(t, catalog.Options{Method: method, MaxNesting: 2}, change)
}

func startIn(t *testing.T, inputs catalog.Options, change func(*Options)) (*Session, *Test) {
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
	space, log := catalog.NewSpace(lookup.NewLibrary(path), subject, inputs), slog.New(slog.DiscardHandler)
	opts := Options{Space: space, Mutants: mutant.New(subject, mutant.Options{Values: inputs.Realistic}), Seed: 1, Log: log, Workers: worker.NewPool(worker.Options{
		Space: space, Machine: vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), Coverage: coverage}, Solvers: make([]*solve.Process, 1), Log: log,
	})}
	opts.Killed = cover.NewSet(len(opts.Mutants.All))
	if change != nil {
		change(&opts)
	}
	s := New(t.Context(), opts)
	return s, s.TestsOf([]*explore.Finding{{Input: space.Simplest(space.Targets[0])}})[0]
}

func survivorsIn(s *Session, method string) (kinds []mutant.Kind) {
	for _, id := range s.Kills()[nil] {
		if m := s.Mutants.All[id]; m.Method.Name == method {
			kinds = append(kinds, m.Kind)
		}
	}
	return kinds
}

func TestKill(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	killedEarlier := func(o *Options) {
		for id, m := range o.Mutants.All {
			if m.Kind != mutant.Boundary {
				o.Killed.Add(id)
			}
		}
	}
	all := []mutant.Kind{mutant.Operator, mutant.AlwaysJump, mutant.NeverJump, mutant.Boundary, mutant.OppositeBoundary, mutant.ReturnEmpty, mutant.ReturnTrue}
	for _, c := range []struct {
		name, method string
		ctx          context.Context
		change       func(*Options)
		killers      []string
		survivors    []mutant.Kind
	}{
		{"the solver finds a boundary", "isLow", t.Context(), killedEarlier, []string{"A.isLow(12345) false"}, nil},
		// Only an overflow makes the product 86414, as the opposite boundary needs.
		{"every mutant gets a killer", "isLow", t.Context(), nil, []string{"A.isLow(12345) false", "A.isLow(1227145858) true"}, nil},
		{"an equivalent mutant survives", "same", t.Context(), nil, []string{"A.same(1) 1"}, []mutant.Kind{mutant.Operator}},
		{"the steps run out", "isLow", t.Context(), func(o *Options) { o.Limits.Steps = 1 }, nil, all},
		{"the user interrupts", "isLow", interrupted, nil, nil, all},
	} {
		s, simplest := start(t, c.method, c.change)
		var killers []string
		for _, killer := range s.Kill(c.ctx, []*Test{simplest, nil}, nil, nil) {
			killers = append(killers, fmt.Sprint(killer.Input.Test(), " ", killer.outcome.Value))
		}
		if survivors := survivorsIn(s, c.method); !slices.Equal(killers, c.killers) || !slices.Equal(survivors, c.survivors) {
			t.Errorf("%s: the killers are %q and the survivors %q, want %q and %q", c.name, killers, survivors, c.killers, c.survivors)
		}
	}
}

func TestATestIsReleasedOnlyIfOthersKillItsMutants(t *testing.T) {
	s, simplest := start(t, "same", nil)
	killer, unlimited := s.Kill(t.Context(), []*Test{simplest}, nil, nil)[0], budget.Start(budget.Limits{})
	twin := s.TestsOf([]*explore.Finding{{Input: killer.Input}})[0]
	got := []bool{
		s.Release(killer, []*Test{nil, killer, simplest}, unlimited),
		s.Release(killer, []*Test{twin}, budget.Start(budget.Limits{Time: -1})),
		s.Release(killer, []*Test{simplest, twin}, unlimited),
		s.Release(killer, nil, unlimited),
		s.Release(twin, nil, unlimited),
	}
	if want := []bool{false, false, true, true, false}; !slices.Equal(got, want) {
		t.Errorf("the releases gave %v, want %v", got, want)
	}
}

func TestStrengthen(t *testing.T) {
	for method, want := range map[string]string{
		"deposit": "$0 = new A(); $1 = $0.computeLast(); $0.deposit(2)",
		"key":     `A.key("Abc")`,
		"sum":     "$0 = new java/util/ArrayList(); $1 = $0.add(box(2)); $2 = $0.add(box(3)); A.sum($0)",
		"pass":    "A.pass(2)",
		"idle":    "$0 = new A(); $0.idle()",
	} {
		s, test := startIn(t, catalog.Options{Method: method, MaxNesting: 2, MaxCalls: 4, MaxArraySize: 4, MaxStringLength: 16, Realistic: true}, nil)
		s.Strengthen(t.Context(), []*Test{nil, test}, nil, budget.Start(budget.Limits{}))
		if got := test.Input.Test().String(); got != want {
			t.Errorf("the test of %s is %q, want %q", method, got, want)
		}
	}
}

func TestChooseChecks(t *testing.T) {
	for method, want := range map[string][]string{
		"same":        nil, // The result says it all.
		"make":        {"getA=0", "getB=0", "getC=3"},
		"setB":        {"getB=5"},
		"setAll":      {"getA=1", "getB=2"},
		"computeLast": {"getA=1", "getB=2", "getD=7"}, // Only the last kills the mutant of the sum.
		"idle":        {"getA=0"},
		"fail":        nil,
	} {
		s, test := start(t, method, nil)
		s.assignKillers(t.Context(), []*Test{test})
		readings := s.ChooseChecks([]*Test{nil, test}, budget.Start(budget.Limits{}))[1]
		var got []string
		for i, check := range observe.Checked(test.Input, readings).Checks {
			got = append(got, fmt.Sprintf("%s=%v", check.Path[0].Member.Name, readings[i].Value))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is checked by %q, want %q", method, got, want)
		}
	}
}

func TestWhichValuesAnAssertionAccepts(t *testing.T) {
	double := func(x float64) testcase.Value {
		return testcase.Value{Kind: testcase.Primitive, Type: "D", Bits: math.Float64bits(x)}
	}
	array := func(elems ...testcase.Value) testcase.Value {
		return testcase.Value{Kind: testcase.Array, Elems: elems}
	}
	object, null := testcase.Value{Kind: testcase.Object, Type: "LA;"}, testcase.Value{Type: "LA;"}
	for _, c := range []struct {
		want, got           testcase.Value
		approximate, passes bool
	}{
		{testcase.Int(1), testcase.Int(1), false, true},
		{testcase.Int(1), testcase.Int(2), true, false},
		{object, testcase.Text("any"), false, true},
		{object, null, false, false},
		{array(object), array(), false, true}, // Only that it is not null is asserted.
		{array(double(1)), array(double(1), double(1)), false, false},
		{double(1), double(1.00001), false, false},
		{array(double(1)), array(double(1.00001)), true, true},
		{double(1), double(1.001), true, false},
		{double(math.NaN()), double(math.NaN()), true, true},
	} {
		if test := (&Test{record: &record{approximate: c.approximate}}); test.passes(c.want, c.got) != c.passes {
			t.Errorf("%+v: got the opposite", c)
		}
	}
}
