package explore

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/java/cover"
)

// A Cause is the kind of reason that a branch has no test.
type Cause string

// The causes.
const (
	Infeasible   Cause = "infeasible"
	BoundHit     Cause = "bound hit"
	SolverGaveUp Cause = "solver gave up"
	NoSupport    Cause = "unsupported call"
	NoInput      Cause = "no way to build an input"
	TestLeftOut  Cause = "test left out"
)

// A Miss says why a branch has no test.
type Miss struct {
	Goal   int
	Cause  Cause
	Detail string
}

// evidence is what a search has learnt of the goals that it did not cover.
type evidence struct {
	coverage *cover.Map
	space    *input.Space
	targets  []targetFacts
	// undecided has the solver's reason for each edge that it gave up on, and refuted holds the edges that some path contradicts.
	undecided map[int]string
	refuted   cover.Set
	// refused holds the probes of the runs that could be no test.
	refused cover.Set
}

// targetFacts are what the search has learnt of one target.
type targetFacts struct {
	*input.Target
	goals cover.Set
	// exhausted says that all its paths were run.
	exhausted bool
	// opaque names something that one of its paths depended on, and that the solver cannot follow.
	opaque string
}

func (x *exploration) gatherEvidence(d driver, exhausted bool) evidence {
	e := evidence{coverage: x.coverage, space: x.Space, refused: cover.NewSet(x.coverage.Probes())}
	if a, ok := d.(*auto); ok {
		e.undecided, e.refuted = a.undecided, a.refuted
		for _, t := range a.targets {
			facts := targetFacts{t.Target, t.goals, t.pending == 0 && !t.incomplete, t.opaque}
			if t.Realistic && t.opaqueLead < 0 && !facts.exhausted {
				facts.opaque = "" // Only some odd inputs brought it in.
			}
			e.targets = append(e.targets, facts)
		}
		return e
	}
	for _, t := range x.Space.Targets {
		e.targets = append(e.targets, targetFacts{Target: t, exhausted: exhausted})
	}
	return e
}

// lackingType names a type that a test cannot make, and that a target with uncovered goals takes. It returns "" if there is none.
func (a *auto) lackingType() string {
	for _, t := range a.targets {
		if names := t.Unbuildable(0); t.missing >= 0 && len(names) > 0 {
			return names[0]
		}
	}
	return ""
}

// Unexplored returns the result of a search that had no target to start from.
func Unexplored(space *input.Space, coverage *cover.Map) *Result {
	return &Result{evidence: evidence{coverage: coverage, space: space}}
}

// An explanation is the work of [Result.Explain].
type explanation struct {
	evidence
	stop string
	// found holds the goals that the search covered, and misused those of the runs that it refused.
	found, misused cover.Set
	// reasons holds the most frequent reason for each kind of gap and each target.
	reasons map[Gap]string
	edges   map[int]int // by goal
	// For each missed goal, leading has the indexes of the targets that lead to it, and uncalled the reason of the first method that does and is no target.
	leading  map[int][]int32
	uncalled map[int]string
}

// Explain gives the likeliest cause for each branch that is not among the goals that tests cover.
// Only Infeasible is a claim: it needs every path to have been run.
func (r *Result) Explain(tested cover.Set) (misses []Miss) {
	isMissed := func(goal int) bool { return r.evidence.coverage.IsBranch(goal) && !tested.Has(goal) }
	e := r.newExplanation(isMissed)
	for goal := range e.coverage.GoalCount() {
		if isMissed(goal) {
			cause, detail := e.why(goal)
			misses = append(misses, Miss{goal, cause, detail})
		}
	}
	return misses
}

func (r *Result) newExplanation(isMissed func(goal int) bool) *explanation {
	e := &explanation{evidence: r.evidence, stop: r.Stop, leading: map[int][]int32{}, uncalled: map[int]string{},
		reasons: map[Gap]string{}, edges: map[int]int{}}
	probes := cover.NewSet(e.coverage.Probes())
	for _, f := range r.Findings {
		probes.Union(f.Probes)
	}
	e.found, e.misused = e.coverage.Goals(probes), e.coverage.Goals(e.refused)
	for _, gap := range slices.SortedFunc(maps.Keys(r.Gaps), func(a, b Gap) int {
		return cmp.Or(r.Gaps[a]-r.Gaps[b], cmp.Compare(a.Reason, b.Reason))
	}) {
		e.reasons[Gap{Kind: gap.Kind, Target: gap.Target}] = gap.Reason
	}
	for edge := range e.coverage.Edges() {
		for _, goal := range e.coverage.EdgeGoals(edge) {
			e.edges[goal] = edge
		}
	}
	for i, t := range e.targets {
		if t.goals == nil {
			t.goals = e.coverage.Reachable(t.Bodies)
		}
		for goal := range t.goals.All() {
			if isMissed(goal) && !e.found.Has(goal) {
				e.leading[goal] = append(e.leading[goal], int32(i))
			}
		}
	}
	for _, u := range slices.Concat(e.space.Untestable, e.space.Skipped) {
		for goal := range e.coverage.Reachable(u.Target.Bodies).All() {
			e.uncalled[goal] = cmp.Or(e.uncalled[goal], u.Reason)
		}
	}
	return e
}

