package junit

import (
	"slices"

	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

func isCollection(v testcase.Value) bool { return v.Kind >= testcase.List }

func holdsObject(v testcase.Value) bool {
	return code.Holds(v, func(part testcase.Value) bool { return part.Kind == testcase.Result })
}

// collection returns what stands for an expression such as List.of(2L, 3L) as the argument for a parameter, or
// [testcase.Anything] if none has a suitable type.
func (m *mocker) collection(v testcase.Value, param javatype.Type) testcase.Value {
	needsMapOf := v.Kind == testcase.Map && len(v.Elems) > 2
	if !m.Typed || slices.ContainsFunc(v.Elems, func(element testcase.Value) bool {
		return !m.Values.CanName(element) || needsMapOf && (m.release < 9 || element.Kind == testcase.Null)
	}) {
		return testcase.Anything()
	}
	// A map has two type arguments, for which its elements take turns.
	args := make([]javatype.Type, 1+int(v.Kind/testcase.Map))
	for i := range args {
		args[i] = javatype.ClassType(javatype.Object)
		if len(param.Args) == len(args) && !param.Args[i].IsWildcard() {
			args[i] = param.Args[i]
		} else if len(param.Args) == len(args) && len(param.Args[i].Args) > 0 {
			args[i] = param.Args[i].Args[0]
		}
	}
	for i, element := range v.Elems {
		e, want := m.Values.Exact(element), &args[i%len(args)]
		if want.IsVariable() && element.Kind != testcase.Null {
			*want = m.TypeOf(e)
		}
		if element.Kind != testcase.Null && !m.Fits(e, *want) {
			return testcase.Anything()
		}
	}
	if javatype.AnyHas(args, javatype.Type.IsVariable) {
		return testcase.Anything()
	}
	t := javatype.ClassType("java/util/"+code.CollectionName(v), args...)
	return m.expression(code.Expr{Text: m.Values.Collection(v, m.release), Erased: t.Erasure(), Generic: &t, Poly: true})
}

// mayConfuse reports whether calls are passed collections that differ, and could yet be equal by their elements' equals.
func mayConfuse(calls []testcase.MockCall, position int) bool {
	some := func(holds func(testcase.Value) bool) bool {
		return slices.ContainsFunc(calls, func(c testcase.MockCall) bool { return holds(c.Args[position]) })
	}
	return some(isCollection) && some(holdsObject) && some(func(v testcase.Value) bool { return !v.Equal(calls[0].Args[position]) })
}

// matchesWhole reports whether each call's argument is the test's result or a collection that it writes out, which says all that the checks of it do.
func (m *mocker) matchesWhole(calls []testcase.MockCall, target javatype.Target, position int, checks []testcase.Check) bool {
	looksIntoElement := slices.ContainsFunc(checks, func(c testcase.Check) bool { return len(c.Path) > 2 })
	return !slices.ContainsFunc(m.patterns(calls, target, func(int, testcase.Value) bool { return false }), func(p pattern) bool {
		arg := p.args[position]
		return !isCollection(arg) && !arg.Equal(testcase.ResultOf(len(m.layout.Steps)-1)) || looksIntoElement && holdsObject(arg)
	})
}

// checksOfArgument returns those that read one argument of the method that a check is of.
func (m *mocker) checksOfArgument(of testcase.Check, position int) []testcase.Check {
	return slices.DeleteFunc(slices.Clone(m.layout.Checks), func(c testcase.Check) bool {
		return c.Root != of.Root || c.Kind == testcase.OfCalls || !layout.IsOfMock(c) || c.Path[0].Member != of.Path[0].Member || int(c.Path[0].Args[0].Bits) != position
	})
}
