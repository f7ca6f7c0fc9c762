package sharpen

import (
	"clew/internal/input/observe"
	"clew/internal/testcase"
)

// settle leaves a test only the values that are the same at any time, so that it is credited with no mutant which only
// the others would show. No other worker may have the test yet.
func (w *runner) settle(t *Test) {
	if !t.readsWorld || t.varies {
		return
	}
	readings, limits := w.readingsOf(t), limitsFor(t.Steps)
	limits.Steps += 2 * observe.SurveySteps
	w.Machine.Focus(NoMutant, false)
	readings, common := observe.SteadyReadings(w.ctx, w.Executor, t.Input, limits, readings)
	w.Meter.Charge(common.Steps / 4) // At the full price, a killer would be left half shrunk.
	t.readings, t.varies = readings, common.Course != observe.Steady
	if !t.varies && !t.outcome.Value.IsZero() {
		t.outcome.Value = common.Outcome.Value
	}
	if !t.varies {
		t.outcome.After = common.Outcome.After
	}
}

// killsInAnyWorld takes a new test that kills a mutant in the first world, and reports whether it does so once it is settled.
func (w *runner) killsInAnyWorld(t *Test, id int) bool {
	w.settle(t)
	return !t.readsWorld || !t.varies && w.kills(t, id)
}

// isAsBefore reports whether a reading would have passed before the call under test.
func (t *Test) isAsBefore(value, before testcase.Value) bool {
	if t.readsWorld {
		before = observe.Mask(value, before)
	}
	return before.Equal(value)
}
