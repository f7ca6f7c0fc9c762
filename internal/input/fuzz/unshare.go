package fuzz

import (
	"slices"

	"clew/internal/input"
)

// WithoutConstants returns an input in which objects that other tests may share, such as those of static fields,
// are made in some other way. It returns nil if the input has no such object.
func (f *Fuzzer) WithoutConstants(in *input.Input) *input.Input {
	f.begin()
	root := f.replaceShared(in.Root, 0)
	if root == in.Root {
		return nil
	}
	return &input.Input{Target: in.Target, Root: root}
}

// replaceShared returns the node itself if there is nothing to replace. The calls on a replaced object stay.
// So does a literal, such as an enum's constant, whose step has no product.
func (f *Fuzzer) replaceShared(n *input.Node, depth int) *input.Node {
	if n.Type != nil && n.Step != nil && n.Step.Shared && n.Step.HasProduct {
		others := slices.DeleteFunc(slices.Clone(n.Type.Generators), func(s *input.Step) bool { return s.Shared })
		if len(others) > 0 {
			made := f.call(pick(f, others), depth)
			made.Type, made.Calls = n.Type, n.Calls
			return made
		}
	}
	result := n
	for i, child := range n.Children {
		if other := f.replaceShared(child, depth+1); other != child {
			result = result.WithChild(i, other)
		}
	}
	return result
}
