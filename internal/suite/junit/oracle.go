package junit

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"clew/internal/testcase"
)

// maxSingly bounds the elements that are asserted one by one, in an array that no literal can stand for.
const maxSingly = 8

// maxLine is the room for a statement in a line of 120 columns.
const maxLine = 120 - 2*len(indent)

// An observation is an expression and the value that the replay saw in it.
type observation struct {
	actual expr
	value  testcase.Value
}

func (m *method) assert(name string, args ...string) {
	m.uses.assertions[name] = true
	text := name + "(" + strings.Join(args, ", ") + ");"
	if flat := strings.ReplaceAll(text, softBreak, ""); len(flat) > maxLine && len(args) == 2 {
		text = name + "(" + args[0] + ",\n" + indent + indent + strings.ReplaceAll(args[1], softBreak, "") + ");"
	}
	m.line(text)
}

// exceptionClass returns the nearest class of the thrown exception that the test can name.
func (h *hierarchy) exceptionClass(o testcase.Outcome) string {
	for _, class := range o.Exception {
		if h.nameable(typeOf(class)) {
			return class
		}
	}
	return "java/lang/Throwable"
}

func (m *method) expectException(act call, c testcase.Case) {
	class := m.exceptionClass(c.Outcome)
	if !c.Expected {
		m.line("// This throws " + m.simpleName(class) + ", which is unexpected and could be a bug.")
		if m.opts.PropagateUnexpected || m.opts.SuppressOracles {
			m.throws = append(m.throws, act.target.throws...)
			m.line(act.text + ";")
			return
		}
	}
	if m.lacks.assertThrows {
		m.catchException(act, c, class)
		return
	}
	m.constants += closureConstants
	first := len(m.lines)
	m.assert("assertThrows", m.className(class)+".class", "() -> "+act.text)
	if len(m.checks) == 0 || m.opts.SuppressOracles {
		return
	}
	thrown := expr{typ: typeOf(class)}
	if m.checksResult() {
		thrown.text = m.variables.claim("thrown")
		m.lines[first] = m.className(class) + " " + thrown.text + " = " + m.lines[first]
	}
	m.paragraph()
	m.expectChecks(thrown, c)
}

// catchException does what assertThrows would. It catches everything, since javac refuses to catch
// a checked exception that the call does not declare.
func (m *method) catchException(act call, c testcase.Case, class string) {
	throwable, caught := m.className("java/lang/Throwable"), m.variables.claim("e")
	thrown := expr{text: m.variables.claim("thrown"), typ: typeOf("java/lang/Throwable")}
	m.line(throwable + " " + thrown.text + " = null;")
	m.line("try {")
	m.line(indent + act.text + ";")
	m.line("} catch (" + throwable + " " + caught + ") {")
	m.line(indent + thrown.text + " = " + caught + ";")
	m.line("}")
	m.paragraph()
	m.assert("assertTrue", thrown.text+" instanceof "+m.className(class))
	if len(m.checks) > 0 && !m.opts.SuppressOracles {
		m.expectChecks(m.as(thrown, typeOf(class)), c)
	}
}

