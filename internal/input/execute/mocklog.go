package execute

import (
	"slices"

	"clew/internal/input"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A MockLog records the calls that a run makes on mocks, which a test may verify.
type MockLog struct {
	Calls []MockCall
	// GaveNull says that a mock has returned null, and GaveObject that one has returned an object for a type variable.
	GaveNull, GaveObject bool
	// Nulls counts the calls that returned null for want of a reply.
	Nulls int
	// Statics holds the object that stands for each class whose static methods are mocked, by the step that did so.
	Statics map[*input.Step]vm.Value

	args []uint64 // those of all the calls
}

// A MockCall is one call on a mock.
type MockCall struct {
	Mock   uint64
	Method *MockMethod
	// Args leaves out the mock itself.
	Args []uint64
	// traced has them with their terms, if the run is traced.
	traced []vm.Value
	// Products is how many products the run had by then.
	Products int
	// Script is the handle of the method's replies, or -1.
	Script int
	// CalledBack says that the mock called a method of one of the arguments.
	CalledBack bool
}

// A MockMethod is a method of a mock.
type MockMethod struct {
	// Key is its name and parameters, as [lookup.OverrideKey] gives them, and Params has the descriptor of each parameter.
	Key    string
	Params []string
	// Step makes the mock.
	Step    *input.Step
	Varargs bool
}

// LogMockCall records a call, whose first argument is the mock. It stops a run that makes too many.
func (e *Executor) LogMockCall(method *MockMethod, script int, args []vm.Value) {
	log := &e.result.Mocks
	if len(log.Calls) == testcase.MaxMockCalls {
		e.Machine.Cut("more calls of mocks than a test should make")
	}
	first := len(log.args)
	for _, arg := range args[1:] {
		log.args = append(log.args, arg.Bits)
	}
	log.Calls = append(log.Calls, MockCall{Mock: args[0].Bits, Method: method, Args: log.args[first:], Products: len(e.result.Products), Script: script})
	if e.Machine.Tracing() {
		log.Calls[len(log.Calls)-1].traced = slices.Clone(args[1:])
	}
	if e.result.Called {
		if e.targetCalls == nil {
			e.targetCalls = map[targetCall]bool{}
		}
		e.targetCalls[targetCall{e.result.Input.Target, method.Step, method.Key}] = true
	}
}

// BlamesMock reports whether the run ended in a NullPointerException after a mock had returned null, or in a
// ClassCastException after one had returned a type variable. The fault is then in the mock's replies, not in the subject.
func (r *Result) BlamesMock() bool {
	return r.Thrown != nil &&
		(r.Mocks.GaveNull && r.Thrown.Name == "java/lang/NullPointerException" || r.Mocks.GaveObject && r.Thrown.Name == "java/lang/ClassCastException")
}
