package plugin

import (
	"math"

	"clew/search"
)

// A table gives each target that the host has a copy of a slot, by which both sides name it.
type table struct {
	slots []slot
	// numbers finds the slots that are live. It is nil until slotOf needs it, which a lone strategy never does.
	numbers map[search.Target]int
	// retired lists the slots whose targets are done with, oldest first.
	retired []int
	serial  int64
	// wanted has a bit for each detail that the plugin has asked for.
	wanted int
}

type slot struct {
	target search.Target
	serial int64
	live   bool
}

// grace is how many retired slots keep their targets. It must exceed the picks that can wait among
// the orders or in a batch. The rest lets a plugin look back at its last picks.
const grace = 4096

// The details of a target, as RemoteTarget.java lists them.
const (
	detailHistory = iota
	detailCoverageDepths
	detailStack
	detailCosts
	details
)

func detail(t search.Target, which int) []int {
	switch which {
	case detailHistory:
		return convert(search.BranchHistory(t), func(branch int32) int { return int(branch) })
	case detailCoverageDepths:
		return t.NewCoverageDepths()
	case detailStack:
		return convert(t.CallStack(), blockID)
	}
	return convert(t.Constraints(), func(c search.Constraint) int { return int(math.Float32bits(float32(c.Cost()))) })
}

// sendTarget orders a copy of a target, and returns its slot.
func (in *instance) sendTarget(t search.Target) int {
	n := len(in.slots)
	if len(in.retired) > grace {
		n, in.retired = in.retired[0], in.retired[1:]
	} else {
		in.slots = append(in.slots, slot{})
	}
	in.serial++
	if in.slots[n] = (slot{t, in.serial, true}); in.numbers != nil {
		in.numbers[t] = n
	}

	in.orders.ints(orderTarget, in.id, n)
	in.orders.long(in.serial)
	in.orders.ints(t.Depth(), t.CallDepth(), blockID(t.Block()), blockID(t.Previous()))
	in.orders.double(t.QueryCost())
	in.orders.ints(in.wanted)
	for which := range details {
		if in.wanted&(1<<which) != 0 {
			in.orders.list(detail(t, which))
		}
	}
	return n
}

func (tb *table) live() int { return len(tb.slots) - len(tb.retired) }

func (tb *table) slotOf(t search.Target) (n int, live bool) {
	if tb.numbers == nil {
		tb.numbers = map[search.Target]int{}
		for n, s := range tb.slots {
			if s.live {
				tb.numbers[s.target] = n
			}
		}
	}
	n, live = tb.numbers[t]
	return n, live
}

func (tb *table) retire(n int) {
	tb.slots[n].live = false
	delete(tb.numbers, tb.slots[n].target)
	tb.retired = append(tb.retired, n)
}

// retireAll retires the targets for which done is true.
func (tb *table) retireAll(done func(search.Target) bool) {
	for n, s := range tb.slots {
		if s.live && done(s.target) {
			tb.retire(n)
		}
	}
}

// find returns nil if the slot has gone to another target.
func (tb *table) find(n int, serial int64) search.Target {
	if s := tb.slots[n]; s.serial == serial {
		return s.target
	}
	return nil
}
