// Package suite turns a search's findings into test cases.
//
// It picks few findings that together show everything, shrinks each in the
// interpreter while it keeps what it was picked for, and replays the results on a
// real JVM. The assertions come from that replay alone. A test whose outcome
// changes with the order of the tests is dropped, and one whose value changes
// asserts nothing about the value.
package suite

import (
	"context"
	"log/slog"
	"time"

	"clew/internal/cover"
	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/jvm"
	"clew/internal/testcase"
)

// A Replayer runs tests on a JVM.
type Replayer interface {
	Replay(ctx context.Context, tests []testcase.Test, opts jvm.ReplayOptions) ([]testcase.Outcome, error)
}

// Options say how to build a suite.
type Options struct {
	Coverage *cover.Map
	Space    *input.Space
	JVM      Replayer
	// Printable returns the reason that a case cannot be written as Java, or nil.
	Printable func(testcase.Case) error
	// Minimize keeps only the tests that add coverage or a kind of outcome.
	Minimize bool
	// Deadline is when the suite should be ready. To meet it, Build cuts short the
	// shrinking and the replays that it can do without. If it is zero, nothing depends on the clock.
	Deadline time.Time
	Log      *slog.Logger
}

// The most time that each stage may take when there is a deadline.
const (
	shrinkTime = 2 * time.Second
	unsureTime = 2 * time.Second
	orderTime  = time.Second
)

// timeFor returns a stage's time: its limit, or half of what is left.
func (b *builder) timeFor(limit time.Duration) time.Duration {
	const least = 150 * time.Millisecond
	return max(min(limit, time.Until(b.Deadline)/2), least)
}

// A Suite is the tests for a class.
type Suite struct {
	Cases []testcase.Case
	// Probes are those that the cases fire, as far as the interpreter could follow them.
	Probes cover.Set
	// Omissions counts the tests that were left out, by cause.
	Omissions map[Omission]int
	// Compared counts the replays that could be compared with the interpreter's run, and Disagreements those that differed.
	Compared, Disagreements int
}

// An Omission is a cause for leaving out tests of a target.
type Omission struct {
	Reason string
	Target *input.Target
}

// Build makes the suite. It fails only if the JVM cannot be used at all.
func Build(ctx context.Context, found *explore.Result, opts Options) (*Suite, error) {
	b := &builder{Options: opts, suite: &Suite{Probes: found.Initialized.Clone(), Omissions: map[Omission]int{}}}
	start := time.Now()
	candidates := b.choose(b.withPrefixes(ctx, found.Findings, found.Executors[0]))
	b.spares = input.Spares{}
	for _, f := range found.Findings {
		if f.Grade != explore.Unsure {
			b.spares.Add(f.Input)
		}
	}
	chosen := time.Now()
	b.shrink(ctx, candidates, found.Executors)
	shrunk := time.Now()
	for _, c := range candidates {
		b.credit(c)
	}
	candidates = b.dropRedundant(candidates)
	arrange(candidates)
	if err := b.replay(ctx, candidates); err != nil {
		return nil, err
	}
	b.Log.Debug("suite stages", "choosing", chosen.Sub(start), "shrinking", shrunk.Sub(chosen), "replaying", time.Since(shrunk))
	return b.suite, nil
}

type builder struct {
	Options
	suite  *Suite
	spares input.Spares
}

// A candidate is a finding on its way to becoming a case.
type candidate struct {
	explore.Finding
	// goals is all that it covers, and duty what it was picked for. own leaves
	// out what only its set-up covers, unless that is its duty.
	goals, duty, own cover.Set
	size             int
	chosen           bool

	// The rest is from the interpreter's run of the final input.
	test                               testcase.Test
	predicted                          testcase.Outcome
	finished                           bool
	varies, approximate, writesStatics bool
}
