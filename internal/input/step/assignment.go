package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type assignment struct{}

// Assignment returns a modifier that stores a value in a field of its receiver.
func Assignment(field testcase.Member, value *input.Type) *input.Step {
	s := newStep(assignment{}, field, value)
	s.HasProduct = false
	return s
}

func (assignment) Name() string { return "set" }

func (assignment) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	m := e.Machine
	if o := m.Deref(args[0]); o != nil {
		m.Set(o, m.Field(m.Class(s.Member.Class), s.Member.Name, s.Member.Desc).Slot, args[1])
	}
	return vm.Value{}
}

func (assignment) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	return w.Add(instanceStatement(testcase.SetField, s, args))
}
