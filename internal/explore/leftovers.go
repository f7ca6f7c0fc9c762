package explore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clew/internal/input"
	"clew/internal/logic/solve"
	"clew/internal/vm"
)

// leftoverTime is how long, past the budget, pending states may take to give their tests.
const leftoverTime = 250 * time.Millisecond

// note records what a solved state's run has shown.
func (d *symbolic) note(s *state, r *input.Result) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if s.throws {
		d.checked[s.site] = true
	}
	for _, edge := range r.Taken {
		d.reached.Add(int(edge))
	}
}

// finishLeftovers gives tests for the pending states that stand before an edge or an exception that no run has taken.
func (d *symbolic) finishLeftovers(w *worker) {
	var cancel context.CancelFunc
	if w.ctx, cancel = context.WithTimeout(d.outer, leftoverTime); d.repeatable() {
		w.ctx = d.outer
	}
	defer cancel()
	const maxTries = 500
	for tries := 0; tries < maxTries && w.ctx.Err() == nil; tries++ {
		s := d.nextLeftover()
		if s == nil {
			return
		}
		if !s.unsolved || d.findInput(w, s, solve.Normal) {
			d.note(s, w.run(s.input, vm.Limits{Steps: pathSteps}))
		}
	}
}

func (d *symbolic) isWorthFinishing(s *state) bool {
	return s.parent == nil || s.unsolved && (s.edge >= 0 && !d.reached.Has(int(s.edge)) || s.throws && !d.checked[s.site])
}

func (d *symbolic) nextLeftover() *state {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	// A worker that was busy may have added states since the last call.
	if len(d.frontier.pending) > 0 || len(d.turns.queue) > 0 {
		d.leftovers = append(d.leftovers, slices.Concat(append(d.turns.queue, d.frontier.drain())...)...)
		d.turns.queue = nil
		d.leftovers = slices.DeleteFunc(d.leftovers, func(s *state) bool { return !d.isWorthFinishing(s) })
		slices.SortStableFunc(d.leftovers, func(a, b *state) int { return cmp.Compare(a.depth, b.depth) })
	}
	for len(d.leftovers) > 0 {
		s := d.leftovers[0]
		if d.leftovers = d.leftovers[1:]; d.isWorthFinishing(s) {
			return s
		}
	}
	return nil
}
