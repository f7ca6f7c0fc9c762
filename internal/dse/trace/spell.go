package trace

import (
	"fmt"
	"slices"
	"strings"

	"clew/internal/input/program"
	"clew/internal/logic/smt"
	"clew/internal/logic/term"
)

// A speller writes a term in SMT-LIB, over DSE's variables.
type speller struct {
	longest   int // of strings
	variables []smt.Variable
	// facts must hold for the text to mean what the term does. Each is the same on every way of a decision.
	facts []string

	spellings map[spellingKey]spelling
	countable map[term.ID]countability
	bindings  [][]string // by level: each uses only those of lower levels
	names     int
}

type spellingKey struct {
	id        term.ID
	asInteger bool
}

// A spelling is text that needs this many levels of bindings.
type spelling struct {
	text   string
	levels int
}

func newSpeller(longest int) *speller {
	return &speller{longest: longest, spellings: map[spellingKey]spelling{}, countable: map[term.ID]countability{}}
}

// longestOperand is the most text that is written in place. A term shares its parts, so without names for the longer
// ones its text could grow exponentially.
const longestOperand = 200

// operand returns a term's spelling, or a name for it.
func (w *speller) operand(t *term.Term, asInteger bool) spelling {
	key := spellingKey{t.ID(), asInteger}
	s, ok := w.spellings[key]
	if ok {
		return s
	}
	if asInteger {
		s = w.integer(t)
	} else {
		s = w.plain(t)
	}
	if len(s.text) > longestOperand {
		w.names++
		if s.levels == len(w.bindings) {
			w.bindings = append(w.bindings, nil)
		}
		name := fmt.Sprintf("__t%d", w.names)
		w.bindings[s.levels] = append(w.bindings[s.levels], "("+name+" "+s.text+")")
		s = spelling{name, s.levels + 1}
	}
	w.spellings[key] = s
	return s
}

// closed puts the bindings around a spelling.
func (w *speller) closed(s spelling) string {
	var b strings.Builder
	for _, level := range w.bindings[:s.levels] {
		b.WriteString("(let (" + strings.Join(level, " ") + ") ")
	}
	return b.String() + s.text + strings.Repeat(")", s.levels)
}

// format fills a format's verbs with the operands.
func format(format string, operands ...spelling) (s spelling) {
	texts := make([]any, len(operands))
	for i, operand := range operands {
		texts[i], s.levels = operand.text, max(s.levels, operand.levels)
	}
	s.text = fmt.Sprintf(format, texts...)
	return s
}

// plain spells a term in the sort that Java's type has in SMT-LIB.
func (w *speller) plain(t *term.Term) spelling {
	isOrder := func(t *term.Term) bool { return t.Op() == term.Lt && t.Args()[0].Sort().IsInteger() }
	args := t.Args()
	if equality, ok := w.stringEquality(t); ok {
		return equality
	}
	switch op := t.Op(); {
	case op == term.Var && isOfString(t):
		return format(fmt.Sprintf("((_ int2bv %d) %%s)", t.Sort().Width()), w.integer(t))
	case op == term.Var:
		d, _ := program.DrawOf(t.VarID())
		return w.variable(variableOf(d))
	case op == term.ToBits:
		return w.toBits(t)
	case isOrder(t):
		return w.order(args[0], args[1], "lt", "gt")
	case op == term.Not && isOrder(args[0]):
		return w.order(args[0].Args()[0], args[0].Args()[1], "ge", "le")
	case op == term.Eq && w.comparesCounts(args[0], args[1]):
		return format("(= %s %s)", w.operand(args[0], true), w.operand(args[1], true))
	}
	var s spelling
	texts := make([]string, len(args))
	for i, arg := range args {
		operand := w.operand(arg, false)
		texts[i], s.levels = operand.text, max(s.levels, operand.levels)
	}
	s.text = term.Spell(t, texts...)
	return s
}

var integerRelations = map[string]string{"lt": "<", "le": "<=", "gt": ">", "ge": ">="}

// order spells a relation, or its mirror image if that puts a constant on the right.
func (w *speller) order(x, y *term.Term, relation, mirror string) spelling {
	if x.Op() == term.Const {
		x, y, relation = y, x, mirror
	}
	asIntegers := w.comparesCounts(x, y)
	switch {
	case asIntegers:
		relation = integerRelations[relation]
	case x.Sort() == term.Char:
		relation = "bvu" + relation
	default:
		relation = "bvs" + relation
	}
	return format("("+relation+" %s %s)", w.operand(x, asIntegers), w.operand(y, asIntegers))
}

func (w *speller) variable(v smt.Variable) spelling {
	w.variables = append(w.variables, v)
	return spelling{text: v.Name}
}

func (w *speller) assume(fact string) {
	if !slices.Contains(w.facts, fact) {
		w.facts = append(w.facts, fact)
	}
}

// toBits names a float's bits, for which the standard has no function.
func (w *speller) toBits(t *term.Term) spelling {
	convert, nan := "(_ to_fp 8 24)", "#x7fc00000"
	if t.Sort() == term.Long {
		convert, nan = "(_ to_fp 11 53)", "#x7ff8000000000000"
	}
	bits := w.variable(smt.Variable{Name: fmt.Sprintf("__bits_%x", t.ID().Hash()), Sort: smt.Bits(t.Sort().Width())})
	// A speller of its own gives the same text wherever the term occurs.
	inner := newSpeller(w.longest)
	fact := inner.closed(format("(ite (fp.isNaN %[1]s) (= %[2]s "+nan+") (= ("+convert+" %[2]s) %[1]s))", inner.operand(t.Args()[0], false), bits))
	w.variables = append(w.variables, inner.variables...)
	for _, fact := range append(inner.facts, fact) {
		w.assume(fact)
	}
	return bits
}
