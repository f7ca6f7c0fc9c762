// Package sharpen makes tests that would notice a fault.
//
// Coverage asks only that code runs. Here the interpreter also runs each [mutant]
// of the subject, and compares all that a test could assert. A mutant that some
// test tells from the original is killed, and that test owns it. For the others
// there is a search of its own (hunt.go). At the end each test gets the checks that
// a person would write, and those that the mutants it owns need (choose.go).
package sharpen

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/platform/parallel"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Options describe the work for one class.
type Options struct {
	Space *input.Space
	// Found gives the executors, which must not be used for a search again, and inputs to start from.
	Found *explore.Result
	// Mutants may be nil. Tests then get only the usual checks.
	Mutants *mutant.Set
	// Killed holds the mutants that tests written earlier kill. No test is kept for those.
	Killed cover.Set
	Seed   uint64
	// Tolerated is the most harm that a further test may do to shared state.
	Tolerated input.Harm
	// Deadline and MaxSteps end the work on mutants. Zero is no limit.
	Deadline time.Time
	MaxSteps int64
	Log      *slog.Logger
}

// A Test is an input that calls its target and finishes, with what it did.
type Test struct {
	Input *input.Input
	Steps int64

	outcome             testcase.Outcome
	varies, approximate bool
	infected            cover.Set
	size                int

	// readings are filled in on demand, since most inputs of a hunt never need them.
	survey   sync.Once
	readings []input.Reading
}

// A Session holds the tests of one class, and which of them owns each mutant.
type Session struct {
	Options
	workers []*worker
	owners  []atomic.Pointer[Test]
	steps   atomic.Int64
}

// A worker is what one goroutine needs.
type worker struct {
	*input.Executor
	s      *Session
	ctx    context.Context
	rand   *rand.Rand
	fuzzer *input.Fuzzer
	spent  int64
}

// New starts a session. When ctx ends, so does the work on mutants.
func New(ctx context.Context, opts Options) *Session {
	s := &Session{Options: opts}
	for i, e := range opts.Found.Executors {
		w := &worker{Executor: e, s: s, ctx: context.WithoutCancel(ctx), rand: rand.New(rand.NewPCG(opts.Seed, uint64(i)))}
		w.fuzzer = input.NewFuzzer(opts.Space, w.rand)
		if w.fuzzer.Learn(e); opts.Mutants != nil {
			e.Machine.WatchMutants(opts.Mutants)
		}
		s.workers = append(s.workers, w)
	}
	if opts.Mutants != nil {
		s.owners = make([]atomic.Pointer[Test], len(opts.Mutants.All))
		earlier := new(Test)
		for id := range opts.Killed.All() {
			s.owners[id].Store(earlier)
		}
	}
	return s
}

// each shares n pieces of work among the workers.
func (s *Session) each(n int, work func(w *worker, i int)) {
	parallel.Share(len(s.workers), n, func(worker, i int) { work(s.workers[worker], i) })
}

func (s *Session) isOver(ctx context.Context) bool {
	return ctx.Err() != nil || s.MaxSteps > 0 && s.steps.Load() > s.MaxSteps || !s.Deadline.IsZero() && time.Now().After(s.Deadline)
}

// runCost is what making and starting a run costs, in steps.
const runCost = 200

func (w *worker) charge(steps int64) {
	w.spent += steps
	w.s.steps.Add(steps)
}

// limitsFor leaves a run room to take longer than one that it resembles.
func limitsFor(steps int64) vm.Limits { return vm.Limits{Steps: 4*steps + 20_000} }

// run runs the original code, and measures one mutant, or none for -1.
func (w *worker) run(in *input.Input, limits vm.Limits, focus int) *input.Result {
	w.Machine.Focus(focus, false)
	r := w.Run(w.ctx, in, limits)
	w.charge(runCost + r.Steps)
	return r
}

// testOf records the worker's last run.
func (w *worker) testOf(r *input.Result) *Test {
	return &Test{
		Input: r.Input, Steps: r.Steps, outcome: w.Outcome(), varies: r.Varies, approximate: r.Approximate,
		infected: w.Machine.Infection().Infected.Clone(), size: r.Input.Size(),
	}
}

func (w *worker) readingsOf(t *Test) []input.Reading {
	t.survey.Do(func() {
		if !t.varies {
			w.Machine.Focus(-1, false)
			t.readings = w.Survey(w.ctx, t.Input, limitsFor(t.Steps))
			w.charge(t.Steps + runCost*int64(2+len(t.readings)))
		}
	})
	return t.readings
}

// Adopt makes tests of findings. It gives nil for one that the interpreter cannot finish.
func (s *Session) Adopt(findings []*explore.Finding) []*Test {
	tests := make([]*Test, len(findings))
	s.each(len(findings), func(w *worker, i int) {
		if r := w.run(findings[i].Input, limitsFor(findings[i].Steps), -1); r.Status == vm.Finished && r.Called {
			tests[i] = w.testOf(r)
		}
	})
	return tests
}

// assign gives each mutant to the first of the tests that kills it.
func (s *Session) assign(ctx context.Context, tests []*Test) {
	const mostTries = 16
	s.each(len(s.owners), func(w *worker, id int) {
		for tries, i := 0, 0; i < len(tests) && tries < mostTries && !s.Killed.Has(id) && !s.isOver(ctx); i++ {
			if !tests[i].infected.Has(id) {
				continue
			}
			if tries++; w.kills(tests[i], id) {
				s.owners[id].Store(tests[i])
				return
			}
		}
	})
}

// Release passes a test's mutants to the others, and reports whether it owns none any more.
func (s *Session) Release(t *Test, others []*Test, deadline time.Time) bool {
	w, heirs := s.workers[0], map[int]*Test{}
	for id := range s.owners {
		if t == nil || s.owners[id].Load() != t {
			continue
		}
		i := slices.IndexFunc(others, func(other *Test) bool {
			return other != nil && other != t && other.infected.Has(id) && (deadline.IsZero() || time.Now().Before(deadline)) && w.kills(other, id)
		})
		if i < 0 {
			return false
		}
		heirs[id] = others[i]
	}
	for id, heir := range heirs {
		s.owners[id].Store(heir)
	}
	return true
}

// Survivors lists the mutants that no test kills.
func (s *Session) Survivors() (alive []mutant.Mutant) {
	for id := range s.owners {
		if s.owners[id].Load() == nil {
			alive = append(alive, s.Mutants.All[id])
		}
	}
	return alive
}
