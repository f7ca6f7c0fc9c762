package pipeline

import (
	"context"
	"slices"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
	"clew/internal/report"
	"clew/internal/suite/amend"
	"clew/internal/suite/junit"
	"clew/internal/suite/rerun"
)

// accept makes the failing tests of Clew's own files expect what the code does now. It lists those that it has to remove instead.
func (g *generation) accept(ctx context.Context) error {
	for _, f := range g.earlier.files {
		changes := slices.DeleteFunc(slices.Clone(g.earlier.changes), func(c report.Change) bool { return c.File != f.Path })
		if len(changes) == 0 {
			continue
		} else if f.Author != project.ByClew {
			g.opts.Log.Warn(f.Path + " has been edited, so its failing tests stay\nmend or remove them yourself")
			continue
		}
		origins, err := g.amend(ctx, f)
		if err != nil {
			return err
		}
		// One run on a JVM does not show that a new result is the same on every run.
		var varying []*testfile.Member
		ledger := rerun.New(g.search.Machine, g.scope.classes, nil, g.module.inlineMocks)
		ledger.TriesWorlds = true
		for _, t := range ledger.Add(ctx, f.Sound, f.Classes, true) {
			if origins[t.Name] != "" && !t.Steady {
				varying = append(varying, t.Member)
			}
		}
		f.Sound = f.Sound.Without(varying...)
		for _, change := range slices.CompactFunc(changes, func(a, b report.Change) bool { return a.Test == b.Test }) {
			if !slices.ContainsFunc(f.Sound.Tests, func(t *testfile.Member) bool { return origins[t.Name] == change.Test }) {
				g.summary.Removed = append(g.summary.Removed, report.Dropped{Test: change.Test, Reason: "its input has no steady outcome to assert any more"})
			}
		}
	}
	return nil
}

// amend leaves in f the result of checking its amended tests. origins is as [amend.File] returns it.
func (g *generation) amend(ctx context.Context, f *earlierFile) (origins map[string]string, err error) {
	d := g.newDelivery()
	d.source.ClassName = f.Class
	d.style.Version, d.style.TestNG, d.style.AssertJ, d.style.Idiomatic = f.JUnit(), f.UsesTestNG(), f.UsesAssertJ(), true
	printer, err := junit.NewChecker(d.source, d.style)
	if err != nil {
		return nil, err
	}
	check := func(file *testfile.File) ([]lastcheck.Fault, error) {
		result, err := g.module.jvms.check(ctx, file, f.Author)
		if err != nil {
			return nil, err
		}
		return result.Faults, nil
	}
	file, origins, err := amend.File(f.File, f.Faults, amend.Options{Printer: printer, Check: check})
	if err != nil {
		return nil, err
	}
	f.Result, err = g.module.jvms.check(ctx, file, f.Author)
	return origins, err
}
