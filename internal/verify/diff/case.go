package diff

import (
	"context"
	"slices"

	"clew/internal/input/observe"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// prepareTest finds out what a test of a difference needs to know of the old version, whose last run must be of the clue.
func (p *pair) prepareTest(ctx context.Context, k *clue, d *Difference) {
	old, limits := p.old.Executor, vm.Limits{Steps: k.limits.Steps + observe.SurveySteps}
	readsWorld := old.Result().ReadsWorld
	d.Fixture = observe.Changes(ctx, old).Fixture
	if last := len(k.readings) - 1; last >= 0 {
		before := observe.ReadBefore(ctx, old, k.in, limits, k.readings)
		d.Test.Checks[last].Changed = len(before) <= last || !d.Old.Checks[last].Confirms(before[last])
	}
	if !d.Steady || !readsWorld {
		return
	}
	// A test may assert only what holds at any time.
	common := observe.InWorlds(ctx, old, k.in, limits, k.readings, observe.AllWorlds)
	masked := common.Mask(d.Old)
	d.Steady = common.Course == observe.Steady && d.Aspect.differs(d.Test, masked, d.New) && !d.Aspect.differs(d.Test, masked, d.Old)
	if d.Steady {
		d.Old = masked
	}
}

// isOfCalls reports whether the difference is in the calls of a mock's method.
func (d *Difference) isOfCalls() bool {
	return d.Aspect == LastCheck && d.Test.Checks[len(d.Test.Checks)-1].Kind == testcase.OfCalls
}

// Case returns a test that asserts the old outcome in the aspect that differs, and nothing else.
func (d *Difference) Case() testcase.Case {
	c := testcase.Case{Test: d.Test, Outcome: d.Old, Expected: true}
	c.Outcome.Calls = d.callsOfBoth()
	if d.Aspect != Arguments {
		c.Outcome.After = nil
	} else if i := ChangedArgument(d.Test, d.Old, d.New); i >= 0 {
		c.Outcome.After = make([]testcase.Value, i+1)
		c.Outcome.After[i] = ArgumentAfter(d.Test, d.Old, i)
	}
	if last := len(d.Test.Checks) - 1; d.isOfCalls() {
		// If the new version makes all the old calls, the test must say that there are no others.
		c.Test.Checks = slices.Clone(d.Test.Checks)
		c.Test.Checks[last].Complete = !slices.ContainsFunc(d.Old.Checks[last].Elems, func(call testcase.Value) bool {
			return !slices.ContainsFunc(d.New.Checks[last].Elems, call.Equal)
		})
	}
	readsResult := slices.ContainsFunc(d.Test.Checks, func(check testcase.Check) bool { return check.Root == len(d.Test.Steps)-1 })
	if d.Aspect != Result && !readsResult && (d.Aspect != Ending || !d.Steady) {
		c.Outcome.Value = testcase.Value{}
	}
	return c
}

// callsOfBoth returns the old version's calls on mocks, widened so that the stubbings which are written from them serve
// the new version too. It leaves alone the method whose calls are what differs.
func (d *Difference) callsOfBoth() []testcase.MockCall {
	calls := slices.Clone(d.Old.Calls)
	for _, call := range d.New.Calls {
		isNamesake := func(other testcase.MockCall) bool { return other.Mock == call.Mock && other.Is(call.Name, call.Desc) }
		isChecked := slices.ContainsFunc(d.Test.Checks, func(c testcase.Check) bool {
			return c.Root == call.Mock && len(c.Path) > 0 && call.Is(c.Path[0].Member.Name, c.Path[0].Member.Desc)
		})
		isStubbed := slices.ContainsFunc(calls, func(other testcase.MockCall) bool {
			return isNamesake(other) && slices.EqualFunc(other.Args, call.Args, testcase.Value.Equal)
		})
		if isChecked || isStubbed {
			continue
		}
		calls = append(calls, call)
		for i := range calls {
			if isNamesake(calls[i]) {
				calls[i].Args = testcase.CommonArguments(calls[i].Args, call.Args)
			}
		}
	}
	return calls
}
