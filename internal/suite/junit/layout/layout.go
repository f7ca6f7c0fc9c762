// Package layout decides the shape of a test before any of it is spelled: which steps become statements with variables,
// and which become parts of a later step's expression.
//
// A step is inlined only where that keeps the order of effects. Calls that return their receiver become a chain
// (fluent.go). A variable gets its name and its type arguments from how later steps use it (variables.go). Spelling may
// show that an inlined step needs a variable after all; the writer then marks it, and plans again.
package layout

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// valueMakers holds the prefixes of JDK classes whose constructors and factories depend only on their arguments.
const valueMakers = "java/math/ java/time/ java/util/Optional java/lang/String java/io/StringReader java/io/StringWriter " +
	"java/io/CharArray java/io/ByteArray java/util/ArrayList java/util/ArrayDeque java/util/HashMap java/util/HashSet " +
	"java/util/Linked java/util/Tree java/util/List java/util/Set java/util/Map java/util/Collections java/util/Arrays"

// A Layout is the shape of one test.
type Layout struct {
	Steps []Step
	// Checks are those that the test asserts, and Calls those that its steps made on mocks.
	Checks []testcase.Check
	Calls  []testcase.MockCall
	// Claims are those of the test's law.
	Claims []testcase.Claim
	// Idiomatic also inlines the elements of arrays, and keeps the wildcards in a collection's type.
	Idiomatic bool

	scope *javatype.Scope
	// throws says that the last step is expected to throw, so that nothing inlined into it may be able to.
	throws bool
	// firstOfLaw is [testcase.Law.First], or else the number of steps.
	firstOfLaw int
}

// A Step is a step of the test, and what is known of its place.
type Step struct {
	testcase.Step
	// Name, unless it is empty, is that of its variable.
	Name string
	// Uses counts the references to its result.
	Uses int
	// Fluent marks a call that returns its receiver. Later steps refer to such a call in place of that receiver, so that
	// a series of them becomes a chain.
	Fluent bool
	// NeedsVariable forbids inlining it, and Inline is what [Layout.Plan] has decided.
	NeedsVariable, Inline bool

	// pure says that it makes a value and has no effect, so that it may run later.
	pure bool
}

// New analyses a case. [Layout.Plan] must follow.
func New(scope *javatype.Scope, c testcase.Case) *Layout {
	n := len(c.Test.Steps)
	l := &Layout{scope: scope, throws: c.Outcome.Kind == testcase.Threw, Calls: c.Outcome.Calls, firstOfLaw: n}
	if c.Test.Law != nil {
		l.firstOfLaw = c.Test.Law.First
	}
	// origin[i] is the first step that gave the object which step i gives, and latest[origin[i]] the last so far.
	origin, latest := make([]int, n), make([]int, n)
	for i, step := range c.Test.Steps {
		origin[i], latest[i] = i, i
		use := func(r int) int {
			if r < 0 || r >= i {
				return -1
			}
			l.Steps[latest[origin[r]]].Uses++
			return latest[origin[r]]
		}
		step = mapResults(step, use)
		l.Steps = append(l.Steps, Step{Step: step})
		if i == n-1 && c.Test.Law != nil {
			l.addLaw(c.Test.Law, func(r int) int {
				l.Steps[latest[origin[r]]].Uses++
				return latest[origin[r]]
			})
		} else if i == n-1 && !c.Unstable && len(c.Outcome.Checks) == len(c.Test.Checks) {
			l.addChecks(c.Test.Checks, use)
		}
		if r, ok := ResultOf(step.Receiver); ok && step.Kind == testcase.Call && i < l.firstOfLaw && returnsReceiver(scope.Hierarchy, l.Steps[origin[r]].Step, step.Member) {
			l.Steps[i].Fluent, origin[i], latest[origin[r]] = true, origin[r], i
		}
	}
	isShared := func(v testcase.Value) bool {
		r, ok := ResultOf(v)
		return ok && !(l.Steps[r].pure && l.Steps[r].Uses == 1)
	}
	for i, step := range l.Steps {
		l.Steps[i].pure = makesValue(step.Step) && !code.Holds(testcase.Value{Elems: step.Args}, isShared)
	}
	return l
}

