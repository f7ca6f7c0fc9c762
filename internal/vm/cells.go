package vm

import (
	"math"
	"slices"

	"clew/internal/logic/term"
)

// A shadow holds the terms of an object's fields or elements.
type shadow struct {
	// terms is by slot, with nil for a concrete cell. An array of symbolic length
	// has terms past its present end, for the elements that a longer one would have.
	terms  []*term.Term
	length *term.Term
	// writes lists the stores since the first one at a symbolic index. From then
	// on, terms is the complete contents from before that store.
	writes   []write
	deferred []DeferredPin
	// open says that the array is an input which may be longer than its terms reach.
	open bool
}

type write struct{ index, value *term.Term }

// Limits on the terms for symbolic indexes. Past them an index or an array goes on concretely.
const (
	maxSelectCells = 1 << 10
	maxSelectCases = 256
	maxWrites      = 128
	// maxRunCases is for all the lookups and searches of a run. A checksum makes one for each byte, and no solver could use them.
	maxRunCases = 1 << 15
)

// Symbolic reports whether any cell of an object, or its length, may have a term. It records the object's deferred pins.
func (m *Machine) Symbolic(o *Object) bool {
	return m.tracing && o.shadow != nil && m.recordDeferred(o)
}

// Length returns an array's length.
func (m *Machine) Length(o *Object) Value {
	if m.Symbolic(o) {
		return Value{uint64(len(o.Data)), o.shadow.length}
	}
	return Int(len(o.Data))
}

// Span is how many cells Get can read: the length, or more if a longer array is possible.
func (m *Machine) Span(o *Object) int {
	if m.Symbolic(o) {
		return max(len(o.Data), len(o.shadow.terms))
	}
	return len(o.Data)
}

// Bind makes a new array symbolic. There may be more terms than elements.
func (m *Machine) Bind(o *Object, length *term.Term, terms []*term.Term) {
	if m.tracing && (length != nil || terms != nil) {
		o.shadow = m.newShadow(len(terms))
		o.shadow.length, o.shadow.open = length, terms != nil && exceeds(length, len(terms))
		copy(o.shadow.terms, terms)
	}
}

// MaxLength is the longest string or array that an input of unbounded length stands for.
const MaxLength = math.MaxInt32

func exceeds(length *term.Term, count int) bool {
	if length == nil {
		return false
	}
	_, longest := length.Range()
	return longest > int64(count)
}

// Spanned is called with a symbolic index into an array that may be longer than its Span, in elements of so many cells. It
// records the decision that the index is within the span. An input that goes the other way has a longer array, with terms
// for more cells.
func (m *Machine) Spanned(o *Object, index Value, cells int) {
	if index.Term != nil && m.reach(o) > m.Span(o) {
		m.Decide(5, m.Terms.Lt(index.Term, m.Terms.Int(int32(m.Span(o)/cells))), true)
	}
}

func (o *Object) isOpen() bool { return o.shadow != nil && o.shadow.open }

// Get reads a field's slot or an array's element.
func (m *Machine) Get(o *Object, i int) Value {
	var v Value
	if i < len(o.Data) {
		v.Bits = o.Data[i]
	}
	if !m.Symbolic(o) {
		return v
	}
	if s := o.shadow; len(s.writes) > 0 {
		v.Term = m.readWrites(o, m.Terms.Int(int32(i)))
	} else if i < len(s.terms) {
		v.Term = s.terms[i]
	}
	return v
}

// Set writes a field's slot or an array's element.
func (m *Machine) Set(o *Object, i int, v Value) {
	if m.tracing {
		m.setTerm(o, i, v)
	}
	m.Writable(o)[i] = v.Bits
}

// setTerm is the symbolic half of Set.
func (m *Machine) setTerm(o *Object, i int, v Value) {
	m.auditWrite(o)
	if o.shadow != nil && len(o.shadow.writes) > 0 {
		if m.logWrite(o, m.Terms.Int(int32(i)), v) {
			return
		}
	}
	if v.Term == nil && (o.shadow == nil || i >= len(o.shadow.terms)) {
		return
	}
	m.shadowOf(o).terms[i] = v.Term
}

// shadowOf returns an object's shadow, with a place for each cell.
func (m *Machine) shadowOf(o *Object) *shadow {
	m.Writable(o) // So that the journal drops the shadow of a permanent object.
	if o.shadow == nil {
		m.Charge(len(o.Data))
		o.shadow = m.newShadow(len(o.Data))
	}
	s := o.shadow
	if missing := len(o.Data) - len(s.terms); missing > 0 {
		m.Charge(missing)
		s.terms = append(s.terms, make([]*term.Term, missing)...)
	}
	return s
}

