package term

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String returns the operator's symbol or function name in Java.
func (op Op) String() string {
	return [...]string{
		Const: "constant", Var: "variable",
		Add: "+", Sub: "-", Mul: "*", Div: "/", Rem: "%", And: "&", Or: "|", Xor: "^",
		Shl: "<<", Shr: ">>", UShr: ">>>", Min: "min", Max: "max",
		Neg: "-", Abs: "abs", Sqrt: "sqrt", Floor: "floor", Ceil: "ceil", Rint: "rint", IsNaN: "isNaN",
		Eq: "==", Lt: "<", Le: "<=", Not: "!", Ite: "?:", Convert: "cast", ToBits: "toBits", FromBits: "fromBits",
		unsignedLt: "unsigned <", lowByte: "lowByte", highByte: "highByte", charOf: "charOf",
	}[op]
}

const maxStringLength = 400

// String returns the term as a Java-like expression, cut short if it is long.
func (t *Term) String() string {
	var p printer
	p.expression(t)
	if p.Len() > maxStringLength {
		return p.String()[:maxStringLength] + "..."
	}
	return p.String()
}

type printer struct{ strings.Builder }

func (p *printer) expression(t *Term) {
	if p.Len() > maxStringLength {
		return
	}
	x, y := t.args[0], t.args[1]
	switch t.op {
	case Const:
		p.WriteString(literal(t.sort, t.bits))
	case Var:
		fmt.Fprintf(p, "v%x", t.bits)
	case Not:
		switch {
		case x.op == Eq:
			p.infix(x.args[0], "!=", x.args[1])
		case x.op == Lt && x.args[0].sort.IsInteger():
			p.infix(x.args[0], ">=", x.args[1])
		default:
			p.WriteString("!")
			p.operand(x)
		}
	case Neg:
		p.WriteString("-")
		p.operand(x)
	case Convert:
		fmt.Fprintf(p, "(%v) ", t.sort)
		p.operand(x)
	case Ite:
		p.infix(x, "?", y)
		p.WriteString(" : ")
		p.operand(t.args[2])
	default:
		if t.arity == 2 && t.op != Min && t.op != Max {
			p.infix(x, t.op.String(), y)
			return
		}
		separator := t.op.String() + "("
		for _, arg := range t.Args() {
			p.WriteString(separator)
			p.expression(arg)
			separator = ", "
		}
		p.WriteString(")")
	}
}

func (p *printer) infix(x *Term, symbol string, y *Term) {
	p.operand(x)
	p.WriteString(" " + symbol + " ")
	p.operand(y)
}

func (p *printer) operand(t *Term) {
	if t.arity == 0 {
		p.expression(t)
		return
	}
	p.WriteString("(")
	p.expression(t)
	p.WriteString(")")
}

func literal(sort Sort, bits uint64) string {
	switch {
	case sort == Bool:
		return strconv.FormatBool(bits != 0)
	case sort == Long:
		return strconv.FormatInt(int64(bits), 10) + "L"
	case sort.IsInteger():
		return strconv.FormatInt(int64(bits), 10)
	}
	v := sort.Decode(bits)
	s := strconv.FormatFloat(v, 'g', -1, sort.Width())
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return s
	case sort == Float:
		return s + "f"
	case !strings.ContainsAny(s, ".e"):
		return s + ".0"
	}
	return s
}
