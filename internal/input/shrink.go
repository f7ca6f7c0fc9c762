package input

import (
	"slices"

	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// maxShrinkRounds bounds the passes over an input. One change often allows another, but rarely for long.
const maxShrinkRounds = 4

// Shrink returns the simplest input that it can find for which keeps holds: fewer
// calls, shorter arrays, then numbers that are small and round and text that is
// printable. To stop it early, let keeps refuse everything.
func (s *Space) Shrink(in *Input, spares Spares, keeps func(*Input) bool) *Input {
	sh := shrinker{space: s, best: in, spares: spares, keeps: keeps}
	for range maxShrinkRounds {
		before := sh.best
		sh.parts(sh.best.root, sh.try, false)
		sh.together()
		sh.parts(sh.best.root, sh.try, true)
		if sh.best == before {
			break
		}
	}
	return sh.best
}

// Trim is the quick part of Shrink: it only removes calls, elements and objects.
func (s *Space) Trim(in *Input, keeps func(*Input) bool) *Input {
	sh := shrinker{space: s, best: in, keeps: keeps}
	sh.parts(in.root, sh.try, false)
	return sh.best
}

type shrinker struct {
	space  *Space
	best   *Input
	spares Spares
	keeps  func(*Input) bool
}

// An attempt tries the best input with one node replaced, and keeps the change if it passes.
type attempt func(*node) bool

func (sh *shrinker) try(root *node) bool {
	candidate := &Input{sh.best.Target, root}
	ok := sh.keeps(candidate)
	if ok {
		sh.best = candidate
	}
	return ok
}

// parts shrinks what is under a node, in shape or in values, and returns the node as it then is.
func (sh *shrinker) parts(n *node, try attempt, values bool) *node {
	edit := func(change func(*node)) bool {
		c := n.clone()
		change(c)
		ok := try(c)
		if ok {
			n = c
		}
		return ok
	}
	if n.typ != nil && n.typ.words != nil {
		return n
	}
	switch {
	case !values:
		shorten(n.calls, func(calls []*node) bool { return edit(func(c *node) { c.calls = calls }) })
		shorten(n.values, func(list []uint64) bool { return edit(func(c *node) { c.values = list }) })
		if n.action == nil {
			sh.shortenMatrix(func() []*node { return n.kids }, func(kids []*node) bool { return edit(func(c *node) { c.kids = kids }) })
			shorten(n.kids, func(kids []*node) bool { return edit(func(c *node) { c.kids = kids }) })
		}
	case n.typ != nil && !n.null && n.typ.kind <= box:
		t := n.typ
		sh.number(t.primitive, n.bits-t.plainest(), func(bits uint64) bool {
			bits += t.plainest()
			return (!t.isConfined() || int64(bits) >= int64(t.low) && int64(bits) <= int64(t.high)) && edit(func(c *node) { c.bits = bits })
		})
	default:
		for i, v := range n.values {
			sh.number(n.typ.primitive, v, func(bits uint64) bool { return edit(func(c *node) { c.values = replaced(c.values, i, bits) }) })
		}
	}
	for i := range n.kids {
		tryKid := func(kid *node) bool { return edit(func(c *node) { c.kids = replaced(c.kids, i, kid) }) }
		if !values {
			sh.replace(n.kids[i], tryKid)
		}
		sh.parts(n.kids[i], tryKid, values)
	}
	for i := range n.calls {
		sh.parts(n.calls[i], func(call *node) bool { return edit(func(c *node) { c.calls = replaced(c.calls, i, call) }) }, values)
	}
	return n
}

// plainest is the value that a confined number shrinks toward: the middle of a range of years, or else the nearest to zero.
func (t *Type) plainest() uint64 {
	if t.low > 1 {
		return uint64((t.low + t.high) / 2)
	}
	return uint64(max(t.low, 0))
}

// replace tries simpler kinds of value: an empty string or array where null is not
// the point, no object where none is needed, a part of a recursive object for the whole.
func (sh *shrinker) replace(n *node, try attempt) {
	t := n.typ
	simplest := applier{Space: sh.space}
	if isAlias(n) || t.kind != object {
		if n.null || isAlias(n) {
			try(simplest.value(nil, t, rootPlace, 0))
		}
		return
	}
	if n.null {
		// A null that is not the point would puzzle a reader, if a constant or an empty collection does as well.
		if len(t.makers) > 0 && t.makers[0].isPlain() {
			try(simplest.value(nil, t, rootPlace, 0))
		}
		return
	}
	if !t.required && !t.makers[0].isPlain() && try(&node{typ: t, null: true}) {
		return
	}
	for _, kid := range n.kids {
		if part := t.adopt(kid); part != nil && kid.typ.base == t.base && try(part) {
			return
		}
	}
	const mostTries = 4
	for _, maker := range t.makers[:min(len(t.makers), mostTries)] {
		plain := simplest.call(nil, maker, rootPlace, 0).or(nil)
		if plain.typ, plain.calls = t, n.calls; maker != n.action && plain.size() < n.size() && try(plain) {
			return
		}
	}
	for _, spare := range sh.spares[t.base] {
		if part := t.adopt(spare); part != nil && part.size() < n.size() && try(part) {
			return
		}
	}
}

// Spares holds, for each type, a few small objects that are known to be built without an exception.
type Spares map[*Type][]*node

// Add takes spares from an input whose set-up succeeds.
func (s Spares) Add(in *Input) {
	const most = 3
	in.root.visit(func(n *node) {
		if n.typ == nil || n.typ.kind != object || n.action == nil {
			return
		}
		bare := n.clone()
		bare.calls = nil
		list := slices.Concat(s[n.typ.base], []*node{bare})
		slices.SortStableFunc(list, func(a, b *node) int { return a.size() - b.size() })
		list = slices.CompactFunc(list, func(a, b *node) bool { return a.action == b.action && a.size() == b.size() })
		s[n.typ.base] = list[:min(len(list), most)]
	})
}

// isPlain reports whether a maker gives a value that reads as easily as null does.
func (a *Action) isPlain() bool {
	return a.kind == testcase.GetField || a.isSubtype() && len(a.params) == 1 && (a.params[0].kind != object || a.params[0].container)
}

// shorten removes stretches of a list, long ones first.
func shorten[T any](list []T, try func([]T) bool) {
	for size := len(list); size > 0; size /= 2 {
		for end := len(list); end >= size; {
			if shorter := spliced(list, end-size, end); try(shorter) {
				list, end = shorter, end-size
			} else {
				end -= max(1, size/2)
			}
		}
	}
}

// shortenMatrix removes a column from every row at once, with and without the row of the same index.
func (sh *shrinker) shortenMatrix(current func() []*node, try func([]*node) bool) {
	if len(current()) == 0 {
		return
	}
	for column := len(current()[0].values) - 1; column >= 0; column-- {
		rows := slices.Clone(current())
		for i, row := range rows {
			if column < len(row.values) {
				rows[i] = &node{typ: row.typ, values: spliced(row.values, column, column+1)}
			}
		}
		if column >= len(rows) || !try(spliced(rows, column, column+1)) {
			try(rows)
		}
	}
}

// together shrinks numbers that cannot change alone: all of one type at once,
// to small ones in the same order, and then all that are equal.
func (sh *shrinker) together() {
	for _, primitive := range []byte("IJSBDFC") {
		sort := vm.SortOf(primitive)
		all := sh.best.root.numbers(primitive)
		slices.SortFunc(all, func(a, b uint64) int { return compare(sort, a, b) })
		distinct := slices.Compact(slices.Clone(all))
		if len(distinct) > 1 && primitive != 'C' {
			sh.rank(primitive, distinct)
		}
		for _, v := range distinct {
			if i := slices.Index(all, v); i+1 < len(all) && all[i+1] == v {
				base := sh.best.root
				if !slices.Contains(base.numbers(primitive), v) {
					continue
				}
				sh.number(primitive, v, func(to uint64) bool {
					return sh.try(base.mapNumbers(primitive, map[uint64]uint64{v: to}))
				})
			}
		}
	}
}

func (sh *shrinker) rank(primitive byte, sorted []uint64) {
	sort := vm.SortOf(primitive)
	negatives := 0
	for negatives < len(sorted) && compare(sort, sorted[negatives], 0) < 0 {
		negatives++
	}
	ranks, changes := map[uint64]uint64{}, false
	next := -int64(negatives)
	for _, v := range sorted {
		if next == 0 && compare(sort, v, 0) != 0 {
			next++
		}
		ranks[v] = term.Apply(term.Convert, sort, term.Long, uint64(next), 0)
		changes = changes || ranks[v] != v
		next++
	}
	if changes {
		sh.try(sh.best.root.mapNumbers(primitive, ranks))
	}
}

// numbers lists the primitives of one type in a tree.
func (n *node) numbers(of byte) []uint64 {
	var all []uint64
	n.visit(func(n *node) {
		if n.typ != nil && n.typ.primitive == of && !n.null && !n.typ.isConfined() {
			if all = append(all, n.values...); n.typ.kind <= box {
				all = append(all, n.bits)
			}
		}
	})
	return all
}

func (n *node) mapNumbers(of byte, to map[uint64]uint64) *node {
	c := n.clone()
	if n.typ != nil && n.typ.primitive == of && !n.null && !n.typ.isConfined() {
		c.values = slices.Clone(n.values)
		for i, v := range c.values {
			if w, ok := to[v]; ok {
				c.values[i] = w
			}
		}
		if w, ok := to[n.bits]; ok && n.typ.kind <= box {
			c.bits = w
		}
	}
	for _, list := range []*[]*node{&c.kids, &c.calls} {
		*list = slices.Clone(*list)
		for i, part := range *list {
			(*list)[i] = part.mapNumbers(of, to)
		}
	}
	return c
}
