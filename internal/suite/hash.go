package suite

import (
	"slices"

	"clew/internal/input/observe"
	"clew/internal/testcase"
)

// compareHashes makes a test of hashCode assert the contract in place of the value: an object that is built in the same way
// is equal, and has the same hash. Where the two might differ by chance, it asserts nothing.
func (c *candidate) compareHashes() {
	if c.predicted.Kind == testcase.Threw {
		return
	}
	c.test.Checks, c.common, c.predicted = nil, &observe.Common{}, testcase.Outcome{}
	steps, call := c.test.Steps[:len(c.test.Steps)-1], c.test.Last()
	isShared := func(s testcase.Step) bool { return s.Kind == testcase.Mock || s.Kind == testcase.Stub }
	if !c.finished || c.varies || c.readsWorld || c.touchesShared || call.Receiver.Kind != testcase.Result ||
		steps[call.Receiver.Step].Kind == testcase.GetField || slices.ContainsFunc(steps, isShared) {
		return
	}
	n := len(steps)
	c.test.Steps = slices.Concat(steps, shifted(steps, n), []testcase.Step{call}, shifted([]testcase.Step{call}, n))
	c.test.Checks = []testcase.Check{
		{Kind: testcase.OfEquality, Root: call.Receiver.Step + n, Same: call.Receiver.Step},
		{Kind: testcase.OfEquality, Root: 2*n + 1, Same: 2 * n},
	}
}

// shifted returns copies of steps that refer to the results of those n places later.
func shifted(steps []testcase.Step, n int) []testcase.Step {
	var shift func([]testcase.Value) []testcase.Value
	shift = func(values []testcase.Value) []testcase.Value {
		values = slices.Clone(values)
		for i, v := range values {
			if v.Kind == testcase.Result {
				values[i].Step += n
			}
			values[i].Elems = shift(v.Elems)
		}
		return values
	}
	steps = slices.Clone(steps)
	for i, s := range steps {
		steps[i].Receiver, steps[i].Args = shift([]testcase.Value{s.Receiver})[0], shift(s.Args)
	}
	return steps
}

// hashesAgree reports whether all the comparisons of a test of hashCode hold, if it has any.
func (o *observation) hashesAgree() bool {
	for i, check := range o.test.Checks {
		if check.Kind == testcase.OfEquality && (o.checkVaries[i] || o.outcome.Checks[i].Bits == 0) {
			return false
		}
	}
	return true
}
