// Package budget decides when a stage of the work on a class has to end.
//
// [Limits] say how much time, how many steps and how much memory a stage may take. A [Budget] holds the limits of a
// stage that has begun, and what its workers have spent. A stage either polls it, or runs under a context that it ends.
// A [Meter] counts the work of one worker, and can stand in for the clock, so that a search is repeatable.
package budget

import (
	"cmp"
	"context"
	"errors"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"clew/internal/platform/cpu"
)

// Limits bound a stage. Zero is no limit for each, and a negative one is spent from the start.
type Limits struct {
	Time  time.Duration
	Steps int64
	// Memory is in bytes, for the whole process. Only [Budget.Watch] heeds it.
	Memory int64
	// Clock measures Time. If it is nil, the wall clock does.
	Clock *cpu.Clock
}

// Repeatable reports whether only steps limit the work. Nothing may then depend on the clock.
func (l Limits) Repeatable() bool { return l.Time == 0 && l.Steps > 0 }

// IsEndless reports whether neither time nor steps limit the work.
func (l Limits) IsEndless() bool { return l.Time == 0 && l.Steps == 0 }

// TimeUntil turns a deadline on some clock into a limit on time. The zero deadline is no limit.
func TimeUntil(clock *cpu.Clock, deadline time.Time) time.Duration {
	if deadline.IsZero() {
		return 0
	}
	return cmp.Or(clock.Until(deadline), -1)
}

// The ways in which a budget runs out, as the user reads them.
var (
	ErrTime   = errors.New("the time budget is spent")
	ErrSteps  = errors.New("the step limit is reached")
	ErrMemory = errors.New("the memory limit is reached")
)

// A Budget is the limits of a stage that has begun, and what it has spent. Once it is set up, goroutines may share it.
type Budget struct {
	Limits
	// Stalled, if set, says how long the stage has spent on setting up. That time does not count.
	Stalled func() time.Duration

	deadline time.Time
	// steps is shared with the budgets of the stage's phases. This budget is spent when it gets to lastStep.
	steps    *atomic.Int64
	lastStep int64
	// stop ends the context of Watch, or is nil.
	stop context.CancelCauseFunc
}

// Start begins a stage now.
func Start(limits Limits) *Budget { return start(limits, new(atomic.Int64)) }

// Phase begins a part of the stage now, with limits of its own. Steps that are charged to either budget count for both.
func (b *Budget) Phase(limits Limits) *Budget { return start(limits, b.steps) }

func start(limits Limits, steps *atomic.Int64) *Budget {
	return &Budget{Limits: limits, deadline: limits.Clock.Now().Add(limits.Time), steps: steps, lastStep: steps.Load() + limits.Steps}
}

// Charge counts steps as spent.
func (b *Budget) Charge(steps int64) {
	total := b.steps.Add(steps)
	if b.stop != nil && b.Steps != 0 && total >= b.lastStep {
		b.stop(ErrSteps)
	}
}

// StepsSpent returns the steps charged so far, in all phases.
func (b *Budget) StepsSpent() int64 { return b.steps.Load() }

// StepsLeft has a meaning only if there is a limit on steps.
func (b *Budget) StepsLeft() int64 { return b.lastStep - b.steps.Load() }

// TimeLeft has a meaning only if there is a limit on time.
func (b *Budget) TimeLeft() time.Duration {
	if b.Stalled != nil {
		return b.Clock.Until(b.deadline) + b.Stalled()
	}
	return b.Clock.Until(b.deadline)
}

// IsOutOfSteps reports whether there is a limit on steps, and it is reached.
func (b *Budget) IsOutOfSteps() bool { return b.Steps != 0 && b.StepsLeft() <= 0 }

// IsOutOfTime reports whether there is a limit on time, and it is reached.
func (b *Budget) IsOutOfTime() bool { return b.Time != 0 && b.TimeLeft() <= 0 }

// IsSpent reports whether the steps or the time have run out.
func (b *Budget) IsSpent() bool { return b.IsOutOfSteps() || b.IsOutOfTime() }

// Share returns the limits for a phase: a fraction of the stage's time and steps, but no more than is left.
// It reports false if nothing is left.
func (b *Budget) Share(fraction float64) (share Limits, ok bool) {
	share.Memory, share.Clock = b.Memory, b.Clock
	if b.Steps != 0 {
		share.Steps = min(max(int64(float64(b.Steps)*fraction), 1), b.StepsLeft())
	}
	if b.Time != 0 {
		share.Time = min(max(time.Duration(float64(b.Time)*fraction), 1), b.TimeLeft())
	}
	return share, !b.IsSpent()
}

// Extend moves the deadline, if need be, so that at least a fraction of the stage's time is left. No worker may be running.
func (b *Budget) Extend(fraction float64) {
	if least := b.Clock.Now().Add(time.Duration(float64(b.Time) * fraction)); least.After(b.deadline) {
		b.deadline = least
	}
}

// Watch returns a context that ends when the budget runs out, with [ErrTime], [ErrSteps] or [ErrMemory] as its cause.
// The caller must call stop in the end, and may do so sooner with a cause of its own.
func (b *Budget) Watch(ctx context.Context) (_ context.Context, stop context.CancelCauseFunc) {
	ctx, b.stop = context.WithCancelCause(ctx)
	if b.Time != 0 {
		go b.watchTime(ctx)
	}
	if b.Memory != 0 {
		go b.watchMemory(ctx)
	}
	return ctx, b.stop
}

func (b *Budget) watchTime(ctx context.Context) {
	for left := b.TimeLeft(); left > 0; left = b.TimeLeft() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(max(left, time.Millisecond)):
		}
	}
	b.stop(ErrTime)
}

// watchMemory stops well short of the limit, which leaves room to write and report what has been found.
func (b *Budget) watchMemory(ctx context.Context) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		metrics.Read(live)
		if live[0].Value.Uint64() > uint64(b.Memory)*6/10 {
			b.stop(ErrMemory)
		}
	}
}
