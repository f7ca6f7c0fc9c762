package suite

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"clew/internal/input"
	"clew/internal/jvm"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// gradeHarm finds out what each finding does to shared state. Runs that are too long for that are looked at once they are chosen.
func (b *builder) gradeHarm(ctx context.Context, candidates []*candidate, executors []*input.Executor) {
	const maxSteps = 50_000
	share(executors, len(candidates), func(e *input.Executor, i int) {
		if c := candidates[i]; c.Steps <= maxSteps {
			e.Run(ctx, c.Input, vm.Limits{Steps: 2*c.Steps + 10_000})
			c.changes = e.Changes(ctx)
		}
	})
}

// lessHarmful looks for an input like the candidate's that does its duty and less harm to shared state, such as one with a
// new object in place of a constant. It returns the input as it is if there is none. Keeps must refuse what does more harm than limit.
func (b *builder) lessHarmful(e *input.Executor, in *input.Input, limit *input.Harm, keeps func(*input.Input) bool) *input.Input {
	// A test that a fixture can mend is not worth a search.
	attempts := [...]int{input.Restorable: 16, input.Lasting: 200}
	fuzzer := input.NewFuzzer(b.Space, rand.New(rand.NewPCG(b.Mutation.Seed, uint64(in.Target.Index))))
	fuzzer.Learn(e)
	for i := 0; i < attempts[*limit]; i++ {
		other := fuzzer.WithoutConstants(in)
		if *limit == input.Lasting && (other == nil || i%2 == 1) {
			other = fuzzer.Mutate(in)
		}
		*limit--
		if other != nil && keeps(other) {
			in = other
		} else {
			*limit++
		}
	}
	return in
}

// withoutSpoilers leaves out the candidates that would change what other tests see. They must not even be replayed beside those.
func (b *builder) withoutSpoilers(candidates []*candidate) []*candidate {
	return slices.DeleteFunc(candidates, func(c *candidate) bool {
		if c.changes.Spoiled != "" {
			b.omit(c, "changes "+c.changes.Spoiled+" in a way that cannot be undone, which would affect other tests")
		}
		return c.changes.Spoiled != ""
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

// tryFixture settles the suite's fixture. If the JVM cannot restore what a test changes, that test is marked.
func (b *builder) tryFixture(ctx context.Context, all []*observation) error {
	order := slices.DeleteFunc(usable(all), func(o *observation) bool { return o.flaw() != "" })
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

// markUnrestored marks the tests that fail with a fixture of their own, or else every test that needs one.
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
