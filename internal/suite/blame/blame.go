// Package blame decides whether an exception is the fault of the subject or of the test that called it.
//
// Most exceptions that a search meets are no bugs. Somebody chose to throw them, or the test has broken a precondition that
// the code leaves to the JVM, as with an index of -1. So an exception must pass three questions:
//
//  1. Is it of a kind that nobody throws on purpose (exceptions.go)?
//  2. Did the test call the code as a user could, with objects that a user would have (usage.go)?
//  3. Do nearby inputs show a hole in what the code handles, and not just the edge of it (neighbours.go)?
//
// [Judge] asks them of the interpreter. [Level.Confirm] then adds what only the JVM's message can tell, and a [Manual] the Javadoc.
package blame

import (
	"context"
	"slices"

	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Level says how likely an exception is to be a bug.
type Level uint8

const (
	// None is an exception that is meant, or is the caller's fault.
	None Level = iota
	// Doubtful is a crash that takes an unusual argument or state.
	Doubtful
	// Likely is a crash from valid objects and plausible arguments.
	Likely
	// Certain is a failure that the code itself calls a bug.
	Certain
)

// A crash is how a run threw. Unlike the run's result, it outlasts the next run.
type crash struct {
	lineage []string
	message string
	// thrower is the innermost instruction outside the JDK. callee names the JDK's method that it called, if it is a call.
	thrower   vm.Place
	callee    string
	onPurpose bool
}

// crashOf returns nil unless the call under test threw, and not an exception of the test's own.
func crashOf(w *worker.Worker, r *execute.Result) *crash {
	if r.Status != vm.Finished || !r.Called || r.Thrown == nil || r.Supplied {
		return nil
	}
	return &crash{r.Thrown.Lineage(), w.Machine.LastMessage(), r.Thrower, r.FailedCall().Name, r.ThrewOnPurpose()}
}

func (c *crash) is(classes ...string) bool {
	return c != nil && slices.ContainsFunc(classes, func(class string) bool { return slices.Contains(c.lineage, class) })
}

func (c *crash) repeats(other *crash) bool {
	return other != nil && other.thrower == c.thrower && other.lineage[0] == c.lineage[0]
}

// Judge weighs the exception of a worker's last run. It may run other inputs, so that result is no longer valid afterwards.
func Judge(ctx context.Context, w *worker.Worker) Level {
	r := w.Result()
	c, in := crashOf(w, r), r.Input
	if c == nil || c.thrower.Method == nil {
		return None
	}
	u := usage{w.Space.Scope, in, in.Test()}
	switch isAssertion := c.isAssertion(); {
	case !isAssertion && (c.onPurpose || !c.isAccident(u)), !u.isFair():
		return None
	case isAssertion:
		return Certain
	}
	limits := vm.Limits{Steps: 4*r.Steps + 100_000}
	n := neighbours{c, in, func(in *input.Input) *crash { return crashOf(w, w.Run(ctx, in, limits)) }}
	return min(u.plausibility(), n.level())
}

// Flaw returns the possible bug that an outcome shows at some level, or nil.
func (l Level) Flaw(o testcase.Outcome) *testcase.Flaw {
	if l == None {
		return nil
	}
	kinds := [...]testcase.FlawKind{Doubtful: testcase.RareCrash, Likely: testcase.Crash, Certain: testcase.FailedAssertion}
	return &testcase.Flaw{Kind: kinds[l], Text: o.Message, Place: o.Thrower}
}
