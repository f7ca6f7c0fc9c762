package strategy

import (
	"math/rand/v2"
	"slices"

	"clew/search"
)

// randomPath walks the execution tree from its root, and at each fork takes any side that has a pending
// target below it. So a loop that forks often does not crowd out the rest. The idea is KLEE's.
type randomPath struct {
	random *rand.Rand
	root   treeNode
	nodes  map[search.Target]*treeNode
}

// A treeNode is a pending target, or the ancestor of one.
type treeNode struct {
	target   search.Target
	parent   *treeNode
	children []*treeNode
	pending  bool
}

func newRandomPath(env search.Env) (search.Strategy, error) {
	return &randomPath{random: env.Rand, nodes: map[search.Target]*treeNode{}}, nil
}

func (s *randomPath) Add(t search.Target) { s.node(t).pending = true }

func (s *randomPath) node(t search.Target) *treeNode {
	if t == nil {
		return &s.root
	}
	n := s.nodes[t]
	if n == nil {
		n = &treeNode{target: t, parent: s.node(t.Parent())}
		s.nodes[t], n.parent.children = n, append(n.parent.children, n)
	}
	return n
}

func (s *randomPath) Next() search.Target {
	if len(s.root.children) == 0 {
		return nil
	}
	n := &s.root
	for !n.pending {
		n = n.children[s.random.IntN(len(n.children))]
	}
	s.Remove(n.target)
	return n.target
}

func (s *randomPath) Remove(t search.Target) {
	n := s.nodes[t]
	if n == nil {
		return
	}
	for n.pending = false; n.parent != nil && !n.pending && len(n.children) == 0; n = n.parent {
		i := slices.Index(n.parent.children, n)
		n.parent.children = slices.Delete(n.parent.children, i, i+1)
		delete(s.nodes, n.target)
	}
}

func (s *randomPath) Reset() {
	s.root = treeNode{}
	clear(s.nodes)
}
