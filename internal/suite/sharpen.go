package suite

import (
	"context"
	"slices"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input/observe"
	"clew/internal/input/step"
	"clew/internal/suite/sharpen"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// sharpen adds the candidates that kill further mutants, drops those that are then needless, and gives the rest
// their checks and their order. The end of interruptible stops only the search for killers.
func (b *builder) sharpen(ctx, interruptible context.Context, candidates []*candidate) []*candidate {
	opts := sharpen.Options{
		Space: b.Space, Workers: b.workers, Mutants: b.Mutation.Mutants, Killed: b.Mutation.Killed, Seed: b.Mutation.Seed,
		Limits: budget.Limits{Time: budget.TimeUntil(b.Clock, b.Mutation.Deadline), Steps: b.Mutation.MaxSteps, Clock: b.Clock}, Log: b.Log,
	}
	findings := make([]*explore.Finding, len(candidates))
	for i, c := range candidates {
		// Mutants alone are no reason to give a class a fixture.
		opts.Tolerated, findings[i] = max(opts.Tolerated, c.harm()), &c.Finding
	}
	session := sharpen.New(ctx, opts)
	tests := session.TestsOf(findings)
	for i, c := range candidates {
		c.sharpened = tests[i]
		if c.showsProperties && c.sharpened != nil {
			c.sharpened.Preferred = true
		}
	}
	if opts.Mutants != nil {
		candidates = append(candidates, b.withoutPins(ctx, b.candidatesOf(ctx, session.Kill(interruptible, tests, b.findings, b.spares)))...)
	}

	for _, c := range candidates {
		b.updateGoals(c)
	}
	prune := func() {
		limit := b.startStage(b.timeFor(checkTime))
		candidates = b.withoutRedundant(candidates, func(t *sharpen.Test, others []*sharpen.Test) bool { return session.Release(t, others, limit) })
		arrange(candidates)
	}
	prune()
	if opts.Mutants != nil && b.Space.Realistic && b.strengthen(ctx, interruptible, session, candidates) {
		prune()
	}

	tests = tests[:0]
	for _, c := range candidates {
		tests = append(tests, c.sharpened)
	}
	checks := session.ChooseChecks(tests, b.startStage(b.timeFor(checkTime)))
	kills := session.Kills()
	b.suite.Untried = session.Untried
	b.workers.Share(len(candidates), func(w *worker.Worker, i int) {
		if c := candidates[i]; c.sharpened != nil {
			c.addChecks(ctx, w, checks[i])
			c.test.ShowsProperties, c.test.Guarded, c.kills = c.showsProperties, c.sharpened.Guarded, kills[c.sharpened]
		}
	})
	if opts.Mutants != nil && b.Space.Realistic && !b.OnlyCoverage {
		candidates = append(candidates, b.specialValues(ctx, interruptible, session, candidates)...)
		arrange(candidates)
	}
	return candidates
}

// strengthen gives candidates more telling values, and reports whether any has changed; see [sharpen.Session.Strengthen].
func (b *builder) strengthen(ctx, interruptible context.Context, session *sharpen.Session, candidates []*candidate) bool {
	tests := make([]*sharpen.Test, len(candidates))
	for i, c := range candidates {
		if !b.standsForPath(c) {
			tests[i] = c.sharpened
		}
	}
	stageTime := b.timeFor(shrinkTime)
	if !b.Mutation.Deadline.IsZero() {
		stageTime = min(stageTime, max(2*leastTime, b.Clock.Until(b.Mutation.Deadline)))
	}
	w := b.workers.Workers[0]
	changed := session.Strengthen(interruptible, tests, b.spares, b.startStage(stageTime))
	for i, c := range candidates {
		if changed[i] {
			w.Machine.Focus(sharpen.NoMutant, false)
			c.Input = c.sharpened.Input
			c.record(ctx, w, w.Run(ctx, c.Input, worker.RerunLimits(c.sharpened.Steps)))
			b.updateGoals(c)
		}
	}
	return slices.Contains(changed, true)
}

// candidatesOf makes candidates of tests that were found for the mutants which they kill. No goal is required of them.
func (b *builder) candidatesOf(ctx context.Context, killers []*sharpen.Test) (candidates []*candidate) {
	w := b.workers.Workers[0]
	w.Machine.Focus(sharpen.NoMutant, false)
	for _, t := range killers {
		r := w.Run(ctx, t.Input, worker.RerunLimits(t.Steps))
		if ending, ok := explore.EndingOf(r); ok && r.Status == vm.Finished {
			c := b.newCandidate(explore.NewFinding(r, ending))
			c.sharpened = t
			c.record(ctx, w, r)
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// addChecks gives a candidate as many of its checks as work, and records what the interpreter predicts for it.
func (c *candidate) addChecks(ctx context.Context, w *worker.Worker, checks []observe.Reading) {
	w.Machine.Focus(sharpen.NoMutant, false)
	limits := vm.Limits{Steps: 2*c.sharpened.Steps + 2*observe.SurveySteps}
	// A check may have worked only after others that were not chosen, or may change shared state.
	for n := len(checks); n >= 0; n-- {
		r, values := observe.Read(ctx, w.Executor, c.Input, limits, checks[:n])
		c.finished = r.Status == vm.Finished && r.Called
		if !c.finished || slices.ContainsFunc(values, testcase.Value.IsZero) {
			continue
		}
		c.test, c.predicted = observe.Checked(c.Input, checks[:n]), w.Outcome()
		c.predicted.Checks, c.approximate, c.checkedProbes = values, r.Approximate, r.Probes.Clone()
		step.LoosenStubs(w.Executor, c.test)
		c.noteDefaults(w)
		c.changes = observe.Changes(ctx, w.Executor)
		if c.changes.Spoiled == "" {
			break
		}
	}
	if c.finished {
		c.compareWorlds(ctx, w, limits, checks[:len(c.test.Checks)])
	}
}
