package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
	"clew/internal/report"
	"clew/internal/suite/junit"
	"clew/internal/suite/rerun"
)

// A delivery prints a class's new tests, checks them, and saves them beside its earlier ones.
type delivery struct {
	*class
	source    junit.Suite
	style     junit.Options
	placement project.Placement
	// ledger has what the earlier tests cover and kill. It is nil if there are none.
	ledger *rerun.Ledger
	// names has that of each case's test, and untested the method that it calls, if no earlier test runs that.
	names    []string
	untested []*classfile.Method
	// created has the tests of the new file, if save has made one.
	created []*testfile.Member
	// noted has, by name, the printed tests that show a possible bug, whether they were saved or not.
	noted map[string]*testfile.Member
	// hasRows says which of the printed tests the framework runs once for each row.
	hasRows map[string]bool
}

// newDelivery sets the printer up for the class. The caller adds the cases, and calls place.
func (c *class) newDelivery() *delivery {
	m, release := c.module, c.module.releaseOf(c.target.Class)
	return &delivery{
		class:  c,
		source: junit.Suite{Subject: c.target.Class.Name, SetUp: m.steering.SetUp, Classes: printerClasses{m.path, m.path.Release(release)}},
		style: junit.Options{
			Package: c.target.Package, Version: m.JUnit, Release: release, Timeout: c.opts.TestTimeout,
			NumberedTests: c.opts.NumberedTests, NoAssertThrows: c.opts.NoAssertThrows, Mockito: m.mockito, Idiomatic: c.opts.isRealistic(),
			TestNG: c.habits().TestNG, AssertJ: c.habits().AssertJ,
		},
	}
}

// printerClasses lets the printer name only the classes of the subject's Java version. It still
// sees every overload, since the tests may be compiled against a newer one.
type printerClasses struct {
	*classpath.Path
	release classpath.Classes
}

func (p printerClasses) Exported(name string) bool { return p.release.Exported(name) }

// place names the file and the class for the new tests.
func (d *delivery) place() (err error) {
	d.placement, err = d.run.files.place(d.module.Tests, d.target)
	d.source.ClassName = d.placement.ClassName
	for _, f := range d.earlier.files {
		if d.style.Idiomatic && d.source.Earlier == nil && f.Author == project.ByClew && len(f.Sound.Tests) > 0 {
			d.source.Earlier = f.Sound
		}
	}
	return err
}

// save writes the new tests that pass and that add to the earlier ones, and takes the earlier ones that are gone out of
// their files. It maps the printed name of each test that it saved to its name in the file.
func (d *delivery) save(ctx context.Context) (saved map[string]string, err error) {
	ctx = d.run.finishing(ctx)
	fresh, err := d.print(ctx)
	if err != nil {
		return nil, err
	}
	for _, f := range d.earlier.files {
		if f.Author != project.ByClew {
			continue
		}
		text, names := f.Sound, map[string]string(nil)
		if saved == nil && len(fresh.Tests) > 0 {
			text, names, err = d.join(ctx, f, fresh)
			if err != nil {
				return nil, err
			}
		}
		if text.Text != f.Text && len(text.Tests) > 0 {
			if err := d.module.willWrite(f.QualifiedName(f.Class)); err != nil {
				return saved, err
			}
		}
		// If a person has edited the file meanwhile, it is theirs, and the new tests go elsewhere.
		if err := f.Replace(text); err != nil && !errors.Is(err, project.ErrOccupied) {
			return saved, err
		} else if err == nil && names != nil {
			saved, d.summary.File, d.summary.TestClass = names, f.Path, f.QualifiedName(f.Class)
		}
	}
	if saved == nil && len(fresh.Tests) > 0 {
		if err := d.create(fresh); err != nil {
			return nil, err
		}
		saved, d.created = unchangedNames(fresh), fresh.Tests
	}
	d.earlier.describe(&d.summary)
	return saved, nil
}

