package junit

import (
	"cmp"
	"slices"
	"strings"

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
	// idiomatic gives each list of arguments a statement of its own, and puts each stubbing just before it is needed.
	idiomatic bool
	// release is the Java version whose API the test may use.
	release int
	// stubbedExactly marks the methods whose one call is stubbed with all its arguments, and stubbedStrictly those that are not lenient.
	stubbedExactly, stubbedStrictly map[mockMethod]bool
	verified                        map[mockMethod]verification
	// closed marks the steps of the mocks of which the test has said that they had no other calls.
	closed map[int]bool
	// texts holds the variables of long strings.
	texts map[string]code.Expr
	// blocks has the first line within the block of each static mock.
	blocks []int
}

func newMocker(b *code.Body, l *layout.Layout, library dialect.Mocks, strict bool, opts *Options) *mocker {
	return &mocker{
		Body: b, layout: l, library: library, strict: strict, idiomatic: opts.Idiomatic, release: opts.Release,
		stubbedExactly: map[mockMethod]bool{}, stubbedStrictly: map[mockMethod]bool{}, verified: map[mockMethod]verification{},
		closed: map[int]bool{}, texts: map[string]code.Expr{},
	}
}

// A mockMethod is a method of the mock that a step makes.
type mockMethod struct {
	mock int
	key  string
}

func methodOf(mock int, name, desc string) mockMethod {
	params, _, _ := strings.Cut(desc, ")") // Overrides may differ in their results.
	return mockMethod{mock, name + params}
}

// declare makes the mock of a step, unless the class has a field for it.
func (m *mocker) declare(i int, field, name string) code.Expr {
	step := m.layout.Steps[i]
	if isStaticMock(step.Step) {
		return code.Expr{} // It is opened where it is needed.
	}
	t := mockType(m.Scope, step.Step)
	mock := code.Expr{Text: field, Erased: t.Erasure()}
	if m.Typed {
		mock.Generic = &t
		if len(t.Args) != len(m.Scope.TypeParams(t.Name)) {
			m.Fail("no type arguments suit %s", classfile.JavaName(t.Name))
		}
	}
	if field == "" {
		mock = m.Declare(mock, cmp.Or(step.Role, name), m.library.New(m.Body, t))
	}
	for _, a := range step.Answers {
		if !m.idiomatic {
			m.stub(i, mock, a)
		}
	}
	return mock
}

// stubFor stubs the methods that a step is the first to call, in the order of the calls.
// The objects that the step passes to them exist by then.
func (m *mocker) stubFor(step int) {
	m.openStaticMocks(step)
	for i, call := range m.layout.Calls {
		isSame := func(c testcase.MockCall) bool { return c.Mock == call.Mock && c.Is(call.Name, call.Desc) }
		if !m.idiomatic || call.During != step || m.Err != nil || slices.ContainsFunc(m.layout.Calls[:i], isSame) {
			continue
		}
		for _, a := range m.layout.Steps[call.Mock].Answers {
			if call.Is(a.Name, a.Desc) {
				m.stub(call.Mock, m.Values.Results[call.Mock], a)
			}
		}
	}
}

// find looks up a method of the mock that a step makes.
func (m *mocker) find(step int, mock code.Expr, name, desc string) (javatype.Target, bool) {
	if made := m.layout.Steps[step].Step; isStaticMock(made) {
		return m.Scope.Find(javatype.ClassType(made.Member.Class), name, desc, true, false)
	}
	return m.Scope.Find(m.MembersOf(mock), name, desc, false, false)
}

// stub says what one method of a mock answers, unless that goes without saying.
func (m *mocker) stub(step int, mock code.Expr, a testcase.Answer) {
	result := javatype.ResultOf(a.Desc)
	target, ok := m.find(step, mock, a.Name, a.Desc)
	// A default is worth stating if the subject's behaviour turns on it, as on false or an empty Optional.
	telling := ok && a.ResultUsed && (javatype.IsPrimitive(result) || result == "Ljava/util/Optional;" || m.idiomatic && defaultsToNull(result))
	if len(a.Replies) == 0 && m.library.HasDefault(result) && !telling ||
		result == "V" && !slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws || r.Callbacks != nil }) {
		return
	}
	if !ok || !classfile.IsIdentifier(a.Name) {
		m.Fail("the test cannot stub %s", a.Name)
		return
	}
	calls, method := layout.CallsOf(m.layout.Calls, step, a.Name, a.Desc), methodOf(step, a.Name, a.Desc)
	patterns := m.patterns(calls, target, func(_ int, v testcase.Value) bool {
		return !m.idiomatic && (v.Kind == testcase.Result || len(v.Text) > code.MaxInline)
	})
	isLenient := slices.ContainsFunc(m.layout.Calls, func(c testcase.MockCall) bool { return c.Mock == step && c.Name == a.Name && !c.Is(a.Name, a.Desc) })
	m.stubbedExactly[method] = len(calls) == 1 && !slices.ContainsFunc(patterns[0].args, dialect.IsAnything)
	m.stubbedStrictly[method] = !isLenient && !isStaticMock(m.layout.Steps[step].Step)
	// To stub with matchers is to call the mock with zeros and nulls, which no earlier stubbing may answer.
	if i := slices.IndexFunc(patterns, pattern.matchesZeros); i >= 0 && slices.ContainsFunc(patterns, pattern.needsMatchers) {
		patterns = slices.Concat(patterns[:i], patterns[i+1:], patterns[i:i+1])
	}
	// The last reply serves all later calls, which must then get one and the same object.
	if n := len(a.Replies); n > 0 && len(calls) > n && len(patterns) > 1 && a.Replies[n-1].Value.Kind == testcase.Result && !m.isEmptyOptional(a.Replies[n-1].Value) {
		m.NeedVariable(m.Values.Exact(a.Replies[n-1].Value))
	}
	for _, p := range patterns {
		var replies []testcase.Reply
		for _, call := range p.calls {
			if len(a.Replies) > 0 {
				replies = append(replies, a.Replies[min(call, len(a.Replies)-1)])
			}
		}
		m.invoking(step, mock, target, p, func(in dialect.Invocation) {
			m.library.Stub(m.Body, dialect.Stubbing{Invocation: in, Returns: result, Replies: stub.WithoutRepeats(replies), Lenient: isLenient})
		})
	}
}

// defaultsToNull reports whether a mock is sure to return null for a type, unless it is told otherwise.
func defaultsToNull(desc string) bool {
	return desc != "V" && (desc == testcase.StringType || desc == javatype.ObjectDesc || !strings.HasPrefix(desc, "Ljava/"))
}

func (m *mocker) isEmptyOptional(v testcase.Value) bool {
	member := m.layout.Steps[v.Step].Member
	return member.Class == "java/util/Optional" && member.Name == "empty"
}
