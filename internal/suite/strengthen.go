package suite

import (
	"context"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/suite/sharpen"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Mutation says how much to do about the subject's mutants.
type Mutation = sharpen.Options

// strengthen adds the candidates that kill further mutants, and drops those that are then needless.
func (b *builder) strengthen(ctx context.Context, found *explore.Result, candidates []*candidate) []*candidate {
	opts := b.Mutation
	opts.Space, opts.Found, opts.Log = b.Space, found, b.Log
	// Mutants alone are no reason to give a class a fixture.
	for _, c := range candidates {
		opts.Tolerated = max(opts.Tolerated, input.HarmOf(c.changes))
	}
	b.session = sharpen.New(ctx, opts)
	findings := make([]*explore.Finding, len(candidates))
	for i, c := range candidates {
		findings[i] = &c.Finding
	}
	tests := b.session.Adopt(findings)
	for i, c := range candidates {
		c.sharp = tests[i]
	}
	if opts.Mutants != nil {
		for _, t := range b.session.Hunt(b.searching, tests, b.spares) {
			found.Executors[0].Machine.Focus(-1, false)
			r := found.Executors[0].Run(ctx, t.Input, vm.Limits{Steps: 2*t.Steps + 10_000})
			if mark, ok := explore.MarkOf(r); ok && r.Status == vm.Finished {
				c := &candidate{Finding: *explore.NewFinding(r, mark), duty: cover.NewSet(b.Coverage.GoalCount()), sharp: t}
				c.record(ctx, found.Executors[0], r)
				candidates = append(candidates, c)
			}
		}
	}
	for _, c := range candidates {
		b.credit(c)
	}
	return b.dropRedundant(candidates)
}

// stageDeadline returns when a stage that starts now should end, or zero.
func (b *builder) stageDeadline(limit time.Duration) time.Time {
	if b.Deadline.IsZero() {
		return time.Time{}
	}
	return time.Now().Add(b.timeFor(limit))
}

// addChecks gives each candidate its checks, and records what the interpreter predicts for it.
func (b *builder) addChecks(ctx context.Context, candidates []*candidate, executors []*input.Executor) {
	tests := make([]*sharpen.Test, len(candidates))
	for i, c := range candidates {
		tests[i] = c.sharp
	}
	chosen := b.session.Choose(tests, b.stageDeadline(checkTime))
	share(executors, len(candidates), func(e *input.Executor, i int) {
		c := candidates[i]
		if c.sharp == nil {
			return
		}
		e.Machine.Focus(-1, false)
		limits := vm.Limits{Steps: 2*c.sharp.Steps + 2*input.SurveySteps}
		// A check may have worked only after others that were not chosen, or may change shared state.
		for n := len(chosen[i]); n >= 0; n-- {
			r, values := e.Read(ctx, c.Input, limits, chosen[i][:n])
			c.finished = r.Status == vm.Finished && r.Called
			if !c.finished || slices.ContainsFunc(values, testcase.Value.IsZero) {
				continue
			}
			c.test, c.predicted = c.Input.Checked(chosen[i][:n]), e.Outcome()
			c.predicted.Checks, c.approximate, c.checkedProbes = values, r.Approximate, r.Probes.Clone()
			e.Loosen(c.test)
			c.changes = e.Changes(ctx)
			if c.changes.Spoiled == "" {
				break
			}
		}
		c.dependsOnWorld = c.finished && c.varies && endsOtherwise(ctx, e, c, limits)
	})
}

// endsOtherwise reports whether a test would end differently, or much later, at another time or with other random numbers.
// Replays cannot show that: they are all within a second or two.
func endsOtherwise(ctx context.Context, e *input.Executor, c *candidate, limits vm.Limits) bool {
	const worlds, maxSteps = 64, 2_000_000
	defer e.Machine.SetWorld(0)
	for world, steps := uint64(1), int64(0); world <= worlds && steps < maxSteps; world++ {
		e.Machine.SetWorld(world)
		r := e.Run(ctx, c.Input, limits)
		if steps += r.Steps; r.Status == vm.Cut || r.Status == vm.Finished && (!r.Called || !slices.Equal(e.Outcome().Exception, c.predicted.Exception)) {
			return true
		}
	}
	return false
}
