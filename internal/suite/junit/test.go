package junit

import (
	"maps"

	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// maxValues keeps a test below the JVM's 64 KB of code for a method, at a dozen bytes for each value.
const maxValues = 5000

// testBody writes the statements of one test: with type arguments if they fit, and otherwise raw.
func (f *file) testBody(c testcase.Case) *code.Body {
	c = withUsedAnswers(c)
	if f.opts.Idiomatic {
		c = layout.WithSortedSetters(f.scope, c)
	}
	// Objects that only raw types can put together break no law.
	if b := f.settle(c, true); b.Err == nil || c.Test.Law != nil {
		return b
	}
	return f.settle(c, false)
}

// settle writes a test again and again, until no inlined step turns out to need a variable.
func (f *file) settle(c testcase.Case, typed bool) *code.Body {
	l := layout.New(f.scope, c)
	l.Idiomatic = f.opts.Idiomatic
	for {
		l.Plan()
		b := code.NewBody(f.scope, f.imports, code.NewUses(), typed)
		b.Variables, b.Idiomatic, b.Release = f.imports.Reserved(), f.opts.Idiomatic, f.opts.Release
		maps.Copy(b.Variables, f.wiring.names)
		f.write(b, l, c)
		allowRefusals(b, c)
		if !b.Stale {
			return b
		}
	}
}

// write adds a test's three parts to a body: the steps that arrange it, the call under test, and the assertions.
func (f *file) write(b *code.Body, l *layout.Layout, c testcase.Case) {
	last, outcome := len(l.Steps)-1, c.Outcome
	switch {
	case last < 0 || l.Steps[last].Kind != testcase.New && l.Steps[last].Kind != testcase.Call && !c.Test.SendsRequest():
		b.Fail("the test does not end with a call")
	case outcome.Kind != testcase.Returned && (outcome.Kind != testcase.Threw || outcome.Step != last):
		b.Fail("the test %s", outcome)
	}
	if b.Err != nil {
		return
	}
	mocks := newMocker(b, l, f.dialect.Mocks, f.wiring.runner.Strict, &f.opts)
	around := f.newSetting(b, c)
	arranger{Body: b, layout: l, mocks: mocks, setting: around, file: f, taken: f.wiring.takenByClass(c.Test.Steps, f.subject.Name)}.arrange()
	if b.Err != nil {
		return
	}
	c.Outcome.After = assertedArguments(c)
	o := oracle{Body: b, Case: c, layout: l, mocks: mocks, setting: around, assert: f.dialect.Assertions, opts: &f.opts}
	if c.Test.SendsRequest() {
		o.expectResponse(&f.wiring)
		return
	}
	act := code.Calls{Body: b}.Step(l.Steps[last].Step, code.Context{After: c.Outcome.After})
	if b.Err != nil {
		return
	}
	if c.Flaw != nil && c.Flaw.OnlySign {
		act.Text = b.Types.Class("java/lang/Integer") + ".signum(" + act.Text + ")"
	}
	b.Paragraph()
	o.expectOutcome(act)
	mocks.closeStaticMocks()
	if b.Values.Count > maxValues {
		b.Fail("the test holds %d values, too many for one method", b.Values.Count)
	}
}
