// Gostrategy is Clew with one more strategy, NewCodeFirst. docs/extensions.md says how to build it in a module of your own.
package main

import (
	"errors"

	"clew"
	"clew/search"
)

func main() {
	clew.Main(search.Extensions{
		Strategies: []search.Registration[search.Strategy]{{Name: "NewCodeFirst", Aliases: []string{"NCF"}, New: newStrategy}},
	})
}

// newCodeFirst takes the oldest target that stands before unexplored code, or else the others in turn.
// A target deeper than the option "maxDepth" gets no such preference.
type newCodeFirst struct {
	coverage          search.Coverage
	maxDepth          int
	promising, others []search.Target
	// removed holds the queued targets that an interleaved strategy has picked.
	removed map[search.Target]bool
}

func newStrategy(env search.Env) (search.Strategy, error) {
	s := &newCodeFirst{coverage: env.Coverage, maxDepth: env.Options.Int("maxDepth", 50), removed: map[search.Target]bool{}}
	if s.maxDepth < 0 {
		return nil, errors.New("maxDepth must not be negative")
	}
	return s, nil
}

func (s *newCodeFirst) Add(t search.Target) {
	if t.Depth() <= s.maxDepth {
		s.promising = append(s.promising, t)
	} else {
		s.others = append(s.others, t)
	}
}

func (s *newCodeFirst) Next() search.Target {
	// Coverage only grows, so a target that has lost its promise never regains it.
	for t := s.takeOldest(&s.promising); t != nil; t = s.takeOldest(&s.promising) {
		if t.Block() != nil && !s.coverage.Explored(t.Block()) {
			return t
		}
		s.others = append(s.others, t)
	}
	return s.takeOldest(&s.others)
}

func (s *newCodeFirst) takeOldest(queue *[]search.Target) search.Target {
	for len(*queue) > 0 {
		t := (*queue)[0]
		*queue = (*queue)[1:]
		if !s.removed[t] {
			return t
		}
		delete(s.removed, t)
	}
	return nil
}

func (s *newCodeFirst) Remove(t search.Target) { s.removed[t] = true }

func (s *newCodeFirst) Reset() {
	s.promising, s.others = nil, nil
	clear(s.removed)
}
