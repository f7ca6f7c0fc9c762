package suite

import (
	"slices"
	"strings"

	"clew/internal/testcase"
)

// addCase adds an observation to the suite, or notes why it is left out. It reports whether the case has kept some of its checks, but not all.
func (b *builder) addCase(o *observation) (lostChecks bool) {
	if !o.varies && !o.approximate && !o.valueVaries && !o.endingVaries && o.finished && isComplete(o.outcome) {
		b.compare(o)
	}
	if !o.finished && o.outcome.Kind == testcase.Threw && o.outcome.Step != len(o.test.Steps)-1 {
		return false // The interpreter could not tell that its set-up throws, and the search has reported that gap.
	}
	var c testcase.Case
	reason := o.whyUnusable()
	if reason == "" {
		var err error
		c, err = b.printable(b.judged(o, o.stableCase()))
		if err != nil {
			reason = "cannot be written in Java: " + err.Error()
		} else {
			reason = b.whyWorthless(o.candidate, c)
		}
	}
	if reason != "" {
		b.omit(o.candidate, reason)
		if reason == tooLate {
			b.suite.Late++
		} else if failed(o.outcome) && !slices.Contains(b.suite.Errors, reason) {
			b.suite.Errors = append(b.suite.Errors, reason)
		}
		return false
	}
	b.suite.Cases, b.suite.Kills = append(b.suite.Cases, c), append(b.suite.Kills, o.kills)
	probes := o.Probes.Clone()
	if o.finished && len(c.Test.Checks) == len(o.test.Checks) {
		probes.Union(o.checkedProbes)
	}
	b.suite.Probes.Union(probes)
	b.suite.Own, b.suite.All = append(b.suite.Own, o.Own), append(b.suite.All, probes)
	return len(c.Test.Checks) > 0 && len(c.Test.Checks) < len(o.test.Checks)
}

func (b *builder) omit(c *candidate, reason string) {
	b.suite.Omissions[Omission{reason, c.Input.Target}]++
	b.Log.Debug("left out", "test", c.test, "reason", reason)
}

// stableCase returns the case that asserts only what every replay agrees on.
func (o *observation) stableCase() testcase.Case {
	c := testcase.Case{Test: o.test, Outcome: o.outcome, Approximate: o.approximate, Conditions: o.conditions}
	for i, call := range c.Outcome.Calls {
		if o.varies || !o.finished {
			c.Outcome.Calls[i].Args = testcase.CommonArguments(call.Args, nil)
		} else if o.approximate {
			c.Outcome.Calls[i].Args = testcase.ExactArguments(call.Args)
		}
	}
	unstable := o.varies || o.valueVaries
	if unstable || o.readsWorld {
		c.Test.Guarded = nil // What has become of its arrays is not known.
	}
	c = withChecks(c, o.isSteady)
	// A result that varies with the clock or the locale can still be asserted not to be null. One that the JVM
	// read from its surroundings, such as a system property, may be null elsewhere.
	if value := c.Outcome.Value; unstable && value.Kind > testcase.Primitive && !o.wasNull && o.finished && !(o.varies && o.usesJVM) {
		c.Outcome.Value, c.Outcome.After = testcase.Value{Kind: testcase.Object, Type: value.Type}, nil
	} else if unstable {
		c.Outcome.Value, c.Outcome.After, c.Unstable = testcase.Value{}, nil, len(c.Test.Checks) == 0
	}
	if o.common != nil && o.resultVaries() {
		c.Unstable = len(c.Test.Checks) == 0 && c.Outcome.After == nil
	}
	return c
}

// isSteady reports whether a check may be asserted.
func (o *observation) isSteady(i int) bool {
	check, seen := o.test.Checks[i], o.outcome.Checks[i]
	switch {
	case check.Kind == testcase.OfEquality:
		return o.hashesAgree()
	case check.Kind == testcase.OfCalls:
		return true // The calls are the same in every replay, and what varies in their arguments is left open.
	case o.checkVaries[i] || seen.IsZero() || check.Kind == testcase.OfContents && seen.Kind == testcase.Object:
		return false
	case o.checksStatus && i == len(o.test.Checks)-1:
		return true
	}
	return !o.varies && (!o.valueVaries || check.Root != len(o.test.Steps)-1 || check.IgnoresLineEnds())
}

// resultVaries reports whether the call has a result of which nothing can be said.
func (o *observation) resultVaries() bool {
	return o.outcome.Kind == testcase.Returned && o.outcome.Value.IsZero() && !strings.HasSuffix(o.test.Last().Member.Desc, ")V")
}

