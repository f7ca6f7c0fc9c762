package shrink

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
)

// A Filler gives the calls of an input's doubles replies of their own, as far as Keeps allows. A double that answers
// null, or the same for every column of a row, cannot show where its answers end up.
type Filler struct {
	Space *input.Space
	// Demands runs an input, and lists the replies that it asks for.
	Demands func(*input.Input) []execute.Demand
	Keeps   func(*input.Input) bool
	// Random, if set, makes a reply of some kind, for when the simplest is not valid.
	Random func(list *input.Type, kind *input.Step) *input.Node
}

// Fill returns an input with more replies.
func (f Filler) Fill(in *input.Input) *input.Input {
	const mostLists, mostRandom = 24, 8
	if !f.Space.Realistic || !hasDoubles(in) {
		return in
	}
	tried := map[*input.Node]bool{}
	// A new reply may be a mock, or lead to further calls.
	for range mostLists {
		all := f.Demands(in)
		i := slices.IndexFunc(all, func(d execute.Demand) bool { return !tried[d.Replies] && filled(f.Space, d) != nil })
		if i < 0 {
			break
		}
		old, list := all[i].Replies, filled(f.Space, all[i])
		tried[old] = true
		for attempt := 0; ; attempt++ {
			tried[list] = true
			if other := (&input.Input{Target: in.Target, Root: replacing(in.Root, old, list)}); f.Keeps(other) {
				in = other
				break
			}
			kind := list.Children[0].Step
			if f.Random == nil || len(old.Children) > 0 || attempt == mostRandom || !slices.ContainsFunc(kind.Params, func(t *input.Type) bool { return t.Shape == input.Object }) {
				break
			}
			list = &input.Node{Type: old.Type, Children: []*input.Node{f.Random(old.Type, kind)}}
		}
	}
	return in
}

func hasDoubles(in *input.Input) (has bool) {
	in.Root.Visit(func(n *input.Node) { has = has || n.Type != nil && n.Type.Shape == input.Replies })
	return has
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

// Differentiate makes equal arguments of the target differ, as far as keeps allows, so that a test fails if they are swapped.
// It changes the end of a string, which is the likeliest to keep a value valid.
func Differentiate(in *input.Input, keeps func(*input.Input) bool) *input.Input {
	var seen [][]uint64
	for i := range in.Root.Children {
		arg := in.Root.Children[i]
		text := arg
		if len(arg.Children) == 1 {
			text = arg.Children[0]
		}
		if text.Type == nil || text.Type.Shape != input.String || text.Type.IsConfined() || len(text.Values) == 0 {
			continue
		}
		values, last := text.Values, len(text.Values)-1
		for slices.ContainsFunc(seen, func(other []uint64) bool { return slices.Equal(other, values) }) && values[last] < 'z' {
			values = input.Replaced(values, last, values[last]+1)
		}
		seen = append(seen, values)
		if values[last] == text.Values[last] {
			continue
		}
		changed := replacing(arg, text, &input.Node{Type: text.Type, Values: values})
		if other := (&input.Input{Target: in.Target, Root: in.Root.WithChild(i, changed)}); keeps(other) {
			in = other
		}
	}
	return in
}
