package junit

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/suite/junit/stub"
	"clew/internal/testcase"
)

// An arranger writes the steps of a test before the call under test.
type arranger struct {
	*code.Body
	layout  *layout.Layout
	mocks   *mocker
	setting *setting
	file    *file
	// taken holds the steps that the class takes for the test, each with the field that has its result, or "".
	taken map[int]string
}

func (a arranger) arrange() {
	// In an anonymous class, an inherited member would hide a variable of the same name.
	for _, step := range a.layout.Steps {
		if step.Kind == testcase.Stub && !a.file.isPartialMock(step.Step) {
			for name := range a.Scope.InheritedNames(step.Member.Class) {
				a.Variables[name] = 0
			}
		}
	}
	var throws, throwers []string
	defer func() { a.EndArranging(throws, throwers) }()
	for i := 0; i < len(a.layout.Steps)-1 && a.Err == nil; i++ {
		a.mocks.stubFor(i)
		known := len(a.Throws)
		a.Values.Results = append(a.Values.Results, a.step(i))
		isChecked := func(class string) bool { return !a.Scope.IsUnchecked(class) }
		if step := a.layout.Steps[i].Step; step.Kind != testcase.Mock && slices.ContainsFunc(a.Throws[known:], isChecked) {
			throws, throwers = append(throws, a.Throws[known:]...), append(throwers, a.callee(step))
		}
	}
	a.mocks.stubFor(len(a.layout.Steps) - 1)
	a.FoldRepeats()
}

// callee returns the name by which the text of a step calls what may throw, or "" if that is not known.
func (a arranger) callee(step testcase.Step) string {
	switch {
	case isTemporaryFile(step):
		return "Files"
	case step.Kind != testcase.New && step.Kind != testcase.Call || (code.Calls{Body: a.Body}).NeedsReflection(step):
		return ""
	case step.Kind == testcase.New:
		return a.Scope.SimpleName(step.Member.Class)
	}
	return step.Member.Name
}

// step writes one step, and returns the expression for its result.
func (a arranger) step(i int) code.Expr {
	step := a.layout.Steps[i]
	field, isTaken := a.taken[i]
	if isTaken && step.Kind != testcase.Mock {
		t := javatype.ClassType(step.Member.Class)
		return code.Expr{Text: field, Erased: t.Erasure(), Generic: &t}
	}
	name, want := a.layout.Variable(i)
	if a.Idiomatic {
		want = a.layout.AsInterface(i, want)
		if len(strings.TrimRight(name, "0123456789")) == 1 && step.Kind != testcase.Let {
			name = "" // Such as the e1 of List.of.
		}
		// An exception is left over from a reply that was never given.
		isIdle := step.Kind == testcase.New && len(step.Args) == 0 && strings.HasPrefix(step.Member.Class, "java/") && a.Scope.Extends(step.Member.Class, "java/lang/Throwable")
		if (step.Kind == testcase.Let || isIdle) && step.Uses == 0 {
			return code.Expr{}
		}
	}
	switch step.Kind {
	case testcase.New, testcase.Call:
		if calls := (code.Calls{Body: a.Body}); step.Uses == 0 && calls.NeedsReflection(step.Step) {
			calls.ByReflection(step.Step)
			return code.Expr{}
		}
		return a.call(i, name, want)
	case testcase.Mock:
		return a.mocks.declare(i, field, name)
	case testcase.Provide:
		return a.setting.provide(step.Step, name)
	case testcase.Stub:
		if a.file.isPartialMock(step.Step) {
			return a.mocks.declarePartial(step.Step)
		}
		return stub.Declare(a.Body, step.Step, name, want)
	case testcase.GetField:
		return code.Fields{Body: a.Body}.Constant(step.Member, step.Uses > 0)
	case testcase.SetField:
		code.Fields{Body: a.Body}.Set(step.Step)
		return code.Expr{}
	case testcase.Let:
		if len(step.Args) == 1 {
			return a.let(step.Args[0], cmp.Or(step.Name, name))
		}
	case testcase.Request: // It can only be the last step.
	}
	a.Fail("the step %s is malformed", step.Step)
	return code.Expr{}
}

func (a arranger) let(v testcase.Value, name string) code.Expr {
	if v.Kind == testcase.Result {
		return a.Values.Exact(v)
	}
	if v.Kind == testcase.String {
		v.Type = testcase.StringType
	}
	return a.Declare(code.Expr{Erased: v.Type}, name, a.Values.Initializer(v))
}

// call writes a call as a statement or a declaration, unless a later step is to have it inline.
func (a arranger) call(i int, name string, want javatype.Type) code.Expr {
	step, context := &a.layout.Steps[i], code.Context{Want: want}
	if want.IsZero() && step.Kind == testcase.New && a.Typed {
		context.Want = a.layout.TypeFromCalls(i)
	}
	c := code.Calls{Body: a.Body}.Step(step.Step, context)
	if a.layout.ComparesHashes() && i == len(a.layout.Steps)-2 {
		return c.Expr
	}
	a.Throws = append(a.Throws, c.Throws...)
	if !step.Fluent {
		c.Alias = nil
	}
	switch {
	case a.Err != nil:
		return code.Expr{}
	case step.Inline:
		c.Inlined = &step.NeedsVariable
		if !c.Exact {
			a.NeedVariable(c.Expr)
		}
		return c.Expr
	case c.Alias != nil:
		a.Line(c.Text + ";")
		return *c.Alias
	case step.Uses == 0 || c.Erased == "V":
		a.Line(c.Text + ";")
		return code.Expr{}
	}
	// The user's own class says more about a value than the name of the parameter that it is for.
	if !strings.HasPrefix(javatype.ClassOf(c.Erased), "java/") {
		name = ""
	}
	if a.Typed && want.Kind == javatype.Class && len(want.Args) > 0 && !slices.ContainsFunc(want.Args, javatype.Type.IsWildcard) &&
		a.Scope.Fits(a.TypeOf(c.Expr), want) && a.layout.Suffices(i, want) {
		c.Erased, c.Generic = want.Erasure(), &want
	}
	return a.Declare(c.Expr, cmp.Or(step.Name, name), c.Text)
}
