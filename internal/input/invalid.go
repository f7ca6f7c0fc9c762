package input

// Violations returns, for each part of an input and each of its type's Invalid values, the input with that value there.
func (in *Input) Violations() (inputs []*Input) {
	var walk func(n *Node, rebuild func(*Node) *Node)
	walk = func(n *Node, rebuild func(*Node) *Node) {
		if n.Type != nil {
			for _, invalid := range n.Type.Invalid {
				inputs = append(inputs, &Input{in.Target, rebuild(invalid)})
			}
		}
		for i, child := range n.Children {
			walk(child, func(other *Node) *Node { return rebuild(n.WithChild(i, other)) })
		}
	}
	walk(in.Root, func(root *Node) *Node { return root })
	return inputs
}
