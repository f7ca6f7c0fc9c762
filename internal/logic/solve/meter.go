package solve

import "context"

// A meter bounds the in-process stages by the work that they do. One unit is
// about the cost of evaluating one node.
type meter struct {
	ctx   context.Context
	work  int // since the query began
	limit int
}

// allow gives the next stage its budget.
func (m *meter) allow(work int) { m.limit = m.work + work }

// spent reports whether the stage must stop.
func (m *meter) spent() bool { return m.work >= m.limit || m.ctx.Err() != nil }

// overdrawn reports whether the budget is so far exceeded that even a move in progress must stop.
func (m *meter) overdrawn() bool { return m.work >= m.limit+briefWork/2 || m.ctx.Err() != nil }

// within runs f on at most the given part of what is left of the budget.
func (m *meter) within(work int, f func()) {
	limit := m.limit
	m.limit = min(limit, m.work+work)
	f()
	m.limit = limit
}

func (m *meter) left() int { return m.limit - m.work }
