package suite

import (
	"context"
	"slices"

	"clew/internal/explore/worker"
	"clew/internal/suite/blame"
	"clew/internal/testcase"
)

// weighCrashes notes how likely the exception of each candidate is to be a bug.
func (b *builder) weighCrashes(ctx context.Context, candidates []*candidate) {
	b.workers.Share(len(candidates), func(w *worker.Worker, i int) {
		if c := candidates[i]; c.Ending.Exception != "" && !c.isContrived {
			w.Run(ctx, c.Input, worker.RerunLimits(c.Steps))
			c.suspicion = blame.Judge(ctx, w)
		}
	})
}

// judged returns a case with the verdict on its exception. Only a realistic Space goes beyond MAZE's rule.
func (b *builder) judged(o *observation, c testcase.Case) testcase.Case {
	if b.Space.Realistic {
		c.Flaw = b.flawOf(o)
		c.Expected = c.Flaw == nil
	} else {
		c.Expected = IsExpected(o.outcome.Exception, o.Input.Target.Method.Exceptions) || IsSupplied(o.outcome, o.test)
	}
	return c
}

// flawOf returns the possible bug that a test shows by its exception, or nil.
func (b *builder) flawOf(o *observation) *testcase.Flaw {
	level, seen := o.suspicion, o.outcome
	switch {
	case seen.Kind != testcase.Threw || IsSupplied(seen, o.test):
		return nil
	case !o.finished && o.failsAssertion():
		level = blame.Certain
	case !slices.Equal(seen.Exception, o.predicted.Exception) || o.isContrived:
		return nil
	}
	level = level.Confirm(o.test, seen)
	if level == blame.None || b.Manual.Names(o.Input.Target, seen.Exception) {
		return nil
	}
	if o.varies || o.readsWorld || o.readsEnvironment {
		seen.Message = "" // It may tell of this machine.
	}
	return level.Flaw(seen)
}
