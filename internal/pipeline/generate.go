package pipeline

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/jvm"
	"clew/internal/project"
	"clew/internal/project/baseline"
	"clew/internal/report"
	"clew/internal/suite"
	"clew/internal/suite/junit"
	"clew/internal/suite/rerun"
)

// A generation is the search for one class's tests. It owns the workers' interpreters, which take most of a run's memory,
// so nothing that outlives [class.generate] may point to it.
type generation struct {
	*class
	// budgetStart is when the class's budget began, on the run's clock, moved on by the time that is not charged to it.
	budgetStart time.Time
	// share is the part of its time that the search for coverage really had.
	share    float64
	search   explore.Options
	mutation suite.Mutation
	// kept are the earlier tests that still hold, and ledger has what they cover and kill. It is nil if there are none.
	kept   []*rerun.Test
	ledger *rerun.Ledger

	// workers do the search, and stay warm to shrink the tests and to run the mutants.
	workers  *worker.Pool
	found    *explore.Result
	timeline timeline
}

// generate searches the class, and leaves the tests that it has built in c.newTests.
func (c *class) generate(ctx context.Context) (err error) {
	g := &generation{class: c, budgetStart: c.run.clock.Now()}
	if err := cmp.Or(c.earlier.err, c.loadScope()); err != nil {
		return err
	}
	if err := c.assumeBaseline(); err != nil {
		return err
	}
	space := catalog.NewSpace(c.module.libraryFor(c.target.Class), c.scope.subject, c.inputOptions())
	space.FixesDefaults = space.Realistic && c.scope.line == nil && suite.DependsOnDefaults(c.scope.subject)
	g.search = c.searchOptions()
	g.search.Space, g.search.Machine.Classes = space, c.scope.loaded
	searchCtx, stopStrategy, err := c.startStrategy(ctx, &g.search)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(stopStrategy(), err) }()

	beforeEarlier := c.run.clock.Now()
	g.mutation = c.newMutation()
	if err := g.assumeEarlier(ctx); err != nil {
		return err
	}
	g.budgetStart = g.budgetStart.Add(c.run.clock.Since(beforeEarlier))
	if c.summary.HasChanged() {
		c.summary.Stop = "its behaviour has changed"
		c.earlier.describe(&c.summary)
		c.summarizeTests(g.newInventory(g.kept), nil)
		c.summary.Tests += len(c.summary.Changes)
		return nil
	}
	if c.scope.line != nil {
		return g.reachLine(ctx, searchCtx)
	}
	c.summary.AddGaps(untestableGaps(space))
	if len(space.Targets) == 0 {
		return g.keepEarlierOnly(ctx)
	}

	kills := c.module.jvms.kills()
	g.explore(searchCtx)
	if err := context.Cause(ctx); err != nil && (g.opts.DropOnCancel || !errors.Is(err, ctx.Err())) {
		return err // If it is no interrupt, the JVM did not start.
	}
	return g.buildTests(ctx, kills) // What was found is written even after an interrupt.
}

// assumeBaseline makes what the team's own tests cover count as covered.
func (c *class) assumeBaseline() error {
	if c.run.baseline == nil {
		return nil
	}
	goals, err := c.run.baseline.Covered(c.scope.coverage, c.scope.subject, c.module.path.Bytes)
	switch {
	case errors.Is(err, baseline.ErrStale):
		c.opts.Log.Warn(c.target.Name + ": " + err.Error() + ", and is ignored for it\nrun your tests again, with JaCoCo")
	case err != nil:
		return err
	default:
		c.scope.coverage.Assume(goals)
	}
	c.scope.countCoverage(&c.summary, nil)
	c.summary.BranchesBefore = new(c.summary.BranchesCovered)
	return nil
}

