package jdk

import (
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A logic computes a value and its term together, with no decision. Its
// conditions are values too: 0 or 1, with a term of sort Bool.
type logic struct{ *vm.Machine }

// value trusts a constant term over the bits, which mean nothing for a char past a text's present end.
func (l logic) value(t *term.Term, bits uint64) vm.Value {
	if folded, constant := t.Const(); constant {
		return vm.Value{Bits: folded}
	}
	return vm.Value{Bits: bits, Term: t}
}

// kept is value for a term that may grow without end.
func (l logic) kept(t *term.Term, bits uint64) vm.Value {
	return vm.Value{Bits: l.value(t, bits).Bits, Term: l.Keep(t)}
}

func (l logic) condition(t *term.Term, holds bool) vm.Value { return l.value(t, vm.Bool(holds).Bits) }

func (l logic) eq(x, y vm.Value) vm.Value {
	if x.Term == nil && y.Term == nil {
		return vm.Bool(x.Bits == y.Bits)
	}
	return l.condition(l.Terms.Eq(l.Lift(x, term.Int), l.Lift(y, term.Int)), x.Bits == y.Bits)
}

func (l logic) lt(x, y vm.Value) vm.Value {
	less := int64(x.Bits) < int64(y.Bits)
	if x.Term == nil && y.Term == nil {
		return vm.Bool(less)
	}
	return l.condition(l.Terms.Lt(l.Lift(x, term.Int), l.Lift(y, term.Int)), less)
}

func (l logic) le(x, y vm.Value) vm.Value { return l.not(l.lt(y, x)) }

func (l logic) not(c vm.Value) vm.Value {
	c.Bits ^= 1
	if c.Term != nil {
		c.Term = l.Terms.Not(c.Term)
	}
	return c
}

func (l logic) and(x, y vm.Value) vm.Value {
	if y.Term == nil {
		x, y = y, x
	}
	switch {
	case x.Term != nil:
		return l.value(l.Terms.Binary(term.And, x.Term, y.Term), x.Bits&y.Bits)
	case x.Bits == 0:
		return x
	}
	return y
}

func (l logic) or(x, y vm.Value) vm.Value { return l.not(l.and(l.not(x), l.not(y))) }

// choose is c ? x : y.
func (l logic) choose(sort term.Sort, c, x, y vm.Value) vm.Value {
	v := y
	if c.Bits != 0 {
		v = x
	}
	if c.Term != nil {
		return l.kept(l.Terms.Ite(c.Term, l.Lift(x, sort), l.Lift(y, sort)), v.Bits)
	}
	return v
}

func (l logic) plus(x vm.Value, n int) vm.Value {
	return combine(l.Machine, term.Add, term.Int, x, vm.Int(n))
}

func (l logic) minus(x, y vm.Value) vm.Value { return combine(l.Machine, term.Sub, term.Int, x, y) }

func (l logic) convert(from, to term.Sort, v vm.Value) vm.Value {
	v.Bits = term.Apply(term.Convert, to, from, v.Bits, 0)
	if v.Term != nil {
		return l.kept(l.Terms.Convert(to, v.Term), v.Bits)
	}
	return v
}

// among takes its ranges as pairs of first and last characters.
func (l logic) among(c vm.Value, ranges ...int32) vm.Value {
	var in vm.Value
	for i := 0; i < len(ranges); i += 2 {
		here := vm.Bool(ranges[i] <= int32(c.Bits) && int32(c.Bits) <= ranges[i+1])
		if c.Term != nil {
			here = l.value(vm.Between(l.Terms, c.Term, ranges[i], ranges[i+1]), here.Bits)
		}
		in = l.or(in, here)
	}
	return in
}

// has is the condition that a text is long enough to have an index.
func (l logic) has(t vm.Text, i int) vm.Value { return l.lt(vm.Int(i), t.Len()) }

// every is the condition that each char of a text passes a test.
func (l logic) every(t vm.Text, test func(i int, c vm.Value) vm.Value) vm.Value {
	all := vm.Bool(true)
	for i := range t.Span() {
		all = l.and(all, l.or(l.not(l.has(t, i)), test(i, t.At(i))))
	}
	return all
}

func (l logic) isASCII(t vm.Text) vm.Value {
	return l.every(t, func(_ int, c vm.Value) vm.Value { return l.lt(c, vm.Int(128)) })
}

// decide makes the path depend on a condition, and returns whether it holds.
func (l logic) decide(site uint32, c vm.Value) bool {
	if c.Term != nil {
		l.Decide(site, c.Term, c.Bits != 0)
	}
	return c.Bits != 0
}

// boolean turns a condition into a Java boolean.
func (l logic) boolean(c vm.Value) vm.Value { return l.choose(term.Int, c, vm.Int(1), vm.Int(0)) }
