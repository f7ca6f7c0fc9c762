package explore

import (
	"cmp"
	"slices"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/input"
)

// A concrete-driven search builds the same tree of states as a symbolic one. But it follows each input to its
// end at once, so that only the sides not taken go to the strategy, and it turns to one method at a time.

// turns shares a concrete-driven search's limits among its methods. A method whose share runs out is set
// aside with its frontier, and gets what the others leave.
type turns struct {
	// queue holds the frontier of each method that waits. The first inRound have not had a turn in this round.
	queue   [][]*state
	inRound int
	// current is the budget of the method whose turn it is.
	current *budget.Budget
}

// seed returns the input from which the search of a method starts.
func (d *symbolic) seed(t *input.Target) *input.Input {
	if d.seeder != nil {
		return d.seeder.Random(t)
	}
	return d.Space.Simplest(t)
}

// turnIsOver reports whether another method should have the workers.
func (d *symbolic) turnIsOver() bool {
	return len(d.turns.queue) > 0 && d.turns.current.IsSpent()
}

// nextTurn gives the strategy the next method's frontier, after setting aside the present one if it is unfinished.
func (d *symbolic) nextTurn(unfinished bool) {
	t := &d.turns
	rest := d.frontier.drain()
	if unfinished && len(rest) > 0 {
		slices.SortStableFunc(rest, func(a, b *state) int { return cmp.Or(cmp.Compare(a.added, b.added), cmp.Compare(a.depth, b.depth)) })
		t.queue = append(t.queue, rest)
	} else {
		d.abandon(rest)
	}
	if t.inRound == 0 {
		t.inRound = len(t.queue)
	}
	d.Strategy.Reset()
	for _, s := range t.queue[0] {
		d.frontier.add(s)
	}
	var share budget.Limits
	if d.budget.Time > 0 {
		// To share out only what is left, round after round, would end in many tiny turns.
		const leastShare = 100
		share.Time = max(d.budget.TimeLeft(), d.budget.Time/leastShare) / time.Duration(t.inRound)
	}
	if d.budget.Steps > 0 {
		share.Steps = d.budget.StepsLeft()/int64(t.inRound) + 1
	}
	t.current = d.budget.Phase(share)
	t.queue[0], t.queue, t.inRound = nil, t.queue[1:], t.inRound-1
}