// newMutation lists the mutants to kill. Only auto seeks them, and they would be
// wasted on tests that assert nothing, or that are kept only for their coverage. A line picks its own.
func (c *class) newMutation() suite.Mutation {
	if !c.opts.isAuto() || c.opts.SuppressOracles || c.run.baseline != nil || c.scope.line != nil {
		return suite.Mutation{}
	}
	mutants := mutant.New(c.scope.subject, mutant.Options{Handwritten: c.opts.isRealistic() && c.opts.Method == "", Values: c.opts.isRealistic()})
	return suite.Mutation{Mutants: mutants, Seed: c.opts.Seed, MaxSteps: c.opts.MaxSteps}
}

// assumeEarlier makes what the earlier tests cover and kill count as done.
func (g *generation) assumeEarlier(ctx context.Context) error {
	e, summary := g.earlier, &g.summary
	if len(e.files) == 0 {
		return nil
	}
	summary.Changes, summary.Accepted = e.changes, g.opts.Accept && len(e.changes) > 0
	mutants := g.mutation.Mutants
	if summary.HasChanged() {
		mutants = nil
	} else {
		summary.Removed = e.removed
	}
	if summary.Accepted {
		if err := g.accept(ctx); err != nil {
			return err
		}
	}
	// If an interrupt cut this short, the tests found later would look new.
	ledger := rerun.New(g.search.Machine, g.scope.classes, mutants, g.module.inlineMocks)
	for _, f := range e.files {
		if err := g.reviewBugs(g.run.finishing(ctx), f); err != nil {
			return err
		}
		g.kept = append(g.kept, ledger.Add(g.run.finishing(ctx), f.Sound, f.Classes, f.Author != project.ByPerson)...)
	}
	g.logObstacles(g.kept)
	e.indexBugs(g.kept)
	if len(g.kept) > 0 {
		g.ledger, g.mutation.Killed, summary.Kept = ledger, ledger.Killed.Clone(), new(len(g.kept))
		g.scope.coverage.Assume(g.scope.coverage.Goals(ledger.Probes))
	}
	return nil
}

// keepEarlierOnly ends a class that has nothing to search.
func (g *generation) keepEarlierOnly(ctx context.Context) error {
	coverage := g.scope.coverage
	g.summary.Stop = "it has no public method that a test can call"
	tests := g.newInventory(g.kept)
	g.summarizeTests(tests, explore.Unexplored(g.search.Space, coverage).Explain(coverage.Goals(nil)))
	g.summarizeNeeds(g.search.Space, nil, nil)
	g.noteErrors(nil)
	return cmp.Or(g.saveEarlier(ctx), g.summarizePaths(tests.probes))
}

// explore runs the search for coverage, in its share of the budget.
func (g *generation) explore(ctx context.Context) {
	clock, budget := g.run.clock, g.allowance.budget
	g.search.Limits.Time = budget
	sharesBudget := g.mutation.Mutants != nil && budget > 0
	if sharesBudget {
		// Coverage grows ever more slowly, so the last third of the time is better spent on mutants.
		g.search.Limits.Time = budget * 2 / 3
	}
	wantsTimeline := g.opts.Timeline || g.opts.Stats
	g.timeline.start = time.Now()
	showProgress := g.opts.Meter.watch(g.scope.coverage)
	g.search.Progress = func(probes cover.Set, steps int64) {
		showProgress(probes)
		if wantsTimeline {
			g.timeline.note(probes, steps)
		}
	}

	defer g.remindOfBudget()()
	g.workers = explore.NewWorkers(g.search)
	began, shortfall := clock.Now(), clock.Shortfall()
	planning := began.Sub(g.budgetStart)
	refund := g.refundOfSetUp(planning)
	g.search.Stalled = func() time.Duration { return refund() - planning }
	g.found = explore.Explore(ctx, g.workers, g.search)
	g.timeline.end = time.Now()
	g.share = shareOf(clock.Since(began), clock.Shortfall()-shortfall)

	g.logSearch(g.found, g.timeline.end.Sub(g.started))
	g.budgetStart = g.budgetStart.Add(refund())
	g.allowance = g.allowance.afterSearch(clock.Since(g.budgetStart))
	if sharesBudget {
		g.mutation.Deadline = g.budgetStart.Add(g.allowance.budget)
	}
	if wantsTimeline {
		g.summary.Timeline = g.timeline.samples(g.scope, g.opts.Method, g.found.Initialized)
	}
}

