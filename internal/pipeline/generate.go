package pipeline

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"clew/internal/classfile"
	"clew/internal/cover"
	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/junit"
	"clew/internal/mutant"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// generate writes the tests of one class, and fills in its summary.
func (r *run) generate(ctx context.Context, target project.Target, s *tracked, summary *report.Class) (err error) {
	start := time.Now()
	if err := r.track(s, target); err != nil {
		return err
	}
	subject, coverage := s.subject, s.coverage
	if err := r.assumeBaseline(target, s); err != nil {
		return err
	}
	if target.Adds = r.baseline != nil; target.Adds {
		summarizeCoverage(summary, subject, coverage, nil)
		summary.BranchesBefore = new(summary.BranchesCovered)
	}
	space, searchOptions := r.plan(target, subject, coverage)
	searchOptions.Machine.Classes = s.loaded
	searchCtx, finishSearch, err := r.startSearch(ctx, s, &searchOptions)
	if err != nil {
		return err
	}
	// A search that fails still gives the tests that it has found.
	defer func() { err = cmp.Or(finishSearch(), err) }()
	for _, u := range space.Untestable {
		summary.Gaps = append(summary.Gaps, report.Gap{Kind: report.Untestable, Reason: u.Reason, Where: u.Method, Count: 1})
	}
	for _, u := range space.Skipped {
		summary.Gaps = append(summary.Gaps, report.Gap{Kind: report.Skipped, Reason: u.Reason, Where: u.Method, Count: 1})
	}
	if len(space.Targets) == 0 {
		summary.Stop = "it has no public method that a test can call"
		summarizeCoverage(summary, subject, coverage, nil)
		detail(summary, s, explore.Unexplored(space, coverage), &suite.Suite{}, nil)
		r.advise(summary, space, nil, coverage, nil)
		return r.summarizePaths(target, s, nil, summary)
	}

	mutation := r.planMutation(subject, &searchOptions, start)
	progress := timeline{start: time.Now()}
	live := r.Meter.watch(coverage)
	searchOptions.Progress = func(probes cover.Set, steps int64) {
		if live(probes); r.Timeline || r.Stats {
			progress.note(probes, steps)
		}
	}
	searchOptions.Stalled = func() time.Duration { return r.fallback.Stalled(progress.start) }
	found := r.explore(searchCtx, target, searchOptions)
	if err := context.Cause(ctx); err != nil && !errors.Is(err, ctx.Err()) {
		return err // Not an interrupt: the JVM did not start.
	}
	searched := time.Now()
	r.logSearch(target, found, searched.Sub(start))
	start = start.Add(searchOptions.Stalled())
	if r.allowance = r.allowance.afterSearch(searched.Sub(start)); !mutation.Deadline.IsZero() {
		mutation.Deadline = start.Add(r.allowance.budget)
	}
	if r.Timeline || r.Stats {
		summary.Timeline = progress.samples(r.Method, subject, coverage, found.Initialized)
	}

	// What was found is written even after an interrupt.
	placement, err := project.Place(r.module.Tests, target, r.MAZENames, r.taken)
	if err != nil {
		return err
	}
	source, style := r.printing(target)
	source.ClassName, style.SuppressOracles, style.PropagateUnexpected = placement.ClassName, r.SuppressOracles, r.PropagateUnexpected
	checker, err := junit.NewChecker(source, style)
	if err != nil {
		return err
	}
	tests, err := suite.Build(ctx, found, suite.Options{
		Coverage: coverage, Space: space, JVM: r.jvm, Printable: checker.Check,
		Mutation: mutation, MayVary: suite.MayVary(subject), Minimize: r.Minimize, OnlyCoverage: target.Adds, Deadline: r.deadline(start, mutation), Log: r.Log,
	})
	if err != nil {
		return err
	}
	r.Log.Debug("suite built", "class", target.Name, "findings", len(found.Findings), "tests", len(tests.Cases), "time", time.Since(searched))
	if r.Stats {
		defer func() { summary.Stats = stats(r.lastFinish, progress.start, searched, found, tests, summary.Timeline) }()
	}
	summarizeCoverage(summary, subject, coverage, tests.Probes)
	r.logUncovered(coverage, tests.Probes)
	r.logSurvivors(mutation.Mutants, tests.Survivors)
	summarize(summary, found, tests)
	if err := r.summarizePaths(target, s, tests.Probes, summary); err != nil {
		return err
	}
	names := checker.Names(tests.Cases)
	summary.Bugs = possibleBugs(tests.Cases, names)
	detail(summary, s, found, tests, names)
	r.advise(summary, space, found.Executors, coverage, tests.Probes)
	if source.Cases, source.Fixture = tests.Cases, tests.Fixture; len(source.Cases) == 0 {
		return nil
	}
	return r.write(target, placement, source, style, summary)
}

