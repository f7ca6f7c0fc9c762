// Package testcase holds a test as plain data: the steps that build the inputs
// and make the call, and what happened when they ran.
//
// The explorer proposes a [Test], the JVM worker replays it to get an
// [Outcome], and the printer turns the pair, a [Case], into Java. None of them
// needs to know the others, so this package imports nothing of ours.
//
// Class names are internal names (java/lang/String) and types are JVM
// descriptors (I, [J, Ljava/lang/String;).
package testcase

import (
	"slices"
	"time"
)

// A Member names a constructor, method or field.
type Member struct {
	// Class is the class that the test names, which may inherit the member.
	Class, Name, Desc string
	Static            bool
}

// ClassLiteral is the name of the GetField member that stands for a class literal, such as
// String.class. That member's Class is the type's descriptor.
const ClassLiteral = "class"

// A StepKind says what a [Step] does.
type StepKind uint8

const (
	// New calls a constructor. An inner class's outer instance is Args[0], as in the descriptor.
	New StepKind = iota
	// Call calls a static method, or a virtual one on Receiver.
	Call
	// GetField reads a static constant.
	GetField
	// SetField stores Args[0] in an instance field of Receiver. If the test cannot assign the
	// field (private, protected, final), that is done by reflection, and Member.Class declares it.
	SetField
	// Let binds Args[0], so that later steps can share it, such as an array that is passed twice.
	Let
	// Stub makes an instance of the interface or abstract class Member.Class: a lambda or a small
	// anonymous class. Member.Desc and Args are those of the super constructor, and ()V for an
	// interface. An abstract method replies as Answers say, even while that constructor runs, or
	// else returns 0, false or null. Every other method is inherited, unless Answers has it.
	Stub
	// Mock makes a Mockito mock of Member.Class. No constructor runs. Each method that can be overridden
	// replies as Answers say, or else returns 0, false, null, or an empty collection or Optional.
	// If Member.Static is set, it is the class's static methods that do so, for the rest of the test.
	Mock
	// Provide sets up a part of the test's surroundings, such as a temporary file. Member.Name says which; see [DirectExecutor].
	Provide
	// Request sends an HTTP request to the controller Receiver through a standalone MockMvc; see [RequestDesc]. It throws
	// what the controller throws, where MockMvc would wrap that.
	Request
)

// A Step is one statement of a test. Later steps refer to its result with a [Result] value.
type Step struct {
	Kind     StepKind
	Member   Member
	Receiver Value
	Args     []Value
	// Answers are what the methods of a Stub or a Mock do.
	Answers []Answer
	// Role, if set, names the field or the parameter through which the subject gets a Mock.
	Role string
	// Signature, if set, is the generic type that the result is wanted as, with classes in place
	// of type variables and wildcards: Ljava/util/List<Ljava/lang/String;>; for a new ArrayList.
	// It is a hint to the printer and does not affect what the test does.
	Signature string
}

// An Answer is what an abstract method of a [Stub] does, whatever its arguments.
type Answer struct {
	// Name and Desc are those of the most specific abstract declaration. The answer also serves
	// the declarations that this one overrides.
	Name, Desc string
	// Replies are given in order, one for each call. The last one repeats.
	Replies []Reply
	// CallLog, if set, is the Result of a step that made a list. Each call first adds to it: its
	// first argument if LogsArgument is set, and otherwise the method's name.
	CallLog      Value
	LogsArgument bool
	// ResultUsed says that the subject uses what a mock's method returns. It is a hint to the printer.
	ResultUsed bool
}

// A Reply is how one call of a stubbed method ends.
type Reply struct {
	// Value is a literal other than an array, or the Result of an earlier step. It is the zero
	// Value for void.
	Value Value
	// Throws says that Value, the Result of a step that made an exception, is thrown.
	Throws bool
	// Echoes says that a mock returns the call's first argument.
	Echoes bool
	// Callbacks are the calls that a mock first makes on its arguments, and Gives says what it then returns.
	Callbacks []Callback
	Gives     Gives
}

