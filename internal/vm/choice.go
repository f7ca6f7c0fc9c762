package vm

import "clew/internal/logic/term"

// Where JVMs differ in only a few ways, a proof need not give up: it can try them all. Such a difference is a choice,
// one more variable of the run. A run that chooses otherwise than a test would see can support a proof, but not a violation.

// choiceTag is the high half of the variable of each choice.
const choiceTag = 0xc401ce5d

// The choices that last for a whole run. Those for one use follow, in the order in which they are made.
const (
	// TurkishCase says that the default locale gives the letter I a dot in upper case, and none in lower case.
	TurkishCase = iota
	// ZeroDigit tells how far beyond ASCII the digits of the default locale are.
	ZeroDigit
	lastingChoices
)

// choices is what an audited run has been given, and has used.
type choices struct {
	values term.Model
	// single counts the choices that were for one use only, and asked says that the run has had any choice.
	single  int
	asked   bool
	unusual string
}

// next returns a choice that the run has not had.
func (c *choices) next() int {
	c.single++
	return lastingChoices + c.single
}

func variableOf(choice int) term.VarID { return choiceTag<<32 | term.VarID(choice) }

// IsChoice reports whether a variable is that of a choice, and not of an input.
func IsChoice(id term.VarID) bool { return id>>32 == choiceTag }

// SetChoices gives later runs the values of their choices. Any that the model lacks is 0. With a nil model, a run doubts in place of choosing.
func (m *Machine) SetChoices(model term.Model) { m.choices.values = model }

// Unusual says why no test could repeat the last run: it names a choice that the run made. It is empty if a test could.
func (m *Machine) Unusual() string { return m.choices.unusual }

// Choose returns the value of a choice, from 0 to most, and decides whether that is 0, as a test would see it. The reason
// names the choice for users. It reports false if the run cannot choose, as in a static initializer, which all runs share.
func (m *Machine) Choose(choice int, most int32, reason string) (v Value, ok bool) {
	if m.unbuilt != 0 {
		choice = m.choices.next() // The locale may have changed since the argument was made.
	}
	v, ok = m.decideChoice(choice, most)
	if v.Bits != 0 {
		m.choices.unusual = reason
	}
	return v, ok
}

func (m *Machine) decideChoice(choice int, most int32) (v Value, ok bool) {
	if !m.config.Audit || !m.tracing || m.initializing || m.choices.values == nil {
		return Value{}, false
	}
	id := variableOf(choice)
	v, m.choices.asked = Value{m.choices.values[id], m.Terms.Bounded(id, most)}, true
	m.Decide(7, m.Terms.Eq(v.Term, m.Terms.Int(0)), v.Bits == 0)
	return v, true
}

// chooseSameString lets a comparison of two equal strings go either way, and reports whether it could.
// It steers the instruction by its first operand, which becomes the other string, or a copy.
func (m *Machine) chooseSameString(f *frame, first, second int32, reason string) bool {
	a, b := m.register(f, first), m.register(f, second)
	// Whether the two are one here may differ among the inputs of this path, so the choice itself must give the answer.
	distinct, ok := m.decideChoice(m.choices.next(), 1)
	if !ok {
		return false
	}
	if m.Same(a.Bits, b.Bits) != (distinct.Bits == 0) {
		m.choices.unusual = reason
	}
	if distinct.Bits == 0 {
		m.assign(f, first, b)
	} else {
		m.assign(f, first, Value{Bits: m.Derive(m.Text(a.Bits), 0)})
	}
	return true
}
