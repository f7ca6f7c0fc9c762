package plugin

import (
	"math"

	"clew/internal/platform/wire"
	"clew/search"
)

// A table holds the targets that were copied to the host. Both sides name a target by the index of its slot.
type table struct {
	slots []slot
	// numbers finds the slot of a live target. It is nil until slotOf is called, which only heuristics and interleaving do.
	numbers map[search.Target]int
	// retired lists the slots whose targets are no longer pending, oldest first.
	retired []int
	// serial counts the targets, so that a question about a slot's earlier target can be told apart.
	serial int64
	// wanted has a bit for each detail that the plugin has asked for.
	wanted int
}

type slot struct {
	target search.Target
	serial int64
	live   bool
}

// keptRetired is how many retired slots keep their targets before they are used again. It must exceed the picks that
// can wait among the commands or in a batch. The surplus lets a plugin look back at its last picks.
const keptRetired = 4096

// putDetail writes a detail as a list of ints.
func putDetail(w *wire.Writer, t search.Target, which detail) {
	switch which {
	case detailHistory:
		wire.PutNumbers(w, search.BranchHistory(t))
	case detailCoverageDepths:
		wire.PutNumbers(w, t.NewCoverageDepths())
	case detailStack:
		putBlocks(w, t.CallStack())
	case detailCosts:
		wire.PutList(w, t.Constraints(), func(w *wire.Writer, c search.Constraint) { w.Int(int(math.Float32bits(float32(c.Cost())))) })
	}
}

// sendTarget adds the command that copies a target to the host, and returns its slot.
func (in *instance) sendTarget(t search.Target) int {
	n := len(in.slots)
	if len(in.retired) > keptRetired {
		n, in.retired = in.retired[0], in.retired[1:]
	} else {
		in.slots = append(in.slots, slot{})
	}
	in.serial++
	in.slots[n] = slot{t, in.serial, true}
	if in.numbers != nil {
		in.numbers[t] = n
	}

	w := in.command(commandTarget).Int(n).Long(in.serial).Int(t.Depth()).Int(t.CallDepth())
	w.Int(blockID(t.Block())).Int(blockID(t.Previous())).Double(t.QueryCost()).Int(in.wanted)
	for which := range detail(detailCount) {
		if in.wanted&(1<<which) != 0 {
			putDetail(w, t, which)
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
