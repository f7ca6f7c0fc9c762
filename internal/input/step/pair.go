package step

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A pair is a modifier that makes two calls, the second of them on another object. Its step has the parameters of both.
type pair struct {
	first, second *input.Step
	// onArgument says that the second call is on the first one's only argument, and not on its result.
	onArgument bool
}

// Through returns a modifier that changes what a getter returns, as basket.getLines().add(line) does.
func Through(getter, modifier *input.Step) *input.Step {
	return newPair(&pair{getter, modifier, false})
}

// ThenOnArgument returns a modifier that passes an object to another, and then changes it.
func ThenOnArgument(first, modifier *input.Step) *input.Step {
	return newPair(&pair{first, modifier, true})
}

func newPair(k *pair) *input.Step {
	s := newStep(k, k.first.Member)
	s.Size, s.HasProduct = k.first.Size+k.second.Size, false // Each of its parts has its own.
	for _, part := range []*input.Step{k.first, k.second} {
		for i, t := range part.Params {
			s.Params, s.Names = append(s.Params, t), append(s.Names, part.ParamName(i))
		}
	}
	return s
}

func (k *pair) Name() string { return "call then " + k.second.Member.Name }

func (k *pair) Perform(e *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	return takePair(k, args, untilThrown(e))
}

func (k *pair) Write(w *input.Writer, _ *input.Step, args []testcase.Value) testcase.Value {
	return takePair(k, args, w.Write)
}

// takePair calls take for each part, with its receiver and its share of the arguments.
func takePair[V any](k *pair, args []V, take func(*input.Step, []V) V) V {
	n := 1 + len(k.first.Params)
	receiver := take(k.first, args[:n:n])
	if k.onArgument {
		receiver = args[1]
	}
	return take(k.second, slices.Concat([]V{receiver}, args[n:]))
}
