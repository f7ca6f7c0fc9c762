package shrink

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
)

// FillReplies gives each call of a double a reply of its own, as far as keeps allows. Minimizing leaves a double to
// answer null, or the same for every column of a row, and the test then cannot show where each answer ends up.
// demands runs an input, and lists the replies that it asks for.
func FillReplies(space *input.Space, in *input.Input, demands func(*input.Input) []execute.Demand, keeps func(*input.Input) bool) *input.Input {
	const most = 24
	tried := map[*input.Node]bool{}
	// A new reply may be a mock, or lead to further calls.
	for range most {
		all := demands(in)
		i := slices.IndexFunc(all, func(d execute.Demand) bool { return !tried[d.Replies] && filled(space, d) != nil })
		if i < 0 {
			break
		}
		old, list := all[i].Replies, filled(space, all[i])
		tried[old], tried[list] = true, true
		if other := (&input.Input{Target: in.Target, Root: replacing(in.Root, old, list)}); keeps(other) {
			in = other
		}
	}
	return in
}

// filled returns a fuller list of replies, or nil if there is none.
func filled(space *input.Space, d execute.Demand) *input.Node {
	t, replies := d.Replies.Type, slices.Clone(d.Replies.Children)
	if len(replies) == 0 {
		i := slices.IndexFunc(t.Element.Generators, func(s *input.Step) bool { return s.Typical })
		if i < 0 {
			i = slices.IndexFunc(t.Element.Generators, func(s *input.Step) bool { return !s.Rare && len(s.Params) == 1 })
		}
		if i < 0 {
			return nil
		}
		reply := space.SimplestCall(t.Element.Generators[i])
		reply.Type = t.Element
		replies = append(replies, reply)
	}
	isLiteral := func(reply *input.Node) bool {
		return reply.Step != nil && reply.Step.Transparent && len(reply.Children) == 1 && reply.Children[0].Type.Shape.IsLiteral() && !reply.Children[0].Null
	}
	// Calls that differ in no name are most often one question that is asked again.
	for n := len(replies); n < min(len(d.Keys), space.MaxLength(t)) && isLiteral(replies[n-1]) && !slices.Equal(d.Keys[n], d.Keys[0]); n++ {
		replies = append(replies, replies[n-1])
	}
	for i, reply := range replies[:min(len(replies), len(d.Keys))] {
		if !isLiteral(reply) || !t.IsKeyed {
			continue
		}
		if value := reply.Children[0]; value.Type.Shape == input.String && len(value.Values) == 0 && len(d.Keys[i]) > 0 && len(d.Keys[i]) <= space.MaxStringLength {
			replies[i] = reply.WithChild(0, &input.Node{Type: value.Type, Values: input.Chars(d.Keys[i])})
		}
	}
	if slices.Equal(replies, d.Replies.Children) {
		return nil
	}
	return &input.Node{Type: t, Children: replies}
}

// replacing returns a tree with a node in place of another. It shares the parts that do not change.
func replacing(n, old, with *input.Node) *input.Node {
	if n == old {
		return with
	}
	for i, child := range n.Children {
		if changed := replacing(child, old, with); changed != child {
			n = n.WithChild(i, changed)
		}
	}
	for i, call := range n.Calls {
		if changed := replacing(call, old, with); changed != call {
			n = n.Clone()
			n.Calls = input.Replaced(n.Calls, i, changed)
		}
	}
	return n
}
