package junit

import (
	"slices"
	"strings"

	"clew/internal/testcase"
)

// checksResult reports whether a check starts from the result of the call under test.
func (l *layout) checksResult() bool {
	return slices.ContainsFunc(l.checks, func(c testcase.Check) bool { return c.Root == len(l.steps)-1 })
}

// expectChecks asserts the value of each check. The result stands for that of the last step.
func (m *method) expectChecks(result expr, c testcase.Case) {
	m.results = append(m.results, result)
	for i, check := range m.checks {
		var actual expr
		if check.Root != testcase.NoStep {
			actual = m.value(testcase.ResultOf(check.Root))
		}
		value := c.Outcome.Checks[i]
		if isOfMock(check) {
			captors := m.verify(check)
			if check.Kind == testcase.OfCalls || m.err != nil {
				continue
			}
			actual = captors[int(check.Path[0].Args[0].Bits)]
			actual.text, check.Path = actual.text+".getValue()", check.Path[1:]
		}
		for j, access := range check.Path {
			class := value.Type
			if j+1 < len(check.Path) {
				class = descriptorOf(check.Path[j+1].Member.Class)
			} else if check.Kind == testcase.OfContents {
				class = typeOf("java/util/" + contentsName(value))
			}
			actual = m.access(actual, access, class, value.Kind == testcase.Null && j+1 == len(check.Path))
		}
		switch {
		case m.err != nil:
			return
		case check.Kind == testcase.OfIdentity && value.Bits != 0:
			m.assert("assertSame", m.value(testcase.ResultOf(check.Same)).text, actual.text)
		case check.Kind == testcase.OfIdentity:
			m.assert("assertNotSame", m.value(testcase.ResultOf(check.Same)).text, actual.text)
		case check.Kind == testcase.OfContents:
			m.assert("assertEquals", m.contents(value), actual.text)
		default:
			m.expect(actual, value, c.Approximate)
		}
	}
}

func descriptorOf(class string) string {
	if isArray(class) {
		return class
	}
	return typeOf(class)
}

// access prints one link of a check. What it reads is null, or else of the given class or a subclass.
func (m *method) access(on expr, a testcase.Access, class string, null bool) expr {
	if !a.Member.Static {
		on = m.exposed(on)
	}
	switch a.Kind {
	case testcase.ByIndex, testcase.ByLength:
		if !isArray(on.typ) {
			on = m.cast(on, m.widen(a.Member.Class))
		}
		if a.Kind == testcase.ByLength {
			return expr{text: on.primary() + ".length", typ: "I"}
		}
		element := expr{text: on.primary() + "[" + m.number(a.Args[0]) + "]", typ: on.typ[1:]}
		if on.full != nil && on.full.form == '[' {
			element.full = &on.full.args[0]
		}
		return element
	case testcase.ByField:
		return m.readField(on, a.Member, class, null)
	}
	m.results = append(m.results, on)
	c := m.call(testcase.Step{Kind: testcase.Call, Member: a.Member, Receiver: testcase.ResultOf(len(m.results) - 1), Args: a.Args}, nil, generic{})
	m.throws = append(m.throws, c.target.throws...)
	if m.err == nil && c.target.inferred && !m.castIsSafe(c, class, null) {
		// Without the cast, javac would add its own, which the replay did not make.
		return expr{text: "(" + m.typeName(m.widen(c.target.result)) + ") " + c.text, typ: m.widen(c.target.result), isCast: true}
	}
	if c.poly {
		c.full = nil
	}
	c.same = nil
	return c.expr
}

// castIsSafe reports whether a value suits the type that javac gives a call whose declared result is a type variable.
func (m *method) castIsSafe(c call, class string, null bool) bool {
	return c.exact && !c.poly && (null || m.subtype(class, c.typ) || c.typ == m.widen(c.typ) && m.isInterface(class) && m.subtype(c.typ, class))
}

func (m *method) readField(on expr, member testcase.Member, class string, null bool) expr {
	field, _, ok := m.field(classType(member.Class), member.Name)
	if !ok {
		m.fail("the test cannot read the field %s", member.Name)
		return expr{}
	}
	m.uses.declaration(field.Annotations)
	qualifier := ""
	if member.Static {
		qualifier = m.className(member.Class)
	} else {
		if seen, _, _ := m.field(m.viewType(on), member.Name); seen != field {
			on = m.cast(on, typeOf(member.Class))
		}
		qualifier = on.primary()
	}
	e := expr{text: qualifier + "." + member.Name, typ: field.Desc}
	sig, ok := parseSignature(field.Signature)
	if !ok || !m.typed && isIdentifier(on.text) {
		return e
	}
	if element, _ := sig.types[0].element(); !element.isVariable() {
		return e
	}
	// javac gives the field the type that its owner's type arguments call for, and chooses among JUnit's overloads by that.
	_, view, _ := m.field(m.viewType(on), member.Name)
	if typ := view.returns.erase(nil); m.typed && !view.raw && m.denotable(view.returns) && (null || m.subtype(class, typ)) {
		return expr{text: e.text, typ: typ, full: &view.returns}
	}
	return expr{text: "(" + m.typeName(m.widen(e.typ)) + ") " + e.text, typ: m.widen(e.typ), isCast: true}
}

func contentsName(v testcase.Value) string {
	return [...]string{"List", "Set", "Map"}[v.Kind-testcase.List]
}

// contents prints an expression for a literal or a collection of them, by the API of the subject's Java version.
func (m *method) contents(v testcase.Value) string {
	if v.Kind < testcase.List {
		return m.loosely(v).text
	}
	items := make([]string, len(v.Elems))
	for i, element := range v.Elems {
		items[i] = m.contents(element)
	}
	kind, args := contentsName(v), "("+strings.Join(items, ", ")+")"
	switch hasNull := slices.Contains(items, "null"); {
	case m.release >= 9 && !hasNull:
		return m.className("java/util/"+kind) + ".of" + args
	case len(items) == 0:
		return m.className("java/util/Collections") + ".empty" + kind + "()"
	case v.Kind == testcase.Map && len(items) > 2:
		m.fail("no one expression makes this map")
	case v.Kind == testcase.Map || len(items) == 1:
		return m.className("java/util/Collections") + ".singleton" + strings.TrimSuffix(kind, "Set") + args
	case v.Kind == testcase.Set:
		return "new " + m.className("java/util/HashSet") + "<>(" + m.className("java/util/Arrays") + ".asList" + args + ")"
	}
	return m.className("java/util/Arrays") + ".asList" + args
}
