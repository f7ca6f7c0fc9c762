package verify

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/jvm"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// An Equivalence proves that the methods of two versions of a class are the same.
//
// It is the proof of prover.go, for the program that runs an input on the old version, then on the new, and then compares
// what the two have left. The machines share the input's variables, since both run the new version's Space. So a path is
// the decisions of both runs, followed by one for each pair of values that are not the same term.
type Equivalence struct {
	*classSession
	// Targets has the target of each of the Claims.
	Targets []*input.Target
	Claims  []*Claim
}

// Versions describe a class before and after a change. Their machines must be [vm.Config.Compared].
type Versions struct {
	Old, New Subject
	OldJVM   Replayer
	// Skip leaves out the targets that it accepts.
	Skip func(*input.Target) bool
	// Suspect gets each input on which the versions leave different states. Workers call it at the same time.
	Suspect func(*input.Space, *input.Input)
}

// NewEquivalence makes a claim for each method. Options.JVM runs the new version, and the budget stands for Options.Limits.
func NewEquivalence(v Versions, opts Options, b *budget.Budget) *Equivalence {
	space := v.New.exactSpace(opts.Bounds, v.Skip)
	s := &classSession{Subject: v.New, claimsByKey: map[string]*Claim{}}
	workers := worker.NewPool(worker.Options{Space: space, Machine: v.New.auditedMachine(), Solvers: opts.Solvers, Log: opts.Log})
	s.session = newSession(opts, workers, &pairReproducer{old: v.OldJVM}, func(w *worker.Worker) runner {
		return &pairRunner{methodRunner: methodRunner{space: space, executor: w.Executor}, old: execute.New(space, v.Old.auditedMachine()), suspect: v.Suspect}
	})
	s.budget, s.onlyProves = b, true
	s.addClaims(space)

	e := &Equivalence{classSession: s, Targets: slices.Clone(space.Targets), Claims: s.claims}
	for _, u := range space.Untestable {
		e.Targets = append(e.Targets, u.Target)
	}
	// What stands for every value of a type in the new version must do so in the old.
	before := v.Old.exactSpace(opts.Bounds, nil).Targets
	for i, t := range space.Targets {
		if !slices.ContainsFunc(before, func(was *input.Target) bool {
			return was.Step.Member == t.Step.Member && slices.Equal(was.Samples, t.Samples)
		}) {
			s.gap(s.claims[i], "arguments that the two versions build in other ways")
		}
	}
	return e
}

// Prove goes on with the proofs for a share of the budget. Claims that have had few paths go first, and may take several
// shares more, since they are likely to end. The others mostly have a loop.
func (e *Equivalence) Prove(ctx context.Context, share float64) {
	const fewPaths, sharesMore = 24, 6
	e.mostPaths = fewPaths
	e.prove(ctx, sharesMore*share)
	e.mostPaths = 0
	e.prove(ctx, share)
}

// Drop ends the work on a claim. Any goroutine may call it.
func (e *Equivalence) Drop(c *Claim) { e.gap(c, vm.OtherState) }

// IsProved reports whether every input is accounted for. [Equivalence.Conclude] may still withdraw the proof.
func (c *Claim) IsProved() bool { return len(c.regions)+len(c.gaps) == 0 }

// Conclude gives each claim that has no proof its Bounds. It fails only if a JVM does.
func (e *Equivalence) Conclude(ctx context.Context) error {
	_, err := e.conclude(ctx)
	return err
}

// A pairRunner runs a call on both versions. Its methodRunner has the new one.
type pairRunner struct {
	methodRunner
	old     *execute.Executor
	suspect func(*input.Space, *input.Input)
	// joint is the two runs as one.
	joint vm.Run
}

// equalitySite is that of the decisions which compare the two outcomes.
const equalitySite = 0xe9a1

