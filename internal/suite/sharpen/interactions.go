package sharpen

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/observe"
	"clew/internal/testcase"
)

// How many checks a test gets of the calls that were not made, of the parts of one argument, and of those of all arguments.
const neverChecks, partChecks, argumentChecks = 2, storedChecks, 16

// deepPartChecks is the number of an argument's checks up to which the parts of its parts get one.
const deepPartChecks = 6

// withInteractions replaces the picks that are about mocks. A test verifies every effect on its mocks, what the objects
// hold that the subject built for them, and some effects that it had not.
func withInteractions(picks []int, readings []observe.Reading) []int {
	isOfMock := func(i int) bool { return readings[i].Role == observe.OfMock || readings[i].Role == observe.OfArgument }
	picks = slices.DeleteFunc(picks, isOfMock)
	var effects []int
	var denied []int // the mocks that have a check of a call that was not made
	for i := range readings {
		switch r := &readings[i]; {
		case !isOfMock(i) || r.Rank > naturalRank:
		case r.Role == observe.OfMock && r.Changed():
			effects = append(effects, i)
		case r.Role == observe.OfMock && len(r.Value.Elems) == 0 && len(denied) < neverChecks && !slices.Contains(denied, r.Mock()):
			effects, denied = append(effects, i), append(denied, r.Mock())
		}
	}
	effects = append(effects, argumentParts(readings)...)
	if len(effects) > 0 {
		// That the receiver is as it was needs saying only where there is nothing else.
		picks = slices.DeleteFunc(picks, func(i int) bool { return readings[i].Role != observe.OfResult && !readings[i].Changed() })
	}
	return append(picks, effects...)
}

// argumentParts picks what the objects hold that the subject built for its mocks: their stored values, or failing that one
// other value of each. Without any, a test would accept whatever object was passed.
func argumentParts(readings []observe.Reading) (picks []int) {
	var candidates []int
	for i := range readings {
		if r := &readings[i]; r.Role == observe.OfArgument && r.Changed() && (isTelling(r.Value) || isWhole(r)) && !r.Spare && !listsNulls(r) {
			candidates = append(candidates, i)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return readings[a].Rank - readings[b].Rank })
	parts := map[observe.Captured]int{}
	for _, i := range candidates {
		r := &readings[i]
		if n := parts[r.Captured()]; len(picks) < argumentChecks && (n == 0 || n < partChecks && r.IsStored() && (r.Rank <= naturalRank || n < deepPartChecks)) {
			picks = append(picks, i)
			parts[r.Captured()]++
		}
	}
	return picks
}

// A mockQuery is a method of a mock that a target calls for its answer.
type mockQuery struct {
	target *input.Target
	method testcase.Member
}

// assignQueries chooses the test that asserts the arguments of each query: the first that makes it and returns.
func (s *Session) assignQueries(tests []*Test) map[mockQuery]*Test {
	readings := make([][]observe.Reading, len(tests))
	s.share(len(tests), func(w *runner, i int) {
		if t := tests[i]; t != nil && t.outcome.Kind != testcase.Threw {
			readings[i] = w.readingsOf(t)
		}
	})
	queries := map[mockQuery]*Test{}
	for i, t := range slices.Backward(tests) {
		for _, r := range readings[i] {
			if r.OfQuery {
				queries[mockQuery{t.Input.Target, r.Captured().Method()}] = t
			}
		}
	}
	return queries
}

// withoutRepeatedQueries drops the picks of the arguments that are another test's to assert, unless nothing would be left to assert.
func (t *Test) withoutRepeatedQueries(picks []int, readings []observe.Reading, queries map[mockQuery]*Test) []int {
	rest := slices.DeleteFunc(slices.Clone(picks), func(i int) bool {
		return readings[i].OfQuery && queries[mockQuery{t.Input.Target, readings[i].Captured().Method()}] != t
	})
	if len(rest) == 0 && t.outcome.Kind != testcase.Threw && (t.outcome.Value.IsZero() || t.outcome.Value.Kind == testcase.Object) {
		return picks
	}
	return rest
}

// listsNulls reports whether a reading is the text of an object whose fields the test has left empty.
func listsNulls(r *observe.Reading) bool {
	return r.IsText() && strings.Count(r.Value.Name(), "null") > 1
}

// isWhole reports whether a reading is of all that an argument holds, which is worth saying even if that is nothing.
func isWhole(r *observe.Reading) bool { return r.Rank == 0 && r.Value.Kind >= testcase.List }

// isTelling reports whether a value is more than a default, or than some object.
func isTelling(v testcase.Value) bool {
	return v.Kind != testcase.Object && (v.Bits != 0 || len(v.Text)+len(v.Elems) > 0)
}
