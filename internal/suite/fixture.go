package suite

import (
	"cmp"
	"context"
	"slices"

	"clew/internal/explore/worker"
	"clew/internal/input/observe"
	"clew/internal/jvm"
	"clew/internal/testcase"
)

// measureHarm finds out what each candidate does to shared state. One with a long run is looked at only if it is picked.
func (b *builder) measureHarm(ctx context.Context, candidates []*candidate) {
	const maxSteps = 50_000
	b.workers.Share(len(candidates), func(w *worker.Worker, i int) {
		if c := candidates[i]; c.Steps <= maxSteps {
			w.Run(ctx, c.Input, worker.RerunLimits(c.Steps))
			c.changes = observe.Changes(ctx, w.Executor)
		}
	})
}

// withoutPolluters leaves out the candidates that change shared state in a way that no fixture can undo.
// They must not even be replayed beside the others.
func (b *builder) withoutPolluters(candidates []*candidate) []*candidate {
	return slices.DeleteFunc(candidates, func(c *candidate) bool {
		if c.changes.Spoiled != "" {
			b.omit(c, "changes "+c.changes.Spoiled+" in a way that cannot be undone, which would affect other tests")
		} else if c.keepsDefault {
			b.omit(c, "may keep the default time zone or locale in a static field, which would affect other tests")
		}
		return c.changes.Spoiled != "" || c.keepsDefault
	})
}

// fixtureFor returns what the tests change.
func fixtureFor(tests []*observation) (fixture testcase.Fixture) {
	for _, o := range tests {
		fixture.Settings |= o.disturbs
		fixture.Fields = append(fixture.Fields, o.changes.Fixture.Fields...)
		fixture.Containers = append(fixture.Containers, o.changes.Fixture.Containers...)
	}
	// In this order, a field is put back before the paths that go through it are followed.
	distinct := func(members []testcase.Member) []testcase.Member {
		slices.SortFunc(members, func(a, b testcase.Member) int {
			return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Desc, b.Desc))
		})
		return slices.Compact(members)
	}
	fixture.Fields, fixture.Containers = distinct(fixture.Fields), distinct(fixture.Containers)
	return fixture
}

// tryFixture sets the suite's fixture, and replays the tests with it. If the JVM cannot restore what some change, it marks
// those as unrestored and tries again. After a second failure, it marks every test that needs a fixture.
func (b *builder) tryFixture(ctx context.Context, all []*observation) error {
	order := slices.DeleteFunc(usable(all), func(o *observation) bool { return o.whyUnusable() != "" })
	for _, isLast := range []bool{false, true} {
		b.suite.Fixture = fixtureFor(order)
		if len(b.suite.Fixture.Fields)+len(b.suite.Fixture.Containers) == 0 {
			return nil
		}
		outcomes, err := b.JVM.Replay(ctx, testsOf(order), jvm.ReplayOptions{Timeout: finishedTimeout, Fixture: b.suite.Fixture})
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(outcomes, failed) {
			for i, outcome := range outcomes {
				order[i].see(outcome)
			}
			return nil
		}
		if err := b.markUnrestored(ctx, order, isLast); err != nil {
			return err
		}
		order = slices.DeleteFunc(order, func(o *observation) bool { return o.unrestored })
	}
	b.suite.Fixture = fixtureFor(order)
	return nil
}

func failed(o testcase.Outcome) bool { return o.Kind == testcase.Failed }

// markUnrestored marks the tests that fail with a fixture of their own. If every is set, it marks all that need one.
func (b *builder) markUnrestored(ctx context.Context, order []*observation, every bool) error {
	fails := map[string]bool{}
	for _, o := range order {
		key := o.changedPlaces()
		if _, tried := fails[key]; !tried && key != "" && !every {
			own := []*observation{o}
			outcomes, err := b.JVM.Replay(ctx, testsOf(own), jvm.ReplayOptions{Timeout: finishedTimeout, Fixture: fixtureFor(own)})
			if err != nil {
				return err
			}
			fails[key] = failed(outcomes[0])
		}
		o.unrestored = key != "" && (every || fails[key])
	}
	return nil
}

// changedPlaces names what a fixture has to put back after the candidate, or is "".
func (c *candidate) changedPlaces() (names string) {
	for _, member := range slices.Concat(c.changes.Fixture.Fields, c.changes.Fixture.Containers) {
		names += member.Class + "." + member.Name + " "
	}
	return names
}
