package input

import (
	"context"
	"slices"

	"clew/internal/java/cover"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// An Executor runs inputs on one machine.
type Executor struct {
	Machine *vm.Machine
	// FixSamples leaves the making of samples out of a trace. If no run looks into one, it cannot matter how it was made.
	FixSamples bool

	space   *Space
	methods []*vm.Method // by action
	arrays  map[*Type]*vm.Class
	// variables caches the terms of an array's elements, which every traced run needs again.
	variables  map[place][]*term.Term
	stack      []vm.Value
	chars      []uint16
	experience []experience // by action
	stubs      []stub
	stubClass  map[*Action]*vm.Class
	setUp, own cover.Set
	result     Result
	// made holds the result of each step of the run that has one.
	made    []product
	conduct map[*observer]conduct
	// calls are those of the run on mocks, and passed holds their arguments.
	calls  []mockCall
	passed []uint64
}

// A Result is what an input did. It is valid until the executor's next run.
type Result struct {
	*vm.Run
	Input *Input
	// Called says that the set-up succeeded and the target was called.
	Called bool
	// Thrown is the class of the exception that ended the run, or nil.
	Thrown *vm.Class
	// Supplied says that the input itself made that exception, for a stub or the subject to throw.
	Supplied bool
	// Own holds the probes that the call of the target fired, without those of the set-up.
	Own cover.Set
	// Partial says that some choices in a traced input's shape are not among its decisions.
	Partial bool

	value, exception          vm.Value
	args                      []vm.Value
	mockGaveNull, mockGaveAny bool
	improvised                string
}

// NewExecutor returns an executor with a machine of its own.
func NewExecutor(space *Space, config vm.Config) *Executor {
	machine := vm.New(config)
	return &Executor{
		Machine: machine, setUp: machine.Probes().Clone(), own: machine.Probes().Clone(), stubClass: map[*Action]*vm.Class{},
		space: space, experience: make([]experience, space.actions), methods: make([]*vm.Method, space.actions),
		arrays: map[*Type]*vm.Class{}, variables: map[place][]*term.Term{}, conduct: map[*observer]conduct{},
	}
}

// Run builds an input and calls its target. It traces if the limits allow decisions.
func (e *Executor) Run(ctx context.Context, in *Input, limits vm.Limits) *Result {
	return e.run(ctx, in, limits, nil)
}

// run lets around, if it is given, make the call under test and look at the state before and after.
func (e *Executor) run(ctx context.Context, in *Input, limits vm.Limits, around func(call func())) *Result {
	m, r := e.Machine, &e.result
	run := m.Run(ctx, limits, func() {
		*r, e.stack, e.stubs, e.made = Result{Input: in}, e.stack[:0], e.stubs[:0], e.made[:0]
		e.calls, e.passed = e.calls[:0], e.passed[:0]
		e.setUp.Clear()
		if setUp := in.Target.setUp; setUp != nil {
			if e.note(setUp, e.perform(setUp, nil), nil); m.Thrown() != nil {
				m.Cut("the set-up method, which throws " + m.Thrown().Class.JavaName())
			}
		}
		switch r.args, r.Called = e.arguments(in.root, rootPlace, 0); {
		case !r.Called:
			e.doubtSetUp(in.Target)
			r.Thrown = m.Thrown().Class
		case around == nil:
			e.call()
		default:
			around(e.call)
		}
	})
	copy(e.own, run.Probes)
	run.Probes.Union(e.setUp)
	r.Run, r.Input, r.Own = run, in, e.own
	return r
}

func (e *Executor) call() {
	m, r := e.Machine, &e.result
	copy(e.setUp, m.Probes())
	m.Probes().Clear()
	if e.space.options.Exact {
		e.audit(r.Input, r.args)
	}
	r.value = e.perform(r.Input.root.action, r.args)
	if e.space.options.Exact {
		m.AuditEarlyCalls(e.method(r.Input.root.action))
	}
	result := r.value
	if thrown := m.Thrown(); thrown != nil {
		r.Thrown, r.exception = thrown.Class, m.Catch()
		result = r.exception
		r.Supplied = slices.ContainsFunc(e.made, func(p product) bool { return p.typ != nil && p.typ.kind == object && p.Bits == result.Bits })
	}
	e.note(r.Input.root.action, result, nil)
}

// resultType returns the descriptor of what the last run's target gives.
func (e *Executor) resultType() string {
	action := e.result.Input.root.action
	if action.kind == testcase.New {
		return e.method(action).Class.Descriptor()
	}
	return e.method(action).Result
}

// Outcome returns what the JVM should observe for the last run, which must have
// called its target and finished. After holds every argument, changed or not.
func (e *Executor) Outcome() testcase.Outcome {
	r := &e.result
	if r.Thrown != nil {
		return testcase.Outcome{Kind: testcase.Threw, Exception: r.Thrown.Lineage()}
	}
	method := e.method(r.Input.root.action)
	outcome := testcase.Outcome{Value: e.Machine.Observe(e.resultType(), r.value.Bits)}
	for i, arg := range r.args[len(r.args)-len(method.Params):] {
		outcome.After = append(outcome.After, e.Machine.Observe(method.Params[i], arg.Bits))
	}
	return outcome
}

func (e *Executor) method(a *Action) *vm.Method {
	if e.methods[a.id] == nil {
		e.methods[a.id] = e.Machine.Method(e.Machine.Class(a.member.Class), a.member.Name, a.member.Desc)
	}
	return e.methods[a.id]
}

// arguments builds a call's arguments on the stack, after any that are given. It fails if that throws.
func (e *Executor) arguments(n *node, p place, depth int, first ...vm.Value) (args []vm.Value, ok bool) {
	mark := len(e.stack)
	e.stack = append(e.stack, first...)
	for i, kid := range n.kids {
		var v vm.Value
		at, aliases := p.of(n.action).at(i), n.action.aliasesOf(i)
		if e.FixSamples && p == rootPlace && e.result.Input.Target.samples[i] != "" {
			v = e.buildSample(kid, at)
		} else if e.decideAmong(at.id(aliasPart), kid.alias, len(aliases)+1, 4); kid.alias != 0 {
			v = e.stack[mark+aliases[kid.alias-1]]
		} else if e.FixSamples && p == rootPlace {
			v = e.buildComplete(kid, at)
		} else {
			v = e.build(kid, at, depth)
		}
		if e.Machine.Thrown() != nil {
			return nil, false
		}
		e.stack = append(e.stack, v)
	}
	return e.stack[mark:], true
}

func (e *Executor) perform(a *Action, args []vm.Value) vm.Value {
	m := e.Machine
	switch {
	case a.isSubtype() && len(args) == 0:
		return vm.Value{}
	case a.isSubtype():
		return args[0]
	case a.kind == testcase.Stub:
		return e.newStub(a, args)
	case a.kind == testcase.Mock:
		return e.newMock(a, args)
	case a.isLiteral():
		return vm.Value{Bits: m.Mirror(m.Type(a.member.Class))}
	case a.kind == testcase.New && e.FixSamples && m.Tracing() && !e.result.Called:
		return e.constructArgument(a, args[:a.ownParams()])
	case a.kind == testcase.New:
		return m.Construct(e.method(a), args[:a.ownParams()]...)
	case a.kind == testcase.GetField:
		statics, slot := m.Static(m.Class(a.member.Class), a.member.Name)
		m.AuditStatic(statics, slot)
		return m.Get(statics, slot)
	case a.kind == testcase.SetField:
		if o := m.Deref(args[0]); o != nil {
			m.Set(o, m.Field(m.Class(a.member.Class), a.member.Name, a.member.Desc).Slot, args[1])
		}
		return vm.Value{}
	case a.member.Static:
		return m.Call(e.method(a), args...)
	}
	return m.CallVirtual(e.method(a), args...)
}
