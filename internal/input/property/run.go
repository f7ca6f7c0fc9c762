package property

import (
	"context"
	"maps"
	"slices"

	"clew/internal/input"
	"clew/internal/java/javatype"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// aborted is the exception of a false assumption, which discards a try in both frameworks.
const aborted = "org/opentest4j/TestAbortedException"

// Discards reports whether an exception, given with its superclasses, only says that an assumption was false.
func Discards(lineage []string) bool { return slices.Contains(lineage, aborted) }

// NeedsEngine reports whether an exception only says that the code has used jqwik while jqwik was not running it.
func NeedsEngine(lineage []string) bool { return slices.Contains(lineage, jqwikAPI+"JqwikException") }

// A Result is what a try did. It is valid until the runner's next run.
type Result struct {
	*vm.Run
	// Test makes the same try on a JVM. It has no steps if none could: see Unwritable, or else the run has ended too soon.
	Test testcase.Test
	// Unwritable is the gap that a failure leaves, if no test could show it.
	Unwritable string
	// Thrown is the class of the exception that left the property, or nil. IsFalse says that its result fails it.
	Thrown  *vm.Class
	IsFalse bool
	// Drawn lists the variables of the arguments.
	Drawn []Variable
}

// A Runner runs properties. It belongs to one goroutine.
type Runner struct {
	Machine *vm.Machine
	// standIns has the class that stands for each of jqwik's interfaces.
	standIns map[string]*vm.Class

	try
}

// A try is the state of one run.
type try struct {
	result    Result
	values    *term.Evaluator
	instances []vm.Value
	// late holds the conditions of domains that are left until the run has failed.
	late []func() *term.Term
	// data is set if the property has a FuzzedDataProvider.
	data *data
	writer
	// isCalled says that the arguments are made, and hasShortCut that a failed assertion was cut short.
	isCalled, hasShortCut bool
}

// NewRunner returns a runner whose machine has a configuration for a proof.
func NewRunner(config vm.Config) *Runner {
	r, own := &Runner{standIns: map[string]*vm.Class{}}, vm.Intrinsics{}
	r.addArbitraries(own, config.Classes)
	r.addAssertions(own)
	config.Intrinsics, config.Exact = maps.Clone(config.Intrinsics), maps.Clone(config.Exact)
	for key, intrinsic := range own {
		config.Intrinsics[key], config.Exact[key] = intrinsic, nil
	}
	trustAssertions(config.Exact)
	r.Machine = vm.New(config)
	return r
}

// Run makes the try of a property that a model gives. It traces if the limits allow decisions.
func (r *Runner) Run(ctx context.Context, p *Property, model term.Model, limits vm.Limits) *Result {
	r.Machine.SetChoices(model)
	run := r.Machine.Run(ctx, limits, func() {
		r.try = try{values: term.NewEvaluator(model)}
		r.run(p)
	})
	r.result.Run = run
	// A JVM would ask for data that an unfinished run has not drawn.
	if r.isCalled && r.result.Unwritable == "" && (r.data == nil || run.Status == vm.Finished) {
		r.result.Test = r.test(p)
	}
	return &r.result
}

// IsInDomain reports whether the framework could have generated the arguments of the last run. One that passes need not be.
func (r *Runner) IsInDomain() bool {
	return !slices.ContainsFunc(r.late, func(condition func() *term.Term) bool { return r.values.Eval(condition()) == 0 })
}

// FailsIfFalse reports whether a result of false is a failure.
func (p *Property) FailsIfFalse() bool { return p.framework.failsIfFalse }

func (p *Property) call() call { return p.callOf(method{p.Method, p.Owner}, len(p.containers)-1) }

// setUp goes through what comes before a try, in order.
func (p *Property) setUp(construct func(container int), perform func(call)) {
	statics := 0
	for statics < len(p.before) && p.before[statics].Static {
		perform(p.before[statics])
		statics++
	}
	for i := range p.containers {
		construct(i)
	}
	for _, c := range slices.Concat(p.before[statics:], p.beforeTry) {
		perform(c)
	}
}

func (r *Runner) run(p *Property) {
	m := r.Machine
	p.setUp(func(i int) {
		c := p.constructor(i)
		r.instances = append(r.instances, m.Construct(m.Method(m.Class(c.Class), c.Name, c.Desc), r.instances[max(0, i-1):]...))
		r.checkSetUp()
	}, func(c call) { r.prepare(c) })
	before, _ := m.Image(r.instances)

	var args []vm.Value
	for i, d := range p.params {
		args = append(args, r.drawAs(d, d.java.Erasure(), input.RootPlace.At(i)))
		r.arguments = append(r.arguments, r.describe(args[i], d.java))
	}
	r.isCalled = true
	result := r.invoke(p.call(), args...)
	if thrown := m.Thrown(); thrown != nil {
		r.result.Thrown = thrown.Class
		m.Catch()
	} else if p.FailsIfFalse() {
		r.result.IsFalse = r.isFalse(result, javatype.ResultOf(p.Method.Desc))
	}

	if r.result.IsFalse || r.result.Thrown != nil && !Discards(r.result.Thrown.Lineage()) {
		for _, condition := range r.late {
			r.assume(condition())
		}
		return
	}
	if r.hasShortCut {
		m.Doubt("a failed assertion that the code catches")
	}
	if m.Tracing() {
		r.auditNextTry(p, before)
	}
}

// auditNextTry doubts a run unless the next try would start as this one did. Only then does the first try stand for all.
func (r *Runner) auditNextTry(p *Property, before []any) {
	m := r.Machine
	for _, c := range slices.Concat(p.afterTry, p.beforeTry) {
		r.invoke(c)
		if m.Thrown() != nil {
			m.Doubt("a failure in " + c.Name)
			return
		}
	}
	if after, hasTerms := m.Image(r.instances); p.keepsInstance && (hasTerms || !slices.Equal(before, after)) {
		m.Doubt("the state that one try leaves for the next")
	}
}

func (r *Runner) isFalse(result vm.Value, desc string) bool {
	m := r.Machine
	if len(desc) > 1 && !m.IsNull(result) && m.Object(result.Bits).Class.Name == vm.BoxClass('Z') {
		result, desc = m.Unbox(result), "Z"
	}
	return desc == "Z" && !r.isTrue(result)
}

func (r *Runner) invoke(c call, args ...vm.Value) vm.Value {
	if !c.Static {
		args = slices.Insert(args, 0, r.instances[c.container])
	}
	return r.Machine.CallNamed(c.Class, c.Name, c.Desc, args...)
}

// prepare is invoke for a method that must not throw.
func (r *Runner) prepare(c call) vm.Value {
	result := r.invoke(c)
	r.checkSetUp()
	return result
}

// checkSetUp gives up if an exception is pending, since the property is not to blame for it.
func (r *Runner) checkSetUp() {
	if thrown := r.Machine.Thrown(); thrown != nil {
		r.giveUp("a set-up that throws " + thrown.Class.SimpleName())
	}
}

// reject ends a run whose input the framework would not have made.
func (r *Runner) reject() {
	r.isCalled, r.result.Thrown, r.result.IsFalse = false, nil, false
	r.Machine.Exit()
}

// giveUp ends a run that needs something which the runner cannot stand in for.
func (r *Runner) giveUp(reason string) {
	r.isCalled = false
	r.Machine.Cut(reason)
}
