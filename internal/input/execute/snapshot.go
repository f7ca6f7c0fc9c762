package execute

import (
	"context"
	"strconv"

	"clew/internal/input"
	"clew/internal/vm"
)

// RunForSnapshot is Run, and also returns what the call has left: its arguments, its result or the class of its
// exception, and its calls on mocks. The snapshot is nil unless the call was made and the run finished.
func (e *Executor) RunForSnapshot(ctx context.Context, in *input.Input, limits vm.Limits, inFull bool) (*Result, *vm.Snapshot) {
	var snapshot *vm.Snapshot
	r := e.RunAround(ctx, in, limits, func(call func()) {
		call()
		snapshot = e.snapshot(inFull)
	})
	if r.Status != vm.Finished || !r.Called {
		return r, nil
	}
	return r, snapshot
}

func (e *Executor) snapshot(inFull bool) *vm.Snapshot {
	r := &e.result
	args := make([]vm.Root, len(r.Args))
	for i, arg := range r.Args {
		args[i] = vm.Root{Name: strconv.Itoa(i), Desc: r.Input.Root.Step.Params[i].Desc, Value: arg}
	}
	var others []vm.Root
	if r.Thrown != nil {
		others = append(others, vm.Root{Name: r.Thrown.Name, Desc: "I"})
	} else if desc := e.ResultType(); desc != "V" {
		others = append(others, vm.Root{Name: "result", Desc: desc, Value: r.Final()})
	}
	for _, call := range r.Mocks.Calls {
		for i, arg := range call.traced {
			others = append(others, vm.Root{Name: call.Method.Key, Desc: call.Method.Params[i], Value: arg})
		}
	}
	return e.Machine.Snapshot(args, others, inFull)
}
