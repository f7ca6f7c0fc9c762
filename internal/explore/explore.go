// Package explore searches a class's inputs for those worth a test.
//
// A search runs on a pool of workers (package worker) until its budget is spent (package budget), under one of two drivers:
//
//   - The symbolic driver (symbolic.go) is classic symbolic execution, in the order that a [search.Strategy] picks,
//     or its concrete-driven variant (concrete.go).
//   - The auto driver (auto.go) mutates concrete inputs, and asks the solver only for the branches that mutation leaves.
//
// Both offer every run to one archive (archive.go), which keeps as findings the inputs that fire a new probe or
// end in a new way. What a search has to pass over is counted as a [Gap], and explain.go gives the likely
// cause of each branch that stays uncovered.
package explore

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/cover"
	"clew/internal/java/flow"
	"clew/internal/logic/solve"
	"clew/internal/vm"
	"clew/search"
)

// Options describe one search.
type Options struct {
	Machine vm.Config
	Space   *input.Space
	// Strategy orders a symbolic search. If it is nil, the search is auto.
	// It must give out only states that are pending. Package strategy checks that of a user's own.
	Strategy search.Strategy
	// Concrete makes a strategy's search concrete-driven, and RandomSeeding starts that from random inputs.
	Concrete, RandomSeeding bool
	// Flow, if set, records which blocks of Machine.Flow are explored and tested, and lets states show their place in that graph.
	Flow *flow.Progress
	// PathAging, if not 0, drops a target path once this many states have been picked on the way to it.
	PathAging int
	// Solvers has one entry for each worker: its external solver, or nil.
	Solvers []*solve.Process

	Seed     uint64
	MaxDepth int
	Limits   budget.Limits
	// Stalled, if set, says how long the search has spent on setting up. That counts neither against the limit on time nor against Patience.
	Stalled func() time.Duration
	// Patience, if not 0, is the time after which the search goes on only while its coverage grows.
	Patience time.Duration
	// EveryPath asks a symbolic search for a finding at the end of each path, new or not.
	EveryPath bool
	// Line, if set, ends the search once it has a good input that runs that line.
	Line *cover.Line
	// Observe, if set, sees each run, on its worker's goroutine.
	Observe func(*execute.Result)

	// Progress, if set, gets the probes of each run that showed its worker something new, from that worker's
	// goroutine. The steps so far are exact for one worker.
	Progress func(probes cover.Set, steps int64)

	Log *slog.Logger
}

// A Result is what a search found.
type Result struct {
	Findings []*Finding
	// Hits run [Options.Line]. There is at most one for each target, and the best comes first.
	Hits []*Finding
	// Cut has some inputs whose calls passed a limit, if the Space is realistic.
	Cut []*input.Input
	// Stop says why the search ended.
	Stop string
	// Paths counts the paths that a symbolic search completed, or the inputs that an auto search ran.
	Paths int64
	Steps int64
	// States counts the states that were added to a strategy's frontier.
	States int64
	// Gaps counts, by cause, what could not be explored.
	Gaps   map[Gap]int
	Solver solve.Stats
	// Faults counts the runs that met a defect of the interpreter. Each is also a gap, whose reason begins with [vm.InternalError].
	Faults int
	// Foreign counts the calls that the JVM answered, by method.
	Foreign map[string]int64
	// Initialized holds the probes that static initializers fired.
	Initialized cover.Set

	evidence evidence
}

// A Gap is a cause that kept the search from part of a method.
type Gap struct {
	Kind   GapKind
	Reason string
	Target *input.Target
}

// A GapKind is a family of causes.
type GapKind uint8

// The kinds of gap.
const (
	Unsupported GapKind = iota
	Bound
	Undecided
)

// The reasons to stop besides the budget, as the user reads them.
var (
	ErrCovered   = errors.New("every reachable branch is covered")
	errExhausted = errors.New("every path within the bounds is explored")
	errAbandoned = errors.New("the strategy picks no more states")
	ErrPlateau   = errors.New("coverage has stopped growing")
)

// An exploration is the state that workers share.
type exploration struct {
	Options
	coverage *cover.Map
	// ctx ends when the search should; stop ends it and gives the reason.
	ctx  context.Context
	stop context.CancelCauseFunc
	// budget is charged the interpreter's steps alone, which is what the user's limit on steps means for a search.
	budget *budget.Budget

	paths      atomic.Int64
	archive    archive
	lineSearch lineSearch

	gapMutex sync.Mutex
	gaps     map[Gap]int
}

// A driver runs on each worker's goroutine until the search ends.
type driver interface {
	drive(*searcher)
}

