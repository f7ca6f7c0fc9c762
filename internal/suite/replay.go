package suite

import (
	"context"
	"errors"
	"slices"
	"time"

	"clew/internal/input/observe"
	"clew/internal/jvm"
	"clew/internal/testcase"
)

// The time limits of one test on the JVM. A test that the interpreter finished cannot hang. On a busy machine, [jvm.Patient] stretches them all.
const (
	finishedTimeout = 5 * time.Second
	// unsureTimeout is for a test that the interpreter could not finish.
	unsureTimeout = 400 * time.Millisecond
	// varyingTimeout is for a test that finished, but may take another course on a JVM.
	varyingTimeout = time.Second
	// slowTimeout is for one that passed the interpreter's limit on steps. It is short, since users will run the test often.
	slowTimeout = 250 * time.Millisecond
	// maxWriterPasses bounds the replays that each put one test which changes static state first.
	maxWriterPasses = 8
	// overtime is how long a pass over the tests that the interpreter could not finish may go on after the cutoff.
	overtime = 2 * time.Second
	// repeats is how often a test that may depend on chance or timing is run again.
	repeats = 20
)

// The usual conditions of a replay, and two that are unlike those and unlike each other. The Turkish locale has its
// own upper and lower case, digits and calendar. The zones are on either side of UTC, and not by whole hours.
var (
	usual   = jvm.ReplayOptions{Timeout: finishedTimeout}
	turkish = jvm.ReplayOptions{Timeout: finishedTimeout, Locale: "tr-TR-u-ca-buddhist-nu-arab", TimeZone: "Pacific/Chatham", NoAssertions: true}
	german  = jvm.ReplayOptions{Timeout: finishedTimeout, Locale: "de-DE", TimeZone: "America/St_Johns"}
)

// An observation is what the JVM did with a candidate, over all its replays.
type observation struct {
	*candidate
	outcome testcase.Outcome
	replays int
	// valueVaries says that results differed, and endingVaries that the exception, or the calls on mocks, did.
	valueVaries, endingVaries bool
	// fullySeen says that the interpreter has seen each look at the surroundings that matters. The JVM's guard also
	// reports those of a logging library, and of other libraries that set themselves up.
	fullySeen bool
	// wasNull says that the result was null in some replay.
	wasNull bool
	// checkVaries holds the checks whose values differed.
	checkVaries map[int]bool
	// checksStatus says that its last check is of an exception's HTTP status, which is as steady as the exception itself.
	checksStatus bool
	// disturbs holds the JVM's settings that it changes.
	disturbs testcase.Settings
	// replaysNeeded counts the replays that it still needs, and unrestored says that no fixture puts back what it changes.
	replaysNeeded int
	unrestored    bool
}

// see adds the outcome of one more replay.
func (o *observation) see(outcome testcase.Outcome) {
	o.replaysNeeded = max(0, o.replaysNeeded-1)
	o.disturbs |= outcome.Disturbs
	if outcome.Varies && !o.fullySeen {
		o.varies, o.usesJVM = true, true
	}
	o.sortCalls(outcome)
	if o.common != nil && isComplete(outcome) {
		outcome = o.common.Mask(outcome)
	}
	outcome = o.servedOutcome(outcome)
	o.wasNull = o.wasNull || outcome.Value.Kind == testcase.Null
	o.replays++
	switch {
	case o.replays == 1 || !isComplete(outcome):
		o.outcome = outcome
	case !sameEnding(o.outcome, outcome):
		o.endingVaries = o.endingVaries || !o.differsOnlyInCounts(outcome)
	default:
		o.valueVaries = o.valueVaries || !o.outcome.Value.Equal(outcome.Value) || !slices.EqualFunc(o.outcome.After, outcome.After, testcase.Value.Equal)
		for i, call := range outcome.Calls {
			o.outcome.Calls[i].Args = testcase.CommonArguments(o.outcome.Calls[i].Args, call.Args)
		}
		for i, value := range outcome.Checks {
			o.checkVaries[i] = o.checkVaries[i] || !value.Equal(o.outcome.Checks[i])
		}
	}
}

