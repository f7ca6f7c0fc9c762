package suite

import (
	"context"
	"slices"

	"clew/internal/testcase"
)

// restate replaces each case by one that reads better, if there is one and a replay of it ends just the same.
func (b *builder) restate(ctx context.Context) error {
	// Replays restore no shared state.
	if b.Restate == nil || !b.suite.Fixture.IsZero() || b.hasTime.Err() != nil {
		return nil
	}
	var indexes []int
	var cases []testcase.Case
	var tests []testcase.Test
	for i, c := range b.suite.Cases {
		if c.Unstable {
			continue
		}
		for _, better := range slices.Backward(b.Restate(c)) { // The last that passes stays.
			indexes, cases, tests = append(indexes, i), append(cases, better), append(tests, better.Test)
		}
	}
	if len(tests) == 0 {
		return nil
	}
	outcomes, err := b.JVM.Replay(ctx, tests, usual)
	for j, seen := range outcomes {
		c := &cases[j]
		want := c.Outcome
		callsAlike := slices.EqualFunc(want.Calls, seen.Calls, func(x, y testcase.MockCall) bool {
			return x.Mock == y.Mock && x.Name == y.Name && slices.EqualFunc(x.Args, testcase.CommonArguments(x.Args, y.Args), func(v, w testcase.Value) bool {
				return v.Kind == testcase.Object || v.Equal(w)
			})
		})
		// The class of a result is not asserted, and may be that of the collection.
		isObject := want.Value.Kind == testcase.Object && seen.Value.Kind == testcase.Object
		if seen.Kind == want.Kind && seen.Step == want.Step && slices.Equal(seen.Exception, want.Exception) && seen.Thrower == want.Thrower &&
			(isObject || seen.Value.Equal(want.Value)) && slices.EqualFunc(seen.After, want.After, testcase.Value.Equal) && callsAlike && confirms(c, seen) {
			b.suite.Cases[indexes[j]] = *c
		}
	}
	return err
}
