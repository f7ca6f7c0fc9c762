package suite

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/platform/parallel"
	"clew/internal/vm"
)

// Bounds on the shrinking of one test.
const (
	maxShrinkRuns  = 5_000
	maxShrinkSteps = 10_000_000
)

// share does n pieces of work, on every executor at once.
func share(executors []*input.Executor, n int, work func(e *input.Executor, i int)) {
	parallel.Share(len(executors), n, func(worker, i int) { work(executors[worker], i) })
}

func (b *builder) shrink(ctx context.Context, candidates []*candidate, executors []*input.Executor) {
	deadline := time.Now().Add(b.timeFor(shrinkTime))
	if mutation := b.Mutation; mutation.Mutants != nil && !mutation.Deadline.IsZero() {
		deadline = time.Now().Add(min(b.timeFor(shrinkTime), max(leastTime, time.Until(mutation.Deadline)/3)))
	}
	share(executors, len(candidates), func(e *input.Executor, i int) {
		// No one test may use up the time of those after it.
		allowance := time.Duration(math.MaxInt64 / 2)
		if !b.Deadline.IsZero() {
			allowance = time.Until(deadline) / time.Duration(min(4, 1+(len(candidates)-1-i)/len(executors)))
		}
		b.shrinkOne(ctx, e, candidates[i], allowance)
	})
}

func (b *builder) shrinkOne(ctx context.Context, e *input.Executor, c *candidate, allowance time.Duration) {
	start := time.Now()
	limits := vm.Limits{Steps: 2*c.Steps + 10_000}
	keepPath := c.EndsPath && !b.Minimize
	path := e.Run(ctx, c.Input, limits).Path
	harm := input.HarmOf(e.Changes(ctx))
	var runs, steps int64
	usedJVM := false
	keeps := func(in *input.Input) bool {
		if runs++; runs > maxShrinkRuns || steps > maxShrinkSteps || time.Since(start) > allowance {
			return false
		}
		r := e.Run(ctx, in, limits)
		steps, usedJVM = steps+r.Steps, len(r.Foreign) > 0
		mark, ok := explore.MarkOf(r)
		return ok && mark == c.Mark && explore.GradeOf(r) <= c.Grade && (!keepPath || r.Path == path) &&
			b.Coverage.Goals(r.Probes).Contains(c.duty) && input.HarmOf(e.Changes(ctx)) <= harm
	}
	c.Input = b.Space.Shrink(b.lessHarmful(e, c.Input, &harm, keeps), b.spares, keeps)
	if time.Since(start) < allowance {
		if smaller := b.solveSmaller(ctx, e, c.Input, limits); smaller != nil && keeps(smaller) {
			c.Input = b.Space.Shrink(smaller, b.spares, keeps)
		}
	}

	if b.Mutation.Mutants != nil {
		// A name that goes to the JVM may be that of a file.
		runs, steps, start = 0, steps/2, time.Now().Add(-allowance/2)
		c.Input = b.Space.Enliven(c.Input, func(in *input.Input) bool { return keeps(in) && !usedJVM })
	}
	c.record(ctx, e, e.Run(ctx, c.Input, limits))
}

// record notes what the interpreter's run of the final input shows. The result is no longer valid afterwards.
func (c *candidate) record(ctx context.Context, e *input.Executor, r *input.Result) {
	c.test, c.Probes, c.Own, c.size, c.Steps = c.Input.Test(), r.Probes.Clone(), r.Own.Clone(), c.Input.Size(), r.Steps
	c.varies, c.writesStatics, c.usesJVM = r.Varies, r.WritesStatics, len(r.Foreign) > 0
	c.readsEnvironment = slices.Contains(r.Foreign, "java.lang.System.getenv")
	c.races = !r.Called && r.Status == vm.Unsupported && strings.HasPrefix(r.Reason, "a second thread")
	e.Loosen(c.test)
	c.touchesShared = e.Machine.HasChangedStatics()
	c.changes = e.Changes(ctx)
}

// solveSmaller looks for an input on the same path whose numbers are all smaller,
// or returns nil. Numbers that an equation ties together cannot shrink one by one.
func (b *builder) solveSmaller(ctx context.Context, e *input.Executor, in *input.Input, limits vm.Limits) *input.Input {
	const maxDecisions = 300
	var path []*term.Term
	var solver *solve.Chain
	for _, bound := range []int64{99, 9_999, 999_999} {
		if in.LargeNumbers(bound) < 2 {
			break
		}
		if solver == nil {
			solver = solve.New(solve.Options{})
			defer solver.Close()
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
