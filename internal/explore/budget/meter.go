package budget

import (
	"time"

	"clew/internal/logic/solve"
)

// Prices estimate what a stage's work costs, in steps of the interpreter. Each stage has its own, since its runs and
// its queries are of different sizes. They decide the order of a repeatable search, and so its output.
type Prices struct {
	// StepTime is about what one step takes.
	StepTime time.Duration
	// Run is added to the steps of each run, and TracedStep to each step of a run that is traced.
	Run, TracedStep int64
	// Quick and Brief are for a query at those efforts, and Slow for one at a greater effort.
	Quick, Brief, Slow QueryPrice
	// Condition is added for each condition in a query's path.
	Condition int64
}

// A QueryPrice is what a query costs if the solver answers it, and if it gives up.
type QueryPrice struct{ Decided, Undecided int64 }

// A Meter counts the work of one worker.
type Meter struct {
	prices     Prices
	repeatable bool
	budget     *Budget
	started    time.Time
	work       int64
}

// NewMeter returns a meter at zero. It passes each charge on to budget, unless that is nil.
// If it is repeatable, its clock goes by the work and not by the time.
func NewMeter(prices Prices, repeatable bool, budget *Budget) Meter {
	return Meter{prices: prices, repeatable: repeatable, budget: budget, started: time.Now()}
}

// Work returns all that has been charged, in steps.
func (m *Meter) Work() int64 { return m.work }

// Clock returns the time that the worker has spent, real or estimated.
func (m *Meter) Clock() time.Duration {
	if m.repeatable {
		return time.Duration(m.work) * m.prices.StepTime
	}
	return time.Since(m.started)
}

// Charge counts some work, in steps.
func (m *Meter) Charge(work int64) {
	m.work += work
	if m.budget != nil {
		m.budget.Charge(work)
	}
}

// ChargeRun counts a run of so many steps.
func (m *Meter) ChargeRun(steps int64, traced bool) {
	if traced {
		steps += m.prices.TracedStep * steps
	}
	m.Charge(m.prices.Run + steps)
}

// ChargeQuery counts a query that has had an answer with the given status.
func (m *Meter) ChargeQuery(query solve.Query, status solve.Status) {
	var price QueryPrice
	switch query.Effort {
	case solve.Quick:
		price = m.prices.Quick
	case solve.Brief:
		price = m.prices.Brief
	case solve.Normal, solve.Thorough:
		price = m.prices.Slow
	}
	work := price.Decided
	if status == solve.Unknown {
		work = price.Undecided
	}
	m.Charge(work + m.prices.Condition*int64(len(query.Path)))
}
