package strategy

import "clew/search"

// NewBFS returns breadth-first search: it takes the oldest target, and so
// explores shallow states before deep ones.
func NewBFS() search.Strategy { return &bfs{} }

type bfs struct{ deque }

func (s *bfs) Next() search.Target { return s.take(false) }
