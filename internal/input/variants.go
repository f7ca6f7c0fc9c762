package input

import (
	"slices"

	"clew/internal/term"
)

// Prefixes returns, for each call that sets up the input's receiver, the input that tests that call itself.
func (s *Space) Prefixes(in *Input) []*Input {
	if !in.root.action.receiver {
		return nil
	}
	var inputs []*Input
	receiver := in.root.kids[0]
	for i, call := range receiver.calls {
		for _, t := range s.Targets {
			if t.action.member == call.action.member && t.action.receiver && t.action.params[0] == receiver.typ {
				before := receiver.clone()
				before.calls = receiver.calls[:i:i]
				inputs = append(inputs, &Input{t, &node{action: t.action, kids: slices.Concat([]*node{before}, call.kids)}})
			}
		}
	}
	return inputs
}

// LargeNumbers counts the ints and longs of an input whose magnitude is over a bound.
func (in *Input) LargeNumbers(bound int64) int {
	count := 0
	for _, bits := range append(in.root.numbers('I'), in.root.numbers('J')...) {
		if n := int64(bits); n > bound || n < -bound {
			count++
		}
	}
	return count
}

// Within returns the condition that every int and long in some terms has a magnitude of at most bound.
func Within(b *term.Builder, terms []*term.Term, bound int64) *term.Term {
	all := b.Bool(true)
	for _, v := range term.Vars(terms...) {
		if sort := v.Sort(); sort == term.Int || sort == term.Long {
			inside := b.Binary(term.And, b.Le(b.Const(sort, uint64(-bound)), v), b.Le(v, b.Const(sort, uint64(bound))))
			all = b.Binary(term.And, all, inside)
		}
	}
	return all
}
