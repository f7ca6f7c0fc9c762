package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/input/step"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite"
	"clew/internal/suite/junit"
	"clew/internal/suite/rerun"
	"clew/internal/testcase"
)

// answer gives the class's line an outcome other than a test.
func (c *class) answer(outcome report.Outcome, reason string) {
	spot := c.target.Spot
	_, text := c.module.sources.Find(strings.ReplaceAll(c.target.Name, ".", "/"), filepath.Base(spot.File), spot.Line)
	c.summary.Reach = &report.Reach{Source: report.Source{Path: spot.File, Line: spot.Line, Text: text}, Outcome: outcome, Reason: reason}
}

// answerAtOnce reports whether the target is a line of which its files alone show that there is nothing to search for.
func (c *class) answerAtOnce() bool {
	switch spot := c.target.Spot; {
	case spot.Line == 0:
		return false
	case spot.IsStale && c.opts.Incremental:
		c.answer(report.Stale, "the file has changed since it was compiled, so its lines may have moved; compile it again, or give --force")
	case len(spot.Nearest) == 0 && c.target.Size > 0:
		c.answer(report.NoLineNumbers, "the class was compiled without them; compile it with -g, or name a method with -m")
	case len(spot.Nearest) == 0:
		c.answer(report.NoCode, "the file has only declarations; name a class that implements them")
	case spot.Nearest[0] != spot.Line:
		var places []string
		for _, line := range spot.Nearest {
			places = append(places, report.Source{Path: spot.File, Line: line}.String())
		}
		c.answer(report.NoCode, "the nearest is at "+strings.Join(places, " and "))
		c.summary.Reach.Nearest = spot.Nearest
	default:
		if spot.IsStale {
			c.opts.Log.Warn(spot.File + " has changed since it was compiled, so its lines may have moved\ncompile it again")
		}
		return false
	}
	c.summary.Skipped = cmp.Or(c.summary.Skipped, string(c.summary.Reach.Outcome))
	return true
}

// linkable spells a path as the user spelled the target's. IntelliJ makes links only of absolute paths, and passes such a one.
func (c *class) linkable(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && path != "" && filepath.IsAbs(c.target.Spot.File) {
		return absolute
	}
	return path
}

// leadsToLine reports whether a call of some methods may run the scope's line.
func (s *scope) leadsToLine(methods ...*classfile.Method) bool {
	return s.coverage.Reachable(methods).Has(s.line.Goal)
}

// mayRunLine returns the filter for the targets whose tests may run the line. Those are the ones that lead to it, unless
// the line is in code that a test's set-up runs, or that one call may store for another: then any target may.
func (s *scope) mayRunLine(space *input.Space) func(*input.Target) bool {
	var callable, stored []*classfile.Method
	for _, class := range s.subject {
		for _, m := range class.Methods {
			isHidden := !space.Scope.CanName(class.Name)
			if strings.Contains(m.Name, "lambda$") || isHidden && !m.Flags.Has(classfile.Private) && m.Name[0] != '<' {
				stored = append(stored, m)
			}
			isSkipped := slices.ContainsFunc(slices.Concat(space.Skipped, space.Untestable), func(u input.Untestable) bool { return u.Target.Method == m })
			if !isHidden && !isSkipped && m.Flags&(classfile.Private|classfile.Synthetic) == 0 {
				callable = append(callable, m)
			}
		}
	}
	leads := func(t *input.Target) bool { return s.leadsToLine(t.Bodies...) }
	if s.leadsToLine(callable...) && (s.leadsToLine(stored...) || !slices.ContainsFunc(space.Targets, leads)) {
		return func(*input.Target) bool { return true }
	}
	return leads
}

// reachLine is [class.generate] for a line. It leaves at most one test in c.newTests.
func (g *generation) reachLine(ctx, searchCtx context.Context) error {
	line := g.scope.line
	if g.isLineTested() {
		return g.saveEarlier(ctx)
	}
	// The branches on the way to the line guide the search, whether or not they have tests.
	assumed := g.scope.coverage.Goals(nil)
	g.scope.coverage.Assume(nil)
	defer g.scope.coverage.Assume(assumed)
	g.search.Line = line
	mayRun := g.scope.mayRunLine(g.search.Space)
	for _, requests := range []bool{true, false} {
		space := g.search.Space
		hasRequests := slices.ContainsFunc(space.Targets, func(t *input.Target) bool { return step.IsRequest(t.Step) && mayRun(t) })
		if !requests { // What no request can reach gets a direct call, as in [generation.addDirectCalls].
			inputs := g.inputOptions()
			inputs.Requests = false
			space = catalog.NewSpace(g.module.libraryFor(g.target.Class), g.scope.subject, inputs)
			g.search.Space = space
		}
		space.KeepTargets(mayRun)
		for _, t := range space.Targets {
			if g.scope.leadsToLine(t.Bodies...) {
				t.Boilerplate = boilerplate.None // The user has asked for it.
			}
		}
		g.found = explore.Unexplored(space, g.scope.coverage)
		if len(space.Targets) > 0 {
			g.explore(searchCtx)
		}
		if err := context.Cause(ctx); err != nil && (g.opts.DropOnCancel || !errors.Is(err, ctx.Err())) {
			return err // If it is no interrupt, the JVM did not start.
		}
		if err := g.buildLineTest(ctx); err != nil || g.newTests != nil {
			return err
		}
		if !hasRequests || ctx.Err() != nil {
			break
		}
	}
	g.explainLine()
	return g.saveEarlier(ctx)
}

