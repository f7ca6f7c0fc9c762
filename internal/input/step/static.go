package step

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// StaticMock returns a step that mocks the given static methods of a class for the rest of a test.
// Its result is an object that stands for the class, and holds the replies.
func StaticMock(class string, methods []Method) *input.Step {
	s := Mock(class, "", methods)
	s.Member.Static = true
	return s
}

// performStatic is Perform for a static mock.
func (k *mock) performStatic(e *execute.Executor, s *input.Step, handles []vm.Value) vm.Value {
	m, log := e.Machine, &e.Result().Mocks
	mocked := m.Class(s.Member.Class)
	class := e.ClassFor(s, func() *vm.Class {
		for i, method := range k.methods {
			body := mockBody(e, s, method, len(handles)-i)
			m.Intercept(m.Method(mocked, method.Name, method.Desc), func(m *vm.Machine, args []vm.Value) vm.Value {
				self, isMocked := e.Result().Mocks.Statics[s]
				if !isMocked {
					return m.Decline()
				}
				return body(m, slices.Concat([]vm.Value{self}, args))
			})
		}
		return m.Subclass(m.Class(vm.ObjectClass), len(handles))
	})
	if _, isMocked := log.Statics[s]; isMocked {
		m.Cut("a class that is mocked twice")
	}
	m.Initialize(mocked)
	if log.Statics == nil {
		log.Statics = map[*input.Step]vm.Value{}
	}
	log.Statics[s] = newDouble(m, class, handles)
	return log.Statics[s]
}

// An after is a step that needs some values to have been made, and does not use them. They are its first parameters.
type after struct {
	step  *input.Step
	count int
}

// After returns a step that makes a value of each type and then takes another step, which must have no receiver.
// It takes that step's place, and its ID.
func After(first []*input.Type, step *input.Step) *input.Step {
	s := *step
	s.Kind, s.Params, s.Aliases = &after{step, len(first)}, slices.Concat(first, step.Params), nil
	return &s
}

func (k *after) Name() string { return k.step.Kind.Name() }

func (k *after) Labels(*input.Step) []string {
	labels := input.Numbered("", len(k.step.Params))
	if labeler, ok := k.step.Kind.(input.Labeler); ok {
		labels = labeler.Labels(k.step)
	}
	return slices.Concat(input.Numbered("static", k.count), labels)
}

func (k *after) Perform(e *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	return k.step.Kind.(execute.Performer).Perform(e, k.step, args[k.count:])
}

func (k *after) Write(w *input.Writer, _ *input.Step, args []testcase.Value) testcase.Value {
	return w.Write(k.step, args[k.count:])
}