func (m *method) expectValues(act call, c testcase.Case) {
	m.throws = append(m.throws, act.target.throws...)
	var observations []observation
	for i, v := range c.Outcome.After {
		if c.Unstable || v.IsZero() || i >= len(act.operands) {
			continue
		}
		if !slices.ContainsFunc(observations, func(o observation) bool { return o.actual == act.operands[i] }) {
			observations = append(observations, observation{act.operands[i], v})
		}
	}

	value := c.Outcome.Value
	needsType := act.target.inferred && !m.castIsSafe(act, value.Type, value.Kind == testcase.Null)
	if needsType {
		// With a narrower type, javac would add a cast that the replay did not make.
		act.typ, act.full = act.target.result, nil
	}
	result, isNew := observation{act.expr, value}, c.Test.Last().Kind == testcase.New
	alone := len(observations) == 0 && (len(m.checks) == 0 || len(m.checks) == 1 && m.checksResult() && len(m.checks[0].Path) == 0)
	switch silent := c.Unstable || isNew && !m.checksResult() || act.typ == "V" || value.IsZero(); {
	case silent && alone && !m.lacks.doesNotThrow && !m.opts.MAZENames && !m.opts.SuppressOracles && !act.target.inferred && act.exact:
		m.constants, m.throws = m.constants+closureConstants, m.throws[:len(m.throws)-len(act.target.throws)]
		m.assert("assertDoesNotThrow", "() -> "+act.text)
	case silent:
		m.line(act.text + ";")
		if !alone {
			m.paragraph()
		}
	case m.opts.SuppressOracles || needsType || !alone || len(act.text) > wrapWidth-24 ||
		!m.nameable(act.typ) || m.takenSingly(value, c.Approximate):
		// A variable also pins the type of a generic call, on which the choice among JUnit's overloads depends.
		name := "result"
		if isNew {
			name = ""
		}
		result.actual = m.declare(act.expr, name, act.text)
		m.paragraph()
		fallthrough
	default:
		if !m.checksResult() {
			observations = slices.Insert(observations, 0, result)
		}
	}

	first, uses := len(m.lines), m.uses
	if m.opts.SuppressOracles {
		m.uses = newUses() // A comment needs no import.
	}
	for _, o := range observations {
		m.expect(o.actual, o.value, c.Approximate)
	}
	m.expectChecks(result.actual, c)
	if m.opts.SuppressOracles {
		m.uses = uses
		for i := first; i < len(m.lines); i++ {
			m.lines[i] = "// " + m.lines[i]
		}
	}
}

// expect asserts that an expression has the value. It evaluates the expression once, unless takenSingly holds.
func (m *method) expect(actual expr, v testcase.Value, approximate bool) {
	switch v.Kind {
	case testcase.Null:
		m.assert("assertNull", actual.text)
	case testcase.Primitive, testcase.Boxed:
		m.expectPrimitive(actual, v, approximate)
	case testcase.String:
		m.assert("assertEquals", m.operand(v, "expected", false).text, actual.text)
	case testcase.Array:
		m.expectArray(actual, v, approximate)
	case testcase.Enum:
		if m.hasConstant(v) {
			m.assert("assertEquals", m.value(v).text, actual.text)
		} else {
			name := m.value(testcase.Value{Kind: testcase.String, Text: v.Text})
			m.assert("assertEquals", name.text, m.as(m.exposed(actual), "Ljava/lang/Enum;").primary()+".name()")
		}
	default:
		m.assert("assertNotNull", actual.text)
	}
}

func (m *method) expectPrimitive(actual expr, v testcase.Value, approximate bool) {
	typ := string(v.PrimitiveType())
	box := boxOf(typ)
	junit4 := m.opts.Version == 4
	switch {
	case typ == "Z" && (actual.typ == typ || actual.typ == box):
		m.assert("assert"+capitalize(m.number(v)), actual.text)
	case approximate && needsTolerance(v):
		m.assert("assertEquals", m.number(v), m.as(actual, box).text, tolerance(v))
	case junit4 && actual.typ == typ && isNegativeZero(v):
		// With a delta, even of zero, JUnit 4 takes 0.0 for -0.0.
		valueOf := m.typeName(box) + ".valueOf("
		m.assert("assertEquals", valueOf+m.number(v)+")", valueOf+actual.text+")")
	case junit4 && actual.typ == typ && isFloating(typ):
		m.assert("assertEquals", m.number(v), actual.text, floating(0, typ))
	case m.lacks.mixedEquals && actual.typ == box:
		v.Kind, v.Type = testcase.Boxed, box
		m.assert("assertEquals", m.value(v).text, actual.text)
	case actual.typ == typ:
		m.assert("assertEquals", m.number(v), actual.text)
	default:
		m.assert("assertEquals", m.primitive(v).text, actual.text)
	}
}

