package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
	"clew/internal/report"
	"clew/internal/suite/rerun"
)

// earlierTests are the files that a class has from earlier runs, and how their tests fare now.
type earlierTests struct {
	files   []*earlierFile
	changes []report.Change
	removed []report.Dropped
	// disabled are the tests of possible bugs that would still fail, and fixed the tests of those that no longer show.
	disabled []*testfile.Member
	fixed    []report.Fix
	// byKey has a test for the key of each possible bug.
	byKey map[string]*testfile.Member
	// err is why they could not be run. The class then fails, and its files stay.
	err error
	// hasFaults says that some test did not pass, or could not be run.
	hasFaults bool
}

// An earlierFile is a file as it was read, and what the last check makes of it.
type earlierFile struct {
	*project.TestSource
	*lastcheck.Result
}

// recheck compiles and runs a class's earlier tests.
func (m *module) recheck(ctx context.Context, target project.Target) *earlierTests {
	e := new(earlierTests)
	if !m.opts.keepsTests() {
		return e
	}
	// The name of a nested class's tests depends on its class file. Other classes stay unloaded, to save memory.
	if strings.Contains(target.Name, "$") {
		target, _ = target.On(m.path) // A class that cannot be read fails in its turn.
	}
	for _, source := range project.Earlier(m.Tests, target) {
		// A suite should stand on its own, and not depend on whether a person's tests happen to have the usual name.
		if source.Author == project.ByPerson && m.opts.isRealistic() && target.Spot.Line == 0 && !m.countedBefore(target, source.Path) {
			continue
		}
		result, err := m.jvms.recheck(ctx, source)
		e.hasFaults = e.hasFaults || err != nil || len(result.Faults) > 0
		if errors.Is(err, lastcheck.ErrCannotCompile) && source.Author != project.ByClew {
			m.opts.Log.Warn(fmt.Sprintf("the tests in %s do not count: %v", source.Path, err))
			continue
		} else if err != nil {
			e.err = fmt.Errorf("cannot run the tests in %s: %w", source.Path, err)
			return e
		}
		e.files = append(e.files, &earlierFile{source, result})
		for _, fault := range result.Faults {
			switch {
			case source.Author == project.ByPerson:
			case fault.Kind != lastcheck.Stopped:
				a := fault.Assertion()
				e.changes = append(e.changes, report.Change{
					Test: fault.Test.Name, File: source.Path, Call: abridge(a.Call), Old: abridge(a.Expected), New: abridge(fault.Outcome()),
				})
				if note, hasNote := fault.Test.Note(); hasNote && fault.FailsAssertion() && strings.HasPrefix(a.Expected, "throws ") {
					e.fixed = append(e.fixed, report.Fix{Key: note.Key, Test: fault.Test.Name, How: report.Gone})
				}
			case source.Author == project.ByClew:
				e.removed = append(e.removed, report.Dropped{Test: fault.Test.Name, Reason: fault.Reason})
			default:
				m.opts.Log.Warn(fmt.Sprintf("the guard stops %s in %s: it %s\nthe file has been edited, so the test stays; remove it unless you mean that",
					fault.Test.Name, source.Path, fault.Reason))
			}
		}
	}
	return e
}

// countedBefore reports whether the last run wrote a file or counted its tests. Such a file has been adopted if it has lost its notice.
func (m *module) countedBefore(target project.Target, path string) bool {
	record := m.records.load(target)
	return record != nil && record.Clew != nil &&
		slices.ContainsFunc(record.Clew.Files(), func(file string) bool { return filepath.Base(file) == filepath.Base(path) })
}

// logObstacles says which earlier tests the interpreter cannot act out.
func (c *class) logObstacles(tests []*rerun.Test) {
	for _, t := range tests {
		if t.Obstacle != "" {
			c.opts.Log.Debug("an earlier test is not measured", "test", t.ID(), "reason", t.Obstacle)
		}
	}
}

// describe names the files in a summary. The main one is the first of Clew's own, or else the first generated one that a person has edited.
func (e *earlierTests) describe(summary *report.Class) {
	for _, author := range []project.Author{project.ByClew, project.ByBoth, project.ByPerson} {
		for _, f := range e.files {
			switch {
			case f.Author != author || len(f.Tests) == 0 || f.Path == summary.File:
			case summary.File == "" && author != project.ByPerson:
				summary.File, summary.TestClass = f.Path, f.QualifiedName(f.Class)
			default:
				summary.OtherFiles = append(summary.OtherFiles, f.Path)
			}
		}
	}
}
