package verify

import (
	"context"
	"runtime/metrics"
	"time"
)

// A share is the part of the budget that one phase of a search may take.
type share float64

// rest is all that is left.
const rest share = 1

// nominalBudget is what shares are taken of when there is no limit at all.
const nominalBudget = 10 * time.Second

// allowance returns a share's time and steps, each 0 if it has no limit. It reports false if the search is over.
func (s *session) allowance(ctx context.Context, part share) (limit time.Duration, steps int64, ok bool) {
	if s.MaxSteps > 0 {
		if steps = min(max(int64(float64(s.MaxSteps)*float64(part)), 1), s.MaxSteps-s.steps); steps <= 0 {
			return 0, 0, false
		}
	}
	switch {
	case s.Budget > 0:
		if limit = min(max(time.Duration(float64(s.Budget)*float64(part)), 1), time.Until(s.deadline)); limit <= 0 {
			return 0, 0, false
		}
	case s.MaxSteps == 0 && part < rest:
		limit = time.Duration(float64(nominalBudget) * float64(part))
	}
	return limit, steps, ctx.Err() == nil && s.stop == "" && s.err == nil
}

// begin starts the clock, once the JVM is up: a first run, which has to compile the worker, would else have no time left.
func (s *session) begin(ctx context.Context) {
	if err := s.JVM.Ready(ctx); err != nil && ctx.Err() == nil {
		s.err = err
	}
	s.deadline = time.Now().Add(s.Budget)
}

// isOutOfMemory leaves room to report what has been found.
func (s *session) isOutOfMemory() bool {
	live := [...]metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live[:])
	return s.MaxMemory > 0 && live[0].Value.Uint64() > uint64(s.MaxMemory)*6/10
}
