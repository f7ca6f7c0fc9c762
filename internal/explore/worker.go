package explore

import (
	"context"
	"math/rand/v2"
	"time"

	"clew/internal/input"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A worker is what one goroutine needs to run inputs and to solve for new ones.
type worker struct {
	*input.Executor
	x     *exploration
	index int
	// ctx is the search's, except while the worker tidies up after it.
	ctx     context.Context
	solver  *solve.Chain
	rand    *rand.Rand
	known   novelty
	path    []*term.Term
	hint    term.Model
	tracker tracker

	steps, unreported int64
	foreign           map[string]int64
	faults            int
	// work estimates the time spent, in steps, for searches that must not look at the clock.
	work    int64
	started time.Time
	tracing bool // the log wants each query
}

func (x *exploration) repeatable() bool { return x.Budget == 0 && x.MaxSteps > 0 }

func newWorker(x *exploration, index int) *worker {
	return &worker{
		Executor: input.NewExecutor(x.Space, x.Machine), x: x, index: index, ctx: x.ctx,
		solver:  solve.New(solve.Options{External: x.Solvers[index], Seed: x.Seed + uint64(index), Repeatable: x.repeatable()}),
		rand:    rand.New(rand.NewPCG(x.Seed, uint64(index))),
		known:   newNovelty(x.coverage),
		tracker: newTracker(x.Flow),
		hint:    term.Model{},
		foreign: map[string]int64{},
		started: time.Now(),
		tracing: x.Log.Enabled(x.ctx, LevelTrace),
	}
}

// What things cost, in steps of about 5 ns.
const (
	runCost         = 100
	tracedStepCost  = 6
	quickQueryCost  = 8_000
	failedQueryCost = 200_000
	hardQueryCost   = 10_000_000
)

// clock measures the worker's effort in nanoseconds, real or estimated.
func (w *worker) clock() int64 {
	if w.x.repeatable() {
		return w.work * 5
	}
	return int64(time.Since(w.started))
}

// run executes an input, and offers the result to the archive.
func (w *worker) run(in *input.Input, limits vm.Limits) *input.Result {
	r := w.Run(w.ctx, in, limits)
	w.steps += r.Steps
	for _, method := range r.Foreign {
		w.foreign[method]++
	}
	if r.Fault != "" {
		w.faults++
		w.x.gap(Unsupported, r.Fault, in.Target)
	}
	if w.work += runCost + r.Steps; limits.Decisions > 0 {
		w.work += tracedStepCost * r.Steps
	}
	// A run with no steps still counts, so that the limit ends every search.
	if w.unreported += max(r.Steps, 1); w.x.MaxSteps > 0 && w.unreported > w.x.MaxSteps>>10 {
		if w.x.steps.Add(w.unreported) >= w.x.MaxSteps {
			w.x.stop(errSteps)
		}
		w.unreported = 0
	}
	if w.x.Observe != nil {
		w.x.Observe(r)
	}
	if mark, ok := w.x.markOf(r); ok && w.known.add(r, mark) {
		w.x.archive.add(r, mark)
		w.tracker.test(r)
		if w.x.Progress != nil {
			w.x.Progress(r.Probes, w.x.steps.Load()+w.unreported)
		}
	}
	return r
}

// report notes why a path ended early, if it did.
func (w *worker) report(r *input.Result) {
	switch {
	case r.Status == vm.Cut:
		w.x.gap(Bound, r.Reason, r.Input.Target)
	case r.Status == vm.Unsupported && r.Fault == "": // A fault is counted with its run.
		w.x.gap(Unsupported, r.Reason, r.Input.Target)
	}
}

// solve looks for an input near the given one that satisfies w.path, as that one does, and the goal too.
func (w *worker) solve(near *input.Input, goal *term.Term, effort solve.Effort) (*input.Input, solve.Result) {
	hint := near.ModelIn(w.hint)
	w.path = append(w.path, w.x.Space.Domain(w.Machine.Terms, hint, append(w.path, goal))...)
	result, err := w.solver.Solve(w.ctx, solve.Query{Path: w.path, Goal: goal, Hint: hint, Effort: effort})
	if err != nil {
		result = solve.Result{Reason: err.Error()}
	}
	switch {
	case effort == solve.Brief:
		w.work += hardQueryCost / 4
	case effort != solve.Quick:
		w.work += hardQueryCost
	case result.Status == solve.Unknown:
		w.work += failedQueryCost
	default:
		w.work += quickQueryCost
	}
	if w.tracing {
		w.x.Log.Log(w.ctx, LevelTrace, "query", "target", near.Target, "depth", len(w.path), "goal", goal, "status", result.Status, "reason", result.Reason)
	}
	if result.Status != solve.Sat {
		return nil, result
	}
	return w.x.Space.Apply(near, result.Model), result
}
