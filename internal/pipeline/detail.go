package pipeline

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/report"
)

// detail adds what a report shows of a class's source: the test of each line, and why each missed branch is missed.
func detail(summary *report.Class, s *tracked, misses []explore.Miss, tests *tally) {
	coverage, top := s.coverage, s.subject[0]
	outermost, _, _ := strings.Cut(path.Base(top.Name), "$")
	summary.Source = path.Join(path.Dir(top.Name), cmp.Or(top.SourceFile, outermost+".java"))

	covered, lines := coverage.Goals(tests.probes), map[int]*report.Line{}
	eachLine := func(goal int, visit func(*report.Line)) {
		class, _, site := coverage.Describe(goal)
		numbers := coverage.Lines(goal)
		if coverage.IsBranch(goal) {
			numbers = []int{site}
		}
		for _, n := range numbers {
			if n > 0 && slices.Contains(s.subject, class) {
				lines[n] = cmp.Or(lines[n], &report.Line{Number: n})
				visit(lines[n])
			}
		}
	}
	for goal := range coverage.GoalCount() {
		eachLine(goal, func(line *report.Line) {
			if line.Covered = line.Covered || covered.Has(goal); coverage.IsBranch(goal) {
				if line.Branches++; covered.Has(goal) {
					line.BranchesCovered++
				}
			}
		})
	}
	// A test whose own call runs a line shows it better than one that passes it on the way.
	for _, probes := range [][]cover.Set{tests.own, tests.all} {
		for i, name := range tests.names {
			for goal := range coverage.Goals(probes[i]).All() {
				eachLine(goal, func(line *report.Line) {
					if line.Covered {
						line.Test = cmp.Or(line.Test, name)
					}
				})
			}
		}
	}
	for _, n := range slices.Sorted(maps.Keys(lines)) {
		summary.Lines = append(summary.Lines, *lines[n])
	}

	for _, miss := range misses {
		if class, method, line := coverage.Describe(miss.Goal); !covered.Has(miss.Goal) && slices.Contains(s.subject, class) {
			name := strings.ReplaceAll(path.Base(class.Name), "$", ".") + "." + method.Name
			summary.Misses = append(summary.Misses, report.Miss{Method: name, Line: line, Cause: string(miss.Cause), Detail: miss.Detail})
		}
	}
}

// advise names the types that blocked several methods each, since the user can supply them.
func (r *run) advise(summary *report.Class, space *input.Space, executors []*input.Executor, coverage *cover.Map, probes cover.Set) {
	const mostNeeds = 2
	if r.MAZENames {
		return
	}
	covered := coverage.Goals(probes)
	for _, need := range space.Needs(executors, func(t *input.Target) bool { return !covered.Contains(coverage.Reachable(t.Bodies)) }) {
		if need.Targets > 1 && len(summary.Needs) < mostNeeds {
			summary.Needs = append(summary.Needs, report.Need{Type: classfile.JavaName(need.Class), Methods: need.Targets, MayMock: need.MayDouble})
		}
	}
}
