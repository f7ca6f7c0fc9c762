package sharpen

import (
	"slices"

	"clew/internal/input/observe"
	"clew/internal/testcase"
)

const (
	// How many checks of stored values a realistic test gets that no mutant asks for, of each kind of object.
	storedChecks = 12
	// fewChecks is the number up to which defaults and derived values are worth a line.
	fewChecks = 3
)

// thoroughChecks is usualChecks for tests that a team is to keep. A wrong value in any field of what the call built or
// changed should fail them, though no mutant swaps two arguments or forgets an assignment.
func thoroughChecks(outcome testcase.Outcome, readings []observe.Reading) []int {
	picks := enough(readings, func(r *observe.Reading) bool { return r.Role == observe.OfResult })
	picks = append(picks, enough(readings, func(r *observe.Reading) bool { return r.Role == observe.OfSurroundings && r.Changed() })...)
	if outcome.Kind == testcase.Threw {
		return picks
	}
	picks = append(picks, enough(readings, func(r *observe.Reading) bool {
		return r.Changed() && r.Role.IsState() && r.Role != observe.OfSurroundings
	})...)
	// A part that the call has made anew may have come out as it was. A fault would change that.
	for _, i := range enough(readings, func(r *observe.Reading) bool {
		return r.Fresh && r.Role == observe.OfReceiver && r.IsStored() && !r.Changed()
	}) {
		if len(picks) < fewChecks {
			picks = append(picks, i)
		}
	}
	for _, i := range usualChecks(outcome, readings) {
		if r := &readings[i]; !r.Role.IsState() || len(picks) == 0 {
			picks = append(picks, i)
		}
	}
	return picks
}

// enough returns readings that match: the stored values, then a few defaults or derived values, and a toString only if no other value shows.
func enough(readings []observe.Reading, matches func(*observe.Reading) bool) (picks []int) {
	var candidates []int
	for i := range readings {
		if r := &readings[i]; matches(r) && (r.Value.Kind != testcase.Object || r.Changed()) {
			candidates = append(candidates, i)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return readings[a].Rank - readings[b].Rank })
	take := func(most int, wanted func(*observe.Reading) bool) {
		for _, i := range candidates {
			if len(picks) < most && wanted(&readings[i]) && !slices.Contains(picks, i) {
				picks = append(picks, i)
			}
		}
	}
	tells := func(r *observe.Reading) bool {
		return isTelling(r.Value) || r.Value.Kind != testcase.Object && r.Changed() && !r.Appeared
	}
	take(storedChecks, func(r *observe.Reading) bool { return r.IsStored() && tells(r) })
	take(fewChecks, func(r *observe.Reading) bool {
		return r.IsStored() && r.Value.Kind != testcase.Object && (len(picks) == 0 || r.Value.Kind != testcase.Null && !r.IsID())
	})
	take(fewChecks-1, func(r *observe.Reading) bool { return !r.IsText() && tells(r) && r.Value.PrimitiveType() != 'Z' })
	// A derived boolean is mostly the same for any object, so it shows less than the text does.
	take(1, func(r *observe.Reading) bool { return r.IsText() && r.Role == observe.OfResult })
	take(fewChecks-1, func(r *observe.Reading) bool { return !r.IsText() && tells(r) })
	take(1, func(r *observe.Reading) bool { return !r.IsText() && r.Value.Kind != testcase.Object })
	take(1, func(*observe.Reading) bool { return true })
	// A text says more than its length.
	length := slices.IndexFunc(picks, func(i int) bool { return readings[i].IsLength() })
	text := slices.IndexFunc(candidates, func(i int) bool {
		return length >= 0 && readings[i].IsText() && readings[i].Role == readings[picks[length]].Role
	})
	if text >= 0 {
		picks[length] = candidates[text]
	}
	return picks
}
