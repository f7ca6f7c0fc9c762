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
	if err := b.pass(ctx, sure, jvm.ReplayOptions{Timeout: finishedTimeout, Isolate: len(writers) > 0 && len(sure) <= 200}); err != nil {
		return err
	}
	// Only a test that the interpreter could not finish may be slow, and there is only so much time for those.
	err := b.within(ctx, unsureTime, func(ctx context.Context) error {
		return b.pass(ctx, unsure, jvm.ReplayOptions{Timeout: unsureTimeout})
	})
	if err != nil {
		return err
	}

	usable := func(list []*observation) []*observation {
		return slices.DeleteFunc(slices.Clone(list), func(o *observation) bool { return o.replays == 0 || !isComplete(o.outcome) })
	}
	backwards := usable(all)
	slices.Reverse(backwards)
	if err := b.pass(ctx, backwards, jvm.ReplayOptions{Timeout: finishedTimeout}); err != nil {
		return err
	}
	var orders [][]*observation
	if len(writers)+len(unsure) > 0 {
		orders = append(orders, slices.Concat(usable(all), usable(all)))
	}
	for _, writer := range usable(writers[:min(len(writers), maxWriterPasses)]) {
		readers := slices.DeleteFunc(usable(all), func(o *observation) bool { return o.writesStatics })
		orders = append(orders, slices.Concat([]*observation{writer}, readers, usable(writers)))
	}
	err = b.within(ctx, orderTime, func(ctx context.Context) error {
		for _, order := range orders {
			if err := b.pass(ctx, usable(order), jvm.ReplayOptions{Timeout: finishedTimeout}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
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

// within runs replays that a hurried suite may leave unfinished.
func (b *builder) within(ctx context.Context, limit time.Duration, replays func(context.Context) error) error {
	if b.Hurried {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	if err := replays(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}
