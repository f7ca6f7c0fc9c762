package term

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Script is a conjunction in plain SMT-LIB 2.6.
type Script struct {
	// Text declares the variables and asserts the conjunction.
	Text string
	// Vars[i] is declared as Names[i]. A Bool is a Bool there; any other
	// variable is a bit vector, floating point too, so that its value in a
	// model has one spelling.
	Vars  []*Term
	Names []string
	// Floats reports whether the text uses the theory of floating point.
	Floats bool
}

// SMTLIB translates the conjunction of the Bool terms. Each distinct subterm is
// printed once.
func SMTLIB(conjuncts ...*Term) Script {
	w := scriptWriter{names: make(map[ID]string)}
	Walk(conjuncts, w.define)
	for _, c := range conjuncts {
		w.facts = append(w.facts, w.names[c.id])
	}
	w.script.Text = fmt.Sprintf("%s(assert %s(and true true %s)%s)\n",
		&w.declarations, &w.bindings, strings.Join(w.facts, " "), strings.Repeat(")", w.open))
	return w.script
}

type scriptWriter struct {
	script       Script
	names        map[ID]string
	declarations strings.Builder
	bindings     strings.Builder
	open         int // lets left open in bindings
	inline       bool
	facts        []string
}

func (w *scriptWriter) define(t *Term) {
	w.script.Floats = w.script.Floats || t.sort.IsFloat()
	switch t.op {
	case Const:
		w.names[t.id] = smtConst(t.sort, t.bits)
	case Var:
		w.names[t.id] = w.variable(t)
	default:
		w.names[t.id] = w.bind(w.expression(t))
	}
}

func (w *scriptWriter) bind(expression string) string {
	if w.inline {
		return expression
	}
	name := "t" + strconv.Itoa(w.open)
	w.open++
	w.bindings.WriteString("(let ((" + name + " " + expression + "))\n")
	return name
}

func (w *scriptWriter) declare(prefix string, sort Sort) string {
	name := prefix + strconv.Itoa(len(w.names))
	if sort == Bool {
		fmt.Fprintf(&w.declarations, "(declare-const %s Bool)\n", name)
	} else {
		fmt.Fprintf(&w.declarations, "(declare-const %s (_ BitVec %d))\n", name, sort.Width())
	}
	return name
}

func (w *scriptWriter) variable(t *Term) string {
	name := w.declare("v", t.sort)
	w.script.Vars = append(w.script.Vars, t)
	w.script.Names = append(w.script.Names, name)
	if t.sort.IsFloat() {
		return w.bind(call(toFloat(t.sort), name))
	}
	if t.bounds != t.sort.Bounds() {
		w.facts = append(w.facts, call("bvule", name, smtConst(t.sort, uint64(t.bounds.Hi))))
	}
	return name
}

func (w *scriptWriter) expression(t *Term) string {
	args := make([]string, t.arity)
	for i, arg := range t.Args() {
		args[i] = w.names[arg.id]
	}
	return w.spell(t, args)
}

// Spell returns a term in SMT-LIB, given the text of its operands, which it may repeat.
// The term must be neither a variable nor ToBits, since those need declarations.
func Spell(t *Term, args ...string) string {
	if t.op == Const {
		return smtConst(t.sort, t.bits)
	}
	return (&scriptWriter{inline: true}).spell(t, args)
}

func (w *scriptWriter) spell(t *Term, args []string) string {
	from := t.args[0].sort
	switch {
	case t.op == Ite:
		return call("ite", args...)
	case t.op == Convert:
		return smtConvert(t.sort, from, args[0])
	case t.op == FromBits:
		return call(toFloat(t.sort), args[0])
	case t.op == ToBits:
		// The standard has no such function: name the bits and constrain them.
		bits := w.declare("b", t.sort)
		w.facts = append(w.facts, call("=", call(toFloat(from), bits), args[0]))
		return call("ite", call("fp.isNaN", args[0]), smtConst(t.sort, from.Encode(math.NaN())), bits)
	case from == Bool:
		return call([...]string{And: "and", Or: "or", Xor: "xor", Not: "not"}[t.op], args...)
	case from.IsFloat():
		return w.floatExpression(t.op, args)
	}
	return integerExpression(t.op, from, args)
}

