package junit

import (
	"slices"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// An oracle decides what a test asserts about the call under test.
type oracle struct {
	*code.Body
	testcase.Case
	layout  *layout.Layout
	mocks   *mocker
	setting *setting
	assert  dialect.Assertions
	opts    *Options
}

func (o oracle) expectOutcome(act code.Call) {
	switch {
	case o.Test.Law != nil:
		o.expectLaw(act)
	case o.Outcome.Kind == testcase.Threw:
		o.expectException(act)
	default:
		o.expectValues(act)
	}
}

// run writes the call as a statement of its own.
func (o oracle) run(act code.Call) {
	o.Throws = append(o.Throws, act.Throws...)
	o.Line(act.Text + ";")
}

func (o oracle) expectException(act code.Call) {
	class := code.ExceptionClass(o.Scope, o.Outcome)
	o.warn(class)
	if !o.Outcome.Value.IsZero() { // A property has given another result, so it is the assertion that throws.
		o.expectValues(act)
		return
	}
	if !o.Expected && (o.opts.PropagateUnexpected || o.opts.SuppressOracles) {
		o.run(act)
		return
	}
	hasChecks := len(o.layout.Checks) > 0 && !o.opts.SuppressOracles
	if hasChecks && o.expectWithMessage(act, class) {
		return
	}
	thrown, declaration := code.Expr{Erased: javatype.Descriptor(class)}, ""
	if hasChecks && o.layout.ChecksResult() {
		thrown.Text = o.Variables.Claim("thrown")
		declaration = o.Types.Class(class) + " " + thrown.Text + " = "
	}
	asserted := o.assert.Throws(o.Body, class, act.Text, declaration)
	if !asserted {
		thrown = o.catch(act, class, thrown.Text)
	}
	if !hasChecks {
		return
	}
	if asserted {
		o.Paragraph()
	}
	o.expectChecks(o.As(thrown, javatype.Descriptor(class)))
}

// catch asserts an exception where the library cannot, and returns its variable, which gets the name if one is claimed
// already. It catches everything, since javac refuses to catch a checked exception that the call does not declare.
func (o oracle) catch(act code.Call, class, name string) code.Expr {
	const top = "java/lang/Throwable"
	if name == "" {
		name = o.Variables.Claim("thrown")
	}
	throwable, caught := o.Types.Class(top), o.Variables.Claim("e")
	o.Line(throwable + " " + name + " = null;")
	o.Line("try {")
	o.Line(syntax.Indent + act.Text + ";")
	o.Line("} catch (" + throwable + " " + caught + ") {")
	o.Line(syntax.Indent + name + " = " + caught + ";")
	o.Line("}")
	o.Paragraph()
	o.assert.Boolean(o.Body, code.Expr{Text: name + " instanceof " + o.Types.Class(class), Erased: "Z"}, true)
	return code.Expr{Text: name, Erased: javatype.Descriptor(top)}
}

// An observation is an expression and the value that the replay saw in it.
type observation struct {
	actual code.Expr
	value  testcase.Value
}

// changedArguments returns the arrays that the call has changed.
func (o oracle) changedArguments(act code.Call) (changed []observation) {
	for i, v := range o.Outcome.After[:min(len(o.Outcome.After), len(act.Operands))] {
		if !v.IsZero() && !slices.ContainsFunc(changed, func(c observation) bool { return c.actual == act.Operands[i] }) {
			changed = append(changed, observation{act.Operands[i], v})
		}
	}
	return changed
}

func (o oracle) expectValues(act code.Call) {
	if o.layout.ComparesHashes() && !o.opts.SuppressOracles {
		o.expectChecks(act.Expr)
		return
	}
	observations, checks, value := o.changedArguments(act), o.layout.Checks, o.Outcome.Value
	checksResult, isNew := o.layout.ChecksResult(), o.Test.Last().Kind == testcase.New
	// A variable of the declared type keeps javac from adding a cast that the replay did not make.
	needsType := code.Calls{Body: o.Body}.MayCastWrongly(act, code.Seen{Erased: value.Type, Null: value.Kind == testcase.Null})
	if needsType {
		act.Erased, act.Generic = act.Target.Returns, nil
	}
	onlyResult := len(observations) == 0 && (len(checks) == 0 || len(checks) == 1 && checksResult && len(checks[0].Path) == 0)
	result := act.Expr
	if o.Unstable || (isNew || value.IsZero()) && !checksResult || act.Erased == "V" {
		o.expectCompletion(act, onlyResult)
	} else {
		o.Throws = append(o.Throws, act.Throws...)
		// A variable also fixes the type of a generic call, on which the choice among an assertion's overloads depends.
		isOneOfMany := o.Test.ShowsProperties && len(observations) == 0 && o.layout.ReadsResultOnce()
		if o.opts.SuppressOracles || needsType || !onlyResult && !isOneOfMany || len(act.Text) > code.WrapWidth-24 || !o.Scope.CanNameErased(act.Erased) || o.isTakenSingly(value) {
			name := "result"
			if isNew {
				name = ""
			}
			result = o.Declare(act.Expr, name, act.Text)
			o.Paragraph()
		}
		if !checksResult {
			observations = slices.Insert(observations, 0, observation{result, value})
		}
	}

	assertAll := func() {
		for _, seen := range observations {
			o.expect(seen.actual, seen.value)
		}
		o.expectChecks(result)
	}
	if o.opts.SuppressOracles {
		o.CommentOut(assertAll)
	} else {
		assertAll()
	}
}

// expectCompletion writes a call whose result is not asserted. If nothing else is either, it asserts that the call returns.
func (o oracle) expectCompletion(act code.Call, alone bool) {
	if alone && !mayRefuse(o.Case) && !o.opts.NumberedTests && !o.opts.SuppressOracles && !act.Target.ReturnsVariable && act.Exact {
		asserted := o.assert.Completes(o.Body, act.Text)
		if asserted {
			return
		}
	}
	o.run(act)
	if !alone {
		o.Paragraph()
	}
}

// assertedArguments returns [testcase.Outcome.After], with the guarded arrays that the replay found unchanged.
func assertedArguments(c testcase.Case) []testcase.Value {
	const longest = 20 // A replay does not record the changes of a long one.
	if c.Unstable {
		return nil
	}
	args, after := c.Test.Last().Args, slices.Clone(c.Outcome.After)
	for _, i := range c.Test.Guarded {
		after = append(after, make([]testcase.Value, len(args)-len(after))...)
		isResult := func(v testcase.Value) bool { return v.Kind == testcase.Result }
		if after[i].IsZero() && args[i].Kind == testcase.Array && len(args[i].Elems) <= longest && !code.Holds(args[i], isResult) {
			after[i] = args[i]
		}
	}
	return after
}
