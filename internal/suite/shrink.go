package suite

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/solve"
	"clew/internal/term"
	"clew/internal/vm"
)

// Bounds on the shrinking of one test.
const (
	maxShrinkRuns  = 5_000
	maxShrinkSteps = 10_000_000
)

// shrink simplifies each candidate, on every executor at once, and then records what the interpreter predicts for it.
func (b *builder) shrink(ctx context.Context, candidates []*candidate, executors []*input.Executor) {
	deadline := time.Now().Add(b.timeFor(shrinkTime))
	var next atomic.Int64
	var group sync.WaitGroup
	for _, e := range executors {
		group.Go(func() {
			solver := solve.New(solve.Options{})
			defer solver.Close()
			for i := int(next.Add(1)) - 1; i < len(candidates); i = int(next.Add(1)) - 1 {
				// No one test may use up the time of those after it.
				allowance := time.Duration(math.MaxInt64)
				if !b.Deadline.IsZero() {
					allowance = time.Until(deadline) / time.Duration(min(4, 1+(len(candidates)-1-i)/len(executors)))
				}
				b.shrinkOne(ctx, e, solver, candidates[i], allowance)
			}
		})
	}
	group.Wait()
}

func (b *builder) shrinkOne(ctx context.Context, e *input.Executor, solver solve.Solver, c *candidate, allowance time.Duration) {
	start := time.Now()
	limits := vm.Limits{Steps: 2*c.Steps + 10_000}
	keepPath := c.EndsPath && !b.Minimize
	var path uint64
	if keepPath {
		path = e.Run(ctx, c.Input, limits).Path
	}
	var runs, steps int64
	keeps := func(in *input.Input) bool {
		if runs++; runs > maxShrinkRuns || steps > maxShrinkSteps || time.Since(start) > allowance {
			return false
		}
		r := e.Run(ctx, in, limits)
		steps += r.Steps
		mark, ok := explore.MarkOf(r)
		return ok && mark == c.Mark && explore.GradeOf(r) <= c.Grade && (!keepPath || r.Path == path) &&
			b.Coverage.Goals(r.Probes).Contains(c.duty)
	}
	c.Input = b.Space.Shrink(c.Input, b.spares, keeps)
	if time.Since(start) < allowance {
		if smaller := b.solveSmaller(ctx, e, solver, c.Input, limits); smaller != nil && keeps(smaller) {
			c.Input = b.Space.Shrink(smaller, b.spares, keeps)
		}
	}

	r := e.Run(ctx, c.Input, limits)
	c.test, c.Probes, c.Own, c.size = c.Input.Test(), r.Probes.Clone(), r.Own.Clone(), c.Input.Size()
	c.varies, c.approximate, c.writesStatics = r.Varies, r.Approximate, r.WritesStatics
	if c.finished = r.Status == vm.Finished && r.Called; c.finished {
		c.predicted = e.Outcome()
	}
}

// solveSmaller looks for an input on the same path whose numbers are all smaller,
// or returns nil. Numbers that an equation ties together cannot shrink one by one.
func (b *builder) solveSmaller(ctx context.Context, e *input.Executor, solver solve.Solver, in *input.Input, limits vm.Limits) *input.Input {
	const maxDecisions = 300
	var path []*term.Term
	for _, bound := range []int64{99, 9_999, 999_999} {
		if in.LargeNumbers(bound) < 2 {
			break
		}
		if path == nil {
			limits.Decisions = maxDecisions
			for _, d := range e.Run(ctx, in, limits).Decisions {
				path = append(path, d.Condition)
			}
		}
		query := solve.Query{Path: path, Goal: input.Within(e.Machine.Terms, path, bound), Hint: in.Model(), Effort: solve.Quick}
		if result, err := solver.Solve(ctx, query); err == nil && result.Status == solve.Sat {
			return b.Space.Apply(in, result.Model)
		}
	}
	return nil
}
