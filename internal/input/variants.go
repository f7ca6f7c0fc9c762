package input

import (
	"slices"

	"clew/internal/logic/term"
	"clew/internal/testcase"
)

// Prefixes returns, for each call of a target in an input's set-up, the input that tests that call itself.
// They come in the order of the calls.
func (s *Space) Prefixes(in *Input) []*Input {
	var inputs []*Input
	add := func(member testcase.Member, args []*node) {
		if t := s.byMember[member]; t != nil {
			if root := t.action.with(args); root != nil {
				inputs = append(inputs, &Input{t, root})
			}
		}
	}
	var walk func(n *node)
	walk = func(n *node) {
		for _, kid := range n.kids {
			walk(kid)
		}
		if n.typ != nil && n.action != nil {
			add(n.action.member, n.kids)
		}
		for i, call := range n.calls {
			walk(call)
			before := n.clone()
			before.calls = n.calls[:i:i]
			add(call.action.member, slices.Concat([]*node{before}, call.kids))
		}
	}
	walk(in.root)
	return inputs
}

// with returns a call of the action, or nil if the arguments do not suit it.
func (a *Action) with(args []*node) *node {
	if len(args) != len(a.params) {
		return nil
	}
	n := &node{action: a, kids: slices.Clone(args)}
	for i, t := range a.params {
		switch arg := args[i]; {
		case arg.typ == t && arg.alias <= len(a.aliasesOf(i)):
		case arg.null && !t.required:
			n.kids[i] = &node{typ: t, null: true}
		default:
			if n.kids[i] = t.adopt(arg); n.kids[i] == nil {
				return nil
			}
		}
	}
	return n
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
