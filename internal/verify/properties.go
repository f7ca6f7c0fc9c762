package verify

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input/program"
	"clew/internal/input/property"
	"clew/internal/input/shrink"
	"clew/internal/java/classfile"
	"clew/internal/jvm"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Properties verifies the user's own properties, which are those of the subject. Any exception fails one, but a false assumption's.
func Properties(ctx context.Context, subject Subject, properties []*property.Property, opts Options) ([]*Claim, error) {
	config := subject.auditedMachine()
	config.Coverage = subject.Search.Machine.Coverage // With it, a run knows which line of the subject made an assertion.
	newRunner := func() *propertyRunner {
		return &propertyRunner{Runner: property.NewRunner(config), property: opts.Property}
	}
	workers := worker.NewPool(worker.Options{Solvers: opts.Solvers, Log: opts.Log})
	s := newSession(opts, workers, &propertyReproducer{newRunner(), subject.Classes}, func(*worker.Worker) runner { return newRunner() })
	for _, p := range properties {
		c := newClaim(classfile.JavaName(p.Class.Name)+"."+p.Method.Name, startOf(p))
		if slices.ContainsFunc(properties, func(q *property.Property) bool { return q != p && q.Class == p.Class && q.Method.Name == p.Method.Name }) {
			c.Name += paramTypes(p.Method)
		}
		if p.Obstacle == "" {
			c.start = tryPoint{Property: p, programPoint: programPoint{}}
			c.push(&region{near: c.start, solved: true})
		}
		s.gap(c, p.Obstacle)
		s.claims = append(s.claims, c)
	}
	return s.proveAndMutate(ctx)
}

func startOf(p *property.Property) Place {
	return Place{p.Owner.Name, p.Owner.SourceFile, p.Method.Code.LineAt(0)}
}

// A tryPoint is a try of a property.
type tryPoint struct {
	*property.Property
	programPoint
}

func (p tryPoint) with(changes term.Model) point {
	return tryPoint{p.Property, p.programPoint.with(changes).(programPoint)}
}

// A propertyRunner makes tries on an auditing machine of its own.
type propertyRunner struct {
	*property.Runner
	property Property
	point    tryPoint
	last     *property.Result
}

func (r *propertyRunner) machine() *vm.Machine { return r.Machine }

func (r *propertyRunner) restrict(term.Model, []*term.Term) ([]*term.Term, string) { return nil, "" }

// falsified is the lineage of the exception that stands for a result of false.
var falsified = []string{assertionError, "java/lang/Error", "java/lang/Throwable"}

func (r *propertyRunner) fails(lineage []string) bool {
	return lineage != nil && !property.Discards(lineage) && !property.NeedsEngine(lineage) && r.property.forbids(lineage, false)
}

func (r *propertyRunner) run(ctx context.Context, p point, limits vm.Limits) runResult {
	r.point = p.(tryPoint)
	r.last = r.Run(ctx, r.point.Property, p.model(), limits)
	result := runResult{Run: r.last.Run, replayable: r.last.Test.Steps != nil, threw: r.last.Thrown != nil}
	switch {
	case r.last.Status != vm.Finished:
	case r.last.IsFalse && r.fails(falsified):
		result.failure = failure{exception: assertionError}
	case result.threw && (isResourceError(r.last.Thrown.Lineage()) || property.NeedsEngine(r.last.Thrown.Lineage())):
		result.caveat = "a " + r.last.Thrown.SimpleName()
	case result.threw && r.fails(r.last.Thrown.Lineage()):
		result.failure = failure{r.last.Thrown.Name, cmp.Or(r.last.Origin, r.last.Thrower)}
	}
	result.markUnrepeatable(cmp.Or(r.Machine.Unusual(), r.last.Unwritable))
	result.caveat = cmp.Or(result.caveat, r.Machine.Caveat())
	return result
}

