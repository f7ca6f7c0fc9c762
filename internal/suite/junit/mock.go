package junit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// mockito returns the name of one of Mockito's static methods, which the file then imports.
func (m *method) mockito(name string) string {
	class := "Mockito"
	switch {
	case strings.HasPrefix(name, "any") || name == "eq" || name == "isNull":
		class = "ArgumentMatchers"
	case name == "or":
		class = "AdditionalMatchers"
	case name == "returnsFirstArg":
		class = "AdditionalAnswers"
	}
	m.uses.statics["org.mockito."+class+"."+name] = true
	return name
}

func callsOf(calls []testcase.MockCall, mock int, name, desc string) []testcase.MockCall {
	return slices.DeleteFunc(slices.Clone(calls), func(c testcase.MockCall) bool { return c.Mock != mock || !c.Is(name, desc) })
}

// withUsedAnswers returns a case whose mocks have an answer for each method that was called, in the order of
// the replies' steps, and no reply that was not used: Mockito fails a test for that.
func withUsedAnswers(c testcase.Case) testcase.Case {
	c.Test.Steps = slices.Clone(c.Test.Steps)
	for i, step := range c.Test.Steps {
		if step.Kind != testcase.Mock {
			continue
		}
		var used []testcase.Answer
		for _, a := range step.Answers {
			if n := len(callsOf(c.Outcome.Calls, i, a.Name, a.Desc)); n > 0 {
				a.Replies = distinct(a.Replies[:min(n, len(a.Replies))])
				used = append(used, a)
			}
		}
		for _, call := range c.Outcome.Calls {
			if call.Mock == i && !slices.ContainsFunc(used, func(a testcase.Answer) bool { return call.Is(a.Name, a.Desc) }) {
				used = append(used, testcase.Answer{Name: call.Name, Desc: call.Desc})
			}
		}
		c.Test.Steps[i].Answers = used
	}
	return c
}

// mockType returns a mock's type, with its type arguments if the test can write them.
func (h *hierarchy) mockType(step testcase.Step) generic {
	if sig, ok := parseSignature(step.Signature); ok && h.denotable(sig.types[0]) {
		return sig.types[0]
	}
	return classType(step.Member.Class)
}

// mock declares a mock, unless the class has a field for it, and tells it what to answer.
func (m *method) mock(i int, name string) expr {
	step := m.steps[i]
	typ := m.mockType(step)
	if len(typ.args) != len(m.typeParams(typ.name)) && m.typed {
		m.fail("no type arguments suit %s", classfile.JavaName(typ.name))
	}
	mock := expr{typ: typeOf(typ.name), text: m.fields[i]}
	if m.typed {
		mock.full = &typ
	}
	if mock.text == "" {
		m.unchecks = m.unchecks || len(typ.args) > 0
		mock = m.declare(mock, cmp.Or(step.Role, name), m.mockito("mock")+"("+m.className(typ.name)+".class)")
	}
	for _, a := range step.Answers {
		m.stubbing(i, mock, a)
	}
	return mock
}

