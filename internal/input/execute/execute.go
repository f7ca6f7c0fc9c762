// Package execute runs inputs in the interpreter.
//
// An [Executor] walks an input's tree, builds each value on its machine's heap and calls the target. On a traced run
// it gives each number its variable, and records each choice in the input's shape as a decision, so that the solver
// can flip it like a branch of the subject.
//
// The executor knows the shapes of values, but no kind of step: each kind is a [Performer]. The exported methods
// other than Run are what kinds of step, and the code that observes a run, may ask of it.
package execute

import (
	"context"
	"slices"

	"clew/internal/input"
	"clew/internal/input/web"
	"clew/internal/java/cover"
	"clew/internal/logic/term"
	"clew/internal/platform/cpu"
	"clew/internal/testcase"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// An Executor runs inputs on one machine. It belongs to one goroutine.
type Executor struct {
	Machine *vm.Machine
	Space   *input.Space
	// FixSamples, for an exact Space, leaves the making of samples out of a trace (see [input.Target.Samples]).
	// If no run looks into such an argument, it cannot matter how it was made.
	FixSamples bool
	// SetUpTime is how long the machine has spent between the attempts at runs, mostly on static initializers.
	SetUpTime cpu.Stopwatch

	// These last from run to run. The slices are indexed by the ID of a step.
	methods []*vm.Method
	classes []*vm.Class
	stats   []Stats
	arrays  map[*input.Type]*vm.Class
	// variables caches the terms of an array's elements, which every traced run needs again.
	variables map[input.Place][]*term.Term
	// targetCalls holds the methods of mocks that each target has called.
	targetCalls map[targetCall]bool

	// These belong to one run, and keep only their memory.
	result Result
	// stack holds the arguments of the steps that are under way.
	stack    []vm.Value
	chars    []uint16
	scripts  []Script
	labelled input.Labelled[vm.Value]
	// isBetweenAttempts says that SetUpTime is running.
	isBetweenAttempts bool
	// setUpProbes are those that fired before the call of the target, and ownProbes those that fired in it.
	setUpProbes, ownProbes cover.Set
}

// A Result is what an input did. It is valid until the executor's next run.
type Result struct {
	*vm.Run
	Input *input.Input
	// Called says that the set-up succeeded and the target was called.
	Called bool
	// Thrown is the class of the exception that ended the run, or nil.
	Thrown *vm.Class
	// Supplied says that the input itself made that exception, for a stub or the subject to throw.
	Supplied bool
	// GotNullReply says that a stub has returned null.
	GotNullReply bool
	// Own holds the probes that the call of the target fired, without those of the set-up.
	Own cover.Set
	// Partial says that some choices in a traced input's shape are not among its decisions.
	Partial bool

	// Args are the target's, with its receiver first.
	Args []vm.Value
	// Products holds the result of each step that has one, in order. If Called, the last is what the target returned or threw.
	Products []Product
	Mocks    MockLog
	// Response is set if the target is a request to a controller.
	Response *web.Response

	improvised string
}

// A Product is the result of a step.
type Product struct {
	vm.Value
	Step *input.Step
	// Type is set if the step makes an object for the test to use, and is nil for a call that only sets one up.
	Type *input.Type
}

// ProductStatements returns, for each product of a run, the index of its statement in the input's test.
func ProductStatements(t testcase.Test) (indexes []int) {
	for i, statement := range t.Steps {
		if statement.Kind != testcase.SetField && statement.Kind != testcase.Let {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// A Performer is a kind of step that an Executor can take. Every [input.Kind] of its Space must be one.
type Performer interface {
	// Perform takes the step, and may leave an exception pending. A receiver is the first of args.
	Perform(e *Executor, s *input.Step, args []vm.Value) vm.Value
}

// New returns an executor with a machine of its own.
func New(space *input.Space, config vm.Config) *Executor {
	machine := vm.New(config)
	machine.FixDefaults(space.FixesDefaults)
	return &Executor{
		Machine: machine, Space: space, setUpProbes: machine.Probes().Clone(), ownProbes: machine.Probes().Clone(),
		methods: make([]*vm.Method, space.Steps), classes: make([]*vm.Class, space.Steps), stats: make([]Stats, space.Steps),
		arrays: map[*input.Type]*vm.Class{}, variables: map[input.Place][]*term.Term{},
	}
}

// Run builds an input and calls its target. It traces if the limits allow decisions.
func (e *Executor) Run(ctx context.Context, in *input.Input, limits vm.Limits) *Result {
	return e.RunAround(ctx, in, limits, nil)
}

// RunAround is Run, but leaves the call of the target to around, if that is not nil. So around can use the machine
// before and after the call, while the run lasts. The machine may start a run again, and then calls around again.
func (e *Executor) RunAround(ctx context.Context, in *input.Input, limits vm.Limits, around func(call func())) *Result {
	m, r := e.Machine, &e.result
	run := m.Run(ctx, limits, func() {
		e.setBetweenAttempts(false)
		// The machine gives an attempt up by a panic.
		isGivenUp := true
		defer func() { e.setBetweenAttempts(isGivenUp) }()

		*r = Result{Input: in, Products: r.Products[:0], Mocks: MockLog{Calls: r.Mocks.Calls[:0], args: r.Mocks.args[:0]}}
		e.stack, e.scripts, e.labelled = e.stack[:0], e.scripts[:0], e.labelled[:0]
		e.setUpProbes.Clear()
		if setUp := in.Target.SetUp; setUp != nil {
			e.Perform(setUp, nil)
			if thrown := m.Thrown(); thrown != nil {
				m.Cut("the set-up method, which throws " + thrown.Class.JavaName())
			}
		}
		r.Args, r.Called = e.arguments(in.Root, input.RootPlace, 0)
		jdk.BeginCall(m)
		switch {
		case !r.Called:
			e.doubtSetUp(in.Target)
			r.Thrown = m.Thrown().Class
		case around == nil:
			e.callTarget()
		default:
			around(e.callTarget)
		}
		isGivenUp = false
	})
	e.setBetweenAttempts(false)
	copy(e.ownProbes, run.Probes)
	run.Probes.Union(e.setUpProbes)
	r.Run, r.Input, r.Own = run, in, e.ownProbes
	return r
}

func (e *Executor) setBetweenAttempts(is bool) {
	if is && !e.isBetweenAttempts {
		e.SetUpTime.Start()
	} else if !is && e.isBetweenAttempts {
		e.SetUpTime.Stop()
	}
	e.isBetweenAttempts = is
}

func (e *Executor) callTarget() {
	m, r := e.Machine, &e.result
	step := r.Input.Root.Step
	copy(e.setUpProbes, m.Probes())
	m.Probes().Clear()
	if e.Space.Exact {
		e.audit(r.Input, r.Args)
	}
	var value vm.Value
	if e.Space.GivesHash(r.Input.Target) {
		m.Confine(func() { value = step.Kind.(Performer).Perform(e, step, r.Args) }) // An enum's hash varies, but no test asserts it.
	} else {
		value = step.Kind.(Performer).Perform(e, step, r.Args)
	}
	if e.Space.Exact {
		m.AuditEarlyCalls(e.Method(step))
	}
	if thrown := m.Thrown(); thrown != nil {
		r.Thrown, value = thrown.Class, m.Catch()
		r.Supplied = r.Made(value)
	}
	r.Products = append(r.Products, Product{Value: value, Step: step})
}

// Made reports whether an object is one that the input made for the test to use.
func (r *Result) Made(object vm.Value) bool {
	return slices.ContainsFunc(r.Products, func(p Product) bool { return p.Type != nil && p.Bits == object.Bits })
}

// Final returns what the target returned or threw. The run must have called it and finished.
func (r *Result) Final() vm.Value { return r.Products[len(r.Products)-1].Value }

// Result returns that of the run under way, as far as it has come, or else that of the last run.
func (e *Executor) Result() *Result { return &e.result }

// ResultType returns the descriptor of what the last run's target gives.
func (e *Executor) ResultType() string {
	target := e.result.Input.Target
	if target.IsConstructor() {
		return e.Method(target.Step).Class.Descriptor()
	}
	return e.Method(target.Step).Result
}

// Outcome returns what the JVM should observe for the last run, which must have
// called its target and finished. After holds every argument, changed or not.
func (e *Executor) Outcome() testcase.Outcome {
	r := &e.result
	if r.Thrown != nil {
		return testcase.Outcome{Kind: testcase.Threw, Exception: r.Thrown.Lineage()}
	}
	method := e.Method(r.Input.Root.Step)
	outcome := testcase.Outcome{Value: e.Machine.Observe(e.ResultType(), r.Final().Bits)}
	for i, arg := range r.Args[len(r.Args)-len(method.Params):] {
		outcome.After = append(outcome.After, e.Machine.Observe(method.Params[i], arg.Bits))
	}
	return outcome
}

// Perform takes a step of the set-up, and records its product. A step that consists of others calls it for each.
func (e *Executor) Perform(s *input.Step, args []vm.Value) vm.Value {
	v := s.Kind.(Performer).Perform(e, s, args)
	if s.HasProduct {
		e.result.Products = append(e.result.Products, Product{Value: v, Step: s})
	}
	return v
}

// Method returns the method or constructor that is a step's member.
func (e *Executor) Method(s *input.Step) *vm.Method {
	if e.methods[s.ID] == nil {
		member := methodOf(s)
		e.methods[s.ID] = e.Machine.Method(e.Machine.Class(member.Class), member.Name, member.Desc)
	}
	return e.methods[s.ID]
}

// ClassFor returns a class that a step needs for itself, such as a stub's. It calls define only the first time.
func (e *Executor) ClassFor(s *input.Step, define func() *vm.Class) *vm.Class {
	if e.classes[s.ID] == nil {
		e.classes[s.ID] = define()
	}
	return e.classes[s.ID]
}
