package explore

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/shrink"
	"clew/internal/vm"
)

// smallInput is the size up to which a seed is not worth trimming.
const smallInput = 30

// An untrimmed is a seed with the edges that it was the first to take.
type untrimmed struct {
	*seed
	edges []int32
}

// trim cuts a new seed down to what its edges need. To mutate and to trace it then costs less, and more often changes what matters.
func (w *autoWorker) trim() bool {
	if len(w.untrimmed) == 0 {
		return false
	}
	const maxRuns = 40
	u, runs := w.untrimmed[len(w.untrimmed)-1], 0
	w.untrimmed = w.untrimmed[:len(w.untrimmed)-1]
	// If the set-up took the new edges, the call that did is a better seed, and may be a test even if a later one threw.
	for _, in := range w.x.Space.Prefixes(u.input) {
		r := w.run(in, vm.Limits{Steps: max(u.steps, firstStepLimit)})
		if r.Status != vm.Finished || !r.Called {
			break
		}
		if takes(r, u.edges) {
			u.seed = w.auto.adopt(r)
			break
		}
	}
	small := &seed{steps: u.steps}
	small.input = shrink.Trim(w.x.Space, u.input, func(in *input.Input) bool {
		runs++
		if runs > maxRuns {
			return false
		}
		r, _ := w.execute(in, vm.Limits{Steps: u.steps})
		keeps := r.Status == vm.Finished && r.Called && takes(r, u.edges)
		if keeps {
			small.steps = r.Steps
		}
		return keeps
	})
	if small.input == u.input {
		return true
	}

	r := w.run(small.input, vm.Limits{Steps: max(u.steps, firstStepLimit)})
	a := w.auto
	a.mutex.Lock()
	defer a.mutex.Unlock()
	t := a.targets[u.input.Target.Index]
	t.edgeSeeds[slices.Index(t.edgeSeeds, u.seed)], t.countSeeds = small, append(t.countSeeds, u.seed)
	a.corpus.prefer(r, small)
	if i := slices.Index(a.corpus.untraced, u.seed); i >= 0 {
		a.corpus.untraced[i], small.queued, u.queued = small, true, false
	}
	return true
}

// takes reports whether a run took all of some edges.
func takes(r *execute.Result, edges []int32) bool {
	return !slices.ContainsFunc(edges, func(edge int32) bool { return r.Hits[edge] == 0 })
}

// adopt adds a run to its target's edgeSeeds, although another run took its edges first.
func (a *auto) adopt(r *execute.Result) *seed {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	s, t := &seed{input: r.Input, steps: r.Steps}, a.targets[r.Input.Target.Index]
	t.edgeSeeds = append(t.edgeSeeds, s)
	a.corpus.prefer(r, s)
	a.enqueue(s)
	return s
}

// prefer makes a seed the nearest to each edge that its run comes as near to as any.
func (c *corpus) prefer(r *execute.Result, s *seed) {
	for _, edge := range r.Missed {
		if r.Distance[edge] <= c.distance[edge] {
			c.distance[edge], c.nearest[edge] = r.Distance[edge], s
		}
	}
}
