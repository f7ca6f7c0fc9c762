package smt

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// infix gives the symbol of each function that DSE prints between its arguments.
var infix = func() map[string]string {
	table := map[string]string{
		"=": "==", "and": "&&", "or": "||", "xor": "^", "=>": "->", "div": "/", "mod": "MOD",
		"bvand": "&", "bvor": "|", "bvxor": "^", "bvshl": "<<", "bvashr": ">>", "bvlshr": ">>>",
	}
	const unchanged = "+ - * / < <= > >= bvadd bvsub bvmul bvsdiv bvudiv bvsrem bvurem bvslt bvsle bvsgt bvsge bvult bvule bvugt bvuge"
	for op := range strings.FieldsSeq(unchanged) {
		table[op] = op
	}
	return table
}()

// Display returns the expression as DSE prints it, such as ('__int_0' bvslt 40).
func (e *Expr) Display() string {
	var d display
	d.print(e)
	return d.String()
}

type display struct{ strings.Builder }

// print takes strings and expressions.
func (d *display) print(parts ...any) {
	for _, part := range parts {
		if e, ok := part.(*Expr); ok {
			d.expression(e)
		} else {
			d.WriteString(part.(string))
		}
	}
}

func (d *display) expression(e *Expr) {
	switch args := e.args; {
	case e.value != nil && e.Sort.Kind == String:
		d.print(quote(e.value.Text))
	case e.value != nil:
		d.print(e.value.Java())
	case e.isVariable():
		d.print("'", e.name, "'")
	case len(args) == 0 && e.Sort.Kind == RoundingMode:
		d.print("(", e.op, " RoundingMode)")
	case len(args) == 0:
		d.print(e.op)
	case e.bound != nil:
		d.binder(e)
	case e.op == "not":
		d.print("!", args[0])
	case e.op == "bvnot":
		d.print("~", args[0])
	case e.op == "bvneg", e.op == "-" && len(args) == 1:
		d.print("-(", args[0], ")")
	case e.op == "ite":
		d.print("if (", args[0], ") then (", args[1], ") else (", args[2], ")")
	case e.op == "int2bv":
		d.print("(sint", strconv.Itoa(e.Sort.Width), ")", args[0])
	case e.op == "bv2nat":
		d.print("(integer)", args[0])
	case e.op == "distinct" && len(args) == 2:
		d.print("!", &Expr{op: "=", Sort: e.Sort, args: args})
	case e.isInfix():
		d.print(strings.Repeat("(", len(args)-1), args[0])
		for _, arg := range args[1:] {
			d.print(" ", infix[e.op], " ", arg, ")")
		}
	default:
		d.print("(", e.head())
		for _, arg := range args {
			d.print(" ", arg)
		}
		d.print(")")
	}
}

// isInfix is false for a chain such as (< a b c), which does not group to the left.
func (e *Expr) isInfix() bool {
	groupsLeft := e.Sort.Kind != Bool || e.op == "and" || e.op == "or" || e.op == "xor"
	return infix[e.op] != "" && e.args[0].Sort.Kind != String && (len(e.args) == 2 || groupsLeft)
}

func (d *display) binder(e *Expr) {
	body := e.args[len(e.args)-1]
	if e.op == "let" {
		d.print("With (")
		for i, v := range e.bound {
			d.print("( ", v.Name, " == ", e.args[i], ") solve ( ")
		}
		d.print(body, ")")
		return
	}
	separator := "(" + e.op + " ("
	for _, v := range e.bound {
		d.print(separator, "'", v.Name, "':", v.Sort.String())
		separator = ", "
	}
	d.print("): ", body, ")")
}

// Java returns a value other than a String as Java would print it. A bit vector is signed.
func (v Value) Java() string {
	switch s := v.Sort; {
	case s.Kind == Bool:
		return v.Literal()
	case s == Float32:
		return javaFloat(float64(math.Float32frombits(uint32(v.Number.Uint64()))), 32)
	case s == Float64:
		return javaFloat(math.Float64frombits(v.Number.Uint64()), 64)
	case s.Kind == BitVec && v.Number.Bit(s.Width-1) == 1:
		return new(big.Int).Sub(v.Number, power(s.Width)).String()
	}
	return v.Number.String()
}

func javaFloat(x float64, bits int) string {
	withPoint := func(digits string) string {
		if strings.Contains(digits, ".") {
			return digits
		}
		return digits + ".0"
	}
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "NaN"
	case math.IsInf(x, 1):
		return "Infinity"
	case math.IsInf(x, -1):
		return "-Infinity"
	case size == 0 || size >= 1e-3 && size < 1e7:
		return withPoint(strconv.FormatFloat(x, 'f', -1, bits))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, bits), "e")
	n, _ := strconv.Atoi(exponent) // Go wrote it.
	return withPoint(digits) + "E" + strconv.Itoa(n)
}
