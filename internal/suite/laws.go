package suite

import (
	"context"
	"slices"
	"time"

	"clew/internal/java/cover"
	"clew/internal/jvm"
	"clew/internal/suite/contract"
	"clew/internal/testcase"
)

// lawTime is the most time for the search for breaches, when there is a deadline.
const lawTime = time.Second

// findBreaches searches for inputs that break the laws.
func (b *builder) findBreaches(ctx context.Context) []*contract.Breach {
	if len(b.Laws) == 0 {
		return nil
	}
	limit := b.timeFor(lawTime)
	if !b.Mutation.Deadline.IsZero() {
		// Most of the time is for the mutants.
		limit = min(limit, max(leastTime, b.Clock.Until(b.Mutation.Deadline)/3))
	}
	start := time.Now()
	breaches := contract.Search(ctx, contract.Options{
		Laws: b.Laws, Workers: b.workers, Findings: b.findings, Spares: b.spares, Seed: b.Mutation.Seed, Time: limit, Clock: b.Clock,
	})
	b.Log.Debug("searched for breaches", "laws", len(b.Laws), "broken", len(breaches), "time", time.Since(start).Round(time.Millisecond))
	return breaches
}

// confirmBreaches returns the cases of the breaches that every replay shows, and the candidates that pin none of those.
func (b *builder) confirmBreaches(ctx context.Context, breaches []*contract.Breach, candidates []*candidate) (cases []testcase.Case, _ []*candidate, err error) {
	for _, conditions := range []jvm.ReplayOptions{german, usual, usual} {
		if len(breaches) == 0 {
			return nil, candidates, nil
		}
		slices.Reverse(breaches)
		var tests []testcase.Test
		for _, breach := range breaches {
			tests = append(tests, breach.Replay())
		}
		outcomes, err := b.JVM.Replay(ctx, tests, conditions)
		if err != nil {
			return nil, nil, err
		}
		var shown []*contract.Breach
		cases = nil
		for i, outcome := range outcomes {
			if c, ok := breaches[i].Case(outcome); ok && b.Printable(c) == nil {
				shown, cases = append(shown, breaches[i]), append(cases, c)
			} else {
				b.Log.Debug("a breach is not confirmed", "test", tests[i], "outcome", outcome, "printing", b.Printable(c))
			}
		}
		breaches = shown
	}
	slices.Reverse(cases)
	return cases, slices.DeleteFunc(candidates, func(c *candidate) bool {
		return slices.ContainsFunc(breaches, func(breach *contract.Breach) bool { return breach.IsPinnedBy(ctx, b.workers.Workers[0], c.Input) })
	}), nil
}

// addDisabled adds cases that are not run, and so cover and kill nothing.
func (b *builder) addDisabled(cases []testcase.Case) {
	s, none := b.suite, cover.NewSet(b.Coverage.Probes())
	for _, c := range cases {
		s.Cases, s.Kills, s.Own, s.All = append(s.Cases, c), append(s.Kills, nil), append(s.Own, none), append(s.All, none)
	}
}
