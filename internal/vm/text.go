package vm

import (
	"cmp"
	"slices"
	"unicode/utf16"

	"clew/internal/logic/term"
)

// Strings are the JDK's own, with compact strings turned off: the value is
// always UTF-16 in a byte array, low byte first. So the JDK's bytecode works on
// them, and no path forks on the coder.
const (
	stringClass = "java/lang/String"
	utf16Coder  = 1
)

type stringLayout struct {
	class, bytes *Class
	value, coder int
}

func (m *Machine) stringLayout() *stringLayout {
	if m.strings.class == nil {
		c := m.Class(stringClass)
		m.strings = stringLayout{c, m.Class("[B"), m.Field(c, "value", "").Slot, m.Field(c, "coder", "").Slot}
	}
	return &m.strings
}

// IsString reports whether an object is a String.
func (m *Machine) IsString(o *Object) bool { return o.Class == m.stringLayout().class }

// A Text is the contents of a string.
type Text struct {
	Chars []uint16
	// Terms is nil, or has an entry for each char, nil if the char is concrete. If
	// the length is symbolic, it goes on to the greatest length possible. Past
	// the present end there are no Chars, so there a concrete one is a constant term.
	Terms []*term.Term
	// Length is the length's term, or nil.
	Length *term.Term
	// Deferred are the pins that the layout depends on. Only PeekText and Format give a text that has any.
	Deferred []DeferredPin
}

// TextOf converts a Go string.
func TextOf(s string) Text { return Text{Chars: utf16.Encode([]rune(s))} }

func (t Text) String() string { return string(utf16.Decode(t.Chars)) }

// Symbolic reports whether the text depends on the input.
func (t Text) Symbolic() bool { return t.Terms != nil || t.Length != nil || t.Deferred != nil }

// Len returns the length.
func (t Text) Len() Value { return Value{uint64(len(t.Chars)), t.Length} }

// Span is the greatest length possible.
func (t Text) Span() int { return max(len(t.Chars), len(t.Terms)) }

// At returns the char at an index below Span.
func (t Text) At(i int) (v Value) {
	if i < len(t.Chars) {
		v.Bits = uint64(t.Chars[i])
	}
	if i < len(t.Terms) {
		v.Term = t.Terms[i]
	}
	if v.Term != nil {
		if bits, constant := v.Term.Const(); constant {
			return Value{Bits: bits}
		}
	}
	return v
}

// Append adds a char to a text whose length is concrete.
func (t *Text) Append(c Value) {
	if c.Term != nil && t.Terms == nil {
		t.Terms = make([]*term.Term, len(t.Chars), len(t.Chars)+8)
	}
	t.Chars = append(t.Chars, uint16(c.Bits))
	if t.Terms != nil {
		t.Terms = append(t.Terms, c.Term)
	}
}

// Bytes returns the byte array of a string.
func (m *Machine) Bytes(ref uint64) *Object {
	return m.objects[m.objects[ref].Data[m.stringLayout().value]]
}

// CharCount returns how many chars a UTF-16 byte array holds.
func (m *Machine) CharCount(bytes *Object) Value {
	n := m.Length(bytes)
	n.Bits >>= 1
	if n.Term != nil {
		n.Term = m.Terms.Binary(term.Shr, n.Term, m.Terms.Int(1))
	}
	return n
}

// Char reads a char of a UTF-16 byte array.
func (m *Machine) Char(bytes *Object, i int) Value {
	if !m.Symbolic(bytes) {
		return Value{Bits: bytes.Data[2*i]&0xff | bytes.Data[2*i+1]&0xff<<8}
	}
	low, high := m.Get(bytes, 2*i), m.Get(bytes, 2*i+1)
	c := Value{Bits: low.Bits&0xff | high.Bits&0xff<<8}
	if low.Term != nil || high.Term != nil {
		c.Term = m.Terms.CharOf(m.Lift(low, term.Int), m.Lift(high, term.Int))
		if 2*i < len(bytes.Data) {
			c.Term = m.Keep(c.Term)
		}
	}
	return c
}

// SetChar writes a char of a UTF-16 byte array.
func (m *Machine) SetChar(bytes *Object, i int, c Value) {
	for n := range 2 {
		half := Value{Bits: uint64(int8(c.Bits >> (8 * n)))}
		if c.Term != nil {
			half.Term = m.Keep(m.Terms.ByteOf(c.Term, n))
		}
		m.Set(bytes, 2*i+n, half)
	}
}

// Text returns a copy of a string's contents.
func (m *Machine) Text(ref uint64) Text {
	t, fits := m.head(ref)
	m.Pin(fits)
	return t
}

// textUpTo is Text for a caller that looks at no more than so many chars, and asks only whether there are more.
func (m *Machine) textUpTo(ref uint64, count int) Text {
	t, fits := m.head(ref)
	if count >= t.Span() {
		m.Pin(fits)
	}
	return t
}

