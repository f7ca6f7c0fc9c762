package vm

import "clew/internal/logic/term"

// BoxClass returns the name of the class that boxes a primitive descriptor.
func BoxClass(primitive byte) string {
	switch primitive {
	case 'Z':
		return "java/lang/Boolean"
	case 'B':
		return "java/lang/Byte"
	case 'S':
		return "java/lang/Short"
	case 'C':
		return "java/lang/Character"
	case 'I':
		return "java/lang/Integer"
	case 'J':
		return "java/lang/Long"
	case 'F':
		return "java/lang/Float"
	}
	return "java/lang/Double"
}

// boxTerm returns the term of the value in a box, if the reference carries one.
func boxTerm(v Value) *term.Term {
	if nullTerm(v) != nil {
		return nil
	}
	return v.Term
}

// ValueOf returns the valueOf method of a primitive's box.
func (m *Machine) ValueOf(primitive byte) *Method {
	if m.valueOf[primitive-'A'] == nil {
		box := BoxClass(primitive)
		m.valueOf[primitive-'A'] = m.Method(m.Class(box), "valueOf", "("+string(primitive)+")L"+box+";")
	}
	return m.valueOf[primitive-'A']
}

// Unbox returns the value in a box, or throws if it is null.
func (m *Machine) Unbox(box Value) Value {
	o := m.Deref(box)
	if o == nil {
		return Value{}
	}
	v := m.Get(o, 0)
	if t := boxTerm(box); t != nil {
		v.Term = t
	}
	return v
}

// sameBoxTerm returns the condition that two boxes of one class are the same object from valueOf's cache.
func (m *Machine) sameBoxTerm(x, y Value) *term.Term {
	b := m.Terms
	sort := term.Int
	for _, t := range []*term.Term{boxTerm(x), boxTerm(y)} {
		if t != nil {
			sort = t.Sort()
		}
	}
	if sort.IsFloat() {
		return nil // These are never cached.
	}
	p, q := m.Unbox(x), m.Unbox(y)
	cached := p.Bits == q.Bits && int64(p.Bits) >= -128 && int64(p.Bits) <= 127
	value := m.Lift(p, sort)
	small := b.Binary(term.And, b.Le(b.Const(sort, i32(-128)), value), b.Le(value, b.Const(sort, 127)))
	condition := b.Binary(term.And, b.Eq(value, m.Lift(q, sort)), small)
	if cached != (x.Bits == y.Bits) {
		// The two are one box, or one of them did not come from valueOf. A run with other inputs would record a decision
		// here, so this run must record it too, or their paths would not line up.
		m.Decide(0, condition, cached)
		return nil
	}
	return condition
}