// write saves a class's tests, under another name if a person's file has appeared at the placement.
func (r *run) write(target project.Target, placement project.Placement, source junit.Suite, style junit.Options, summary *report.Class) error {
	for {
		text, err := junit.Print(source, style)
		if err != nil {
			return err
		}
		if err = placement.Write(text); !errors.Is(err, project.ErrOccupied) {
			if err == nil {
				summary.File, summary.Displaced = placement.Path, placement.Displaced
				summary.TestClass = strings.TrimPrefix(target.Package+"."+placement.ClassName, ".")
			}
			return err
		}
		if placement, err = project.Place(r.module.Tests, target, r.MAZENames, r.taken); err != nil {
			return err
		}
		source.ClassName = placement.ClassName
	}
}

// patience is how long a search without a limit may run before the user is told how to end it.
const patience = 5 * time.Second

func (r *run) explore(ctx context.Context, target project.Target, opts explore.Options) *explore.Result {
	defer r.remindOfBudget(target)()
	return explore.Explore(ctx, opts)
}

func (r *run) remindOfBudget(target project.Target) (cancel func() bool) {
	return time.AfterFunc(patience, func() {
		if r.allowance.budget == 0 && r.MaxSteps == 0 {
			r.unbounded.Do(func() {
				r.Log.Info("still searching " + target.Name + ", with no time budget\n" +
					"Ctrl-C ends the search and keeps the tests found so far; -b SECONDS sets a budget")
			})
		}
	}).Stop
}

// The bounds that depend on the strategy. A symbolic search visits every shape of
// input, so it gets few; like MAZE's, its objects come from constructors alone.
const (
	autoDepth, autoNesting, autoCalls      = 600, 8, 24
	autoStringLength, symbolicStringLength = 48, 20
	symbolicDepth, symbolicNesting         = 200, 4
)

func (r *run) plan(target project.Target, subject []*classfile.Class, coverage *cover.Map) (*input.Space, explore.Options) {
	bounds, opts := r.outline(target, coverage)
	opts.Space = input.NewSpace(r.libraryFor(target.Class), subject, bounds)
	return opts.Space, opts
}

// outline is plan, short of the Space.
func (r *run) outline(target project.Target, coverage *cover.Map) (input.Options, explore.Options) {
	bounds := input.Options{
		Package: target.Package, Method: r.Method, MaxArraySize: r.MaxArraySize, NormalFloats: r.NormalFloats,
		NonPublic: !r.MAZENames, Reflection: r.Reflection,
		MaxStringLength: autoStringLength, MaxNesting: autoNesting, MaxCalls: autoCalls,
	}
	bounds.Contracts, bounds.Steering = !r.MAZENames, r.steering.Steering
	_, bounds.Mockito = r.mockito()
	_, properties := r.Steering.Options()
	opts := explore.Options{
		Machine: vm.Config{
			Classes: r.path, Intrinsics: jdk.Intrinsics(), Fallback: r.fallback, Forbidden: r.steering.Forbidden, Properties: properties,
			Coverage: coverage, SeekZeroDivisors: r.CheckDivisionByZero,
		},
		Solvers: r.solvers, Seed: r.Seed, MaxDepth: autoDepth, EveryPath: !r.Minimize,
		Budget: r.allowance.budget, Patience: r.allowance.patience, MaxSteps: r.MaxSteps, MaxMemory: r.MaxMemory, Log: r.Log,
	}
	if !r.isAuto() {
		opts.MaxDepth = symbolicDepth
		bounds.MaxStringLength, bounds.MaxNesting, bounds.MaxCalls = symbolicStringLength, symbolicNesting, 0
	}
	if r.MaxDepth > 0 {
		opts.MaxDepth = r.MaxDepth
	}
	return bounds, opts
}

// planMutation gives the search for mutants' killers its part of the limits. The pure strategies
// have none, and it would be wasted on tests that assert nothing, or that are kept only for their coverage.
func (r *run) planMutation(subject []*classfile.Class, search *explore.Options, start time.Time) suite.Mutation {
	if !r.isAuto() || r.SuppressOracles || r.baseline != nil {
		return suite.Mutation{}
	}
	mutation := suite.Mutation{Mutants: mutant.New(subject), Seed: r.Seed, MaxSteps: r.MaxSteps}
	if r.allowance.budget > 0 {
		// Coverage grows ever more slowly, so the last third of the time adds little to it.
		search.Budget = max(r.allowance.budget/2, r.allowance.budget*2/3-time.Since(start))
		mutation.Deadline = start.Add(r.allowance.budget)
	}
	return mutation
}

// deadline is when a class's tests should be ready, or zero if there is no budget.
func (r *run) deadline(start time.Time, mutation suite.Mutation) time.Time {
	const afterSearch = 1600 * time.Millisecond
	if r.allowance.budget == 0 {
		return time.Time{}
	}
	deadline := start.Add(r.allowance.budget + afterSearch)
	if soon := time.Now().Add(2 * afterSearch); mutation.Mutants == nil && soon.Before(deadline) {
		return soon // The search ended early, or was interrupted.
	}
	return deadline
}
