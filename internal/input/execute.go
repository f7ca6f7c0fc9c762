package input

import (
	"context"
	"slices"

	"clew/internal/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// An Executor runs inputs on one machine.
type Executor struct {
	Machine *vm.Machine

	space   *Space
	methods []*vm.Method // by action
	arrays  map[*Type]*vm.Class
	// variables caches the terms of an array's elements, which every traced run needs again.
	variables map[place][]*term.Term
	stack     []vm.Value
	chars     []uint16
	result    Result
}

// A Result is what an input did. It is valid until the executor's next run.
type Result struct {
	*vm.Run
	Input *Input
	// Called says that the set-up succeeded and the target was called.
	Called bool
	// Thrown is the class of the exception that ended the run, or nil.
	Thrown *vm.Class
	// Limited says that a traced input was at a limit on its shape, so that some inputs are beyond the Space.
	Limited bool

	value vm.Value
	args  []vm.Value
}

// NewExecutor returns an executor with a machine of its own.
func NewExecutor(space *Space, config vm.Config) *Executor {
	return &Executor{
		Machine: vm.New(config), space: space, methods: make([]*vm.Method, space.actions),
		arrays: map[*Type]*vm.Class{}, variables: map[place][]*term.Term{},
	}
}

// Run builds an input and calls its target. It traces if the limits allow decisions.
func (e *Executor) Run(ctx context.Context, in *Input, limits vm.Limits) *Result {
	r := &e.result
	run := e.Machine.Run(ctx, limits, func() {
		*r, e.stack = Result{Input: in}, e.stack[:0]
		if r.args, r.Called = e.arguments(in.root, rootPlace, 0); r.Called {
			r.value = e.perform(in.root.action, r.args)
		}
		if thrown := e.Machine.Thrown(); thrown != nil {
			r.Thrown = thrown.Class
		}
	})
	r.Run, r.Input = run, in
	return r
}

// Outcome returns what the JVM should observe for the last run, which must have
// called its target and finished. After holds every argument, changed or not.
func (e *Executor) Outcome() testcase.Outcome {
	r, action := &e.result, e.result.Input.root.action
	if r.Thrown != nil {
		return testcase.Outcome{Kind: testcase.Threw, Exception: r.Thrown.Lineage()}
	}
	method := e.method(action)
	result := method.Result
	if action.kind == testcase.New {
		result = method.Class.Descriptor()
	}
	outcome := testcase.Outcome{Value: e.Machine.Observe(result, r.value.Bits)}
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
		v := e.build(kid, p.of(n.action).at(i), depth)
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
	case a.isSubtype():
		return args[0]
	case a.kind == testcase.New:
		return m.Construct(e.method(a), args...)
	case a.kind == testcase.GetField:
		return m.Get(m.Static(m.Class(a.member.Class), a.member.Name))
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

// step chooses one of a type's actions and performs it.
func (e *Executor) step(n *node, among []*Action, p place, depth int, receiver ...vm.Value) (v vm.Value) {
	if m := e.Machine; m.Tracing() {
		choice := m.Terms.Bounded(p.id(choicePart), int32(len(among)-1))
		for i, a := range among {
			if m.Decide(uint32(a.id)<<8|1, m.Terms.Eq(choice, m.Terms.Int(int32(i))), a == n.action) {
				break
			}
		}
	}
	mark := len(e.stack)
	if args, ok := e.arguments(n, p, n.action.below(depth), receiver...); ok {
		v = e.perform(n.action, args)
	}
	e.stack = e.stack[:mark]
	return v
}

// more decides whether a list that is built one part at a time has a part at index i.
func (e *Executor) more(p place, i, length, limit int) bool {
	if m := e.Machine; m.Tracing() {
		e.result.Limited = e.result.Limited || i == limit && limit > 0
		m.Decide(2, m.Terms.Lt(m.Terms.Int(int32(i)), m.Terms.Bounded(p.id(lengthPart), int32(limit))), i < length)
	}
	return i < length
}

func (e *Executor) build(n *node, p place, depth int) vm.Value {
	m, t := e.Machine, n.typ
	if t.kind == primitive {
		return e.primitive(n, p)
	}
	if e.space.mustBeNull(t, depth) {
		e.result.Limited = true
		return vm.Value{}
	}
	var v vm.Value
	if m.Tracing() && !t.required {
		v.Term = m.Terms.Var(p.id(nullPart), term.Bool)
		// Code runs to make a box or an object, so whether there is one cannot wait.
		if t.isEager() {
			m.Decide(3, v.Term, n.null)
			v.Term = nil
		}
	}
	switch {
	case n.null:
	case t.kind == box:
		v = m.Call(m.ValueOf(t.primitive), e.primitive(n, p))
	case t.kind == text:
		e.chars = e.chars[:0]
		for _, c := range n.values {
			e.chars = append(e.chars, uint16(c))
		}
		v.Bits = m.NewLiteral(vm.Text{Chars: e.chars, Terms: e.elementTerms(t, p), Length: e.length(p)})
	case t.kind == numbers:
		v.Bits = m.NewArray(e.arrayClass(t), vm.Int(len(n.values)))
		copy(m.Object(v.Bits).Data, n.values)
		m.Bind(m.Object(v.Bits), e.length(p), slices.Clone(e.elementTerms(t, p)))
	case t.kind == elements:
		v.Bits = e.array(n, p, depth)
	default:
		v = e.step(n, t.makers, p, depth)
		calls := p.at(callsPart)
		for i := 0; m.Thrown() == nil && e.more(calls, i, len(n.calls), e.space.maxCalls(t)); i++ {
			e.step(n.calls[i], t.mutators, calls.at(i), depth, v)
		}
	}
	return v
}

// isEager reports whether building a value of the type makes decisions.
func (t *Type) isEager() bool {
	return t.kind == box || t.kind == object || t.kind == elements && t.element.isEager()
}

func (e *Executor) array(n *node, p place, depth int) uint64 {
	m := e.Machine
	ref := m.NewArray(e.arrayClass(n.typ), vm.Int(len(n.kids)))
	array := m.Object(ref)
	if n.typ.element.isEager() {
		for i := 0; m.Thrown() == nil && e.more(p, i, len(n.kids), e.space.options.MaxArraySize); i++ {
			m.Set(array, i, e.build(n.kids[i], p.at(i), depth))
		}
		return ref
	}
	m.Bind(array, e.length(p), nil)
	for i, kid := range n.kids {
		m.Set(array, i, e.build(kid, p.at(i), depth))
	}
	return ref
}

func (e *Executor) arrayClass(t *Type) *vm.Class {
	class := e.arrays[t]
	if class == nil {
		class = e.Machine.Class(t.desc)
		e.arrays[t] = class
	}
	return class
}

func (e *Executor) variable(id term.VarID, primitive byte) *term.Term {
	b := e.Machine.Terms
	if primitive == 'Z' {
		return b.Ite(b.Var(id, term.Bool), b.Int(1), b.Int(0))
	}
	return b.Convert(vm.RegisterSort(primitive), b.Var(id, vm.SortOf(primitive)))
}

func (e *Executor) primitive(n *node, p place) vm.Value {
	if !e.Machine.Tracing() {
		return vm.Value{Bits: n.bits}
	}
	return vm.Value{Bits: n.bits, Term: e.variable(term.VarID(p), n.typ.primitive)}
}

func (e *Executor) length(p place) *term.Term {
	if m := e.Machine; m.Tracing() {
		return m.Keep(m.Terms.Bounded(p.id(lengthPart), int32(e.space.options.MaxArraySize)))
	}
	return nil
}

// maxCachedTerms bounds the cache of variables, since nested inputs have very many places.
const maxCachedTerms = 1 << 16

// elementTerms returns the variables of the longest array that could be at a place.
func (e *Executor) elementTerms(t *Type, p place) []*term.Term {
	if !e.Machine.Tracing() {
		return nil
	}
	terms := e.variables[p]
	if terms == nil {
		terms = make([]*term.Term, e.space.options.MaxArraySize)
		for i := range terms {
			terms[i] = e.variable(p.id(i), t.primitive)
		}
		if len(e.variables)*len(terms) > maxCachedTerms {
			clear(e.variables)
		}
		e.variables[p] = terms
	}
	return terms
}