// countEmptyTests counts the generated tests that check nothing, once they are saved.
func (d *delivery) countEmptyTests() int {
	tests := slices.Clone(d.created)
	for _, f := range d.earlier.files {
		if f.Author != project.ByPerson {
			tests = append(tests, f.Tests...)
		}
	}
	return len(slices.DeleteFunc(tests, func(t *testfile.Member) bool { return t.IsDisabled() || !t.ChecksNothing() }))
}

// saveEarlier writes what has become of the earlier tests, and adds none.
func (c *class) saveEarlier(ctx context.Context) error {
	_, err := (&delivery{class: c}).save(ctx)
	return err
}

// unchangedNames maps the name of each test to itself.
func unchangedNames(file *testfile.File) map[string]string {
	names := map[string]string{}
	for _, test := range file.Tests {
		names[test.Name] = test.Name
	}
	return names
}

// print prints the cases, and leaves out those that fail the last check or add nothing to the earlier tests.
func (d *delivery) print(ctx context.Context) (*testfile.File, error) {
	if len(d.source.Cases) == 0 {
		return testfile.Parse(""), nil
	}
	text, err := d.printAll()
	if err != nil {
		return nil, err
	}
	result := &lastcheck.Result{Sound: testfile.Parse(string(text))}
	if d.opts.LastCheck || d.ledger != nil {
		result, err = d.check(ctx, result.Sound)
	}
	if err == nil && len(result.Faults) > 0 && d.style.Idiomatic {
		result, err = d.checkApart(ctx, text, result)
	}
	if err != nil {
		return nil, err
	}
	d.noteRejections(result)
	d.readNotes(result.Sound)
	return result.Sound.Without(d.needless(ctx, result)...), nil
}

// printAll returns the source of all the cases. An exception that the team has accepted counts as expected.
func (d *delivery) printAll() ([]byte, error) {
	accepted := d.acceptedKeys(d.source.Cases)
	for i, c := range d.source.Cases {
		if c.Flaw != nil && accepted[c.FlawKey()] {
			d.source.Cases[i].Expected = true
		}
	}
	return junit.Print(d.source, d.style)
}

func (d *delivery) readNotes(file *testfile.File) {
	d.noted, d.hasRows = map[string]*testfile.Member{}, map[string]bool{}
	for _, test := range file.Tests {
		d.hasRows[test.Name] = test.Rows() != nil
		if _, hasNote := test.Note(); hasNote {
			d.noted[test.Name] = test
		}
	}
}

// needless returns the new tests that add nothing to the earlier ones. The first test of a possible bug is never among
// them, unless it is disabled and the team has accepted the bug.
func (d *delivery) needless(ctx context.Context, checked *lastcheck.Result) (needless []*testfile.Member) {
	idle, accepted, shown := d.idle(ctx, checked), d.acceptedKeys(d.source.Cases), map[string]bool{}
	for _, test := range checked.Sound.Tests {
		note, hasNote := test.Note()
		isNews := hasNote && !shown[note.Key] && d.earlier.byKey[note.Key] == nil && (!note.Disabled || !accepted[note.Key])
		if !isNews && (idle[test] || note.Disabled) {
			needless = append(needless, test)
		}
		shown[note.Key] = true
	}
	return needless
}

// idle marks the new tests that cover nothing more than the earlier ones, and kill no further mutant.
func (d *delivery) idle(ctx context.Context, checked *lastcheck.Result) map[*testfile.Member]bool {
	if d.ledger == nil {
		return nil
	}
	// A method that gets its first tests also gets those of its exceptions, which cover nothing more, as it would in a first run.
	tests, newlyTested := d.ledger.Add(ctx, checked.Sound, checked.Classes, true), map[*classfile.Method]bool{}
	untested := map[string]*classfile.Method{}
	for i, name := range d.names {
		untested[name] = d.untested[i]
	}
	for _, t := range tests {
		if method := untested[t.Name]; method != nil && t.Covers {
			newlyTested[method] = true
		}
	}
	idle := map[*testfile.Member]bool{}
	for _, t := range tests {
		idle[t.Member] = !t.Adds && !newlyTested[untested[t.Name]]
	}
	return idle
}

