package jvm

import (
	"context"
	"fmt"
	"time"

	"clew/internal/testcase"
)

// A batch is the progress of one call of Replay, which may take several JVMs.
type batch struct {
	tests    []testcase.Test
	opts     ReplayOptions
	outcomes []testcase.Outcome
}

func (b *batch) done() bool { return len(b.outcomes) == len(b.tests) }

// run replays the remaining tests until they are done or the JVM is no longer fit for use.
func (b *batch) run(ctx, life context.Context, jvm *process) (fit bool, err error) {
	silence := time.NewTimer(0)
	defer silence.Stop()
	for pending, resume := 0, false; !b.done(); pending-- {
		if pending == 0 {
			var request []byte
			request, pending = encodeBatch(b.tests[len(b.outcomes):], b.opts, resume)
			jvm.send(request)
			resume = true
		}
		limit := b.opts.limitOf(b.tests[len(b.outcomes)])
		silence.Reset(limit + silenceLimit)
		// A JVM that is dead or frozen cannot say which step it was at.
		next, outcome := restart, testcase.Outcome{Kind: testcase.TimedOut, Step: len(b.tests[len(b.outcomes)].Steps) - 1}
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-silence.C:
		case frame, alive := <-jvm.replies:
			if life.Err() != nil {
				return false, ErrClosed
			}
			if !alive {
				// It may have died of an earlier test's thread, or between batches.
				next = restartAndRetry
				outcome.Kind, outcome.Reason = testcase.Failed, fmt.Sprintf("kills the JVM (%v)", jvm.cmd.ProcessState)
			} else if next, outcome, err = decodeReply(frame); err != nil {
				return false, err
			}
		}
		if outcome.Kind == testcase.TimedOut {
			outcome.Reason = fmt.Sprintf("runs longer than %v", limit)
		}
		if next != restartAndRetry || !jvm.used {
			b.outcomes = append(b.outcomes, outcome)
		}
		jvm.used = true
		if next != goOn {
			return false, nil
		}
	}
	return true, nil
}
