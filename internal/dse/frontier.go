package dse

import "container/heap"

// An order says which open leaf comes next.
type order uint8

const (
	depthFirst   order = iota // the newest
	breadthFirst              // the shallowest, and of those the oldest
	inOrder                   // the oldest
)

// A frontier is a heap of the open leaves.
type frontier struct {
	order   order
	entries []entry
	added   int
}

type entry struct {
	node   *node
	serial int
}

func (f *frontier) add(n *node) {
	f.added++
	heap.Push(f, entry{n, f.added})
}

func (f *frontier) Less(i, j int) bool {
	a, b := f.entries[i], f.entries[j]
	if f.order == breadthFirst && a.node.depth != b.node.depth {
		return a.node.depth < b.node.depth
	}
	return (a.serial < b.serial) != (f.order == depthFirst)
}

func (f *frontier) Len() int      { return len(f.entries) }
func (f *frontier) Swap(i, j int) { f.entries[i], f.entries[j] = f.entries[j], f.entries[i] }
func (f *frontier) Push(e any)    { f.entries = append(f.entries, e.(entry)) }

func (f *frontier) Pop() any {
	last := f.entries[len(f.entries)-1]
	f.entries = f.entries[:len(f.entries)-1]
	return last
}
