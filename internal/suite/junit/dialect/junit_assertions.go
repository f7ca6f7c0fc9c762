package dialect

import (
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// maxLine is the room for a statement in a line of 120 columns.
const maxLine = 120 - 2*len(syntax.Indent)

// junitAssertions is assertEquals(expected, actual) and its kin, as static methods of a class.
type junitAssertions struct {
	class string
	// These say what the class does not have: assertThrows, assertDoesNotThrow, assertArrayEquals for booleans, and
	// assertEquals for a primitive and a box.
	noThrows, noDoesNotThrow, noBooleanArrays, noMixedEquals bool
	noInstanceOf                                             bool
	// needsDelta says that floating-point numbers can only be compared with a delta. Even one of zero takes 0.0 for -0.0.
	needsDelta bool
	// actualFirst says that the expected value is the second argument.
	actualFirst bool
}

func (j junitAssertions) assert(b *code.Body, method string, args ...string) {
	text := b.Types.Static(j.class, method) + "(" + strings.Join(args, ", ") + ");"
	if len(code.Unbroken(text)) > maxLine && len(args) == 2 {
		text = method + "(" + args[0] + "," + code.Continuation + code.Unbroken(args[1]) + ");"
	}
	b.Line(text)
}

func (j junitAssertions) compare(b *code.Body, method, expected, actual string, rest ...string) {
	if j.actualFirst {
		expected, actual = actual, expected
	}
	j.assert(b, method, append([]string{expected, actual}, rest...)...)
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (j junitAssertions) Null(b *code.Body, actual code.Expr, isNull bool) {
	j.assert(b, either(isNull, "assertNull", "assertNotNull"), actual.Text)
}

func (j junitAssertions) Boolean(b *code.Body, actual code.Expr, want bool) {
	j.assert(b, either(want, "assertTrue", "assertFalse"), actual.Text)
}

func (j junitAssertions) Same(b *code.Body, expected string, actual code.Expr, same bool) {
	j.compare(b, either(same, "assertSame", "assertNotSame"), expected, actual.Text)
}

func (j junitAssertions) InstanceOf(b *code.Body, class string, actual code.Expr) {
	if j.noInstanceOf {
		j.assert(b, "assertTrue", actual.Text+" instanceof "+b.Types.Class(class))
	} else {
		j.assert(b, "assertInstanceOf", b.Types.Class(class)+".class", actual.Text)
	}
}

func (j junitAssertions) Equal(b *code.Body, expected string, actual code.Expr) {
	j.compare(b, "assertEquals", expected, actual.Text)
}

func (j junitAssertions) Primitive(b *code.Body, v testcase.Value, actual code.Expr, tolerance string) {
	desc := string(v.PrimitiveType())
	box, isPrimitive := javatype.Box(desc), actual.Erased == desc
	switch {
	case tolerance != "":
		j.compare(b, "assertEquals", b.Values.Number(v), b.As(actual, box).Text, tolerance)
	case j.needsDelta && isPrimitive && syntax.IsNegativeZero(v):
		valueOf := b.Types.Erased(box) + ".valueOf("
		j.compare(b, "assertEquals", valueOf+b.Values.Number(v)+")", valueOf+actual.Text+")")
	case j.needsDelta && isPrimitive && syntax.IsFloating(v):
		j.compare(b, "assertEquals", b.Values.Number(v), actual.Text, syntax.Floating(0, desc))
	case j.noMixedEquals && actual.Erased == box:
		j.Equal(b, b.Values.Exact(code.Boxed(v, box)).Text, actual)
	case isPrimitive:
		j.Equal(b, b.Values.Number(v), actual)
	default:
		j.Equal(b, b.Values.Primitive(v).Text, actual)
	}
}

func (j junitAssertions) Array(b *code.Body, v testcase.Value, expected string, actual code.Expr, tolerance string) {
	element := v.Type[1:]
	needsDelta := j.needsDelta && (element == "F" || element == "D")
	switch {
	case tolerance != "":
		j.assert(b, "assertArrayEquals", expected, actual.Text, tolerance)
	case element == "Z" && j.noBooleanArrays, needsDelta && code.Holds(v, syntax.IsNegativeZero):
		j.assert(b, "assertTrue", b.Types.Class("java/util/Arrays")+".equals("+expected+", "+actual.Text+")")
	case needsDelta:
		j.assert(b, "assertArrayEquals", expected, actual.Text, syntax.Floating(0, element))
	default:
		j.assert(b, "assertArrayEquals", expected, actual.Text)
	}
}

func (j junitAssertions) Contents(b *code.Body, v testcase.Value, actual code.Expr, release int) {
	j.Equal(b, b.Values.Collection(v, release), actual)
}

func (j junitAssertions) Throws(b *code.Body, class, call, declaration string) bool {
	return j.throws(b, "assertThrows", class, call, declaration)
}

func (j junitAssertions) throws(b *code.Body, method, class, call, declaration string) bool {
	if j.noThrows {
		return false
	}
	first := len(b.Lines)
	j.assert(b, method, b.Types.Class(class)+".class", "() -> "+call)
	b.Lines[first] = declaration + b.Lines[first]
	b.Constants += code.ClosureConstants
	return true
}

func (j junitAssertions) Completes(b *code.Body, call string) bool {
	if j.noDoesNotThrow {
		return false
	}
	j.assert(b, "assertDoesNotThrow", "() -> "+call)
	b.Constants += code.ClosureConstants
	return true
}
