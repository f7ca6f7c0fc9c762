package explore

import (
	"math"
	"math/rand/v2"
	"slices"

	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/vm"
)

// A business rule often waits for several facts at once, each of which another class works out and the subject only
// tests as a flag. Operand distance is no guide there. But a run that has some of the facts takes a set of edges that
// no other run has, even if no single edge is new. So a worker keeps an input for each such set, to go on from.
type combinations struct {
	// isDeep marks the targets whose inputs are deeply nested objects. The others have no need of this.
	isDeep []bool
	// runs counts, for each edge, the runs that have taken it.
	runs  []int64
	known map[uint64]*combination
	list  []*combination
}

// A combination is a set of edges, with the fastest input of one target that takes just those.
type combination struct {
	*seed
	edges []int32
	picks int
}

const maxCombinations = 2000

func newCombinations(targets, edges int) combinations {
	return combinations{isDeep: make([]bool, targets), runs: make([]int64, edges), known: map[uint64]*combination{}}
}

// noteSeed looks at an input that the corpus has kept.
func (c *combinations) noteSeed(s *seed) {
	c.isDeep[s.input.Target.Index] = c.isDeep[s.input.Target.Index] || fuzz.IsDeep(s.input)
}

func (c *combinations) add(r *execute.Result) {
	if !c.isDeep[r.Input.Target.Index] || r.Status != vm.Finished || !r.Called || r.Thrown != nil {
		return
	}
	key := uint64(r.Input.Target.Index)
	for _, edge := range r.Taken {
		c.runs[edge]++
		hash := (uint64(edge) + 1) * 0x9e3779b97f4a7c15
		key += hash ^ hash>>29
	}
	switch old := c.known[key]; {
	case old == nil && len(c.list) < maxCombinations:
		c.known[key] = &combination{seed: &seed{input: r.Input, steps: r.Steps}, edges: slices.Clone(r.Taken)}
		c.list = append(c.list, c.known[key])
	case old != nil && r.Steps < old.steps:
		old.seed = &seed{input: r.Input, steps: r.Steps}
	}
}

// pick sometimes returns the input of an open target's combination, and otherwise nil.
// It prefers one that has a rare edge, runs fast and has had few turns.
func (c *combinations) pick(targets []*target, random *rand.Rand) *seed {
	const sample = 12
	if len(c.list) == 0 || random.IntN(3) > 0 {
		return nil
	}
	var best *combination
	least := math.Inf(1)
	for range sample {
		other, rarest := c.list[random.IntN(len(c.list))], int64(math.MaxInt64)
		for _, edge := range other.edges {
			rarest = min(rarest, c.runs[edge])
		}
		cost := float64(rarest) * float64(other.steps) * float64(1+other.picks)
		if cost < least && targets[other.input.Target.Index].isOpen {
			best, least = other, cost
		}
	}
	if best == nil {
		return nil
	}
	best.picks++
	return best.seed
}
