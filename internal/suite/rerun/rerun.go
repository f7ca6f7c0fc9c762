// Package rerun runs compiled tests in the interpreter, to learn what they cover and which mutants they kill.
//
// A later run has only the text of its earlier tests, not their inputs. It measures its new tests in the same way, from
// their compiled text, so a test that it finds a second time never looks new.
//
// JUnit's assertions are interpreted like any other code. Its life cycle is acted out here, and so is Mockito (mockito.go).
package rerun

import (
	"context"
	"maps"
	"slices"
	"strings"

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

	config  vm.Config
	subject []*classfile.Class
	mutants *mutant.Set
	// stops are the places where the interpreter could follow a test no further. What a JVM does past them is not measured.
	stops map[vm.Place]bool
}

// New returns an empty ledger for the classes of the configuration's coverage map. The mutants may be nil.
func New(config vm.Config, subject []*classfile.Class, mutants *mutant.Set) *Ledger {
	l := &Ledger{config: config, subject: subject, mutants: mutants, Probes: cover.NewSet(config.Coverage.Probes()), stops: map[vm.Place]bool{}}
	if mutants != nil {
		l.Killed = cover.NewSet(len(mutants.All))
	}
	return l
}

// A Test is what one test did.
type Test struct {
	*testfile.Member
	Probes cover.Set
	// Covers says that it covers something that the tests before it do not, and Adds that it does so or kills another mutant.
	Covers, Adds bool
	// Steady says that it passed, and looked at nothing that differs from run to run.
	Steady bool
	// Exception is the class of the last one that was thrown in it, if any, and Thrower where that was.
	Exception string
	Thrower   testcase.Frame

	passed   bool
	steps    int64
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
	for _, member := range file.Tests {
		run, passed := r.run(ctx, member, maxSteps)
		if !passed && !seenToPass {
			continue
		}
		t := &Test{Member: member, Probes: run.Probes.Clone(), Steady: passed && !run.Varies && !run.Approximate, passed: passed, steps: run.Steps}
		if thrown := r.machine.LastThrown(); thrown != nil && run.Status == vm.Finished {
			t.Exception, t.Thrower = thrown.Class.Name, r.classes.frameOf(run.Thrower)
		}
		l.Probes.Union(t.Probes)
		t.Covers = goals.Union(l.config.Coverage.Goals(t.Probes))
		if run.Status != vm.Finished && run.Origin.Method != nil && !l.stops[run.Origin] {
			l.stops[run.Origin], t.Covers = true, true
		}
		t.Adds = t.Covers
		tests = append(tests, t)
	}
	l.Probes.Union(r.machine.InitializerProbes())
	if l.mutants != nil && len(tests) > 0 {
		l.kill(ctx, r, slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return !t.passed }))
	}
	return tests
}

func (l *Ledger) kill(ctx context.Context, r *runner, tests []*Test) {
	m := r.machine
	m.WatchMutants(l.mutants)
	for _, t := range tests {
		r.run(ctx, t.Member, 2*maxSteps)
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
				if run, passed := r.run(ctx, t.Member, 4*t.steps+20_000); !passed && run.Status != vm.Interrupted {
					l.Killed.Add(id)
					t.Adds = true
				}
			}
		}
	}
}

// A runner runs the tests of one file.
type runner struct {
	file    *testfile.File
	machine *vm.Machine
	classes *overlay
	mockito *mockito
	// meant has the exception of each test that is meant to fail. For such a test, to pass is to throw that.
	meant map[*testfile.Member]string
}

func (l *Ledger) newRunner(file *testfile.File, compiled map[string][]byte) *runner {
	r := &runner{file: file, classes: newOverlay(l.config.Classes, compiled, l.subject), mockito: newMockito()}
	r.meant = map[*testfile.Member]string{}
	for _, test := range file.Tests {
		r.meant[test] = test.MeantToThrow()
	}
	config := l.config
	config.Classes, config.Intrinsics = r.classes, maps.Clone(config.Intrinsics)
	maps.Copy(config.Intrinsics, r.mockito.intrinsics())
	config.Intrinsics[r.internalName(file.Class)+".setField(Ljava/lang/Object;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)V"] = setField
	r.machine = vm.New(config)
	return r
}

func (r *runner) internalName(class string) string {
	return strings.ReplaceAll(r.file.QualifiedName(class), ".", "/")
}

// setField stands in for the printer's helper of that name, whose reflection would set the field of a copy on the JVM.
func setField(m *vm.Machine, args []vm.Value) vm.Value {
	owner, name := m.Object(args[1].Bits).Mirrors, m.Text(args[2].Bits).String()
	for _, field := range owner.File.Fields {
		if field.Name != name || field.Flags.Has(classfile.Static) {
			continue
		}
		if target := m.Deref(args[0]); target != nil {
			m.Set(target, m.Field(owner, name, field.Desc).Slot, m.Adapt(args[3], objectType, field.Desc))
		}
		return vm.Value{}
	}
	return m.Decline()
}

const objectType = "Ljava/lang/Object;"

// run leaves out the methods that restore global state, since each run starts with fresh statics.
func (r *runner) run(ctx context.Context, test *testfile.Member, steps int64) (run *vm.Run, passed bool) {
	m := r.machine
	run = m.Run(ctx, vm.Limits{Steps: steps}, func() {
		passed = false
		r.mockito.reset()
		class := m.Class(r.internalName(test.Owner))
		instance := r.setUp(class)
		if m.Thrown() == nil {
			m.Call(m.Method(class, test.Name, "()V"), instance)
		}
		if thrown := m.Thrown(); thrown != nil {
			passed = testfile.HasSimpleName(thrown.Class.Lineage(), r.meant[test])
		} else {
			passed = r.meant[test] == "" && !r.mockito.failsStrictly()
		}
	})
	return run, passed && run.Status == vm.Finished
}

// setUp returns an instance of a test class that is ready for a test. An exception may be pending.
func (r *runner) setUp(class *vm.Class) (instance vm.Value) {
	m := r.machine
	if nesting, nested := class.File.Nesting(); nested && !nesting.Flags.Has(classfile.Static) {
		outer := m.Class(nesting.Outer)
		if enclosing := r.setUp(outer); m.Thrown() == nil {
			instance = m.Construct(m.Method(class, "<init>", "("+outer.Descriptor()+")V"), enclosing)
		}
	} else {
		instance = m.Construct(m.Method(class, "<init>", "()V"))
	}
	if m.Thrown() != nil {
		return instance
	}
	r.mockito.strict = r.mockito.strict || classfile.Annotated(class.File.Annotations, "ExtendWith")
	r.mockito.inject(m, instance)
	for _, method := range class.File.Methods {
		if m.Thrown() != nil || method.Desc != "()V" {
			continue
		}
		if classfile.Annotated(method.Annotations, "BeforeAll", "BeforeClass") && method.Flags.Has(classfile.Static) {
			m.Call(m.Method(class, method.Name, method.Desc))
		} else if classfile.Annotated(method.Annotations, "BeforeEach", "Before") {
			m.Call(m.Method(class, method.Name, method.Desc), instance)
		}
	}
	return instance
}
