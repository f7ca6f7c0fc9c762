package input

import "slices"

// An Example is an object as the project's own code builds it.
type Example struct {
	*Node
	// Levels is how deeply objects are nested in it.
	Levels int
}

// Seen lists the literals that the project's own code passes for a parameter.
func (s *Step) Seen(param int) []*Node {
	if param < len(s.Literals) {
		return s.Literals[param]
	}
	return nil
}

// HasSeen reports whether an argument is one of [Step.Seen].
func (s *Step) HasSeen(param int, n *Node) bool {
	return !n.Null && slices.ContainsFunc(s.Seen(param), n.IsSameLiteral)
}

// IsSameLiteral reports whether two primitives, boxes or strings are equal, and of one Java type.
func (n *Node) IsSameLiteral(other *Node) bool {
	return n.Type.Desc == other.Type.Desc && n.Null == other.Null && n.Bits == other.Bits && slices.Equal(n.Values, other.Values)
}

// Levels is how deeply objects are nested in a value. It is 0 for one that has none.
func (n *Node) Levels() (levels int) {
	for _, child := range n.Children {
		levels = max(levels, child.Levels())
	}
	if n.Step != nil {
		levels = max(1, n.Step.ArgumentDepth(levels))
	}
	for _, call := range n.Calls {
		levels = max(levels, call.Levels())
	}
	return levels
}
