package suite

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input/observe"
	"clew/internal/java/cover"
	"clew/internal/suite/blame"
	"clew/internal/suite/sharpen"
)

// newCandidates makes a candidate of each finding, and of each call of a target in a finding's set-up.
func (b *builder) newCandidates(ctx context.Context) (candidates []*candidate) {
	var idle []*candidate
	for _, f := range slices.Concat(b.findings, b.setUpCalls(ctx), b.invalidRequests(ctx)) {
		c := b.newCandidate(f)
		if b.isIdleThrow(c) {
			idle = append(idle, c)
		} else if !isOfAccessor(c) {
			b.updateGoals(c)
			candidates = append(candidates, c)
		}
	}
	for _, c := range idle {
		if !slices.ContainsFunc(candidates, func(other *candidate) bool { return other.Input.Target == c.Input.Target }) {
			b.omit(c, "was only seen to fail on something that its test could not set up")
		}
	}
	candidates = append(candidates, b.propertyTests(ctx)...)
	candidates = append(candidates, b.equalityTests(ctx)...)
	b.measureHarm(ctx, candidates)
	if b.OnlyCoverage && b.Space.Realistic {
		b.weighCrashes(ctx, candidates)
	}
	return candidates
}

func (b *builder) newCandidate(f *explore.Finding) *candidate {
	return &candidate{Finding: *f, required: cover.NewSet(b.Coverage.GoalCount()), size: f.Input.Size()}
}

// setUpCalls makes a finding of each call of a target in a set-up. What such
// a call covers is best shown by a test of that call, which can check its result.
func (b *builder) setUpCalls(ctx context.Context) (calls []*explore.Finding) {
	const maxSteps = 20_000_000
	var steps int64
	for _, f := range b.findings {
		for _, in := range b.Space.Prefixes(f.Input) {
			steps += f.Steps
			if steps > maxSteps {
				return calls
			}
			r := b.workers.Workers[0].Run(ctx, in, worker.RerunLimits(f.Steps))
			steps += observe.Settle(ctx, b.workers.Workers[0].Executor, worker.RerunLimits(f.Steps))
			if ending, ok := explore.EndingOf(r); ok {
				calls = append(calls, explore.NewFinding(r, ending))
			}
		}
	}
	return calls
}

// updateGoals works out what a candidate's probes cover.
func (b *builder) updateGoals(c *candidate) {
	c.goals, c.own = b.Coverage.Goals(c.Probes), c.required.Clone()
	// A constructor that returns has no goals of its own, since the tests of methods cover it on the way.
	// Nor has a refusal of null, or it would be picked for the lines of a constructor that come before it.
	if c.Ending != (explore.Ending{}) && (!c.Ending.Incidental || c.Ending.Exception == "" || !c.Input.Target.IsConstructor()) {
		c.own.Union(b.Coverage.Goals(c.Own))
	}
}

// A selector decides which candidates become tests.
type selector struct {
	// assumed holds the goals that count as covered with no test.
	assumed cover.Set
	// everyPath keeps each candidate that stands for a completed path. onlyCoverage keeps none for its ending alone,
	// unless that is a possible bug.
	everyPath, onlyCoverage bool
}

// standsForPath reports whether a candidate is kept for its path, whatever it covers.
func (s selector) standsForPath(c *candidate) bool { return s.everyPath && c.EndsPath }

func (s selector) wantsEnding(c *candidate) bool {
	return !c.Ending.Incidental && (!s.onlyCoverage || c.suspicion > blame.None)
}

