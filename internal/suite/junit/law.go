package junit

import (
	"fmt"

	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// expectLaw asserts the claims of a test's law.
func (o oracle) expectLaw(act code.Call) {
	if len(o.layout.Claims) == 0 {
		o.expectCompletion(act, true)
		return
	}
	o.Throws, o.Values.Results = append(o.Throws, act.Throws...), append(o.Values.Results, act.Expr)
	for _, claim := range o.layout.Claims {
		switch expected, actual := o.operand(claim.Expected), o.operand(claim.Actual); {
		case claim.Expected.Value.PrimitiveType() == 'Z':
			o.assert.Boolean(o.Body, actual, claim.Expected.Value.Bits != 0)
		case javatype.IsArray(actual.Erased):
			o.assert.Array(o.Body, testcase.Value{Kind: testcase.Array, Type: actual.Erased}, expected.Text, actual, "")
		default:
			o.assert.Equal(o.Body, expected.Text, actual)
		}
	}
}

func (o oracle) operand(operand testcase.Operand) code.Expr {
	e := o.Values.Exact(operand.Value)
	if operand.Relation == "" {
		return e
	}
	return code.Expr{Text: fmt.Sprint(e.Text, " ", operand.Relation, " ", operand.Bound), Erased: "Z"}
}
