package explore

import (
	"math"

	"clew/internal/input"
	"clew/internal/vm"
)

// A stretching counts the attempts to reach one edge by a longer input.
type stretching struct {
	tries int
	// distance is that of the nearest seed at the last one.
	distance float64
}

const (
	// An edge gets leastStretches attempts, and more up to mostStretches as seeds come nearer to it.
	leastStretches, mostStretches = 1, 6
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
	edge = -1
	for other := range a.wanted.All() {
		d, last := a.corpus.distance[other], a.stretchings[other]
		isDue := last.tries < leastStretches || last.tries < mostStretches && d != last.distance
		if d >= 1 && d < farthest && isDue && (edge < 0 || last.tries < a.stretchings[edge].tries) {
			edge, distance = other, d
		}
	}
	if edge < 0 {
		return nil, 0, 0
	}
	a.stretchings[edge] = stretching{a.stretchings[edge].tries + 1, distance}
	a.inFlight++
	return a.corpus.nearest[edge], edge, distance
}

// extrapolate reports whether some number of steps of growth takes an edge. Only that input becomes a seed, since long ones are slow.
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
		} else if left == 0 || left >= distance {
			return false
		}
		more := math.Ceil(left * float64(times-done) / (distance - left))
		done, times, distance = times, times+int(min(more, farthest)), left
		limits.Steps = stretchStepLimit
	}
	return false
}
