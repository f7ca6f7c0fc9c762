package dialect

import (
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
)

const mockedStatic = "org/mockito/MockedStatic"

// OpenStatic implements [Mocks].
func (Mockito) OpenStatic(b *code.Body, class string) code.Expr {
	mock := code.Expr{Text: b.Variables.Claim(b.NameFor(javatype.Descriptor(class))), Erased: javatype.Descriptor(mockedStatic)}
	name := b.Types.Class(class)
	b.Unchecked = b.Unchecked || len(b.Scope.TypeParams(class)) > 0
	b.Line("try (" + b.Types.Class(mockedStatic) + "<" + name + "> " + mock.Text + " = " + b.Types.Static(mockito, "mockStatic") + "(" + name + ".class)) {")
	return mock
}

func isStatic(mock code.Expr) bool { return mock.Erased == javatype.Descriptor(mockedStatic) }

// staticCall spells a call of a static mock as the lambda that its when and verify take.
func (m Mockito) staticCall(b *code.Body, in Invocation, captors map[int]Captor) string {
	b.Constants += code.ClosureConstants
	throws := len(b.Throws)
	call := m.call(b, in, captors)
	b.Throws = b.Throws[:throws] // The lambda may throw anything.
	return "() -> " + b.Types.Class(in.Class) + call
}

// stubStatic is Stub for a static mock, which has no form such as doNothing.
func (m Mockito) stubStatic(b *code.Body, s Stubbing, replies []string) {
	text := s.Mock.Text + ".when(" + m.staticCall(b, s.Invocation, nil) + ")"
	for _, reply := range replies {
		if reply == "Nothing()" {
			reply = "Answer(" + lambdaParameter(b) + " -> null)"
		}
		text += either(strings.Contains(reply, "\n"), "", code.SoftBreak) + ".then" + reply
	}
	b.Line(text + ";")
}