func (e *explanation) why(goal int) (Cause, string) {
	_, method, _ := e.coverage.Describe(goal)
	var targets []targetFacts
	for _, i := range e.leading[goal] {
		targets = append(targets, e.targets[i])
	}
	switch {
	case e.found.Has(goal):
		return TestLeftOut, "an input takes it, but the replay gave no safe and steady test"
	case e.space.Realistic && e.misused.Has(goal) && len(targets) > 0 && len(targets[0].Unbuildable(1)) == 0:
		return TestLeftOut, "each input that was seen to take it then fails on a null of the test's own, or on a mock's reply"
	case method.Name == "<clinit>":
		return NoInput, "no input steers a static initializer"
	case len(targets) == 0:
		return NoInput, cmp.Or(e.uncalled[goal], "no method that a test calls leads here")
	}
	// The target that calls the method directly says most about it.
	if i := slices.IndexFunc(targets, func(t targetFacts) bool { return slices.Contains(t.Bodies, method) }); i > 0 {
		targets[0], targets[i] = targets[i], targets[0]
	}
	edge, hasEdge := e.edges[goal]
	if reason, ok := e.undecided[edge]; ok && hasEdge && !targets[0].exhausted {
		return SolverGaveUp, cmp.Or(reason, "it had no answer when the search ended")
	}
	return e.whyNone(targets, hasEdge && e.isReached(edge), hasEdge && e.refuted.Has(edge))
}

// isReached reports whether some input took another way at an edge's site.
func (e *explanation) isReached(edge int) bool {
	site := e.coverage.Edges()[edge]
	for way := range site.Ways {
		if slices.ContainsFunc(e.coverage.EdgeGoals(site.First+way), e.found.Has) {
			return true
		}
	}
	return false
}

// whyNone says why none of some targets has an input for a branch.
func (e *explanation) whyNone(targets []targetFacts, reached, refuted bool) (Cause, string) {
	reason := func(kind GapKind) (text string) {
		count := 0
		for _, t := range targets {
			if own := e.reasons[Gap{Kind: kind, Target: t.Target}]; own != "" {
				text, count = cmp.Or(text, own), count+1
			}
		}
		// Nearly any method of a large class may lead to a lambda, and what holds up a few of them says nothing about it.
		if e.space.Realistic && 3*count < len(targets) && e.reasons[Gap{Kind: kind, Target: targets[0].Target}] == "" {
			return ""
		}
		return text
	}
	// If no input got to the branch, what a test cannot build may be a part of an argument.
	depth := 1
	if reached {
		depth = 0
	}
	lacking := targets[0].Unbuildable(depth)
	exhausted := !slices.ContainsFunc(targets, func(t targetFacts) bool { return !t.exhausted })
	switch {
	case len(lacking) > 0 && !refuted:
		return NoInput, "a test has only null for " + strings.Join(lacking, ", ")
	case reason(Unsupported) != "" && (!reached || exhausted):
		return NoSupport, reason(Unsupported)
	case targets[0].opaque != "" && (reached || exhausted) && !refuted:
		return NoSupport, "the solver cannot follow " + targets[0].opaque
	case reason(Undecided) != "" && (!reached || exhausted):
		return SolverGaveUp, reason(Undecided)
	case reason(Bound) != "":
		return BoundHit, reason(Bound)
	case exhausted && !refuted && slices.ContainsFunc(targets, func(t targetFacts) bool { return t.HasSizes() }):
		return BoundHit, "no input within the limits on sizes takes it; --max-array-size raises one"
	case exhausted:
		return Infeasible, "every path was run, from the class's first static state, and none takes it"
	case refuted:
		return BoundHit, e.stop + "; it may be infeasible, since the paths that were tried contradict it"
	}
	return BoundHit, e.stop
}
