package search

// NewBFS returns breadth-first search: it takes the oldest target, and so
// explores shallow states before deep ones.
func NewBFS() Strategy { return &bfs{} }

type bfs struct{ queue []Target }

func (s *bfs) Add(t Target) { s.queue = append(s.queue, t) }

func (s *bfs) Next() Target {
	if len(s.queue) == 0 {
		return nil
	}
	t := s.queue[0]
	s.queue[0] = nil
	s.queue = s.queue[1:] // append drops the spent front when it next grows the queue.
	return t
}

func (s *bfs) Len() int { return len(s.queue) }
