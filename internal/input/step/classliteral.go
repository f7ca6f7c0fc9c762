package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type classLiteral struct{}

// ClassLiteral returns a step that gives the Class of the type with a descriptor, as String.class does.
func ClassLiteral(desc string) *input.Step {
	s := newStep(classLiteral{}, testcase.Member{Class: desc, Name: testcase.ClassLiteral, Desc: "Ljava/lang/Class;", Static: true})
	s.Constant = true
	return s
}

func (classLiteral) Name() string { return "class" }

func (classLiteral) Perform(e *execute.Executor, s *input.Step, _ []vm.Value) vm.Value {
	return vm.Value{Bits: e.Machine.Mirror(e.Machine.Type(s.Member.Class))}
}

func (classLiteral) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	return w.Add(statement(testcase.GetField, s, args))
}
