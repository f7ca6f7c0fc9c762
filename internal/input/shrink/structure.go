package shrink

import (
	"iter"
	"slices"

	"clew/internal/input"
)

// structure removes calls and elements at a position and below it, and tries simpler objects.
func (sh *shrinker) structure(c *cursor) {
	if c.Type != nil && c.Type.Words != nil || document(c) {
		return
	}
	if sh.isLong(c.Node) {
		sh.long(c)
		return
	}
	shorten(c.Calls, func(calls []*input.Node) bool { return c.edit(func(n *input.Node) { n.Calls = calls }) })
	if sh.space.Realistic {
		plainerCalls(c)
	}
	shorten(c.Values, func(values []uint64) bool { return c.edit(func(n *input.Node) { n.Values = values }) })
	if c.Step == nil {
		shortenMatrix(c)
		shorten(c.Children, c.tryChildren)
	}
	for i := range c.Children {
		if isSeenText(c.Node, i) {
			continue
		}
		child := c.child(i)
		sh.replace(child)
		sh.structure(child)
	}
	for i := range c.Calls {
		sh.structure(c.call(i))
	}
}

func (c *cursor) tryChildren(children []*input.Node) bool {
	return c.edit(func(n *input.Node) { n.Children = children })
}

// shorten removes stretches of a list, long ones first.
func shorten[T any](list []T, try func([]T) bool) {
	for size := len(list); size > 0; size /= 2 {
		for end := len(list); end >= size; {
			if shorter := input.Spliced(list, end-size, end); try(shorter) {
				list, end = shorter, end-size
			} else {
				end -= max(1, size/2)
			}
		}
	}
}

// shortenMatrix removes a column from every row of an array at once, with and without the row of the same index.
func shortenMatrix(c *cursor) {
	if len(c.Children) == 0 {
		return
	}
	for column := len(c.Children[0].Values) - 1; column >= 0; column-- {
		rows := slices.Clone(c.Children)
		for i, row := range rows {
			if column < len(row.Values) {
				rows[i] = &input.Node{Type: row.Type, Values: input.Spliced(row.Values, column, column+1)}
			}
		}
		if column >= len(rows) || !c.tryChildren(input.Spliced(rows, column, column+1)) {
			c.tryChildren(rows)
		}
	}
}

// replace tries another kind of value at a position. A null or an alias that does not matter would puzzle a reader,
// so it gives way to an empty string, an empty collection or a constant. An object gives way to a simpler one.
func (sh *shrinker) replace(c *cursor) {
	switch t := c.Type; {
	case c.IsReference(): // It is as short as can be. Distinguish finds out whether it matters.
	case c.IsAlias(), c.Null && (t.Shape != input.Object || startsPlain(t)):
		c.try(sh.space.SimplestValue(t, 0))
	case t.Shape == input.Object && !c.Null:
		candidates := sh.simplerObjects(c.Node)
		if c.Step.Unusual {
			candidates = sh.spares.Values(sh.space, t)
		}
		for candidate := range candidates {
			if !isUnusual(candidate) && c.try(candidate) {
				break
			}
		}
	}
}

func isUnusual(n *input.Node) bool { return n.Step != nil && n.Step.Unusual }

// simplerObjects yields what might stand for an object: null, a part of a recursive object for the whole,
// what another generator makes of the simplest arguments, and a spare.
func (sh *shrinker) simplerObjects(n *input.Node) iter.Seq[*input.Node] {
	const mostGenerators = 4
	return func(yield func(*input.Node) bool) {
		t := n.Type
		if !t.NonNull && !t.Base.Light && !startsPlain(t) && !yield(&input.Node{Type: t, Null: true}) {
			return
		}
		for _, child := range n.Children {
			if part := t.Convert(child); part != nil && child.Type.Base == t.Base && !yield(part) {
				return
			}
		}
		for _, generator := range t.Generators[:min(len(t.Generators), mostGenerators)] {
			other := sh.space.SimplestCall(generator)
			other.Type, other.Calls = t, n.Calls
			if generator != n.Step && other.Size() < n.Size() && !yield(other) {
				return
			}
		}
		for _, spare := range sh.spares[t.Base] {
			if other := t.Convert(spare); other != nil && other.Size() < n.Size() && !yield(other) {
				return
			}
		}
	}
}

// startsPlain reports whether a type's first generator gives a value that reads as easily as null does:
// a constant, a literal, an array or a collection.
func startsPlain(t *input.Type) bool {
	if len(t.Generators) == 0 {
		return false
	}
	s := t.Generators[0]
	return s.Constant || s.Transparent && len(s.Params) == 1 && (s.Params[0].Shape != input.Object || s.Params[0].IsContainer)
}

// Spares holds, for each type, a few small objects that are known to be built without an exception.
// They serve where the simplest arguments would make a constructor throw.
type Spares map[*input.Type][]*input.Node

// Add takes spares from an input whose set-up succeeds.
func (s Spares) Add(in *input.Input) {
	const most = 3
	in.Root.Visit(func(n *input.Node) {
		if n.Type == nil || n.Step == nil || n.Step.Unusual {
			return
		}
		bare := n.Clone()
		bare.Calls, bare.Label = nil, 0
		bare = (&input.Input{Root: bare}).Mended().Root // What it refers to counts toward its size.
		list := slices.Concat(s[n.Type.Base], []*input.Node{bare})
		slices.SortStableFunc(list, func(a, b *input.Node) int { return a.Size() - b.Size() })
		list = slices.CompactFunc(list, func(a, b *input.Node) bool { return a.Step == b.Step && a.Size() == b.Size() })
		s[n.Type.Base] = list[:min(len(list), most)]
	})
}
