package budget

import (
	"time"

	"clew/internal/platform/cpu"
)

// Bounds on the shrinking of one input.
const (
	shrinkRuns  = 5_000
	ShrinkSteps = 10_000_000
)

// Shrinking is the budget for simplifying one input. It limits the number of runs too, and belongs to one goroutine.
type Shrinking struct {
	*Budget
	runs int
}

// StartShrinking begins to simplify an input, with a limit on time unless that is 0. The clock may be nil.
func StartShrinking(clock *cpu.Clock, limit time.Duration) *Shrinking {
	return &Shrinking{Budget: Start(Limits{Time: limit, Steps: ShrinkSteps, Clock: clock})}
}

// TakeRun counts one more run, and reports whether the budget allows it. The caller charges the run's steps.
func (s *Shrinking) TakeRun() bool {
	s.runs++
	return s.runs <= shrinkRuns && !s.IsSpent()
}
