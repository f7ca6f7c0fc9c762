package pipeline

import (
	"cmp"
	"log/slog"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/input/catalog"
	"clew/internal/logic/solve"
	"clew/internal/report"
	"clew/internal/vm"
)

// The bounds that depend on the strategy. A symbolic search visits every shape of
// input, so it gets few; like MAZE's, its objects come from constructors alone.
const (
	autoDepth, autoNesting, autoCalls      = 600, 8, 24
	autoStringLength, symbolicStringLength = 48, 20
	symbolicDepth, symbolicNesting         = 200, 4
)

// inputOptions says which inputs the search of a class may build.
func (c *class) inputOptions() catalog.Options {
	o := c.opts
	inputs := catalog.Options{
		Package: c.target.Package, Method: o.Method, MaxArraySize: o.MaxArraySize, NormalFloats: o.NormalFloats,
		NonPublic: !o.PublicOnly, Reflection: o.Reflection, Contracts: !o.IgnoreAnnotations,
		Steering: c.module.steering.Steering, Mockito: c.module.hasMockito, InlineMocks: c.module.inlineMocks,
		MaxStringLength: autoStringLength, MaxNesting: autoNesting, MaxCalls: autoCalls, Realistic: o.isRealistic(),
		LongArrays: !o.ArraySizeGiven, Requests: o.isRealistic() && !o.IgnoreAnnotations && !o.SuppressOracles,
	}
	inputs.Learned = c.module.lessons.project()
	if !o.isAuto() {
		inputs.MaxStringLength, inputs.MaxNesting, inputs.MaxCalls = symbolicStringLength, symbolicNesting, 0
	}
	return inputs
}

func (c *class) limits() budget.Limits {
	return budget.Limits{Time: c.allowance.budget, Steps: c.opts.MaxSteps, Memory: c.run.heap.bytes, Clock: c.run.clock}
}

// searchOptions configures the interpreter and the limits of a class's search. The caller adds its inputs and its strategy.
func (c *class) searchOptions() explore.Options {
	o, m := c.opts, c.module
	depth := symbolicDepth
	if o.isAuto() {
		depth = autoDepth
	}
	search := explore.Options{
		Machine: vm.Config{
			Classes: m.path, Intrinsics: c.intrinsics(), Fallback: m.jvms.fallback, Forbidden: m.steering.Forbidden, Properties: m.properties, Environment: m.variables(),
			Coverage: c.scope.coverage, SeekZeroDivisors: o.CheckDivisionByZero, TracedSteps: o.ReplaySteps,
		},
		Concrete: o.Concrete, RandomSeeding: o.RandomSeeding,
		Solvers: c.run.solvers, Seed: o.Seed, MaxDepth: cmp.Or(o.MaxDepth, depth), EveryPath: !o.Minimize,
		Limits: c.limits(), Patience: c.allowance.guaranteed, Log: o.Log,
	}
	if o.isRealistic() {
		search.Patience = cmp.Or(search.Patience, o.Patience)
		own := c.scope.subject[0].Name
		search.Machine.IsLibrary = func(class string) bool { return m.path.IsLibrary(class, own) }
	}
	if c.scope.tracksBlocks {
		search.Flow, search.Machine.Flow, search.PathAging = c.scope.progress, c.scope.progress.Graph, c.agingLimit()
	}
	return search
}

// agingLimit is the number of picks after which a target path is dropped, or 0 for never.
func (c *class) agingLimit() int {
	switch aging := c.opts.PathAging; {
	case aging == nil || c.opts.PathLength == 0:
		return 0
	case *aging == 0:
		return c.scope.coverage.Count(nil).Instructions
	default:
		return *aging
	}
}

// remindOfBudget tells the user how to end a search that has no limit, if it is not cancelled within a few seconds.
func (c *class) remindOfBudget() (cancel func() bool) {
	isUnlimited := c.limits().IsEndless()
	return time.AfterFunc(5*time.Second, func() {
		if isUnlimited {
			c.run.logOnce(slog.LevelInfo, "no budget", "still searching "+c.target.Name+", with no time budget\n"+
				"Ctrl-C ends the search and keeps the tests found so far; -b SECONDS sets a budget")
		}
	}).Stop
}

// solverFaults are the reasons that point at the solver's program, not at a hard query.
var solverFaults = [...]string{solve.ReasonDied, solve.ReasonGarbage, solve.ReasonBadModel}

// loggedFallbackCalls is how many the log shows. The run record has them all.
const loggedFallbackCalls = 8

func (c *class) logSearch(found *explore.Result, took time.Duration) {
	log, stats := c.opts.Log, found.Solver
	log.Debug("search ended", "class", c.target.Name, "time", took, "paths", found.Paths, "steps", found.Steps,
		"queries", stats.Queries, "sat", stats.Sat, "unsat", stats.Unsat, "solving", stats.Time())
	calls := report.MostFrequentFirst(found.Foreign)
	for _, call := range calls[:min(len(calls), loggedFallbackCalls)] {
		log.Debug("ran on the JVM", "method", call.Name, "calls", call.Count)
	}
	for _, fault := range solverFaults {
		if stats.Unknowns[fault] > 0 {
			c.run.logOnce(slog.LevelWarn, "solver failed", "the solver "+c.run.solverPath+" failed ("+fault+"), so some branches may stay uncovered\n"+
				"check that it runs, or name another with --solver PATH")
		}
	}
	for stage, s := range stats.Stages {
		if s.Time > 0 {
			log.Debug("solver stage", "stage", solve.Stage(stage), "answered", s.Answered, "time", s.Time)
		}
	}
}