func (m *method) expectArray(actual expr, v testcase.Value, approximate bool) {
	v = m.widenArrays(v)
	if !isArray(actual.typ) {
		actual = m.cast(actual, v.Type)
	}
	element := v.Type[1:]
	if m.takenSingly(v, approximate) {
		actual = m.exposed(actual)
		m.assert("assertEquals", strconv.Itoa(len(v.Elems)), actual.primary()+".length")
		for i, elem := range v.Elems[:min(len(v.Elems), maxSingly)] {
			m.expect(expr{text: fmt.Sprintf("%s[%d]", actual.primary(), i), typ: actual.typ[1:]}, elem, approximate)
		}
		return
	}
	expected := m.operand(v, "expected", false).text
	switch {
	case approximate && holds(v, needsTolerance):
		m.assert("assertArrayEquals", expected, actual.text, tolerance(v.Elems...))
	case element == "Z" && m.lacks.booleanArrays, m.opts.Version == 4 && isFloating(element) && holds(v, isNegativeZero):
		m.assert("assertTrue", m.className("java/util/Arrays")+".equals("+expected+", "+actual.text+")")
	case m.opts.Version != 4 || !isFloating(element):
		m.assert("assertArrayEquals", expected, actual.text)
	default:
		m.assert("assertArrayEquals", expected, actual.text, floating(0, element))
	}
}

// widenArrays gives every array in v a type that the test can name. JUnit compares only the elements.
func (m *method) widenArrays(v testcase.Value) testcase.Value {
	if v.Kind != testcase.Array {
		return v
	}
	v.Type, v.Elems = m.widen(v.Type), slices.Clone(v.Elems)
	for i, elem := range v.Elems {
		v.Elems[i] = m.widenArrays(elem)
		if elem.Kind == testcase.Array && !m.subtype(v.Elems[i].Type, v.Type[1:]) {
			v.Type = "[" + objectType
		}
	}
	return v
}

// takenSingly reports whether v is an array that one assertArrayEquals cannot check.
func (m *method) takenSingly(v testcase.Value, approximate bool) bool {
	return v.Kind == testcase.Array && !isPrimitive(v.Type[1:]) && holds(v, func(elem testcase.Value) bool {
		return elem.Kind == testcase.Object || elem.Kind == testcase.Enum && !m.hasConstant(elem) ||
			approximate && needsTolerance(elem)
	})
}

// holds reports whether v, or anything in it, matches.
func holds(v testcase.Value, matches func(testcase.Value) bool) bool {
	return matches(v) || slices.ContainsFunc(v.Elems, func(elem testcase.Value) bool { return holds(elem, matches) })
}

func isFloating(typ string) bool { return typ == "F" || typ == "D" }

func isNegativeZero(v testcase.Value) bool {
	return isFloating(string(v.PrimitiveType())) && v.Float() == 0 && math.Signbit(v.Float())
}

func needsTolerance(v testcase.Value) bool {
	return isFloating(string(v.PrimitiveType())) && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)
}

// tolerance returns a power of ten in proportion to the largest of the numbers. It has a floor, because a result near
// zero is often the difference of larger ones and carries their error.
func tolerance(numbers ...testcase.Value) string {
	largest := 0.0
	for _, v := range numbers {
		if needsTolerance(v) {
			largest = max(largest, math.Abs(v.Float()))
		}
	}
	_, exponent, _ := strings.Cut(strconv.FormatFloat(largest, 'e', -1, 64), "e")
	magnitude, _ := strconv.Atoi(exponent)
	if numbers[0].PrimitiveType() == 'F' {
		return floating(math.Pow10(max(magnitude-5, -7)), "F")
	}
	return "1e" + strconv.Itoa(max(magnitude-9, -13))
}

func floating(x float64, typ string) string {
	if typ == "F" {
		return decimal(x, 32) + "f"
	}
	return decimal(x, 64)
}
