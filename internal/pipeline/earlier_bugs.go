package pipeline

import (
	"context"
	"slices"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite/rerun"
	"clew/internal/testcase"
)

// retryDisabled runs the tests that an earlier run has disabled for a possible bug, to tell which bugs are fixed. It enables
// a test that passes, if the file is Clew's to change and the test would pass on any other day too.
func (g *generation) retryDisabled(ctx context.Context, f *earlierFile) error {
	disabled := f.Sound.DisabledForBugs()
	if len(disabled) == 0 {
		return nil
	}
	ledger := rerun.New(g.search.Machine, g.scope.classes, nil, g.module.inlineMocks)
	ledger.TriesWorlds = true
	passes := map[string]*rerun.Test{}
	for _, t := range ledger.Add(ctx, f.Sound.Trial(disabled...), f.Classes, false) {
		passes[t.ID()] = t
	}
	// A JVM could not be made to leave a loop that is still endless, and only compiles the tests in a person's file.
	tried := slices.DeleteFunc(slices.Clone(disabled), func(t *testfile.Member) bool {
		note, _ := t.Note()
		return (note.Kind == testcase.EndlessLoop || f.Author == project.ByPerson) && passes[t.ID()] == nil
	})
	result, err := g.module.jvms.check(ctx, f.Sound.Trial(tried...), f.Author)
	if err != nil {
		return err
	}
	for _, test := range disabled {
		id := test.ID()
		if result.Sound.Find(id) == nil {
			g.earlier.disabled = append(g.earlier.disabled, test)
			continue
		}
		note, _ := test.Note()
		fix := report.Fix{Key: note.Key, Test: test.Name, WasDisabled: true}
		if f.Author == project.ByClew && !g.summary.HasChanged() && passes[id] != nil && passes[id].Steady {
			enabled, err := g.module.jvms.check(ctx, f.Sound.Enabled(f.Sound.Find(id)), f.Author)
			if err != nil {
				return err
			}
			fix.Enabled = len(enabled.Faults) == 0
			if fix.Enabled {
				f.Result = enabled
			}
		}
		g.earlier.fixed = append(g.earlier.fixed, fix)
	}
	return nil
}

// indexBugs fills in byKey, given the tests that run.
func (e *earlierTests) indexBugs(kept []*rerun.Test) {
	e.byKey = map[string]*testfile.Member{}
	noted := slices.Clone(e.disabled)
	for _, test := range kept {
		if _, hasNote := test.Note(); hasNote {
			noted = append(noted, test.Member)
		} else if unexpected, _ := test.Unexpected(); unexpected != "" {
			e.byKey[keyOf(test)] = test.Member
		}
	}
	for _, test := range noted {
		note, _ := test.Note()
		e.byKey[note.Key] = test
	}
}

// unnotedTest names the earlier test that shows the flaw of a new case, if it cannot say so itself. Otherwise it returns "".
func (e *earlierTests) unnotedTest(c testcase.Case) string {
	if test := e.byKey[c.FlawKey()]; test != nil {
		if _, hasNote := test.Note(); !hasNote {
			return test.Name
		}
	}
	return ""
}