// differsOnlyInCounts reports whether a replay ends as the first did, but for how often chance makes it call each method of
// a mock. That does no harm to a test that checks nothing.
func (o *observation) differsOnlyInCounts(outcome testcase.Outcome) bool {
	calls := outcome.Calls
	outcome.Calls = o.outcome.Calls
	return o.readsWorld && o.varies && len(o.test.Checks) == 0 && sameEnding(o.outcome, outcome) && observe.CallSameMethods(o.outcome.Calls, calls)
}

func (o *observation) failsAssertion() bool {
	return slices.Contains(o.outcome.Exception, "java/lang/AssertionError")
}

func isComplete(o testcase.Outcome) bool {
	return o.Kind == testcase.Returned || o.Kind == testcase.Threw
}

// sameEnding reports whether two replays differ in nothing but values.
func sameEnding(x, y testcase.Outcome) bool {
	return x.Kind == y.Kind && x.Step == y.Step && slices.Equal(x.Exception, y.Exception) &&
		slices.EqualFunc(x.Calls, y.Calls, func(a, b testcase.MockCall) bool { return a.Mock == b.Mock && a.Is(b.Name, b.Desc) })
}

// replay runs the candidates in several orders, and adds those that hold up to the suite.
func (b *builder) replay(ctx context.Context, candidates []*candidate) error {
	var all, sure, unsure []*observation
	fixesDefaults := b.fixDefaults(candidates)
	for _, c := range candidates {
		if b.Space.GivesHash(c.Input.Target) {
			c.compareHashes()
		}
		o := &observation{candidate: c, checkVaries: map[int]bool{}, fullySeen: c.finished && b.Space.Realistic}
		c.varies = c.varies || !c.finished && (c.readsWorld || b.mayVary(c.test))
		all = append(all, o)
		if c.dependsOnChance {
			continue
		}
		if !c.finished && c.Slow {
			c.test.Timeout = slowTimeout
		} else if c.finished && (c.varies || c.readsWorld) && !c.usesJVM {
			c.test.Timeout = varyingTimeout
		}
		if c.finished {
			sure = append(sure, o)
		} else {
			unsure = append(unsure, o)
		}
	}

	if err := b.pass(ctx, sure, usual); err != nil {
		return err
	}
	// Only a test that the interpreter could not finish may be slow.
	if err := b.passUntilCutoff(ctx, unsure, jvm.ReplayOptions{Timeout: unsureTimeout}); err != nil {
		return err
	}
	if err := b.pass(ctx, checkStatuses(all), usual); err != nil {
		return err
	}
	backwards := slices.DeleteFunc(usable(all), (*observation).failsAssertion)
	slices.Reverse(backwards)
	if err := b.pass(ctx, backwards, turkish); err != nil {
		return err
	}
	again := usable(all)
	if len(unsure) > 0 || slices.ContainsFunc(all, func(o *observation) bool { return o.writesStatics || o.test.CapturesOutput() }) {
		again = slices.Concat(again, again)
	}
	if err := b.pass(ctx, again, german); err != nil {
		return err
	}
	// The interpreter starts each run afresh. So a test that the JVM runs otherwise may depend on the tests before it.
	alone := slices.DeleteFunc(usable(sure), func(o *observation) bool { return o.varies || o.agrees() })
	if b.replaysAlone {
		b.Log.Debug("replaying each test alone, since the order of initializers matters")
		alone = usable(all)
	}
	if err := b.pass(ctx, alone, jvm.ReplayOptions{Timeout: finishedTimeout, Isolate: true}); err != nil {
		return err
	}

	if err := b.repeat(ctx, sure, unsure); err != nil {
		return err
	}
	if err := b.tryFixture(ctx, all); err != nil {
		return err
	}
	if fixesDefaults {
		b.suite.Fixture.Settings |= testcase.FixedDefaults
	}
	var withFewerChecks []int
	for _, o := range all {
		lostChecks := b.addCase(o)
		if lostChecks {
			withFewerChecks = append(withFewerChecks, len(b.suite.Cases)-1)
		}
	}
	return b.confirm(ctx, withFewerChecks)
}