func integerExpression(op Op, sort Sort, args []string) string {
	x, y := args[0], args[len(args)-1]
	switch {
	case op == Min:
		return call("ite", call("bvslt", x, y), x, y)
	case op == Max:
		return call("ite", call("bvslt", x, y), y, x)
	case op == Abs:
		return call("ite", call("bvslt", x, smtConst(sort, 0)), call("bvneg", x), x)
	case op == Lt && sort == Char:
		return call("bvult", x, y)
	case sort == Long && (op == Shl || op == Shr || op == UShr):
		args[1] = call("(_ zero_extend 32)", y)
	}
	return call([...]string{
		Add: "bvadd", Sub: "bvsub", Mul: "bvmul", Div: "bvsdiv", Rem: "bvsrem", Neg: "bvneg",
		And: "bvand", Or: "bvor", Xor: "bvxor", Shl: "bvshl", Shr: "bvashr", UShr: "bvlshr",
		Eq: "=", Lt: "bvslt",
	}[op], args...)
}

func (w *scriptWriter) floatExpression(op Op, args []string) string {
	x, y := args[0], args[len(args)-1]
	switch op {
	case Rem:
		// fp.rem rounds the quotient to nearest; Java truncates it.
		r := w.bind(call("fp.rem", call("fp.abs", x), call("fp.abs", y)))
		r = w.bind(call("ite", call("fp.isNegative", r), call("fp.add RNE", r, call("fp.abs", y)), r))
		return call("ite", call("fp.isNegative", x), call("fp.neg", r), r)
	case Min:
		// fp.min and fp.max ignore NaN and leave the choice between zeros open.
		return call("ite", call("or", call("fp.isNaN", x), call("fp.lt", x, y), call("and", call("fp.eq", x, y), call("fp.isNegative", x))), x, y)
	case Max:
		return call("ite", call("or", call("fp.isNaN", x), call("fp.gt", x, y), call("and", call("fp.eq", x, y), call("fp.isPositive", x))), x, y)
	}
	return call([...]string{
		Add: "fp.add RNE", Sub: "fp.sub RNE", Mul: "fp.mul RNE", Div: "fp.div RNE",
		Neg: "fp.neg", Abs: "fp.abs", Sqrt: "fp.sqrt RNE", IsNaN: "fp.isNaN",
		Floor: "fp.roundToIntegral RTN", Ceil: "fp.roundToIntegral RTP", Rint: "fp.roundToIntegral RNE",
		Eq: "fp.eq", Lt: "fp.lt", Le: "fp.leq",
	}[op], args...)
}

func smtConvert(to, from Sort, x string) string {
	extend := "sign_extend"
	if from == Char {
		extend = "zero_extend"
	}
	switch {
	case to.IsFloat() && from == Char:
		return call(toFloat(to), "RNE", call("(_ zero_extend 16)", x))
	case to.IsFloat():
		return call(toFloat(to), "RNE", x)
	case from.IsFloat():
		// fp.to_sbv is unspecified where Java saturates.
		all := to.Bounds()
		edge := -float64(all.Lo)
		r := call(fmt.Sprintf("(_ fp.to_sbv %d)", to.Width()), "RTZ", x)
		r = call("ite", call("fp.geq", x, smtConst(from, from.Encode(edge))), smtConst(to, uint64(all.Hi)), r)
		r = call("ite", call("fp.leq", x, smtConst(from, from.Encode(-edge))), smtConst(to, uint64(all.Lo)), r)
		return call("ite", call("fp.isNaN", x), smtConst(to, 0), r)
	case to.Width() > from.Width():
		return fmt.Sprintf("((_ %s %d) %s)", extend, to.Width()-from.Width(), x)
	}
	return fmt.Sprintf("((_ extract %d 0) %s)", to.Width()-1, x)
}

func smtConst(sort Sort, bits uint64) string {
	if sort == Bool {
		return strconv.FormatBool(bits != 0)
	}
	width := sort.Width()
	vector := fmt.Sprintf("#x%0*x", width/4, bits<<(64-width)>>(64-width))
	if sort.IsFloat() {
		return call(toFloat(sort), vector)
	}
	return vector
}

func toFloat(sort Sort) string {
	if sort == Float {
		return "(_ to_fp 8 24)"
	}
	return "(_ to_fp 11 53)"
}

func call(function string, args ...string) string {
	return "(" + function + " " + strings.Join(args, " ") + ")"
}
