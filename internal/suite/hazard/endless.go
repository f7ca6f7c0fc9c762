package hazard

import (
	"context"
	"slices"
	"time"

	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// loopTimeout is how long the JVM runs a loop. It can be short, since the interpreter has proved that the loop never ends.
const loopTimeout = 200 * time.Millisecond

const stackOverflow = "java/lang/StackOverflowError"

// cycleOf returns the cycle that an input's call gets into, or nil.
func cycleOf(ctx context.Context, w *worker.Worker, in *input.Input, steps int64) (cycle *vm.Cycle) {
	// An object that is passed twice may come to contain itself, and few structures allow that.
	if slices.ContainsFunc(in.Parts(nil), func(p input.Part) bool { return p.IsAlias() && p.Type.Shape == input.Object }) {
		return nil
	}
	r := w.RunAround(ctx, in, vm.Limits{Steps: steps}, func(call func()) { w.Machine.FindCycle(&cycle, call) })
	w.Meter.ChargeRun(r.Steps, true)
	return cycle
}

// seekCycle examines an input whose run has passed a limit.
func (s *searcher) seekCycle(in *input.Input, steps int64) {
	cycle := cycleOf(s.ctx, s.Worker, in, steps)
	if cycle == nil {
		return
	}
	s.keep(cause{cycle.Source.Method, testcase.EndlessLoop}, func() *Hazard {
		steps = 2*s.Result().Steps + 1000
		in = s.simplify(in, func(in *input.Input) bool {
			other := cycleOf(s.ctx, s.Worker, in, steps)
			return other != nil && *other == *cycle
		})
		if in == nil {
			return nil
		}
		flaw := &testcase.Flaw{Kind: testcase.EndlessLoop, Rule: "endless-loop", Place: cycle.Source, Disabled: true, Refusals: []string{runtimeException}}
		h := &Hazard{Case: testcase.Case{Test: in.Test(), Flaw: flaw, Unstable: true}, Place: cycle.Place}
		h.Case.Test.Timeout = loopTimeout
		h.Seen = testcase.Outcome{Kind: testcase.TimedOut, Step: len(h.Case.Test.Steps) - 1}
		switch {
		case cycle.IsRecursion:
			flaw.Text, h.Seen.Kind, h.Seen.Exception = "it calls itself with the same arguments until the stack overflows", testcase.Threw, []string{stackOverflow}
		case cycle.Counts:
			flaw.Text = "the loop never ends, since no value of its counter leads out of it"
		default:
			flaw.Text = "the loop never ends, since it comes back to the same state"
		}
		return h
	})
}
