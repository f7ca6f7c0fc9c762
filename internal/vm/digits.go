package vm

import (
	"slices"
	"strconv"

	"clew/internal/logic/term"
)

// Most strings that a program builds are messages that it never reads. Forking on the length of each part would multiply the
// paths for nothing. So a string is laid out for the present lengths, and the pins that make that layout right are deferred
// until something reads the string. Concatenation passes the deferred pins on to its result.

// A DeferredPin is a pin that is recorded only if the string that it belongs to is read.
type DeferredPin struct {
	value Value
	// digits pins only the value's sign and its count of decimal digits.
	digits bool
	// lost, if set, says why no pin can describe the text. Reading the text then concretizes the run.
	lost string
}

// Lost says why reading a text would concretize the run, or is empty.
func (t Text) Lost() string {
	for _, d := range t.Deferred {
		if d.lost != "" {
			return d.lost
		}
	}
	return ""
}

// maxDeferred bounds the deferred pins of one string, which a loop could add to without end.
const maxDeferred = 12

// TakeDeferred removes an object's deferred pins, so that an intrinsic can work on it without recording them.
func (m *Machine) TakeDeferred(o *Object) (deferred []DeferredPin) {
	if m.tracing && o.shadow != nil {
		deferred, o.shadow.deferred = o.shadow.deferred, nil
	}
	return deferred
}

// Defer adds to the pins that the next read of an object's cells will record.
func (m *Machine) Defer(o *Object, deferred []DeferredPin) {
	if m.tracing && len(deferred) > 0 {
		s := m.shadowOf(o)
		s.deferred = m.joinDebts(s.deferred, deferred...)
	}
}

func (m *Machine) joinDebts(deferred []DeferredPin, more ...DeferredPin) []DeferredPin {
	if len(deferred)+len(more) > maxDeferred {
		return append(slices.Clip(deferred[:min(len(deferred), maxDeferred)]), DeferredPin{lost: "a string of many parts"})
	}
	return append(slices.Clip(deferred), more...)
}

// recordDeferred records an object's deferred pins, and reports whether the run is still traced.
func (m *Machine) recordDeferred(o *Object) bool {
	for _, d := range m.TakeDeferred(o) {
		if d.lost != "" {
			m.Concretize(d.lost)
		} else if d.digits {
			d.value = m.signedWidth(d.value)
		}
		m.Pin(d.value)
	}
	return m.tracing
}

// PeekText is Text, but does not record the string's deferred pins. The result carries them.
func (m *Machine) PeekText(ref uint64) Text {
	bytes := m.Bytes(ref)
	deferred := m.TakeDeferred(bytes)
	t, fits := m.head(ref)
	t.Deferred = deferred
	if deferred != nil {
		bytes.shadow.deferred = deferred
	}
	if fits.Term != nil {
		t.Deferred = m.joinDebts(deferred, DeferredPin{value: fits})
	}
	return t
}

// FixLength gives a text its present length, with a deferred pin on that length.
func (m *Machine) FixLength(t *Text) {
	if t.Length != nil {
		t.Deferred = m.joinDebts(t.Deferred, DeferredPin{value: t.Len()})
		t.Terms, t.Length = t.Terms[:len(t.Chars)], nil
	}
}

// signedWidth returns an int's or a long's count of digits, negated if it is negative.
func (m *Machine) signedWidth(n Value) Value {
	b, sort := m.Terms, n.Term.Sort()
	most := int32(len(itoa(sort.Bounds().Hi)))
	positive, negative := b.Int(most), b.Int(-most)
	for width := most - 1; width > 0; width-- {
		limit := powerOfTen(int(width))
		positive = b.Ite(b.Lt(n.Term, b.Const(sort, uint64(limit))), b.Int(width), positive)
		negative = b.Ite(b.Lt(b.Const(sort, uint64(-limit)), n.Term), b.Int(-width), negative)
	}
	width := len(itoa(int64(n.Bits)))
	if int64(n.Bits) < 0 {
		width = 1 - width
	}
	return Value{uint64(width), m.Keep(b.Ite(b.Lt(n.Term, b.Const(sort, 0)), negative, positive))}
}

func powerOfTen(exponent int) int64 {
	power := int64(1)
	for range exponent {
		power *= 10
	}
	return power
}

// A numeral is a symbolic number that the run has printed, with the terms of its digits.
type numeral struct {
	number Value
	digits []*term.Term
}

// decimal prints an int or a long.
func (m *Machine) decimal(n Value) Text {
	var buffer [20]byte
	printed := strconv.AppendInt(buffer[:0], int64(n.Bits), 10)
	t := Text{Chars: make([]uint16, len(printed))}
	for i, c := range printed {
		t.Chars[i] = uint16(c)
	}
	if n.Term == nil {
		return t
	}
	b, sort, first, op := m.Terms, n.Term.Sort(), 0, term.Add
	if printed[0] == '-' {
		first, op = 1, term.Sub // Each remainder is negative too.
	}
	t.Terms, t.Deferred = make([]*term.Term, len(printed)), []DeferredPin{{value: n, digits: true}}
	for i := first; i < len(printed); i++ {
		shifted := b.Binary(term.Div, n.Term, b.Const(sort, uint64(powerOfTen(len(printed)-1-i))))
		digit := b.Convert(term.Int, b.Binary(term.Rem, shifted, b.Const(sort, 10)))
		t.Terms[i] = m.Keep(b.Binary(op, b.Int('0'), digit))
	}
	if lead := t.Terms[first]; lead != nil {
		m.numerals[lead.ID()] = numeral{n, slices.Clone(t.Terms[first:])}
	}
	return t
}

// NumeralAt recognizes the digits of a printed number at an index, so that a caller can
// ask about the number and spare the solver its divisions. The count is 0 if there are none.
func (m *Machine) NumeralAt(t Text, i int) (number Value, count int) {
	if len(m.numerals) == 0 || i >= len(t.Terms) || t.Terms[i] == nil {
		return Value{}, 0
	}
	n := m.numerals[t.Terms[i].ID()]
	if end := i + len(n.digits); end > len(t.Terms) || !slices.EqualFunc(n.digits, t.Terms[i:end], term.Same) {
		return Value{}, 0
	}
	return n.number, len(n.digits)
}

// Spells returns the condition that a text has these chars from an index on. It says nothing of its length.
func (m *Machine) Spells(t Text, from int, chars []uint16) *term.Term {
	b := m.Terms
	if from+len(chars) > t.Span() {
		return b.Bool(false)
	}
	all := b.Bool(true)
	for i := 0; i < len(chars); {
		v, want, count := t.At(from+i), uint64(chars[i]), 1
		if n, digits := m.NumeralAt(t, from+i); digits > 0 && i+digits <= len(chars) {
			sign := "+"
			if int64(n.Bits) < 0 {
				sign = "-"
			}
			parsed, err := strconv.ParseInt(sign+Text{Chars: chars[i : i+digits]}.String(), 10, n.Term.Sort().Width())
			if err != nil {
				return b.Bool(false)
			}
			v, want, count = n, uint64(parsed), digits
		}
		got := m.Lift(v, term.Int)
		all, i = b.Binary(term.And, all, b.Eq(got, b.Const(got.Sort(), want))), i+count
	}
	return all
}
