package pipeline

import (
	"context"
	"maps"
	"slices"

	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/input/step"
	"clew/internal/input/web"
	"clew/internal/java/cover"
	"clew/internal/suite"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// intrinsics returns those of the JDK and, for tests that a team is to keep, those of Spring.
func (c *class) intrinsics() vm.Intrinsics {
	if !c.opts.isRealistic() {
		return jdk.Intrinsics()
	}
	all := jdk.RealisticIntrinsics()
	jdk.AddSurroundings(all)
	maps.Copy(all, web.Intrinsics())
	return all
}

// addDirectCalls completes the suite of a controller that is tested through MockMvc. What its requests leave uncovered gets
// a second, shorter search, which calls the methods as those of any other class. opts are those that built the suite.
func (g *generation) addDirectCalls(ctx context.Context, tests *suite.Suite, opts suite.Options) error {
	isRequest := func(t *input.Target) bool { return step.IsRequest(t.Step) }
	if !slices.ContainsFunc(opts.Space.Targets, isRequest) {
		return nil
	}
	coverage := g.scope.coverage
	assumed, covered := coverage.Goals(nil), coverage.Goals(tests.Probes)
	inputs := g.inputOptions()
	inputs.Requests, inputs.Skip = false, func(t *input.Target) bool { return covered.Contains(coverage.Reachable(t.Bodies)) }
	space := catalog.NewSpace(g.module.libraryFor(g.target.Class), g.scope.subject, inputs)
	if len(space.Targets) == 0 {
		maps.DeleteFunc(tests.Omissions, func(o suite.Omission, _ int) bool { return isRequest(o.Target) })
		return nil
	} else if ctx.Err() != nil {
		return nil
	}

	coverage.Assume(covered)
	defer coverage.Assume(assumed)
	direct := &generation{class: g.class, budgetStart: g.run.clock.Now(), search: g.search, mutation: g.mutation}
	direct.search.Space = space
	defer func(first allowance) { g.allowance = first }(g.allowance)
	g.allowance = allowance{budget: g.allowance.budget / 2, guaranteed: g.allowance.guaranteed / 2}
	if mutants := g.mutation.Mutants; mutants != nil {
		direct.mutation.Killed = cover.NewSet(len(mutants.All))
		for _, id := range slices.Concat(slices.Collect(g.mutation.Killed.All()), slices.Concat(tests.Kills...)) {
			direct.mutation.Killed.Add(id)
		}
	}
	timeline := g.summary.Timeline
	direct.explore(ctx)
	g.summary.Timeline = timeline
	opts.Space, opts.Mutation, opts.Deadline, opts.OnlyCoverage = space, direct.mutation, direct.deadline(), true
	more, err := suite.Build(ctx, direct.workers, direct.found, opts)
	if err != nil {
		return err
	}
	tests.Add(more)
	// The second search has the last word on why a branch is missed.
	direct.found.Initialized.Union(g.found.Initialized)
	direct.found.Paths, direct.found.Steps = direct.found.Paths+g.found.Paths, direct.found.Steps+g.found.Steps
	*g.found = *direct.found
	return nil
}