// stubbing prints what one method of a mock answers, unless that goes without saying.
func (m *method) stubbing(step int, mock expr, a testcase.Answer) {
	_, result, _ := strings.Cut(a.Desc, ")")
	target, rivals, ok := m.resolve(m.viewType(mock), testcase.Member{Name: a.Name, Desc: a.Desc})
	// Which of the JDK's types get something other than null depends on Mockito's version.
	unsure := hasNoSteadyDefault(result)
	if len(a.Replies) == 0 && !unsure && (!ok || !a.Heeded || !isPrimitive(result) && result != "Ljava/util/Optional;") ||
		result == "V" && !slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws }) {
		return
	}
	if !ok || !isIdentifier(a.Name) {
		m.fail("the test cannot stub %s", a.Name)
		return
	}
	replies, fit := m.replies(target, result, a.Replies)

	calls := callsOf(m.calls, step, a.Name, a.Desc)
	pattern := calls[0].Args
	for _, call := range calls {
		pattern = testcase.CommonArguments(pattern, call.Args)
	}
	for i, arg := range pattern {
		// The objects of later steps do not exist yet.
		if arg.Kind == testcase.Result || len(arg.Text) > maxInline {
			pattern[i] = testcase.Anything()
		}
	}
	if len(calls) == 1 && slices.EqualFunc(pattern, calls[0].Args, testcase.Value.Equal) && !slices.ContainsFunc(pattern, isAnything) {
		m.stubbedExactly[mock.text+"."+a.Name+a.Desc] = true
	}
	invocation := "." + a.Name + "(" + m.matchers(target, rivals, pattern, nil) + ")"

	// A strict mock fails a call of another overload, while a stubbing of this one is unused.
	text := ""
	if slices.ContainsFunc(m.calls, func(c testcase.MockCall) bool { return c.Mock == step && c.Name == a.Name && !c.Is(a.Name, a.Desc) }) {
		text = m.mockito("lenient") + "()."
	}
	begin := func(name string) string {
		if text == "" {
			return m.mockito(name)
		}
		return name
	}
	if fit {
		text += begin("when") + "(" + mock.text + invocation + ")"
		for _, r := range replies {
			text += softBreak + ".then" + r
		}
		m.line(text + ";")
		return
	}
	verb, rest, _ := strings.Cut(replies[0], "(")
	text += begin("do"+verb) + "(" + rest
	for _, r := range replies[1:] {
		text += softBreak + ".do" + r
	}
	m.line(text + softBreak + ".when(" + mock.text + ")" + invocation + ";")
}

func hasNoSteadyDefault(result string) bool {
	steady := strings.Fields("Collection List Set Map Optional stream/Stream Date UUID Locale")
	if name, ok := strings.CutPrefix(classOf(result), "java/util/"); ok && !isArray(result) {
		return !slices.Contains(steady, name)
	}
	return result == "Ljava/time/Duration;" || result == "Ljava/time/Period;"
}

// replies prints each reply as in Return(1), and reports whether all suit thenReturn, which javac checks strictly.
func (m *method) replies(target callee, result string, replies []testcase.Reply) (texts []string, fit bool) {
	returns := target.returns
	// The S of S save(S entity) comes from a matcher, which gives its bound.
	if bounds := boundsOf(returns.name, target.typeParams); returns.isVariable() && len(bounds) == 1 &&
		slices.ContainsFunc(target.params, returns.equal) && !m.isInterface(returns.erase(target.typeParams)) {
		returns = bounds[0]
	}
	fit, steady := result != "V", isPrimitive(result) || m.typed && m.denotable(returns) && !returns.has(generic.isWildcard)
	switch {
	case len(replies) > 0:
	case isPrimitive(result):
		return []string{"Return(" + m.value(testcase.Value{Kind: testcase.Primitive, Type: result}).text + ")"}, true
	case result == "Ljava/util/Optional;":
		return []string{"Return(" + m.className("java/util/Optional") + ".empty())"}, true
	default:
		return []string{"Return(null)"}, true
	}
	for _, r := range replies {
		if !r.Throws && result == "V" {
			texts = append(texts, "Nothing()")
			continue
		}
		if r.Echoes {
			texts = append(texts, "Answer("+m.mockito("returnsFirstArg")+"())")
			continue
		}
		e := m.operand(r.Value, "", false)
		if r.Value.Kind == testcase.Boxed {
			e = m.loosely(r.Value)
		}
		if e.text = strings.ReplaceAll(e.text, softBreak, ""); r.Throws {
			texts = append(texts, "Throw("+e.text+")")
			continue
		}
		if !isPrimitive(result) && e.typ != nullType {
			fit = fit && steady && !isArray(e.typ) && m.fits(m.fullType(expr{typ: boxOf(e.typ), full: e.full}), returns)
		}
		texts = append(texts, "Return("+e.text+")")
	}
	return texts, fit
}

func isAnything(v testcase.Value) bool { return v.Kind == testcase.Object }