// refundOfSetUp returns a function that says how much time the class gets back so far, for its planning, its static
// initializers and the start of the fallback's JVM. The budget allows a tenth for those, so the usual class gets none.
func (g *generation) refundOfSetUp(planning time.Duration) func() time.Duration {
	fallback, executors := g.module.jvms.fallback, g.workers.Executors()
	stalledBefore, allowed := fallback.Stalled(), g.search.Limits.Time/10
	for _, e := range executors {
		e.SetUpTime.Clock = g.run.clock
	}
	most := time.Duration(math.MaxInt64)
	if end := g.run.schedule.end(); !end.IsZero() {
		most = planning + max(0, time.Until(end)-g.search.Limits.Time)
	}
	return func() time.Duration {
		var initializing time.Duration
		for _, e := range executors {
			initializing = max(initializing, e.SetUpTime.Total())
		}
		return min(max(0, planning+initializing+fallback.Stalled()-stalledBefore-allowed), most)
	}
}

// prepareTests returns what it takes to build tests from the search's findings, and to deliver them.
func (g *generation) prepareTests() (*delivery, suite.Options, error) {
	space, coverage := g.search.Space, g.scope.coverage
	d := g.newDelivery()
	if err := d.place(); err != nil {
		return nil, suite.Options{}, err
	}
	d.ledger, d.style.SuppressOracles, d.style.PropagateUnexpected = g.ledger, g.opts.SuppressOracles, g.opts.PropagateUnexpected
	checker, err := junit.NewChecker(d.source, d.style)
	if err != nil {
		return nil, suite.Options{}, err
	}
	return d, suite.Options{
		Coverage: coverage, Space: space, JVM: jvm.NewPatient(g.module.jvms.replay), Printable: checker.Check, Restate: checker.Restate,
		Manual: g.newManual(), Mutation: g.mutation, Minimize: g.opts.Minimize,
		OnlyCoverage: g.run.baseline != nil || len(g.kept) > 0 && len(untestedMethods(space, coverage)) == 0, Log: g.opts.Log,
		Clock: g.run.clock, Deadline: g.deadline(), Cutoff: g.cutoff(),
	}, nil
}

// buildTests selects, shrinks, sharpens and replays what the search has found. kills is as for noteSetbacks.
func (g *generation) buildTests(ctx context.Context, kills int) error {
	space, coverage, found := g.search.Space, g.scope.coverage, g.found
	d, options, err := g.prepareTests()
	if err != nil {
		return err
	}
	untested := untestedMethods(space, coverage)
	withLaws := options
	if !g.opts.SuppressOracles {
		withLaws.Laws, withLaws.SeeksHazards = space.Laws, space.Realistic
	}
	tests, err := suite.Build(ctx, g.workers, found, withLaws)
	if err == nil {
		err = g.addDirectCalls(ctx, tests, options)
	}
	if err != nil {
		return err
	}
	g.opts.Log.Debug("suite built", "class", g.target.Name, "findings", len(found.Findings), "tests", len(tests.Cases), "time", time.Since(g.timeline.end))
	d.source.Cases, d.source.Fixture = tests.Cases, tests.Fixture
	d.names, err = junit.Names(d.source, d.style)
	if err != nil {
		return err
	}
	for _, c := range tests.Cases {
		call := c.Test.Last().Member
		d.untested = append(d.untested, untested[call.Name+call.Desc])
	}

	g.logUncovered(tests.Probes)
	g.summarizeSearch(found, tests)
	g.summarizeNeeds(space, g.workers.Executors(), tests.Probes)
	g.noteSetbacks(tests, kills)
	if g.opts.Stats {
		g.summary.Stats = newStats(g.run.schedule.lastFinish, g.timeline.start, g.timeline.end, len(g.workers.Workers), found, tests, g.summary.Timeline)
	}
	g.newTests = &newTests{
		delivery: d, own: tests.Own, all: tests.All, kills: tests.Kills, untried: tests.Untried, mutants: g.mutation.Mutants,
		kept: g.kept, initialized: found.Initialized, misses: found.Explain(coverage.Goals(nil)), errors: tests.Errors,
	}
	return nil
}

