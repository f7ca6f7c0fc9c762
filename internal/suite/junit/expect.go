package junit

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// maxSingly bounds the elements that are asserted one by one, in an array that no literal can stand for.
const maxSingly = 8

// expect asserts that an expression has the value. It evaluates the expression once, unless isTakenSingly holds.
func (o oracle) expect(actual code.Expr, v testcase.Value) {
	switch v.Kind {
	case testcase.Null, testcase.Result, testcase.Object, testcase.List, testcase.Set, testcase.Map:
		o.assert.Null(o.Body, actual, v.Kind == testcase.Null)
	case testcase.Primitive, testcase.Boxed:
		if v.PrimitiveType() == 'Z' && javatype.Box(actual.Erased) == javatype.Box("Z") {
			o.assert.Boolean(o.Body, actual, v.Bits != 0)
		} else {
			o.assert.Primitive(o.Body, v, actual, o.tolerance(v))
		}
	case testcase.String:
		if o.opts.Idiomatic && len(syntax.StringLiteral(v.Text)) <= code.WrapWidth-16 {
			o.assert.Equal(o.Body, o.Values.Exact(v).Text, actual)
			return
		}
		o.assert.Equal(o.Body, o.Values.Operand(v, "expected", false).Text, actual)
	case testcase.Array:
		o.expectArray(actual, o.widenArrays(v))
	case testcase.Enum:
		if !o.Values.CanName(v) {
			actual = code.Expr{Text: o.As(o.Nameable(actual), "Ljava/lang/Enum;").Primary() + ".name()", Erased: testcase.StringType}
			v = testcase.Value{Kind: testcase.String, Text: v.Text}
		}
		o.assert.Equal(o.Body, o.Values.Exact(v).Text, actual)
	}
}

func (o oracle) expectArray(actual code.Expr, v testcase.Value) {
	if !javatype.IsArray(actual.Erased) {
		actual = o.Cast(actual, v.Type)
	}
	if !o.isTakenSingly(v) {
		o.assert.Array(o.Body, v, o.Values.Operand(v, "expected", false).Text, actual, o.tolerance(v.Elems...))
		return
	}
	actual = o.Nameable(actual)
	o.assert.Equal(o.Body, strconv.Itoa(len(v.Elems)), code.Expr{Text: actual.Primary() + ".length", Erased: "I"})
	for i, elem := range v.Elems[:min(len(v.Elems), maxSingly)] {
		o.expect(code.Expr{Text: fmt.Sprintf("%s[%d]", actual.Primary(), i), Erased: actual.Erased[1:]}, elem)
	}
}

// widenArrays gives every array in v a type that the test can name. An assertion compares only the elements.
func (o oracle) widenArrays(v testcase.Value) testcase.Value {
	if v.Kind != testcase.Array {
		return v
	}
	v.Type, v.Elems = o.Scope.NearestNameable(v.Type), slices.Clone(v.Elems)
	for i, elem := range v.Elems {
		v.Elems[i] = o.widenArrays(elem)
		if elem.Kind == testcase.Array && !o.Scope.ErasedSubtype(v.Elems[i].Type, v.Type[1:]) {
			v.Type = "[" + javatype.ObjectDesc
		}
	}
	return v
}

// isTakenSingly reports whether v is an array whose elements must be asserted one by one.
func (o oracle) isTakenSingly(v testcase.Value) bool {
	return v.Kind == testcase.Array && !javatype.IsPrimitive(v.Type[1:]) && code.Holds(v, func(elem testcase.Value) bool {
		return !o.Values.CanName(elem) || o.tolerance(elem) != ""
	})
}

// tolerance returns "" unless the case is approximate and some of the values are finite floating-point numbers. It is
// then a power of ten in proportion to the largest. It has a floor, because a result near zero is often the difference
// of larger ones and carries their error.
func (o oracle) tolerance(values ...testcase.Value) string {
	largest := -1.0
	for _, v := range values {
		if o.Approximate && syntax.IsFloating(v) && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0) {
			largest = max(largest, math.Abs(v.Float()))
		}
	}
	if largest < 0 {
		return ""
	}
	_, exponent, _ := strings.Cut(strconv.FormatFloat(largest, 'e', -1, 64), "e")
	magnitude, _ := strconv.Atoi(exponent)
	if values[0].PrimitiveType() == 'F' {
		return syntax.Floating(math.Pow10(max(magnitude-5, -7)), "F")
	}
	return "1e" + strconv.Itoa(max(magnitude-9, -13))
}
