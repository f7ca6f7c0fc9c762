package verify

import (
	"container/heap"
	"fmt"
	"time"

	"clew/internal/explore/query"
	"clew/internal/logic/solve"
)

// A region is a set of inputs that no run has accounted for: those that satisfy a path condition.
type region struct {
	path *query.Path
	// near is in the region if it is solved, and otherwise satisfies all but the last condition.
	near   point
	solved bool
	// failures counts the times that the solver has failed on it, each with more effort.
	failures uint8
	// level is how often the bounds have doubled for it, and widened the bound that they last doubled for.
	level   uint8
	widened limit
	// side is the way that its last condition stands for.
	side side
	// Regions go by rank, and then by serial.
	rank, serial int64
}

// A side is a way out of an instruction that some run did not take.
type side struct {
	site uint32
	way  int32
}

// A limit is one of the bounds on a run.
type limit uint8

const (
	noLimit limit = iota
	depthLimit
	arrayLimit
	stringLimit
	stepLimit
)

const (
	maxLevel = 8
	// The bounds at level 0.
	firstDepth, firstLength, firstSteps = 200, 20, 250_000
)

// at returns a limit's value at a level.
func (b Bounds) at(l limit, level uint8) int {
	switch l {
	case depthLimit:
		return min(firstDepth<<level, b.Depth)
	case arrayLimit:
		return min(firstLength<<level, b.ArraySize)
	case stringLimit:
		return min(firstLength<<level, b.StringLength)
	case noLimit, stepLimit:
	}
	return firstSteps << level
}

func (b Bounds) describe(l limit, level uint8) string {
	format := [...]string{
		depthLimit: "paths of up to %d decisions", arrayLimit: "arrays of up to %d elements",
		stringLimit: "strings of up to %d chars", stepLimit: "paths of up to %d steps",
	}
	return fmt.Sprintf(format[l], b.at(l, level))
}

// A frontier holds the regions of one claim.
//
// A region ranks by how many have come from the same side before it. So a branch that is new goes
// first, and no loop starves the code after it. Each doubling of the bounds doubles the rank.
type frontier struct {
	regions regionHeap
	// withSamples, if set, is a second region of all inputs, in which the objects that only sample their types vary too.
	// It can find a violation but give no proof, so it is held back until there is a gap.
	withSamples *region
	visits      map[side]int64
	serial      int64
	// spent is the time that the claim has had, so that claims take turns.
	spent time.Duration
	// extraRegions is how many more regions a violated claim gets, in case it fails in another way too.
	extraRegions int
}

// crowded is how many regions may wait before new ones go first, which keeps their number from growing.
const crowded = 30_000

func (f *frontier) push(r *region) {
	f.visits[r.side]++
	f.serial++
	r.rank, r.serial = f.visits[r.side]<<r.level, f.serial
	if r.failures > 0 {
		r.rank <<= 3 * r.failures
	} else if len(f.regions) > crowded && r.widened == noLimit {
		r.rank, r.serial = 0, -f.serial
	}
	heap.Push(&f.regions, r)
}

// efforts are tried in turn. Each has about the time that a query at it takes when it is hard.
var efforts = [...]struct {
	solve.Effort
	cost time.Duration
}{{solve.Quick, 0}, {solve.Normal, 20 * time.Millisecond}, {solve.Thorough, time.Second}}

// due says when the claim's turn is: the cheap work of all claims goes before a slow query.
func (f *frontier) due() time.Duration { return f.spent + efforts[f.regions[0].failures].cost }

// waitingFor describes the bounds that have kept regions back.
func (f *frontier) waitingFor(b Bounds) (reasons []string) {
	for l := depthLimit; l <= stepLimit; l++ {
		level := uint8(maxLevel + 1)
		for _, r := range f.regions {
			if r.widened == l {
				level = min(level, r.level-1)
			}
		}
		if level <= maxLevel {
			reasons = append(reasons, b.describe(l, level))
		}
	}
	return reasons
}

// A regionHeap has the region of the lowest rank on top.
type regionHeap []*region

func (h regionHeap) Len() int { return len(h) }
func (h regionHeap) Less(i, j int) bool {
	return h[i].rank < h[j].rank || h[i].rank == h[j].rank && h[i].serial < h[j].serial
}
func (h regionHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *regionHeap) Push(r any)   { *h = append(*h, r.(*region)) }

func (h *regionHeap) Pop() any {
	last := len(*h) - 1
	r := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return r
}
