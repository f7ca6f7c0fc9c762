package explore

import (
	"context"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/observe"
	"clew/internal/java/boilerplate"
	"clew/internal/java/cover"
	"clew/internal/vm"
)

// A searcher is a worker with what it keeps during one search.
type searcher struct {
	*worker.Worker
	x *exploration
	// ctx is the search's, except while the searcher finishes pending states after it.
	ctx context.Context
	// known is the searcher's own copy of what the archive has seen.
	known   novelty
	tracker tracker
	// refused holds the probes of the runs that finished, but can be no test.
	refused cover.Set
	// initializer is the target of the run for which a static initializer ran the line of the search.
	initializer *input.Target

	// uncharged is the part of steps that the budget has not been told of.
	steps, uncharged int64
	foreign          map[string]int64
	faults           int
	// logsPaths says that the log wants each pick and path.
	logsPaths bool
}

func newSearcher(x *exploration, w *worker.Worker) *searcher {
	return &searcher{
		Worker: w, x: x, ctx: x.ctx, known: newNovelty(x.coverage), tracker: newTracker(x.Flow), refused: cover.NewSet(x.coverage.Probes()),
		foreign: map[string]int64{}, logsPaths: x.Log.Enabled(x.ctx, query.LevelTrace),
	}
}

var prices = budget.Prices{
	StepTime: 5 * time.Nanosecond, Run: 100, TracedStep: 6,
	Quick: budget.QueryPrice{Decided: 8_000, Undecided: 200_000},
	Brief: budget.QueryPrice{Decided: 2_500_000, Undecided: 2_500_000},
	Slow:  budget.QueryPrice{Decided: 10_000_000, Undecided: 10_000_000},
}

// run executes an input, and offers the result to the archive.
func (w *searcher) run(in *input.Input, limits vm.Limits) *execute.Result {
	r := w.Run(w.ctx, in, limits)
	w.steps += r.Steps
	for _, method := range r.Foreign {
		w.foreign[method]++
	}
	if r.Fault != "" {
		w.faults++
		w.x.gap(Unsupported, r.Fault, in.Target)
	}
	// Charges go in batches, since all workers write to one counter. A run with no steps still counts, so that the limit ends every search.
	w.uncharged += max(r.Steps, 1)
	if w.x.Limits.Steps > 0 && w.uncharged > w.x.Limits.Steps>>10 {
		w.x.budget.Charge(w.uncharged)
		w.uncharged = 0
	}
	if w.x.Observe != nil {
		w.x.Observe(r)
	}
	w.x.lineSearch.countRun(w.x.stop)
	if in.Target.Boilerplate != boilerplate.None {
		// It will be no test, so what its set-up covers is still to be found.
		copy(r.Probes, r.Own)
	}
	if r.Status == vm.Cut && r.Called && in.Target.Realistic && !limits.StopAtLimit {
		w.x.archive.addCut(r)
	}
	ending, ok := w.x.endingOf(r)
	if !ok {
		if r.Called && r.Status == vm.Finished {
			w.refused.Union(r.Probes)
		}
		return r
	}
	if w.x.Line != nil {
		w.noteLine(r, ending, limits)
	}
	if r.ReadsWorld && w.known.lacks(r, ending) {
		w.uncharged += observe.Settle(w.ctx, w.Executor, limits)
	}
	isNew := w.known.add(r, ending)
	if isNew {
		w.x.archive.add(r, ending)
		w.tracker.markTested(r)
		if w.x.Progress != nil {
			w.x.Progress(r.Probes, w.x.budget.StepsSpent()+w.uncharged)
		}
	}
	return r
}

// reportGap notes why a path ended early, if it did.
func (w *searcher) reportGap(r *execute.Result) {
	switch {
	case r.Status == vm.Cut:
		w.x.gap(Bound, r.Reason, r.Input.Target)
	case r.Status == vm.Unsupported && r.Fault == "": // A fault is counted with its run.
		w.x.gap(Unsupported, r.Reason, r.Input.Target)
	}
}