// replayAfterWriters replays the tests that only read shared state after each of those that change it, which it returns.
func (b *builder) replayAfterWriters(ctx context.Context, sure []*observation) (writers []*observation, err error) {
	var readers []*observation
	// Tests that change the same places form a group, and so do those that only fill caches.
	var groups []string
	for _, o := range usable(sure) {
		if !o.touchesShared {
			readers = append(readers, o)
			continue
		}
		writers = append(writers, o)
		if !slices.Contains(groups, o.changedPlaces()) {
			groups = append(groups, o.changedPlaces())
		}
	}
	for _, group := range groups[:min(len(groups), maxWriterPasses)] {
		var order []*observation
		for _, writer := range writers {
			// What one writer of a group leaves, the next may undo, so each is followed by the readers.
			if writer.changedPlaces() == group && (group == "" || len(order) < maxWriterPasses*len(readers)) {
				order = append(order, writer)
				if group != "" {
					order = append(order, readers...)
				}
			}
		}
		if err := b.pass(ctx, usable(slices.Concat(order, readers, writers)), usual); err != nil {
			return nil, err
		}
	}
	return writers, nil
}

// repeat replays tests after those that change shared state, and replays many times those that may depend on chance.
// The tests that the interpreter finished are quick, so the clock never cuts their replays short.
func (b *builder) repeat(ctx context.Context, sure, unsure []*observation) error {
	varying := slices.DeleteFunc(usable(sure), func(o *observation) bool { return !o.varies && !o.readsWorld || o.usesJVM })
	writers, err := b.replayAfterWriters(ctx, sure)
	if err != nil {
		return err
	}
	if err := b.pass(ctx, repeated(usable(varying)), usual); err != nil {
		return err
	}

	// Nothing is known of what an unsure test does after the point where the interpreter stopped. Those that are
	// not slow go first, and each gets all its replays in a row, so that as many as possible have had them at the cutoff.
	var quick, slow []*observation
	for _, o := range usable(unsure) {
		o.replaysNeeded = repeats
		if o.Slow && !o.varies {
			o.replaysNeeded = min(len(writers), 1)
		}
		if o.Slow {
			slow = append(slow, slices.Repeat([]*observation{o}, o.replaysNeeded)...)
		} else {
			quick = append(quick, slices.Repeat([]*observation{o}, o.replaysNeeded)...)
		}
	}
	if len(quick)+len(slow) == 0 {
		return nil
	}
	return b.passUntilCutoff(ctx, slices.Concat(usable(writers), quick, slow), usual)
}

// confirm replays cases that have lost some of their checks, since the others may have depended on a side effect of those.
func (b *builder) confirm(ctx context.Context, indexes []int) error {
	if len(indexes) == 0 {
		return nil
	}
	var tests []testcase.Test
	for _, i := range indexes {
		tests = append(tests, b.suite.Cases[i].Test)
	}
	outcomes, err := b.JVM.Replay(ctx, tests, usual)
	for j, outcome := range outcomes {
		if c := &b.suite.Cases[indexes[j]]; !confirms(c, outcome) {
			c.Test.Checks, c.Outcome.Checks = nil, nil
		}
	}
	return err
}

// confirms reports whether a replay has read the values that a case asserts.
func confirms(c *testcase.Case, outcome testcase.Outcome) bool {
	for i, check := range c.Test.Checks {
		if i >= len(outcome.Checks) || check.Kind != testcase.OfCalls && !c.Outcome.Checks[i].Equal(observe.Mask(c.Outcome.Checks[i], outcome.Checks[i])) {
			return false
		}
	}
	return true
}

func testsOf(order []*observation) []testcase.Test {
	tests := make([]testcase.Test, len(order))
	for i, o := range order {
		tests[i] = o.test
	}
	return tests
}

// pass replays some tests once, in order.
func (b *builder) pass(ctx context.Context, order []*observation, opts jvm.ReplayOptions) error {
	if len(order) == 0 {
		return nil
	}
	outcomes, err := b.JVM.Replay(ctx, testsOf(order), opts)
	for i, outcome := range outcomes {
		order[i].see(outcome)
	}
	return err
}

// usable leaves out the tests that have no outcome to confirm.
func usable(list []*observation) []*observation {
	return slices.DeleteFunc(slices.Clone(list), func(o *observation) bool { return o.replays == 0 || !isComplete(o.outcome) || o.endingVaries })
}

// passUntilCutoff is a pass that is left unfinished if it goes on for too long after the cutoff.
func (b *builder) passUntilCutoff(ctx context.Context, order []*observation, opts jvm.ReplayOptions) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.hasTime, func() { time.AfterFunc(overtime, cancel) })()
	if err := b.pass(ctx, order, opts); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
