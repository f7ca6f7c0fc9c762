package junit

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/stub"
	"clew/internal/testcase"
)

// maxOverrides is the most methods that an anonymous class may have, where a mock would do.
const maxOverrides = 3

// isPartialMock reports whether a step implements a subject such as a Spring Data repository, to test its default methods,
// and a mock would read better than an anonymous class. A strict one would fail the test for a reply that went unused.
func (f *file) isPartialMock(step testcase.Step) bool {
	class := step.Member.Class
	return f.opts.Idiomatic && !f.isApart && f.opts.Mockito.OpenMocks && len(f.wiring.mocks) == 0 &&
		step.Kind == testcase.Stub && class == f.subject.Name && f.scope.IsInterface(class) && len(f.scope.TypeParams(class)) == 0 &&
		len(f.scope.Unimplemented(javatype.ClassType(class))) > maxOverrides &&
		!slices.ContainsFunc(step.Answers, func(a testcase.Answer) bool { return !a.CallLog.IsZero() })
}

// declarePartial declares a mock whose abstract methods give a stub's replies, and whose others are real.
func (m *mocker) declarePartial(step testcase.Step) code.Expr {
	t := javatype.ClassType(step.Member.Class)
	mock := m.Declare(code.Expr{Erased: t.Erasure(), Generic: &t}, "", m.library.NewPartial(m.Body, t.Name))
	for _, a := range step.Answers {
		result := javatype.ResultOf(a.Desc)
		if len(a.Replies) == 0 || result == "V" && !slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws }) {
			continue
		}
		target, ok := m.Scope.Find(t, a.Name, a.Desc, false, false)
		if !ok || !classfile.IsIdentifier(a.Name) {
			m.Fail("the test cannot stub %s", a.Name)
			break
		}
		in := dialect.Invocation{Mock: mock, Class: t.Name, Target: target, Idiomatic: true, Args: slices.Repeat([]testcase.Value{testcase.Anything()}, len(target.Erased))}
		m.library.Stub(m.Body, dialect.Stubbing{Invocation: in, Returns: result, Replies: stub.WithoutRepeats(a.Replies)})
	}
	return mock
}