// pick covers the goals greedily, and then adds one candidate for each ending that is still missing.
// It notes in each the goals that are now required of it.
func (s selector) pick(candidates []*candidate) (picked []*candidate) {
	covered := s.assumed.Clone()
	endings := map[explore.Ending]bool{{}: true}
	take := func(c *candidate, goals cover.Set) {
		for goal := range goals.All() {
			if !covered.Has(goal) {
				c.required.Add(goal)
			}
		}
		covered.Union(goals)
		if !c.picked {
			c.picked, endings[c.Ending], picked = true, true, append(picked, c)
		}
	}

	for _, c := range candidates {
		if s.standsForPath(c) {
			take(c, c.goals)
		}
	}
	// Ties go to the earlier, so to the better grade, then to the less harmful, and then to the smaller.
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(cmp.Compare(x.Grade, y.Grade), cmp.Compare(x.harm(), y.harm()), x.size-y.size)
	})
	for _, c := range candidates {
		if c.showsProperties {
			take(c, nil)
		}
	}
	var tolerated observe.Harm
	// greedily takes the candidate that covers most, again and again, among those whose grade and harm are good enough.
	greedily := func(worst explore.Grade, goalsOf func(*candidate) cover.Set) {
		// Gains only fall, so one that is out of date is still an upper bound.
		gains := slices.Repeat([]int{math.MaxInt}, len(candidates))
		for {
			best, most := -1, 0
			for i, c := range candidates {
				if c.Grade <= worst && gains[i] > most && c.harm() <= tolerated {
					gains[i] = covered.CountNew(goalsOf(c))
					if gains[i] > most {
						best, most = i, gains[i]
					}
				}
			}
			if best < 0 {
				return
			}
			take(candidates[best], goalsOf(candidates[best]))
		}
	}
	own, all := func(c *candidate) cover.Set { return c.own }, func(c *candidate) cover.Set { return c.goals }
	// A test that does lasting harm is left out unless shrinking finds a harmless one like it. So it is picked only for what no other shows.
	for _, tolerated = range []observe.Harm{observe.Restorable, observe.Lasting} {
		greedily(explore.Returns, own)
		greedily(explore.Throws, own)
		greedily(explore.Throws, all)
		greedily(explore.Unsure, all)
		for _, c := range candidates {
			if !endings[c.Ending] && s.wantsEnding(c) && c.harm() <= tolerated {
				take(c, nil)
			}
		}
	}
	return picked
}

// A releaseFunc credits a test's mutants to others, and reports whether it could; see [sharpen.Session.Release].
type releaseFunc func(t *sharpen.Test, others []*sharpen.Test) bool

// withoutRedundant drops the candidates that others make needless, the worst and largest first, and those that repeat another.
func (s selector) withoutRedundant(candidates []*candidate, release releaseFunc) (kept []*candidate) {
	// coveredBy counts, for a goal and a grade, the candidates of that grade or better. So a doubtful test never stands in for a sound one.
	coveredBy := map[int][explore.Unsure + 1]int{}
	endings := map[explore.Ending]int{{}: 1}
	count := func(c *candidate, by int) {
		endings[c.kindOfEnding()] += by
		for goal := range c.own.All() {
			counts := coveredBy[goal]
			for grade := c.Grade; grade <= explore.Unsure; grade++ {
				counts[grade] += by
			}
			coveredBy[goal] = counts
		}
	}
	for _, c := range candidates {
		count(c, 1)
	}
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(cmp.Compare(y.Grade, x.Grade), y.size-x.size)
	})
	// Whatever a dropped test killed passes to one that stays, the smallest first.
	staying := make([]*sharpen.Test, len(candidates))
	for i, c := range candidates {
		staying[len(staying)-1-i] = c.sharpened
	}
	texts := map[string]bool{}
	for i, c := range candidates {
		needed := s.standsForPath(c) || c.showsProperties || endings[c.kindOfEnding()] == 1 && s.wantsEnding(c) && !c.isContrived
		for goal := range c.own.All() {
			needed = needed || coveredBy[goal][c.Grade] == 1 && !s.assumed.Has(goal)
		}
		text := strconv.Itoa(c.Input.Target.Index) + c.test.String()
		isRepeat := texts[text]
		if !needed || isRepeat {
			needed = !release(c.sharpened, staying)
		}
		if needed && !isRepeat {
			texts[text], kept = true, append(kept, c)
			continue
		}
		staying[len(staying)-1-i] = nil
		count(c, -1)
	}
	return kept
}

// kindOfEnding is the ending of a recorded candidate. An exception that only passes through the subject is the same wherever it does.
// In a realistic Space, so are those of one line.
func (c *candidate) kindOfEnding() explore.Ending {
	ending := c.Ending
	if c.passedFrom.Method != nil {
		ending.Origin = c.passedFrom
	}
	if at := ending.Origin; c.Input.Target.Realistic && at.Method != nil {
		ending.Origin.PC = cmp.Or(at.Method.Code.LineAt(at.PC), at.PC)
	}
	return ending
}

// arrange orders tests as a reader expects: by method, the normal cases first, the simple before the complex.
func arrange(candidates []*candidate) {
	rank := func(c *candidate) int {
		if c.test.IsSpecial {
			return math.MaxInt
		}
		return c.size
	}
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(x.Input.Target.Index-y.Input.Target.Index, cmp.Compare(x.Ending.Exception, y.Ending.Exception), rank(x)-rank(y))
	})
}
