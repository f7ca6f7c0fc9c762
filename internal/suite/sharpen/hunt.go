package sharpen

import (
	"context"
	"math"
	"slices"
	"sync"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/mutant"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// To be killed, a mutant must be reached, must make a difference where it is, and
// that difference must last until a test can see it. A quarry keeps inputs that get as far as each of those.
type quarry struct {
	id                        int
	reached, infected, hidden []seed
	// fresh are infecting inputs that have not been tried as they are.
	fresh []seed
	// nearest came closest to infecting it.
	nearest  seed
	distance float64
	attempts int
}

type seed struct {
	*input.Input
	steps int64
}

// A hunt is the search for inputs that kill the mutants which the tests leave alive.
type hunt struct {
	*Session
	ctx context.Context
	// endings holds the ways to end that the search has found. A hunt adds no other, since it may be one that the user has ruled out.
	endings map[explore.Mark]bool
	spares  input.Spares

	mutex sync.Mutex
	found []*Test
}

// The hunt goes in rounds, each with four times the attempts for a mutant. Some mutants cannot be killed,
// so it ends with a round that has at least enough attempts and kills nothing.
const (
	firstAttempts, enoughAttempts, mostAttempts = 32, 512, 8192
	// stepsPerAttempt is the allowance for an average attempt. Slower ones count for more.
	stepsPerAttempt = 1500
	poolSize        = 12
)

// Hunt finds out which mutants the tests kill, and returns further tests that kill others.
func (s *Session) Hunt(ctx context.Context, tests []*Test, spares input.Spares) []*Test {
	tests = slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return t == nil })
	slices.SortStableFunc(tests, func(a, b *Test) int { return a.size - b.size })
	s.assign(ctx, tests)

	h := &hunt{Session: s, ctx: ctx, endings: map[explore.Mark]bool{}, spares: spares}
	var seeds []seed
	for _, t := range tests {
		seeds = append(seeds, seed{t.Input, t.Steps})
	}
	for _, f := range s.Found.Findings {
		if f.Grade != explore.Unsure {
			h.endings[f.Mark], seeds = true, append(seeds, seed{f.Input, f.Steps})
		}
	}
	quarries := h.track(seeds)
	for attempts := firstAttempts; attempts <= mostAttempts && !s.isOver(ctx); attempts *= 4 {
		quarries = slices.DeleteFunc(quarries, func(q *quarry) bool { return s.owners[q.id].Load() != nil || len(q.reached) == 0 })
		if len(quarries) == 0 {
			break
		}
		before := len(h.found)
		s.each(len(quarries), func(w *worker, i int) { h.chase(w, quarries[i], attempts) })
		s.Log.Debug("hunted mutants", "attempts", attempts, "alive", len(quarries), "tests", len(h.found)-before, "steps", s.steps.Load())
		if len(h.found) == before && attempts >= enoughAttempts {
			break
		}
	}
	return h.found
}

// track runs the seeds, to see which of the live mutants each reaches and infects.
func (h *hunt) track(seeds []seed) (quarries []*quarry) {
	for id := range h.owners {
		if h.owners[id].Load() == nil {
			quarries = append(quarries, &quarry{id: id, distance: math.Inf(1)})
		}
	}
	h.each(len(seeds), func(w *worker, i int) {
		if len(quarries) == 0 || h.isOver(h.ctx) {
			return
		}
		w.run(seeds[i].Input, limitsFor(seeds[i].steps), -1)
		h.mutex.Lock()
		defer h.mutex.Unlock()
		for _, q := range quarries {
			if infection := w.Machine.Infection(); infection.Infected.Has(q.id) {
				w.keep(&q.reached, seeds[i])
				w.keep(&q.infected, seeds[i])
				w.keep(&q.fresh, seeds[i])
			} else if infection.Reached.Has(q.id) {
				w.keep(&q.reached, seeds[i])
			}
		}
	})
	return quarries
}

// keep adds a seed to a pool. In a full one, it tends to replace a larger seed.
func (w *worker) keep(pool *[]seed, s seed) {
	if len(*pool) < poolSize {
		*pool = append(*pool, s)
	} else if i := w.rand.IntN(poolSize); s.Size() <= (*pool)[i].Size()+w.rand.IntN(4) {
		(*pool)[i] = s
	}
}

func (h *hunt) chase(w *worker, q *quarry, attempts int) {
	solver := solve.New(solve.Options{Seed: h.Seed})
	defer solver.Close()
	for end := w.spent + int64(attempts)*stepsPerAttempt; attempts > 0 && w.spent < end; attempts-- {
		if h.owners[q.id].Load() != nil || h.isOver(h.ctx) {
			return
		}
		q.attempts++
		if next := h.propose(w, q, solver); next.Input != nil {
			if t := h.attempt(w, q, next); t != nil {
				h.claim(w, q.id, t)
			}
		}
	}
}

