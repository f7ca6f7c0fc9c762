// Package step has the kinds of step that inputs are made of, one in each file.
//
// A file holds all that there is to its kind:
//
//   - a type for its data, which implements [Kind]: Perform takes the step in the interpreter, and Write gives the
//     statements that do the same in a test;
//   - a function that makes such steps. It gives them parameters, which the fuzzer, the solver and the shrinker all
//     vary without knowing the kind, and [input.Traits], which tell those how to treat the step itself.
//
// Perform and Write must agree: a step has one product for each of its statements but a SetField or a Let.
// Package catalog decides where each kind is offered.
package step

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Kind is a kind of step.
type Kind interface {
	input.Kind
	execute.Performer
}

// usualSize is the [input.Traits.Size] of a call.
const usualSize = 3

// newStep returns a step with the traits of a call.
func newStep(kind Kind, member testcase.Member, params ...*input.Type) *input.Step {
	return &input.Step{Kind: kind, Member: member, Params: params, Traits: input.Traits{Size: usualSize, Effort: 1, HasProduct: true}}
}

// untilThrown returns a function that performs the parts of a compound step, and skips those that follow one which throws.
func untilThrown(e *execute.Executor) func(*input.Step, []vm.Value) vm.Value {
	return func(s *input.Step, args []vm.Value) (v vm.Value) {
		if e.Machine.Thrown() == nil {
			v = e.Perform(s, args)
		}
		return v
	}
}

// statement returns a statement for a step's member.
func statement(kind testcase.StepKind, s *input.Step, args []testcase.Value) testcase.Step {
	return testcase.Step{Kind: kind, Member: s.Member, Args: args, Signature: s.Signature}
}

// instanceStatement is statement where the first argument is the receiver.
func instanceStatement(kind testcase.StepKind, s *input.Step, args []testcase.Value) testcase.Step {
	out := statement(kind, s, args[1:])
	out.Receiver = args[0]
	return out
}
