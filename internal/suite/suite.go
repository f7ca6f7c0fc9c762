// Package suite turns a search's findings into test cases.
//
// Each finding that is picked becomes a candidate, and goes through these stages, on the workers that the search has warmed:
//
//  1. Selection picks few findings that together cover every goal and show every kind of ending (selection.go).
//  2. Shrinking simplifies each in the interpreter, while it still does what it was picked for (shrink.go).
//  3. Package sharpen adds the tests and the checks that kill mutants (sharpen.go).
//  4. A real JVM replays them all, in several orders and under changed conditions (replay.go), and with the
//     fixture that restores the shared state which they change (fixture.go).
//  5. The oracles come from those replays alone (oracle.go). A test whose ending varies is dropped, and a
//     value that varies is not asserted.
package suite

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/observe"
	"clew/internal/input/shrink"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/jvm"
	"clew/internal/platform/cpu"
	"clew/internal/suite/blame"
	"clew/internal/suite/contract"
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
	// Restate, if not nil, offers cases that read better than the given one, the best first.
	Restate func(testcase.Case) []testcase.Case
	// Manual, which only a realistic Space needs, tells which exceptions are documented.
	Manual *blame.Manual
	// Minimize keeps only the tests that add coverage or a kind of outcome.
	Minimize bool
	// OnlyCoverage drops even the tests that add a kind of outcome, but for possible bugs.
	OnlyCoverage bool
	Mutation     Mutation
	// Laws are those to search for breaches of. Each breach gets a disabled test.
	Laws []*input.Law
	// SeeksHazards adds a disabled case for each overflow and endless loop that it finds.
	SeeksHazards bool
	// Clock measures both Deadlines. It may be nil.
	Clock *cpu.Clock
	// Deadline is when the suite should be ready. To meet it, Build cuts short the shrinking and the choice of checks,
	// but no replay. If it is zero, nothing depends on the clock.
	Deadline time.Time
	// Cutoff, unless it is zero, is when the whole run must end, by the wall clock. A few seconds after that or after an
	// interrupt, Build leaves out the tests that the interpreter could not finish and that still lack replays.
	Cutoff time.Time
	Log    *slog.Logger
}

// A Mutation says how much to do about the subject's mutants.
type Mutation struct {
	// Mutants may be nil. Tests then get only the usual checks.
	Mutants *mutant.Set
	// Killed holds the mutants that tests written earlier kill. No test is kept for those.
	Killed cover.Set
	Seed   uint64
	// Deadline and MaxSteps end the search for killers. Zero is no limit.
	Deadline time.Time
	MaxSteps int64
}

// The most time that each stage may take when there is a deadline, and the least that any gets.
const (
	shrinkTime = 2 * time.Second
	checkTime  = 600 * time.Millisecond
	leastTime  = 150 * time.Millisecond
)

// timeFor returns the time for a stage that starts now: at most half of what is left. It is 0, no limit, if there is no deadline.
func (b *builder) timeFor(most time.Duration) time.Duration {
	if b.Deadline.IsZero() {
		return 0
	}
	return max(min(most, b.Clock.Until(b.Deadline)/2), leastTime)
}

// startStage starts a budget of so much time, or of no limit if that is 0.
func (b *builder) startStage(limit time.Duration) *budget.Budget {
	return budget.Start(budget.Limits{Time: limit, Clock: b.Clock})
}

// A Suite is the tests for a class.
type Suite struct {
	Cases []testcase.Case
	// Fixture is the global state that the cases change.
	Fixture testcase.Fixture
	// Kills lists, for each case, mutants that it kills in the interpreter. A mutant is in at most one list.
	Kills [][]int
	// Untried lists the mutants that there was no time to run the tests on.
	Untried []int
	// Probes are those that the cases fire, as far as the interpreter could follow them.
	Probes cover.Set
	// Own holds, for each case, the probes that its last call fires, and All those of its set-up and its checks too.
	Own, All []cover.Set
	// Omissions counts the tests that were left out, by cause.
	Omissions map[Omission]int
	// Late counts those that were left out because of the cutoff. Errors has the reasons of those that the JVM
	// could not run, such as a missing class.
	Late   int
	Errors []string
	// Compared counts the replays that could be compared with the interpreter's run, and Disagreements those that differed.
	Compared, Disagreements int
	// Took has the time of each stage. Selection counts as shrinking.
	Took struct{ Shrinking, Mutants, Replay time.Duration }
}

// An Omission is a cause for leaving out tests of a target.
type Omission struct {
	Reason string
	Target *input.Target
}

