// Package rerun runs compiled tests in the interpreter, to learn what they cover and which mutants they kill.
//
// A later run has only the text of its earlier tests, not their inputs. It measures its new tests in the same way, from
// their compiled text, so a test that it finds a second time never looks new.
//
// Assertions are interpreted like any other code. The framework's life cycle is emulated (runner.go), and so is Mockito (mockito.go).
package rerun

import (
	"context"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/java/testfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Ledger holds what the tests of one class have shown so far.
type Ledger struct {
	// Probes are those that the tests fire, and Killed the mutants that make one of them fail.
	Probes, Killed cover.Set
	// TriesWorlds asks for the runs at other times and seeds that show a test to be steady.
	TriesWorlds bool

	config      vm.Config
	subject     []*classfile.Class
	mutants     *mutant.Set
	inlineMocks bool
	// stops are the places where the interpreter could follow a test no further. What a JVM does past them is not
	// measured, so the first test to reach each counts as covering something.
	stops map[testcase.Frame]bool
	// unmeasured has the tests so far that have an obstacle, by the method that they test.
	unmeasured map[string][]*Test
}

// New returns an empty ledger for the classes of the configuration's coverage map. The mutants may be nil.
// With inlineMocks, mocks replace final methods too.
func New(config vm.Config, subject []*classfile.Class, mutants *mutant.Set, inlineMocks bool) *Ledger {
	l := &Ledger{
		config: config, subject: subject, mutants: mutants, inlineMocks: inlineMocks,
		Probes: cover.NewSet(config.Coverage.Probes()), stops: map[testcase.Frame]bool{}, unmeasured: map[string][]*Test{},
	}
	if mutants != nil {
		l.Killed = mutants.Minor.Clone() // No test is kept for those.
	}
	return l
}

// A Test is what one test did, or one row of a parameterized test.
type Test struct {
	invocation
	Probes cover.Set
	// Initialized has the probes that static initializers had fired by its end.
	Initialized cover.Set
	// Covers says that it covers something that the tests before it do not, and Adds that it does so or kills another mutant.
	Covers, Adds bool
	// Steady says that it passed, and would on any other run. Without [Ledger.TriesWorlds], a test that reads the clock or the like is taken to vary.
	Steady bool
	// Exception is the class of the last one that was thrown in it, if any, and Thrower where that was.
	Exception string
	Thrower   testcase.Frame
	// Lineage has that class and its superclasses, and OnPurpose is [vm.Run.ThrewOnPurpose].
	Lineage   []string
	OnPurpose bool
	// Obstacle says why it passes only on a JVM, or is "".
	Obstacle string

	steps int64
	// infected holds the mutants that would change some value in it.
	infected cover.Set
}

const (
	// maxSteps is above what a search allows one input.
	maxSteps = 25_000_000
	// A test of more than slowSteps is tried on a mutant only if no other test reaches that.
	slowSteps = 500_000
)

// Add runs the tests of a file, given its classes by file name. Unless a JVM has seen them pass, only those count that pass here.
func (l *Ledger) Add(ctx context.Context, file *testfile.File, classes map[string][]byte, seenToPass bool) []*Test {
	r := l.newRunner(file, classes)
	var tests []*Test
	goals := l.config.Coverage.Goals(l.Probes)
	for _, test := range invocationsOf(file) {
		run, passed := r.run(ctx, test, maxSteps)
		if !passed && !seenToPass {
			continue
		}
		t := &Test{invocation: test, Probes: run.Probes.Clone(), Steady: passed && !run.Varies && !run.Approximate, steps: run.Steps}
		if !passed {
			t.Obstacle = obstacleOf(r.machine, run)
		}
		if thrown := r.machine.LastThrown(); thrown != nil && run.Status == vm.Finished {
			t.Exception, t.Thrower = thrown.Class.Name, r.classes.frameOf(run.Thrower)
			t.Lineage, t.OnPurpose = thrown.Class.Lineage(), run.ThrewOnPurpose()
		}
		t.Initialized = r.machine.InitializerProbes().Clone()
		l.Probes.Union(t.Probes)
		t.Covers = goals.Union(l.config.Coverage.Goals(t.Probes))
		if run.Status != vm.Finished {
			stop := r.classes.frameOf(run.Origin)
			t.Covers = t.Covers || stop.Class != "" && !l.stops[stop]
			l.stops[stop] = true
		}
		t.Adds = t.Covers
		if t.Steady && run.ReadsWorld {
			t.Steady = l.TriesWorlds && r.passesInEachWorld(ctx, test, run.Steps)
		}
		tests = append(tests, t)
	}
	l.Probes.Union(r.machine.InitializerProbes())
	if l.mutants != nil && len(tests) > 0 {
		l.kill(ctx, r, slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return t.Obstacle != "" }))
	}
	shareAmongRows(tests)
	l.countUnmeasured(tests)
	shareAmongRows(tests)
	return tests
}

// kill runs each living mutant with the tests that it infects, the shortest first, until one fails.
func (l *Ledger) kill(ctx context.Context, r *runner, tests []*Test) {
	m := r.machine
	m.WatchMutants(l.mutants)
	for _, t := range tests {
		r.run(ctx, t.invocation, 2*maxSteps)
		t.infected = m.Infection().Infected.Clone()
	}
	slices.SortStableFunc(tests, func(a, b *Test) int { return int(a.steps - b.steps) })
	for id := range l.mutants.All {
		m.Focus(id, true)
		// The tests that are kept anyway come first, so that fewer are needed.
		tried := false
		for _, adds := range []bool{true, false} {
			for _, t := range tests {
				if l.Killed.Has(id) || t.Adds != adds || !t.infected.Has(id) || tried && t.steps > slowSteps {
					continue
				}
				tried = true
				run, passed := r.run(ctx, t.invocation, 4*t.steps+20_000)
				if !passed && run.Status != vm.Interrupted {
					l.Killed.Add(id)
					t.Adds = true
				}
			}
		}
	}
}
