package execute

import (
	"math/bits"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// The sites of the decisions about an input's shape, which have no place in the subject's code.
const (
	generatorSite = 1 + iota
	lengthSite
	nullSite
	aliasSite
)

// maxTracedChoices is the most ways that a choice can have for the solver to try
// them all, where there are calls to set objects up. Mutation finds the others.
const maxTracedChoices = 8

// decideAmong records a choice in the input's shape as a chain of decisions: is it the first way, the second, and so on.
func (e *Executor) decideAmong(id term.VarID, choice, ways int, site uint32) {
	m := e.Machine
	if !m.Tracing() || ways < 2 {
		return
	}
	if ways > maxTracedChoices && e.Space.MaxCalls > 0 {
		e.result.Partial = true
		return
	}
	variable := m.Terms.Bounded(id, int32(ways-1))
	for i := range min(choice+1, ways-1) {
		m.Decide(site+uint32(i)<<4, m.Terms.Eq(variable, m.Terms.Int(int32(i))), i == choice)
	}
}

// hasPart reports whether a list that is built one part at a time has a part at index i, and records that as a decision.
func (e *Executor) hasPart(p input.Place, i, length, limit int) bool {
	if m := e.Machine; m.Tracing() {
		m.Decide(lengthSite, m.Terms.Lt(m.Terms.Int(int32(i)), m.Terms.Bounded(p.Var(input.LengthPart), int32(limit))), i < length)
	}
	return i < length
}

// variable returns a variable of a primitive type, widened as it is on the JVM's stack.
func (e *Executor) variable(id term.VarID, primitive byte) *term.Term {
	b := e.Machine.Terms
	if primitive == 'Z' {
		return b.Ite(b.Var(id, term.Bool), b.Int(1), b.Int(0))
	}
	return b.Convert(vm.RegisterSort(primitive), b.Var(id, vm.SortOf(primitive)))
}

// scalar returns the primitive in a node, with its term if the run is traced.
func (e *Executor) scalar(n *input.Node, p input.Place) vm.Value {
	if !e.Machine.Tracing() {
		return vm.Value{Bits: n.Bits}
	}
	if b, t := e.Machine.Terms, n.Type; t.IsConfined() {
		return vm.Value{Bits: n.Bits, Term: b.Binary(term.Add, b.Bounded(term.VarID(p), t.High-t.Low), b.Int(t.Low))}
	}
	return vm.Value{Bits: n.Bits, Term: e.variable(term.VarID(p), n.Type.Primitive)}
}

// lengthTerm returns the variable of the length of a string or an array, or nil if the run is not traced or the value is long.
func (e *Executor) lengthTerm(n *input.Node, p input.Place) *term.Term {
	if m := e.Machine; m.Tracing() && !e.Space.IsLong(n) {
		return m.Keep(m.Terms.Bounded(p.Var(input.LengthPart), int32(e.Space.MaxSolvedLength(n.Type))))
	}
	return nil
}

// maxCachedTerms bounds the cache of variables, since nested inputs have very many places.
const maxCachedTerms = 1 << 16

// elementTerms returns the variables of the longest string or array that could be at a place. In an exact Space
// there is no longest, and it returns somewhat more than the node has.
func (e *Executor) elementTerms(n *input.Node, p input.Place) []*term.Term {
	if !e.Machine.Tracing() {
		return nil
	}
	terms, count := e.variables[p], e.Space.MaxLength(n.Type)
	if e.Space.Exact && len(n.Values) >= count {
		count = 1 << bits.Len(uint(len(n.Values)))
	}
	if terms == nil || len(terms) < count {
		terms = make([]*term.Term, count)
		for i := range terms {
			terms[i] = e.variable(p.Var(i), n.Type.Primitive)
		}
		if len(e.variables)*len(terms) > maxCachedTerms {
			clear(e.variables)
		}
		e.variables[p] = terms
	}
	if e.Space.IsLong(n) { // The rest of it is concrete.
		e.result.Partial = true
		return append(terms[:count:count], make([]*term.Term, len(n.Values)-count)...)
	}
	return terms[:count]
}