// matchers prints the arguments of a stubbing or a verification. Captors are by position.
func (m *method) matchers(target callee, rivals []callee, pattern []testcase.Value, captors map[int]expr) string {
	m.throws, pattern = append(m.throws, target.throws...), slices.Clone(pattern)
	m.uses.declaration(target.annotations)
	varargs := target.flags.Has(classfile.Varargs)
	spread := ""
	for i, v := range pattern {
		if varargs && i == len(pattern)-1 && m.opts.Mockito.MatchesVarargsByType && captors[i].text == "" {
			spread = m.varargsMatcher(v, target.erased[i])
		}
		if varargs && i == len(pattern)-1 || !m.mayMatch(v, target, i) {
			pattern[i] = testcase.Anything()
		}
	}
	if len(captors) == 0 && !slices.ContainsFunc(pattern, isAnything) {
		return m.invoke(target, rivals, pattern, nil, generic{}).text
	}
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(c callee) bool { return len(c.params) != len(pattern) })
	texts := make([]string, len(pattern))
	for i, v := range pattern {
		// javac casts what a matcher returns to the parameter's type.
		if !m.nameable(target.erased[i]) {
			m.fail("the test cannot match an argument of %s, since it cannot name %s", target.decl.Name, classfile.TypeName(target.erased[i]))
		}
		switch captor, captured := captors[i]; {
		case captured:
			texts[i] = m.unrivalled(expr{text: captor.text + ".capture()", typ: captor.typ}, target, rivals, i)
		case isAnything(v) && isPrimitive(target.erased[i]):
			texts[i] = m.mockito("any"+capitalize(classfile.TypeName(target.erased[i]))) + "()"
		case i == len(pattern)-1 && spread != "":
			texts[i] = spread
		case isAnything(v):
			texts[i] = m.polymorphic("any", target, rivals, i)
		case v.Kind == testcase.Null:
			texts[i] = m.polymorphic("isNull", target, rivals, i)
		default:
			e := m.loosely(v)
			if e.text = m.mockito("eq") + "(" + e.text + ")"; v.Kind == testcase.Boxed {
				e.typ = string(v.PrimitiveType())
			}
			texts[i] = m.unrivalled(e, target, rivals, i)
		}
	}
	return strings.Join(texts, ", ")
}

// varargsMatcher prints a matcher for the whole array of a varargs parameter. That for any array does not match null.
func (m *method) varargsMatcher(v testcase.Value, typ string) string {
	matcher := func(name string) string { return m.mockito(name) + "(" + m.rawName(typ) + ".class)" }
	switch {
	case v.Kind == testcase.Null:
		return matcher("isNull")
	case isArray(v.Type):
		return matcher("any")
	}
	return m.mockito("or") + "(" + matcher("isNull") + ", " + matcher("any") + ")"
}

// polymorphic prints a matcher that suits any parameter, with a type if overloads differ there.
func (m *method) polymorphic(matcher string, target callee, rivals []callee, i int) string {
	if !slices.ContainsFunc(rivals, func(c callee) bool { return c.erased[i] != target.erased[i] }) {
		return m.mockito(matcher) + "()"
	}
	m.unchecks = m.unchecks || len(target.params[i].args) > 0
	return m.className("org/mockito/ArgumentMatchers") + ".<" + m.rawName(target.erased[i]) + ">" + matcher + "()"
}

// unrivalled casts a matcher if another overload would take it.
func (m *method) unrivalled(e expr, target callee, rivals []callee, i int) string {
	typ := target.erased[i]
	if e.typ == typ || !slices.ContainsFunc(rivals, func(c callee) bool {
		return c.erased[i] != typ && (isPrimitive(e.typ) || m.subtype(e.typ, boxOf(c.erased[i])))
	}) {
		return e.text
	}
	m.unchecks = m.unchecks || len(target.params[i].args) > 0
	return "(" + m.rawName(typ) + ") " + e.text
}