func (o *Object) elementSort() term.Sort { return RegisterSort(o.Class.Elem.Primitive) }

// loadTerm returns the term of an element whose index is in bounds.
func (m *Machine) loadTerm(o *Object, index Value) *term.Term {
	if o.isOpen() {
		m.Spanned(o, index, 1)
	}
	switch {
	case index.Term == nil || o.Class.Elem.Primitive == 0:
		return m.Get(o, m.Pin(index)).Term
	case o.shadow != nil && len(o.shadow.writes) > 0:
		return m.readWrites(o, index.Term)
	}
	cell := func(i int) Value { return m.Get(o, i) }
	return m.Pick(index, o.elementSort(), m.reach(o), cell)
}

// reach is Span, and one more if the array may be longer still. That cell stands for all the rest, which are zero.
func (m *Machine) reach(o *Object) int {
	span := m.Span(o)
	if exceeds(m.Length(o).Term, span) {
		return span + 1
	}
	return span
}

// Pick returns the term of cell(index), for a symbolic index that is known to be below count.
func (m *Machine) Pick(index Value, sort term.Sort, count int, cell func(int) Value) *term.Term {
	if t := m.choose(index.Term, count, func(i int) *term.Term { return m.Lift(cell(i), sort) }); t != nil {
		return m.Keep(t)
	}
	m.Concretize("an index into a large array")
	return cell(int(index.Bits)).Term
}

// Afford adds to the run's count of cases in look-up terms, and reports whether the count is still within its limit.
func (m *Machine) Afford(cases int) bool {
	m.run.cases += cases
	return m.run.cases <= maxRunCases
}

// choose builds a chain of cases over the cells that an index can name, or returns nil if there are too many.
// A run of equal cells is one case, which keeps tables such as the JDK's character classes small.
func (m *Machine) choose(index *term.Term, count int, cell func(int) *term.Term) *term.Term {
	low, high := index.Range()
	last := int(max(min(high, int64(count-1)), 0))
	first := int(min(max(low, 0), int64(last)))
	if last-first >= maxSelectCells || !m.Afford(0) {
		return nil
	}
	b, cases := m.Terms, 0
	result := cell(last)
	above := result
	for i := last - 1; i >= first; i-- {
		t := cell(i)
		if term.Same(t, above) {
			continue
		}
		m.run.cases++
		cases++
		if cases > maxSelectCases {
			return nil
		}
		here := b.Eq(index, b.Int(int32(i)))
		if i > first && term.Same(t, cell(i-1)) {
			here = b.Le(index, b.Int(int32(i)))
		}
		result, above = b.Ite(here, t, result), t
	}
	return result
}

// storeTerm is the symbolic half of a store whose index is in bounds.
func (m *Machine) storeTerm(o *Object, index, v Value) {
	if index.Term == nil || o.Class.Elem.Primitive == 0 {
		m.setTerm(o, m.Pin(index), v)
		return
	}
	m.auditWrite(o)
	if o.isOpen() {
		m.Spanned(o, index, 1)
	}
	if m.Span(o) >= maxSelectCases {
		m.Concretize("an index into a large array")
		m.setTerm(o, int(index.Bits), v)
		return
	}
	if s := m.shadowOf(o); len(s.writes) == 0 {
		// The concrete cells are about to change, so the terms must stand alone.
		for i := range s.terms {
			s.terms[i] = m.Lift(m.Get(o, i), o.elementSort())
		}
	}
	m.logWrite(o, index.Term, v)
}

// logWrite reports whether the log had room. If not, the array's contents have become concrete.
func (m *Machine) logWrite(o *Object, index *term.Term, v Value) bool {
	s := o.shadow
	if len(s.writes) == maxWrites {
		m.Concretize("many stores at symbolic indexes")
		s.terms, s.writes = nil, nil
		return false
	}
	s.writes = append(s.writes, write{index, m.Lift(v, o.elementSort())})
	return true
}

// readWrites reads through the log: the last write to the index, or else the old contents.
func (m *Machine) readWrites(o *Object, index *term.Term) *term.Term {
	b, s := m.Terms, o.shadow
	var result *term.Term
	later := s.writes
	for i, w := range slices.Backward(s.writes) {
		if term.Same(w.index, index) {
			result, later = w.value, s.writes[i+1:]
			break
		}
	}
	if result == nil {
		result = m.choose(index, m.reach(o), func(i int) *term.Term {
			if i < len(s.terms) {
				return s.terms[i]
			}
			return b.Const(o.elementSort(), 0)
		})
	}
	if result == nil {
		m.Concretize("an index into a large array")
		return nil
	}
	for _, w := range later {
		result = b.Ite(b.Eq(w.index, index), w.value, result)
	}
	return m.Keep(result)
}
