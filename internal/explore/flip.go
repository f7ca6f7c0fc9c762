package explore

import (
	"math/rand/v2"
	"slices"

	"clew/internal/explore/query"
	"clew/internal/input"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A tracedInput is a worker's last trace. The next flip is often in the same one.
type tracedInput struct {
	input     *input.Input
	decisions []vm.Decision
}

// trace runs an input symbolically, and queues the untaken sides of its decisions, from the given one on.
// It reports whether the trace accounts for the whole path.
func (w *autoWorker) trace(s *seed, from int) (complete bool) {
	a := w.auto
	r, kept := w.execute(s.input, vm.Limits{Steps: 2 * s.steps, Decisions: a.MaxDepth})
	w.traced = tracedInput{s.input, append(w.traced.decisions[:0], r.Decisions...)}
	if r.Status == vm.Interrupted {
		return false
	}
	if kept == nil && (r.Status == vm.Unsupported || s.queued) {
		w.reportGap(r)
	}
	a.register(r, from, s.queued || kept != nil, w.Rand)
	// A parser that ran on the JVM may throw for one text and not for another, with no branch of the subject's to show it.
	isParsedUnseen := len(r.Foreign) > 0 && r.Input.Root.Step.Grammar != nil
	return !isParsedUnseen && !r.Truncated && !r.Partial && r.Concretized == "" && r.Status != vm.Cut
}

// traceOrFlip alternates between tracing a seed and a quick flip. A large class has enough seeds to hold up the flips for seconds.
func (w *autoWorker) traceOrFlip() bool {
	w.flipsNext = !w.flipsNext
	return !w.flipsNext && w.flip(&w.auto.flips.quick) || w.traceSeed() || w.flip(&w.auto.flips.quick)
}

// traceSeed traces a seed that waits for it. Those of targets with nothing left to cover wait longest.
func (w *autoWorker) traceSeed() bool {
	a := w.auto
	a.mutex.Lock()
	if len(a.corpus.untraced) == 0 {
		a.mutex.Unlock()
		return false
	}
	queue := a.corpus.untraced
	i := max(0, slices.IndexFunc(queue, func(s *seed) bool { return a.targets[s.input.Target.Index].isOpen }))
	s := queue[i]
	queue[i], a.corpus.untraced = queue[0], queue[1:]
	a.inFlight++
	a.mutex.Unlock()
	a.settle(a.targets[s.input.Target.Index], w.trace(s, 0))
	return true
}

// flip solves for the next flip of a queue, and runs the input that it gets.
func (w *autoWorker) flip(q *queue) bool {
	b, f, avoid := w.auto.pop(q, w.Rand)
	if b == nil {
		return false
	}
	if f.effort != solve.Quick && (b.edge < 0 || !w.wanted.Has(int(b.edge))) {
		w.timeFactor = 5 // A slow query that aims at no goal can wait for when there is nothing else.
	}
	w.auto.settle(w.auto.targets[f.input.Target.Index], w.solveFlip(b, f, avoid))
	return true
}

// solveFlip reports whether the flip is accounted for: taken, shown infeasible or queued again.
func (w *autoWorker) solveFlip(b *bucket, f flip, avoid []*term.Term) bool {
	if w.traced.input != f.input || len(w.traced.decisions) <= int(f.index) {
		r := w.run(f.input, vm.Limits{Steps: f.steps + firstStepLimit, Decisions: int(f.index) + 1, StopAtLimit: true})
		w.traced = tracedInput{f.input, append(w.traced.decisions[:0], r.Decisions...)}
	}
	if len(w.traced.decisions) <= int(f.index) {
		return false
	}
	d, terms := w.traced.decisions[f.index], w.Machine.Terms
	goal := d.Otherwise(terms, b.way)
	if d.Kind == vm.Pin {
		for _, pinned := range avoid {
			goal = terms.Binary(term.And, goal, terms.Not(pinned))
		}
	}
	path := w.Solver.ConditionsOfTrace(w.traced.decisions[:f.index])
	found, result := w.Solve(w.ctx, query.Request{Near: f.input, Path: path, Goal: goal, Effort: f.effort})
	if result.Status == solve.Unknown {
		return w.ctx.Err() == nil && w.auto.escalate(b, &d, f, result.Reason, w.Rand)
	}
	w.auto.countTry(b, found == nil && b.edge >= 0 && !slices.ContainsFunc(term.Vars(goal), isBounded))
	if found == nil {
		return true
	}
	complete := w.trace(&seed{input: found, steps: max(f.steps, firstStepLimit)}, int(f.index))
	return complete && follows(w.traced.decisions, found.Target, f, &d, b.way)
}

// follows reports whether a trace took the way that its input was solved for.
func follows(decisions []vm.Decision, t *input.Target, f flip, flipped *vm.Decision, way int32) bool {
	if len(decisions) <= int(f.index) {
		return false
	}
	prefix := rootPath(t)
	for i := range decisions[:f.index] {
		prefix = prefix.along(&decisions[i], decisions[i].Way)
	}
	d := &decisions[f.index]
	return prefix == f.prefix && d.Site == flipped.Site && (d.Way == way || d.Kind == vm.Pin || d.Kind == vm.Assume)
}

// isBounded reports whether a variable is one that Clew confines, such as a length.
func isBounded(v *term.Term) bool {
	lo, _ := v.Range()
	return v.Sort() == term.Int && lo == 0
}

// countTry notes an attempt at a bucket's side that the solver has answered, and whether the path contradicts that side.
func (a *auto) countTry(b *bucket, refuted bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	b.tries++
	if refuted {
		a.refuted.Add(int(b.edge))
	}
}

// escalate queues an undecided flip for more effort, and reports whether there is more to give.
func (a *auto) escalate(b *bucket, d *vm.Decision, f flip, reason string, random *rand.Rand) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if b.edge >= 0 {
		a.undecided[int(b.edge)] = reason
	}
	most := solve.Normal
	if b.edge >= 0 && a.wanted.Has(int(b.edge)) {
		most = solve.Thorough
	}
	if f.effort == solve.Brief && reason != solve.ReasonTimeout {
		f.effort++ // Normal differs only in the external solver's time.
	}
	f.effort++
	if f.effort > most {
		b.tries = sideTries
		a.gap(Undecided, reason, f.input.Target)
		return false
	}
	key := b.bucketKey
	key.seeded = key.seeded && f.effort == solve.Brief // After one retry, a flip from the corpus loses its priority.
	a.push(&a.flips.hard, key, d, f, random)
	return true
}