// Build makes the suite, on the workers that did the search. The end of ctx stops the search for mutants' killers, and acts as the cutoff.
// It fails only if the JVM cannot be used at all.
func Build(ctx context.Context, workers *worker.Pool, found *explore.Result, opts Options) (*Suite, error) {
	b := &builder{
		Options: opts, workers: workers, findings: found.Findings, spares: shrink.Spares{},
		selector: selector{assumed: opts.Coverage.Goals(nil), everyPath: !opts.Minimize, onlyCoverage: opts.OnlyCoverage},
		suite:    &Suite{Probes: found.Initialized.Clone(), Omissions: map[Omission]int{}},
	}
	interruptible, ctx := ctx, context.WithoutCancel(ctx)
	start := time.Now()
	b.freeKeptDefaults(ctx)
	for _, f := range found.Findings {
		if f.Grade != explore.Unsure {
			b.spares.Add(f.Input)
		}
	}
	broken, err := b.breakLaws(ctx, interruptible)
	if err != nil {
		return nil, err
	}
	candidates := b.pick(b.newCandidates(ctx))
	b.shrink(ctx, candidates)
	candidates = b.withoutPolluters(candidates)
	shrunk := time.Now()

	hazards := b.seekHazards(interruptible, found)
	candidates = b.sharpen(ctx, interruptible, candidates)
	if b.Space.Realistic {
		candidates = b.withoutRepeatedConstructors(candidates)
		b.noteConditions(ctx, candidates)
		b.weighCrashes(ctx, candidates)
	}
	b.replaysAlone = slices.ContainsFunc(b.workers.Workers, func(w *worker.Worker) bool { return w.Machine.DependsOnInitializerOrder(ctx) })
	sharpened := time.Now()

	b.hasTime = interruptible
	if !b.Cutoff.IsZero() {
		var cancel context.CancelFunc
		b.hasTime, cancel = context.WithDeadline(interruptible, b.Cutoff)
		defer cancel()
	}
	hazardous, candidates, err := b.confirmHazards(ctx, hazards, broken, b.withoutPins(ctx, candidates))
	if err != nil {
		return nil, err
	}
	if err := b.replay(ctx, b.withoutPolluters(candidates)); err != nil {
		return nil, err
	}
	if err := b.restate(ctx); err != nil {
		return nil, err
	}
	b.addDisabled(append(broken, hazardous...))
	took := &b.suite.Took
	took.Shrinking, took.Mutants, took.Replay = shrunk.Sub(start), sharpened.Sub(shrunk), time.Since(sharpened)
	return b.suite, nil
}

// A builder is the state of one call of [Build].
type builder struct {
	Options
	selector
	suite    *Suite
	workers  *worker.Pool
	findings []*explore.Finding
	spares   shrink.Spares
	breaches []*contract.Breach
	// replaysAlone says that each test must also be seen with no class initialized before it.
	replaysAlone bool
	// hasTime ends at the cutoff.
	hasTime context.Context
}

// A candidate is a finding on its way to becoming a case.
type candidate struct {
	explore.Finding
	// goals is all that it covers, and required what it was picked for. own leaves
	// out what only its set-up covers, unless that is required.
	goals, required, own cover.Set
	size                 int
	picked               bool
	// showsProperties marks the one test of a class's accessors.
	showsProperties bool
	// throwsOnPurpose is as in [vm.Run]. Only a realistic run notes it.
	throwsOnPurpose bool
	// suspicion says how likely its exception is to be a bug, as far as the interpreter can tell.
	suspicion blame.Level
	// kills lists the mutants that are credited to it.
	kills []int

	// sharpened is nil if the interpreter cannot finish the input.
	sharpened *sharpen.Test

	// The rest is from the interpreter's run of the final input.
	test      testcase.Test
	predicted testcase.Outcome
	// finished says that the interpreter ran the test and its checks to the end.
	finished bool
	// These are as in [vm.Run]. usesJVM says that the run left some calls to the JVM.
	varies, approximate, writesStatics, usesJVM bool
	readsEnvironment                            bool
	// readsDefault and keepsDefault are as [vm.Run.ReadsDefault] and [vm.Machine.MayKeepDefault].
	readsDefault, keepsDefault bool
	// readsWorld is too. common is then what its runs in all worlds have in common, and is nil if nothing need be left open.
	readsWorld bool
	common     *observe.Common
	// dependsOnChance says that the test ends in another way at some other time, or with other random numbers.
	dependsOnChance bool
	// passedFrom is where another class has thrown its exception on purpose, in a realistic Space.
	passedFrom vm.Place
	// isContrived says that it ends in an exception which only a malformed reply or an absurd number brings about.
	isContrived bool
	// races says that its set-up starts a thread.
	races bool
	// changes are those to shared state. touchesShared is also set if it only fills a cache of the user's.
	changes       vm.StaticChanges
	touchesShared bool
	// checkedProbes includes those that the checks fire.
	checkedProbes cover.Set
	conditions    []testcase.Condition
}

func (c *candidate) harm() observe.Harm { return observe.HarmOf(c.changes) }
