package verify

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/shrink"
	"clew/internal/jvm"
	"clew/internal/logic/term"
	"clew/internal/suite"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A methodPoint is a call of a method.
type methodPoint struct {
	space *input.Space
	*input.Input
	// fixed says that the objects in it which only sample their types are not to be varied.
	fixed bool
	// choices has the values of the machine's choices, which are no part of a test.
	choices term.Model
}

func (p methodPoint) model() term.Model {
	model := p.Model()
	maps.Copy(model, p.choices)
	return model
}

func (p methodPoint) with(changes term.Model) point {
	choices := term.Model{}
	maps.Copy(choices, p.choices)
	for id, value := range changes {
		if vm.IsChoice(id) {
			choices[id] = value
		}
	}
	p.Input, p.choices = p.space.Apply(p.Input, changes), choices
	return p
}

// methodRules say what is a failure of a method.
type methodRules struct {
	property     Property
	zeroDivisors bool
	guards       *guards
}

func (rules methodRules) resultOf(r *execute.Result) runResult {
	result := runResult{Run: r.Run, replayable: r.Called, threw: r.Thrown != nil}
	if r.Status != vm.Finished || !r.Called || r.Thrown == nil {
		return result
	}
	switch lineage := r.Thrown.Lineage(); {
	case isResourceError(lineage):
		result.caveat = "a " + r.Thrown.SimpleName()
	case r.Supplied:
		result.caveat = "an exception that is an input"
	case !rules.property.forbids(lineage, suite.IsExpected(lineage, r.Input.Target.Method.Exceptions) || rules.guards.refused(r)):
	case !rules.zeroDivisors && r.Thrown.Name == "java/lang/ArithmeticException" && r.Thrower.IsDivision():
		result.caveat, result.replayable = "a division by zero, which takes --check-division-by-zero", false
	default:
		result.failure = failure{r.Thrown.Name, r.Thrower}
	}
	return result
}

// A methodRunner runs calls on an auditing machine.
type methodRunner struct {
	methodRules
	space    *input.Space
	executor *execute.Executor
}

func (r *methodRunner) machine() *vm.Machine { return r.executor.Machine }

func (r *methodRunner) run(ctx context.Context, p point, limits vm.Limits) runResult {
	r.executor.FixSamples = p.(methodPoint).fixed
	r.machine().SetChoices(p.(methodPoint).choices)
	result := r.resultOf(r.executor.Run(ctx, p.(methodPoint).Input, limits))
	result.markUnrepeatable(cmp.Or(r.machine().Unusual(), r.executor.Improvised()))
	if result.caveat == "" && r.executor.FixSamples { // Otherwise there is a gap already, and more reasons would only be noise.
		result.caveat = r.machine().Caveat()
	}
	return result
}

func (r *methodRunner) restrict(hint term.Model, terms []*term.Term) ([]*term.Term, string) {
	return r.space.Domain(r.machine().Terms, hint, terms), "floating-point inputs that are only normal numbers"
}

// A methodReproducer shrinks on plain machines, and asks auditing ones whether a failure is self-contained.
type methodReproducer struct {
	methodRules
	plain, audited executors
}

// executors holds an Executor for each Space that a finding has come from: that of the proof, and that of each search.
type executors struct {
	config vm.Config
	made   map[*input.Space]*execute.Executor
}

func (e *executors) of(space *input.Space) *execute.Executor {
	if e.made == nil {
		e.made = map[*input.Space]*execute.Executor{}
	}
	if e.made[space] == nil {
		e.made[space] = execute.New(space, e.config)
	}
	return e.made[space]
}

func (rep *methodReproducer) isSelfContained(ctx context.Context, p point, f finding) bool {
	executor := rep.audited.of(p.(methodPoint).space)
	r := executor.Run(ctx, p.(methodPoint).Input, f.auditLimits())
	return rep.resultOf(r).failure == f.failure && executor.Machine.IsSelfContained()
}

func (rep *methodReproducer) shrink(ctx context.Context, f finding) point {
	p, effort := f.point.(methodPoint), budget.StartShrinking(nil, 0)
	p.Input = shrink.Minimize(p.space, p.Input, nil, func(in *input.Input) bool {
		mayRun := effort.TakeRun()
		if !mayRun {
			return false
		}
		r := rep.plain.of(p.space).Run(ctx, in, worker.RerunLimits(f.steps))
		effort.Charge(r.Steps)
		return rep.resultOf(r).failure == f.failure
	})
	return p
}

func (rep *methodReproducer) replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) ([]observation, error) {
	tests := make([]testcase.Test, len(points))
	for i, p := range points {
		tests[i] = p.(methodPoint).Test()
	}
	// Only the paths of proofs come several at a time, and those depend on no static that another could change.
	outcomes, err := on(ctx, tests, jvm.ReplayOptions{Timeout: timeout})
	seen := make([]observation, len(outcomes))
	for i, o := range outcomes {
		p := points[i].(methodPoint)
		seen[i].threw = o.Kind == testcase.Threw && o.Step == len(tests[i].Steps)-1
		seen[i].timedOut = o.Kind == testcase.TimedOut
		seen[i].ended = seen[i].threw || o.Kind == testcase.Returned
		if seen[i].threw && !suite.IsSupplied(o, tests[i]) {
			seen[i].violation = rep.violation(ctx, p, testcase.Case{Test: tests[i], Outcome: o})
		}
	}
	return seen, err
}

// violation returns the violation that a call has shown by throwing on a JVM, or nil if the exception is none.
func (rep *methodReproducer) violation(ctx context.Context, p methodPoint, c testcase.Case) *Violation {
	executor, o := rep.plain.of(p.space), c.Outcome
	if !rep.property.forbids(o.Exception, suite.IsExpected(o.Exception, p.Target.Method.Exceptions)) {
		return nil
	}
	r := executor.Run(ctx, p.Input, vm.Limits{Steps: budget.ShrinkSteps})
	isRefused := rep.guards.refusedOnJVM(p.Target, o)
	if r.Status == vm.Finished && r.Thrown != nil && slices.Contains(r.Thrown.Lineage(), o.Exception[0]) {
		isRefused = r.Supplied || rep.guards.refused(r)
	}
	if !rep.property.forbids(o.Exception, isRefused) {
		return nil
	}
	probes := r.Probes.Clone()
	probes.Union(executor.Machine.InitializerProbes())
	return &Violation{Exception: o.Exception, Place: Place{o.Thrower.Class, o.Thrower.File, o.Thrower.Line}, Case: c, Probes: probes}
}
