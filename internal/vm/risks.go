package vm

import (
	"math"
	"slices"

	"clew/internal/java/flow"
	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

// A Risk is a condition under which an instruction of the subject overflows, or keeps a loop from ending.
type Risk struct {
	Chance
	Place Place
	// Side tells the risks of one place apart.
	Side int
	// OfMinValue says that it is that of a negation or an absolute value.
	OfMinValue bool
}

// Risks calls run, which must make one traced run, and returns the risks on its path: of each, the first and the last.
// One that the path rules out may have a constant condition.
func (m *Machine) Risks(run func()) []Risk {
	w := &riskWatch{Machine: m}
	m.monitored(w, run)
	return w.risks
}

type riskWatch struct {
	*Machine
	risks []Risk
}

func (w *riskWatch) reset() { w.risks = nil }

func (w *riskWatch) step(f *frame, in *ir.Instr) (done bool) {
	if !f.method.subject {
		return false
	}
	conditions := [...]*term.Term{w.stalls(f, in), nil, nil}
	o, isOperation := operationOf(f.method, in)
	if isOperation && (w.shadows[f.base+o.x] != nil || w.shadows[f.base+o.y] != nil) && f.method.mayWrap(o) {
		conditions[1], conditions[2] = w.wraps(f, o, 1), w.wraps(f, o, -1)
	}
	for side, condition := range conditions {
		if condition == nil {
			continue
		}
		risk := Risk{Chance{condition, len(w.run.Decisions)}, Place{f.method.file, f.pc()}, side, o.op == term.Abs || o.op == term.Neg}
		isSame := func(r Risk) bool { return r.Place == risk.Place && r.Side == side }
		first := slices.IndexFunc(w.risks, isSame)
		if last := slices.IndexFunc(w.risks[first+1:], isSame); first >= 0 && last >= 0 {
			w.risks[first+1+last] = risk
		} else {
			w.risks = append(w.risks, risk)
		}
	}
	return false
}

// wraps returns a condition under which an operation's result is too large for its type, or nil. A sign of -1 asks for another,
// mostly that it is too small.
func (w *riskWatch) wraps(f *frame, o operation, sign int64) *term.Term {
	b, bounds := w.Terms, SortOf(o.to).Bounds()
	x, y := b.Convert(term.Long, w.Lift(w.register(f, o.x), RegisterSort(o.from))), b.Convert(term.Long, w.Lift(w.register(f, o.y), RegisterSort(o.from)))
	limit, beyond := b.Long(bounds.Hi), func(t, limit *term.Term) *term.Term { return b.Lt(limit, t) }
	if sign < 0 {
		limit, beyond = b.Long(bounds.Lo), b.Lt
	}
	both := func(p, q *term.Term) *term.Term { return b.Binary(term.And, p, q) }
	switch zero := b.Long(0); {
	case o.op == term.Convert:
		return beyond(x, limit)
	case sign < 0 && o.op == term.Mul && o.to == 'I':
		// A product of 0 passes most checks, and is hard for a solver to hit.
		return both(b.Eq(x, b.Long(1<<16)), b.Eq(y, b.Long(1<<16)))
	case sign < 0 && o.op != term.Sub:
		return nil // That takes a huge negative operand, or else a positive one would do too.
	case o.op == term.Neg || o.op == term.Abs:
		return b.Eq(x, b.Long(bounds.Lo))
	case o.to == 'I':
		return beyond(b.Binary(o.op, x, y), limit)
	case o.op == term.Add:
		return both(beyond(y, zero), beyond(x, b.Binary(term.Sub, limit, y)))
	case o.op == term.Sub:
		return both(beyond(zero, y), beyond(x, b.Binary(term.Add, limit, y)))
	}
	if _, isConstant := x.Const(); isConstant {
		x, y = y, x
	}
	if _, isConstant := y.Const(); isConstant {
		return both(b.Lt(b.Long(1), y), beyond(x, b.Binary(term.Div, limit, y)))
	}
	// This suffices, and spares the solver a division by a variable.
	return both(b.Lt(b.Long(1<<32), y), b.Lt(b.Long(1<<32), x))
}

// stalls returns a condition under which the instruction's loop may never end: its step is zero, or its counter may wrap before its bound.
func (w *riskWatch) stalls(f *frame, in *ir.Instr) *term.Term {
	var operand int32
	var value int64
	switch op := in.Op; {
	case (op == ir.IAdd || op == ir.ISub || op == ir.LAdd || op == ir.LSub) && in.A == in.B && int(in.A) < f.method.Locals:
		operand = in.C
	case (op == ir.IfGt || op == ir.IfGe) && in.Type == 'I':
		operand, value = in.B, math.MaxInt32
	default:
		return nil
	}
	t := w.shadows[f.base+operand]
	if t == nil || !slices.ContainsFunc(f.method.loopsOf(), func(l *flow.Loop) bool { return !l.IsMethod && l.Has(f.pc()) }) {
		return nil
	}
	return w.Terms.Eq(t, w.Terms.Const(t.Sort(), uint64(value)))
}