func (r *pairRunner) run(ctx context.Context, p point, limits vm.Limits) runResult {
	call := p.(methodPoint)
	result, alike := r.runBoth(ctx, call, limits, false)
	if !alike {
		result, alike = r.runBoth(ctx, call, limits, true)
	}
	if !alike {
		r.suspect(r.space, call.Input)
	}
	result.replayable = result.replayable && result.caveat == ""
	return result
}

// runBoth reports false if both runs have finished, and their outcomes are not seen to be the same.
func (r *pairRunner) runBoth(ctx context.Context, p methodPoint, limits vm.Limits, inFull bool) (result runResult, alike bool) {
	r.joint = vm.Run{Trace: vm.Trace{Decisions: r.joint.Decisions[:0]}}
	result = runResult{Run: &r.joint, replayable: true}
	var snapshots [2]*vm.Snapshot
	for i, e := range []*execute.Executor{r.old, r.executor} {
		e.FixSamples = true
		e.Machine.SetChoices(p.choices)
		var run *execute.Result
		run, snapshots[i] = e.RunForSnapshot(ctx, p.Input, limits, inFull)
		r.join(run.Run)
		result.threw = run.Thrown != nil
		result.replayable = result.replayable && snapshots[i] != nil && e.Machine.Unusual()+e.Improvised() == ""
		if result.threw && isResourceError(run.Thrown.Lineage()) {
			result.caveat = "a " + run.Thrown.SimpleName()
		} else {
			result.caveat = cmp.Or(result.caveat, e.Machine.Caveat())
		}
		if run.Status != vm.Finished || run.Truncated {
			result.replayable = false
			return result, true
		}
	}
	if snapshots[0] == nil || snapshots[1] == nil {
		if snapshots[0] != snapshots[1] {
			result.caveat = cmp.Or(result.caveat, "an argument that only one version can build")
		}
		return result, true
	}

	likeness, values := snapshots[0].Compare(r.machine().Terms, snapshots[1]), term.NewEvaluator(p.model())
	for _, equality := range likeness.Equalities {
		if values.Eval(equality) == 0 {
			result.caveat = cmp.Or(result.caveat, vm.OtherState)
			return result, false
		}
		if _, constant := equality.Const(); !constant {
			r.joint.Decisions = append(r.joint.Decisions, vm.Decision{Condition: equality, Site: equalitySite, Edge: -1})
		}
	}
	result.caveat = cmp.Or(result.caveat, likeness.Mismatch)
	return result, likeness.Mismatch == ""
}

// join adds a run to the joint one.
func (r *pairRunner) join(run *vm.Run) {
	j := &r.joint
	j.Status, j.Reason, j.Truncated = run.Status, run.Reason, run.Truncated
	j.Steps, j.Fault = max(j.Steps, run.Steps), cmp.Or(j.Fault, run.Fault)
	j.Decisions = append(j.Decisions, run.Decisions...)
}

// A pairReproducer serves only the spot check of a proof, since no run of a pairRunner fails.
type pairReproducer struct {
	reproducer
	old Replayer
}

func (rep *pairReproducer) replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) ([]observation, error) {
	if len(points) == 0 {
		return nil, nil
	}
	tests := make([]testcase.Test, len(points))
	for i, p := range points {
		tests[i] = p.(methodPoint).Test()
	}
	before, err := rep.old.Replay(ctx, tests, jvm.ReplayOptions{Timeout: timeout})
	if err != nil {
		return nil, err
	}
	after, err := on(ctx, tests, jvm.ReplayOptions{Timeout: timeout})
	seen := make([]observation, len(after))
	for i, is := range after {
		was := before[i]
		isAlike := was.Kind == is.Kind && was.Ending() == is.Ending() && !was.Value.Contradicts(is.Value)
		seen[i] = observation{
			ended: isAlike && is.Kind <= testcase.Threw, threw: is.Kind == testcase.Threw, timedOut: was.Kind == testcase.TimedOut || is.Kind == testcase.TimedOut,
		}
	}
	return seen, err
}
