package explore

import (
	"cmp"
	"slices"
	"time"

	"clew/internal/input"
)

// A concrete-driven search builds the same tree of states as a symbolic one. But it follows each input to its
// end at once, so that only the sides not taken go to the strategy, and it turns to one method at a time.

// turns shares a concrete-driven search's limits among its methods. A method whose share runs out is set
// aside with its frontier, and gets what the others leave.
type turns struct {
	started time.Time
	// queue holds the frontier of each method that waits. The first inRound have not had a turn in this round.
	queue   [][]*state
	inRound int
	// The present turn ends at this time or step, where the search has such a limit.
	endTime  time.Duration
	endSteps int64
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
	t := &d.turns
	return len(t.queue) > 0 && (d.Budget > 0 && time.Since(t.started) > t.endTime || d.MaxSteps > 0 && d.steps.Load() > t.endSteps)
}

// nextTurn gives the strategy the next method's frontier, after setting aside the present one if it is unfinished.
func (d *symbolic) nextTurn(unfinished bool) {
	t := &d.turns
	if rest := d.frontier.drain(); unfinished && len(rest) > 0 {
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
	// Halving what is left for ever would end in many tiny turns.
	const leastShare = 100
	now, steps := time.Since(t.started), d.steps.Load()
	t.endTime = now + max((d.Budget-now)/time.Duration(t.inRound), d.Budget/leastShare/time.Duration(t.inRound))
	t.endSteps = steps + (d.MaxSteps-steps)/int64(t.inRound)
	t.queue[0], t.queue, t.inRound = nil, t.queue[1:], t.inRound-1
}
