package diff

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/input/shrink"
	"clew/internal/java/javatype"
	"clew/internal/jvm"
	"clew/internal/testcase"
	"clew/internal/verify"
)

// followUp shrinks a clue and takes it to the JVMs. If they bear it out, the method differs, on the input that it returns.
func (p *pair) followUp(ctx context.Context, m *Method, k *clue) *input.Input {
	p.onJVM.Lock()
	defer p.onJVM.Unlock()
	if !p.isWanted(m, k.name()) {
		return nil // Another worker came first.
	}
	if k.basis == unfinished && !p.differsOnJVMs(ctx, m, k) {
		return nil
	}
	name := k.name()
	// The simpler input may differ only in the interpreter.
	for _, k := range slices.Compact([]*clue{p.shrink(ctx, m, k), k}) {
		p.runBoth(ctx, k.in, k.limits)
		if p.isFickle(k.in) {
			name = fickle
			break
		}
		if d := p.confirm(ctx, m, k); d != nil {
			p.Log.Debug("differs", "method", m.Name, "test", d.Test, "old", d.Old, "new", d.New)
			p.mutex.Lock()
			defer p.mutex.Unlock()
			m.Difference = d
			if m.claim != nil {
				p.proof.Drop(m.claim)
			}
			p.advances++
			return k.in
		}
	}
	p.Log.Debug("a difference is not borne out", "method", m.Name, "clue", name, "input", k.in)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	m.refuted[name]++
	if p.old.Result().Varies || p.Result().Varies {
		m.refuted[unsteady]++
	}
	return nil
}

// differsOnJVMs tries an input that the interpreter cannot finish, unless its method has had many such. It completes the clue.
func (p *pair) differsOnJVMs(ctx context.Context, m *Method, k *clue) bool {
	if m.unfinished >= maxUnfinished || p.budget.IsSpent() {
		return false
	}
	m.unfinished++
	test := k.in.Test()
	test.Checks = textChecks(test)
	before, after := p.replay(ctx, verify.Replayer.Replay, test, 1, jvm.ReplayOptions{Timeout: unsureTimeout})
	if before == nil || before[0].Kind == testcase.TimedOut || after[0].Kind == testcase.TimedOut || before[0].Kind == testcase.Blocked {
		m.unfinished += maxUnfinished / 4
		return false
	}
	was, is := before[0], after[0]
	if !areComparable(test, was, is) {
		return false
	}
	for k.aspect = range LastCheck {
		if k.aspect.differs(test, was, is) {
			return true
		}
	}
	for i := range min(len(was.Checks), len(is.Checks)) {
		if was.Kind == testcase.Returned && was.Checks[i].Contradicts(is.Checks[i]) && !identityHash.MatchString(was.Checks[i].Name()) {
			k.aspect, k.shown = LastCheck, test.Checks[i:i+1]
			return !p.receiverDiffersBefore(ctx, test)
		}
	}
	return false
}

// receiverDiffersBefore reports whether the text of a call's receiver differs without the call, which is then not the cause.
func (p *pair) receiverDiffersBefore(ctx context.Context, test testcase.Test) bool {
	receiver := test.Last().Receiver
	if receiver.Kind != testcase.Result {
		return false
	}
	setUp := testcase.Test{Steps: slices.Clone(test.Steps)}
	setUp.Steps[len(setUp.Steps)-1] = testcase.Step{Kind: testcase.Call, Member: toString(), Receiver: receiver}
	was, is := p.replay(ctx, verify.Replayer.Replay, setUp, 1, jvm.ReplayOptions{Timeout: unsureTimeout})
	return was == nil || was[0].Value.Contradicts(is[0].Value) && !identityHash.MatchString(was[0].Value.Name())
}

func toString() testcase.Member {
	return testcase.Member{Class: javatype.Object, Name: "toString", Desc: "()" + testcase.StringType}
}

var identityHash = regexp.MustCompile(`@[0-9a-f]{4,8}\b`)

// textChecks read the toString of a test's result and of its receiver. Only a run of the interpreter could find other observers.
func textChecks(t testcase.Test) (checks []testcase.Check) {
	add := func(root int) {
		checks = append(checks, testcase.Check{Root: root, Path: []testcase.Access{{Member: toString()}}})
	}
	call := t.Last()
	if call.Kind == testcase.New || call.Kind == testcase.Call && strings.Contains(call.Member.Desc, ")L") {
		add(len(t.Steps) - 1)
	}
	if call.Kind == testcase.Call && call.Receiver.Kind == testcase.Result {
		add(call.Receiver.Step)
	}
	return checks
}

const shrinkTime = time.Second

// shrink returns the simplest clue that it can find for a method.
func (p *pair) shrink(ctx context.Context, m *Method, k *clue) *clue {
	effort, replays := budget.StartShrinking(p.budget.Clock, min(p.budget.Time, shrinkTime)), 0
	keeps := func(in *input.Input) bool {
		if !effort.TakeRun() || ctx.Err() != nil {
			return false
		}
		next := &clue{in: in, basis: unfinished, limits: k.limits}
		if k.basis == unfinished {
			const maxReplays = 60
			replays++
			m.unfinished = 0
			if replays > maxReplays || !p.differsOnJVMs(ctx, m, next) {
				return false
			}
		} else {
			work := p.Meter.Work()
			was, is := p.runBoth(ctx, in, k.limits)
			next = p.clueOf(ctx, m, in, k.limits, hasEnded(was) && hasEnded(is) && p.leftOtherState())
			effort.Charge((p.Meter.Work() - work) / 2)
			if next == nil || next.basis > k.basis {
				return false
			}
		}
		k = next
		return true
	}
	shrink.Minimize(p.space, k.in, nil, keeps)
	return k
}

