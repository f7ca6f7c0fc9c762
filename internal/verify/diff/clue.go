package diff

import (
	"context"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/observe"
	"clew/internal/java/cover"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A clue is a difference that the interpreter has seen, or an input that only a JVM can compare.
type clue struct {
	in     *input.Input
	aspect Aspect
	// readings end in the one that differs, for the aspect LastCheck.
	readings []observe.Reading
	// shown takes their place for an input that the interpreter cannot finish.
	shown  []testcase.Check
	limits vm.Limits
	basis  basis
}

// A basis says how far the interpreter could follow an input.
type basis uint8

const (
	// finished means that it ended on both versions, and depended on nothing else.
	finished basis = iota
	// varying means that it ended on both, and read a clock, a random number or the like.
	varying
	// endless means that it ended on one version, and on the other not in many times as many steps.
	endless
	unfinished
)

func (k *clue) test() testcase.Test {
	t := observe.Checked(k.in, k.readings)
	t.Checks = append(t.Checks, k.shown...)
	return t
}

// name tells a method's clues apart, so that those which keep coming to nothing can be passed over.
func (k *clue) name() string {
	name := string([]byte{'0' + byte(k.basis), '0' + byte(k.aspect)})
	if n := len(k.readings); n > 0 {
		name += k.readings[n-1].Name()
	}
	return name
}

const (
	// firstSteps is the limit for most runs, and lastSteps that for one which may be slow, not endless.
	firstSteps, lastSteps = 100_000, 10_000_000
	// maxRefuted is how often a kind of clue may come to nothing, and maxUnfinished how many inputs of a method go to the JVMs unseen.
	maxRefuted, maxUnfinished = 3, 200
	// fickle names the clues that need a double to give two answers to one question.
	fickle = "fickle"
	// unsteady names, beside their own names, those that read what no world simulates.
	unsteady = "unsteady"
)

// examine runs an input on both versions, keeps it if it gets somewhere new, and follows it up if they seem to differ.
func (p *pair) examine(ctx context.Context, in *input.Input) {
	t := p.targets[in.Target.Index]
	m, limits := t.method, vm.Limits{Steps: firstSteps}
	was, is := p.runBoth(ctx, in, limits)
	if (was.Status == vm.Cut || is.Status == vm.Cut) && p.deservesMoreSteps(m, was.Status != is.Status) {
		limits.Steps = lastSteps
		was, is = p.runBoth(ctx, in, limits)
	}
	if was.Status == vm.Interrupted || is.Status == vm.Interrupted {
		return
	}
	at := elsewhere
	if p.edits.runBy(is, m.Edits) != nil {
		at = runsEdit
	}
	mayDiffer := p.note(m, was, is) && p.leftOtherState()
	if mayDiffer {
		at = leavesOtherState
	}
	p.keep(t, is, at)
	if k := p.clueOf(ctx, m, in, limits, mayDiffer); k != nil {
		if differing := p.followUp(ctx, m, k); differing != nil {
			p.lend(ctx, differing)
		}
	}
}

// lend tries the other open methods on the objects of an input that differs, as its call has left them.
func (p *pair) lend(ctx context.Context, differing *input.Input) {
	const tries = 6
	if p.space.Exact {
		return
	}
	for _, t := range p.targets {
		for range tries {
			p.mutex.Lock()
			isOpen := t.method.isOpen()
			p.mutex.Unlock()
			if isOpen && ctx.Err() == nil && !p.budget.IsSpent() {
				p.examine(ctx, p.fuzzer.Borrow(t.Target, differing))
			}
		}
	}
}

func (p *pair) runBoth(ctx context.Context, in *input.Input, limits vm.Limits) (was, is *execute.Result) {
	was, is = p.old.Run(ctx, in, limits), p.Run(ctx, in, limits)
	p.Meter.ChargeRun(was.Steps, false)
	return was, is
}

// deservesMoreSteps lets ever fewer of a method's runs go on past the first limit, unless most that end are slow. It lets more of
// those go on that only one version finds slow.
func (p *pair) deservesMoreSteps(m *Method, isOneSided bool) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	m.slow++
	return m.slow&(m.slow-1) == 0 && m.slow%3 == 1 || m.slowButEnded > m.quick || isOneSided && m.refuted[(&clue{basis: endless}).name()] < maxRefuted && p.Rand.IntN(4) == 0
}

