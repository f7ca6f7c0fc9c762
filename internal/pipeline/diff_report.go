package pipeline

import (
	"cmp"
	"context"
	"slices"

	"clew/internal/java/change"
	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite/junit"
	"clew/internal/testcase"
	"clew/internal/verify"
	"clew/internal/verify/diff"
)

// report adds the verdicts of a class, and an example and a test for each difference that has a new cause.
func (p *modulePair) report(ctx context.Context, c *class, methods []*diff.Method) error {
	c.target.Purpose, c.earlier = "Difference", new(earlierTests)
	d := c.newDelivery()
	d.source.ClassName = "DifferenceTest"
	d.style.Mockito.Extension = false // Each version may leave a stubbing unused.
	shown := map[*diff.Method]*report.Difference{}
	differing := slices.DeleteFunc(slices.Clone(methods), func(m *diff.Method) bool { return m.Difference == nil })
	slices.SortStableFunc(differing, byClarity)
	for _, m := range differing {
		shown[m] = p.exampleOf(m.Difference.Cause)
		if shown[m] == nil {
			shown[m] = p.addExample(d, m)
		}
	}
	for _, m := range methods {
		verdict := report.MethodDiff{
			Class: c.target.Name, Method: m.Name, Place: c.sourceOf(m.Place), Verdict: report.Same, Reasons: m.Bounds,
			ChangedBranches: m.ChangedBranches, RunOnBoth: m.RunOnBoth, Difference: shown[m],
		}
		if m.Difference != nil {
			verdict.Verdict = report.Differs
		} else if len(m.Bounds) > 0 {
			verdict.Verdict = report.Bounded
			c.warnOfNoSolver(m.Bounds)
		}
		p.into.Methods = append(p.into.Methods, verdict)
	}
	if len(d.source.Cases) == 0 {
		return nil
	}
	return p.writeTests(context.WithoutCancel(ctx), d)
}

// byClarity puts first the differences that show one edit, in the method that has it, by a short test.
func byClarity(a, b *diff.Method) int {
	distance := func(m *diff.Method) int {
		if e := m.Difference.Cause[0]; e.Class == m.Place.Class && e.Name == m.Difference.Test.Last().Member.Name {
			return 0
		}
		return 1
	}
	x, y := a.Difference, b.Difference
	return cmp.Or(len(x.Cause)-len(y.Cause), distance(a)-distance(b), len(x.Test.Steps)-len(y.Test.Steps), len(x.Test.Checks)-len(y.Test.Checks))
}

// exampleOf returns a difference that is reported already and explains one with this cause, or nil. That takes an example for each of the edits.
func (p *modulePair) exampleOf(cause []*change.Edit) (first *report.Difference) {
	for _, edit := range cause {
		i := slices.IndexFunc(p.into.Differences, func(d *report.Difference) bool { return slices.Contains(p.examples[d], edit) })
		if i < 0 {
			return nil
		}
		first = cmp.Or(first, p.into.Differences[i])
	}
	return first
}

// addExample reports a method's difference, and adds its test to a delivery if tests are wanted.
func (p *modulePair) addExample(d *delivery, m *diff.Method) *report.Difference {
	found := m.Difference
	// Of the edits that it runs, the one to show is one that has no example yet.
	edit := found.Cause[slices.IndexFunc(found.Cause, func(e *change.Edit) bool { return p.exampleOf([]*change.Edit{e}) == nil })]
	place := m.Place
	if class, err := p.current.path.Load(edit.Class); err == nil {
		place = verify.Place{Class: class.Name, File: class.SourceFile, Line: edit.Line}
	}
	source := d.sourceOf(place)
	for _, other := range p.into.Differences {
		if p.examples[other] == nil && other.Place == source && source.Line > 0 { // An earlier module has shown the edit.
			p.examples[other] = []*change.Edit{edit}
			return other
		}
	}
	example, err := junit.NewExample(d.source, d.style, found.Case())
	shown := &report.Difference{Method: m.Name, Place: source, Input: example.Lines}
	if err != nil {
		shown.Input = []string{found.Test.String(), "(it cannot be written in Java: " + err.Error() + ")"}
	}
	shown.Observed, shown.Old = observed(example, found, found.Old)
	_, shown.New = observed(example, found, found.New)
	p.into.Differences, p.examples[shown] = append(p.into.Differences, shown), found.Cause

	switch {
	case p.current.Tests == "":
	case err != nil || found.Old.Kind > testcase.Threw:
		d.warnOfNoTest(m.Name, "no test could pass on the old version")
	case !found.Steady && found.Aspect != diff.Ending:
		d.warnOfNoTest(m.Name, "the old outcome depends on the time or the machine")
	default:
		fixture := &d.source.Fixture
		fixture.Fields, fixture.Containers = withOthers(fixture.Fields, found.Fixture.Fields), withOthers(fixture.Containers, found.Fixture.Containers)
		fixture.Settings |= found.Old.Disturbs
		d.source.Cases = append(d.source.Cases, found.Case())
	}
	return shown
}

