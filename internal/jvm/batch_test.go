package jvm

import (
	"context"
	"testing"
	"time"

	"clew/internal/testcase"
)

// A troubledWorker runs tests that take 100 ms of CPU time each, or that never end if they have no steps.
type troubledWorker struct {
	slowdown              float64
	killsLeft, kills, ran int
}

func (w *troubledWorker) Kills() int            { return w.kills }
func (w *troubledWorker) takeSlowdown() float64 { return w.slowdown }

func (w *troubledWorker) Replay(_ context.Context, tests []testcase.Test, _ ReplayOptions) (outcomes []testcase.Outcome, _ error) {
	for _, t := range tests {
		w.ran++
		kind := testcase.Returned
		if w.killsLeft > 0 {
			w.killsLeft, w.kills, kind = w.killsLeft-1, w.kills+1, testcase.Failed
		} else if len(t.Steps) == 0 || t.Timeout < time.Duration(max(w.slowdown, 1)*float64(100*time.Millisecond)) {
			kind = testcase.TimedOut
		}
		outcomes = append(outcomes, testcase.Outcome{Kind: kind})
	}
	return outcomes, nil
}

func TestATestIsNotBlamedForTheMachine(t *testing.T) {
	for name, c := range map[string]struct {
		worker troubledWorker
		runs   int
	}{
		"idle":   {troubledWorker{}, 2},
		"busy":   {troubledWorker{slowdown: 5}, 4},
		"killed": {troubledWorker{killsLeft: 1}, 3},
	} {
		p := &Patient{worker: &c.worker, stretch: 1}
		outcomes, err := p.Replay(t.Context(), []testcase.Test{{Steps: make([]testcase.Step, 1)}, {}}, ReplayOptions{Timeout: 250 * time.Millisecond})
		if err != nil || outcomes[0].Kind != testcase.Returned || outcomes[1].Kind != testcase.TimedOut || c.worker.ran != c.runs {
			t.Errorf("%s: %v and %v after %d runs (%v); want a return and a timeout after %d", name, outcomes[0].Kind, outcomes[1].Kind, c.worker.ran, err, c.runs)
		}
	}
}
