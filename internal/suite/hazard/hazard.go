// Package hazard looks for two kinds of bug that throw nothing and need no specification: an overflow that changes what a
// caller gets (overflow.go), and a loop that never ends (endless.go).
//
// It starts from what the search for coverage has left. It examines the runs that passed a limit. It traces each finding,
// and solves for inputs on which an operation of that path overflows, or a loop's counter cannot reach its bound.
package hazard

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/fuzz"
	"clew/internal/input/observe"
	"clew/internal/input/shrink"
	"clew/internal/logic/solve"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Hazard is a possible bug that only the interpreter has seen so far.
type Hazard struct {
	// Case asserts what should happen.
	Case testcase.Case
	// Seen is what does happen.
	Seen  testcase.Outcome
	Place vm.Place
}

// IsConfirmedBy reports whether a JVM has run the hazard's test as the interpreter did.
func (h *Hazard) IsConfirmedBy(o testcase.Outcome) bool {
	seen := h.Seen
	// An endless loop may fill the heap before its time is up.
	if seen.Kind == testcase.TimedOut && o.Kind == testcase.Failed && o.Reason == "runs out of memory" {
		o.Kind = testcase.TimedOut
	}
	return o.Kind == seen.Kind && o.Step == seen.Step && o.Ending() == seen.Ending() && o.Value.Equal(seen.Value) &&
		slices.EqualFunc(o.Checks, seen.Checks, testcase.Value.Confirms) &&
		(o.After == nil || slices.EqualFunc(o.After, seen.After, func(x, y testcase.Value) bool { return !x.Contradicts(y) }))
}

// IsShownBy reports whether an input has the hazard too, so that its test would pin the bug as right, or hang.
func (h *Hazard) IsShownBy(ctx context.Context, w *worker.Worker, in *input.Input, limits vm.Limits) bool {
	if h.Case.Flaw.Kind == testcase.EndlessLoop {
		if w.Run(ctx, in, limits).Status != vm.Cut {
			return false
		}
		cycle := cycleOf(ctx, w, in, maxSteps)
		return cycle != nil && cycle.Place == h.Place
	}
	o := overflowOf(ctx, w, in, limits)
	return o.harm != harmless && o.cause.Place.Method.Name == h.Place.Method.Name
}

// Options describe a search.
type Options struct {
	Workers *worker.Pool
	Spares  shrink.Spares
	Seed    uint64
	Limits  budget.Limits
}

var prices = budget.Prices{Run: 200, TracedStep: 8, Quick: budget.QueryPrice{Decided: 8_000, Undecided: 100_000}}

const (
	// maxSteps bounds a run, and maxDecisions the path of a query.
	maxSteps, maxDecisions = 60_000, 300
	// maxAttempts is how many paths of one target are tried for each risk.
	maxAttempts = 3
	// mutations is how many inputs are tried around one that comes close.
	mutations = 12
)

type search struct {
	Options
	ctx    context.Context
	budget *budget.Budget

	mutex    sync.Mutex
	attempts map[attempt]int
	// found has one hazard of a kind for all the methods of one name. It is nil while a worker simplifies it.
	found map[cause]*Hazard
}

type attempt struct {
	target *input.Target
	place  vm.Place
	side   int
}

type cause struct {
	method string
	kind   testcase.FlawKind
}

// A searcher is a worker in a search.
type searcher struct {
	*search
	*worker.Worker
	fuzzer *fuzz.Fuzzer
	// surveyor is made when it is first needed.
	surveyor *observe.Surveyor
}

// Search returns the hazards that it finds within the limits, in the order of the source.
func Search(ctx context.Context, result *explore.Result, opts Options) []*Hazard {
	s := &search{Options: opts, ctx: ctx, budget: budget.Start(opts.Limits), attempts: map[attempt]int{}, found: map[cause]*Hazard{}}
	opts.Workers.Begin(worker.Stage{Seed: opts.Seed, Prices: prices, Budget: s.budget})
	var searchers []*searcher
	for _, w := range opts.Workers.Workers {
		w.ForgetQueries(opts.Seed)
		searchers = append(searchers, &searcher{search: s, Worker: w, fuzzer: fuzz.New(w.Space, w.Rand)})
		searchers[w.Index].fuzzer.Learn(w.Executor)
	}
	seeds := seedsOf(searchers[0].Space, result.Findings)
	// The two take turns, so that neither can use up the budget.
	isRisky := make([]bool, len(seeds))
	opts.Workers.Share(max(len(seeds), len(result.Cut)), func(w *worker.Worker, i int) {
		if i < len(result.Cut) && !s.isOver() {
			searchers[w.Index].seekCycle(result.Cut[i], maxSteps)
		}
		if i < len(seeds) {
			isRisky[i] = searchers[w.Index].takeRisks(seeds[i].Input, seeds[i].Steps)
		}
	})

	// A finding has only what its branches need. An overflow may take more, such as an earlier call or a longer string.
	var risky []*explore.Finding
	for i, f := range seeds {
		if isRisky[i] && !slices.ContainsFunc(risky, func(other *explore.Finding) bool { return other.Input.Target == f.Input.Target }) {
			risky = append(risky, f)
		}
	}
	clear(s.attempts)
	opts.Workers.Share(len(risky)*mutations, func(w *worker.Worker, i int) {
		f, fuzzer := risky[i%len(risky)], searchers[w.Index].fuzzer
		in := fuzzer.Random(f.Input.Target)
		if i/len(risky)%2 == 0 {
			in = fuzzer.Mutate(f.Input)
		}
		searchers[w.Index].takeRisks(in, f.Steps)
	})

	found := slices.DeleteFunc(slices.Collect(maps.Values(s.found)), func(h *Hazard) bool { return h == nil })
	slices.SortFunc(found, func(a, b *Hazard) int {
		x, y := a.Case.Flaw, b.Case.Flaw
		return cmp.Or(cmp.Compare(x.Kind, y.Kind), x.Place.Line-y.Place.Line, cmp.Compare(a.Case.Test.String(), b.Case.Test.String()))
	})
	return found
}

