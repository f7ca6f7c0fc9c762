package vm

import (
	"slices"

	"clew/internal/logic/term"
)

// The marks in a concatenation's recipe.
const (
	markArgument = 1
	markConstant = 2
)

func (m *Machine) linkConcat(site callSite) Intrinsic {
	// pieces holds the fixed text before each argument, and after the last.
	pieces := make([][]uint16, 1, len(site.Params)+1)
	recipe := slices.Repeat([]uint16{markArgument}, len(site.Params))
	constants := site.constants
	if len(constants) > 0 {
		recipe, constants = constants[0].Text, constants[1:]
	}
	for _, c := range recipe {
		last := &pieces[len(pieces)-1]
		switch c {
		case markArgument:
			pieces = append(pieces, nil)
		case markConstant:
			*last, constants = append(*last, constants[0].Text...), constants[1:]
		default:
			*last = append(*last, c)
		}
	}

	return func(m *Machine, args []Value) Value {
		text := Text{Chars: make([]uint16, 0, len(recipe)+8*len(args))}
		for i, piece := range pieces {
			m.AppendText(&text, Text{Chars: piece})
			if i < len(args) {
				m.AppendText(&text, m.Format(site.Params[i], args[i]))
				if m.thrown != 0 {
					return Value{}
				}
			}
		}
		result := m.NewString(text)
		if m.config.Compared && m.config.Audit && m.tracing {
			m.noteConcat(result, pieces, site.Params, args)
		}
		return Value{Bits: result}
	}
}

// AppendText joins texts. Only the last symbolic length can stay symbolic. An earlier one would move the chars after it, so
// it is fixed by a deferred pin.
func (m *Machine) AppendText(to *Text, t Text) {
	if t.Span() > 0 {
		m.FixLength(to)
	}
	if t.Deferred != nil {
		to.Deferred = m.joinDebts(to.Deferred, t.Deferred...)
	}
	if to.Terms == nil && t.Terms == nil {
		to.Chars = append(to.Chars, t.Chars...)
		return
	}
	start := len(to.Chars)
	for i := range t.Chars {
		to.Append(t.At(i))
	}
	if t.Length != nil {
		terms := make([]*term.Term, start+len(t.Terms))
		copy(terms[:start], to.Terms)
		copy(terms[start:], t.Terms)
		to.Terms = terms
		to.Length = m.Terms.Binary(term.Add, t.Length, m.Terms.Int(int32(start)))
	}
}

// Format is String.valueOf for a value of the given type. It may throw.
func (m *Machine) Format(desc string, v Value) Text {
	switch desc {
	case "C":
		var t Text
		t.Append(v)
		return t
	case "Z":
		t := TextOf([]string{"false", "true"}[v.Bits&1])
		if v.Term != nil {
			t.Deferred = []DeferredPin{{value: v}}
		}
		return t
	case "B", "S", "I", "J":
		return m.decimal(v)
	case "F", "D":
		t := m.Format("L", m.CallNamed(stringClass, "valueOf", "("+desc+")Ljava/lang/String;", Value{Bits: v.Bits}))
		if v.Term != nil {
			t.Deferred = []DeferredPin{{lost: "a number turned into a string"}}
		}
		return t
	}
	if !m.IsNull(v) && !m.IsString(m.objects[v.Bits]) {
		v = m.CallNamed(ObjectClass, "toString", "()Ljava/lang/String;", v)
	}
	if m.thrown != 0 || v.Bits == 0 {
		return TextOf("null")
	}
	return m.PeekText(v.Bits)
}
