package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type subtype struct{ transparent }

// Subtype returns a generator that stands for a value of another type, as an ArrayList does for a List.
func Subtype(t *input.Type) *input.Step { return newTransparent(subtype{}, t) }

func (subtype) Name() string { return "subtype" }

// transparent is the part of a kind whose step is no statement, and gives its only argument or, with none, nothing.
type transparent struct{}

// newTransparent returns a step that is identified by the type of its argument. That is nil if it has none.
func newTransparent(kind Kind, t *input.Type) *input.Step {
	s := newStep(kind, testcase.Member{})
	s.Transparent, s.Effort, s.HasProduct = true, 0, false
	if t != nil {
		s.Params, s.Member.Desc, s.Signature = []*input.Type{t}, t.Desc, t.Java.String()
	}
	return s
}

func (transparent) Perform(_ *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	return firstOrZero(args)
}

func (transparent) Write(_ *input.Writer, _ *input.Step, args []testcase.Value) testcase.Value {
	return firstOrZero(args)
}

func firstOrZero[V any](args []V) (first V) {
	if len(args) > 0 {
		first = args[0]
	}
	return first
}
