package pipeline

import (
	"cmp"
	"context"
	"log/slog"
	"path"
	"slices"
	"strings"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/input/execute"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/logic/solve"
	"clew/internal/report"
	"clew/internal/suite"
	"clew/internal/vm"
)

var gapKinds = [...]report.GapKind{
	explore.Unsupported: report.Unsupported, explore.Bound: report.Bound, explore.Undecided: report.Undecided,
}

// untestableGaps lists the methods that get no search.
func untestableGaps(space *input.Space) (gaps []report.Gap) {
	for _, u := range space.Untestable {
		gaps = append(gaps, report.Gap{Kind: report.Untestable, Reason: u.Reason, Where: u.Method, Count: 1})
	}
	for _, u := range space.Skipped {
		gaps = append(gaps, report.Gap{Kind: report.Skipped, Reason: u.Reason, Where: u.Method, Count: 1})
	}
	return gaps
}

// summarizeSearch says what the search and the replays came to.
func (c *class) summarizeSearch(found *explore.Result, tests *suite.Suite) {
	summary := &c.summary
	c.scope.countCoverage(summary, tests.Probes)
	summary.Stop, summary.Paths, summary.Explored = found.Stop, found.Paths, cmp.Or(found.States, found.Paths)
	summary.Tests, summary.Replays, summary.Disagreements = len(tests.Cases), tests.Compared, tests.Disagreements
	summary.Faults, summary.FallbackCalls = found.Faults, report.MostFrequentFirst(found.Foreign)
	var gaps []report.Gap
	for gap, count := range found.Gaps {
		entry := report.Gap{Kind: gapKinds[gap.Kind], Reason: gap.Reason, Count: count}
		if detail, isFault := strings.CutPrefix(gap.Reason, vm.InternalError); isFault {
			entry.Kind, entry.Reason = report.Fault, strings.TrimLeft(detail, ": ")
		}
		if gap.Target != nil {
			entry.Where = gap.Target.String()
		}
		gaps = append(gaps, entry)
		if gap.Kind == explore.Undecided {
			summary.Undecided += count
		}
	}
	for omission, count := range tests.Omissions {
		gaps = append(gaps, report.Gap{Kind: report.LeftOut, Reason: omission.Reason, Where: omission.Target.String(), Count: count})
	}
	summary.AddGaps(gaps)
	// A limit may end the search before it gives up on any query, and Z3 would have helped all the same.
	if summary.Undecided == 0 && summary.BranchesCovered < summary.Branches {
		summary.Undecided = found.Solver.Unknowns[solve.ReasonNoExternal]
	}
}

// summarizeTests describes the tests that the class ends up with. misses has a cause for each branch that they may miss.
func (c *class) summarizeTests(tests *inventory, misses []explore.Miss) {
	summary := &c.summary
	summary.Tests, summary.Unexpected = len(tests.names)-tests.merged, tests.unexpected
	c.summarizeBugs(tests.sightings)
	c.scope.countCoverage(summary, tests.probes)
	summary.Source, summary.Lines, summary.Misses = c.scope.sourcePath(), c.scope.lines(tests), c.scope.missedBranches(tests, misses)
}

// withdrawFullCoverage rewords a search's claim to have covered everything, if the tests that were written do not.
func (c *class) withdrawFullCoverage() {
	s := &c.summary
	lost := slices.ContainsFunc(s.Misses, func(m report.Miss) bool { return m.Cause == string(explore.TestLeftOut) })
	if s.Branches == 0 && s.InstructionsCovered < s.Instructions {
		lost = len(s.Rejected) > 0 || slices.ContainsFunc(s.Gaps, func(g report.Gap) bool { return g.Kind == report.LeftOut })
	}
	if lost && s.Stop == explore.ErrCovered.Error() {
		s.Stop = "some of what the search reached has no test"
	}
}

// summarizeNeeds names the types that blocked methods, since the user can supply them in clew.toml.
func (c *class) summarizeNeeds(space *input.Space, executors []*execute.Executor, probes cover.Set) {
	const mostNeeds = 2
	if c.opts.IgnoreSteering {
		return
	}
	coverage := c.scope.coverage
	covered := coverage.Goals(probes)
	for _, need := range catalog.Needs(space, executors, func(t *input.Target) bool { return !covered.Contains(coverage.Reachable(t.Bodies)) }) {
		if (need.Targets > 1 || space.Realistic) && len(c.summary.Needs) < mostNeeds {
			c.summary.Needs = append(c.summary.Needs, report.Need{Type: classfile.JavaName(need.Class), Methods: need.Targets, MayMock: need.MayDouble})
		}
	}
}

// logUncovered lists, for each method, the lines that have a branch which no test covers.
func (c *class) logUncovered(probes cover.Set) {
	if !c.opts.Log.Enabled(context.Background(), slog.LevelDebug) {
		return
	}
	coverage := c.scope.coverage
	covered := coverage.Goals(probes)
	var methods []string
	lines := map[string][]int{}
	for goal := range coverage.GoalCount() {
		if class, method, line := coverage.Describe(goal); coverage.IsBranch(goal) && !covered.Has(goal) {
			name := path.Base(class.Name) + "." + method.Name
			if lines[name] == nil {
				methods = append(methods, name)
			}
			lines[name] = append(lines[name], line)
		}
	}
	for _, name := range methods {
		c.opts.Log.Debug("uncovered branches", "method", name, "lines", lines[name])
	}
}
