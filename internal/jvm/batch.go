package jvm

import (
	"context"
	"errors"
	"time"

	"clew/internal/testcase"
)

// maxRetries bounds how often a test is run again, or a JVM started again, for a fault of the machine's.
const maxRetries = 2

// RetryIfKilled calls try again, a few times at most, while it fails with [ErrKilled].
func RetryIfKilled[T any](try func() (T, error)) (T, error) {
	result, err := try()
	for i := 0; i < maxRetries && errors.Is(err, ErrKilled); i++ {
		result, err = try()
	}
	return result, err
}

// A Patient replays tests on a worker, and does not blame them for what the machine does. It runs a test again if that
// timed out while the JVM was waiting for a core, with a limit that is longer by as much, or if the JVM was killed from outside.
// It belongs to one goroutine, which must have the worker to itself.
type Patient struct {
	worker retriable
	// stretch multiplies the limits on time. It lasts from batch to batch, since the machine is likely to stay busy.
	stretch float64
}

// retriable is what a [Patient] needs of a [Worker].
type retriable interface {
	Replay(context.Context, []testcase.Test, ReplayOptions) ([]testcase.Outcome, error)
	Kills() int
	takeSlowdown() float64
}

// NewPatient returns a Patient that starts with the limits as they are given.
func NewPatient(w *Worker) *Patient { return &Patient{worker: w, stretch: 1} }

// Replay is [Worker.Replay], with those retries.
func (p *Patient) Replay(ctx context.Context, tests []testcase.Test, opts ReplayOptions) ([]testcase.Outcome, error) {
	return p.replay(ctx, tests, opts, maxRetries)
}

func (p *Patient) replay(ctx context.Context, tests []testcase.Test, opts ReplayOptions, retries int) ([]testcase.Outcome, error) {
	kills := p.worker.Kills()
	p.worker.takeSlowdown()
	outcomes, err := p.worker.Replay(ctx, p.stretched(tests, opts), opts)
	slowdown := p.worker.takeSlowdown()
	// A slight delay is not worth the time that an endless test would take again.
	wasSlow, wasKilled := slowdown > 1.25*p.stretch, p.worker.Kills() > kills

	var indexes []int
	var again []testcase.Test
	for i, o := range outcomes {
		if o.Kind == testcase.TimedOut && wasSlow || o.Kind == testcase.Failed && wasKilled {
			indexes, again = append(indexes, i), append(again, tests[i])
		}
	}
	if wasSlow {
		// A process counts as slowed only once it gets less than half of what it asks for.
		p.stretch = 2 * slowdown
	}
	if err != nil || len(again) == 0 || retries == 0 {
		return outcomes, err
	}
	second, err := p.replay(ctx, again, opts, retries-1)
	for i, o := range second {
		outcomes[indexes[i]] = o
	}
	return outcomes, err
}

func (p *Patient) stretched(tests []testcase.Test, opts ReplayOptions) []testcase.Test {
	stretched := make([]testcase.Test, len(tests))
	for i, t := range tests {
		t.Timeout = time.Duration(float64(opts.limitOf(t)) * p.stretch)
		stretched[i] = t
	}
	return stretched
}
