package step

import (
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// This file has what the two kinds of test double, stubs and mocks, have in common. Each is an instance of a subclass
// that the interpreter makes. The subclass's own fields, which come last, hold the handles of its methods' scripts.

// A Method is one that a stub or a mock overrides.
type Method struct {
	testcase.Member
	// Replies is the type of its list of replies. If that is nil, the method always gives its default.
	Replies *input.Type
	// Casts has, for a stub with type arguments, the erased types of the method's parameters under those.
	Casts []string
	// Verifiable says that a test may verify a mock's calls of the method, and ResultUsed that the subject uses what they return.
	Verifiable, ResultUsed bool
	// Ends says that a mock returns false once its replies are used up, as a cursor does. Otherwise the last one repeats.
	Ends    bool
	Varargs bool
}

func (m *Method) isVoid() bool { return strings.HasSuffix(m.Desc, ")V") }

// scriptedFirst reorders methods so that those with replies come first, and returns the types of their replies.
func scriptedFirst(methods []Method) (ordered []Method, replies []*input.Type) {
	var others []Method
	for _, m := range methods {
		if m.Replies == nil {
			others = append(others, m)
		} else {
			ordered, replies = append(ordered, m), append(replies, m.Replies)
		}
	}
	return append(ordered, others...), replies
}

// methodLabels names each method as a member of the double's class, which may inherit it from elsewhere in another build.
func methodLabels(s *input.Step, methods []Method) (labels []string) {
	for _, m := range methods {
		labels = append(labels, input.MemberName(testcase.Member{Class: s.Member.Class, Name: m.Name, Desc: m.Desc}))
	}
	return labels
}

// newDouble returns an instance of a double's class, with its handles. No constructor has run.
func newDouble(m *vm.Machine, class *vm.Class, handles []vm.Value) vm.Value {
	self := vm.Value{Bits: m.New(class)}
	fields := m.Object(self.Bits).Data
	for i, handle := range handles {
		fields[len(fields)-len(handles)+i] = handle.Bits
	}
	return self
}

// scriptOf returns the script whose handle is in the field of a double that is this far from the end, from 1.
func scriptOf(e *execute.Executor, double vm.Value, fromEnd int) *execute.Script {
	fields := e.Machine.Object(double.Bits).Data
	return e.Script(fields[len(fields)-fromEnd])
}

// answer ends a call with the next reply of a script. It reports false if there is none, or if fromEnd is not positive.
func answer(e *execute.Executor, fromEnd int, args []vm.Value) (result vm.Value, ok bool) {
	if fromEnd <= 0 {
		return vm.Value{}, false
	}
	script := scriptOf(e, args[0], fromEnd)
	e.Ask(script)
	if len(script.Replies) == 0 {
		return vm.Value{}, false
	}
	next := script.Next()
	return next.Step.Kind.(reply).answer(e, next.Value, args), true
}