// checkApart gives the rejected tests another chance, each written to stand alone. A string in a table, for one, is not
// the very object that its literal is.
func (d *delivery) checkApart(ctx context.Context, shared []byte, rejected *lastcheck.Result) (*lastcheck.Result, error) {
	d.source.Apart = map[int]bool{}
	for i, name := range d.names {
		d.source.Apart[i] = slices.ContainsFunc(rejected.Faults, func(f lastcheck.Fault) bool { return f.Test.Name == name })
	}
	text, err := junit.Print(d.source, d.style)
	if err != nil || bytes.Equal(text, shared) {
		return rejected, err
	}
	d.opts.Log.Debug("the last check rejects tests that share code", "class", d.summary.Name, "reason", rejected.Faults[0].Reason)
	d.names, err = junit.Names(d.source, d.style)
	if err != nil {
		return nil, err
	}
	return d.check(ctx, testfile.Parse(string(text)))
}

// check puts new tests through the last check.
func (d *delivery) check(ctx context.Context, file *testfile.File) (*lastcheck.Result, error) {
	var result *lastcheck.Result
	var err error
	if d.target.Spot.Line > 0 { // The next line that a server is asked for will find the file checked.
		result, err = d.module.jvms.recheck(ctx, &project.TestSource{File: file, Author: project.ByClew})
	} else {
		result, err = d.module.jvms.check(ctx, file, project.ByClew)
	}
	if errors.Is(err, lastcheck.ErrCannotCompile) {
		return nil, fmt.Errorf("%w\n  mend the classpath or the build's flags, or give --last-check=false to write the tests unchecked", err)
	}
	return result, err
}

func (d *delivery) noteRejections(result *lastcheck.Result) {
	for _, fault := range result.Faults {
		reason := fault.Reason
		if fault.Kind != lastcheck.Stopped {
			reason = fault.Outcome()
		}
		if fault.Kind == lastcheck.Fails && !fault.Test.IsDisabled() {
			a := fault.Assertion()
			reason = fmt.Sprintf("%s: expected %s, got %s", abridge(a.Call), abridge(a.Expected), reason)
		}
		d.summary.Rejected = append(d.summary.Rejected, report.Dropped{Test: fault.Test.Name, Reason: abridge(reason)})
		d.opts.Log.Debug("the last check rejects a test", "class", d.summary.Name, "reason", fault.Reason, "test", fault.Test.Source())
	}
}

// abridge keeps the start of a long text.
func abridge(text string) string {
	const most = 300
	if chars := []rune(text); len(chars) > most {
		return string(chars[:most]) + "..."
	}
	return text
}

// join adds new tests to those of an earlier file that hold, and maps their names as save does.
// If the two cannot share a class, it returns only the earlier tests, and no names.
func (d *delivery) join(ctx context.Context, f *earlierFile, fresh *testfile.File) (*testfile.File, map[string]string, error) {
	if len(f.Sound.Tests) == 0 {
		return fresh.Renamed(f.Class).WithHeaderOf(f.File), unchangedNames(fresh), nil
	}
	joined, names := f.Sound.With(fresh)
	if joined == nil {
		return f.Sound, nil, nil
	}
	result, err := d.check(ctx, joined)
	if err != nil || len(result.Faults) > 0 {
		return f.Sound, nil, err
	}
	return joined, names, nil
}

// create saves a new file, under another name if a person's has appeared in its place.
func (d *delivery) create(file *testfile.File) error {
	write := func() error {
		if err := d.module.willWrite(file.QualifiedName(d.placement.ClassName)); err != nil {
			return err
		}
		return d.placement.Write(file)
	}
	err := write()
	for errors.Is(err, project.ErrOccupied) {
		err = d.place()
		if err == nil {
			err = write()
		}
	}
	if p := d.placement; err == nil {
		d.summary.File, d.summary.Displaced, d.summary.TestClass = p.Path, p.Displaced, file.QualifiedName(p.ClassName)
	}
	return err
}