// A Test is a sequence of steps. The last is the call or constructor under test.
type Test struct {
	Steps []Step
	// Checks are read in order once the last step has returned or thrown.
	Checks []Check
	// Law, if not nil, takes the place of the checks.
	Law *Law
	// ShowsProperties says that it is the one test of all the accessors of a class. It is a hint for its name.
	ShowsProperties bool
	// Guarded lists the arrays among the last step's arguments that are to be asserted even if it leaves them as they were.
	Guarded []int
	// IsSpecial says that it is kept only for a special value, such as NaN. It is a hint to make it a row of a table.
	IsSpecial bool
	// Timeout, if not 0, limits its replay in place of the batch's limit.
	Timeout time.Duration
}

// Last returns the step under test.
func (t Test) Last() Step { return t.Steps[len(t.Steps)-1] }

// PassesNull reports whether any step is given null, even in an array, or makes a stub, whose methods may return it.
func (t Test) PassesNull() bool {
	var isNull func(Value) bool
	isNull = func(v Value) bool { return v.Kind == Null && !v.IsZero() || slices.ContainsFunc(v.Elems, isNull) }
	repliesNull := func(a Answer) bool {
		return slices.ContainsFunc(a.Replies, func(r Reply) bool { return isNull(r.Value) })
	}
	return slices.ContainsFunc(t.Steps, func(s Step) bool {
		return s.Kind == Stub || s.Kind == Mock && slices.ContainsFunc(s.Answers, repliesNull) || slices.ContainsFunc(s.Args, isNull)
	})
}

// An OutcomeKind says how a test ended.
type OutcomeKind uint8

const (
	// Returned means that every step completed.
	Returned OutcomeKind = iota
	// Threw means that a step threw an exception.
	Threw
	// Blocked means that the guard stopped a step. Reason is a short phrase such as "writes a file".
	Blocked
	// TimedOut means that the test overran its time limit.
	TimedOut
	// Failed means that the test could not be run: a linkage error, a dead worker, no memory left.
	Failed
)

// An Outcome is what happened when a test ran.
type Outcome struct {
	Kind OutcomeKind
	// Step is the index of the step that threw or was stopped. It is zero for Returned.
	Step int
	// Value is the result of the last step. It is the zero Value for void.
	Value Value
	// After is the state, once the last step has returned, of each of that step's Args: the zero
	// Value unless it is an array that the call changed and that is within the recording limits.
	// It is nil when there is no such array.
	After []Value
	// Varies says that the test looked at its surroundings, so that its values may differ elsewhere.
	Varies bool
	// Exception is the thrown class, then its superclasses up to and including Throwable.
	Exception []string
	// Thrower is the innermost frame outside the JDK at which the exception was made, if there is one.
	Thrower Frame
	// Message is the start of the exception's message, if its class is one of the JDK's. The interpreter leaves it out.
	Message string
	// Checks holds a value for each of the test's, or the zero Value where reading it threw.
	Checks []Value
	// Calls are those that the steps made on mocks, in order. The interpreter leaves them out.
	Calls []MockCall
	// Disturbs holds the settings that the test changed. The worker has restored them.
	Disturbs Settings
	// Reason explains Blocked, TimedOut and Failed.
	Reason string
}

// A Case is a test with the outcome that its assertions record.
type Case struct {
	Test    Test
	Outcome Outcome
	// Expected says that the exception is an expected one.
	Expected bool
	// Flaw, if not nil, is the possible bug that the case shows.
	Flaw *Flaw
	// Unstable says that the values vary from run to run, so nothing is asserted about them.
	Unstable bool
	// Approximate says that floating-point results need a tolerance (Math.sin, pow and the like).
	Approximate bool
	// Conditions are those that the call under test found to hold, the most telling first.
	Conditions []Condition
}
