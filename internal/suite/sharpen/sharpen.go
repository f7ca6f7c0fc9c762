// Package sharpen makes tests that would notice a fault.
//
// Coverage asks only that code runs. Here the interpreter also runs each [mutant] of the subject, and compares all
// that a test could assert (compare.go). A test that tells a mutant from the original kills it, and each mutant is
// credited to one such test, its killer. For the mutants that survive there is a search of its own (kill.go).
// A minor mutant gets no test of its own, but a test whose call reaches it may get values that kill it (strengthen.go).
// At the end each test gets the checks that a person would write, and those that it needs to kill its mutants (checks.go).
package sharpen

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/input/observe"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Options describe the work for one class.
type Options struct {
	Space *input.Space
	// Workers must be of Space. Their machines report on mutants from now on, and are no use to a search for coverage.
	Workers *worker.Pool
	// Mutants may be nil. Tests then get only the usual checks.
	Mutants *mutant.Set
	// Killed holds the mutants that tests written earlier kill. No test is kept for those.
	Killed cover.Set
	Seed   uint64
	// Tolerated is the most harm that a further test may do to shared state.
	Tolerated observe.Harm
	// Limits end the search for killers. Its steps include the price of runs and queries.
	Limits budget.Limits
	Log    *slog.Logger
}

// A Test is an input that calls its target and finishes, with what it did.
type Test struct {
	*record
	// Preferred makes it the first to be credited with a mutant.
	Preferred bool
	// minor lists the minor mutants that its checks must kill.
	minor []int
	// Guarded lists the arguments that only a copy keeps as they are. [Session.ChooseChecks] sets it.
	Guarded []int
}

// A record is what one input did.
type record struct {
	Input *input.Input
	Steps int64

	outcome             testcase.Outcome
	varies, approximate bool
	// readsWorld says that outcome and readings hold for one world only, until settle leaves out what differs in others.
	readsWorld bool
	// infected holds the mutants that would have done something else at their instruction.
	infected cover.Set
	size     int
	// digest and writesStatics spare a search the readings of a mutant that leaves the same state.
	digest        uint64
	writesStatics bool

	// readings are filled in on demand, since most inputs that the search for killers tries never need them.
	survey   sync.Once
	readings []observe.Reading
}

// A Session holds the mutants of one class, and the killer of each.
type Session struct {
	Options
	// Untried lists the mutants that the tests may well kill, but that the budget left no time for.
	Untried []int

	budget  *budget.Budget
	runners []*runner
	// killers is indexed by mutant, and has nil for a survivor.
	killers []atomic.Pointer[Test]
}

// A runner is a worker that runs inputs on the original code and on its mutants.
type runner struct {
	*worker.Worker
	ctx      context.Context
	fuzzer   *fuzz.Fuzzer
	surveyor *observe.Surveyor
	mutants  *mutant.Set
}

var prices = budget.Prices{Run: 200, TracedStep: 5, Quick: budget.QueryPrice{Decided: 8_000, Undecided: 108_000}}

// NoMutant is the focus of a machine that measures no mutant in particular.
const NoMutant = -1

// New starts a session, and its budget. The end of ctx does not stop it, since tests get their checks even after an interrupt.
func New(ctx context.Context, opts Options) *Session {
	s := &Session{Options: opts, budget: budget.Start(opts.Limits)}
	opts.Workers.Begin(worker.Stage{Seed: opts.Seed, Prices: prices, Budget: s.budget})
	for _, w := range opts.Workers.Workers {
		fuzzer := fuzz.New(opts.Space, w.Rand)
		fuzzer.Learn(w.Executor)
		if opts.Mutants != nil {
			w.Machine.WatchMutants(opts.Mutants)
		}
		s.runners = append(s.runners, &runner{w, context.WithoutCancel(ctx), fuzzer, observe.NewSurveyor(w.Executor), opts.Mutants})
	}
	if opts.Mutants != nil {
		s.killers = make([]atomic.Pointer[Test], len(opts.Mutants.All))
		needless := new(Test)
		for id, m := range opts.Mutants.All {
			if m.Minor || opts.Killed.Has(id) {
				s.killers[id].Store(needless)
			}
		}
	}
	return s
}

func (s *Session) share(pieces int, work func(w *runner, piece int)) {
	s.Workers.Share(pieces, func(w *worker.Worker, piece int) { work(s.runners[w.Index], piece) })
}

