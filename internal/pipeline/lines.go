package pipeline

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"clew/internal/explore"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/project"
	"clew/internal/report"
)

// sourcePath is the path of the subject's source file within the packages.
func (s *scope) sourcePath() string { return sourcePathOf(s.subject[0]) }

func sourcePathOf(class *classfile.Class) string {
	outermost, _, _ := strings.Cut(path.Base(class.Name), "$")
	return path.Join(path.Dir(class.Name), cmp.Or(class.SourceFile, outermost+".java"))
}

// sourceText returns the text of a class's source file, or "".
func (m *module) sourceText(class *classfile.Class) string {
	return project.ReadSource(m.Sources, m.path.Entries(), classfile.JavaName(class.Name), sourcePathOf(class))
}

// lines lists the subject's lines that have code, each with its coverage and a test that runs it.
func (s *scope) lines(tests *inventory) (list []report.Line) {
	coverage := s.coverage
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
			line.Covered = line.Covered || covered.Has(goal)
			if coverage.IsBranch(goal) {
				line.Branches++
				if covered.Has(goal) {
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
		list = append(list, *lines[n])
	}
	return list
}

// missedBranches keeps those of misses that are in the subject, and that no test covers.
func (s *scope) missedBranches(tests *inventory, misses []explore.Miss) (list []report.Miss) {
	covered := s.coverage.Goals(tests.probes)
	for _, miss := range misses {
		if class, method, line := s.coverage.Describe(miss.Goal); !covered.Has(miss.Goal) && slices.Contains(s.subject, class) {
			name := strings.ReplaceAll(path.Base(class.Name), "$", ".") + "." + method.Name
			list = append(list, report.Miss{Method: name, Line: line, Cause: string(miss.Cause), Detail: miss.Detail})
		}
	}
	return list
}
