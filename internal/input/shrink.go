package input

import (
	"math"
	"slices"
	"strconv"

	"clew/internal/term"
	"clew/internal/vm"
)

// maxShrinkRounds bounds the passes over an input. One change often allows another, but rarely for long.
const maxShrinkRounds = 4

// Shrink returns the simplest input that it can find for which keeps holds: fewer
// calls, shorter arrays, then numbers that are small and round and text that is
// printable. To stop it early, let keeps refuse everything.
func (s *Space) Shrink(in *Input, keeps func(*Input) bool) *Input {
	sh := shrinker{space: s, best: in, keeps: keeps}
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

type shrinker struct {
	space *Space
	best  *Input
	keeps func(*Input) bool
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
	if !values {
		shorten(n.calls, func(calls []*node) bool { return edit(func(c *node) { c.calls = calls }) })
		shorten(n.values, func(list []uint64) bool { return edit(func(c *node) { c.values = list }) })
		if n.action == nil {
			sh.shortenMatrix(func() []*node { return n.kids }, func(kids []*node) bool { return edit(func(c *node) { c.kids = kids }) })
			shorten(n.kids, func(kids []*node) bool { return edit(func(c *node) { c.kids = kids }) })
		}
	} else if n.typ != nil && !n.null && n.typ.kind <= box {
		sh.number(n.typ.primitive, n.bits, func(bits uint64) bool { return edit(func(c *node) { c.bits = bits }) })
	} else {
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

// replace tries simpler kinds of value: an empty string or array where null is not
// the point, no object where none is needed, a part of a recursive object for the whole.
func (sh *shrinker) replace(n *node, try attempt) {
	t := n.typ
	simplest := applier{Space: sh.space}
	if t.kind != object {
		if n.null {
			try(simplest.value(nil, t, rootPlace, 0))
		}
		return
	}
	if n.null || !t.required && !n.action.isSubtype() && !n.action.enum && try(&node{typ: t, null: true}) {
		return
	}
	for _, kid := range n.kids {
		if kid.typ.desc == t.desc && !kid.null {
			part := kid.clone()
			if part.typ = t; slices.Contains(t.makers, part.action) && try(part) {
				return
			}
		}
	}
	if first := t.makers[0]; first != n.action && len(first.params) < len(n.kids) {
		plain := simplest.call(nil, first, rootPlace, 1)
		plain.typ, plain.calls = t, n.calls
		try(plain)
	}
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
		if n.typ != nil && n.typ.primitive == of && !n.null {
			if all = append(all, n.values...); n.typ.kind <= box {
				all = append(all, n.bits)
			}
		}
	})
	return all
}

func (n *node) mapNumbers(of byte, to map[uint64]uint64) *node {
	c := n.clone()
	if n.typ != nil && n.typ.primitive == of && !n.null {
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

// number offers simpler values for a primitive.
func (sh *shrinker) number(primitive byte, bits uint64, try func(uint64) bool) {
	switch sort := vm.SortOf(primitive); {
	case sort == term.Bool:
		if bits != 0 {
			try(0)
		}
	case sort == term.Char:
		shrinkChar(bits, try)
	case sort.IsFloat():
		shrinkFloat(sort, sort.Decode(bits), func(x float64) bool {
			return sh.space.allows(primitive, sort.Encode(x)) && try(sort.Encode(x))
		})
	default:
		shrinkInteger(int64(bits), func(n int64) bool { return sort.Bounds().Has(n) && try(uint64(n)) })
	}
}

// preferred tries each value of a list until it meets the present one. It reports whether it is done.
func preferred[T comparable](v T, list []T, try func(T) bool) bool {
	return slices.ContainsFunc(list, func(simple T) bool { return simple == v || try(simple) })
}

func shrinkChar(c uint64, try func(uint64) bool) {
	if preferred(c, []uint64{'a', 'b', 'c', '0', '1', 'A', ' '}, try) || c >= ' ' && c <= '~' {
		return
	}
	preferred(c, []uint64{'z', '9', 'Z', '!', '~', '-', '_', '@', '\n', '\t', 0, 'é'}, try)
}

func shrinkInteger(n int64, try func(int64) bool) {
	if preferred(n, []int64{0, 1, 2, -1, 3, 4, 5, -2}, try) {
		return
	}
	if n < 0 && n != math.MinInt64 && try(-n) {
		n = -n
	}
	// A condition such as n > 1000 has an edge, and bisection finds it.
	for low := int64(0); n-low > 1 || n-low < -1; {
		if middle := low + (n-low)/2; try(middle) {
			n = middle
		} else {
			low = middle
		}
	}
}

func shrinkFloat(sort term.Sort, x float64, try func(float64) bool) {
	if x == 0 && math.Signbit(x) {
		try(0)
		return
	}
	if preferred(x, []float64{0, 1, 2, -1, 0.5, 3, -2, 10}, try) || math.IsNaN(x) {
		return
	}
	if x < 0 && try(-x) {
		x = -x
	}
	accept := func(y float64) bool {
		y = sort.Decode(sort.Encode(y))
		if y != x && !try(y) {
			return false
		}
		x = y
		return true
	}
	// First the magnitude, towards 1, then the number of digits.
	sign, exponent := math.Copysign(1, x), int(max(min(math.Log10(math.Abs(x)), 309), -324))
	for near := 0; exponent-near > 1 || exponent-near < -1; {
		if middle := (near + exponent) / 2; accept(sign * math.Pow10(middle)) {
			exponent = middle
		} else {
			near = middle
		}
	}
	for digits := 0; digits < 16 && !math.IsInf(x, 0); digits++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits, 64), 64) // Overflow gives an infinity, which is a fair try.
		unit := math.Copysign(math.Pow10(int(math.Floor(math.Log10(math.Abs(x))))-digits), x-rounded)
		other, _ := strconv.ParseFloat(strconv.FormatFloat(rounded+unit, 'e', digits, 64), 64)
		if accept(rounded) || accept(other) {
			return
		}
	}
}