// isLineTested gives the answer if an earlier test runs the line.
func (g *generation) isLineTested() bool {
	line, coverage := g.scope.line, g.scope.coverage
	running := slices.DeleteFunc(slices.Clone(g.kept), func(t *rerun.Test) bool { return !t.Probes.Has(line.Probe) })
	if i := slices.IndexFunc(g.kept, func(t *rerun.Test) bool { return t.Initialized.Has(line.Probe) }); i >= 0 {
		running = append(running, g.kept[i])
	}
	g.summarizeTests(g.newInventory(g.kept), nil)
	if len(running) == 0 {
		return false
	}
	// The best to show is one that is named for the line's method, and that runs most of the line.
	distance := func(t *rerun.Test) int {
		missed := coverage.CountMissed(t.Probes, line.Parts)
		if slices.ContainsFunc(line.Methods, func(m *classfile.Method) bool { return strings.HasPrefix(t.Name, m.Name) }) {
			return missed
		}
		return missed + line.Parts.Count() + 1
	}
	best := slices.MinFunc(running, func(a, b *rerun.Test) int { return distance(a) - distance(b) })
	for _, f := range g.earlier.files {
		if slices.Contains(f.Sound.Tests, best.Member) {
			g.nameTest(report.AlreadyTested, best.Name, f.Path)
		}
	}
	return true
}

// nameTest answers with a test. Its line is filled in by locateTest, once the file is as it will stay.
func (c *class) nameTest(outcome report.Outcome, name, file string) {
	c.answer(outcome, "")
	c.summary.Reach.Test, c.summary.Reach.TestSource.Path = name, c.linkable(file)
}

// locateTest formats the file of the line's test, and finds the test in it.
func (c *class) locateTest(ctx context.Context) error {
	r := c.summary.Reach
	if r == nil || r.Test == "" {
		return nil
	}
	err := c.module.formatTests(ctx, []project.Target{c.target})
	for _, test := range project.ReadTests(r.TestSource.Path).Tests {
		if test.Name == r.Test {
			r.TestSource.Line = test.Line()
		}
	}
	return err
}

// buildLineTest makes a test of the best finding that holds up on the JVM, if any does.
func (g *generation) buildLineTest(ctx context.Context) error {
	const mostTries = 3
	line, coverage := g.scope.line, g.scope.coverage
	d, options, err := g.prepareTests()
	if err != nil {
		return err
	}
	d.ledger, options.OnlyCoverage, options.Minimize = nil, true, true
	// Only the mutants on the line ask for inputs and assertions.
	if g.opts.isAuto() && !g.opts.SuppressOracles {
		mutants := mutant.New(g.scope.subject, mutant.Options{})
		options.Mutation.Mutants, options.Mutation.Killed = mutants, cover.NewSet(len(mutants.All))
		for id, m := range mutants.All {
			if m.Line != g.target.Spot.Line {
				options.Mutation.Killed.Add(id)
			}
		}
	}
	defer coverage.Assume(nil)
	for _, hit := range g.found.Hits[:min(len(g.found.Hits), mostTries)] {
		// The test need cover nothing else. An initializer's line is in no run, so there it keeps what it has.
		others := cover.NewSet(coverage.GoalCount())
		for goal := range coverage.GoalCount() {
			if hit.Probes.Has(line.Probe) && goal != line.Goal && !line.Parts.Has(goal) {
				others.Add(goal)
			}
		}
		coverage.Assume(others)
		// The findings that miss the line can be no test, but they have objects and values to lend.
		findings := slices.DeleteFunc(slices.Clone(g.found.Findings), func(f *explore.Finding) bool { return f.Probes.Has(line.Probe) || !hit.Probes.Has(line.Probe) })
		tests, err := suite.Build(ctx, g.workers, &explore.Result{Findings: append(findings, hit), Initialized: g.found.Initialized}, options)
		if err != nil {
			return err
		}
		coverage.Assume(nil)
		g.summarizeSearch(g.found, tests)
		i := g.bestForLine(tests, !hit.Probes.Has(line.Probe))
		if i < 0 {
			continue
		}
		d.source.Cases, d.source.Fixture = tests.Cases[i:i+1], tests.Fixture
		d.names, err = junit.Names(d.source, d.style)
		g.newTests = &newTests{delivery: d, own: tests.Own[i : i+1], all: tests.All[i : i+1], kept: g.kept, initialized: g.found.Initialized}
		return err
	}
	return nil
}