// deadline is when the class's tests should be ready, or zero if there is no budget.
func (g *generation) deadline() time.Time {
	const afterSearch = 1600 * time.Millisecond
	if g.allowance.budget == 0 {
		return time.Time{}
	}
	deadline := g.budgetStart.Add(g.allowance.budget + afterSearch)
	if soon := g.run.clock.Now().Add(2 * afterSearch); g.mutation.Mutants == nil && soon.Before(deadline) {
		return soon // The search ended early, or was interrupted.
	}
	return deadline
}

// cutoff is when the run has to end, by the wall clock, or zero if it may take the time that its replays need.
func (g *generation) cutoff() time.Time {
	// JUGE and comparisons hold each class to its budget.
	if g.opts.Replace && !g.opts.FlatOutput && g.opts.Budget > 0 {
		return g.deadline()
	}
	return g.run.schedule.end()
}

// untestedMethods returns, by name and descriptor, the methods to test of which nothing counts as covered yet.
func untestedMethods(space *input.Space, coverage *cover.Map) map[string]*classfile.Method {
	covered := map[*classfile.Method]bool{}
	for goal := range coverage.Goals(nil).All() {
		_, method, _ := coverage.Describe(goal)
		covered[method] = true
	}
	untested := map[string]*classfile.Method{}
	for _, t := range space.Targets {
		if !slices.ContainsFunc(t.Bodies, func(body *classfile.Method) bool { return covered[body] }) {
			untested[t.Method.Name+t.Method.Desc] = t.Method
		}
	}
	return untested
}

// newTests are what a generation leaves for the second half of its class.
type newTests struct {
	*delivery
	// For each case, these have the probes that its last call fires, and those that all of it does.
	own, all []cover.Set
	// kills lists, for each case, those of the mutants that are credited to it.
	kills   [][]int
	untried []int
	mutants *mutant.Set

	kept        []*rerun.Test
	initialized cover.Set // the probes that static initializers fire
	misses      []explore.Miss
	errors      []string // see [suite.Suite.Errors]
}

// deliver saves the tests, and sums up those that the class then has.
func (n *newTests) deliver(ctx context.Context) error {
	began := time.Now()
	save := n.save
	if n.scope.line != nil {
		save = n.saveForLine
	}
	saved, err := save(ctx)
	if stats := n.summary.Stats; stats != nil {
		stats.Phases = append(stats.Phases, report.Phase{Name: report.Checking, Seconds: time.Since(began).Seconds()})
	}
	tests := n.newInventory(n.kept)
	tests.probes.Union(n.initialized)
	for i, name := range n.names {
		c := n.source.Cases[i]
		if saved[name] != "" {
			tests.addCase(saved[name], c, n.own[i], n.all[i])
			if !n.hasRows[name] && slices.Index(n.names, name) < i {
				tests.merged++
			}
		}
		if test := n.noted[name]; test != nil {
			tests.addFlaw(cmp.Or(saved[name], n.earlier.unnotedTest(c)), c, test)
		}
	}
	n.summarizeTests(tests, n.misses)
	n.withdrawFullCoverage()
	n.summarizeStrength(n.mutants, n.killed(saved), n.untried)
	if n.mutants != nil && n.opts.isRealistic() {
		n.summary.TestsThatCheckNothing = n.countEmptyTests()
	}
	n.noteErrors(n.errors)
	return cmp.Or(err, n.summarizePaths(tests.probes))
}

// killed returns the mutants that the class's tests kill, given the new ones that were saved.
func (n *newTests) killed(saved map[string]string) cover.Set {
	if n.mutants == nil {
		return nil
	}
	killed := cover.NewSet(len(n.mutants.All))
	if n.ledger != nil {
		killed.Union(n.ledger.Killed)
	}
	for i, name := range n.names {
		for _, id := range n.kills[i] {
			if saved[name] != "" {
				killed.Add(id)
			}
		}
	}
	return killed
}
