// Package explore searches a class's inputs for those worth a test.
//
// It has two drivers over the same parts. The symbolic driver (symbolic.go) is
// classic symbolic execution, in the order that a [search.Strategy] picks, or its
// concrete-driven variant (concrete.go). The
// auto driver (auto.go) mutates concrete inputs and asks the solver only for the
// branches that mutation leaves. Both run workers that each own a machine and a
// solver chain, and both offer every run to one archive, which keeps the inputs
// that show something new.
package explore

import (
	"context"
	"errors"
	"log/slog"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/java/flow"
	"clew/internal/logic/solve"
	"clew/internal/platform/parallel"
	"clew/internal/vm"
	"clew/search"
)

// LevelTrace is the log level of single paths and queries.
const LevelTrace = slog.LevelDebug - 4

// Options describe one search.
type Options struct {
	Machine vm.Config
	Space   *input.Space
	// Strategy orders a symbolic search. If it is nil, the search is auto.
	// It must give out only states that are pending; package strategy's guards see to that.
	Strategy search.Strategy
	// Concrete makes a strategy's search concrete-driven, and RandomSeeding starts that from random inputs.
	Concrete, RandomSeeding bool
	// Flow, if set, is kept up to date, and lets states show where they stand. It must be of Machine.Flow.
	Flow *flow.Progress
	// PathAging, if not 0, drops a target path once this many states have been picked on the way to it.
	PathAging int
	// Solvers has one entry for each worker: its external solver, or nil.
	Solvers []*solve.Process

	Seed     uint64
	MaxDepth int
	// Zero is no limit for each of these. With a limit on steps and none on time,
	// nothing depends on the clock.
	Budget    time.Duration
	MaxSteps  int64
	MaxMemory int64
	// Stalled, if set, says how long the search has had to wait for its tools. That does not count against Budget.
	Stalled func() time.Duration
	// Patience, if not 0, is the time after which the search goes on only while its coverage grows.
	Patience time.Duration
	// EveryPath asks a symbolic search for a finding at the end of each path, new or not.
	EveryPath bool
	// Observe, if set, sees each run, on its worker's goroutine.
	Observe func(*input.Result)

	// Progress, if set, gets the probes of each run that showed its worker something new, from that worker's
	// goroutine. The steps so far are exact for one worker.
	Progress func(probes cover.Set, steps int64)

	Log *slog.Logger
}

// A Result is what a search found.
type Result struct {
	Findings []*Finding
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
	// Executors are the workers' own, warm for further runs.
	Executors []*input.Executor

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

// The reasons to stop, as the user reads them.
var (
	errCovered   = errors.New("every reachable branch is covered")
	errExhausted = errors.New("every path within the bounds is explored")
	errAbandoned = errors.New("the strategy picks no more states")
	errBudget    = errors.New("the time budget is spent")
	errPlateau   = errors.New("coverage has stopped growing")
	errSteps     = errors.New("the step limit is reached")
	errMemory    = errors.New("the memory limit is reached")
)

// An exploration is the state that workers share.
type exploration struct {
	Options
	coverage *cover.Map
	// ctx ends when the search should; stop ends it and gives the reason.
	ctx  context.Context
	stop context.CancelCauseFunc

	steps, paths atomic.Int64
	archive      archive

	gapMutex sync.Mutex
	gaps     map[Gap]int
}

// A driver runs on each worker's goroutine until the search ends.
type driver interface {
	drive(*worker)
}

// Explore searches until it is done, a limit is reached or ctx ends. In each case it returns what it has found.
func Explore(ctx context.Context, opts Options) *Result {
	x := &exploration{Options: opts, coverage: opts.Machine.Coverage, gaps: map[Gap]int{}}
	x.archive = newArchive(x.coverage)
	x.ctx, x.stop = context.WithCancelCause(ctx)
	defer x.stop(nil)
	if opts.Budget > 0 {
		go x.watchBudget()
	}
	if opts.MaxMemory > 0 {
		go x.watchMemory()
	}

	if opts.Patience > 0 {
		go x.watchGrowth()
	}

	var d driver
	if opts.Strategy == nil {
		d = newAuto(x)
	} else {
		d = newSymbolic(ctx, x)
	}
	workers := make([]*worker, len(opts.Solvers))
	parallel.Run(len(workers), func() { x.stop(nil) }, func(i int) {
		workers[i] = newWorker(x, i)
		d.drive(workers[i])
	})

	result := &Result{
		Findings: x.archive.all(x.coverage), Stop: x.whyStopped(ctx), Gaps: x.gaps, Foreign: map[string]int64{},
		Paths: x.paths.Load(), Initialized: cover.NewSet(x.coverage.Probes()),
	}
	result.evidence = x.gather(d, ctx.Err() == nil && errors.Is(context.Cause(x.ctx), errExhausted))
	if s, ok := d.(*symbolic); ok {
		result.States = s.frontier.additions
		s.frontier.drain()
	}
	for _, w := range workers {
		result.Steps += w.steps
		result.Faults += w.faults
		for method, calls := range w.foreign {
			result.Foreign[method] += calls
		}
		result.Solver.Add(w.solver.Stats())
		w.solver.Close()
		result.Initialized.Union(w.Machine.InitializerProbes())
		result.Executors = append(result.Executors, w.Executor)
	}
	return result
}

// whyStopped claims no more than is so: a search that is done may still have had to pass over something.
func (x *exploration) whyStopped(outer context.Context) string {
	cause := context.Cause(x.ctx)
	lost := len(x.Space.Untestable) > 0
	for gap := range x.gaps {
		lost = lost || gap.Kind != Bound && errors.Is(cause, errExhausted)
	}
	switch {
	case outer.Err() != nil:
		return "interrupted"
	case lost && (errors.Is(cause, errCovered) || errors.Is(cause, errExhausted)):
		return "nothing more can be explored"
	}
	return cause.Error()
}

func (x *exploration) watchBudget() {
	for start, left := time.Now(), x.Budget; left > 0; {
		select {
		case <-x.ctx.Done():
			return
		case <-time.After(left):
		}
		if left = x.Budget - time.Since(start); x.Stalled != nil {
			left += x.Stalled()
		}
	}
	x.stop(errBudget)
}

// watchMemory stops the search while there is still room to write its tests.
func (x *exploration) watchMemory() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-x.ctx.Done():
			return
		case <-ticker.C:
			if metrics.Read(live); live[0].Value.Uint64() > uint64(x.MaxMemory)*6/10 {
				x.stop(errMemory)
			}
		}
	}
}

// watchGrowth stops a search that has used up its patience, and whose latter half has covered nothing.
func (x *exploration) watchGrowth() {
	start, ticker := time.Now(), time.NewTicker(max(x.Patience/16, time.Millisecond))
	defer ticker.Stop()
	var grew time.Duration
	for best, version := 0, 0; ; {
		select {
		case <-x.ctx.Done():
			return
		case <-ticker.C:
		}
		var probes cover.Set
		if probes, version = x.archive.covered(version); probes.Count() > best {
			best, grew = probes.Count(), time.Since(start)
		}
		if time.Since(start) > max(x.Patience, 2*grew) {
			x.stop(errPlateau)
		}
	}
}

func (x *exploration) gap(kind GapKind, reason string, t *input.Target) {
	x.gapMutex.Lock()
	defer x.gapMutex.Unlock()
	x.gaps[Gap{kind, reason, t}]++
}
