package input

import (
	"slices"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// maxTracedChoices is the most ways that a choice can have for the solver to try
// them all, where there are calls to set objects up. Mutation finds the others.
const maxTracedChoices = 8

// decideAmong records a choice in the input's shape, one way at a time.
func (e *Executor) decideAmong(id term.VarID, choice, ways int, site uint32) {
	m := e.Machine
	if !m.Tracing() || ways < 2 {
		return
	}
	if ways > maxTracedChoices && e.space.options.MaxCalls > 0 {
		e.result.Partial = true
		return
	}
	variable := m.Terms.Bounded(id, int32(ways-1))
	for i := range min(choice+1, ways-1) {
		m.Decide(site+uint32(i)<<4, m.Terms.Eq(variable, m.Terms.Int(int32(i))), i == choice)
	}
}

// step performs one of a type's actions, with its arguments.
func (e *Executor) step(n *node, p place, depth int, receiver ...vm.Value) (v vm.Value) {
	mark := len(e.stack)
	if args, ok := e.arguments(n, p, n.action.below(depth), receiver...); ok {
		x, m := &e.experience[n.action.id], e.Machine
		watch := len(receiver) > 0 && x.watched < maxWatched
		var before uint64
		if watch {
			before = m.Digest(maxWatchedObjects, receiver[0])
		}
		// It counts as failed until it returns, since the run may be stopped.
		x.tries++
		x.failures++
		// A step that reads the clock or the like spoils every assertion, so it is as bad as one that throws.
		varied := m.HasVaried()
		v = e.perform(n.action, args)
		if e.note(n.action, v, n.typ); n.action.wiring != nil {
			e.inject(n.action, v, args)
		}
		if m.Thrown() == nil {
			x.successes++
		}
		if m.Thrown() == nil && m.HasVaried() == varied {
			x.failures--
		}
		if watch && m.Thrown() == nil {
			if x.watched++; m.Digest(maxWatchedObjects, receiver[0]) != before {
				x.changes++
			}
		}
	}
	e.stack = e.stack[:mark]
	return v
}

// more decides whether a list that is built one part at a time has a part at index i.
func (e *Executor) more(p place, i, length, limit int) bool {
	if m := e.Machine; m.Tracing() {
		m.Decide(2, m.Terms.Lt(m.Terms.Int(int32(i)), m.Terms.Bounded(p.id(lengthPart), int32(limit))), i < length)
	}
	return i < length
}

func (e *Executor) build(n *node, p place, depth int) vm.Value {
	m, t := e.Machine, n.typ
	if t.kind == primitive {
		return e.primitive(n, p)
	}
	if n.null && e.space.mustBeNull(t, depth) {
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
		text := vm.Text{Chars: e.chars}
		if t.words == nil {
			text.Terms, text.Length = e.elementTerms(n, p), e.length(t, p)
		}
		v.Bits = m.NewLiteral(text)
	case t.kind == numbers:
		v.Bits = m.NewArray(e.arrayClass(t), vm.Int(len(n.values)))
		copy(m.Object(v.Bits).Data, n.values)
		m.Bind(m.Object(v.Bits), e.length(n.typ, p), e.elementTerms(n, p))
	case t.kind == elements:
		v.Bits = e.array(n, p, depth)
	case t.kind == replies:
		v = e.replies(n, p, depth)
	default:
		v = e.object(n, p, depth)
	}
	return v
}

func (e *Executor) object(n *node, p place, depth int) vm.Value {
	m, t := e.Machine, n.typ
	if m.Tracing() {
		makers := e.space.makersAt(t, depth)
		e.decideAmong(p.id(choicePart), slices.Index(makers, n.action), len(makers), uint32(n.typ.makers[0].id)<<12|1)
		e.result.Partial = e.result.Partial || len(t.mutators) > 0 && !t.container && !t.preset
	}
	x, varied := &e.experience[n.action.id], m.HasVaried()
	x.builds++
	x.spoiled++ // The run may be stopped.
	v, calls := e.step(n, p, depth), p.at(callsPart)
	for i := 0; m.Thrown() == nil; i++ {
		if t.container {
			e.more(calls, i, len(n.calls), e.space.maxCalls(t))
		}
		if i == len(n.calls) {
			break
		}
		e.step(n.calls[i], calls.at(i), depth, v)
	}
	if m.Thrown() == nil && m.HasVaried() == varied {
		x.keep(n, depth)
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
		for i := 0; m.Thrown() == nil && e.more(p, i, len(n.kids), e.space.lengthLimit(n.typ)); i++ {
			m.Set(array, i, e.build(n.kids[i], p.at(i), depth))
		}
		return ref
	}
	m.Bind(array, e.length(n.typ, p), nil)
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
	if b, t := e.Machine.Terms, n.typ; t.isConfined() {
		return vm.Value{Bits: n.bits, Term: b.Binary(term.Add, b.Bounded(term.VarID(p), t.high-t.low), b.Int(t.low))}
	}
	return vm.Value{Bits: n.bits, Term: e.variable(term.VarID(p), n.typ.primitive)}
}

func (e *Executor) length(t *Type, p place) *term.Term {
	if m := e.Machine; m.Tracing() {
		return m.Keep(m.Terms.Bounded(p.id(lengthPart), int32(e.space.lengthLimit(t))))
	}
	return nil
}

// maxCachedTerms bounds the cache of variables, since nested inputs have very many places.
const maxCachedTerms = 1 << 16

// elementTerms returns the variables of the longest array that could be at a place.
func (e *Executor) elementTerms(n *node, p place) []*term.Term {
	if !e.Machine.Tracing() {
		return nil
	}
	terms, span := e.variables[p], e.space.span(n)
	if terms == nil || len(terms) < span {
		terms = make([]*term.Term, span)
		for i := range terms {
			terms[i] = e.variable(p.id(i), n.typ.primitive)
		}
		if len(e.variables)*len(terms) > maxCachedTerms {
			clear(e.variables)
		}
		e.variables[p] = terms
	}
	return terms[:span]
}
