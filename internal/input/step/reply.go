package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A reply is a kind of step that says how one call of a stub's or a mock's method ends. Such steps are the generators
// of the elements of an [input.Replies] type. The step itself only makes a value, before the stub exists.
type reply interface {
	Kind
	// answer ends a call, whose first argument is the stub.
	answer(e *execute.Executor, value vm.Value, args []vm.Value) vm.Value
	// describe says the same for a test.
	describe(value testcase.Value) testcase.Reply
}

// describeReplies returns the replies in an argument whose shape is [input.Replies].
func describeReplies(w *input.Writer, arg testcase.Value) (replies []testcase.Reply) {
	for _, r := range w.Replies(arg) {
		replies = append(replies, r.Step.Kind.(reply).describe(r.Value))
	}
	return replies
}

type returns struct{ transparent }

// Return returns a reply that returns a value of a type, which is nil for a void method.
func Return(t *input.Type) *input.Step { return newTransparent(returns{}, t) }

func (returns) Name() string { return "return" }

func (returns) answer(_ *execute.Executor, value vm.Value, _ []vm.Value) vm.Value { return value }

func (returns) describe(value testcase.Value) testcase.Reply { return testcase.Reply{Value: value} }

type throws struct{ transparent }

// Throw returns a reply that throws an exception of a type.
func Throw(exception *input.Type) *input.Step {
	s := newTransparent(throws{}, exception)
	s.Rare = true
	return s
}

func (throws) Name() string { return "throw" }

func (throws) answer(e *execute.Executor, value vm.Value, _ []vm.Value) vm.Value {
	e.Machine.ThrowObject(value)
	return value
}

func (throws) describe(value testcase.Value) testcase.Reply {
	return testcase.Reply{Value: value, Throws: true}
}

type echoes struct{ transparent }

// Echo returns a reply that returns the call's first argument, as a repository's save does.
func Echo() *input.Step {
	s := newTransparent(echoes{}, nil)
	s.Typical = true
	return s
}

func (echoes) Name() string { return "echo" }

func (echoes) answer(_ *execute.Executor, _ vm.Value, args []vm.Value) vm.Value { return args[1] }

func (echoes) describe(testcase.Value) testcase.Reply { return testcase.Reply{Echoes: true} }
