package input

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// Prefixes returns, for each call of a target in an input's set-up, the input that tests that call itself.
// They come in the order of the calls.
func (s *Space) Prefixes(in *Input) []*Input {
	var inputs []*Input
	add := func(member testcase.Member, args []*Node) {
		if targets := s.byMember[member]; targets != nil {
			t := targets[len(targets)-1]
			if root := t.Step.callWith(args); root != nil {
				inputs = append(inputs, &Input{t, root})
			}
		}
	}
	var walk func(n *Node)
	walk = func(n *Node) {
		for _, child := range n.Children {
			walk(child)
		}
		if n.Type != nil && n.Step != nil {
			add(n.Step.Member, n.Children)
		}
		for i, call := range n.Calls {
			walk(call)
			before := n.Clone()
			before.Calls = n.Calls[:i:i]
			// A step that makes two calls has the member of the first, and the arguments of both.
			params, _, _ := classfile.ParseDescriptor(call.Step.Member.Desc)
			add(call.Step.Member, slices.Concat([]*Node{before}, call.Children[:min(len(params), len(call.Children))]))
		}
	}
	walk(in.Root)
	return inputs
}

// callWith returns a call of the step, or nil if the arguments do not suit it.
func (s *Step) callWith(args []*Node) *Node {
	if len(args) != len(s.Params) {
		return nil
	}
	n := &Node{Step: s, Children: slices.Clone(args)}
	for i, t := range s.Params {
		switch arg := args[i]; {
		case arg.Type == t && arg.Alias <= len(s.AliasesOf(i)):
		case arg.Null && !t.NonNull:
			n.Children[i] = &Node{Type: t, Null: true}
		default:
			n.Children[i] = t.Convert(arg)
		}
	}
	if slices.Contains(n.Children, nil) {
		return nil
	}
	return n
}
