package strategy

import "clew/search"

// NewDFS returns depth-first search: it takes the newest target, and so
// follows one path to its end before it backtracks.
func NewDFS() search.Strategy { return &dfs{} }

type dfs struct{ deque }

func (s *dfs) Next() search.Target { return s.take(true) }