func (m *method) rawName(typ string) string {
	defer func(typed bool) { m.typed = typed }(m.typed)
	m.typed = false
	return m.typeName(typ)
}

// mayMatch reports whether the test can write an argument for a parameter as it is.
func (m *method) mayMatch(v testcase.Value, target callee, i int) bool {
	switch {
	case isAnything(v) || v.Kind == testcase.Enum && !m.hasConstant(v):
		return false
	case v.Kind == testcase.Primitive || v.Kind == testcase.Null:
		return true
	case v.Kind == testcase.Result && (v.Step >= len(m.results) || m.results[v.Step].text == ""):
		return false
	}
	e, param := m.value(v), target.params[i]
	return m.subtype(e.typ, target.erased[i]) && (len(param.args) == 0 || m.typed && !param.has(generic.isVariable) && m.fits(m.fullType(e), param))
}

// isOfMock reports whether a check starts from the calls of a mock's method.
func isOfMock(c testcase.Check) bool {
	return c.Kind == testcase.OfCalls || len(c.Path) > 0 && c.Path[0].Kind == testcase.ByArgument
}

// verify prints the verification that a check needs, unless an earlier check has. It returns the captors, by position.
func (m *method) verify(check testcase.Check) map[int]expr {
	mock, member := m.value(testcase.ResultOf(check.Root)), check.Path[0].Member
	key := mock.text + "." + member.Name + member.Desc
	if captors, done := m.verified[key]; done {
		return captors
	}
	target, rivals, ok := m.resolve(m.viewType(mock), testcase.Member{Name: member.Name, Desc: member.Desc})
	if !ok || !isIdentifier(member.Name) {
		m.fail("the test cannot verify %s", member.Name)
		return nil
	}
	captors := m.captors(check, target)
	m.verified[key] = captors
	calls := callsOf(m.calls, check.Root, member.Name, member.Desc)
	if len(captors) == 0 && m.stubbedExactly[key] && m.isStrict && len(m.checks) > 1 {
		return nil // A strict stubbing fails unless it is called just so.
	}
	pattern, mode := slices.Repeat([]testcase.Value{testcase.Anything()}, len(target.params)), ""
	switch len(calls) {
	case 0:
		mode = ", " + m.mockito("never") + "()"
		for i := range pattern {
			pattern[i].Type = target.erased[i]
		}
	case 1:
		pattern = calls[0].Args
	default:
		pattern, mode = calls[0].Args, ", "+m.mockito("times")+"("+strconv.Itoa(len(calls))+")"
		for _, call := range calls {
			pattern = testcase.CommonArguments(pattern, call.Args)
		}
	}
	m.line(m.mockito("verify") + "(" + mock.text + mode + ")" + softBreak + "." + member.Name + "(" + m.matchers(target, rivals, pattern, captors) + ");")
	return captors
}

// captors declares one for each argument of the check's method that some check reads.
func (m *method) captors(of testcase.Check, target callee) map[int]expr {
	captors := map[int]expr{}
	for _, c := range m.checks {
		if c.Root != of.Root || c.Kind == testcase.OfCalls || !isOfMock(c) || c.Path[0].Member != of.Path[0].Member {
			continue
		}
		i := int(c.Path[0].Args[0].Bits)
		if _, known := captors[i]; known || i >= len(target.erased) {
			continue
		}
		// The raw type suits any type arguments.
		typ := target.erased[i]
		if len(c.Path) > 1 && typ == objectType && m.nameable(descriptorOf(c.Path[1].Member.Class)) {
			typ = descriptorOf(c.Path[1].Member.Class)
		}
		m.unchecks = m.unchecks || len(m.typeParams(classOf(typ))) > 0
		captor, name := m.className("org/mockito/ArgumentCaptor"), m.variables.claim(m.variableFor(typ)+"Captor")
		m.line(captor + "<" + m.rawName(typ) + "> " + name + " = " + captor + ".forClass(" + m.rawName(typ) + ".class);")
		captors[i] = expr{text: name, typ: typ}
	}
	return captors
}
