package input

import (
	"slices"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// Mutate returns an input that differs from the given one by a few small changes.
func (f *Fuzzer) Mutate(in *Input) *Input {
	f.begin()
	in.root.visit(f.remember)
	root := in.root
	for range pick(f, []int{1, 1, 1, 2, 2, 4}) {
		root = f.mutateArgument(root, 0)
	}
	if root.size() > max(maxSize, in.root.size()) {
		return f.Random(in.Target)
	}
	return &Input{in.Target, root}
}

// remember notes a sample of an input's parts, for new parts to agree with.
func (f *Fuzzer) remember(n *node) {
	switch {
	case n.typ == nil || n.null || isAlias(n):
	case n.typ.kind == primitive || n.typ.kind == box:
		f.keep(n.typ.primitive, n.bits)
	case len(n.values) > 0:
		f.keep(n.typ.primitive, pick(f, n.values))
		f.keep(n.typ.primitive, pick(f, n.values))
		if f.length = len(n.values); n.typ.primitive == 'C' {
			f.words = append(f.words, n.values)
		}
	}
}

// Borrow returns an input for a target whose arguments come, where the types
// allow, from an input of any target. If that one's own call may change its
// receiver, the call is kept as part of the set-up.
func (f *Fuzzer) Borrow(t *Target, donor *Input) *Input {
	f.begin()
	donor.root.visit(f.remember)
	parts := slices.Clone(donor.root.kids)
	if a := donor.root.action; a.receiver && f.chance(70) {
		parts[0] = f.space.afterCall(parts[0], a.member, parts[1:])
	}
	root := f.call(t.action, 0)
	for i, typ := range t.action.params {
		j := slices.IndexFunc(parts, func(n *node) bool { return typ.adopt(n) != nil })
		if j >= 0 && (typ.required || f.chance(80)) {
			root.kids[i] = typ.adopt(parts[j])
			parts = slices.Delete(parts, j, j+1)
		}
	}
	return &Input{t, root}
}

func isAlias(n *node) bool { return n.alias != 0 }

// afterCall returns an object with one more call on it, if that is one of its mutators and there is room.
func (s *Space) afterCall(receiver *node, member testcase.Member, args []*node) *node {
	i := slices.IndexFunc(receiver.typ.mutators, func(a *Action) bool { return a.member == member })
	if i < 0 || receiver.null || len(receiver.calls) >= s.maxCalls(receiver.typ) || slices.ContainsFunc(args, isAlias) {
		return receiver
	}
	call := &node{action: receiver.typ.mutators[i], kids: slices.Clone(args)}
	n := receiver.clone()
	n.calls = append(slices.Clip(n.calls), call)
	return n
}

// mutateArgument changes one of a node's kids, which are at the given depth.
func (f *Fuzzer) mutateArgument(n *node, depth int) *node {
	if len(n.kids) == 0 {
		return n
	}
	// Of two kids, prefer one with parts: it has more ways to change.
	i := f.rand.IntN(len(n.kids))
	if kid := n.kids[i]; len(kid.values)+len(kid.kids)+len(kid.calls) == 0 {
		i = f.rand.IntN(len(n.kids))
	}
	kid := n.kids[i]
	if n.action != nil && (isAlias(kid) || len(n.action.aliasesOf(i)) > 0 && f.chance(15)) {
		kid = f.argument(n, i, kid.typ, depth)
	} else {
		kid = f.mutate(kid, depth)
	}
	n = n.clone()
	n.kids = replaced(n.kids, i, kid)
	return n
}

func (f *Fuzzer) mutate(n *node, depth int) *node {
	t := n.typ
	switch {
	case n.null || t.isConfined() || t.kind != primitive && f.chance(6) || len(t.samples) > 0 && f.chance(15):
		return f.value(t, depth)
	case t.kind == primitive || t.kind == box:
		return &node{typ: t, bits: f.nudge(t.primitive, n.bits)}
	case t.kind == text || t.kind == numbers:
		values := f.mutateValues(t.primitive, n.values)
		return &node{typ: t, values: values[:min(len(values), f.space.maxLength(t))]}
	case t.kind == elements || t.kind == replies:
		return f.mutateArray(n, depth)
	}
	return f.mutateObject(n, depth)
}

// rearrange deletes, repeats or swaps parts of a list that is not empty.
func rearrange[T any](f *Fuzzer, list []T) []T {
	i, j := f.rand.IntN(len(list)), f.rand.IntN(len(list))
	end := min(len(list), i+pick(f, []int{1, 1, 1, 2, 3, len(list)}))
	switch n := f.rand.IntN(100); {
	case n < 35:
		return spliced(list, i, end)
	case n < 65:
		return spliced(list, end, end, list[i:end]...)
	case n < 80:
		return replaced(list, i, list[j])
	}
	out := replaced(list, i, list[j])
	out[j] = list[i]
	return out
}

// position returns a place to insert into a list, most often its end.
func (f *Fuzzer) position(length int) int {
	if f.chance(40) {
		return length
	}
	return f.rand.IntN(length + 1)
}

func (f *Fuzzer) mutateValues(primitive byte, values []uint64) []uint64 {
	at := f.position(len(values))
	switch n := f.rand.IntN(100); {
	case n < 8 && primitive == 'C':
		return spliced(values, at, min(len(values), at+f.rand.IntN(3)), f.values('C', f.rand.IntN(4))...)
	case n < 28 || len(values) == 0:
		return spliced(values, at, at, f.number(primitive))
	case n < 50:
		return rearrange(f, values)
	case n < 53:
		values = slices.Clone(values)
		f.arrange(vm.SortOf(primitive), values)
		return values
	}
	i := f.rand.IntN(len(values))
	return replaced(values, i, f.nudge(primitive, values[i]))
}

func (f *Fuzzer) mutateArray(n *node, depth int) *node {
	limit := f.space.maxLength(n.typ)
	out := &node{typ: n.typ}
	switch r := f.rand.IntN(100); {
	case r < 10 && len(n.kids) > 0 && n.typ.element.kind == numbers:
		out.kids = f.mutateMatrix(n.kids)
	case r < 22 || len(n.kids) == 0:
		at := f.position(len(n.kids))
		out.kids = spliced(n.kids, at, at, f.value(n.typ.element, depth))
	case r < 34:
		out.kids = rearrange(f, n.kids)
	default:
		return f.mutateArgument(n, depth)
	}
	out.kids = out.kids[:min(len(out.kids), limit)]
	return out
}

// mutateMatrix adds or removes a column, and often a row too, so that a square stays square.
func (f *Fuzzer) mutateMatrix(rows []*node) []*node {
	grow, square := f.chance(60), f.chance(60)
	if square && grow {
		rows = spliced(rows, len(rows), len(rows), pick(f, rows))
	} else if square {
		rows = rows[:len(rows)-1]
	}
	out := make([]*node, len(rows))
	for i, row := range rows {
		out[i] = row.clone()
		switch values := row.values; {
		case len(values) == 0:
		case !grow:
			out[i].values = values[:len(values)-1]
		case len(values) < f.space.options.MaxArraySize:
			out[i].values = spliced(values, len(values), len(values), pick(f, values))
		}
	}
	return out
}

func (f *Fuzzer) mutateObject(n *node, depth int) *node {
	t, limit := n.typ, f.space.maxCalls(n.typ)
	if limit == 0 || len(n.kids) > 0 && f.chance(35) {
		if len(n.kids) == 0 {
			return f.value(t, depth)
		}
		return f.mutateArgument(n, n.action.below(depth))
	}
	n = n.clone()
	switch r := f.rand.IntN(100); {
	case r < 30 || len(n.calls) == 0:
		at := f.position(len(n.calls))
		n.calls = spliced(n.calls, at, at, f.choose(t.mutators, depth))
	case r < 55:
		n.calls = rearrange(f, n.calls)
	default:
		i := f.rand.IntN(len(n.calls))
		n.calls = replaced(n.calls, i, f.mutateArgument(n.calls[i], depth+1))
	}
	n.calls = n.calls[:min(len(n.calls), limit)]
	return n
}
