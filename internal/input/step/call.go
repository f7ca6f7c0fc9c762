package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type call struct{}

// Call returns a step that calls a method. Unless that is static, the first parameter is the receiver.
func Call(member testcase.Member, params ...*input.Type) *input.Step {
	s := newStep(call{}, member, params...)
	s.HasReceiver = !member.Static
	s.Shared = len(params) == 0 // as getInstance() is
	return s
}

func (call) Name() string { return "call" }

func (call) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	if s.Member.Static {
		return e.Machine.Call(e.Method(s), args...)
	}
	return e.Machine.CallVirtual(e.Method(s), args...)
}

func (call) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	if s.Member.Static {
		return w.Add(statement(testcase.Call, s, args))
	}
	return w.Add(instanceStatement(testcase.Call, s, args))
}
