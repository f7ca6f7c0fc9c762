package strategy

import (
	"time"

	"clew/search"
)

const (
	// rounds is how many slices of a budget each member gets.
	rounds = 5
	// unlimitedSlice is a slice when there is no budget, and repeatableSlice, in targets, when there is no clock.
	unlimitedSlice  = time.Second
	repeatableSlice = 16
)

// interleaved lets its members take turns. Each holds the whole frontier.
type interleaved struct {
	members []search.Strategy
	active  int
	// clock tells the time in the unit of slice. The active member's turn is over at due.
	clock      func() int64
	slice, due int64
}

func newInterleaved(members []search.Strategy, setting Setting) *interleaved {
	start := time.Now()
	s := &interleaved{members: members, clock: func() int64 { return int64(time.Since(start)) }, slice: int64(unlimitedSlice)}
	if setting.Budget > 0 {
		s.slice = int64(setting.Budget) / int64(rounds*len(members))
	} else if setting.Repeatable {
		picks := int64(-1)
		s.clock, s.slice = func() int64 { picks++; return picks }, repeatableSlice
	}
	s.due = s.slice
	return s
}

func (s *interleaved) Add(t search.Target) {
	for _, member := range s.members {
		member.Add(t)
	}
}

func (s *interleaved) Remove(t search.Target) {
	for _, member := range s.members {
		member.Remove(t)
	}
}

func (s *interleaved) Reset() {
	for _, member := range s.members {
		member.Reset()
	}
}

func (s *interleaved) Next() search.Target {
	if now := s.clock(); now >= s.due {
		s.active, s.due = (s.active+1)%len(s.members), now+s.slice
	}
	// A member that prunes may have nothing to give while another has.
	for turn := range s.members {
		chooser := (s.active + turn) % len(s.members)
		if t := s.members[chooser].Next(); t != nil {
			for i, member := range s.members {
				if i != chooser {
					member.Remove(t)
				}
			}
			return t
		}
	}
	return nil
}
