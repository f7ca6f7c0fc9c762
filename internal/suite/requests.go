package suite

import (
	"cmp"
	"context"
	"slices"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// invalidRequests makes findings that each break one constraint of a valid request. The search does not look for those,
// since validation has no branch in the subject.
func (b *builder) invalidRequests(ctx context.Context) (found []*explore.Finding) {
	w, done, endings := b.workers.Workers[0], map[*input.Target]bool{}, map[explore.Ending]bool{}
	for _, f := range b.findings {
		if !step.IsRequest(f.Input.Root.Step) || done[f.Input.Target] {
			continue
		}
		if r := w.Run(ctx, f.Input, worker.RerunLimits(f.Steps)); r.Status != vm.Finished || r.Response == nil || !r.Response.WasValid {
			continue
		}
		done[f.Input.Target] = true
		for _, in := range f.Input.Violations() {
			r := w.Run(ctx, in, worker.RerunLimits(f.Steps))
			if ending, ok := explore.EndingOf(r); ok && r.Status == vm.Finished && !endings[ending] {
				endings[ending], found = true, append(found, explore.NewFinding(r, ending))
			}
		}
	}
	return found
}

// brokenConstraint words what is invalid about a request. It has no words for any other candidate.
func (c *candidate) brokenConstraint() (condition testcase.Condition) {
	if classfile.IsIdentifier(c.Ending.Response) {
		condition.Words = c.Ending.Response
	}
	return condition
}

// sortCalls puts a request's calls on mocks in the order of their methods, in an outcome and in what it is compared with.
// Spring calls @ModelAttribute methods in the order of reflection.
func (o *observation) sortCalls(outcome testcase.Outcome) {
	if !o.test.SendsRequest() {
		return
	}
	slices.SortStableFunc(outcome.Calls, func(a, b testcase.MockCall) int {
		return cmp.Compare(lookup.OverrideKey(a.Name, a.Desc), lookup.OverrideKey(b.Name, b.Desc))
	})
	if o.common != nil {
		// The interpreter has the whole key for a name.
		slices.SortStableFunc(o.common.Outcome.Calls, func(a, b testcase.MockCall) int { return cmp.Compare(a.Name, b.Name) })
	}
}

// servedOutcome prepares the outcome of a request. Where Spring words a fact, the first replay's words become the
// prediction. If the rest is not as predicted, the request may not cover what it was chosen for, and is refused.
func (o *observation) servedOutcome(outcome testcase.Outcome) testcase.Outcome {
	if !o.test.SendsRequest() || !isComplete(outcome) {
		return outcome
	}
	for i, value := range outcome.Checks {
		fact := o.test.Fact(o.test.Checks[i])
		switch isUnknown := fact == testcase.FactStatus && o.predicted.Checks[i].Bits == 0; {
		case !testcase.IsRendered(fact) && !isUnknown:
		case value.Kind == testcase.Null:
			outcome.Checks[i] = testcase.Value{}
		case o.replays == 0:
			o.predicted.Checks[i] = value
		}
	}
	first := *o
	first.outcome = outcome
	if o.replays == 0 && (!o.finished || len(o.test.Checks) == 0 && outcome.Kind == testcase.Returned || !first.agrees()) {
		return testcase.Outcome{Kind: testcase.Blocked, Reason: "is served otherwise than predicted: " + outcome.String()}
	}
	return outcome
}

// repeated lists the further replays of the tests that may depend on chance. A request gets fewer, since it takes a
// thousand times as long as a call, and the interpreter has followed all of it.
func repeated(varying []*observation) (order []*observation) {
	const requestRepeats = 2
	for round := range repeats {
		for _, o := range varying {
			if round < requestRepeats || o.varies || !o.test.SendsRequest() {
				order = append(order, o)
			}
		}
	}
	return order
}

// Add adds the cases of another suite for the same class.
func (s *Suite) Add(more *Suite) {
	s.Cases, s.Kills = append(s.Cases, more.Cases...), append(s.Kills, more.Kills...)
	s.Own, s.All = append(s.Own, more.Own...), append(s.All, more.All...)
	s.Probes.Union(more.Probes)
	for _, list := range [][2]*[]testcase.Member{{&s.Fixture.Fields, &more.Fixture.Fields}, {&s.Fixture.Containers, &more.Fixture.Containers}} {
		*list[0] = append(*list[0], slices.DeleteFunc(*list[1], func(m testcase.Member) bool { return slices.Contains(*list[0], m) })...)
	}
	s.Fixture.Settings |= more.Fixture.Settings
	// The other suite has searched for all that this one left out.
	s.Omissions, s.Errors = more.Omissions, more.Errors
	s.Late, s.Compared, s.Disagreements = s.Late+more.Late, s.Compared+more.Compared, s.Disagreements+more.Disagreements
	s.Took.Shrinking, s.Took.Mutants, s.Took.Replay = s.Took.Shrinking+more.Took.Shrinking, s.Took.Mutants+more.Took.Mutants, s.Took.Replay+more.Took.Replay
}