func (s *Session) isOver(ctx context.Context) bool { return ctx.Err() != nil || s.budget.IsSpent() }

func (s *Session) isAlive(id int) bool { return s.killers[id].Load() == nil }

// limitsFor leaves a run room to take longer than one that it resembles.
func limitsFor(steps int64) vm.Limits { return vm.Limits{Steps: 4*steps + 20_000} }

// runOriginal runs the code as it is, and measures how near the run comes to infecting the mutant in focus.
func (w *runner) runOriginal(in *input.Input, limits vm.Limits, focus int) *execute.Result {
	w.Machine.Focus(focus, false)
	return w.Run(w.ctx, in, limits)
}

// testOf records the worker's last run.
func (w *runner) testOf(r *execute.Result) *Test {
	outcome := w.Outcome()
	if w.Space.GivesHash(r.Input.Target) {
		outcome.Value = testcase.Value{}
	}
	return &Test{record: &record{
		Input: r.Input, Steps: r.Steps, outcome: outcome, varies: r.Varies, readsWorld: r.ReadsWorld, approximate: r.Approximate,
		infected: w.Machine.Infection().Infected.Clone(), size: r.Input.Size(),
	}}
}

// readingsOf returns all that a test could check after its call.
func (w *runner) readingsOf(t *Test) []observe.Reading {
	t.survey.Do(func() {
		if !t.varies {
			w.Machine.Focus(NoMutant, false)
			t.readings = w.surveyor.Survey(w.ctx, t.Input, limitsFor(t.Steps))
			w.Meter.Charge(t.Steps + prices.Run*int64(2+len(t.readings)))
		}
	})
	return t.readings
}

// TestsOf runs findings, and makes a test of each. It gives nil for one that the interpreter cannot finish.
func (s *Session) TestsOf(findings []*explore.Finding) []*Test {
	tests := make([]*Test, len(findings))
	s.share(len(findings), func(w *runner, i int) {
		r := w.runOriginal(findings[i].Input, limitsFor(findings[i].Steps), NoMutant)
		if r.Status == vm.Finished && r.Called {
			tests[i] = w.testOf(r)
			if s.Mutants != nil && r.Thrown == nil {
				tests[i].infected.Union(s.Mutants.InGetters) // Its checks may call those.
			}
			w.settle(tests[i])
		}
	})
	return tests
}

// assignKillers credits each mutant to the first of the tests that kills it.
func (s *Session) assignKillers(ctx context.Context, tests []*Test) {
	const mostTries = 16
	infecting, isUntried := make([][]*Test, len(s.killers)), make([]bool, len(s.killers))
	for _, t := range tests {
		for id := range t.infected.All() {
			if len(infecting[id]) < mostTries && s.isAlive(id) {
				infecting[id] = append(infecting[id], t)
			}
		}
	}
	s.share(len(s.killers), func(w *runner, id int) {
		for _, t := range infecting[id] {
			if s.isOver(ctx) {
				isUntried[id] = true
				return
			}
			if w.kills(t, id) {
				s.killers[id].Store(t)
				return
			}
		}
	})
	for id, is := range isUntried {
		if is {
			s.Untried = append(s.Untried, id)
		}
	}
}

// Release credits the mutants of a test to others that kill them too, and reports whether the test can now be dropped.
// If one of its mutants has no other killer, or the time runs out, nothing changes.
func (s *Session) Release(t *Test, others []*Test, limit *budget.Budget) bool {
	if t == nil {
		return true
	}
	w, newKillers := s.runners[0], map[int]*Test{}
	for id := range t.infected.All() {
		if s.killers[id].Load() != t && !slices.Contains(t.minor, id) {
			continue
		}
		i := slices.IndexFunc(others, func(other *Test) bool {
			return other != nil && other != t && other.infected.Has(id) && !limit.IsSpent() && w.kills(other, id)
		})
		if i < 0 {
			return false
		}
		newKillers[id] = others[i]
	}
	for id := range t.infected.All() {
		if killer := newKillers[id]; killer != nil && s.Mutants.All[id].Minor {
			killer.minor = append(killer.minor, id)
		} else if killer != nil {
			s.killers[id].Store(killer)
		}
	}
	return true
}

// Kills lists the mutants that are credited to each test, and under nil the survivors.
func (s *Session) Kills() map[*Test][]int {
	kills := map[*Test][]int{}
	for id := range s.killers {
		killer := s.killers[id].Load()
		kills[killer] = append(kills[killer], id)
	}
	return kills
}
