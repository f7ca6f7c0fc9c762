package pipeline

import (
	"cmp"
	"context"
	"errors"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite"
	"clew/internal/suite/junit"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// generate searches one class, and fills in its summary. It returns the function that writes the tests, if it got that far.
func (r *run) generate(ctx context.Context, target project.Target, earlier *earlierTests, s *tracked, summary *report.Class) (deliver func() error, err error) {
	start := time.Now()
	if err := cmp.Or(earlier.err, r.track(s, target)); err != nil {
		return nil, err
	}
	subject, coverage := s.subject, s.coverage
	if err := r.assumeBaseline(target, s); err != nil {
		return nil, err
	}
	if r.baseline != nil {
		summarizeCoverage(summary, subject, coverage, nil)
		summary.BranchesBefore = new(summary.BranchesCovered)
	}
	space, searchOptions := r.plan(target, subject, coverage)
	searchOptions.Machine.Classes = s.loaded
	searchCtx, finishSearch, err := r.startSearch(ctx, s, &searchOptions)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(finishSearch(), err) }()

	planned := time.Now()
	mutation, d := r.newMutation(subject), delivery{target: target, earlier: earlier}
	kept, err := r.startFrom(ctx, &d, s, searchOptions.Machine, &mutation, summary)
	if err != nil {
		return nil, err
	}
	start = start.Add(time.Since(planned)) // The earlier tests take none of the budget.
	if summary.HasChanged() {
		summary.Stop = "its behaviour has changed"
		earlier.describe(summary)
		summarizeTests(summary, s, nil, newTally(coverage, kept))
		summary.Tests += len(summary.Changes)
		return nil, nil
	}
	for _, u := range space.Untestable {
		summary.Gaps = append(summary.Gaps, report.Gap{Kind: report.Untestable, Reason: u.Reason, Where: u.Method, Count: 1})
	}
	for _, u := range space.Skipped {
		summary.Gaps = append(summary.Gaps, report.Gap{Kind: report.Skipped, Reason: u.Reason, Where: u.Method, Count: 1})
	}
	if len(space.Targets) == 0 {
		summary.Stop = "it has no public method that a test can call"
		all := newTally(coverage, kept)
		summarizeTests(summary, s, explore.Unexplored(space, coverage).Explain(coverage.Goals(nil)), all)
		r.advise(summary, space, nil, coverage, nil)
		_, err := r.deliver(ctx, d, summary)
		return nil, cmp.Or(err, r.summarizePaths(target, s, all.probes, summary))
	}

	r.shareBudget(&mutation, &searchOptions, start)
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
		return nil, err // Not an interrupt: the JVM did not start.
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
	if d.placement, err = r.place(target); err != nil {
		return nil, err
	}
	d.source, d.style = r.printing(target)
	d.source.ClassName, d.style.SuppressOracles, d.style.PropagateUnexpected = d.placement.ClassName, r.SuppressOracles, r.PropagateUnexpected
	checker, err := junit.NewChecker(d.source, d.style)
	if err != nil {
		return nil, err
	}
	untested := untestedMethods(space, coverage)
	tests, err := suite.Build(ctx, found, suite.Options{
		Coverage: coverage, Space: space, JVM: r.jvm, Printable: checker.Check,
		Mutation: mutation, MayVary: suite.MayVary(subject), Minimize: r.Minimize, OnlyCoverage: r.baseline != nil || len(kept) > 0 && len(untested) == 0,
		Deadline: r.deadline(start, mutation), Log: r.Log,
	})
	if err != nil {
		return nil, err
	}
	r.Log.Debug("suite built", "class", target.Name, "findings", len(found.Findings), "tests", len(tests.Cases), "time", time.Since(searched))
	d.source.Cases, d.source.Fixture = tests.Cases, tests.Fixture
	names := checker.Names(tests.Cases)
	d.untested = map[string]*classfile.Method{}
	for i, c := range tests.Cases {
		call := c.Test.Last().Member
		d.untested[names[i]] = untested[call.Name+call.Desc]
	}
	summarizeCoverage(summary, subject, coverage, tests.Probes)
	r.logUncovered(coverage, tests.Probes)
	r.logSurvivors(mutation.Mutants, tests.Survivors)
	summarize(summary, found, tests)
	r.advise(summary, space, found.Executors, coverage, tests.Probes)
	if r.Stats {
		summary.Stats = stats(r.lastFinish, progress.start, searched, found, tests, summary.Timeline)
	}
	// The rest runs beside the next search, so it must not hold on to this one's machines and inputs.
	misses, initialized, own, whole := found.Explain(coverage.Goals(nil)), found.Initialized, tests.Own, tests.All
	return func() error {
		began := time.Now()
		saved, err := r.deliver(ctx, d, summary)
		if r.Stats {
			summary.Stats.Phases = append(summary.Stats.Phases, report.Phase{Name: report.Checking, Seconds: time.Since(began).Seconds()})
		}
		all := newTally(coverage, kept)
		all.probes.Union(initialized)
		for i, name := range names {
			if saved[name] != "" {
				all.addCase(saved[name], d.source.Cases[i], own[i], whole[i])
			}
		}
		summarizeTests(summary, s, misses, all)
		return cmp.Or(err, r.summarizePaths(target, s, all.probes, summary))
	}, nil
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

// newMutation lists the mutants to kill. The pure strategies have none, and they would be
// wasted on tests that assert nothing, or that are kept only for their coverage.
func (r *run) newMutation(subject []*classfile.Class) suite.Mutation {
	if !r.isAuto() || r.SuppressOracles || r.baseline != nil {
		return suite.Mutation{}
	}
	return suite.Mutation{Mutants: mutant.New(subject), Seed: r.Seed, MaxSteps: r.MaxSteps}
}

// shareBudget gives the search for mutants' killers its part of the time.
func (r *run) shareBudget(mutation *suite.Mutation, search *explore.Options, start time.Time) {
	if mutation.Mutants != nil && r.allowance.budget > 0 {
		// Coverage grows ever more slowly, so the last third of the time adds little to it.
		search.Budget = max(r.allowance.budget/2, r.allowance.budget*2/3-time.Since(start))
		mutation.Deadline = start.Add(r.allowance.budget)
	}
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
