package suite

import (
	"context"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/jvm"
	"clew/internal/suite/contract"
	"clew/internal/testcase"
)

// lawTime is the most time for the search for breaches, when there is a deadline.
const lawTime = time.Second

// breakLaws returns a case for each law that is broken, and sets aside the findings that would pin such a breach.
// The end of interruptible stops only the search.
func (b *builder) breakLaws(ctx, interruptible context.Context) (cases []testcase.Case, err error) {
	if len(b.Laws) == 0 {
		return nil, nil
	}
	start, limit := time.Now(), b.timeFor(lawTime)
	if !b.Mutation.Deadline.IsZero() {
		// Most of the time is for the mutants.
		limit = min(limit, max(leastTime, b.Clock.Until(b.Mutation.Deadline)/4))
	}
	b.breaches = contract.Search(interruptible, contract.Options{
		Laws: b.Laws, Workers: b.workers, Findings: b.findings, Spares: b.spares, Seed: b.Mutation.Seed, Time: limit, Clock: b.Clock,
	})
	b.Log.Debug("searched for breaches", "laws", len(b.Laws), "broken", len(b.breaches), "time", time.Since(start))
	// The order changes too, since a test may leave something behind.
	for _, conditions := range []jvm.ReplayOptions{german, usual} {
		slices.Reverse(b.breaches)
		if cases, err = b.replayBreaches(ctx, conditions); err != nil {
			return nil, err
		}
	}
	b.findings = slices.DeleteFunc(slices.Clone(b.findings), func(f *explore.Finding) bool { return b.pinsBreach(ctx, f.Input) })
	return cases, nil
}

// replayBreaches keeps the breaches that a JVM shows, and returns their cases.
func (b *builder) replayBreaches(ctx context.Context, conditions jvm.ReplayOptions) (cases []testcase.Case, err error) {
	if len(b.breaches) == 0 {
		return nil, nil
	}
	var tests []testcase.Test
	for _, breach := range b.breaches {
		tests = append(tests, breach.Replay())
	}
	outcomes, err := b.JVM.Replay(ctx, tests, conditions)
	var shown []*contract.Breach
	for i, outcome := range outcomes {
		if c, ok := b.breaches[i].Case(outcome); ok && b.Printable(c) == nil {
			shown, cases = append(shown, b.breaches[i]), append(cases, c)
		} else {
			b.Log.Debug("a breach is not confirmed", "test", tests[i], "outcome", outcome, "printing", b.Printable(c))
		}
	}
	b.breaches = shown
	return cases, err
}

func (b *builder) pinsBreach(ctx context.Context, in *input.Input) bool {
	return slices.ContainsFunc(b.breaches, func(breach *contract.Breach) bool { return breach.IsPinnedBy(ctx, b.workers.Workers[0], in) })
}

// withoutPins leaves out the candidates whose tests would take a breach for right.
func (b *builder) withoutPins(ctx context.Context, candidates []*candidate) []*candidate {
	return slices.DeleteFunc(candidates, func(c *candidate) bool { return b.pinsBreach(ctx, c.Input) })
}

// addDisabled adds cases that are not run, and so cover and kill nothing.
func (b *builder) addDisabled(cases []testcase.Case) {
	s, none := b.suite, cover.NewSet(b.Coverage.Probes())
	for _, c := range cases {
		s.Cases, s.Kills, s.Own, s.All = append(s.Cases, c), append(s.Kills, nil), append(s.Own, none), append(s.All, none)
	}
}