// addChecks gives a variable to each earlier step that a check starts from, passes or compares with.
func (l *Layout) addChecks(checks []testcase.Check, use func(step int) int) {
	for _, c := range checks {
		if c.Root != testcase.NoStep && c.Root < len(l.Steps)-1 {
			c.Root = use(c.Root)
			l.Steps[c.Root].NeedsVariable = true
		}
		if (c.Kind == testcase.OfIdentity || c.Kind == testcase.OfEquality) && c.Same < len(l.Steps)-1 {
			c.Same = use(c.Same)
			l.Steps[c.Same].NeedsVariable = true
		}
		l.Checks = append(l.Checks, c.MapArguments(func(step int) int {
			step = use(step)
			l.Steps[step].NeedsVariable = true
			return step
		}))
		if !IsOfMock(c) {
			continue
		}
		for _, call := range CallsOf(l.Calls, c.Root, c.Path[0].Member.Name, c.Path[0].Member.Desc) {
			for _, arg := range call.Args {
				if r, ok := ResultOf(arg); ok {
					l.Steps[r].Uses++
					l.Steps[r].NeedsVariable = true
				}
			}
		}
	}
}

// ComparesHashes reports whether the last two steps call hashCode, only for a check to compare what they return.
func (l *Layout) ComparesHashes() bool {
	last := len(l.Steps) - 1
	return l.Steps[last].Member.Name == "hashCode" && slices.ContainsFunc(l.Checks, func(c testcase.Check) bool {
		return c.Kind == testcase.OfEquality && c.Root == last && c.Same == last-1
	})
}

// ChecksResult reports whether a check starts from the result of the last step, or finds it passed to a mock.
func (l *Layout) ChecksResult() bool {
	return slices.ContainsFunc(l.Checks, func(c testcase.Check) bool { return c.Root == len(l.Steps)-1 || l.PassesResult(c) })
}

// PassesResult reports whether a check is that a mock has been passed what the last step returns.
func (l *Layout) PassesResult(c testcase.Check) bool {
	return c.Kind == testcase.OfIdentity && c.Same == len(l.Steps)-1 && len(c.Path) == 1 && IsOfMock(c)
}

// ReadsResultOnce reports whether no check but the first starts from the result of the last step, and that one takes it whole.
func (l *Layout) ReadsResultOnce() bool {
	for i, c := range l.Checks {
		if c.Root == len(l.Steps)-1 && (i > 0 || len(c.Path) > 0) {
			return false
		}
	}
	return true
}

// IsOfMock reports whether a check starts from the calls of a mock's method.
func IsOfMock(c testcase.Check) bool {
	return c.Kind == testcase.OfCalls || len(c.Path) > 0 && c.Path[0].Kind == testcase.ByArgument
}

// CallsOf returns the calls of one method of the mock that a step made.
func CallsOf(calls []testcase.MockCall, mock int, name, desc string) []testcase.MockCall {
	return slices.DeleteFunc(slices.Clone(calls), func(c testcase.MockCall) bool { return c.Mock != mock || !c.Is(name, desc) })
}

// ResultOf returns the step whose result a value is, if it is one.
func ResultOf(v testcase.Value) (step int, ok bool) {
	return v.Step, v.Kind == testcase.Result && v.Step >= 0
}

// mapResults returns a copy of the step in which each reference to a step r is one to the step to(r).
func mapResults(step testcase.Step, to func(r int) int) testcase.Step {
	var all func([]testcase.Value) []testcase.Value
	one := func(v testcase.Value) testcase.Value {
		if v.Kind == testcase.Result {
			v.Step = to(v.Step)
		}
		v.Elems = all(v.Elems)
		return v
	}
	all = func(values []testcase.Value) []testcase.Value {
		values = slices.Clone(values)
		for i, v := range values {
			values[i] = one(v)
		}
		return values
	}
	step.Receiver, step.Args, step.Answers = one(step.Receiver), all(step.Args), slices.Clone(step.Answers)
	for i, a := range step.Answers {
		step.Answers[i].Replies, step.Answers[i].CallLog = slices.Clone(a.Replies), one(a.CallLog)
		for j, r := range a.Replies {
			step.Answers[i].Replies[j].Value = one(r.Value)
			step.Answers[i].Replies[j].Callbacks = slices.Clone(r.Callbacks)
			for k, c := range r.Callbacks {
				step.Answers[i].Replies[j].Callbacks[k].Args = all(c.Args)
			}
		}
	}
	return step
}

