package suite

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/suite/sharpen"
	"clew/internal/vm"
)

// withPrefixes adds a finding for each call of a target in a set-up. What such
// a call covers is best shown by a test of that call, which can check its result.
func (b *builder) withPrefixes(ctx context.Context, findings []*explore.Finding, e *input.Executor) []*explore.Finding {
	const maxSteps = 20_000_000
	all, steps := slices.Clone(findings), int64(0)
	for _, f := range findings {
		for _, in := range b.Space.Prefixes(f.Input) {
			if steps += f.Steps; steps > maxSteps {
				return all
			}
			r := e.Run(ctx, in, vm.Limits{Steps: 2*f.Steps + 10_000})
			if mark, ok := explore.MarkOf(r); ok {
				all = append(all, explore.NewFinding(r, mark))
			}
		}
	}
	return all
}

// credit works out what a candidate's probes cover.
func (b *builder) credit(c *candidate) {
	c.goals, c.own = b.Coverage.Goals(c.Probes), c.duty.Clone()
	// The tests of methods cover constructors on the way.
	if c.Mark != (explore.Mark{}) {
		c.own.Union(b.Coverage.Goals(c.Own))
	}
}

// choose covers the goals greedily, and then adds one finding for each mark still missing.
func (b *builder) choose(ctx context.Context, findings []*explore.Finding, executors []*input.Executor) []*candidate {
	var chosen, rest []*candidate
	covered := b.Coverage.Goals(nil)
	marks := map[explore.Mark]bool{{}: true}
	take := func(c *candidate, goals cover.Set) {
		for goal := range goals.All() {
			if !covered.Has(goal) {
				c.duty.Add(goal)
			}
		}
		covered.Union(goals)
		if !c.chosen {
			c.chosen, marks[c.Mark], chosen = true, true, append(chosen, c)
		}
	}

	for _, f := range findings {
		c := &candidate{Finding: *f, duty: cover.NewSet(b.Coverage.GoalCount()), size: f.Input.Size()}
		if b.credit(c); f.EndsPath && !b.Minimize {
			take(c, c.goals)
		}
		rest = append(rest, c)
	}
	b.gradeHarm(ctx, rest, executors)
	// Ties go to the earlier, so to the less harmful and then to the smaller.
	slices.SortStableFunc(rest, func(x, y *candidate) int {
		return cmp.Or(cmp.Compare(x.Grade, y.Grade), cmp.Compare(input.HarmOf(x.changes), input.HarmOf(y.changes)), x.size-y.size)
	})
	var tolerated input.Harm
	greedily := func(worst explore.Grade, goalsOf func(*candidate) cover.Set) {
		// Gains only fall, so one that is out of date is still an upper bound.
		gains := slices.Repeat([]int{math.MaxInt}, len(rest))
		for {
			best, most := -1, 0
			for i, c := range rest {
				if c.Grade <= worst && gains[i] > most && input.HarmOf(c.changes) <= tolerated {
					if gains[i] = covered.CountNew(goalsOf(c)); gains[i] > most {
						best, most = i, gains[i]
					}
				}
			}
			if best < 0 {
				return
			}
			take(rest[best], goalsOf(rest[best]))
		}
	}
	own, all := func(c *candidate) cover.Set { return c.own }, func(c *candidate) cover.Set { return c.goals }
	// A test that spoils others will be left out unless it can be mended, so it is chosen only for what no other shows.
	for _, tolerated = range []input.Harm{input.Restorable, input.Lasting} {
		greedily(explore.Returns, own)
		greedily(explore.Throws, own)
		greedily(explore.Throws, all)
		greedily(explore.Unsure, all)
		for _, c := range rest {
			if !marks[c.Mark] && !b.OnlyCoverage && input.HarmOf(c.changes) <= tolerated {
				take(c, nil)
			}
		}
	}
	return chosen
}

// dropRedundant removes the candidates that others make needless, the worst and largest first.
func (b *builder) dropRedundant(candidates []*candidate) []*candidate {
	// A goal's witnesses are counted by grade, so that a doubtful test never stands in for a sound one.
	witnesses := make([][explore.Unsure + 1]int, b.Coverage.GoalCount())
	marks := map[explore.Mark]int{{}: 1}
	count := func(c *candidate, by int) {
		marks[c.Mark] += by
		for goal := range c.own.All() {
			for grade := c.Grade; grade <= explore.Unsure; grade++ {
				witnesses[goal][grade] += by
			}
		}
	}
	for _, c := range candidates {
		count(c, 1)
	}
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(cmp.Compare(y.Grade, x.Grade), y.size-x.size)
	})
	// Whatever a dropped test killed passes to one that stays, the smallest first.
	heirs, deadline := make([]*sharpen.Test, len(candidates)), b.stageDeadline(checkTime)
	for i, c := range candidates {
		heirs[len(heirs)-1-i] = c.sharp
	}
	var kept []*candidate
	texts, assumed := map[string]bool{}, b.Coverage.Goals(nil)
	for i, c := range candidates {
		needed := c.EndsPath && !b.Minimize || marks[c.Mark] == 1 && !b.OnlyCoverage
		for goal := range c.own.All() {
			needed = needed || witnesses[goal][c.Grade] == 1 && !assumed.Has(goal)
		}
		text := strconv.Itoa(c.Input.Target.Index) + c.test.String()
		if needed && !texts[text] || !b.session.Release(c.sharp, heirs, deadline) && !texts[text] {
			texts[text], kept = true, append(kept, c)
			continue
		}
		heirs[len(heirs)-1-i] = nil
		count(c, -1)
	}
	return kept
}

// arrange orders tests as a reader expects: by method, the normal cases first, the simple before the complex.
func arrange(candidates []*candidate) {
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(x.Input.Target.Index-y.Input.Target.Index, cmp.Compare(x.Mark.Exception, y.Mark.Exception), x.size-y.size)
	})
}
