package verify

import (
	"cmp"
	"context"
	"maps"
	"time"

	"clew/internal/input"
	"clew/internal/java/cover"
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
	// fixed says that its samples are not to be varied.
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
}

func (rules methodRules) endingOf(r *input.Result) ending {
	end := ending{Run: r.Run, replayable: r.Called, threw: r.Thrown != nil}
	if r.Status != vm.Finished || !r.Called || r.Thrown == nil {
		return end
	}
	switch lineage := r.Thrown.Lineage(); {
	case isResourceError(lineage):
		end.caveat = "a " + r.Thrown.SimpleName()
	case r.Supplied:
		end.caveat = "an exception that is an input"
	case !rules.property.forbids(lineage, suite.IsExpected(lineage, r.Input.Target.Method.Exceptions)):
	case !rules.zeroDivisors && r.Thrown.Name == "java/lang/ArithmeticException" && r.Thrower.IsDivision():
		end.caveat, end.replayable = "a division by zero, which takes --check-division-by-zero", false
	default:
		end.failure = failure{r.Thrown.Name, r.Thrower}
	}
	return end
}

type methodRunner struct {
	methodRules
	space    *input.Space
	executor *input.Executor
}

func (r *methodRunner) machine() *vm.Machine { return r.executor.Machine }

func (r *methodRunner) run(ctx context.Context, p point, limits vm.Limits) ending {
	r.executor.FixSamples = p.(methodPoint).fixed
	r.machine().SetChoices(p.(methodPoint).choices)
	end := r.endingOf(r.executor.Run(ctx, p.(methodPoint).Input, limits))
	end.setAside(cmp.Or(r.machine().Unusual(), r.executor.Improvised()))
	if end.caveat == "" && r.executor.FixSamples { // Otherwise there is a gap already, and more reasons would only be noise.
		end.caveat = r.machine().Caveat()
	}
	return end
}

func (r *methodRunner) restrict(hint term.Model, terms []*term.Term) ([]*term.Term, string) {
	return r.space.Domain(r.machine().Terms, hint, terms), "floating-point inputs that are only normal numbers"
}

type methodWitness struct {
	methodRules
	plain, audited executors
}

// executors makes one for each Space, when it is first needed.
type executors struct {
	config vm.Config
	made   map[*input.Space]*input.Executor
}

func (e *executors) of(space *input.Space) *input.Executor {
	if e.made == nil {
		e.made = map[*input.Space]*input.Executor{}
	}
	if e.made[space] == nil {
		e.made[space] = input.NewExecutor(space, e.config)
	}
	return e.made[space]
}

func (w *methodWitness) run(ctx context.Context, p methodPoint, steps int64) *input.Result {
	return w.plain.of(p.space).Run(ctx, p.Input, vm.Limits{Steps: steps})
}

func (w *methodWitness) isSelfContained(ctx context.Context, p point, f finding) bool {
	executor := w.audited.of(p.(methodPoint).space)
	r := executor.Run(ctx, p.(methodPoint).Input, f.auditLimits())
	return w.endingOf(r).failure == f.failure && executor.Machine.IsSelfContained()
}

func (w *methodWitness) shrink(ctx context.Context, f finding) point {
	p, effort := f.point.(methodPoint), shrinkEffort{}
	p.Input = p.space.Shrink(p.Input, nil, func(in *input.Input) bool {
		if effort.isSpent() {
			return false
		}
		r := w.run(ctx, methodPoint{space: p.space, Input: in}, f.stepLimit())
		effort.add(r.Steps)
		return w.endingOf(r).failure == f.failure
	})
	return p
}

func (w *methodWitness) replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) ([]testimony, error) {
	tests := make([]testcase.Test, len(points))
	for i, p := range points {
		tests[i] = p.(methodPoint).Test()
	}
	// Only the paths of proofs come several at a time, and those depend on no static that another could change.
	outcomes, err := on(ctx, tests, jvm.ReplayOptions{Timeout: timeout})
	seen := make([]testimony, len(outcomes))
	for i, o := range outcomes {
		p := points[i].(methodPoint)
		seen[i].threw = o.Kind == testcase.Threw && o.Step == len(tests[i].Steps)-1
		seen[i].timedOut = o.Kind == testcase.TimedOut
		seen[i].ended = seen[i].threw || o.Kind == testcase.Returned
		if seen[i].threw && w.property.forbids(o.Exception, suite.IsExpected(o.Exception, p.Target.Method.Exceptions)) && !suite.IsSupplied(o, tests[i]) {
			seen[i].violation = &Violation{
				Exception: o.Exception, Place: Place{o.Thrower.Class, o.Thrower.File, o.Thrower.Line},
				Case: testcase.Case{Test: tests[i], Outcome: o}, Probes: w.probes(ctx, p),
			}
		}
	}
	return seen, err
}

func (w *methodWitness) probes(ctx context.Context, p methodPoint) cover.Set {
	probes := w.run(ctx, p, maxShrinkSteps).Probes.Clone()
	probes.Union(w.plain.of(p.space).Machine.InitializerProbes())
	return probes
}
