package observe

import (
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/javatype"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// maxDigested bounds the objects of a run that are compared.
const maxDigested = 2000

// Digest hashes all that an executor's last run left for a test to see, apart from static fields. The run must have finished.
func Digest(e *execute.Executor) uint64 {
	r := e.Result()
	var objects []vm.Value
	for _, p := range r.Products {
		if p.Type != nil {
			objects = append(objects, p.Value)
		}
	}
	for i, arg := range r.Args {
		if r.Input.Root.Step.Params[i].Shape != input.Primitive {
			objects = append(objects, arg)
		}
	}
	var ending, calls uint64
	switch {
	case !r.Called:
		objects, ending = append(objects, vm.Value{}), 1
	case r.Thrown != nil:
		objects, ending = append(objects, r.Final()), 1
	case javatype.IsPrimitive(e.ResultType()):
		ending = r.Final().Bits
	default:
		objects = append(objects, r.Final())
	}
	for _, call := range r.Mocks.Calls {
		calls = calls*31 + uint64(len(call.Method.Key))
		for i, param := range call.Method.Params {
			if javatype.IsPrimitive(param) {
				calls = calls*31 + call.Args[i]
			} else {
				objects = append(objects, vm.Value{Bits: call.Args[i]})
			}
		}
	}
	return e.Machine.Digest(maxDigested, objects...) + ending + calls + jdk.SurroundingsOf(e.Machine).Digest(e.Machine)
}
