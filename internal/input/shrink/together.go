package shrink

import (
	"slices"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// together shrinks numbers that cannot change alone: all of one type at once,
// to small ones in the same order, and then all that are equal.
func (sh *shrinker) together() {
	for _, primitive := range []byte("IJSBDFC") {
		sort := vm.SortOf(primitive)
		all := primitivesOf(sh.best.Root, primitive)
		slices.SortFunc(all, func(a, b uint64) int { return input.Compare(sort, a, b) })
		distinct := slices.Compact(slices.Clone(all))
		if len(distinct) > 1 && primitive != 'C' {
			sh.rank(primitive, distinct)
		}
		for _, v := range distinct {
			if i := slices.Index(all, v); i+1 < len(all) && all[i+1] == v {
				base := sh.best.Root
				if !slices.Contains(primitivesOf(base, primitive), v) {
					continue
				}
				shrinkScalar(&sh.space.Bounds, primitive, v, func(to uint64) bool {
					return sh.try(substitute(base, primitive, map[uint64]uint64{v: to}))
				})
			}
		}
	}
}

// rank tries to replace some distinct numbers by those nearest to zero that have the same order and the same signs.
func (sh *shrinker) rank(primitive byte, sorted []uint64) {
	sort := vm.SortOf(primitive)
	negatives := 0
	for negatives < len(sorted) && input.Compare(sort, sorted[negatives], 0) < 0 {
		negatives++
	}
	ranks, changes := map[uint64]uint64{}, false
	next := -int64(negatives)
	for _, v := range sorted {
		if next == 0 && input.Compare(sort, v, 0) != 0 {
			next++
		}
		ranks[v] = term.Apply(term.Convert, sort, term.Long, uint64(next), 0)
		changes = changes || ranks[v] != v
		next++
	}
	if changes {
		sh.try(substitute(sh.best.Root, primitive, ranks))
	}
}

// holds reports whether a node has primitives of one type that are free to change.
func holds(n *input.Node, primitive byte) bool {
	return n.Type != nil && n.Type.Primitive == primitive && !n.Null && !n.Type.IsConfined() && n.Language == nil
}

// primitivesOf lists the primitives of one type in a tree.
func primitivesOf(root *input.Node, of byte) []uint64 {
	var all []uint64
	root.Visit(func(n *input.Node) {
		if holds(n, of) {
			all = append(all, n.Values...)
			if n.Type.Shape.IsScalar() {
				all = append(all, n.Bits)
			}
		}
	})
	return all
}

// substitute returns a copy of a tree in which some primitives of one type are replaced.
func substitute(n *input.Node, of byte, to map[uint64]uint64) *input.Node {
	c := n.Clone()
	if holds(n, of) {
		c.Values = slices.Clone(n.Values)
		for i, v := range c.Values {
			if w, ok := to[v]; ok {
				c.Values[i] = w
			}
		}
		if w, ok := to[n.Bits]; ok && n.Type.Shape.IsScalar() {
			c.Bits = w
		}
	}
	for _, list := range []*[]*input.Node{&c.Children, &c.Calls} {
		*list = slices.Clone(*list)
		for i, part := range *list {
			(*list)[i] = substitute(part, of, to)
		}
	}
	return c
}

// LargeNumbers counts the ints and longs of an input whose magnitude is over a bound.
// Several may be tied by an equation, and then only a solver can shrink them, given the condition of [Within].
func LargeNumbers(in *input.Input, bound int64) int {
	count := 0
	for _, bits := range append(primitivesOf(in.Root, 'I'), primitivesOf(in.Root, 'J')...) {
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
