package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type constant struct{ isEnum bool }

// Constant returns a step that reads a static field. An enum's constant is written as a literal, with no statement.
func Constant(field testcase.Member, isEnum bool) *input.Step {
	s := newStep(constant{isEnum}, field)
	s.Constant, s.Shared, s.HasProduct = true, true, !isEnum
	return s
}

func (constant) Name() string { return "constant" }

func (constant) Perform(e *execute.Executor, s *input.Step, _ []vm.Value) vm.Value {
	m := e.Machine
	statics, slot := m.Static(m.Class(s.Member.Class), s.Member.Name)
	m.AuditStatic(statics, slot)
	return m.Get(statics, slot)
}

func (k constant) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	if k.isEnum {
		return testcase.Value{Kind: testcase.Enum, Type: s.Member.Desc, Text: testcase.Text(s.Member.Name).Text}
	}
	return w.Add(statement(testcase.GetField, s, args))
}
