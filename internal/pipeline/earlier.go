package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
	"clew/internal/report"
	"clew/internal/suite"
	"clew/internal/suite/junit"
	"clew/internal/suite/rerun"
	"clew/internal/vm"
)

// earlierTests are the files that a class has from earlier runs, and how their tests fare now.
type earlierTests struct {
	files   []*earlierFile
	changes []report.Change
	removed []report.Dropped
	// err is why they could not be run. The class then fails, and its files stay.
	err error
	// troubled says that a file has some fault.
	troubled bool
}

type earlierFile struct {
	*project.TestSource
	*lastcheck.Result
}

// keepsTests reports whether the run adds to the tests that are there, and does not replace them.
func (r *run) keepsTests() bool { return !r.MAZENames && !r.Verification.On && !r.Replace }

// recheckAll runs the earlier tests of all the targets before any search, so that a change of behaviour is the first thing
// that the user hears of. It keeps only the results with a fault, by class; the checker can give the others again at no cost.
func (r *run) recheckAll(ctx context.Context, targets []project.Target) (changed, others []project.Target, results map[string]*earlierTests) {
	results = map[string]*earlierTests{}
	warm := false
	for _, target := range targets {
		e := r.recheck(ctx, target)
		warm = warm || len(e.files) > 0
		if e.troubled {
			results[target.Name] = e
		}
		if len(e.changes) > 0 {
			changed = append(changed, target)
		} else {
			others = append(others, target)
		}
	}
	if !warm && len(targets) > 0 && r.LastCheck && r.module.Tests != "" {
		r.warmChecker(ctx)
	}
	return changed, others, results
}

// recheck compiles and runs a class's earlier tests.
func (r *run) recheck(ctx context.Context, target project.Target) *earlierTests {
	e := new(earlierTests)
	if !r.keepsTests() {
		return e
	}
	// Only a nested class's file says what its tests are called. Loading every class here would fill the memory.
	if strings.Contains(target.Name, "$") {
		target, _ = target.On(r.path) // A class that cannot be read fails in its turn.
	}
	for _, source := range project.Earlier(r.module.Tests, target) {
		var result *lastcheck.Result
		checker, err := r.checker()
		if err == nil {
			result, err = checker.Recheck(ctx, source)
		}
		e.troubled = e.troubled || err != nil || len(result.Faults) > 0
		if errors.Is(err, lastcheck.ErrCannotCompile) && source.Author != project.ByClew {
			r.Log.Warn(fmt.Sprintf("the tests in %s do not count: %v", source.Path, err))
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
				a := fault.Test.AssertionAt(fault.Line)
				e.changes = append(e.changes, report.Change{
					Test: fault.Test.Name, File: source.Path, Call: abridge(a.Call), Old: abridge(a.Expected), New: abridge(fault.Outcome()),
				})
			case source.Author == project.ByClew:
				e.removed = append(e.removed, report.Dropped{Test: fault.Test.Name, Reason: fault.Reason})
			default:
				r.Log.Warn(fmt.Sprintf("the guard stops %s in %s: it %s\nthe file has been edited, so the test stays; remove it unless you mean that",
					fault.Test.Name, source.Path, fault.Reason))
			}
		}
	}
	return e
}

// startFrom makes what the earlier tests cover and kill count as done, and returns those tests.
func (r *run) startFrom(ctx context.Context, d *delivery, s *tracked, config vm.Config, mutation *suite.Mutation, summary *report.Class) (kept []*rerun.Test, err error) {
	e := d.earlier
	if len(e.files) == 0 {
		return nil, nil
	}
	summary.Changes, summary.Accepted = e.changes, r.Accept && len(e.changes) > 0
	mutants := mutation.Mutants
	if summary.HasChanged() {
		mutants = nil
	} else {
		summary.Removed = e.removed
	}
	if summary.Accepted {
		if err := r.accept(ctx, e, func() *rerun.Ledger { return rerun.New(config, s.classes, nil) }); err != nil {
			return nil, err
		}
	}
	// If an interrupt cut this short, the tests found later would look new.
	ledger := rerun.New(config, s.classes, mutants)
	for _, f := range e.files {
		kept = append(kept, ledger.Add(context.WithoutCancel(ctx), f.Sound, f.Classes, f.Author != project.ByPerson)...)
	}
	if len(kept) > 0 {
		d.ledger, mutation.Killed, summary.Kept = ledger, ledger.Killed.Clone(), new(len(kept))
		s.coverage.Assume(s.coverage.Goals(ledger.Probes))
	}
	return kept, nil
}

// untestedMethods returns, by name and descriptor, the methods to test of which nothing counts as covered yet.
func untestedMethods(space *input.Space, coverage *cover.Map) map[string]*classfile.Method {
	covered := map[*classfile.Method]bool{}
	for goal := range coverage.Goals(nil).All() {
		_, method, _ := coverage.Describe(goal)
		covered[method] = true
	}
	untested := map[string]*classfile.Method{}
	for _, t := range space.Targets {
		if !slices.ContainsFunc(t.Bodies, func(body *classfile.Method) bool { return covered[body] }) {
			untested[t.Method.Name+t.Method.Desc] = t.Method
		}
	}
	return untested
}

// accept makes the failing tests of Clew's own files expect the new results, where those are literals that do not vary.
// The other failing tests are gone from the files already, and the search fills the gaps that they leave.
func (r *run) accept(ctx context.Context, e *earlierTests, newLedger func() *rerun.Ledger) error {
	for _, f := range e.files {
		if f.Author == project.ByBoth && slices.ContainsFunc(e.changes, func(c report.Change) bool { return c.File == f.Path }) {
			r.Log.Warn(f.Path + " has been edited, so its failing tests stay\nmend or remove them yourself")
		}
		if f.Author != project.ByClew {
			continue
		}
		// A test stops at its first failing assertion, so each round can mend only one.
		const rounds = 8
		file, updated := f.File, map[string]bool{}
		for range rounds {
			before := file
			for _, fault := range f.Faults {
				actual, _ := fault.Actual()
				if next, name := file.Updated(fault.Test.ID(), fault.Test.AssertionAt(fault.Line), actual, junit.ResultName); next != nil && fault.FailsAssertion() {
					file, updated[name] = next, true
				}
			}
			if file == before {
				break
			}
			if err := r.recheckFile(ctx, f, file); err != nil {
				return err
			}
		}
		if len(updated) == 0 {
			continue
		}
		var unsteady []*testfile.Member
		for _, t := range newLedger().Add(ctx, f.Sound, f.Classes, true) {
			if updated[t.Name] && !t.Steady {
				unsteady = append(unsteady, t.Member)
			}
		}
		f.Sound = f.Sound.Without(unsteady...)
	}
	return nil
}

func (r *run) recheckFile(ctx context.Context, f *earlierFile, text *testfile.File) error {
	result, err := r.check(ctx, text, f.Author)
	if err == nil {
		f.Result = result
	}
	return err
}

// describe names the files in a summary. The main one is the first of Clew's own, or else the first that Clew had a hand in.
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
