package pipeline

import (
	"context"
	"errors"

	"clew/internal/java/classfile"
	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite/junit"
	"clew/internal/suite/rerun"
)

// A delivery is a class's new tests on their way into a file.
type delivery struct {
	target    project.Target
	placement project.Placement
	source    junit.Suite
	style     junit.Options
	earlier   *earlierTests
	// ledger has what the earlier tests cover and kill. It is nil if there are none.
	ledger *rerun.Ledger
	// untested has, by the name of each new test, the method that it calls, if no earlier test runs that.
	untested map[string]*classfile.Method
}

// deliver checks the new tests, and saves those that add to the earlier ones. It returns the name in its file of each
// that it saved, by the name that the printer gave it.
func (r *run) deliver(ctx context.Context, d delivery, summary *report.Class) (saved map[string]string, err error) {
	ctx = context.WithoutCancel(ctx) // What was found is written even after an interrupt.
	fresh, err := r.newTests(ctx, d, summary)
	if err != nil {
		return nil, err
	}
	for _, f := range d.earlier.files {
		if f.Author != project.ByClew {
			continue
		}
		text, names := f.Sound, map[string]string(nil)
		if saved == nil && len(fresh.Tests) > 0 {
			if text, names, err = r.join(ctx, f, fresh); err != nil {
				return nil, err
			}
		}
		// If a person has edited the file meanwhile, it is theirs, and the new tests go elsewhere.
		if err := f.Replace(text); err != nil && !errors.Is(err, project.ErrOccupied) {
			return saved, err
		} else if err == nil && names != nil {
			saved, summary.File, summary.TestClass = names, f.Path, f.QualifiedName(f.Class)
		}
	}
	if saved == nil && len(fresh.Tests) > 0 {
		if err := r.create(d.target, d.placement, fresh, summary); err != nil {
			return nil, err
		}
		saved = ownNames(fresh)
	}
	d.earlier.describe(summary)
	return saved, nil
}

func ownNames(file *testfile.File) map[string]string {
	names := map[string]string{}
	for _, test := range file.Tests {
		names[test.Name] = test.Name
	}
	return names
}

// newTests prints the cases, and leaves out those that fail the last check or add nothing to the earlier tests.
func (r *run) newTests(ctx context.Context, d delivery, summary *report.Class) (*testfile.File, error) {
	if len(d.source.Cases) == 0 {
		return testfile.Parse(""), nil
	}
	text, err := junit.Print(d.source, d.style)
	if err != nil {
		return nil, err
	}
	file := testfile.Parse(string(text))
	if !r.LastCheck && d.ledger == nil {
		return file, nil
	}
	result, err := r.checkNew(ctx, file, summary)
	if err != nil {
		return nil, err
	}
	if d.ledger == nil {
		return result.Sound, nil
	}
	// A method that gets its first tests also gets those of its exceptions, which cover nothing more, as it would in a first run.
	tests, debuts := d.ledger.Add(ctx, result.Sound, result.Classes, true), map[*classfile.Method]bool{}
	for _, t := range tests {
		if method := d.untested[t.Name]; method != nil && t.Covers {
			debuts[method] = true
		}
	}
	var needless []*testfile.Member
	for _, t := range tests {
		if !t.Adds && !debuts[d.untested[t.Name]] {
			needless = append(needless, t.Member)
		}
	}
	return result.Sound.Without(needless...), nil
}

// join adds new tests to those of an earlier file that hold. If the two cannot share a class, it returns only the latter, and no names.
func (r *run) join(ctx context.Context, f *earlierFile, fresh *testfile.File) (*testfile.File, map[string]string, error) {
	if len(f.Sound.Tests) == 0 {
		return fresh.Renamed(f.Class).Under(f.File), ownNames(fresh), nil
	}
	joined, names := f.Sound.With(fresh)
	if joined == nil {
		return f.Sound, nil, nil
	}
	result, err := r.check(ctx, joined, project.ByClew)
	if err != nil || len(result.Faults) > 0 {
		return f.Sound, nil, err
	}
	return joined, names, nil
}

// place names the file for a class's new tests.
func (r *run) place(target project.Target) (project.Placement, error) {
	r.placing.Lock()
	defer r.placing.Unlock()
	if r.keepsTests() {
		return project.PlaceNew(r.module.Tests, target, r.taken)
	}
	return project.Place(r.module.Tests, target, r.MAZENames, r.taken)
}

// create saves a file, under another name if a person's has appeared at the placement.
func (r *run) create(target project.Target, placement project.Placement, file *testfile.File, summary *report.Class) error {
	err := placement.Write(file)
	for errors.Is(err, project.ErrOccupied) {
		if placement, err = r.place(target); err == nil {
			err = placement.Write(file)
		}
	}
	if err == nil {
		summary.File, summary.Displaced, summary.TestClass = placement.Path, placement.Displaced, file.QualifiedName(placement.ClassName)
	}
	return err
}

// write checks and saves the tests of a verification, in place of any earlier ones.
func (r *run) write(target project.Target, placement project.Placement, source junit.Suite, style junit.Options, summary *report.Class) error {
	saved, err := r.deliver(context.Background(), delivery{target: target, placement: placement, source: source, style: style, earlier: new(earlierTests)}, summary)
	summary.Tests = len(saved)
	return err
}
