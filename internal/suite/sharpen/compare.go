package sharpen

import (
	"math"
	"slices"

	"clew/internal/input/observe"
	"clew/internal/java/mutant"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// kills reports whether a test would fail on a mutant, given all its checks.
func (w *runner) kills(t *Test, id int) bool {
	differs, sure := w.outcomeDiffers(t, id)
	if differs || !sure {
		return differs
	}
	return len(w.differingReadings(t, id)) > 0
}

// compare is a quicker kills for a test that has its digest. leavesTrace says that the mutant leaves another state, whether or not a check reads it.
func (w *runner) compare(t *Test, id int) (kills, leavesTrace bool) {
	differs, sure := w.outcomeDiffers(t, id)
	if !differs && (!sure || observe.Digest(w.Executor) == t.digest && !t.writesStatics) {
		return false, false
	}
	return differs || len(w.differingReadings(t, id)) > 0, true
}

// outcomeDiffers runs a mutant, and compares what every test asserts: the result, the exception and changed arrays.
// sure is false if the mutant's run did not finish. One that passed a limit, as an endless loop does, still differs.
func (w *runner) outcomeDiffers(t *Test, id int) (differs, sure bool) {
	w.Machine.Focus(id, true)
	r := w.Run(w.ctx, t.Input, limitsFor(t.Steps))
	switch {
	case r.Status != vm.Finished:
		return r.Status == vm.Cut, false
	case !r.Called:
		return true, true
	}
	got, want := w.Outcome(), t.outcome
	switch {
	case want.Kind == testcase.Threw:
		return !slices.Contains(got.Exception, want.Exception[0]), true // assertThrows accepts a subclass.
	case got.Kind == testcase.Threw || t.varies:
		return got.Kind == testcase.Threw, true
	case !want.Value.IsZero() && !t.passes(want.Value, got.Value):
		return true, true
	}
	// An array that stays as it was is asserted only for the sake of a copy.
	isAsserted := func(i int) bool { return w.lacksCopy(id) || !want.After[i].Equal(t.Input.Test().Last().Args[i]) }
	return slices.ContainsFunc(t.differingArrays(got), isAsserted), true
}

func (w *runner) lacksCopy(id int) bool { return w.mutants.All[id].Kind == mutant.NoCopy }

// differingArrays lists the arguments that are arrays, and that another outcome leaves otherwise than the test's.
func (t *Test) differingArrays(got testcase.Outcome) (arguments []int) {
	for i, after := range t.outcome.After[:min(len(t.outcome.After), len(got.After))] {
		if after.Kind == testcase.Array && !t.passes(after, got.After[i]) {
			arguments = append(arguments, i)
		}
	}
	return arguments
}

// differingReadings lists the readings whose assertions a mutant would fail.
func (w *runner) differingReadings(t *Test, id int) (differing []int) {
	readings := w.readingsOf(t)
	if len(readings) == 0 {
		return nil
	}
	limits := limitsFor(t.Steps)
	limits.Steps += 2 * observe.SurveySteps
	w.Machine.Focus(id, true)
	r, values := observe.Read(w.ctx, w.Executor, t.Input, limits, readings)
	w.Meter.ChargeRun(r.Steps, false)
	for i, value := range values {
		if !t.passes(readings[i].Value, readings[i].Seen(value)) {
			differing = append(differing, i)
		}
	}
	if r.Status == vm.Cut && len(values) < len(readings) {
		differing = append(differing, len(values))
	}
	return differing
}

// passes reports whether the assertion of one value would accept another.
func (t *Test) passes(want, got testcase.Value) bool {
	if t.readsWorld {
		got = observe.Mask(want, got)
	}
	switch primitive := want.PrimitiveType(); {
	case want.Kind == testcase.Object || slices.ContainsFunc(want.Elems, func(v testcase.Value) bool { return v.Kind == testcase.Object }):
		return got.Kind != testcase.Null
	case want.Kind == testcase.Array && got.Kind == testcase.Array:
		return slices.EqualFunc(want.Elems, got.Elems, t.passes)
	case t.approximate && (primitive == 'F' || primitive == 'D') && got.PrimitiveType() == primitive:
		const tolerance = 1e-4 // wider than that of the printed assertion
		return want.Equal(got) || math.Abs(want.Float()-got.Float()) <= tolerance*max(1e-2, math.Abs(want.Float()))
	}
	return want.Equal(got)
}