// NewWorkers returns the workers for a search. The caller owns them, and may go on to lend them to the later stages.
func NewWorkers(opts Options) *worker.Pool {
	return worker.NewPool(worker.Options{Space: opts.Space, Machine: opts.Machine, Solvers: opts.Solvers, Log: opts.Log})
}

// Explore searches until it is done, a limit is reached or ctx ends. In each case it returns what it has found.
// The workers must come from [NewWorkers], for the same Space and Machine.
func Explore(ctx context.Context, pool *worker.Pool, opts Options) *Result {
	x := &exploration{Options: opts, coverage: opts.Machine.Coverage, gaps: map[Gap]int{}}
	x.archive, x.lineSearch.best = newArchive(x.coverage), map[*input.Target]hit{}
	x.budget = budget.Start(opts.Limits)
	x.budget.Stalled = opts.Stalled
	x.ctx, x.stop = x.budget.Watch(ctx)
	defer x.stop(nil)
	if opts.Patience > 0 {
		go x.watchGrowth()
	}

	var d driver
	if opts.Strategy == nil {
		d = newAuto(x)
	} else {
		d = newSymbolic(ctx, x)
	}
	pool.Begin(worker.Stage{Seed: opts.Seed, Prices: prices, Repeatable: x.budget.Repeatable()})
	searchers := make([]*searcher, len(pool.Workers))
	pool.Run(func() { x.stop(nil) }, func(w *worker.Worker) {
		searchers[w.Index] = newSearcher(x, w)
		d.drive(searchers[w.Index])
	})

	result := &Result{
		Findings: x.archive.all(x.coverage), Hits: x.lineSearch.hits(), Stop: x.whyStopped(ctx, d), Gaps: x.gaps, Foreign: map[string]int64{},
		Paths: x.paths.Load(), Initialized: cover.NewSet(x.coverage.Probes()), Solver: pool.End(), Cut: x.archive.cutInputs(),
	}
	result.evidence = x.gatherEvidence(d, ctx.Err() == nil && errors.Is(context.Cause(x.ctx), errExhausted))
	if s, ok := d.(*symbolic); ok {
		result.States = s.frontier.additions
		s.frontier.drain()
	}
	for _, w := range searchers {
		result.Steps += w.steps
		result.Faults += w.faults
		result.evidence.refused.Union(w.refused)
		for method, calls := range w.foreign {
			result.Foreign[method] += calls
		}
		result.Initialized.Union(w.Machine.InitializerProbes())
	}
	return result
}

// whyStopped words the reason for the user. A search that had to pass over something does not claim to have explored everything.
func (x *exploration) whyStopped(outer context.Context, d driver) string {
	cause := context.Cause(x.ctx)
	lost := len(x.Space.Untestable) > 0
	for gap := range x.gaps {
		lost = lost || gap.Kind != Bound && errors.Is(cause, errExhausted)
	}
	lacking := ""
	if a, ok := d.(*auto); ok && x.Space.Realistic && errors.Is(cause, errExhausted) {
		lacking = a.lackingType()
	}
	switch {
	case outer.Err() != nil:
		return "interrupted"
	case lacking != "":
		return "a test has only null for " + lacking
	case lost && (errors.Is(cause, ErrCovered) || errors.Is(cause, errExhausted)):
		return "nothing more can be explored"
	}
	return cause.Error()
}

// watchGrowth stops a search that has run for longer than Patience, and has covered nothing in the latter half of its time.
func (x *exploration) watchGrowth() {
	start, ticker := x.budget.TimeLeft(), time.NewTicker(max(x.Patience/16, time.Millisecond))
	defer ticker.Stop()
	var grew time.Duration
	patience := x.Patience
	for best, version := 0, 0; ; {
		select {
		case <-x.ctx.Done():
			return
		case <-ticker.C:
		}
		var probes cover.Set
		probes, version = x.archive.covered(version)
		spent := start - x.budget.TimeLeft()
		if probes.Count() > best {
			best, grew = probes.Count(), spent
			if x.Space.Realistic && x.coversAllBranches(probes) {
				patience = x.Patience / 4 // What is left is a handler or dead code, and no branch leads the way there.
			}
		}
		if spent > max(patience, 2*grew) {
			x.stop(ErrPlateau)
		}
	}
}

func (x *exploration) coversAllBranches(probes cover.Set) bool {
	covered := x.coverage.Goals(probes)
	for goal := range x.coverage.GoalCount() {
		if x.coverage.IsBranch(goal) && !covered.Has(goal) {
			return false
		}
	}
	return true
}

func (x *exploration) gap(kind GapKind, reason string, t *input.Target) {
	x.gapMutex.Lock()
	defer x.gapMutex.Unlock()
	x.gaps[Gap{kind, reason, t}]++
}
