package sharpen

import (
	"cmp"
	"slices"
	"time"

	"clew/internal/input"
	"clew/internal/testcase"
)

// How many checks a test gets that no mutant asks for.
const (
	resultChecks, effectChecks, mockChecks = 3, 2, 4
	// naturalRank is the highest of a reading that is worth asserting beside a better one.
	naturalRank = 2
)

// Choose returns the readings that each test should assert. A test may be nil. After the deadline, if there is one, tests get none.
func (s *Session) Choose(tests []*Test, deadline time.Time) [][]input.Reading {
	owned := map[*Test][]int{}
	for id := range s.owners {
		owner := s.owners[id].Load()
		owned[owner] = append(owned[owner], id)
	}
	chosen := make([][]input.Reading, len(tests))
	isLate := func() bool { return !deadline.IsZero() && time.Now().After(deadline) }
	s.each(len(tests), func(w *worker, i int) {
		t := tests[i]
		if t == nil || isLate() || t.outcome.Kind == testcase.Threw && owned[t] == nil {
			return
		}
		readings := slices.Clone(w.readingsOf(t))
		if len(readings) == 0 {
			return
		}
		w.markChanges(t, readings)
		picks := usual(t, readings)
		for _, id := range owned[t] {
			if isLate() {
				break
			}
			if differs, _ := w.outcomeDiffers(t, id); differs {
				continue
			}
			differing := w.differingReadings(t, id)
			if len(differing) > 0 && !slices.ContainsFunc(differing, func(j int) bool { return slices.Contains(picks, j) }) {
				picks = append(picks, slices.MinFunc(differing, func(a, b int) int { return readings[a].Rank - readings[b].Rank }))
			}
		}
		// Some readings use their object up, so the order must stay.
		slices.Sort(picks)
		for _, j := range picks {
			chosen[i] = append(chosen[i], readings[j])
		}
	})
	return chosen
}

func (w *worker) markChanges(t *Test, readings []input.Reading) {
	limits := limitsFor(t.Steps)
	limits.Steps += input.SurveySteps
	w.Machine.Focus(-1, false)
	for i, before := range w.ReadBefore(w.ctx, t.Input, limits, readings) {
		if readings[i].Role != input.OfResult && !before.Equal(readings[i].Value) {
			readings[i].SetChanged()
		}
	}
}

// usual picks what a person would assert: what a returned object holds, and what the call changed.
// A void method that changed nothing shows that.
func usual(t *Test, readings []input.Reading) []int {
	if t.outcome.Kind == testcase.Threw {
		return nil
	}
	picks := best(readings, resultChecks, func(r *input.Reading) bool { return r.Role == input.OfResult })
	picks = append(picks, best(readings, effectChecks, func(r *input.Reading) bool { return r.Changed() && r.Role < input.OfMock })...)
	for role, most := range []int{input.OfMock: mockChecks, input.OfArgument: resultChecks} {
		picks = append(picks, best(readings, most, func(r *input.Reading) bool {
			return most > 0 && r.Changed() && r.Role == input.Role(role) && r.Rank <= naturalRank
		})...)
	}
	changesArray := slices.ContainsFunc(t.outcome.After, func(v testcase.Value) bool { return v.Kind == testcase.Array })
	if len(picks) == 0 && t.outcome.Value.IsZero() && !changesArray {
		return best(readings, 1, func(r *input.Reading) bool { return r.Role < input.OfMock })
	}
	return picks
}

// best returns at most so many of the readings that match: those of low rank, and among these the ones with something to show.
func best(readings []input.Reading, most int, matches func(*input.Reading) bool) (picks []int) {
	for i := range readings {
		// That a part is not null says little, unless it was before.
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
