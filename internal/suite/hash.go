package suite

import (
	"context"
	"math/rand/v2"
	"slices"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/input/observe"
	"clew/internal/java/boilerplate"
	"clew/internal/testcase"
)

// equalityTests makes one candidate for each generated hashCode, which the search leaves alone. Its test asserts equals too.
func (b *builder) equalityTests(ctx context.Context) (candidates []*candidate) {
	const tries, steps = 400, 20_000
	for _, t := range b.Space.Targets {
		if t.Boilerplate != boilerplate.Generated {
			continue
		}
		fuzzer := fuzz.New(b.Space, rand.New(rand.NewPCG(0, 0)))
		for i := range tries {
			in := fuzzer.Random(t)
			if i%2 == 1 && len(b.findings) > 0 { // A valid object may be hard to make by chance.
				in = fuzzer.Borrow(t, b.findings[i/2%len(b.findings)].Input)
			}
			r := b.workers.Workers[0].Run(ctx, in, worker.RerunLimits(steps))
			if ending, ok := explore.EndingOf(r); ok && r.Thrown == nil && !r.Input.HasNull() && suitsEqualityTest(r) {
				c := b.newCandidate(explore.NewFinding(r, ending))
				b.updateGoals(c)
				candidates = append(candidates, c)
				break
			}
		}
	}
	return candidates
}

// suitsEqualityTest reports false for a run of a generated hashCode whose object cannot be built a second time alike.
func suitsEqualityTest(r *execute.Result) bool {
	if r.Input.Target.Boilerplate != boilerplate.Generated {
		return true
	}
	made := r.Input.Root.Children[0].Step
	return made != nil && !made.Constant && !r.Varies && !r.ReadsWorld && !r.WritesStatics
}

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