func (r *propertyRunner) mutants() func(*rand.Rand) point {
	const longest = 48
	from, drawn := r.point, slices.Clone(r.last.Drawn)
	if len(drawn) == 0 {
		return nil
	}
	return func(random *rand.Rand) point {
		changes := term.Model{}
		for range 1 + random.IntN(3) {
			v := drawn[random.IntN(len(drawn))]
			value := program.Value{Draw: program.Draw{Kind: program.Kind(v.Sort)}, Bits: from.programPoint[v.ID]}
			change(&value, random)
			if v.IsLength {
				value.Bits %= longest
			} else if v.Sort.IsFloat() && random.IntN(2) == 0 { // Most properties take no more decimals.
				value.Bits = v.Sort.Encode(math.Round(v.Sort.Decode(value.Bits)*100) / 100)
			}
			changes[v.ID] = value.Bits
		}
		return from.with(changes)
	}
}

// A propertyReproducer replays a try as a plain test.
type propertyReproducer struct {
	*propertyRunner
	subject []*classfile.Class
}

func (rep *propertyReproducer) isSelfContained(ctx context.Context, p point, f finding) bool {
	return rep.run(ctx, p, f.auditLimits()).failure == f.failure && rep.Machine.IsSelfContained()
}

func (rep *propertyReproducer) shrink(ctx context.Context, f finding) point {
	best, effort := f.point, budget.StartShrinking(nil, 0)
	// A second round, since one change often allows another.
	for range 2 {
		rep.run(ctx, best, worker.RerunLimits(f.steps))
		for _, v := range slices.Clone(rep.last.Drawn) {
			shrink.Number(program.Kind(v.Sort).Descriptor()[0], best.model()[v.ID], func(bits uint64) bool {
				if v.IsLength && int64(bits) < 0 || !effort.TakeRun() {
					return false
				}
				simpler := best.with(term.Model{v.ID: bits})
				result := rep.run(ctx, simpler, worker.RerunLimits(f.steps))
				effort.Charge(result.Steps)
				if result.failure == f.failure {
					best = simpler
				}
				return result.failure == f.failure
			})
		}
	}
	return best
}

func (rep *propertyReproducer) replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) ([]observation, error) {
	seen := make([]observation, len(points))
	for i, p := range points {
		rep.run(ctx, p, vm.Limits{Steps: firstSteps << maxLevel})
		test := rep.last.Test
		if test.Steps == nil {
			continue
		}
		outcomes, err := on(ctx, []testcase.Test{test}, jvm.ReplayOptions{Timeout: timeout})
		if len(outcomes) == 0 {
			return seen[:i], err
		}
		o := outcomes[0]
		seen[i].threw, seen[i].timedOut = o.Kind == testcase.Threw && o.Step == len(test.Steps)-1, o.Kind == testcase.TimedOut
		seen[i].ended = seen[i].threw || o.Kind == testcase.Returned
		if o.Kind == testcase.Returned && o.Value.PrimitiveType() == 'Z' && o.Value.Bits == 0 && rep.point.FailsIfFalse() {
			// The test asserts the result that should have come, and so throws.
			o.Value.Bits, o.Kind, o.Step, o.Exception, o.After = 1, testcase.Threw, len(test.Steps)-1, falsified, nil
		}
		if seen[i].ended && rep.fails(o.Exception) && rep.IsInDomain() {
			seen[i].violation = &Violation{Exception: o.Exception, Place: rep.placeOf(o), Case: testcase.Case{Test: test, Outcome: o}, Probes: rep.last.Probes.Clone()}
		}
	}
	return seen, nil
}

// placeOf returns the line that threw or, for an assertion of a library's, the line that made it.
func (rep *propertyReproducer) placeOf(o testcase.Outcome) Place {
	if o.Thrower.Class != "" && !property.IsAssertionLibrary(o.Thrower.Class) {
		return Place{o.Thrower.Class, o.Thrower.File, o.Thrower.Line}
	}
	for _, class := range rep.subject {
		if at := rep.last.Origin; !rep.last.IsFalse && slices.Contains(class.Methods, at.Method) {
			return Place{class.Name, class.SourceFile, at.Method.Code.LineAt(at.PC)}
		}
	}
	return startOf(rep.point.Property)
}
