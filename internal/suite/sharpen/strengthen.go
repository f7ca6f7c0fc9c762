package sharpen

import (
	"context"
	"slices"
	"sync/atomic"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/shrink"
	"clew/internal/java/boilerplate"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Bounds on the search for one test's better values.
const (
	variantAttempts = 300
	// variantSteps is the work that it may do without killing another mutant.
	variantSteps = 800_000
	// A minor mutant may well be equivalent, so it is given up once so many tests have failed to kill it.
	mostFailures = 2
	// mostGrowth is what a test's size may gain, beyond doubling.
	mostGrowth = 24
)

// Strengthen gives tests the values that kill the minor mutants of their own calls: a second element, an earlier balance,
// a capital letter. Each still ends as it did, covers as much and kills what is credited to it.
// It may take half as many steps as the search for killers. It changes the tests in place, and reports which of them have a new input.
func (s *Session) Strengthen(ctx context.Context, tests []*Test, spares shrink.Spares, limit *budget.Budget) []bool {
	changed, kills := make([]bool, len(tests)), s.Kills()
	end := s.budget.StepsSpent() + s.Limits.Steps/2
	isOver := func() bool {
		return ctx.Err() != nil || limit.IsSpent() || s.Limits.Steps > 0 && s.budget.StepsSpent() > end
	}
	statuses := make([]status, len(s.killers))
	variants := make([]*variantSearch, len(tests))
	s.share(len(tests), func(w *runner, i int) {
		if t := tests[i]; t != nil && !isOver() && canVary(t) {
			variants[i] = &variantSearch{Session: s, test: t, credited: kills[t], statuses: statuses}
			variants[i].begin(w)
		}
	})
	s.share(len(tests), func(w *runner, i int) {
		if v := variants[i]; v != nil && !isOver() {
			if best := v.climb(w, isOver); best != nil {
				changed[i] = v.adopt(ctx, w, best, spares)
			}
		}
	})
	return changed
}

// A status says how the tests that return have done on a minor mutant.
type status struct {
	isKilled atomic.Bool
	failures atomic.Int32
}

func canVary(t *Test) bool {
	target := t.Input.Target
	return !t.varies && !t.Preferred && target.Boilerplate == boilerplate.None && target.Method.Name != "hashCode"
}

// A variantSearch looks for an input that shows the same case as a test does, and kills more.
type variantSearch struct {
	*Session
	test *Test
	// A variant must end like the test, fire all of its probes, and have no more clutter.
	ending      explore.Ending
	probes, own cover.Set
	clutter     int
	// credited are the mutants that the test kills, wanted the minor ones that it does not, and gained those that the variant does.
	credited, wanted, gained []int
	statuses                 []status
}

// begin notes what the test does, and credits it with the minor mutants that it kills as it is.
func (v *variantSearch) begin(w *runner) {
	t, infection := v.test, w.Machine.Infection()
	w.Machine.Focus(NoMutant, false)
	r := w.RunAround(w.ctx, t.Input, limitsFor(t.Steps), func(call func()) {
		// What only the set-up reaches is for another test to show.
		infection.Reached.Clear()
		infection.Infected.Clear()
		call()
	})
	v.ending, _ = explore.EndingOf(r)
	v.probes, v.own, v.clutter = r.Probes.Clone(), r.Own.Clone(), clutterOf(r)
	if v.ending.Incidental && r.Thrown != nil {
		return
	}
	for _, id := range slices.Collect(infection.Reached.All()) {
		switch {
		case !v.wants(id):
		case t.infected.Has(id) && w.kills(t, id):
			v.credit(id)
		default:
			v.wanted = append(v.wanted, id)
		}
	}
}

// wants reports whether the test should kill a mutant.
func (v *variantSearch) wants(id int) bool {
	m, status := &v.Mutants.All[id], &v.statuses[id]
	switch {
	case !m.Minor:
		return false
	case !v.throws():
		return !status.isKilled.Load() && status.failures.Load() < mostFailures
	case m.Kind == mutant.KeepOperand:
		return true // A refusal that rests on a sum must rest on both terms, even if another test shows that the result does.
	}
	return !status.isKilled.Load() && (m.Kind == mutant.ExactText || m.Kind == mutant.FirstElement)
}

func (v *variantSearch) throws() bool { return v.test.outcome.Kind == testcase.Threw }

func (v *variantSearch) credit(id int) {
	v.credited, v.test.minor = append(v.credited, id), append(v.test.minor, id)
	if !v.throws() {
		v.statuses[id].isKilled.Store(true)
	}
}

// clutterOf counts a run's nulls, and the calls that its set-up makes on mocks, which a verification would have to count too.
func clutterOf(r *execute.Result) int {
	count := r.Mocks.Nulls
	for _, call := range r.Mocks.Calls {
		if call.Products < len(r.Products)-1 {
			count++
		}
	}
	r.Input.Root.Visit(func(n *input.Node) {
		if n.Null {
			count++
		}
	})
	return count
}

// variant returns the test of the worker's last run, if that shows the same case. To be quick, it only asks that the credited mutants are infected.
func (v *variantSearch) variant(w *runner, r *execute.Result) *Test {
	ending, ok := explore.EndingOf(r)
	if !ok || ending != v.ending || r.Status != vm.Finished || r.Varies || r.MayNameFile() || r.ReadsWorld && !v.test.readsWorld ||
		!r.Probes.Contains(v.probes) || !r.Own.Contains(v.own) || clutterOf(r) > v.clutter {
		return nil
	}
	infected := w.Machine.Infection().Infected
	infected.Union(v.Mutants.InGetters)
	if slices.ContainsFunc(v.credited, func(id int) bool { return !infected.Has(id) }) {
		return nil
	}
	return v.harmlessTest(w, r)
}

// climb mutates the test's input, and returns the variant that kills the most wanted mutants, or nil.
func (v *variantSearch) climb(w *runner, isOver func() bool) (best *Test) {
	const longestWalk = 4
	v.wanted = slices.DeleteFunc(v.wanted, func(id int) bool { return !v.wants(id) })
	base, parent, isOffEdge := v.test.Input, v.test.Input, false
	for attempt, end := 0, w.Meter.Work()+variantSteps; len(v.wanted) > 0 && attempt < variantAttempts && w.Meter.Work() < end && !isOver(); attempt++ {
		if attempt%longestWalk == 0 {
			parent, isOffEdge = base, false
		}
		var in *input.Input
		switch {
		case isOffEdge:
			in = w.fuzzer.Shift(parent, 1+w.Rand.Int64N(3))
		case w.Rand.IntN(2) == 0:
			in = w.fuzzer.Enrich(parent)
		default:
			in = w.fuzzer.Mutate(parent)
		}
		// A test in which its target returns twice is harder to follow, so other ways get the first turns.
		if attempt < variantAttempts/3 && !v.throws() && rehearsals(in) > rehearsals(v.test.Input) {
			continue
		}
		r := w.runOriginal(in, limitsFor(v.test.Steps), NoMutant)
		ending, _ := explore.EndingOf(r)
		isRicher := ending == v.ending && in.Size() > base.Size()
		t := v.variant(w, r)
		if t == nil {
			// Further set-up may have moved the test off the edge of a comparison, and another number may move it back.
			if isRicher && !isOffEdge {
				parent, isOffEdge = in, true
			}
			continue
		}
		parent, isOffEdge = t.Input, false
		killed := slices.DeleteFunc(slices.Clone(v.wanted), func(id int) bool { return !w.reveals(t, id) })
		if len(killed) > 0 && w.revealsAll(t, v.gained) {
			v.gained, v.wanted = append(v.gained, killed...), slices.DeleteFunc(v.wanted, func(id int) bool { return slices.Contains(killed, id) })
			best, base, end = t, t.Input, w.Meter.Work()+variantSteps
		}
	}
	for _, id := range v.wanted {
		if !v.throws() {
			v.statuses[id].failures.Add(1)
		}
	}
	return best
}

// rehearsals counts the calls of an input's target in its set-up.
func rehearsals(in *input.Input) (count int) {
	in.Root.Visit(func(n *input.Node) {
		if n != in.Root && n.Step != nil && n.Step.Member == in.Root.Step.Member {
			count++
		}
	})
	return count
}

func (w *runner) reveals(t *Test, id int) (kills bool) {
	if t.infected.Has(id) {
		kills, _ = w.compare(t, id)
	}
	return kills
}

func (w *runner) revealsAll(t *Test, mutants []int) bool {
	return !slices.ContainsFunc(mutants, func(id int) bool { return !w.reveals(t, id) })
}

// adopt simplifies a variant, and makes it the test if it then is short, steady and kills all that it should.
func (v *variantSearch) adopt(ctx context.Context, w *runner, found *Test, spares shrink.Spares) bool {
	// Few of the credited mutants are at stake, so only those that a first try has lost are run on every candidate.
	required := v.gained
	for range 2 {
		t := v.simplify(ctx, w, found, spares, func(r *execute.Result) *Test {
			if t := v.variant(w, r); t != nil && w.revealsAll(t, required) {
				return t
			}
			return nil
		})
		w.settle(t)
		if t.varies || t.size > 2*v.test.size+mostGrowth {
			return false
		}
		lost := slices.DeleteFunc(slices.Clone(v.credited), func(id int) bool { return w.kills(t, id) })
		if len(lost) > 0 {
			required = slices.Concat(required, lost)
			continue
		}
		v.test.record = t.record
		for _, id := range v.gained {
			v.credit(id)
		}
		for id := range t.infected.All() {
			if v.isAlive(id) && w.kills(v.test, id) {
				v.killers[id].CompareAndSwap(nil, v.test)
			}
		}
		return true
	}
	return false
}
