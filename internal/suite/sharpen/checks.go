package sharpen

import (
	"cmp"
	"slices"

	"clew/internal/explore/budget"
	"clew/internal/input/observe"
	"clew/internal/testcase"
)

const (
	// How many checks a test gets that no mutant asks for: of its result, of what the call changed, and of calls on mocks.
	resultChecks, effectChecks, mockChecks = 3, 2, 4
	// naturalRank is the worst rank of a reading that is still worth asserting beside a better one.
	naturalRank = 2
)

// ChooseChecks returns the readings that each test should assert. A test may be nil. Once the time is spent,
// tests get none for their mutants, and only realistic ones get the usual checks.
func (s *Session) ChooseChecks(tests []*Test, limit *budget.Budget) [][]observe.Reading {
	kills := s.Kills()
	chosen := make([][]observe.Reading, len(tests))
	var queries map[mockQuery]*Test
	if s.Space.Realistic {
		queries = s.assignQueries(tests)
	}
	s.share(len(tests), func(w *runner, i int) {
		if t := tests[i]; t != nil && (s.Space.Realistic || !limit.IsSpent()) {
			chosen[i] = w.chooseChecks(t, kills[t], queries, limit)
		}
	})
	return chosen
}

// chooseChecks returns the usual checks of a test, and one more for each of its mutants that those would not kill.
func (w *runner) chooseChecks(t *Test, mutants []int, queries map[mockQuery]*Test, limit *budget.Budget) (chosen []observe.Reading) {
	if t.outcome.Kind == testcase.Threw && len(mutants) == 0 && !w.Space.Realistic {
		return nil
	}
	for _, id := range t.minor {
		if w.lacksCopy(id) && !limit.IsSpent() {
			if _, sure := w.outcomeDiffers(t, id); sure && w.Result().Called {
				t.Guarded = append(t.Guarded, t.differingArrays(w.Outcome())...)
			}
		}
	}
	readings := slices.Clone(w.readingsOf(t))
	if len(readings) == 0 {
		return nil
	}
	w.markChanges(t, readings)
	choose := usualChecks
	if w.Space.Realistic {
		choose = thoroughChecks
	}
	picks := choose(t.outcome, readings)
	if w.Space.Realistic {
		picks = t.withoutRepeatedQueries(withEssentials(withInteractions(picks, readings), readings), readings, queries)
	}
	// That some getter is as it was needs saying only if no mutant points to the one that matters.
	var lastResort []int
	if w.Space.Realistic && len(picks) == 1 && readings[picks[0]].Role != observe.OfResult && readings[picks[0]].Role.IsState() && !readings[picks[0]].Changed() {
		lastResort, picks = picks, nil
	}
	for i, id := range slices.Concat(mutants, t.minor) {
		if limit.IsSpent() {
			break
		}
		differs, _ := w.outcomeDiffers(t, id)
		if differs {
			continue
		}
		differing := w.differingReadings(t, id)
		isNoticed := slices.ContainsFunc(differing, func(i int) bool { return slices.Contains(picks, i) })
		if i >= len(mutants) && !w.lacksCopy(id) {
			// A minor mutant is not worth a check that a person would not write.
			differing = slices.DeleteFunc(differing, func(i int) bool {
				r := &readings[i]
				return !r.IsStored() || r.Spare || r.Role == observe.OfMock
			})
		}
		if len(differing) > 0 && !isNoticed {
			picks = append(picks, slices.MinFunc(differing, func(a, b int) int { return readings[a].Rank - readings[b].Rank }))
		}
	}
	if len(picks) == 0 {
		picks = lastResort
	}
	// Some readings use their object up, as those of an iterator do, so the order must stay.
	slices.Sort(picks)
	for _, i := range slices.Compact(picks) {
		chosen = append(chosen, readings[i])
	}
	return chosen
}

// markChanges notes which readings had another value before the call under test.
func (w *runner) markChanges(t *Test, readings []observe.Reading) {
	limits := limitsFor(t.Steps)
	limits.Steps += observe.SurveySteps
	w.Machine.Focus(NoMutant, false)
	for i, before := range observe.ReadBefore(w.ctx, w.Executor, t.Input, limits, readings) {
		if readings[i].Role != observe.OfResult && !t.isAsBefore(readings[i].Value, before) {
			readings[i].SetChanged()
			readings[i].Appeared = before.IsZero()
		}
	}
}

// usualChecks picks what a person would assert: what a returned object holds, and what the call changed.
// A void method that changed nothing gets one check, to show that. The picks are indexes of readings.
func usualChecks(outcome testcase.Outcome, readings []observe.Reading) []int {
	if outcome.Kind == testcase.Threw {
		return nil
	}
	picks := best(readings, resultChecks, func(r *observe.Reading) bool { return r.Role == observe.OfResult })
	picks = append(picks, best(readings, effectChecks, func(r *observe.Reading) bool { return r.Changed() && r.Role < observe.OfMock })...)
	changedAs := func(role observe.Role) func(*observe.Reading) bool {
		return func(r *observe.Reading) bool { return r.Changed() && r.Role == role && r.Rank <= naturalRank }
	}
	picks = append(picks, best(readings, mockChecks, changedAs(observe.OfMock))...)
	picks = append(picks, best(readings, resultChecks, changedAs(observe.OfArgument))...)
	changesArray := slices.ContainsFunc(outcome.After, func(v testcase.Value) bool { return v.Kind == testcase.Array })
	if len(picks) == 0 && outcome.Value.IsZero() && !changesArray {
		return best(readings, 1, func(r *observe.Reading) bool { return r.Role < observe.OfMock })
	}
	return picks
}

// best returns at most so many of the readings that match: those of low rank, and within a rank,
// those whose value is neither long nor a mere default. A reading of the whole object needs no other beside it.
func best(readings []observe.Reading, most int, matches func(*observe.Reading) bool) (picks []int) {
	for i := range readings {
		// That a part is not null says little, unless it was null before.
		if r := &readings[i]; matches(r) && (r.Value.Kind != testcase.Object || r.Changed()) {
			picks = append(picks, i)
		}
	}
	cost := func(i int) int {
		r := readings[i]
		const longText = 60
		if v := r.Value; len(v.Text) > longText || v.Bits == 0 && len(v.Text)+len(v.Elems) == 0 && !r.Changed() && !r.Direct() {
			return 2*r.Rank + 1
		}
		return 2 * r.Rank
	}
	slices.SortStableFunc(picks, func(a, b int) int { return cmp.Compare(cost(a), cost(b)) })
	for n := 1; n < len(picks); n++ {
		if first := readings[picks[0]]; n == most || first.Direct() || readings[picks[n]].Rank > max(first.Rank, naturalRank) {
			return picks[:n]
		}
	}
	return picks
}
