package input_test

import (
	"testing"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/shrink"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// boxing is a kind of step that no other package knows. It makes an Object by Integer.valueOf.
type boxing struct{}

func (boxing) Name() string { return "boxing" }

func (boxing) Perform(e *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	return e.Machine.Call(e.Machine.ValueOf('I'), args[0])
}

func (boxing) Write(_ *input.Writer, _ *input.Step, args []testcase.Value) testcase.Value {
	return testcase.Value{Kind: testcase.Boxed, Type: "Ljava/lang/Integer;", Bits: args[0].Bits}
}

func TestANewKindNeedsNoOtherCode(t *testing.T) {
	options := roomy
	options.Method = "objects"
	space, executor := shapes(t, options)
	object := space.Targets[0].Step.Params[2]
	number := &input.Type{Desc: "I", Shape: input.Primitive, Primitive: 'I'}
	number.Base = number
	// It takes the place, and so the ID, of the usual generators.
	kind := &input.Step{Kind: boxing{}, ID: object.Generators[0].ID, Params: []*input.Type{number}}
	object.Generators, object.Simplest = []*input.Step{kind}, 1

	keeps := func(in *input.Input) bool {
		r := executor.Run(t.Context(), in, vm.Limits{Steps: 1e6})
		return r.Called && int32(executor.Machine.Observe("Ljava/lang/Object;", r.Args[2].Bits).Bits) > 100
	}
	shrunk := 0
	sample(space, func(in *input.Input) {
		if !keeps(in) {
			return
		}
		small, err := space.Decode(marshal(t, shrink.Minimize(space, in, nil, keeps)))
		if err != nil {
			t.Fatal(err)
		}
		if arg := small.Test().Last().Args[2]; arg.Kind != testcase.Boxed || arg.Bits != 101 {
			t.Fatalf("%v shrinks to %v, want an argument of 101", in, small)
		}
		shrunk++
	})
	if shrunk == 0 {
		t.Error("the fuzzer gave the step no number over 100")
	}
}
