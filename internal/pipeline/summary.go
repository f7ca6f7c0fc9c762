package pipeline

import (
	"cmp"
	"slices"
	"time"

	"clew/internal/cover"
	"clew/internal/explore"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/solve"
	"clew/internal/suite"
	"clew/internal/testcase"
)

var gapKinds = [...]report.GapKind{
	explore.Unsupported: report.Unsupported, explore.Bound: report.Bound, explore.Undecided: report.Undecided,
}

func summarize(summary *report.Class, found *explore.Result, tests *suite.Suite, coverage *cover.Map) {
	summary.Stop, summary.Paths = found.Stop, found.Paths
	summary.Tests, summary.Disagreements = len(tests.Cases), tests.Disagreements
	summarizeCoverage(summary, coverage.Count(tests.Probes))
	for _, c := range tests.Cases {
		if c.Outcome.Kind == testcase.Threw && !c.Expected {
			summary.Unexpected++
		}
	}
	for gap, count := range found.Gaps {
		entry := report.Gap{Kind: gapKinds[gap.Kind], Reason: gap.Reason, Count: count}
		if gap.Target != nil {
			entry.Where = gap.Target.String()
		}
		if summary.Gaps = append(summary.Gaps, entry); gap.Kind == explore.Undecided {
			summary.Undecided += count
		}
	}
	for omission, count := range tests.Omissions {
		summary.Gaps = append(summary.Gaps, report.Gap{Kind: report.LeftOut, Reason: omission.Reason, Where: omission.Target.String(), Count: count})
	}
	slices.SortFunc(summary.Gaps, func(x, y report.Gap) int {
		return cmp.Or(cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Where, y.Where), cmp.Compare(x.Reason, y.Reason), x.Count-y.Count)
	})
}

func summarizeCoverage(summary *report.Class, counts cover.Counts) {
	summary.Branches, summary.BranchesCovered = counts.Branches, counts.BranchesCovered
	summary.Instructions, summary.InstructionsCovered = counts.Instructions, counts.InstructionsCovered
}

func (r *run) logSearch(target project.Target, found *explore.Result, took time.Duration) {
	stats := found.Solver
	r.Log.Debug("search ended", "class", target.Name, "time", took, "paths", found.Paths, "steps", found.Steps,
		"queries", stats.Queries, "sat", stats.Sat, "unsat", stats.Unsat, "solving", stats.Time())
	for stage, s := range stats.Stages {
		if s.Time > 0 {
			r.Log.Debug("solver stage", "stage", solve.Stage(stage), "answered", s.Answered, "time", s.Time)
		}
	}
}
