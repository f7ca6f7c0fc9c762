package pipeline

import (
	"context"
	"slices"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/report"
)

// summarizeStrength says what the class's tests would notice: the mutants that they kill.
// The mutants may be nil. Those that were not tried, which are in order, count neither way.
func (c *class) summarizeStrength(mutants *mutant.Set, killed cover.Set, untried []int) {
	if mutants == nil || !c.opts.isRealistic() {
		return
	}
	s := &c.summary
	// Of selected methods, only what they can reach counts, as for coverage.
	isReached := map[*classfile.Method]bool{}
	if s.Method != "" {
		for goal := range c.scope.reachable(s.Method).All() {
			_, method, _ := c.scope.coverage.Describe(goal)
			isReached[method] = true
		}
	}
	s.Mutants, s.MutantsKilled, s.MutantsUntried = 0, 0, 0
	for id, m := range mutants.All {
		if m.Minor || s.Method != "" && !isReached[m.Method] {
			continue
		}
		if _, isUntried := slices.BinarySearch(untried, id); isUntried && !killed.Has(id) {
			s.MutantsUntried++
			continue
		}
		s.Mutants++
		if killed.Has(id) {
			s.MutantsKilled++
		} else {
			s.Survivors = append(s.Survivors, report.Survivor{Method: input.MethodName(m.Class, m.Method), Line: m.Line, Change: m.Kind.String()})
		}
	}
	slices.SortStableFunc(s.Survivors, func(a, b report.Survivor) int { return a.Line - b.Line })
	for _, m := range s.Survivors {
		c.opts.Log.Log(context.Background(), LevelTrace, "mutant alive", "method", m.Method, "line", m.Line, "change", m.Change)
	}
	if len(s.Survivors) > 0 && s.Stop == explore.ErrCovered.Error() {
		s.Stop += ", but " + report.Count(len(s.Survivors), "mutant") + " went unnoticed"
	}
}
