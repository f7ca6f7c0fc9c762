package shrink

import (
	"strings"

	"clew/internal/input"
)

// Extreme is the size beyond which a reader would take a whole number for an overflow, and not for data.
const Extreme = 1_000_000_000

// IsExtreme reports whether a node is such a number.
func IsExtreme(n *input.Node) bool {
	return (holds(n, 'I') || holds(n, 'J')) && n.Type.Shape.IsScalar() && (int64(n.Bits) > Extreme || int64(n.Bits) < -Extreme)
}

// HasExtremeTime reports whether an input makes a time or a duration of an extreme number.
func HasExtremeTime(in *input.Input) (has bool) {
	parts := in.Parts(nil)
	for _, p := range parts {
		has = has || IsExtreme(p.Node) && p.Argument >= 0 && strings.HasPrefix(parts[p.Parent].Step.Member.Class, "java/time/")
	}
	return has
}

// WithoutExtremes looks for an input with no extreme number and no negative duration. The search may have reached a branch by an overflow where
// ordinary values would do too, and no change of a single value leads from one to the other.
func WithoutExtremes(space *input.Space, in *input.Input, spares Spares, mutate func(*input.Input) *input.Input, keeps func(*input.Input) bool) *input.Input {
	const attempts = 60
	tamed := func(in *input.Input) (_ *input.Input, changed bool) {
		nodes := map[int]*input.Node{}
		parts := in.Parts(nil)
		for _, p := range parts {
			isNegativeDuration := int64(p.Bits) < 0 && p.Argument >= 0 && parts[p.Parent].Step.Member.Class == "java/time/Duration"
			if IsExtreme(p.Node) || isNegativeDuration {
				nodes[p.Index] = &input.Node{Type: p.Type, Bits: 1}
			}
		}
		return in.With(nodes).Mended(), len(nodes) > 0
	}
	plain, hasExtremes := tamed(in)
	for i := 0; hasExtremes && i < attempts; i++ {
		if other, _ := tamed(mutate(plain)); keeps(other) {
			return Minimize(space, other, spares, keeps)
		}
	}
	return in
}
