package solve

import (
	"slices"

	"clew/internal/logic/term"
)

// A slicer keeps only the constraints that are connected to the goal by shared
// variables. The others already have a model in the hint.
type slicer struct {
	// Paths repeat from query to query, so each subterm's variables are kept,
	// as sorted dense numbers.
	known     idTable
	variables [][]int32
	numbers   map[term.VarID]int32
	held      int // entries and their numbers

	parent    []int32 // union-find over the numbers
	conjuncts []*term.Term
	sets      [][]int32
	seen      idTable
}

const maxSlicerHeld = 1 << 20

// slice returns the distinct conjuncts of the goal, then those of the path that
// bear on them. The result is valid until the next call. It reports false if a
// conjunct is the constant false.
func (s *slicer) slice(path []*term.Term, goal *term.Term) ([]*term.Term, bool) {
	if s.numbers == nil || s.held > maxSlicerHeld {
		*s = slicer{numbers: make(map[term.VarID]int32)}
		s.known.reset()
	}
	s.conjuncts, s.sets = s.conjuncts[:0], s.sets[:0]
	s.seen.reset()
	if !s.add(goal) {
		return nil, false
	}
	for _, t := range path {
		if !s.add(t) {
			return nil, false
		}
	}

	goalSet := s.variablesOf(goal)
	if len(goalSet) == 0 {
		return nil, true
	}
	for _, set := range s.sets {
		for _, v := range set {
			s.parent[v] = v
		}
	}
	s.join(goalSet)
	for _, set := range s.sets {
		s.join(set)
	}
	root := s.find(goalSet[0])
	kept := s.conjuncts[:0]
	for i, t := range s.conjuncts {
		if s.find(s.sets[i][0]) == root {
			kept = append(kept, t)
		}
	}
	return kept, true
}

func (s *slicer) add(t *term.Term) bool {
	if value, ok := t.Const(); ok {
		return value != 0
	}
	if _, ok := s.seen.get(t.ID()); ok {
		return true
	}
	s.seen.put(t.ID(), 0)
	if t.Op() == term.And {
		return s.add(t.Args()[0]) && s.add(t.Args()[1])
	}
	s.conjuncts = append(s.conjuncts, t)
	s.sets = append(s.sets, s.variablesOf(t))
	return true
}

func (s *slicer) variablesOf(t *term.Term) []int32 {
	if t.Op() == term.Const {
		return nil
	}
	if i, ok := s.known.get(t.ID()); ok {
		return s.variables[i]
	}
	var set []int32
	if t.Op() == term.Var {
		number, ok := s.numbers[t.VarID()]
		if !ok {
			number = int32(len(s.parent))
			s.numbers[t.VarID()] = number
			s.parent = append(s.parent, number)
		}
		set = []int32{number}
	}
	for _, arg := range t.Args() {
		set = s.union(set, s.variablesOf(arg))
	}
	const entrySize = 12 // in units of one number
	s.held += entrySize
	s.known.put(t.ID(), int32(len(s.variables)))
	s.variables = append(s.variables, set)
	return set
}

// union shares an operand's memory when that operand is the whole answer.
func (s *slicer) union(x, y []int32) []int32 {
	if len(x) < len(y) {
		x, y = y, x
	}
	merged := slices.Clip(x)
	for _, v := range y {
		if _, ok := slices.BinarySearch(x, v); !ok {
			merged = append(merged, v)
		}
	}
	if len(merged) > len(x) {
		slices.Sort(merged)
		s.held += cap(merged)
	}
	return merged
}

func (s *slicer) join(set []int32) {
	root := s.find(set[0])
	for _, v := range set[1:] {
		s.parent[s.find(v)] = root
	}
}

func (s *slicer) find(v int32) int32 {
	for s.parent[v] != v {
		s.parent[v] = s.parent[s.parent[v]]
		v = s.parent[v]
	}
	return v
}
