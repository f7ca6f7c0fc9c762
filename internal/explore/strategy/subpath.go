package strategy

import (
	"container/heap"
	"math/rand/v2"

	"clew/search"
)

// subpathGuided takes a target whose last two branches have been picked least often, as Li, Su, Wang and Li
// propose in "Steering symbolic execution to less traveled paths". Chance breaks ties.
type subpathGuided struct {
	random *rand.Rand
	groups map[[2]int32]*subpath
	// waiting holds the groups that have targets.
	waiting ranking[*subpath]
}

// A subpath's score is how often it has been picked.
type subpath struct {
	rank
	bag
}

func newSubpathGuided(env search.Env) (search.Strategy, error) {
	return &subpathGuided{random: env.Rand, groups: map[[2]int32]*subpath{}}, nil
}

func (s *subpathGuided) group(t search.Target) *subpath {
	key := [2]int32{0, t.Branch()}
	if parent := t.Parent(); parent != nil {
		key[0] = parent.Branch()
	}
	if s.groups[key] == nil {
		s.groups[key] = &subpath{}
	}
	return s.groups[key]
}

func (s *subpathGuided) Add(t search.Target) {
	g := s.group(t)
	g.Add(t)
	if g.slot == 0 {
		g.tie = s.random.Uint64()
		heap.Push(&s.waiting, g)
	}
}

func (s *subpathGuided) Next() search.Target {
	if len(s.waiting) == 0 {
		return nil
	}
	g := s.waiting[0]
	defer s.count(g)
	return g.takeAny(s.random)
}

func (s *subpathGuided) Remove(t search.Target) {
	if g := s.group(t); g.slot != 0 {
		g.Remove(t)
		s.count(g)
	}
}

func (s *subpathGuided) count(g *subpath) {
	g.score, g.tie = g.score+1, s.random.Uint64()
	if len(g.targets) == 0 {
		heap.Remove(&s.waiting, g.slot-1)
	} else {
		heap.Fix(&s.waiting, g.slot-1)
	}
}

func (s *subpathGuided) Reset() {
	s.waiting = nil
	clear(s.groups)
}
