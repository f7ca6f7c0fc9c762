package suite

import (
	"context"

	"clew/internal/explore/worker"
	"clew/internal/suite/sharpen"
)

// specialPercent is how much longer the tables of special values may make a class's tests.
// One with leastTests has room for leastRoom lines, which is about one table.
const specialPercent, leastTests, leastRoom = 15, 8, 16

// specialValues returns the rows of as many tables as there is room for beside the candidates, which have their checks.
func (b *builder) specialValues(ctx, interruptible context.Context, session *sharpen.Session, candidates []*candidate) (rows []*candidate) {
	room := 0
	tests := make([]*sharpen.Test, len(candidates))
	for i, c := range candidates {
		tests[i], room = c.sharpened, room+c.lines()
	}
	room = room * specialPercent / 100
	if len(candidates) >= leastTests {
		room = max(room, leastRoom)
	}
	for _, table := range session.SpecialValues(interruptible, tests, b.startStage(b.timeFor(checkTime))) {
		more := b.candidatesOf(ctx, table.Rows)
		b.workers.Share(len(more), func(w *worker.Worker, i int) {
			more[i].addChecks(ctx, w, table.Checks)
			more[i].test.IsSpecial = true
			b.updateGoals(more[i])
		})
		if lines := tableLines(more); lines <= room {
			rows, room = append(rows, more...), room-lines
		}
	}
	return rows
}

// frame counts the lines around the statements of a test.
const frame = 4

// tableLines estimates the length of a table. Rows of several statements need a helper too.
func tableLines(rows []*candidate) int {
	if len(rows) == 0 || rows[0].lines() == frame+1 {
		return frame + len(rows)
	}
	return frame + len(rows) + rows[0].lines() - 1
}

// lines estimates the length of a candidate's test.
func (c *candidate) lines() int {
	if len(c.test.Checks) == 0 && len(c.test.Steps) == 1 {
		return frame + 1
	}
	return frame + len(c.test.Steps) + len(c.test.Checks) + 1
}
