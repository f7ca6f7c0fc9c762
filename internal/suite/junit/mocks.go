package junit

import (
	"cmp"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/layout"
	"clew/internal/suite/junit/stub"
	"clew/internal/testcase"
)

// withUsedAnswers returns a case whose mocks have an answer for each method that was called, and no answer or reply that
// went unused. A strict mock fails a test for an unused stubbing.
func withUsedAnswers(c testcase.Case) testcase.Case {
	c.Test.Steps = slices.Clone(c.Test.Steps)
	for i, step := range c.Test.Steps {
		if step.Kind != testcase.Mock {
			continue
		}
		var used []testcase.Answer
		for _, a := range step.Answers {
			if n := len(layout.CallsOf(c.Outcome.Calls, i, a.Name, a.Desc)); n > 0 {
				a.Replies = stub.WithoutRepeats(a.Replies[:min(n, len(a.Replies))])
				used = append(used, a)
			}
		}
		for _, call := range c.Outcome.Calls {
			if call.Mock == i && !slices.ContainsFunc(used, func(a testcase.Answer) bool { return call.Is(a.Name, a.Desc) }) {
				used = append(used, testcase.Answer{Name: call.Name, Desc: call.Desc})
			}
		}
		c.Test.Steps[i].Answers = used
	}
	return c
}

// mockType returns a mock's type, with its type arguments if the test can write them.
func mockType(scope *javatype.Scope, step testcase.Step) javatype.Type {
	if t := javatype.Parse(step.Signature); scope.CanWrite(t) {
		return t
	}
	return javatype.ClassType(step.Member.Class)
}

// A mocker decides which stubbings and verifications one test has, and with which arguments.
type mocker struct {
	*code.Body
	layout  *layout.Layout
	library dialect.Mocks
	// strict says that the test fails unless each stubbing is called with just the arguments that it names.
	strict bool
	// stubbedExactly marks the methods whose one call is stubbed with all its arguments.
	stubbedExactly map[mockMethod]bool
	// verified holds the captors of each method that has been verified, by the positions of their arguments.
	verified map[mockMethod]map[int]dialect.Captor
}

// A mockMethod is a method of the mock that has some variable.
type mockMethod struct{ mock, name, desc string }

// declare makes the mock of a step, unless the class has a field for it, and tells it what to answer.
func (m *mocker) declare(i int, field, name string) code.Expr {
	step := m.layout.Steps[i]
	t := mockType(m.Scope, step.Step)
	mock := code.Expr{Text: field, Erased: t.Erasure()}
	if m.Typed {
		mock.Generic = &t
		if len(t.Args) != len(m.Scope.TypeParams(t.Name)) {
			m.Fail("no type arguments suit %s", classfile.JavaName(t.Name))
		}
	}
	if field == "" {
		m.Unchecked = m.Unchecked || len(t.Args) > 0
		mock = m.Declare(mock, cmp.Or(step.Role, name), m.library.New(m.Body, t.Name))
	}
	for _, a := range step.Answers {
		m.stub(i, mock, a)
	}
	return mock
}

// stub says what one method of a mock answers, unless that goes without saying.
func (m *mocker) stub(step int, mock code.Expr, a testcase.Answer) {
	result := javatype.ResultOf(a.Desc)
	target, ok := m.Scope.Find(m.MembersOf(mock), a.Name, a.Desc, false, false)
	// A default is worth stating if the subject's behaviour turns on it, as on false or an empty Optional.
	telling := ok && a.ResultUsed && (javatype.IsPrimitive(result) || result == "Ljava/util/Optional;")
	if len(a.Replies) == 0 && m.library.HasDefault(result) && !telling ||
		result == "V" && !slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws }) {
		return
	}
	if !ok || !classfile.IsIdentifier(a.Name) {
		m.Fail("the test cannot stub %s", a.Name)
		return
	}
	calls := layout.CallsOf(m.layout.Calls, step, a.Name, a.Desc)
	args := commonArguments(calls)
	for i, arg := range args {
		// The objects of later steps do not exist yet.
		if arg.Kind == testcase.Result || len(arg.Text) > code.MaxInline {
			args[i] = testcase.Anything()
		}
	}
	if len(calls) == 1 && !slices.ContainsFunc(args, dialect.IsAnything) {
		m.stubbedExactly[mockMethod{mock.Text, a.Name, a.Desc}] = true
	}
	isOverload := func(c testcase.MockCall) bool { return c.Mock == step && c.Name == a.Name && !c.Is(a.Name, a.Desc) }
	m.library.Stub(m.Body, dialect.Stubbing{
		Invocation: dialect.Invocation{Mock: mock, Target: target, Args: args},
		Returns:    result, Replies: a.Replies, Lenient: slices.ContainsFunc(m.layout.Calls, isOverload),
	})
}

// commonArguments returns, in a new slice, the arguments on which one or more calls agree.
func commonArguments(calls []testcase.MockCall) []testcase.Value {
	args := slices.Clone(calls[0].Args)
	for _, call := range calls[1:] {
		args = testcase.CommonArguments(args, call.Args)
	}
	return args
}

// verify adds the verification that a check needs, unless an earlier check has. It returns the captors.
func (m *mocker) verify(check testcase.Check, mock code.Expr) map[int]dialect.Captor {
	member := check.Path[0].Member
	method := mockMethod{mock.Text, member.Name, member.Desc}
	if captors, done := m.verified[method]; done {
		return captors
	}
	target, ok := m.Scope.Find(m.MembersOf(mock), member.Name, member.Desc, false, false)
	if !ok || !classfile.IsIdentifier(member.Name) {
		m.Fail("the test cannot verify %s", member.Name)
		return nil
	}
	captors := m.captors(check, target.Erased)
	m.verified[method] = captors
	if len(captors) == 0 && m.stubbedExactly[method] && m.strict && len(m.layout.Checks) > 1 {
		return nil // The stubbing verifies the call.
	}
	calls, invocation := layout.CallsOf(m.layout.Calls, check.Root, member.Name, member.Desc), dialect.Invocation{Mock: mock, Target: target}
	if len(calls) > 0 {
		invocation.Args = commonArguments(calls)
	} else {
		for _, desc := range target.Erased {
			invocation.Args = append(invocation.Args, testcase.Value{Kind: testcase.Object, Type: desc})
		}
	}
	m.library.Verify(m.Body, invocation, len(calls), captors)
	return captors
}

// captors declares one for each argument of a check's method that some check reads.
func (m *mocker) captors(of testcase.Check, params []string) map[int]dialect.Captor {
	captors := map[int]dialect.Captor{}
	for _, c := range m.layout.Checks {
		if c.Root != of.Root || c.Kind == testcase.OfCalls || !layout.IsOfMock(c) || c.Path[0].Member != of.Path[0].Member {
			continue
		}
		i := int(c.Path[0].Args[0].Bits)
		if _, known := captors[i]; known || i >= len(params) {
			continue
		}
		desc := params[i]
		if len(c.Path) > 1 && desc == javatype.ObjectDesc && m.Scope.CanNameErased(receiverType(c.Path[1])) {
			desc = receiverType(c.Path[1])
		}
		captors[i] = m.library.Captor(m.Body, desc)
	}
	return captors
}
