package suite

import (
	"slices"

	"clew/internal/testcase"
)

// judge makes a case of an observation, or notes why not.
func (b *builder) judge(o *observation) {
	if !o.varies && !o.approximate && !o.valueVaries && !o.courseVaries && o.finished && isComplete(o.outcome) {
		if b.suite.Compared++; !o.agrees() {
			b.suite.Disagreements++
			b.Log.Debug("the JVM disagrees", "test", o.test, "interpreter", o.predicted, "jvm", o.outcome)
		}
	}
	c := testcase.Case{
		Test: o.test, Outcome: o.outcome, Unstable: o.varies || o.valueVaries, Approximate: o.approximate,
		Expected: isExpected(o.outcome.Exception, o.Input.Target.Method.Exceptions),
	}
	if !o.finished && o.outcome.Kind == testcase.Threw && o.outcome.Step != len(o.test.Steps)-1 {
		return // It was a guess, and its gap is already reported.
	}
	reason := o.flaw()
	if reason == "" {
		if err := b.Printable(c); err != nil {
			reason = "cannot be written in Java: " + err.Error()
		}
	}
	if reason != "" {
		b.suite.Omissions[Omission{reason, o.Input.Target}]++
		b.Log.Debug("left out", "test", o.test, "reason", reason)
		return
	}
	b.suite.Cases = append(b.suite.Cases, c)
	b.suite.Probes.Union(o.Probes)
}

// flaw says why an observation makes no test, or returns "".
func (o *observation) flaw() string {
	switch threw := o.outcome.Kind == testcase.Threw; {
	case o.replays == 0:
		return "had no time left for its replay"
	case o.outcome.Kind == testcase.TimedOut:
		return "does not finish in time"
	case !isComplete(o.outcome):
		return o.outcome.Reason
	case o.courseVaries:
		return "ends differently from run to run"
	case threw && o.outcome.Step != len(o.test.Steps)-1:
		return "throws before the call under test"
	case threw && slices.Contains(o.outcome.Exception, "java/lang/VirtualMachineError"):
		return "exhausts the stack or the heap"
	}
	return ""
}

// isExpected applies MAZE's rule: the method declares the exception, or it is an IllegalArgumentException.
func isExpected(lineage, declared []string) bool {
	return slices.ContainsFunc(lineage, func(class string) bool {
		return class == "java/lang/IllegalArgumentException" || slices.Contains(declared, class)
	})
}

// agrees compares the interpreter's outcome with the JVM's.
func (o *observation) agrees() bool {
	predicted, observed := o.predicted, o.outcome
	if observed.Kind == testcase.Threw {
		return observed.Step == len(o.test.Steps)-1 && slices.Equal(predicted.Exception, observed.Exception)
	}
	if predicted.Kind != testcase.Returned || !predicted.Value.Equal(observed.Value) {
		return false
	}
	for i, after := range observed.After {
		if !after.IsZero() && !after.Equal(predicted.After[i]) {
			return false
		}
	}
	return true
}
