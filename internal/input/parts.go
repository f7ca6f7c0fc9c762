package input

import "slices"

// Many rules ask whether two things are the same, so an argument may be an object that was made anywhere earlier in the
// input. That object has a Label, and the argument is a reference: an alias with the same Label. Code that changes a
// tree need not keep the two together, since a reference whose object is gone makes its own, from its Original.

// Elsewhere is the [Node.Alias] of a reference.
const Elsewhere = -1

// IsReference reports whether the node stands for an object that has its Label.
func (n *Node) IsReference() bool { return n.Alias == Elsewhere }

// Labelled holds what has been made of the nodes with a Label so far, in one pass over an input.
type Labelled[V any] []labelled[V]

type labelled[V any] struct {
	node  *Node
	value V
}

// Note records what has been made of a node, if it has a Label.
func (l *Labelled[V]) Note(n *Node, value V) {
	if n.Label != 0 {
		*l = append(*l, labelled[V]{n, value})
	}
}

// Find returns the value that a reference stands for. Inputs exchange parts, so one Label may be on several types.
func (l Labelled[V]) Find(reference *Node) (value V, ok bool) {
	for _, made := range slices.Backward(l) {
		if made.node.Label == reference.Label && made.node.Type.Base == reference.Type.Base {
			return made.value, true
		}
	}
	return value, false
}

// Mended returns the input with an object in place of each reference that has lost its own, and with each Original up to date.
func (in *Input) Mended() *Input {
	var made Labelled[*Node]
	var mend func(n *Node) *Node
	mend = func(n *Node) *Node {
		if n.IsReference() {
			original, ok := made.Find(n)
			if !ok {
				return mend(n.Type.Convert(n.Original))
			} else if original != n.Original {
				n = n.Clone()
				n.Original = original
			}
			return n
		}
		out := *n
		out.Children = rebuilt(n.Children, len(n.Children), func(i int) *Node { return mend(n.Children[i]) })
		if n.Label != 0 && len(n.Calls) > 0 {
			made.Note(n, &Node{Type: n.Type, Label: n.Label, Step: n.Step, Children: out.Children}) // for the calls that pass it on
		}
		out.Calls = rebuilt(n.Calls, len(n.Calls), func(i int) *Node { return mend(n.Calls[i]) })
		n = out.orSame(n)
		made.Note(n, n)
		return n
	}
	hasReference := false
	in.Root.Visit(func(n *Node) { hasReference = hasReference || n.IsReference() })
	if !hasReference {
		return in
	}
	return &Input{in.Target, mend(in.Root)}
}

// A Part is a node with its position in an input.
type Part struct {
	*Node
	// Index counts the nodes before it, in the order of [Node.Visit]. Made and End are the indexes after its children, and after its calls.
	Index, Made, End int
	// Parent is the index of the node that holds it, and Argument its position there if it is an argument of a step. Else they are -1.
	Parent, Argument int
}

// Parts lists all the nodes of an input, by their Index. It reuses the memory of an old list.
func (in *Input) Parts(old []Part) []Part {
	parts := old[:0]
	var add func(n *Node, parent, argument int)
	add = func(n *Node, parent, argument int) {
		index := len(parts)
		parts = append(parts, Part{Node: n, Index: index, Parent: parent, Argument: argument})
		for i, child := range n.Children {
			if n.Step == nil {
				i = -1
			}
			add(child, index, i)
		}
		parts[index].Made = len(parts)
		for _, call := range n.Calls {
			add(call, index, -1)
		}
		parts[index].End = len(parts)
	}
	add(in.Root, -1, -1)
	return parts
}

// With returns the input with other nodes at some indexes, none of which is below another.
func (in *Input) With(nodes map[int]*Node) *Input {
	next := 0
	var replace func(n *Node) *Node
	replace = func(n *Node) *Node {
		if other := nodes[next]; other != nil {
			n.Visit(func(*Node) { next++ })
			return other
		}
		next++
		out := *n
		out.Children = rebuilt(n.Children, len(n.Children), func(i int) *Node { return replace(n.Children[i]) })
		out.Calls = rebuilt(n.Calls, len(n.Calls), func(i int) *Node { return replace(n.Calls[i]) })
		return out.orSame(n)
	}
	return &Input{in.Target, replace(in.Root)}
}

// MayTake reports whether a part is an argument that could be the object of another part, which exists by then.
func (p Part) MayTake(giver Part) bool {
	if p.Argument < 0 || p.Type.Shape != Object || giver.Made > p.Index || giver.Type == nil || giver.Step == nil {
		return false
	}
	return !giver.Step.Transparent && !giver.Step.Fake && !giver.Type.IsContainer && p.Type.Convert(giver.Node) != nil
}

// Sharing returns the input in which a part is the very object of one that it may take. The label serves if that has none yet.
func (in *Input) Sharing(taker, giver Part, label uint32) *Input {
	original := giver.Clone()
	if original.Step.Constant {
		return in.With(map[int]*Node{taker.Index: taker.Type.Convert(&Node{Type: original.Type, Step: original.Step})})
	} else if original.Label == 0 {
		original.Label = label
		in = in.With(map[int]*Node{giver.Index: original})
	}
	n := taker.Type.Convert(original)
	reference := &Node{Type: taker.Type, Alias: Elsewhere, Label: original.Label, Original: original}
	if taker.Type.Base == original.Type.Base {
		n = reference
	} else { // The step that chooses a subtype stays.
		reference.Type, n.Children = n.Children[0].Type, []*Node{reference}
	}
	return in.With(map[int]*Node{taker.Index: n})
}
