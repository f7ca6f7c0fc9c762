package step

import (
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

type provided struct{}

// Provided returns a step that gives a test a part of its surroundings, as an instance of a class. The name is one of
// those that [testcase.Provide] takes, and the parameters are strings.
func Provided(name, class string, params ...*input.Type) *input.Step {
	desc := "(" + strings.Repeat(testcase.StringType, len(params)) + ")" + javatype.Descriptor(class)
	s := newStep(provided{}, testcase.Member{Class: class, Name: name, Desc: desc, Static: true}, params...)
	s.Fake = true
	return s
}

func (provided) Name() string { return "provided" }

func (provided) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	switch s.Member.Name {
	case testcase.DirectExecutor:
		return jdk.DirectExecutor(e.Machine, s.Member.Class)
	case testcase.StandardInput:
		return jdk.SetStandardInput(e.Machine, args[0])
	}
	return jdk.Provide(e.Machine, s.Member, args)
}

func (provided) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	return w.Add(statement(testcase.Provide, s, args))
}

type prepared struct{ call }

// Prepared changes the call of a static method to take one more argument first, which is built only for its effect.
func Prepared(s *input.Step, first *input.Type) {
	s.Kind, s.Params, s.Aliases = prepared{}, append([]*input.Type{first}, s.Params...), nil
}

func (k prepared) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	return k.call.Perform(e, s, args[1:])
}

func (k prepared) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	return k.call.Write(w, s, args[1:])
}
