package vm

import (
	"slices"

	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

// A Trace is the symbolic side of a run.
type Trace struct {
	// Decisions are in the order made. None repeats an earlier one's condition.
	Decisions []Decision
	// Truncated says that there were more than the limit allows.
	Truncated bool
	// Concretized says why a value lost its term before a branch of the subject.
	// If it is set, the decisions may not be all that the path depends on.
	Concretized string
	// Bounded names a limit that the trace assumes.
	Bounded string

	cases int // see Afford
}

// A Kind is a kind of decision.
type Kind uint8

// The kinds of decision.
const (
	// Branch is a conditional jump or a switch, or a choice in the shape of an input.
	Branch Kind = iota
	// Check is the test for an implicit exception. Way 1 passes and way 0 throws.
	Check
	// Pin fixes a term at its present value. Way 0 is any other value: a run that
	// goes that way has a Pin of its own in the same place.
	Pin
	// Assume is a condition whose other side is not to be explored.
	Assume
	// Avoid is an assumption that this run broke. Way 1 keeps it, and should be taken if it can be.
	Avoid
)

// A Decision is a point where a run's path depended on its input.
type Decision struct {
	// Condition held in the run.
	Condition *term.Term
	// Site identifies the instruction, and the subject's call that led to it, on any machine.
	Site uint32
	// Edge is the first edge of a branch of the subject, or -1. Add a way to get that way's edge.
	Edge int32
	// Way is the way taken: for a jump, 1 if it jumped.
	Way       int32
	CallDepth uint16
	Kind      Kind

	cases *cases
}

// cases is the rest of a decision on a switch.
type cases struct {
	key   *term.Term
	table *ir.Table
}

// Ways is the number of ways to explore, the one taken included.
func (d *Decision) Ways() int32 {
	switch {
	case d.Kind == Assume:
		return 1
	case d.cases != nil:
		return slices.Max(d.cases.table.Ways) + 1
	}
	return 2
}

// Otherwise returns the condition for a way that was not taken.
func (d *Decision) Otherwise(b *term.Builder, way int32) *term.Term {
	if d.cases == nil {
		return b.Not(d.Condition)
	}
	return d.cases.condition(b, way)
}

func (c *cases) condition(b *term.Builder, way int32) *term.Term {
	// Way 0 is the default: every key that goes nowhere else.
	listed := func(i int) bool { return (c.table.Ways[i] == way) != (way == 0) }
	keys, match := c.table.Keys, b.Bool(false)
	for i := 0; i < len(keys); i++ {
		if !listed(i) {
			continue
		}
		first := i
		for i+1 < len(keys) && listed(i+1) && keys[i+1] == keys[i]+1 {
			i++
		}
		match = b.Binary(term.Or, match, Between(b, c.key, keys[first], keys[i]))
	}
	if way == 0 {
		return b.Not(match)
	}
	return match
}

// Between returns low <= x && x <= high, for an Int.
func Between(b *term.Builder, x *term.Term, low, high int32) *term.Term {
	if low == high {
		return b.Eq(x, b.Int(low))
	}
	return b.Binary(term.And, b.Le(b.Int(low), x), b.Le(x, b.Int(high)))
}

// record adds a decision, unless its condition is constant or already on the path.
func (m *Machine) record(d Decision) {
	if _, constant := d.Condition.Const(); constant || !m.tracing {
		return
	}
	if !m.decided.add(d.Condition.ID()) {
		return
	}
	if len(m.run.Decisions) >= m.limits.Decisions {
		m.run.Truncated, m.tracing = true, false
		return
	}
	d.CallDepth = uint16(len(m.frames))
	if len(m.frames) > 0 {
		f := m.top()
		d.Site += f.site()
		if outer := m.subjectFrame(); outer != nil && outer != f {
			d.Site = d.Site*31 + outer.site()
		}
	}
	m.run.Decisions = append(m.run.Decisions, d)
	if m.config.Flow != nil {
		m.run.Trail = append(m.run.Trail, Footprint{AtDecision, int32(len(m.frames))})
	}
	if m.limits.StopAtLimit && len(m.run.Decisions) == m.limits.Decisions {
		m.Cut("the limit on decisions")
	}
}

func (f *frame) site() uint32 { return f.method.hash + uint32(f.ip)*0x9e3779b1 }

func (m *Machine) decide(d Decision, condition *term.Term, holds bool) {
	d.Condition, d.Way = condition, 1
	if !holds {
		d.Condition, d.Way = m.Terms.Not(condition), 0
	}
	m.record(d)
}

// Decide records a branch of native code on a condition, and returns holds, its concrete value.
// The site tells it from other such branches at the same instruction.
func (m *Machine) Decide(site uint32, condition *term.Term, holds bool) bool {
	m.decide(Decision{Site: site, Edge: -1}, condition, holds)
	return holds
}

// Check records the test for an implicit exception, and returns passes.
func (m *Machine) Check(condition *term.Term, passes bool) bool {
	m.decide(Decision{Kind: Check, Edge: -1}, condition, passes)
	return passes
}

// assume records a condition that the search should keep true.
func (m *Machine) assume(condition *term.Term, holds bool) {
	if holds {
		m.record(Decision{Kind: Assume, Edge: -1, Condition: condition})
	} else {
		m.decide(Decision{Kind: Avoid, Edge: -1}, condition, false)
	}
}

// bound is assume for one of our own limits, which the trace then names.
func (m *Machine) bound(condition *term.Term, holds bool, limit string) {
	if _, constant := condition.Const(); !constant {
		m.run.Bounded = limit
		m.assume(condition, holds)
	}
}

// Pin returns an int's concrete value, and makes the path depend on it.
// The search will try each other value in turn, so use it where there are few.
func (m *Machine) Pin(v Value) int {
	if v.Term != nil && m.config.BisectPins {
		m.bisect(v)
	} else if v.Term != nil {
		m.record(Decision{Kind: Pin, Site: 1, Edge: -1, Way: 1, Condition: m.Terms.Eq(v.Term, m.Terms.Const(v.Term.Sort(), v.Bits))})
	}
	return int(v.Bits)
}

// Concretize notes that a value goes on without its term. The reason names the operation.
// That costs nothing unless the subject branches afterwards, which it rarely does
// after building an exception's message or its result.
func (m *Machine) Concretize(reason string) {
	if m.tracing {
		m.lost = reason
	}
}

// maxTermDepth keeps a long loop from building a term that no solver could use.
const maxTermDepth = 400

// Keep returns the term to hold beside a value: nil for a constant, or for a term that is too deep.
func (m *Machine) Keep(t *term.Term) *term.Term {
	if _, constant := t.Const(); constant {
		return nil
	}
	if t.Depth() > maxTermDepth {
		m.Concretize("a very long computation")
		return nil
	}
	return t
}

// Lift returns a value's term, or a constant of the sort if it has none.
func (m *Machine) Lift(v Value, sort term.Sort) *term.Term {
	if v.Term != nil {
		return v.Term
	}
	return m.Terms.Const(sort, v.Bits)
}

// Truth returns a Java boolean for a condition and its concrete value.
func (m *Machine) Truth(condition *term.Term, holds bool) Value {
	return Value{Bool(holds).Bits, m.Keep(m.Terms.Ite(condition, m.Terms.Int(1), m.Terms.Int(0)))}
}

// nullTerm returns the condition that a reference is null, or nil if that is settled.
func nullTerm(v Value) *term.Term {
	if v.Term != nil && v.Term.Sort() == term.Bool {
		return v.Term
	}
	return nil
}

// IsNull reports whether a reference is null. In a traced run that is a decision.
func (m *Machine) IsNull(v Value) bool {
	if null := nullTerm(v); null != nil {
		m.Decide(2, null, v.Bits == 0)
	}
	return v.Bits == 0
}

func (m *Machine) checkNull(v Value) {
	if null := nullTerm(v); null != nil {
		m.decide(Decision{Kind: Check, Site: 2, Edge: -1}, m.Terms.Not(null), v.Bits != 0)
	}
}

// InBounds reports whether 0 <= index < length. In a traced run that is a check.
func (m *Machine) InBounds(index, length Value) bool {
	inside := index.Bits < length.Bits
	if index.Term != nil || length.Term != nil {
		i, b := m.Lift(index, term.Int), m.Terms
		m.Check(b.Binary(term.And, b.Le(b.Int(0), i), b.Lt(i, m.Lift(length, term.Int))), inside)
	}
	return inside
}
