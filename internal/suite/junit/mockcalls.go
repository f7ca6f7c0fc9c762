package junit

import (
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/testcase"
)

// A pattern is the arguments of one stubbing or verification, and the calls that match those.
type pattern struct {
	args []testcase.Value
	// calls has their numbers among the calls of the method.
	calls []int
	// byIdentity has the positions where an equal object would also match the calls of another pattern.
	byIdentity []int
}

func (p pattern) needsMatchers() bool {
	return p.byIdentity != nil || slices.ContainsFunc(p.args, dialect.IsAnything)
}

// matchesZeros reports whether a call with nothing but zeros and nulls would match.
func (p pattern) matchesZeros() bool {
	return !slices.ContainsFunc(p.args, func(v testcase.Value) bool {
		return !dialect.IsAnything(v) && v.Kind != testcase.Null && (v.PrimitiveType() == 0 || v.Bits != 0)
	})
}

// patterns divides the calls of a method by their arguments. No call matches two patterns: where the test cannot write
// one call's argument, or where isOpen says so, any value will do in all of them.
func (m *mocker) patterns(calls []testcase.MockCall, target javatype.Target, isOpen func(position int, v testcase.Value) bool) (all []pattern) {
	common := commonArguments(calls)
	open := make([]bool, len(common))
	for i := range open {
		open[i] = slices.ContainsFunc(calls, func(c testcase.MockCall) bool { return isOpen(i, c.Args[i]) || !m.canWrite(target, c.Args[i], i) })
		open[i] = open[i] || !m.idiomatic && dialect.IsAnything(common[i]) || mayConfuse(calls, i)
	}
	// A long loop would need a statement for each turn.
	const most = 24
	for n, call := range calls {
		args := slices.Clone(call.Args)
		for i := range args {
			if open[i] {
				args[i] = widened(common[i])
			}
		}
		i := slices.IndexFunc(all, func(p pattern) bool { return slices.EqualFunc(p.args, args, testcase.Value.Equal) })
		if i < 0 {
			i, all = len(all), append(all, pattern{args: args})
		}
		all[i].calls = append(all[i].calls, n)
		if len(all) > most {
			return m.patterns(calls, target, func(i int, _ testcase.Value) bool { return open[i] || dialect.IsAnything(common[i]) })
		}
	}
	for i := range all {
		for j := range all {
			for k, arg := range all[i].args {
				if !arg.Equal(all[j].args[k]) && slices.EqualFunc(all[i].args, all[j].args, m.mayBeEqual) {
					all[i].byIdentity = append(all[i].byIdentity, k)
				}
			}
		}
	}
	return all
}

// commonArguments returns, in a new slice, the arguments on which one or more calls agree. Arrays of one type agree on that.
func commonArguments(calls []testcase.MockCall) []testcase.Value {
	args := slices.Clone(calls[0].Args)
	for _, call := range calls[1:] {
		common := testcase.CommonArguments(args, call.Args)
		for i, arg := range call.Args {
			if dialect.IsAnything(common[i]) && arg.Kind != testcase.Null && args[i].Kind != testcase.Null && arg.Type == args[i].Type && arg.Type != "" {
				common[i].Type = arg.Type
			}
		}
		args = common
	}
	return args
}

// widened returns what stands for any value in place of an argument. It keeps the type, which says that there is no null.
func widened(v testcase.Value) testcase.Value {
	switch {
	case v.Kind == testcase.Array || isCollection(v) || dialect.IsAnything(v):
		return testcase.Value{Kind: testcase.Object, Type: v.Type}
	case v.Kind == testcase.Null:
		return v
	}
	return testcase.Anything()
}

