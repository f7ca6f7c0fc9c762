package junit

import (
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// A verification is what a test has said of the calls of one method.
type verification struct {
	// captors are by the positions of their arguments, and order has the numbers of the calls as they were captured.
	captors map[int]dialect.Captor
	order   []int
	// allowsOthers says that it would pass with further calls that have other arguments.
	allowsOthers bool
}

// verify adds the verifications that a check needs, unless an earlier check has.
// If the check reads an argument, it returns the expression for that, unless the verification has said all about it.
func (m *mocker) verify(check testcase.Check, mock code.Expr) code.Expr {
	member := check.Path[0].Member
	target, ok := m.find(check.Root, mock, member.Name, member.Desc)
	if !ok || !classfile.IsIdentifier(member.Name) {
		m.Fail("the test cannot verify %s", member.Name)
		return code.Expr{}
	}
	method := methodOf(check.Root, member.Name, member.Desc)
	v, done := m.verified[method]
	if !done {
		v = m.verifyCalls(check, mock, target)
		m.verified[method] = v
	}
	if check.Kind == testcase.OfCalls {
		if check.Complete && v.allowsOthers {
			m.ruleOutOthers(check, mock, target)
		}
		return code.Expr{}
	}
	position := int(check.Path[0].Args[0].Bits)
	captor, isCaptured := v.captors[position]
	if !isCaptured {
		return code.Expr{}
	}
	isGeneric := len(m.Scope.TypeParams(javatype.ClassOf(captor.Value.Erased))) > 0
	if m.idiomatic && len(v.order) == 1 && !isGeneric && strings.HasSuffix(captor.Value.Text, ")") && len(m.checksOfArgument(check, position)) > 2 {
		captor.Value = m.Declare(captor.Value, "captured"+syntax.Capitalize(m.NameFor(captor.Value.Erased)), captor.Value.Text)
		v.captors[position] = captor
	}
	if len(v.order) > 1 {
		captor.Value.Text = captor.All + ".get(" + strconv.Itoa(slices.Index(v.order, check.Path[0].Call())) + ")"
	}
	return captor.Value
}

// verifyCalls verifies each list of arguments that a method was called with, or that there was none.
func (m *mocker) verifyCalls(check testcase.Check, mock code.Expr, target javatype.Target) (v verification) {
	member := check.Path[0].Member
	calls := layout.CallsOf(m.layout.Calls, check.Root, member.Name, member.Desc)
	if len(calls) == 0 {
		isUntouched := !slices.ContainsFunc(m.layout.Calls, func(c testcase.MockCall) bool { return c.Mock == check.Root })
		if m.idiomatic && isUntouched && !m.closed[check.Root] {
			m.closed[check.Root] = m.library.VerifyNothing(m.Body, mock, false)
		}
		if !m.closed[check.Root] {
			m.verifyCount(check.Root, mock, target, 0)
		}
		return v
	}
	for _, c := range m.layout.Checks {
		if m.layout.PassesResult(c) && c.Root == check.Root && c.Path[0].Member == member {
			call := &calls[c.Path[0].Call()]
			call.Args = slices.Clone(call.Args)
			call.Args[c.Path[0].Args[0].Bits] = testcase.ResultOf(c.Same)
		}
	}
	v.captors = m.captors(check, target, calls)
	method := methodOf(check.Root, member.Name, member.Desc)
	// An idiomatic test spells out each check of calls, and those come before the checks of their arguments.
	mayBeImplied := !m.idiomatic || check.Kind != testcase.OfCalls && m.stubbedStrictly[method]
	if mayBeImplied && len(v.captors) == 0 && m.stubbedExactly[method] && m.strict && len(m.layout.Checks) > 1 &&
		(!m.idiomatic || m.layout.ChecksResult()) {
		return v // The stubbing verifies the call.
	}
	isCaptured := func(position int, _ testcase.Value) bool {
		_, ok := v.captors[position]
		return ok
	}
	for _, p := range m.patterns(calls, target, isCaptured) {
		m.invoking(check.Root, mock, target, p, func(in dialect.Invocation) { m.library.Verify(m.Body, in, len(p.calls), v.captors) })
		v.order = append(v.order, p.calls...)
		v.allowsOthers = v.allowsOthers || slices.ContainsFunc(p.args, func(arg testcase.Value) bool { return !dialect.IsAnything(arg) })
	}
	return v
}

// verifyCount verifies how often a method was called, with any arguments.
func (m *mocker) verifyCount(step int, mock code.Expr, target javatype.Target, times int) {
	in := dialect.Invocation{Mock: mock, Class: m.layout.Steps[step].Member.Class, Target: target, Idiomatic: m.idiomatic}
	for _, desc := range target.Erased {
		// Only the type of an array is taken to rule out null.
		if javatype.IsArray(desc) && times == 0 {
			in.Args = append(in.Args, testcase.Value{Kind: testcase.Object, Type: desc})
		} else {
			in.Args = append(in.Args, testcase.Anything())
		}
	}
	m.library.Verify(m.Body, in, times, nil)
}

// ruleOutOthers verifies that a method had no calls but those that have been verified.
func (m *mocker) ruleOutOthers(check testcase.Check, mock code.Expr, target javatype.Target) {
	isOpen := func(c testcase.MockCall) bool {
		method := methodOf(c.Mock, c.Name, c.Desc)
		_, verified := m.verified[method]
		return c.Mock == check.Root && !verified && !(m.strict && m.stubbedStrictly[method])
	}
	if member := check.Path[0].Member; slices.ContainsFunc(m.layout.Calls, isOpen) {
		m.verifyCount(check.Root, mock, target, len(layout.CallsOf(m.layout.Calls, check.Root, member.Name, member.Desc)))
	} else if !m.closed[check.Root] {
		m.closed[check.Root] = m.library.VerifyNothing(m.Body, mock, true)
	}
}

// captors declares one for each argument of a check's method that some check reads.
func (m *mocker) captors(of testcase.Check, target javatype.Target, calls []testcase.MockCall) map[int]dialect.Captor {
	captors := map[int]dialect.Captor{}
	for i, desc := range target.Erased {
		// seenAs has the class that each call's argument is read as.
		seenAs, checks := map[int]string{}, m.checksOfArgument(of, i)
		for _, c := range slices.Backward(checks) {
			seenAs[c.Path[0].Call()] = desc
			if len(c.Path) > 1 {
				seenAs[c.Path[0].Call()] = receiverType(c.Path[1])
			}
		}
		if len(checks) == 0 || m.matchesWhole(calls, target, i, checks) {
			continue
		}
		// A captor matches only the instances of its class.
		agree := true
		for call := range calls {
			agree = agree && seenAs[call] == seenAs[0]
		}
		t, param := javatype.Parse(desc), target.Generic.Params[i]
		isGeneric := m.idiomatic && m.Typed && param.Erasure() == desc && len(param.Args) > 0
		switch {
		case isGeneric && m.Scope.CanWrite(param):
			t = param
		case isGeneric && takesAnyTypeArguments(target, i), m.idiomatic && m.Typed && isOnlyBounded(target, i) && len(m.Scope.TypeParams(t.ClassName())) > 0:
			t = m.Scope.Wildcarded(desc)
		case desc == javatype.ObjectDesc && agree && m.Scope.CanNameErased(seenAs[0]):
			t = javatype.Parse(seenAs[0])
		}
		captors[i] = m.library.Captor(m.Body, t)
	}
	return captors
}

// takesAnyTypeArguments reports whether the type arguments of a parameter are the method's own variables, which no
// argument that a test writes can bind.
func takesAnyTypeArguments(target javatype.Target, position int) bool {
	args := target.Generic.Params[position].Args
	return !slices.ContainsFunc(args, func(t javatype.Type) bool { return !t.IsVariable() }) &&
		!slices.ContainsFunc(target.Generic.Params, func(t javatype.Type) bool { return t.IsVariable() || t.ClassName() == "java/lang/Class" })
}

// isOnlyBounded reports whether a parameter is the C of <K, V, C extends Configuration<K, V>>, and no other has a type variable.
func isOnlyBounded(target javatype.Target, position int) bool {
	param := target.Generic.Params[position]
	bounds := javatype.BoundsOf(param.Name, target.Generic.TypeParams)
	isFree := func(t javatype.Type) bool {
		return t.IsVariable() && t.Name != param.Name && slices.ContainsFunc(target.Generic.TypeParams, func(p javatype.Param) bool { return p.Name == t.Name })
	}
	return param.IsVariable() && len(bounds) == 1 && !slices.ContainsFunc(bounds[0].Args, func(t javatype.Type) bool { return !isFree(t) }) &&
		!javatype.AnyHas(slices.Delete(slices.Clone(target.Generic.Params), position, position+1), javatype.Type.IsVariable)
}