// propose returns the next input to try. It may have none.
func (h *hunt) propose(w *worker, q *quarry, solver solve.Solver) seed {
	if n := len(q.fresh); n > 0 {
		next := q.fresh[n-1]
		q.fresh = q.fresh[:n-1]
		return next
	}
	pick := func(pool []seed) seed { return pool[w.rand.IntN(len(pool))] }
	parent, n := pick(q.reached), w.rand.IntN(100)
	// The solver's turns grow rare, since a comparison that it could not bring to its edge mostly has none.
	turn := q.attempts < 6 && len(q.infected) == 0 || q.attempts%(16+q.attempts/1024*48) == 0
	switch {
	case turn && h.Mutants.All[q.id].Kind <= mutant.FarBoundary:
		return seed{w.solveFor(q.id, parent, solver), parent.steps}
	case n < 25 && len(q.hidden) > 0:
		// The difference is in the receiver's state, so a later call may show it.
		parent = pick(q.hidden)
		return seed{w.fuzzer.Borrow(h.Space.Targets[w.rand.IntN(len(h.Space.Targets))], parent.Input), 2 * parent.steps}
	case n < 40:
		return seed{w.fuzzer.Random(parent.Target), parent.steps}
	case n < 85 && len(q.infected) > 0:
		parent = pick(q.infected)
	case n < 75 && q.nearest.Input != nil:
		parent = q.nearest
	}
	return seed{w.fuzzer.Mutate(parent.Input), parent.steps}
}

// What a query costs, in steps.
const queryCost, failedQueryCost = 8_000, 100_000

// solveFor returns an input that takes the seed's path up to the mutant and infects it, or nil.
func (w *worker) solveFor(id int, s seed, solver solve.Solver) *input.Input {
	const maxDecisions = 300
	limits := limitsFor(s.steps)
	limits.Decisions = maxDecisions
	r := w.run(s.Input, limits, id)
	w.charge(5 * r.Steps)
	chances := w.Machine.Infection().Chances
	if len(chances) == 0 {
		return nil
	}
	chance, hint := chances[w.rand.IntN(len(chances))], s.Model()
	var path []*term.Term
	for _, d := range r.Decisions[:chance.Decisions] {
		path = append(path, d.Condition)
	}
	path = append(path, w.s.Space.Domain(w.Machine.Terms, hint, append(path, chance.Condition))...)
	result, err := solver.Solve(w.ctx, solve.Query{Path: path, Goal: chance.Condition, Hint: hint, Effort: solve.Quick})
	if w.charge(queryCost); err != nil || result.Status == solve.Unknown {
		w.charge(failedQueryCost)
	}
	if err != nil || result.Status != solve.Sat {
		return nil
	}
	return w.s.Space.Apply(s.Input, result.Model)
}

// attempt returns a test if the input kills the quarry. Otherwise it keeps the input for how far it got.
func (h *hunt) attempt(w *worker, q *quarry, s seed) *Test {
	r := w.run(s.Input, limitsFor(s.steps), q.id)
	infection := w.Machine.Infection()
	if !infection.Reached.Has(q.id) || r.Status != vm.Finished {
		return nil
	}
	if s.steps = r.Steps; !infection.Infected.Has(q.id) {
		if infection.Distance <= q.distance {
			q.nearest, q.distance = s, infection.Distance
		}
		w.keep(&q.reached, s)
		return nil
	}
	w.keep(&q.infected, s)
	// An input that returns makes the better test, so those get the first rounds to themselves.
	if r.Thrown != nil && q.attempts <= firstAttempts {
		return nil
	}
	t, hidden := h.judge(w, r, q.id)
	if hidden {
		w.keep(&q.hidden, s)
	}
	return t
}

// judge takes the worker's last run, which infected the mutant, and returns a test if that kills it.
// If not, hidden says that the state differs all the same.
func (h *hunt) judge(w *worker, r *input.Result, id int) (killer *Test, hidden bool) {
	mark, ok := explore.MarkOf(r)
	if !ok || r.Status != vm.Finished || r.Varies || r.Thrown != nil && !h.endings[mark] {
		return nil, false
	}
	t, digest, writesStatics := w.testOf(r), w.Digest(), r.WritesStatics
	if input.HarmOf(w.Changes(w.ctx)) > h.Tolerated {
		return nil, false
	}
	differs, sure := w.outcomeDiffers(t, id)
	if !differs && (!sure || w.Digest() == digest && !writesStatics) {
		return nil, false
	}
	if differs || len(w.differingReadings(t, id)) > 0 {
		return t, false
	}
	return nil, true
}

// claim shrinks a killer, and gives it every live mutant that it kills.
func (h *hunt) claim(w *worker, id int, t *Test) {
	const maxShrinkSteps = 2_000_000
	threw, end := t.outcome.Exception != nil, w.spent+maxShrinkSteps
	enlivening := false
	keeps := func(in *input.Input) bool {
		if w.spent > end || h.isOver(h.ctx) {
			return false
		}
		r := w.run(in, limitsFor(t.Steps), id)
		if !w.Machine.Infection().Infected.Has(id) || r.Thrown != nil && !threw || enlivening && len(r.Foreign) > 0 {
			return false
		}
		smaller, _ := h.judge(w, r, id)
		if smaller != nil {
			t = smaller
		}
		return smaller != nil
	}
	h.Space.Shrink(t.Input, h.spares, keeps)
	enlivening, end = true, w.spent+maxShrinkSteps/4
	h.Space.Enliven(t.Input, keeps)
	if !h.owners[id].CompareAndSwap(nil, t) {
		return
	}
	for other := range t.infected.All() {
		if h.owners[other].Load() == nil && !h.isOver(h.ctx) && w.kills(t, other) {
			h.owners[other].CompareAndSwap(nil, t)
		}
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.found = append(h.found, t)
}