// seedsOf returns the findings to start from, the likeliest and cheapest first.
func seedsOf(space *input.Space, findings []*explore.Finding) []*explore.Finding {
	var numeric, others []*explore.Finding
	for _, f := range slices.SortedStableFunc(slices.Values(findings), func(a, b *explore.Finding) int {
		return cmp.Or(cmp.Compare(a.Grade, b.Grade), a.Input.Size()-b.Input.Size())
	}) {
		switch {
		case f.Grade == explore.Unsure || !isFair(space, f.Input):
		case hasNumbers(f.Input):
			numeric = append(numeric, f)
		default:
			others = append(others, f)
		}
	}
	return append(numeric, others...)
}

func (s *search) isOver() bool { return s.budget.IsSpent() || s.ctx.Err() != nil }

// takeRisks solves for each risk on the path of an input, and reports whether inputs like it may have more.
func (s *searcher) takeRisks(seed *input.Input, steps int64) bool {
	if s.isOver() {
		return false
	}
	limits := vm.Limits{Steps: min(worker.RerunLimits(steps).Steps, maxSteps)}
	risks := s.Machine.Risks(func() { s.Run(s.ctx, seed, vm.Limits{Steps: limits.Steps, Decisions: maxDecisions}) })
	if !s.Result().Called {
		return false
	}
	path := slices.Clone(s.Solver.ConditionsOfTrace(s.Result().Decisions))
	isRisky := len(risks) > 0 && hasNumbers(seed)
	for _, risk := range risks {
		if risk.OfMinValue {
			s.try(withLeastHashes(seed), limits)
		}
		_, isSettled := risk.Condition.Const()
		isRisky = isRisky || !isSettled
		if isSettled || s.isOver() || !s.mayAttempt(attempt{seed.Target, risk.Place, risk.Side}) {
			continue
		}
		goal := withoutOddPositions(s.Machine.Terms, seed, risk.Condition)
		// On the whole path, the call ends as if all were well. On its start alone, it may end in any way.
		for _, length := range slices.Compact([]int{len(path), risk.Decisions}) {
			in, _ := s.Solve(s.ctx, query.Request{Near: seed, Path: slices.Clip(path[:length]), Goal: goal, Effort: solve.Quick})
			if in == nil || !s.try(in, limits) {
				continue
			}
			for range mutations {
				s.try(s.fuzzer.Mutate(in), limits)
			}
		}
	}
	return isRisky
}

func (s *search) mayAttempt(a attempt) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.attempts[a]++
	return s.attempts[a] <= maxAttempts && s.found[cause{a.place.Method.Name, testcase.Overflow}] == nil
}

// try looks for a hazard in an input, and reports whether one near it may have a hazard instead.
func (s *searcher) try(in *input.Input, limits vm.Limits) (isNear bool) {
	if s.isOver() {
		return false
	}
	if r := s.Run(s.ctx, in, limits); r.Status == vm.Cut && r.Steps > limits.Steps {
		s.seekCycle(in, limits.Steps)
		return false
	}
	return s.seekOverflow(in, limits)
}

// keep makes a hazard, unless there is one of its cause already. describe may return nil.
func (s *search) keep(c cause, describe func() *Hazard) {
	s.mutex.Lock()
	_, isKnown := s.found[c]
	if !isKnown {
		s.found[c] = nil
	}
	s.mutex.Unlock()
	if isKnown {
		return
	}
	h := describe()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.found[c] = h
	if h == nil {
		delete(s.found, c)
	}
}

// simplify shrinks an input for which holds is true, or returns nil if that is not fair even then.
// It has an allowance of its own, so that a late hazard is readable too.
func (s *searcher) simplify(in *input.Input, holds func(*input.Input) bool) *input.Input {
	const allowance = 8_000_000
	end := s.Meter.Work() + allowance
	keeps := func(in *input.Input) bool { return s.Meter.Work() < end && s.ctx.Err() == nil && holds(in) }
	in = shrink.Minimize(s.Space, in, s.Spares, keeps)
	// MAX_VALUE and 1 read better than any other two numbers with that sum.
	if rounded, count := withMaxValues(in); count > 0 && keeps(rounded) {
		in = shrink.Minimize(s.Space, rounded, s.Spares, func(in *input.Input) bool {
			_, count := withMaxValues(in)
			return count == 0 && keeps(in)
		})
	}
	if !isFair(s.Space, in) {
		return nil
	}
	return in
}
