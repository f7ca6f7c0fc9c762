// Package suite turns a search's findings into test cases.
//
// It picks few findings that together show everything, and shrinks each in the
// interpreter while it keeps what it was picked for. Package sharpen adds the tests
// and checks that mutants call for. Then a real JVM replays them all, in several
// orders and under changed conditions, and the assertions come from that alone. A
// test whose ending changes is dropped, and a value that changes is not asserted.
package suite

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/jvm"
	"clew/internal/suite/sharpen"
	"clew/internal/testcase"
	"clew/internal/vm"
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
	// OnlyCoverage drops even the tests that add a kind of outcome.
	OnlyCoverage bool
	// Mutation needs only its Mutants, Seed and limits.
	Mutation Mutation
	// MayVary says that the subject uses a clock, chance or threads; see [MayVary].
	MayVary bool
	// Deadline is when the suite should be ready. To meet it, Build cuts short the shrinking, and leaves out
	// slow tests. It never skips a replay of a test that it keeps. If it is zero, nothing depends on the clock.
	Deadline time.Time
	Log      *slog.Logger
}

// The most time that each stage may take when there is a deadline.
const (
	shrinkTime = 2 * time.Second
	unsureTime = 2 * time.Second
	checkTime  = 600 * time.Millisecond
	leastTime  = 150 * time.Millisecond
)

// timeFor returns a stage's time: its limit, or half of what is left.
func (b *builder) timeFor(limit time.Duration) time.Duration {
	return max(min(limit, time.Until(b.Deadline)/2), leastTime)
}

// A Suite is the tests for a class.
type Suite struct {
	Cases []testcase.Case
	// Fixture is the global state that the cases change.
	Fixture testcase.Fixture
	// Survivors are the mutants that no test killed in the interpreter.
	Survivors []mutant.Mutant
	// Probes are those that the cases fire, as far as the interpreter could follow them.
	Probes cover.Set
	// Own holds, for each case, the probes that its last call fires, and All those of its set-up and its checks too.
	Own, All []cover.Set
	// Omissions counts the tests that were left out, by cause.
	Omissions map[Omission]int
	// Compared counts the replays that could be compared with the interpreter's run, and Disagreements those that differed.
	Compared, Disagreements int
	// Took has the time of each stage. Choosing counts as shrinking.
	Took struct{ Shrinking, Mutants, Replay time.Duration }
}

// An Omission is a cause for leaving out tests of a target.
type Omission struct {
	Reason string
	Target *input.Target
}

// Build makes the suite. If ctx ends, it only stops the search for mutants' killers. It fails only if the JVM cannot be used at all.
func Build(ctx context.Context, found *explore.Result, opts Options) (*Suite, error) {
	b := &builder{Options: opts, suite: &Suite{Probes: found.Initialized.Clone(), Omissions: map[Omission]int{}}}
	b.searching, ctx = ctx, context.WithoutCancel(ctx)
	start := time.Now()
	candidates := b.choose(ctx, b.withPrefixes(ctx, found.Findings, found.Executors[0]), found.Executors)
	b.spares = input.Spares{}
	for _, f := range found.Findings {
		if f.Grade != explore.Unsure {
			b.spares.Add(f.Input)
		}
	}
	b.shrink(ctx, candidates, found.Executors)
	candidates = b.withoutSpoilers(candidates)
	shrunk := time.Now()
	candidates = b.strengthen(ctx, found, candidates)
	arrange(candidates)
	b.addChecks(ctx, candidates, found.Executors)
	b.suite.Survivors = b.session.Survivors()
	b.replaysAlone = slices.ContainsFunc(found.Executors, func(e *input.Executor) bool { return e.Machine.DependsOnInitializerOrder(ctx) })
	strengthened := time.Now()
	if err := b.replay(ctx, b.withoutSpoilers(candidates)); err != nil {
		return nil, err
	}
	took := &b.suite.Took
	took.Shrinking, took.Mutants, took.Replay = shrunk.Sub(start), strengthened.Sub(shrunk), time.Since(strengthened)
	return b.suite, nil
}

type builder struct {
	Options
	suite   *Suite
	spares  input.Spares
	session *sharpen.Session
	// replaysAlone says that each test must also be seen with no class initialized before it.
	replaysAlone bool
	// searching ends when the user interrupts.
	searching context.Context
}

// A candidate is a finding on its way to becoming a case.
type candidate struct {
	explore.Finding
	// goals is all that it covers, and duty what it was picked for. own leaves
	// out what only its set-up covers, unless that is its duty.
	goals, duty, own cover.Set
	size             int
	chosen           bool

	// sharp is nil if the interpreter cannot finish the input.
	sharp *sharpen.Test

	// The rest is from the interpreter's run of the final input.
	test                                      testcase.Test
	predicted                                 testcase.Outcome
	finished                                  bool
	varies, approximate, writesStatics        bool
	usesJVM, readsEnvironment, dependsOnWorld bool
	// races says that its set-up starts a thread.
	races bool
	// changes are those to shared state. touchesShared is also set if it only fills a cache of the user's.
	changes       vm.StaticChanges
	touchesShared bool
	// checkedProbes includes those that the checks fire.
	checkedProbes cover.Set
}
