package suite

import (
	"context"
	"slices"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input/execute"
	"clew/internal/input/observe"
	"clew/internal/vm"
)

// staysSteady reports whether a simpler input, whose run this is, takes one course at any time if the candidate did.
func (s *shrinker) staysSteady(ctx context.Context, r *execute.Result) bool {
	if s.c.Grade == explore.Unsure {
		return true
	}
	// The worlds count for little, since only an input that is otherwise taken gets here.
	s.budget.Charge(observe.Settle(ctx, s.w.Executor, s.limits) / observe.FewWorlds)
	return !r.Varies
}

// steadySetUp looks for another input for a candidate whose course depends on chance or the time, if its set-up draws on those.
// A fixture that makes up a random ID may make up an invalid one.
func (s *shrinker) steadySetUp(ctx context.Context) {
	const attempts = 60
	c := s.c
	if !s.Space.Realistic || c.Grade != explore.Unsure || c.Ending.Unsupported != "" ||
		!s.w.Executor.RunAround(ctx, c.Input, s.limits, func(func()) {}).ReadsWorld {
		return
	}
	c.Grade = explore.Returns
	if c.Ending.Exception != "" {
		c.Grade = explore.Throws
	}
	fuzzer := s.newFuzzer()
	for i := range attempts {
		other := fuzzer.Mutate(c.Input)
		if i%2 == 1 {
			other = fuzzer.Random(c.Input.Target)
		}
		if s.serves(ctx, other) {
			c.Input = other
			return
		}
	}
	c.Grade = explore.Unsure
}

// compareWorlds finds out what a finished candidate would do otherwise at another time, or with other random numbers.
func (c *candidate) compareWorlds(ctx context.Context, w *worker.Worker, limits vm.Limits, checks []observe.Reading) {
	if !c.readsWorld {
		c.dependsOnChance = c.varies && c.endsOtherwise(ctx, w, limits)
		return
	}
	common := observe.InWorlds(ctx, w.Executor, c.Input, limits, checks, observe.AllWorlds)
	// Where chance decides a branch, the worlds may have missed a rare pair of them, so no value is sure.
	c.dependsOnChance, c.varies = common.Course == observe.Erratic, c.varies || common.Course != observe.Steady
	if !c.varies {
		c.common, c.predicted = &common, common.Mask(c.predicted)
	}
}

// endsOtherwise reports whether a test would end differently, or much later, at another time or with other random numbers.
// Replays cannot show that: they are all within a second or two.
func (c *candidate) endsOtherwise(ctx context.Context, w *worker.Worker, limits vm.Limits) bool {
	const worlds, maxSteps = 64, 2_000_000
	defer w.Machine.SetWorld(0)
	for world, steps := uint64(1), int64(0); world <= worlds && steps < maxSteps; world++ {
		w.Machine.SetWorld(world)
		r := w.Run(ctx, c.Input, limits)
		steps += r.Steps
		if r.Status == vm.Cut || r.Status == vm.Finished && (!r.Called || !slices.Equal(w.Outcome().Exception, c.predicted.Exception)) {
			return true
		}
	}
	return false
}
