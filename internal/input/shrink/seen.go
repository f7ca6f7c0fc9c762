package shrink

import "clew/internal/input"

// isSeenText reports whether a node's child is a string that the project itself passes there. No shorter one would read better.
func isSeenText(n *input.Node, child int) bool {
	return n.Step != nil && n.Children[child].Type.Shape == input.String && n.Step.HasSeen(child, n.Children[child])
}

// seen returns the literals that the project's own code passes where a part is, the most usual first.
func (s *stylist) seen(p input.Part) []*input.Node {
	if p.Argument < 0 {
		return nil
	}
	return s.parts[p.Parent].Step.Seen(p.Argument)
}
