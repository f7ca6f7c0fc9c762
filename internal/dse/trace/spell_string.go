package trace

import (
	"fmt"
	"math/big"

	"clew/internal/input/program"
	"clew/internal/logic/smt"
	"clew/internal/logic/term"
)

// The interpreter's string is a length and a row of chars, all bit vectors, while DSE's is one variable of the sort
// String. Solvers are slow to convert between integers and bit vectors, so a comparison of lengths and chars is
// spelled with integers wherever nothing in it can overflow.

func isOfString(variable *term.Term) bool {
	d, _ := program.DrawOf(variable.VarID())
	return d.Kind == program.String
}

// A countability says whether a term can be spelled as an integer, and whether there is a string in it.
type countability struct{ can, ofString bool }

func (w *speller) comparesCounts(x, y *term.Term) bool {
	a, b := w.countability(x), w.countability(y)
	return a.can && b.can && (a.ofString || b.ofString)
}

func (w *speller) countability(t *term.Term) countability {
	c, ok := w.countable[t.ID()]
	if ok || !t.Sort().IsInteger() {
		return c
	}
	bounds := func(t *term.Term) (i term.Interval) {
		i.Lo, i.Hi = t.Range()
		return i
	}
	operands := t.Args()
	switch op := t.Op(); op {
	case term.Const, term.Min, term.Max:
		c.can = true
	case term.Var:
		c = countability{isOfString(t), true}
	case term.Ite:
		c.can, operands = true, operands[1:]
	case term.Convert:
		c.can = t.Sort().Bounds().Includes(bounds(operands[0]))
	case term.Add, term.Sub, term.Mul, term.Shl:
		linear := op == term.Add || op == term.Sub || operands[1].Op() == term.Const
		c.can = linear && term.Exact(op, t.Sort(), bounds(operands[0]), bounds(operands[1]))
	case term.Shr:
		c.can = operands[1].Op() == term.Const
	}
	for _, operand := range operands {
		if c.can {
			inner := w.countability(operand)
			c = countability{inner.can, c.ofString || inner.ofString}
		}
	}
	w.countable[t.ID()] = c
	return c
}

var integerFormats = map[term.Op]string{
	term.Add: "(+ %s %s)", term.Sub: "(- %s %s)", term.Mul: "(* %s %s)",
	term.Min: "(ite (< %[1]s %[2]s) %[1]s %[2]s)", term.Max: "(ite (< %[1]s %[2]s) %[2]s %[1]s)",
}

// integer spells a countable term in the sort Int.
func (w *speller) integer(t *term.Term) spelling {
	literal := func(n *big.Int) spelling {
		return spelling{text: smt.Value{Sort: smt.Sort{Kind: smt.Int}, Number: n}.Literal()}
	}
	switch args := t.Args(); t.Op() {
	case term.Const:
		bits, _ := t.Const()
		return literal(big.NewInt(int64(bits)))
	case term.Var:
		d, position := program.DrawOf(t.VarID())
		text := w.variable(variableOf(d))
		w.assume(fmt.Sprintf("(<= (str.len %s) %d)", text.text, w.longest))
		if position < 0 {
			return format("(str.len %s)", text)
		}
		return format("(str.to_code (str.at %s %s))", text, literal(big.NewInt(int64(position))))
	case term.Convert:
		return w.operand(args[0], true)
	case term.Ite:
		return format("(ite %s %s %s)", w.operand(args[0], false), w.operand(args[1], true), w.operand(args[2], true))
	case term.Shl, term.Shr:
		distance, _ := args[1].Const()
		operator := map[term.Op]string{term.Shl: "*", term.Shr: "div"}[t.Op()]
		return format("("+operator+" %s %s)", w.operand(args[0], true), literal(new(big.Int).Lsh(big.NewInt(1), uint(distance))))
	default:
		return format(integerFormats[t.Op()], w.operand(args[0], true), w.operand(args[1], true))
	}
}

// stringEquality recognizes a conjunction that fixes one string's length and all its chars, and nothing else.
func (w *speller) stringEquality(t *term.Term) (s spelling, ok bool) {
	var draw program.Draw
	fixed := map[int]uint64{} // by position; the length's is -1
	var visit func(t *term.Term) bool
	visit = func(t *term.Term) bool {
		args := t.Args()
		if t.Op() == term.And && t.Sort() == term.Bool {
			return visit(args[0]) && visit(args[1])
		}
		if t.Op() != term.Eq {
			return false
		}
		variable := args[0]
		if variable.Op() == term.Convert && variable.Sort() == term.Int {
			variable = variable.Args()[0]
		}
		value, constant := args[1].Const()
		if !constant || variable.Op() != term.Var || !isOfString(variable) {
			return false
		}
		d, position := program.DrawOf(variable.VarID())
		if _, again := fixed[position]; again || len(fixed) > 0 && d != draw {
			return false
		}
		draw, fixed[position] = d, value
		return true
	}
	if !visit(t) {
		return s, false
	}
	if length, known := fixed[-1]; !known || length != uint64(len(fixed)-1) {
		return s, false
	}
	text := smt.Value{Sort: smt.Sort{Kind: smt.String}, Text: make([]rune, len(fixed)-1)}
	for i := range text.Text {
		char, known := fixed[i]
		text.Text[i] = rune(char)
		if !known {
			return s, false
		}
	}
	return format("(= %s %s)", w.variable(variableOf(draw)), spelling{text: text.Literal()}), true
}
