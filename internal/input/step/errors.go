package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/web"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type formErrors struct{ form string }

// FormErrors returns a step that makes Spring's BindingResult for the argument before it, which must be an object. The
// form has this name.
func FormErrors(form string) *input.Step {
	return newStep(formErrors{form}, testcase.Member{Class: web.BeanErrors, Name: "<init>", Desc: "(Ljava/lang/Object;Ljava/lang/String;)V"})
}

func (formErrors) Name() string { return "errors" }

func (k formErrors) Perform(e *execute.Executor, s *input.Step, _ []vm.Value) vm.Value {
	return e.Construct(s, []vm.Value{e.PreviousArgument(), {Bits: e.Machine.NewLiteral(vm.TextOf(k.form))}})
}

func (k formErrors) Write(w *input.Writer, s *input.Step, _ []testcase.Value) testcase.Value {
	return w.Add(statement(testcase.New, s, []testcase.Value{w.PreviousArgument, testcase.Text(k.form)}))
}
