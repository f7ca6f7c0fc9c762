package suite

import (
	"context"
	"errors"
	"slices"
	"time"

	"clew/internal/jvm"
	"clew/internal/testcase"
)

// The time limits of one test on the JVM. A test that the interpreter finished cannot hang, but the machine may be busy.
const (
	finishedTimeout = 5 * time.Second
	unsureTimeout   = 400 * time.Millisecond
	// maxWriterPasses bounds the replays that each put one test which changes static state first.
	maxWriterPasses = 8
)

// An observation is what the JVM did with a candidate, over all its replays.
type observation struct {
	*candidate
	outcome testcase.Outcome
	replays int
	// valueVaries says that results differed, and courseVaries that the kind of outcome did.
	valueVaries, courseVaries bool
}

func (o *observation) see(outcome testcase.Outcome) {
	switch o.replays++; {
	case o.replays == 1 || !isComplete(outcome):
		o.outcome = outcome
	case !sameCourse(o.outcome, outcome):
		o.courseVaries = true
	case !o.outcome.Value.Equal(outcome.Value) || !slices.EqualFunc(o.outcome.After, outcome.After, testcase.Value.Equal):
		o.valueVaries = true
	}
}

func isComplete(o testcase.Outcome) bool {
	return o.Kind == testcase.Returned || o.Kind == testcase.Threw
}

func sameCourse(x, y testcase.Outcome) bool {
	return x.Kind == y.Kind && x.Step == y.Step && slices.Equal(x.Exception, y.Exception)
}

// replay runs the candidates in several orders, and adds those that hold up to the suite.
func (b *builder) replay(ctx context.Context, candidates []*candidate) error {
	var all, sure, unsure, writers []*observation
	for _, c := range candidates {
		o := &observation{candidate: c}
		if all = append(all, o); c.finished {
			sure = append(sure, o)
		} else {
			unsure = append(unsure, o)
		}
		if c.writesStatics {
			writers = append(writers, o)
		}
	}

	// The interpreter starts each run afresh, so only an isolated replay can be compared with it.
	// That loads a library anew for each test, so a hurried suite isolates only as many as it has time for.
	shared, start := sure, time.Now()
	for len(writers) > 0 && len(sure) <= 200 && len(shared) > 0 && (!b.Hurried || time.Since(start) < isolationTime) {
		n := min(len(shared), 4)
		if err := b.pass(ctx, shared[:n], jvm.ReplayOptions{Timeout: finishedTimeout, Isolate: true}); err != nil {
			return err
		}
		shared = shared[n:]
	}
	if err := b.pass(ctx, shared, jvm.ReplayOptions{Timeout: finishedTimeout}); err != nil {
		return err
	}
	limited := ctx
	if b.Hurried {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, unsureTime)
		defer cancel()
	}
	if err := b.pass(limited, unsure, jvm.ReplayOptions{Timeout: unsureTimeout}); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}

	usable := func(list []*observation) []*observation {
		return slices.DeleteFunc(slices.Clone(list), func(o *observation) bool { return o.replays == 0 || !isComplete(o.outcome) })
	}
	backwards := usable(all)
	slices.Reverse(backwards)
	orders := [][]*observation{backwards}
	if len(writers)+len(unsure) > 0 {
		orders = append(orders, slices.Concat(usable(all), usable(all)))
	}
	for _, writer := range usable(writers[:min(len(writers), maxWriterPasses)]) {
		readers := slices.DeleteFunc(usable(all), func(o *observation) bool { return o.writesStatics })
		orders = append(orders, slices.Concat([]*observation{writer}, readers, usable(writers)))
	}
	for _, order := range orders {
		if err := b.pass(ctx, usable(order), jvm.ReplayOptions{Timeout: finishedTimeout}); err != nil {
			return err
		}
	}
	for _, o := range all {
		b.judge(o)
	}
	return nil
}

func (b *builder) pass(ctx context.Context, order []*observation, opts jvm.ReplayOptions) error {
	if len(order) == 0 {
		return nil
	}
	tests := make([]testcase.Test, len(order))
	for i, o := range order {
		tests[i] = o.test
	}
	outcomes, err := b.JVM.Replay(ctx, tests, opts)
	for i, outcome := range outcomes {
		order[i].see(outcome)
	}
	return err
}
