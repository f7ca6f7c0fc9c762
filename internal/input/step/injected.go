package step

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// An injected is a constructor, and the modifiers that a container calls after it. Its step has all their parameters.
type injected struct {
	constructor *input.Step
	injections  []*input.Step
}

// Injected returns a step that calls a constructor and then some modifiers, as a container for dependency injection
// would. It takes the constructor's place, and its ID.
func Injected(constructor *input.Step, injections []*input.Step) *input.Step {
	s := *constructor
	s.Kind, s.HasProduct = &injected{constructor, injections}, false // Each of its parts has its own.
	s.Params, s.Names = nil, nil
	for _, part := range slices.Concat([]*input.Step{constructor}, injections) {
		for i, t := range part.Params {
			s.Params, s.Names = append(s.Params, t), append(s.Names, part.ParamName(i))
		}
	}
	return &s
}

// Name is the constructor's, so that an input still suits a build in which the class gains its first injection.
func (k *injected) Name() string { return k.constructor.Kind.Name() }

func (k *injected) Labels(*input.Step) []string {
	labels := input.Numbered("", len(k.constructor.Params))
	for _, injection := range k.injections {
		labels = append(labels, input.Numbered(input.MemberName(injection.Member), len(injection.Params))...)
	}
	return labels
}

func (k *injected) Perform(e *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	return inject(k, args, untilThrown(e))
}

func (k *injected) Write(w *input.Writer, _ *input.Step, args []testcase.Value) testcase.Value {
	return inject(k, args, w.Write)
}

// inject calls take for each part, with its share of the arguments.
func inject[V any](k *injected, args []V, take func(*input.Step, []V) V) V {
	n := len(k.constructor.Params)
	self := take(k.constructor, args[:n:n])
	for _, injection := range k.injections {
		args, n = args[n:], len(injection.Params)
		take(injection, slices.Concat([]V{self}, args[:n]))
	}
	return self
}
