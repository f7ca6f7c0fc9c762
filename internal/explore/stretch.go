package explore

import (
	"math"
	"slices"

	"clew/internal/input"
	"clew/internal/vm"
)

// stretchQueue holds the edges that wait for an attempt to reach them by a longer input.
type stretchQueue struct {
	edges []int32
	// tries counts the times that each edge has been queued.
	tries []uint8
}

// offer queues an edge to which a seed has come nearer than any before.
func (q *stretchQueue) offer(edge int32, distance float64) {
	if distance >= 1 && distance < farthest && q.tries[edge] < mostStretches && !slices.Contains(q.edges, edge) {
		q.edges = append(q.edges, edge)
		q.tries[edge]++
	}
}

const (
	// mostStretches bounds the attempts at one edge.
	mostStretches = 6
	// stretchWays is how many ways to grow one attempt tries.
	stretchWays = 10
	// farthest is more than any length could make up for.
	farthest = 1 << 17
	// stretchStepLimit bounds the run of a long input.
	stretchStepLimit = 3_000_000
)

// stretch helps with a branch that waits for a length, a count or a depth beyond the bounds. It lets the nearest seed grow a
// little in some way. If that brings it nearer, the slope says how much more it takes.
func (w *autoWorker) stretch() bool {
	s, edge, distance := w.auto.nextToStretch()
	if s == nil {
		return false
	}
	for range stretchWays {
		if grow := w.stretcher.Stretch(s.input); grow != nil && w.extrapolate(s, grow, edge, distance) {
			break
		}
	}
	w.auto.mutex.Lock()
	defer w.auto.mutex.Unlock()
	w.auto.inFlight--
	return true
}

// nextToStretch returns a wanted edge that is due an attempt, with its nearest seed. The seed is nil if there is none.
func (a *auto) nextToStretch() (s *seed, edge int, distance float64) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for q := &a.stretches; len(q.edges) > 0; {
		edge, q.edges = int(q.edges[0]), q.edges[1:]
		if distance = a.corpus.distance[edge]; distance >= 1 && a.wanted.Has(edge) {
			a.inFlight++
			return a.corpus.nearest[edge], edge, distance
		}
	}
	return nil, 0, 0
}

// extrapolate looks for the number of steps of growth that takes an edge, and reports whether other ways are needless or
// would be too slow as well. Only an input that takes the edge becomes a seed, since long ones are slow.
func (w *autoWorker) extrapolate(s *seed, grow func(int) *input.Input, edge int, distance float64) bool {
	const firstStep, rounds = 4, 4
	done, times := 0, int(min(firstStep, distance))
	limits := vm.Limits{Steps: 2*s.steps + firstStepLimit}
	for range rounds {
		in := grow(times)
		if in == nil {
			return false
		}
		r := w.run(in, limits)
		left := r.Distance[edge]
		if r.Hits[edge] > 0 {
			w.consider(in, r)
			return true
		} else if left == 0 || left >= distance || r.Status == vm.Cut {
			return r.Status == vm.Cut && done > 0
		}
		more := math.Ceil(left * float64(times-done) / (distance - left))
		done, times, distance = times, times+int(min(more, farthest)), left
		limits.Steps = stretchStepLimit
	}
	return false
}
