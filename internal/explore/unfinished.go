package explore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clew/internal/input/execute"
	"clew/internal/vm"
)

// finishTime is how long, past the budget, pending states may take to give their tests.
const finishTime = 250 * time.Millisecond

// noteReached records the edges and the implicit exception that a solved state's run has got to.
func (d *symbolic) noteReached(s *state, r *execute.Result) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if s.throws {
		d.checked[s.site] = true
	}
	for _, edge := range r.Taken {
		d.reached.Add(int(edge))
	}
}

// finishPending runs after a limit has ended the search. It solves and runs the pending states that stand before
// an edge or an exception that no run has taken, so that they still give tests.
func (d *symbolic) finishPending(w *searcher) {
	var cancel context.CancelFunc
	w.ctx, cancel = context.WithTimeout(d.outer, finishTime)
	if d.budget.Repeatable() {
		w.ctx = d.outer
	}
	defer cancel()
	const maxTries = 500
	for tries := 0; tries < maxTries && w.ctx.Err() == nil; tries++ {
		s := d.nextUnfinished()
		if s == nil {
			return
		}
		hasInput := !s.unsolved || d.findInput(w, s)
		if hasInput {
			d.noteReached(s, w.run(s.input, vm.Limits{Steps: pathSteps}))
		}
	}
}

func (d *symbolic) isWorthFinishing(s *state) bool {
	return s.parent == nil || s.unsolved && (s.edge >= 0 && !d.reached.Has(int(s.edge)) || s.throws && !d.checked[s.site])
}

// nextUnfinished returns the shallowest pending state that is worth finishing, or nil.
func (d *symbolic) nextUnfinished() *state {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	// A worker that was busy may have added states since the last call.
	if len(d.frontier.pending) > 0 || len(d.turns.queue) > 0 {
		d.unfinished = append(d.unfinished, slices.Concat(append(d.turns.queue, d.frontier.drain())...)...)
		d.turns.queue = nil
		d.unfinished = slices.DeleteFunc(d.unfinished, func(s *state) bool { return !d.isWorthFinishing(s) })
		slices.SortStableFunc(d.unfinished, func(a, b *state) int { return cmp.Compare(a.depth, b.depth) })
	}
	for len(d.unfinished) > 0 {
		s := d.unfinished[0]
		d.unfinished = d.unfinished[1:]
		if d.isWorthFinishing(s) {
			return s
		}
	}
	return nil
}