func makesValue(step testcase.Step) bool {
	return (step.Kind == testcase.New || step.Kind == testcase.Call && step.Member.Static && step.Member.Name != "now") &&
		slices.ContainsFunc(strings.Fields(valueMakers), func(prefix string) bool { return strings.HasPrefix(step.Member.Class, prefix) })
}

// Plan chooses the steps to inline.
func (l *Layout) Plan() {
	for i := range l.Steps {
		l.Steps[i].Inline = false
	}
	for i := range slices.Backward(l.Steps) {
		if !l.Steps[i].Inline || l.Steps[i].pure {
			l.inlineOperands(i)
		}
	}
	l.inlineLaw()
}

// inlineOperands inlines what it can into a step. Java evaluates operands from left to right, so they must be the steps
// just before it, in that order. It returns the latest step that it has not taken.
func (l *Layout) inlineOperands(user int) (previous int) {
	step, last := l.Steps[user], user == len(l.Steps)-1
	previous = user - 1
	if step.Kind == testcase.Let {
		return previous
	}
	operands := step.Args
	if step.Kind == testcase.Mock {
		operands = l.inlinableReplies(step.Answers)
	}
	// The object under test keeps its name, and a chain must end in a value unless it only sets things.
	if r, ok := ResultOf(step.Receiver); ok && step.Kind == testcase.Call && !last && (step.Uses > 0 || l.Steps[r].Fluent || l.Steps[r].getsContainer()) {
		operands = append([]testcase.Value{step.Receiver}, operands...)
	}
	for _, v := range operands {
		for _, element := range v.Elems {
			if r, ok := ResultOf(element); ok && l.Idiomatic && l.Steps[r].pure && l.Steps[r].Uses == 1 && !l.Steps[r].NeedsVariable {
				l.Steps[r].Inline = true
			}
		}
	}
	for _, v := range slices.Backward(operands) {
		r, ok := ResultOf(v)
		if !ok {
			continue
		}
		operand := &l.Steps[r]
		if operand.Uses != 1 || operand.NeedsVariable || operand.Kind != testcase.New && operand.Kind != testcase.Call {
			continue
		}
		for previous > r && l.commutes(l.Steps[previous]) {
			previous--
		}
		if operand.pure {
			operand.Inline = true
		} else if r == previous && !(last && l.throws) {
			operand.Inline = true
			previous = l.inlineOperands(r)
		}
	}
	return previous
}

// getsContainer reports whether a step asks an object for one of its collections, as in basket.getLines().add(line).
func (s Step) getsContainer() bool {
	return s.Kind == testcase.Call && !s.Member.Static && strings.HasPrefix(s.Member.Desc, "()Ljava/util/")
}

// inlinableReplies returns the values with which a mock replies. If a step before the last calls any mock, it returns only
// the pure ones: made in the middle of a stubbing, that call would be taken for a part of it.
func (l *Layout) inlinableReplies(answers []testcase.Answer) (values []testcase.Value) {
	callsEarly := slices.ContainsFunc(l.Calls, func(c testcase.MockCall) bool { return c.During < len(l.Steps)-1 })
	for _, a := range answers {
		for _, r := range a.Replies {
			step, ok := ResultOf(r.Value)
			// An object that is made of others gets a variable, so that a helper can take over its making.
			isComposite := ok && l.Idiomatic && !strings.HasPrefix(l.Steps[step].Member.Class, "java/") &&
				slices.ContainsFunc(l.Steps[step].Args, func(v testcase.Value) bool { r, ok := ResultOf(v); return ok && !l.Steps[r].pure })
			if !callsEarly && !isComposite || ok && l.Steps[step].pure {
				values = append(values, r.Value)
			}
		}
	}
	return values
}

// commutes reports whether an earlier step may as well run after this one.
func (l *Layout) commutes(step Step) bool {
	switch step.Kind {
	case testcase.Let:
		return true
	case testcase.Stub:
		return l.scope.IsInterface(step.Member.Class)
	case testcase.GetField:
		field, ok := l.scope.Field(javatype.ClassType(step.Member.Class), step.Member.Name)
		return ok && field.Flags.Has(classfile.Final) || step.Member.Name == testcase.ClassLiteral
	case testcase.New, testcase.Call, testcase.SetField, testcase.Mock, testcase.Provide, testcase.Request:
	}
	return step.pure
}
