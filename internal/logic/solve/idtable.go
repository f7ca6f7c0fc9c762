package solve

import "clew/internal/logic/term"

// An idTable maps terms to numbers. Unlike a Go map it does not hash the key
// again, and it empties in constant time; every query fills two of them.
type idTable struct {
	slots []idSlot
	count int
	epoch uint64 // a slot from an earlier epoch is free
}

type idSlot struct {
	id    term.ID
	epoch uint64
	value int32
}

// reset empties the table. It must be called before the first use.
func (t *idTable) reset() {
	if t.slots == nil {
		t.slots = make([]idSlot, 256)
	}
	t.epoch++
	t.count = 0
}

func (t *idTable) slot(id term.ID) *idSlot {
	mask := uint64(len(t.slots) - 1)
	for i := id.Hash(); ; i++ {
		if s := &t.slots[i&mask]; s.epoch != t.epoch || s.id == id {
			return s
		}
	}
}

func (t *idTable) get(id term.ID) (int32, bool) {
	s := t.slot(id)
	return s.value, s.epoch == t.epoch
}

// put adds an ID that is not in the table.
func (t *idTable) put(id term.ID, value int32) {
	t.count++
	if 2*t.count > len(t.slots) {
		old := t.slots
		t.slots = make([]idSlot, 2*len(old))
		for _, s := range old {
			if s.epoch == t.epoch {
				*t.slot(s.id) = s
			}
		}
	}
	*t.slot(id) = idSlot{id, t.epoch, value}
}
