package shrink

import (
	"slices"

	"clew/internal/input"
)

// isSeenText reports whether a node's child is a string that the project itself passes there. No shorter one would read better.
func isSeenText(n *input.Node, child int) bool {
	return n.Step != nil && n.Children[child].Type.Shape == input.String && n.Step.HasSeen(child, n.Children[child])
}

// trySeen tries the project's own literals for one of a step's arguments, and reports whether it then is one.
// Those that the input has nowhere else come first, so that a test tells its arguments apart.
func (sh *shrinker) trySeen(c *cursor, param int) bool {
	const most = 4
	if c.Step == nil || len(c.Step.Seen(param)) == 0 {
		return false
	}
	arg := c.child(param)
	isZero := arg.Type.Shape.IsScalar() && arg.Bits == 0
	if c.Step.HasSeen(param, arg.Node) && !isZero {
		return true
	} else if arg.Type.Shape.IsScalar() && !isZero {
		return false // Shrinking has left the number there for a reason.
	}
	var fresh, used []*input.Node
	for _, seen := range c.Step.Seen(param) {
		switch {
		case seen.Type.Shape.IsScalar() && int64(seen.Bits) <= 0:
		case has(sh.best.Root, seen):
			used = append(used, seen)
		default:
			fresh = append(fresh, seen)
		}
	}
	candidates := slices.Concat(fresh, used)
	return slices.ContainsFunc(candidates[:min(len(candidates), most)], arg.try)
}

// renameTogether puts one of the project's strings in place of another that stands in several places, in all at once.
// Such strings may have to stay equal, and then cannot change one by one.
func (sh *shrinker) renameTogether() {
	var done []*input.Node
	sh.best.Root.Visit(func(n *input.Node) {
		for i, arg := range n.Children {
			if n.Step == nil || arg.Type.Shape != input.String || arg.Null || len(arg.Values) == 0 || isSeenText(n, i) {
				continue
			}
			fresh := slices.IndexFunc(n.Step.Seen(i), func(seen *input.Node) bool { return !has(sh.best.Root, seen) })
			if fresh < 0 || slices.ContainsFunc(done, arg.IsSameLiteral) {
				continue
			}
			done = append(done, arg)
			if root, places := renamed(sh.best.Root, arg, n.Step.Seen(i)[fresh].Values); places > 1 {
				sh.try(root)
			}
		}
	})
}

// renamed returns a tree with another text for each string that equals old, and counts those.
func renamed(n, old *input.Node, text []uint64) (out *input.Node, places int) {
	out = n.Clone()
	if n.Type != nil && n.Type.Shape == input.String && n.Type.Words == nil && n.IsSameLiteral(old) {
		out.Values = text
		return out, 1
	}
	for _, list := range []*[]*input.Node{&out.Children, &out.Calls} {
		for i, part := range *list {
			if other, count := renamed(part, old, text); count > 0 {
				*list, places = input.Replaced(*list, i, other), places+count
			}
		}
	}
	return out, places
}

// has reports whether a tree has a literal anywhere.
func has(root, literal *input.Node) (found bool) {
	root.Visit(func(n *input.Node) { found = found || n.Type != nil && n.IsSameLiteral(literal) })
	return found
}