func hasEnded(r *execute.Result) bool { return r.Status == vm.Finished && r.Called }

// note records what two runs cover, or else what stopped one. It reports whether both have ended.
func (p *pair) note(m *Method, was, is *execute.Result) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case hasEnded(was) && hasEnded(is):
		if is.Steps > firstSteps {
			m.slowButEnded++
		} else if is.Thrown == nil {
			m.quick++
		}
		if m.ranOnBoth == nil {
			m.ranOnBoth = cover.NewSet(p.edits.coverage.Probes())
		}
		if m.ranOnBoth.Union(is.Probes) && p.edits.runBy(is, m.Edits) != nil {
			m.hasRunEdit = true
			p.advances++
		}
		return true
	case is.Status == vm.Unsupported && is.Called:
		m.obstacles[is.Reason] = true
	case was.Status == vm.Unsupported && is.Status != vm.Unsupported && m.ranOnBoth == nil:
		m.obstacles[was.Reason+" in the old version"] = true
	}
	return false
}

// leftOtherState reports whether the last two runs, which have both ended, may have left anything different.
func (p *pair) leftOtherState() bool {
	was, is := p.old.Result(), p.Result()
	isSameCall := func(a, b execute.MockCall) bool {
		return a.Method.Step == b.Method.Step && a.Method.Key == b.Method.Key
	}
	return observe.Digest(p.old.Executor) != observe.Digest(p.Executor) || !slices.EqualFunc(was.Mocks.Calls, is.Mocks.Calls, isSameCall) ||
		was.WritesStatics && p.old.Machine.HasChangedStatics() || is.WritesStatics && p.Machine.HasChangedStatics()
}

// clueOf compares the last two runs. It may make more. mayDiffer says that both have ended, and may have left other state.
func (p *pair) clueOf(ctx context.Context, m *Method, in *input.Input, limits vm.Limits, mayDiffer bool) *clue {
	was, is := p.old.Result(), p.Result()
	k := &clue{in: in, limits: limits}
	isWanted := func(suffix string) bool { return p.isWanted(m, k.name()+suffix) }
	switch {
	case !was.Called && was.Status == vm.Finished, !is.Called && is.Status == vm.Finished, was.Refused, is.Refused:
		return nil // What a set-up does is a matter for the methods that it calls.
	case was.Status == vm.Unsupported || is.Status == vm.Unsupported:
		k.basis = unfinished
	case hasEnded(was) && isEndless(is, was, limits), hasEnded(is) && isEndless(was, is, limits):
		k.basis = endless
	case was.Status == vm.Cut && is.Status == vm.Cut && p.isAlwaysSlow(m):
		k.basis = unfinished
	case !mayDiffer:
		return nil
	case was.Varies || is.Varies || was.ReadsWorld || is.ReadsWorld || len(was.Foreign)+len(is.Foreign) > 0 || p.space.GivesHash(in.Target):
		k.basis = varying
	}
	if p.isFickle(in) && !p.isWanted(m, fickle) || k.basis == varying && (was.Varies || is.Varies) && !p.isWanted(m, unsteady) {
		return nil
	}
	if k.basis >= endless {
		if !isWanted("") {
			return nil
		}
		return k
	}

	before, after := p.old.Outcome(), p.Outcome()
	for k.aspect = range LastCheck {
		if k.aspect.differs(testcase.Test{}, before, after) && isWanted("") {
			return k
		}
	}
	k.aspect = LastCheck
	if before.Ending() != after.Ending() {
		return nil
	}
	limits.Steps = 2*max(was.Steps, is.Steps) + firstSteps
	k.readings = observe.Contrast(ctx, p.old, p.current, in, limits, isWanted)
	p.Meter.Charge(4 * (was.Steps + is.Steps))
	if k.readings == nil {
		return nil
	}
	return k
}

