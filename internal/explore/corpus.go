package explore

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/cover"
	"clew/internal/vm"
)

// A seed is an input that is kept for mutation and tracing.
type seed struct {
	input  *input.Input
	steps  int64
	queued bool // for tracing, now or in the past
}

// edgeRecords hold the best that runs have done at each edge.
type edgeRecords struct {
	// counts has a bit for each number of times that a run has taken the edge.
	counts []uint64
	// distance is the least by which the operands of a branch have missed the edge.
	distance []float64
}

func newEdgeRecords(edges int) edgeRecords {
	r := edgeRecords{make([]uint64, edges), make([]float64, edges)}
	for i := range r.distance {
		r.distance[i] = math.Inf(1)
	}
	return r
}

// countBit tells small counts apart exactly, since code so often waits for the nth time, and larger ones by magnitude.
func countBit(hits uint32) uint64 {
	if hits > 24 {
		hits = 20 + uint32(bits.Len32(hits))
	}
	return 1 << hits
}

// driftOdds is one in how many runs that equal the best distance take its place. Such drift crosses plateaus.
const driftOdds = 200

// beats reports whether a run may be worth keeping. It is the test that each run gets without a lock.
func (rec *edgeRecords) beats(r *execute.Result, wanted cover.Set, random *rand.Rand) bool {
	tied := false
	for _, edge := range r.Taken {
		if rec.counts[edge]&countBit(r.Hits[edge]) == 0 {
			return true
		}
		tied = tied || wanted.Has(int(edge))
	}
	for _, edge := range r.Missed {
		if r.Distance[edge] < rec.distance[edge] {
			return true
		}
		tied = tied || r.Distance[edge] == rec.distance[edge]
	}
	return tied && random.IntN(driftOdds) == 0
}

// A corpus indexes the seeds of all targets: the nearest to each edge, and those that wait to be traced.
type corpus struct {
	edgeRecords
	// nearest holds, for each edge, the seed that came nearest to it.
	nearest  []*seed
	untraced []*seed
}

func newCorpus(edges int) corpus {
	return corpus{edgeRecords: newEdgeRecords(edges), nearest: make([]*seed, edges)}
}

// admit adds a run to the corpus if it takes an edge a new number of times, or comes nearest to one, and brings the
// worker's records up to date. It also returns the edges that no run had taken before.
func (a *auto) admit(r *execute.Result, local *edgeRecords, random *rand.Rand) (kept *seed, newEdges []int32) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	c := &a.corpus
	s := &seed{input: r.Input, steps: r.Steps}
	if r.Status == vm.Cut {
		s.steps = 0 // Inputs that are mutated from it get a low limit, since they may loop too.
	}
	var newCount, near bool
	approach := func(edge int32, distance float64) {
		best := c.distance[edge]
		if distance < best && a.Space.Realistic {
			a.stretches.offer(edge, distance)
		}
		// Among equals, a much larger input would only be slower to mutate and to solve.
		if distance < best || distance == best && (random.IntN(8) == 0 || r.Input.Size() <= c.nearest[edge].input.Size()+2) {
			c.distance[edge], c.nearest[edge], near = distance, s, true
		}
		local.distance[edge] = c.distance[edge]
	}
	for _, edge := range r.Taken {
		bit := countBit(r.Hits[edge])
		newCount = newCount || c.counts[edge]&bit == 0
		if c.counts[edge] == 0 {
			newEdges = append(newEdges, edge)
		}
		c.counts[edge] |= bit
		local.counts[edge] = c.counts[edge]
		if a.wanted.Has(int(edge)) {
			approach(edge, 0) // The edge was taken, but the run ended before the next probe.
		}
	}
	for _, edge := range r.Missed {
		approach(edge, r.Distance[edge])
	}

	if a.Space.Realistic && (newEdges != nil || newCount) && r.Input.Target.IsConstructor() && r.Called && GradeOf(r) == Returns {
		a.made = append(a.made, s)
	}
	switch t := a.targets[r.Input.Target.Index]; {
	case newEdges != nil:
		t.edgeSeeds = append(t.edgeSeeds, s)
		a.enqueue(s)
	case newCount:
		t.countSeeds = append(t.countSeeds, s)
	case !near:
		return nil, nil
	}
	return s, newEdges
}

// enqueue asks for a seed to be traced.
func (a *auto) enqueue(s *seed) {
	if !s.queued {
		s.queued = true
		a.corpus.untraced = append(a.corpus.untraced, s)
		a.targets[s.input.Target.Index].pending++
	}
}

// nearSeed returns the nearest seed to a random wanted edge, or nil.
func (a *auto) nearSeed(random *rand.Rand) (chosen *seed) {
	n := 0
	for edge := range a.wanted.All() {
		if s := a.corpus.nearest[edge]; s != nil && a.targets[s.input.Target.Index].isOpen {
			n++
			if random.IntN(n) == 0 {
				chosen = s
			}
		}
	}
	return chosen
}

// anySeed returns one of a target's seeds, more often a recent one, or nil.
func (t *target) anySeed(random *rand.Rand) *seed {
	if len(t.learned) > 0 && (len(t.edgeSeeds) == 0 || random.IntN(5) == 0) {
		s, other := t.learned[random.IntN(len(t.learned))], t.learned[random.IntN(len(t.learned))]
		if other.steps < s.steps {
			return other
		}
		return s
	}
	seeds := t.edgeSeeds
	if len(seeds) == 0 || len(t.countSeeds) > 0 && random.IntN(3) == 0 {
		seeds = t.countSeeds
	}
	if len(seeds) == 0 {
		return nil
	}
	return seeds[max(random.IntN(len(seeds)), random.IntN(len(seeds)))]
}
