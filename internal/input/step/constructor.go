package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type constructor struct{}

// Constructor returns a step that calls a constructor.
func Constructor(member testcase.Member, params ...*input.Type) *input.Step {
	return newStep(constructor{}, member, params...)
}

func (constructor) Name() string { return "new" }

func (constructor) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	return e.Construct(s, args)
}

func (constructor) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	return w.Add(statement(testcase.New, s, args))
}