// withChecks returns the case with only some of its checks.
func withChecks(c testcase.Case, keep func(i int) bool) testcase.Case {
	checks, values := c.Test.Checks, c.Outcome.Checks
	c.Test.Checks, c.Outcome.Checks = nil, nil
	for i := range values {
		if keep(i) {
			c.Test.Checks, c.Outcome.Checks = append(c.Test.Checks, checks[i]), append(c.Outcome.Checks, values[i])
		}
	}
	return c
}

// printable returns the case without the checks that Java cannot express.
func (b *builder) printable(c testcase.Case) (testcase.Case, error) {
	err := b.Printable(c)
	if err == nil || len(c.Test.Checks) == 0 {
		return c, err
	}
	fewer := withChecks(c, func(i int) bool { return b.Printable(withChecks(c, func(j int) bool { return i == j })) == nil })
	return fewer, b.Printable(fewer)
}

const tooLate = "had not had all its replays when the run had to end"

// mostSteps bounds a realistic test. Nobody would read a longer one, and printing it takes long.
const mostSteps = 120

// whyUnusable says why an observation makes no test, or returns "".
func (o *observation) whyUnusable() string {
	switch threw := o.outcome.Kind == testcase.Threw; {
	case o.replays == 0 && !o.dependsOnChance:
		return tooLate
	case o.outcome.Kind == testcase.TimedOut:
		return "does not finish in time"
	case !isComplete(o.outcome):
		return o.outcome.Reason
	case o.endingVaries || o.dependsOnChance:
		return "ends differently from run to run"
	case o.races:
		return "starts a thread in its set-up, which the call would race with"
	case o.replaysNeeded > 0:
		return tooLate
	case !o.finished && o.test.PassesMockAsObject():
		return "passes a mock to code that may look into it by reflection, where Mockito's differs from Clew's"
	case o.unrestored:
		return "changes static state that could not be put back, which would affect other tests"
	case threw && o.outcome.Step != len(o.test.Steps)-1:
		return "throws before the call under test"
	case threw && o.readsEnvironment:
		return "throws after it reads an environment variable, which may be set elsewhere"
	case threw && slices.Contains(o.outcome.Exception, "java/lang/VirtualMachineError"):
		return "exhausts the stack or the heap"
	case o.Input.Target.Realistic && len(o.test.Steps) > mostSteps:
		return "was not shrunk to a readable length within the budget"
	}
	return ""
}

// IsExpected applies MAZE's rule: the method declares the exception, or it is an IllegalArgumentException.
func IsExpected(lineage, declared []string) bool {
	return slices.ContainsFunc(lineage, func(class string) bool {
		return class == "java/lang/IllegalArgumentException" || slices.Contains(declared, class)
	})
}

// IsSupplied reports whether the exception is one that the test made, for a stub or the subject to throw.
func IsSupplied(o testcase.Outcome, t testcase.Test) bool {
	return o.Kind == testcase.Threw && o.Thrower.Class == "" && slices.ContainsFunc(t.Steps[:len(t.Steps)-1], func(s testcase.Step) bool {
		return s.Kind == testcase.New && s.Member.Class == o.Exception[0]
	})
}

// compare counts whether the interpreter and the JVM agree. A realistic test asserts no value on which they differ: so do
// their surroundings, such as the name of the default time zone, and another machine may give the interpreter's value.
func (b *builder) compare(o *observation) {
	b.suite.Compared++
	if o.agrees() {
		return
	}
	b.suite.Disagreements++
	b.Log.Debug("the JVM disagrees", "test", o.test, "interpreter", o.predicted, "jvm", o.outcome)
	if b.Space.Realistic {
		o.valueVaries = o.predicted.Kind == o.outcome.Kind && !o.predicted.Value.Equal(o.outcome.Value)
		for _, i := range o.disputedChecks() {
			o.checkVaries[i] = true
		}
	}
}

func (o *observation) disputedChecks() (disputed []int) {
	for i, value := range o.outcome.Checks {
		if i < len(o.predicted.Checks) && !o.checkVaries[i] && !value.IsZero() && !value.Confirms(o.predicted.Checks[i]) {
			disputed = append(disputed, i)
		}
	}
	return disputed
}

func (o *observation) agrees() bool {
	predicted, observed := o.predicted, o.outcome
	if len(o.disputedChecks()) > 0 {
		return false
	}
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
