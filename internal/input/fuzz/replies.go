package fuzz

import (
	"clew/internal/input"
	"clew/internal/input/execute"
)

// isIdle reports whether a type is that of the replies of a method which no test of the target in hand has called yet.
func (f *Fuzzer) isIdle(t *input.Type) bool {
	return t.Shape == input.Replies && f.space.Realistic && f.stats != nil && f.target != nil && len(t.Element.Generators) > 0 &&
		f.stats[t.Element.Generators[0].ID].AskedBy&execute.TargetBit(f.target) == 0
}

// isInert reports whether no change within a value could matter, as for a mock that is never asked for a reply.
func (f *Fuzzer) isInert(n *input.Node) bool {
	if n.Step == nil || !n.Step.Fake || !f.space.Realistic || len(n.Type.Generators) > 1 {
		return n.Type != nil && f.isIdle(n.Type)
	}
	for _, child := range n.Children {
		if !f.isIdle(child.Type) {
			return false
		}
	}
	return true
}

// activeChild returns the i-th child's index if a change there could matter, and otherwise that of another such, if there is one.
func (f *Fuzzer) activeChild(n *input.Node, i int) int {
	if !f.isInert(n.Children[i]) {
		return i
	}
	var active []int
	for j, child := range n.Children {
		if !f.isInert(child) {
			active = append(active, j)
		}
	}
	if len(active) == 0 {
		return i
	}
	return pick(f, active)
}

// Reply returns a random reply of one kind, for a list of the given type in a test of the target.
func (f *Fuzzer) Reply(target *input.Target, list *input.Type, kind *input.Step) *input.Node {
	f.begin()
	f.target = target
	n := f.call(kind, 1)
	n.Type = list.Element
	return n
}