// head is Text, but cuts a string of unbounded length off where its terms end. If fits has a term, it says that nothing was cut.
func (m *Machine) head(ref uint64) (t Text, fits Value) {
	bytes := m.Bytes(ref)
	m.Charge(len(bytes.Data))
	t.Chars = make([]uint16, len(bytes.Data)/2)
	for i := range t.Chars {
		t.Chars[i] = uint16(bytes.Data[2*i]&0xff | bytes.Data[2*i+1]<<8)
	}
	if !m.Symbolic(bytes) {
		return t, fits
	}
	t.Terms = make([]*term.Term, m.Span(bytes)/2)
	for i := range t.Terms {
		t.Terms[i] = m.Char(bytes, i).Term
	}
	switch n, b := m.CharCount(bytes), m.Terms; {
	case m.reach(bytes) == m.Span(bytes):
		t.Length = n.Term
	case bytes.isOpen():
		span := b.Int(int32(len(t.Terms)))
		t.Length, fits = b.Binary(term.Min, n.Term, span), m.Truth(b.Le(n.Term, span), true)
	default:
		m.Pin(n) // We have no terms for the chars of a longer one.
	}
	return t, fits
}

// NewString allocates a string.
func (m *Machine) NewString(t Text) uint64 {
	layout := m.stringLayout()
	value := m.allocate(layout.bytes, 2*len(t.Chars))
	bytes := m.objects[value]
	for i, c := range t.Chars {
		bytes.Data[2*i], bytes.Data[2*i+1] = uint64(int8(c)), uint64(int8(c>>8))
	}
	if m.tracing && t.Symbolic() {
		s := m.newShadow(2 * len(t.Terms))
		s.deferred = t.Deferred
		for i, c := range t.Terms {
			if c != nil && i >= len(t.Chars) {
				s.terms[2*i], s.terms[2*i+1] = m.Terms.ByteOf(c, 0), m.Terms.ByteOf(c, 1)
			} else if c != nil {
				s.terms[2*i], s.terms[2*i+1] = m.Keep(m.Terms.ByteOf(c, 0)), m.Keep(m.Terms.ByteOf(c, 1))
			}
		}
		if t.Length != nil {
			s.length, s.open = m.Terms.Binary(term.Shl, t.Length, m.Terms.Int(1)), exceeds(t.Length, len(t.Terms))
		}
		bytes.shadow = s
	}
	return m.StringOver(value)
}

// NewLiteral allocates an interned string. There is no table of them: Same compares their contents.
func (m *Machine) NewLiteral(t Text) uint64 {
	ref := m.NewString(t)
	m.objects[ref].Literal = true
	return ref
}

// Same is Java's == on references.
func (m *Machine) Same(a, b uint64) bool {
	if a == b || a == 0 || b == 0 {
		return a == b
	}
	x, y := m.objects[a], m.objects[b]
	if (x.derived || y.derived) && m.identity(a) == m.identity(b) {
		return true
	}
	return x.Literal && y.Literal && slices.Equal(m.Bytes(a).Data, m.Bytes(b).Data)
}

func (m *Machine) identity(ref uint64) uint64 { return cmp.Or(uint64(m.objects[ref].original), ref) }

// Derive allocates the result of a method that returns its receiver if it has
// nothing to change. If so, original is the receiver, and otherwise 0. The result
// has terms of its own either way, so the path need not fork on which it was.
func (m *Machine) Derive(t Text, original uint64) uint64 {
	ref := m.NewString(t)
	o := m.objects[ref]
	o.derived = true
	if original != 0 {
		o.original, o.Literal = uint32(m.identity(original)), m.objects[original].Literal
	}
	return ref
}

// TextAgainst returns as much of a string as it takes to compare it, from an index on, with another.
func (m *Machine) TextAgainst(ref, other uint64, from int) Text {
	if bytes := m.Bytes(other); m.Length(bytes).Term == nil {
		return m.textUpTo(ref, from+len(bytes.Data)/2)
	}
	return m.Text(ref)
}

// EqualStrings is EqualTexts for two strings.
func (m *Machine) EqualStrings(x, y uint64) (condition *term.Term, equal bool) {
	return m.EqualTexts(m.TextAgainst(x, y, 0), m.TextAgainst(y, x, 0))
}

// EqualTexts compares two texts. The condition is nil if neither is symbolic.
func (m *Machine) EqualTexts(x, y Text) (condition *term.Term, equal bool) {
	equal = slices.Equal(x.Chars, y.Chars)
	if !x.Symbolic() && !y.Symbolic() {
		return nil, equal
	}
	b := m.Terms
	if !y.Symbolic() || y.Length == nil && x.Symbolic() {
		x, y = y, x // A concrete length says how many chars count.
	}
	length := m.Lift(x.Len(), term.Int)
	condition = b.Eq(length, m.Lift(y.Len(), term.Int))
	if !x.Symbolic() {
		return b.Binary(term.And, condition, m.Spells(y, 0, x.Chars)), equal
	}
	for i := range min(x.Span(), y.Span()) {
		differs := b.Not(b.Eq(m.Lift(x.At(i), term.Int), m.Lift(y.At(i), term.Int)))
		condition = b.Binary(term.And, condition, b.Not(b.Binary(term.And, b.Lt(b.Int(int32(i)), length), differs)))
	}
	return condition, equal
}
