package shrink

import (
	"iter"
	"slices"

	"clew/internal/input"
)

// withoutNulls puts a real value in place of each null of a realistic input, as far as keeps allows. So a null that stays is one that the code
// tests for, or the end of a recursive structure.
func (sh *shrinker) withoutNulls() {
	if sh.space.Realistic {
		sh.fillNulls(sh.root(), nil)
	}
}

// fillNulls works on the nodes under a position, which is within objects of the given types.
func (sh *shrinker) fillNulls(c *cursor, within []*input.Type) {
	if c.Type != nil {
		within = append(slices.Clip(within), c.Type.Base)
	}
	for i := range c.Children {
		switch child := c.child(i); {
		case !child.Null:
			sh.fillNulls(child, within)
		case child.Type.Base.Light || !slices.Contains(within, child.Type.Base):
			for value := range sh.spares.Values(sh.space, child.Type) {
				if child.try(value) {
					break
				}
			}
		}
	}
	for i := range c.Calls {
		sh.fillNulls(c.call(i), within)
	}
}

// Values yields a few values of a type other than null, the simplest first.
func (s Spares) Values(space *input.Space, t *input.Type) iter.Seq[*input.Node] {
	const mostGenerators = 3
	return func(yield func(*input.Node) bool) {
		simplest := space.SimplestValue(t, 0)
		if simplest.Null || !yield(simplest) {
			return
		}
		if t.Shape == input.String && t.Words == nil && !yield(&input.Node{Type: t, Values: []uint64{'a'}}) {
			return
		}
		for _, spare := range s[t.Base] {
			if other := t.Convert(spare); other != nil && !yield(other) {
				return
			}
		}
		for _, generator := range t.Generators[:min(len(t.Generators), mostGenerators)] {
			other := space.SimplestCall(generator)
			other.Type = t
			if generator != simplest.Step && !yield(other) {
				return
			}
		}
	}
}
