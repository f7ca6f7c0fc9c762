// Package shrink simplifies inputs, so that their tests are easy to read.
//
// Each function takes a predicate, keeps, which says whether a candidate still does what the input was kept for. It
// offers ever simpler candidates, and goes on from each that passes. To stop it early, let keeps refuse everything.
// It goes by the shapes of types and the traits of steps, and so serves every kind of step.
package shrink

import "clew/internal/input"

// maxRounds bounds the passes over an input. One change often allows another, but rarely for long.
const maxRounds = 4

// Minimize returns the simplest input that it can find for which keeps holds: fewer calls, shorter arrays, then
// numbers that are small and round and text that is printable. The spares may be nil.
func Minimize(space *input.Space, in *input.Input, spares Spares, keeps func(*input.Input) bool) *input.Input {
	sh := shrinker{space: space, best: in, spares: spares, keeps: keeps}
	sh.withoutNulls()
	for range maxRounds {
		before := sh.best
		sh.structure(sh.root())
		if !sh.hasLoop() {
			sh.together()
		}
		sh.values(sh.root())
		if sh.best == before {
			break
		}
	}
	sh.withoutNulls()
	return sh.best
}

// Trim is the quick part of Minimize: it only removes calls, elements and objects.
func Trim(space *input.Space, in *input.Input, keeps func(*input.Input) bool) *input.Input {
	sh := shrinker{space: space, best: in, keeps: keeps}
	sh.structure(sh.root())
	return sh.best
}

type shrinker struct {
	space  *input.Space
	best   *input.Input
	spares Spares
	keeps  func(*input.Input) bool
}

// try makes a tree the best input, if it passes.
func (sh *shrinker) try(root *input.Node) bool {
	candidate := (&input.Input{Target: sh.best.Target, Root: root}).Mended()
	ok := sh.keeps(candidate)
	if ok {
		sh.best = candidate
	}
	return ok
}

// A cursor is a position in the best input, with the node that is there now.
type cursor struct {
	*input.Node
	// offer tries the best input with another node in this position.
	offer func(*input.Node) bool
}

func (sh *shrinker) root() *cursor { return &cursor{sh.best.Root, sh.try} }

// try puts another node in the cursor's position, if the input then passes.
// An object keeps its label, so that the references to it get the new one too.
func (c *cursor) try(n *input.Node) bool {
	if c.Label != 0 && !c.IsAlias() && n.Step != nil && n.Label != c.Label {
		n = n.Clone()
		n.Label = c.Label
	}
	ok := c.offer(n)
	if ok {
		c.Node = n
	}
	return ok
}

// edit is try for a changed copy of the node.
func (c *cursor) edit(change func(*input.Node)) bool {
	n := c.Clone()
	change(n)
	return c.try(n)
}

func (c *cursor) child(i int) *cursor {
	return &cursor{c.Children[i], func(child *input.Node) bool { return c.try(c.WithChild(i, child)) }}
}

func (c *cursor) call(i int) *cursor {
	return &cursor{c.Calls[i], func(call *input.Node) bool {
		return c.edit(func(n *input.Node) { n.Calls = input.Replaced(n.Calls, i, call) })
	}}
}

// values simplifies each primitive at a position and below it, one at a time.
func (sh *shrinker) values(c *cursor) {
	switch t := c.Type; {
	case sh.isSettled(c.Node):
		return
	case t == nil || c.Null || c.IsAlias() || t.Words != nil:
	case t.Shape.IsScalar():
		origin := origin(t)
		shrinkScalar(&sh.space.Bounds, t.Primitive, c.Bits-origin, func(bits uint64) bool {
			return t.InRange(origin+bits) && c.edit(func(n *input.Node) { n.Bits = origin + bits })
		})
	default:
		for i, v := range c.Values {
			shrinkScalar(&sh.space.Bounds, t.Primitive, v, func(bits uint64) bool {
				return c.edit(func(n *input.Node) { n.Values = input.Replaced(n.Values, i, bits) })
			})
		}
	}
	for i := range c.Children {
		if !isSeenText(c.Node, i) {
			sh.values(c.child(i))
		}
	}
	for i := range c.Calls {
		sh.values(c.call(i))
	}
}

// origin is the value that a scalar shrinks toward: the middle of a range such as that of years, or else the nearest to zero.
func origin(t *input.Type) uint64 {
	if t.Low > 1 {
		return uint64((t.Low + t.High) / 2)
	}
	return uint64(max(t.Low, 0))
}
