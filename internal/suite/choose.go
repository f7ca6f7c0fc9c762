package suite

import (
	"cmp"
	"slices"

	"clew/internal/cover"
	"clew/internal/explore"
)

// choose covers the goals greedily, with the best grade of findings first, and then adds one finding for each mark still missing.
func (b *builder) choose(findings []*explore.Finding) []*candidate {
	var chosen, rest []*candidate
	covered := cover.NewSet(b.Coverage.GoalCount())
	marks := map[explore.Mark]bool{{}: true}
	take := func(c *candidate) {
		c.duty = cover.NewSet(b.Coverage.GoalCount())
		for goal := range c.goals.All() {
			if !covered.Has(goal) {
				c.duty.Add(goal)
			}
		}
		covered.Union(c.goals)
		marks[c.Mark] = true
		chosen = append(chosen, c)
	}

	for _, f := range findings {
		c := &candidate{Finding: *f, goals: b.Coverage.Goals(f.Probes)}
		if f.EndsPath && !b.Minimize {
			take(c)
		} else {
			rest = append(rest, c)
		}
	}
	// Ties go to the earlier, so to the smaller.
	slices.SortStableFunc(rest, func(x, y *candidate) int {
		return cmp.Or(cmp.Compare(x.Grade, y.Grade), x.Input.Size()-y.Input.Size())
	})
	for {
		best, most := -1, 0
		for i, c := range rest {
			if best >= 0 && c.Grade != rest[best].Grade {
				break
			}
			if gain := covered.CountNew(c.goals); gain > most {
				best, most = i, gain
			}
		}
		if best < 0 {
			break
		}
		take(rest[best])
	}
	for _, c := range rest {
		if !marks[c.Mark] {
			take(c)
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
		for goal := range c.goals.All() {
			for grade := c.Grade; grade <= explore.Unsure; grade++ {
				witnesses[goal][grade] += by
			}
		}
	}
	for _, c := range candidates {
		count(c, 1)
	}
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(cmp.Compare(y.Grade, x.Grade), y.Input.Size()-x.Input.Size())
	})
	texts := map[string]bool{}
	return slices.DeleteFunc(candidates, func(c *candidate) bool {
		needed := c.EndsPath && !b.Minimize || marks[c.Mark] == 1
		for goal := range c.goals.All() {
			needed = needed || witnesses[goal][c.Grade] == 1
		}
		if text := c.test.String(); needed && !texts[text] {
			texts[text] = true
			return false
		}
		count(c, -1)
		return true
	})
}

// arrange orders tests as a reader expects: by method, the normal cases first, the simple before the complex.
func arrange(candidates []*candidate) {
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(x.Input.Target.Index-y.Input.Target.Index, cmp.Compare(x.Mark.Exception, y.Mark.Exception), x.Input.Size()-y.Input.Size())
	})
}