// mayBeEqual reports whether two arguments could be equal objects.
func (m *mocker) mayBeEqual(x, y testcase.Value) bool {
	if x.Equal(y) || x.Kind != testcase.Result || y.Kind != testcase.Result {
		return x.Equal(y)
	}
	step := m.layout.Steps[x.Step]
	if step.Kind != testcase.New {
		return step.Kind != testcase.Mock && step.Kind != testcase.Stub
	}
	for class := range m.Scope.Classes(step.Member.Class) {
		if class.Name != javatype.Object && class.Method("equals", "(Ljava/lang/Object;)Z") != nil {
			return true
		}
	}
	return false
}

// canWrite reports whether the test can match an argument exactly.
func (m *mocker) canWrite(target javatype.Target, v testcase.Value, position int) bool {
	if !m.idiomatic && (v.Kind == testcase.Array || v.IsParsed() || isCollection(v)) {
		return false
	}
	defer m.forgetExpressions(len(m.Values.Results))
	// A question must add no import.
	uses := m.Types.Uses
	m.Types.Uses = code.NewUses()
	defer func() { m.Types.Uses = uses }()
	return m.library.CanMatch(m.Body, target, m.withExpressions(v, target.Generic.Params[position]), position)
}

// invoking calls write with the invocation for a pattern.
func (m *mocker) invoking(step int, mock code.Expr, target javatype.Target, p pattern, write func(dialect.Invocation)) {
	defer m.forgetExpressions(len(m.Values.Results))
	in := dialect.Invocation{Mock: mock, Class: m.layout.Steps[step].Member.Class, Target: target, ByIdentity: p.byIdentity, Idiomatic: m.idiomatic}
	for i, v := range p.args {
		code.Holds(v, func(part testcase.Value) bool {
			if part.Kind == testcase.Result && m.idiomatic {
				m.NeedVariable(m.Values.Exact(part))
			}
			return false
		})
		// A query may be both stubbed and verified, and is spelled once.
		if text := v.Name(); m.idiomatic && v.Kind == testcase.String && !v.IsParsed() && len(text) > code.MaxInline {
			if _, known := m.texts[text]; !known {
				m.texts[text] = m.Values.Operand(v, target.ParamName(i), true)
			}
			v = m.expression(m.texts[text])
		}
		in.Args = append(in.Args, m.withExpressions(v, target.Generic.Params[i]))
	}
	write(in)
}

// withExpressions replaces each collection and each value of a parsed type by one that stands for the expression which makes it.
func (m *mocker) withExpressions(v testcase.Value, param javatype.Type) testcase.Value {
	v.Elems = slices.Clone(v.Elems)
	for i, element := range v.Elems {
		v.Elems[i] = m.withExpressions(element, javatype.Type{})
	}
	if isCollection(v) {
		return m.collection(v, param)
	}
	if !v.IsParsed() {
		return v
	}
	if v.Type == "Ljava/lang/Class;" {
		name := javatype.ClassOf(v.Name())
		if !strings.HasPrefix(v.Name(), "L") || !m.Scope.CanName(name) || len(m.Scope.TypeParams(name)) > 0 {
			return testcase.Anything()
		}
		t := javatype.ClassType("java/lang/Class", javatype.ClassType(name))
		return m.expression(code.Expr{Text: m.Values.Class(name), Erased: v.Type, Generic: &t})
	}
	class, text := javatype.ClassOf(v.Type), m.Values.Quote(v.Name())
	e := code.Expr{Erased: v.Type}
	switch name := m.Types.Class(class); {
	case strings.HasPrefix(class, "java/math/"):
		e.Text = "new " + name + "(" + text + ")"
	case class == "java/util/UUID":
		e.Text = name + ".fromString(" + text + ")"
	case class == "java/net/URI":
		e.Text = name + ".create(" + text + ")"
	default:
		e.Text = name + ".parse(" + text + ")"
	}
	return m.expression(e)
}

// expression returns a value that stands for an expression, until that is forgotten.
func (m *mocker) expression(e code.Expr) testcase.Value {
	m.Values.Results = append(m.Values.Results, e)
	return testcase.ResultOf(len(m.Values.Results) - 1)
}

func (m *mocker) forgetExpressions(results int) { m.Values.Results = m.Values.Results[:results] }
