package catalog

import (
	"math"
	"slices"

	"clew/internal/input"
)

// impossible is the height of a type that has no value but null, and of a step that needs such a value.
const impossible = math.MaxInt32

// rank drops the steps whose arguments cannot be made, and puts the simplest generators of each type first.
func (c *catalog) rank() {
	all := slices.Concat(c.objects, c.custom)
	measure(all)
	for key, t := range c.shared {
		if key.nulls == nullAsLastResort && t.Shape == input.Object && t.Base.Height == impossible {
			t.NonNull = false
		}
	}
	measure(all)
	isImpossible := func(s *input.Step) bool { return heightOf(s) == impossible }
	for _, t := range all {
		t.Generators, t.Modifiers = slices.DeleteFunc(t.Generators, isImpossible), slices.DeleteFunc(t.Modifiers, isImpossible)
		t.Filling = slices.DeleteFunc(t.Filling, isImpossible)
		slices.SortStableFunc(t.Generators, func(a, b *input.Step) int { return heightOf(a) - heightOf(b) })
		for t.Simplest < len(t.Generators) && heightOf(t.Generators[t.Simplest]) == t.Height {
			t.Simplest++
		}
	}
	c.markLight(all)
	for _, t := range c.shared {
		if nonNull := t.NonNull; t != t.Base {
			*t = *t.Base
			t.NonNull = nonNull
		}
	}
}

// measure gives each type its height, which is the least among its generators.
func measure(all []*input.Type) {
	for _, t := range all {
		t.Height = impossible
	}
	for changed := true; changed; {
		changed = false
		for _, t := range all {
			for _, s := range t.Generators {
				if h := heightOf(s); h < t.Height {
					t.Height, changed = h, true
				}
			}
		}
	}
}

// heightOf adds a step's own effort to the height of the hardest argument that cannot be null. It is at least 1.
func heightOf(s *input.Step) int {
	height := 0
	for _, p := range s.Params {
		if p.NonNull && p.Shape == input.Object {
			height = max(height, p.Base.Height)
		}
	}
	return min(max(height+s.Effort, 1), impossible)
}
