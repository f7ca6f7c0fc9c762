package junit

import (
	"math"
	"strings"

	"clew/internal/testcase"
)

// testName returns a name that no other test in taken has.
func (h *hierarchy) testName(c testcase.Case, opts Options, taken namespace) string {
	subject := "constructor"
	if last := c.Test.Last(); last.Kind != testcase.New {
		subject = last.Member.Name
	}
	if opts.MAZENames {
		return taken.number("test" + capitalize(subject))
	}
	return taken.claim(subject + h.describeOutcome(c))
}

func (h *hierarchy) describeOutcome(c testcase.Case) string {
	o := c.Outcome
	void := o.Value.IsZero() || c.Test.Last().Kind == testcase.New
	switch {
	case o.Kind == testcase.Threw:
		return "Throws" + capitalize(h.simpleName(h.exceptionClass(o)))
	case c.Unstable || void && o.After == nil:
		return "Completes"
	case void:
		return "ChangesArray"
	}
	return "Returns" + h.describeValue(o.Value)
}

func (h *hierarchy) describeValue(v testcase.Value) string {
	switch {
	case v.Kind == testcase.Null:
		return "Null"
	case v.Kind == testcase.Primitive || v.Kind == testcase.Boxed:
		return describePrimitive(v)
	case v.Kind == testcase.String && len(v.Text) == 0:
		return "EmptyString"
	case v.Kind == testcase.Array && len(v.Elems) == 0:
		return "EmptyArray"
	case v.Kind == testcase.Enum && isIdentifier(v.Name()):
		return upperCamel(v.Name())
	case isArray(v.Type):
		return "Array"
	case v.Kind == testcase.String:
		return "String"
	}
	return capitalize(h.simpleName(classOf(h.widen(v.Type))))
}

func describePrimitive(v testcase.Value) string {
	typ := string(v.PrimitiveType())
	x := float64(int64(v.Bits))
	if isFloating(typ) {
		x = v.Float()
	}
	small := strings.Fields("MinusOne Zero One Two Three Four Five Six Seven Eight Nine Ten")
	switch name := constantName(v); {
	case typ == "Z" && x == 0:
		return "False"
	case typ == "Z":
		return "True"
	case typ == "C":
		return "Char"
	case name != "":
		return upperCamel(name)
	case isNegativeZero(v):
		return "NegativeZero"
	case x == math.Trunc(x) && x >= -1 && x < float64(len(small)-1):
		return small[int(x)+1]
	case x < 0:
		return "Negative"
	}
	return "Positive"
}
