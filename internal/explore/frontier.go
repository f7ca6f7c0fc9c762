package explore

import (
	"sync/atomic"

	"clew/internal/java/flow"
	"clew/search"
)

// A frontier holds the pending states, in a list of its own as well as in the strategy. The list gives all that
// is left at the end in one go, and shows whether the strategy has lost any state.
type frontier struct {
	strategy search.Strategy
	pending  []*state
	// picks counts the states taken, and additions those added.
	picks     atomic.Int64
	additions int64

	// flow may be nil. If aging is not negative, it is the number of picks after which a target path is dropped.
	flow  *flow.Progress
	aging int
}

func (f *frontier) add(s *state) {
	f.pending, f.additions = append(f.pending, s), f.additions+1
	s.added, s.slot = f.picks.Load(), int32(len(f.pending))
	f.strategy.Add(s)
}

// next returns the state that the strategy picks, or nil.
func (f *frontier) next() *state {
	s, _ := f.strategy.Next().(*state)
	if s == nil {
		return nil
	}
	last := len(f.pending) - 1
	f.pending[s.slot-1], f.pending[last].slot = f.pending[last], s.slot
	f.pending[last], f.pending, s.slot = nil, f.pending[:last], 0
	f.picks.Add(1)
	if f.aging >= 0 {
		if _, path, ok := s.aim(); ok {
			f.flow.Age(path, f.aging)
		}
	}
	return s
}

// drain returns the pending states, which no longer are so. It does not tell the strategy.
func (f *frontier) drain() []*state {
	states := f.pending
	for _, s := range states {
		s.slot = 0
	}
	f.pending = nil
	return states
}