// isEndless reports whether a run has passed the limit on the stack, or that on steps when the other version needed far fewer.
func isEndless(r, other *execute.Result, limits vm.Limits) bool {
	const factor = 100
	return r.Status == vm.Cut && r.Called && (r.Steps < limits.Steps || limits.Steps == lastSteps && other.Steps < lastSteps/factor)
}

// isAlwaysSlow reports whether many of a method's inputs have been too slow for the interpreter, and none has run an edit. A JVM is faster.
func (p *pair) isAlwaysSlow(m *Method) bool {
	const many = 16
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return m.slow > many && !m.hasRunEdit
}

func (p *pair) isWanted(m *Method, name string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return m.Difference == nil && m.refuted[name] < maxRefuted
}

// differs reports whether two outcomes of a test differ in an aspect.
func (a Aspect) differs(test testcase.Test, was, is testcase.Outcome) bool {
	if was.Kind != is.Kind || was.Ending() != is.Ending() {
		return a == Ending
	}
	switch a {
	case Result:
		return was.Value.Contradicts(is.Value)
	case Arguments:
		return ChangedArgument(test, was, is) >= 0
	case LastCheck:
		last := len(test.Checks) - 1
		return last >= 0 && last < min(len(was.Checks), len(is.Checks)) && observe.Contradict(test.Checks[last], was.Checks[last], is.Checks[last])
	case Ending:
	}
	return false
}

// ChangedArgument returns the position of an array that two runs of a test have left with different elements, or -1.
func ChangedArgument(test testcase.Test, was, is testcase.Outcome) int {
	for i := range max(len(was.After), len(is.After)) {
		if x, y := ArgumentAfter(test, was, i), ArgumentAfter(test, is, i); x.Kind == testcase.Array && y.Kind == testcase.Array && x.Contradicts(y) {
			return i
		}
	}
	return -1
}

// ArgumentAfter returns an argument of a test's call as the call has left it.
func ArgumentAfter(test testcase.Test, o testcase.Outcome, i int) testcase.Value {
	if i < len(o.After) && !o.After[i].IsZero() {
		return o.After[i]
	} else if len(test.Steps) == 0 {
		return testcase.Value{}
	}
	arg := test.Last().Args[i]
	if arg.Kind == testcase.Result && test.Steps[arg.Step].Kind == testcase.Let {
		return test.Steps[arg.Step].Args[0]
	}
	return arg
}

// advancing are the verbs of the methods that are expected to give another answer each time.
var advancing = strings.Fields("next has read poll take pop remove receive fetch previous increment create new generate")

// isFickle reports whether the last two runs asked a double one question a different number of times, and it has several
// answers. A real object would keep to one, so it is no change of behaviour to keep its answer in a variable.
func (p *pair) isFickle(in *input.Input) bool {
	if !p.old.GaveSecondReply() && !p.GaveSecondReply() {
		return false
	}
	before, after, isFickle := p.old.Demands(), p.Demands(), false
	calls := func(demands []execute.Demand, replies *input.Node) int {
		if i := slices.IndexFunc(demands, func(d execute.Demand) bool { return d.Replies == replies }); i >= 0 {
			return demands[i].Calls
		}
		return 0
	}
	in.Root.Visit(func(n *input.Node) {
		for i, child := range n.Children {
			if n.Step != nil && child.Type.Shape == input.Replies && len(child.Children) > 1 && calls(before, child) != calls(after, child) {
				verb, _ := syntax.FirstWord(n.Step.Slot(i).Name)
				isFickle = isFickle || !slices.Contains(advancing, verb)
			}
		}
	})
	return isFickle
}