// bestForLine returns the case that shows most of the line, or -1 if none runs it.
func (g *generation) bestForLine(tests *suite.Suite, isInitializer bool) int {
	line := g.scope.line
	flaws := func(i int) []int {
		return []int{
			g.scope.coverage.CountMissed(tests.All[i], line.Parts), g.scope.coverage.CountMissed(tests.Own[i], line.Parts),
			map[bool]int{true: 1}[tests.Cases[i].Outcome.Kind == testcase.Threw], -len(tests.Kills[i]),
		}
	}
	best := -1
	for i := range tests.Cases {
		if (isInitializer || tests.All[i].Has(line.Probe)) && (best < 0 || slices.Compare(flaws(i), flaws(best)) < 0) {
			best = i
		}
	}
	return best
}

// explainLine says why the search has left no test.
func (g *generation) explainLine() {
	g.summarizeTests(g.newInventory(g.kept), nil)
	miss := g.found.ExplainLine(g.scope.line)
	ranOut := slices.ContainsFunc([]error{budget.ErrTime, budget.ErrSteps, explore.ErrPlateau}, func(err error) bool { return g.found.Stop == err.Error() })
	if g.workers != nil {
		g.summary.Stop = g.found.Stop
		g.summarizeNeeds(g.search.Space, g.workers.Executors(), nil)
	}
	switch {
	case len(g.found.Hits) > 0:
		g.answer(report.NotReached, "an input runs it, but the replay gave no safe and steady test")
	case g.workers == nil:
		g.answer(report.Unreachable, miss.Detail)
	case miss.Cause == explore.Infeasible:
		g.answer(report.Infeasible, "within the bounds, "+miss.Detail)
	case ranOut && miss.Cause != explore.NoInput && miss.Cause != explore.TestLeftOut:
		reason := g.found.Stop + "; " + strings.TrimPrefix(miss.Detail+"; ", g.found.Stop+"; ")
		g.answer(report.OutOfBudget, reason+"a larger -b or --max-steps gives the search more")
	default:
		g.answer(report.NotReached, fmt.Sprintf("%s: %s", miss.Cause, miss.Detail))
	}
}

// saveForLine is [delivery.save] for the one test of a line. It gives the answer too.
func (d *delivery) saveForLine(ctx context.Context) (saved map[string]string, err error) {
	ctx = d.run.finishing(ctx)
	text, err := d.printAll()
	if err != nil {
		return nil, err
	}
	fresh := testfile.Parse(string(text))
	d.readNotes(fresh)
	for _, f := range d.earlier.files {
		// The interpreter cannot act out every test, so the search may find one again.
		if i := slices.IndexFunc(f.Sound.Tests, func(t *testfile.Member) bool { return t.CanonicalBody() == fresh.Tests[0].CanonicalBody() }); i >= 0 {
			d.nameTest(report.AlreadyTested, f.Sound.Tests[i].Name, f.Path)
			return nil, d.saveEarlier(ctx)
		}
	}
	// If the test passes among the earlier ones, it needs no check of its own.
	if i := slices.IndexFunc(d.earlier.files, func(f *earlierFile) bool { return f.Sound == d.source.Earlier }); i >= 0 {
		f := d.earlier.files[i]
		f.Sound, saved, err = d.join(ctx, f, fresh)
		if err == nil && saved != nil {
			d.summary.File, d.summary.TestClass = f.Path, f.QualifiedName(f.Class)
			err = d.saveEarlier(ctx)
		}
		if err == nil && saved != nil && f.Canonical() != f.Sound.Canonical() {
			return nil, fmt.Errorf("%s was edited during the run, and stays as it is\n  run the same command again", f.Path)
		}
	}
	if err == nil && saved == nil {
		saved, err = d.save(ctx)
	}
	if name := saved[d.names[0]]; name != "" {
		d.nameTest(report.Added, name, d.summary.File)
	} else {
		d.answer(report.NotReached, "an input runs it, but its test failed the last check")
	}
	return saved, err
}
