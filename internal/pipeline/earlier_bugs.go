package pipeline

import (
	"context"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
	"clew/internal/report"
	"clew/internal/suite/blame"
	"clew/internal/suite/rerun"
	"clew/internal/testcase"
)

// reviewBugs finds out which of the possible bugs that a file's tests show have been fixed.
func (g *generation) reviewBugs(ctx context.Context, f *earlierFile) error {
	for _, test := range g.passing(ctx, f, f.Sound.NotedTests(false)) {
		if note, isSeen := noteOf(test); isSeen && (test.OnPurpose && note.Kind != testcase.FailedAssertion || g.isDocumented(test)) {
			g.earlier.fixed = append(g.earlier.fixed, report.Fix{Key: note.Key, Test: test.Name, How: report.Meant})
			if g.mayEdit(f) && test.MeantToThrow() == "" {
				f.Sound = f.Sound.Unnoted(f.Sound.Find(test.ID()))
			}
		}
	}
	return g.retryDisabled(ctx, f)
}

func (g *generation) mayEdit(f *earlierFile) bool {
	return f.Author == project.ByClew && !g.summary.HasChanged()
}

// passing runs some of a file's tests in the interpreter, even if they are disabled, and returns those that pass.
func (g *generation) passing(ctx context.Context, f *earlierFile, tests []*testfile.Member) []*rerun.Test {
	if len(tests) == 0 {
		return nil
	}
	ledger := rerun.New(g.search.Machine, g.scope.classes, nil, g.module.inlineMocks)
	ledger.TriesWorlds = true
	return ledger.Add(ctx, f.Sound.Trial(tests...), f.Classes, false)
}

// isDocumented reports whether each method that a test's last call may be of names the test's exception.
func (g *generation) isDocumented(test *rerun.Test) (isNamed bool) {
	call, manual := test.LastCall(), g.newManual()
	for _, t := range g.search.Space.Targets {
		params, _, _ := classfile.ParseDescriptor(t.Method.Desc) // Parse has checked it.
		if len(params) == len(call.Args) && (t.Method.Name == call.Name || t.IsConstructor() && classfile.SimpleName(t.Class()) == call.Name) {
			isNamed = manual.Names(t, test.Lineage)
			if !isNamed {
				return false
			}
		}
	}
	return isNamed
}

func (g *generation) newManual() *blame.Manual {
	return &blame.Manual{Scope: g.search.Space.Scope, Source: g.module.sourceText}
}

// noteOf returns the note of an earlier test, and reports whether the interpreter has seen its exception. If so, the key
// follows the code, which may have moved to another method.
func noteOf(test *rerun.Test) (note testfile.Note, isSeen bool) {
	note, _ = test.Note()
	isSeen = test.Thrower.Class != "" && strings.HasSuffix(note.Key, ":"+testcase.RuleOf(test.Exception))
	if isSeen {
		note.Key = keyOf(test)
	}
	return note, isSeen
}

// keyOf returns the key that the last exception of an earlier test would have as a possible bug.
func keyOf(test *rerun.Test) string {
	return test.Thrower.Key() + ":" + testcase.RuleOf(test.Exception)
}

// retryDisabled runs the tests that an earlier run has disabled for a possible bug, to tell which bugs are fixed. It enables
// a test that passes, if the file is Clew's to change and the test would pass on any other day too.
func (g *generation) retryDisabled(ctx context.Context, f *earlierFile) error {
	disabled := f.Sound.NotedTests(true)
	if len(disabled) == 0 {
		return nil
	}
	passes := map[string]*rerun.Test{}
	for _, t := range g.passing(ctx, f, disabled) {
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
		note, _ := test.Note()
		fix := report.Fix{Key: note.Key, Test: test.Name, How: report.Passes}
		switch {
		case slices.ContainsFunc(result.Faults, func(fault lastcheck.Fault) bool { return fault.Test.ID() == id && !fault.Shows(note) }):
			fix.How = report.Outdated
			if g.mayEdit(f) {
				f.Sound = f.Sound.Without(f.Sound.Find(id))
				g.summary.Removed = append(g.summary.Removed, report.Dropped{Test: test.Name, Reason: "it would fail, though its bug no longer shows"})
			}
		case result.Sound.Find(id) == nil:
			g.earlier.disabled = append(g.earlier.disabled, test)
			continue
		case g.mayEdit(f) && passes[id] != nil && passes[id].Steady:
			enabled, err := g.module.jvms.check(ctx, f.Sound.Enabled(f.Sound.Find(id)), f.Author)
			if err != nil {
				return err
			}
			if len(enabled.Faults) == 0 {
				f.Result, fix.How = enabled, report.Enabled
			}
		}
		g.earlier.fixed = append(g.earlier.fixed, fix)
	}
	return nil
}

// indexBugs fills in byKey, given the tests that run.
func (e *earlierTests) indexBugs(kept []*rerun.Test) {
	e.byKey = map[string]*testfile.Member{}
	for _, test := range kept {
		if note, _ := noteOf(test); note.Key != "" {
			e.byKey[note.Key] = test.Member
		} else if unexpected, _ := test.Unexpected(); unexpected != "" && e.byKey[keyOf(test)] == nil {
			e.byKey[keyOf(test)] = test.Member
		}
	}
	for _, test := range e.disabled {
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
