package search

// NewDFS returns depth-first search: it takes the newest target, and so
// follows one path to its end before it backtracks.
func NewDFS() Strategy { return &dfs{} }

type dfs struct{ stack []Target }

func (s *dfs) Add(t Target) { s.stack = append(s.stack, t) }

func (s *dfs) Next() Target {
	last := len(s.stack) - 1
	if last < 0 {
		return nil
	}
	t := s.stack[last]
	s.stack[last] = nil
	s.stack = s.stack[:last]
	return t
}

func (s *dfs) Len() int { return len(s.stack) }