// The time limits of a test. One that the interpreter finished cannot hang, but the machine may be busy.
const finishedTimeout, unsureTimeout = 10 * time.Second, 500 * time.Millisecond

// EndlessTimeout is how long a JVM gets for a call that seems not to end.
const EndlessTimeout = 2 * time.Second

// repeats is how often a test that may depend on chance runs in a row.
const repeats = 10

// confirm returns the difference if each JVM shows one outcome every time, and the two differ. The pair's last runs must be of the clue.
func (p *pair) confirm(ctx context.Context, m *Method, k *clue) *Difference {
	was, is := p.old.Result(), p.Result()
	d := &Difference{Test: k.test(), Aspect: k.aspect, Cause: p.edits.causeOf(is, m.Edits)}
	d.Steady = !was.Varies && (hasEnded(was) || !was.ReadsWorld) // Only a run that ends can be tried in other worlds.
	opts := jvm.ReplayOptions{Timeout: finishedTimeout, Isolate: p.old.Machine.HasChangedStatics() || p.Machine.HasChangedStatics()}
	rounds, times := []replayFunc{verify.Replayer.Replay, verify.Replayer.Replay}, repeats
	switch {
	case k.basis == endless:
		rounds, times, opts.Timeout = rounds[:1], 1, EndlessTimeout
	case k.basis == finished:
		rounds, times = rounds[:1], 1
	case k.basis == unfinished || was.Varies || is.Varies || len(was.Foreign)+len(is.Foreign) > 0 || p.space.GivesHash(k.in.Target):
		// Some values are steady within a JVM, such as the hash of a class.
		rounds = append(rounds, verify.Replayer.ReplayFresh)
	}
	for i, replay := range rounds {
		before, after := p.replay(ctx, replay, d.Test, times, opts)
		if before == nil {
			return nil
		} else if i == 0 {
			d.Old, d.New = before[0], after[0]
		}
		d.Old, d.New = d.withCommonArguments(d.Old, before), d.withCommonArguments(d.New, after)
		if !areComparable(d.Test, d.Old, d.New) || !d.Aspect.differs(d.Test, d.Old, d.New) || d.varies(d.Old, before) || d.varies(d.New, after) {
			p.Log.Debug("replayed", "test", d.Test, "old", before, "new", after)
			return nil
		}
	}
	if hasEnded(was) {
		p.prepareTest(ctx, k, d)
	}
	return d
}

// withCommonArguments leaves open, in the calls that a difference is about, the arguments that vary in some replays, such as a time.
func (d *Difference) withCommonArguments(o testcase.Outcome, replays []testcase.Outcome) testcase.Outcome {
	if !d.isOfCalls() {
		return o
	}
	last := len(d.Test.Checks) - 1
	for _, other := range replays {
		if last >= min(len(o.Checks), len(other.Checks)) || len(o.Checks[last].Elems) != len(other.Checks[last].Elems) {
			continue
		}
		for i, call := range other.Checks[last].Elems {
			o.Checks[last].Elems[i].Elems = testcase.CommonArguments(o.Checks[last].Elems[i].Elems, call.Elems)
		}
	}
	return o
}

// varies reports whether some replays of one version differ from its first in what the difference is about.
func (d *Difference) varies(first testcase.Outcome, replays []testcase.Outcome) bool {
	return slices.ContainsFunc(replays, func(o testcase.Outcome) bool {
		return o.Step != first.Step || Ending.differs(d.Test, first, o) || d.Aspect.differs(d.Test, first, o)
	})
}

// areComparable reports whether both versions got as far as a test's call, and nothing but their own code decided how that ended.
func areComparable(test testcase.Test, was, is testcase.Outcome) bool {
	hasCalled := func(o testcase.Outcome) bool {
		return o.Kind == testcase.Returned || o.Kind != testcase.Blocked && o.Step == len(test.Steps)-1
	}
	// The test was made for the new version. So a class or a member that is missing there is one that its own code needs.
	isBroken := is.Kind == testcase.Failed && (strings.HasPrefix(is.Reason, "java.lang.") || strings.Contains(is.Reason, "class"))
	return hasCalled(was) && hasCalled(is) && was.Kind != testcase.Failed && (is.Kind != testcase.Failed || isBroken)
}

// A replayFunc is a method of a [verify.Replayer].
type replayFunc func(verify.Replayer, context.Context, []testcase.Test, jvm.ReplayOptions) ([]testcase.Outcome, error)

// replay runs a test so many times on each version. It returns nil if a JVM fails, which ends the comparison.
func (c *comparison) replay(ctx context.Context, on replayFunc, test testcase.Test, times int, opts jvm.ReplayOptions) (was, is []testcase.Outcome) {
	tests := slices.Repeat([]testcase.Test{test}, times)
	var both errgroup.Group
	both.Go(func() (err error) {
		was, err = on(c.OldJVM, ctx, tests, opts)
		return err
	})
	both.Go(func() (err error) {
		is, err = on(c.Verify.JVM, ctx, tests, opts)
		return err
	})
	err := both.Wait()
	if err == nil {
		return was, is
	} else if ctx.Err() == nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.err = err
	}
	return nil, nil
}
