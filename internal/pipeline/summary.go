package pipeline

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"clew/internal/explore"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/logic/solve"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite"
	"clew/internal/vm"
)

var gapKinds = [...]report.GapKind{
	explore.Unsupported: report.Unsupported, explore.Bound: report.Bound, explore.Undecided: report.Undecided,
}

func summarize(summary *report.Class, found *explore.Result, tests *suite.Suite) {
	summary.Stop, summary.Paths, summary.Explored = found.Stop, found.Paths, cmp.Or(found.States, found.Paths)
	summary.Tests, summary.Replays, summary.Disagreements = len(tests.Cases), tests.Compared, tests.Disagreements
	summary.Faults, summary.FallbackCalls = found.Faults, report.MostFrequentFirst(found.Foreign)
	for gap, count := range found.Gaps {
		entry := report.Gap{Kind: gapKinds[gap.Kind], Reason: gap.Reason, Count: count}
		if detail, isFault := strings.CutPrefix(gap.Reason, vm.InternalError); isFault {
			entry.Kind, entry.Reason = report.Fault, strings.TrimLeft(detail, ": ")
		}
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
	// A limit may end the search before it gives up on any query, and Z3 would have helped all the same.
	if summary.Undecided == 0 && summary.BranchesCovered < summary.Branches {
		summary.Undecided = found.Solver.Unknowns[solve.ReasonNoExternal]
	}
}

func summarizeCoverage(summary *report.Class, subject []*classfile.Class, coverage *cover.Map, probes cover.Set) {
	summary.Branches, summary.BranchesCovered, summary.Instructions, summary.InstructionsCovered = 0, 0, 0, 0
	if summary.Method == "" {
		counts := coverage.Count(probes)
		summary.Branches, summary.BranchesCovered = counts.Branches, counts.BranchesCovered
		summary.Instructions, summary.InstructionsCovered = counts.Instructions, counts.InstructionsCovered
		return
	}
	var roots []*classfile.Method
	for _, class := range subject {
		for _, method := range class.Methods {
			if method.Matches(summary.Method) {
				roots = append(roots, method)
			}
		}
	}
	covered, reachable := coverage.Goals(probes), coverage.Reachable(roots)
	for goal := range coverage.GoalCount() {
		// All of an indirect target counts.
		if class, _, _ := coverage.Describe(goal); !reachable.Has(goal) && slices.Contains(subject, class) {
			continue
		}
		branches, instructions := 0, coverage.Instructions(goal)
		if coverage.IsBranch(goal) {
			branches = 1
		}
		summary.Branches, summary.Instructions = summary.Branches+branches, summary.Instructions+instructions
		if covered.Has(goal) {
			summary.BranchesCovered, summary.InstructionsCovered = summary.BranchesCovered+branches, summary.InstructionsCovered+instructions
		}
	}
}

// solverFaults are the reasons that point at the solver's program, not at a hard query.
var solverFaults = [...]string{solve.ReasonDied, solve.ReasonGarbage, solve.ReasonBadModel}

// loggedFallbackCalls is how many the log shows. The run record has them all.
const loggedFallbackCalls = 8

func (r *run) logSearch(target project.Target, found *explore.Result, took time.Duration) {
	stats := found.Solver
	r.Log.Debug("search ended", "class", target.Name, "time", took, "paths", found.Paths, "steps", found.Steps,
		"queries", stats.Queries, "sat", stats.Sat, "unsat", stats.Unsat, "solving", stats.Time())
	calls := report.MostFrequentFirst(found.Foreign)
	for _, call := range calls[:min(len(calls), loggedFallbackCalls)] {
		r.Log.Debug("ran on the JVM", "method", call.Name, "calls", call.Count)
	}
	for _, fault := range solverFaults {
		if stats.Unknowns[fault] > 0 {
			r.solverFailed.Do(func() {
				r.Log.Warn("the solver " + r.solver + " failed (" + fault + "), so some branches may stay uncovered\n" +
					"check that it runs, or name another with --solver PATH")
			})
		}
	}
	for stage, s := range stats.Stages {
		if s.Time > 0 {
			r.Log.Debug("solver stage", "stage", solve.Stage(stage), "answered", s.Answered, "time", s.Time)
		}
	}
}

// logUncovered lists, for each method, the lines that have a branch which no test covers.
func (r *run) logUncovered(coverage *cover.Map, probes cover.Set) {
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
		r.Log.Debug("uncovered branches", "method", name, "lines", lines[name])
	}
}

func (r *run) logSurvivors(all *mutant.Set, survivors []mutant.Mutant) {
	if all == nil {
		return
	}
	r.Log.Debug("mutants", "all", len(all.All), "alive", len(survivors))
	for _, m := range survivors {
		r.Log.Log(context.Background(), LevelTrace, "mutant alive", "method", m.Method.Name, "line", m.Line, "kind", m.Kind)
	}
}