func withOthers(members, more []testcase.Member) []testcase.Member {
	return append(members, slices.DeleteFunc(slices.Clone(more), func(m testcase.Member) bool { return slices.Contains(members, m) })...)
}

func (c *class) warnOfNoTest(name, reason string) {
	c.opts.Log.Warn("no test for the difference in " + name + ": " + reason)
}

// observed words what differs, and what one of the two outcomes has there.
func observed(e *junit.Example, d *diff.Difference, o testcase.Outcome) (what, value string) {
	switch d.Aspect {
	case diff.Result:
		return "the result", e.Value(o.Value)
	case diff.Arguments:
		i := diff.ChangedArgument(d.Test, d.Old, d.New)
		return "the " + syntax.Ordinal(i+1) + " argument afterwards", e.Value(diff.ArgumentAfter(d.Test, o, i))
	case diff.LastCheck:
		last := len(d.Test.Checks) - 1
		return e.Check(d.Test.Checks[last]), e.CheckValue(d.Test.Checks[last], o.Checks[last])
	case diff.Ending:
	}
	switch {
	case o.Kind == testcase.Threw:
		value = "throws " + classfile.JavaName(o.Ending())
	case o.Kind == testcase.TimedOut:
		value = "does not return within " + diff.EndlessTimeout.String()
	case o.Kind == testcase.Failed:
		value = "fails: " + o.Reason
	case o.Value.IsZero() || o.Value.Kind == testcase.Object:
		value = "returns"
	default:
		value = "returns " + e.Value(o.Value)
	}
	return "the call", value
}

// writeTests saves those of a delivery's tests that pass on the old version and fail on the new.
func (p *modulePair) writeTests(ctx context.Context, d *delivery) error {
	if err := d.place(); err != nil {
		return err
	}
	d.source.Apart = map[int]bool{}
	for i := range d.source.Cases {
		d.source.Apart[i] = true
	}
	text, err := junit.Print(d.source, d.style)
	if err != nil {
		return err
	}
	file := testfile.Parse(string(text))
	if d.opts.LastCheck {
		file, err = p.tellingTests(ctx, d, file)
	}
	if err != nil || len(file.Tests) == 0 {
		return err
	}
	if err := d.create(file); err != nil {
		return err
	}
	p.into.Tests = append(p.into.Tests, d.summary.File)
	return nil
}

// tellingTests runs a file on both versions, and returns it with the tests that tell them apart.
func (p *modulePair) tellingTests(ctx context.Context, d *delivery, file *testfile.File) (*testfile.File, error) {
	p.current.jvms.warmLastCheck(ctx)
	before, err := p.old.jvms.check(ctx, file, project.ByClew)
	if err != nil {
		return nil, err
	}
	for _, fault := range before.Faults {
		d.warnOfNoTest(d.target.Name, fault.Test.Name+" does not pass on the old version: "+abridge(fault.Reason))
	}
	after, err := d.check(ctx, before.Sound)
	if err != nil {
		return nil, err
	}
	var blind []*testfile.Member
	for _, test := range before.Sound.Tests {
		if slices.ContainsFunc(after.Sound.Tests, func(passing *testfile.Member) bool { return passing.Name == test.Name }) {
			d.warnOfNoTest(d.target.Name, test.Name+" passes on both versions")
			blind = append(blind, test)
		}
	}
	return before.Sound.Without(blind...), nil
}
