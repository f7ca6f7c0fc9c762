package execute

import (
	"clew/internal/input"
	"clew/internal/testcase"
)

// An executor remembers which methods of its doubles each target has been seen to call. A wide interface has many
// methods, and a target calls few: the fuzzer spends nothing on the others, and a test does not deny calls of them.

// A targetCall is a method of a step's mocks, by its [MockMethod.Key], that a target has called.
type targetCall struct {
	target *input.Target
	mock   *input.Step
	key    string
}

// HasCalled reports whether the present target has called a method of a step's mock in any run.
func (e *Executor) HasCalled(mock *input.Step, key string) bool {
	return e.targetCalls[targetCall{e.result.Input.Target, mock, key}]
}

// TargetBit returns the bit that stands for a target in [Stats.AskedBy]. Several targets may share one.
func TargetBit(t *input.Target) uint64 { return 1 << (t.Index % 64) }

// Ask notes that the run has called the method of a script.
func (e *Executor) Ask(s *Script) {
	if s.node != nil && len(s.node.Type.Element.Generators) > 0 {
		e.stats[s.node.Type.Element.Generators[0].ID].AskedBy |= TargetBit(e.result.Input.Target)
	}
	s.calls++
}

// A Demand says how often a run called the method that has a list of replies.
type Demand struct {
	Replies *input.Node
	Calls   int
	// Keys has the last string among the arguments of each call of a mock, or nil.
	Keys [][]uint16
	// Args has the arguments of each call of a mock.
	Args [][]testcase.Value
}

// Demands lists the replies that the last run asked for.
func (e *Executor) Demands() (demands []Demand) {
	for i, s := range e.scripts {
		if s.node == nil || s.calls == 0 {
			continue
		}
		d := Demand{Replies: s.node, Calls: s.calls}
		for _, call := range e.result.Mocks.Calls {
			if call.Script == i {
				var args []testcase.Value
				for j, param := range call.Method.Params {
					args = append(args, e.Machine.Observe(param, call.Args[j]))
				}
				d.Keys, d.Args = append(d.Keys, e.keyOf(call)), append(d.Args, args)
			}
		}
		demands = append(demands, d)
	}
	return demands
}

func (e *Executor) keyOf(call MockCall) (key []uint16) {
	for i, param := range call.Method.Params {
		if param == "Ljava/lang/String;" {
			key = e.Machine.Observe(param, call.Args[i]).Text
		}
	}
	return key
}
