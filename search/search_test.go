package search_test

import (
	"slices"
	"testing"

	"clew/search"
)

// node is a position in a full binary tree, numbered as in a heap.
type node int

func (n node) Depth() int     { return 0 }
func (n node) CallDepth() int { return 0 }

func TestOrderOnABinaryTree(t *testing.T) {
	for name, want := range map[string][]node{
		"depthfirst": {1, 3, 7, 6, 2, 5, 4},
		"bfs":        {1, 2, 3, 4, 5, 6, 7},
	} {
		registration, ok := search.Lookup(name)
		if !ok {
			t.Fatalf("%s is not shipped", name)
		}
		s := registration.New()
		s.Add(node(1))
		var got []node
		for s.Len() > 0 {
			n := s.Next().(node)
			got = append(got, n)
			if n < 4 {
				s.Add(2 * n)
				s.Add(2*n + 1)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s visited %v, want %v", name, got, want)
		}
		if next := s.Next(); next != nil {
			t.Errorf("%s gave %v from an empty frontier", name, next)
		}
	}
}

func TestLookupRejectsUnknownNames(t *testing.T) {
	if r, ok := search.Lookup("sideways"); ok {
		t.Errorf("found %s", r.Name)
	}
}
