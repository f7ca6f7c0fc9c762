package vm

import "clew/internal/logic/term"

// A conditionSet holds the conditions on a path. A trace asks it at every
// branch and empties it at every run, which a Go map does too slowly.
type conditionSet struct {
	// slots is an open-addressed table. An entry counts only if it is of this epoch.
	slots []conditionSlot
	epoch uint64
	count int
}

type conditionSlot struct {
	id    term.ID
	epoch uint64
}

func (s *conditionSet) clear() { s.epoch, s.count = s.epoch+1, 0 }

// add reports whether a condition is new.
func (s *conditionSet) add(id term.ID) bool {
	if 2*s.count >= len(s.slots) {
		old := s.slots
		s.slots, s.count = make([]conditionSlot, max(256, 2*len(old))), 0
		for _, slot := range old {
			if slot.epoch == s.epoch {
				s.add(slot.id)
			}
		}
	}
	for i := id.Hash(); ; i++ {
		slot := &s.slots[i&uint64(len(s.slots)-1)]
		if slot.epoch != s.epoch {
			*slot = conditionSlot{id, s.epoch}
			s.count++
			return true
		}
		if slot.id == id {
			return false
		}
	}
}
