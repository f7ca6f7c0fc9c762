package jdk

import (
	"slices"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

const stringClass = "java/lang/String"

// Most of String runs as bytecode. These are the methods that are hot, and
// those that would otherwise fork on every char or pin a symbolic length.
func stringIntrinsics() vm.Intrinsics {
	return of(stringClass, vm.Intrinsics{
		"<clinit>": func(m *vm.Machine, _ []vm.Value) vm.Value {
			setStatic(m, initialize(m, stringClass), "COMPACT_STRINGS", vm.Bool(false))
			return vm.Value{}
		},
		"length()I":   func(m *vm.Machine, a []vm.Value) vm.Value { return m.CharCount(m.Bytes(a[0].Bits)) },
		"charAt(I)C":  charAt,
		"equals":      stringEquals,
		"hashCode()I": stringHash,
		"intern": func(m *vm.Machine, a []vm.Value) vm.Value {
			ref := m.NewLiteral(m.Text(a[0].Bits))
			if m.Auditing() {
				m.AuditIntern(a[0].Bits, ref)
			}
			return reference(ref)
		},
		"toCharArray":                     toCharArray,
		"substring(II)Ljava/lang/String;": substring,
		"toLowerCase":                     changeCase("AZ"),
		"toUpperCase":                     changeCase("az"),
	}, of("java/lang/StringUTF16", vm.Intrinsics{
		"isBigEndian": nothing,
		"getChar":     func(m *vm.Machine, a []vm.Value) vm.Value { return getChar(m, m.Object(a[0].Bits), a[1]) },
		"putChar": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.SetChar(m.Object(a[0].Bits), m.Pin(a[1]), a[2])
			return vm.Value{}
		},
	}))
}

func getChar(m *vm.Machine, bytes *vm.Object, index vm.Value) vm.Value {
	c := m.Char(bytes, int(index.Bits))
	m.Spanned(bytes, index, 2)
	if index.Term != nil {
		c.Term = m.Pick(index, term.Int, m.Span(bytes)/2, func(i int) vm.Value { return m.Char(bytes, i) })
	}
	return c
}

func charAt(m *vm.Machine, args []vm.Value) vm.Value {
	bytes := m.Bytes(args[0].Bits)
	if m.InBounds(args[1], m.CharCount(bytes)) {
		return getChar(m, bytes, args[1])
	}
	m.ThrowVaguely("java/lang/StringIndexOutOfBoundsException")
	return vm.Value{}
}

func truth(m *vm.Machine, condition *term.Term, holds bool) vm.Value {
	if condition == nil {
		return vm.Bool(holds)
	}
	return m.Truth(condition, holds)
}

func stringEquals(m *vm.Machine, args []vm.Value) vm.Value {
	if m.IsNull(args[1]) || !m.IsString(m.Object(args[1].Bits)) {
		return vm.Bool(false)
	}
	x, y := m.Bytes(args[0].Bits), m.Bytes(args[1].Bits)
	if x == y || !m.Symbolic(x) && !m.Symbolic(y) {
		return vm.Bool(slices.Equal(x.Data, y.Data))
	}
	condition, equal := m.EqualStrings(args[0].Bits, args[1].Bits)
	return truth(m, condition, equal)
}

// stringHash does not cache the hash, since that would be a write to a permanent string.
func stringHash(m *vm.Machine, args []vm.Value) vm.Value {
	bytes := m.Bytes(args[0].Bits)
	m.Charge(len(bytes.Data))
	var hash vm.Value
	for i := range m.Pin(m.CharCount(bytes)) {
		hash = m.HashStep(hash, m.Char(bytes, i))
	}
	return hash
}

func toCharArray(m *vm.Machine, args []vm.Value) vm.Value {
	text := m.Text(args[0].Bits)
	ref := m.NewArray(m.Class("[C"), vm.Int(len(text.Chars)))
	array := m.Object(ref)
	for i, c := range text.Chars {
		array.Data[i] = uint64(c)
	}
	m.Bind(array, text.Length, text.Terms)
	return reference(ref)
}

func substring(m *vm.Machine, args []vm.Value) vm.Value {
	this, begin, end := args[0], args[1], args[2]
	bytes := m.Bytes(this.Bits)
	length, count := m.CharCount(bytes), combine(m, term.Sub, term.Int, end, begin)
	// A negative end can wrap the count around, but then only to more than any length.
	if !within(m, begin, count, length) {
		m.ThrowVaguely("java/lang/StringIndexOutOfBoundsException")
		return vm.Value{}
	}
	if count.Bits == length.Bits && !m.Symbolic(bytes) && count.Term == nil {
		return this
	}
	return slice(m, this, m.Pin(begin), end, true)
}

// slice returns a string's chars between two indexes that are known to be in order and in bounds.
func slice(m *vm.Machine, this vm.Value, from int, end vm.Value, mayBeThis bool) vm.Value {
	bytes := m.Bytes(this.Bits)
	count := combine(m, term.Sub, term.Int, end, vm.Int(from))
	if count.Term != nil && m.Span(bytes) > 2*maxSearched {
		count = vm.Int(m.Pin(count))
	}
	text := vm.Text{Chars: make([]uint16, 0, count.Bits)}
	for i := range int(count.Bits) {
		text.Append(m.Char(bytes, from+i))
	}
	if count.Term != nil {
		m.Spanned(bytes, logic{m}.plus(end, -1), 2)
		_, longest := count.Term.Range()
		if rest := int64(m.Span(bytes)/2 - from); longest > rest {
			// The path implies this, but a text's terms must cover its length's range.
			longest, count.Term = rest, m.Terms.Binary(term.Min, count.Term, m.Terms.Int(int32(rest)))
		}
		text.Length, text.Terms = m.Keep(count.Term), make([]*term.Term, longest)
		for i := range text.Terms {
			text.Terms[i] = m.Lift(m.Char(bytes, from+i), term.Int)
		}
		if text.Length == nil {
			text.Terms = text.Terms[:len(text.Chars)]
		}
	}
	// The JDK returns the receiver or the empty literal when it can, and == can tell.
	if int(count.Bits) == len(bytes.Data)/2 && mayBeThis {
		return reference(m.Derive(text, this.Bits))
	}
	result := m.Derive(text, 0)
	m.Object(result).Literal = count.Bits == 0
	return reference(result)
}

// changeCase serves toLowerCase and toUpperCase on ASCII, with one fork and no locale data.
func changeCase(letters string) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		text, b := m.Text(args[0].Bits), m.Terms
		ascii := !slices.ContainsFunc(text.Chars, func(c uint16) bool { return c > 127 })
		if text.Symbolic() {
			all := b.Bool(true)
			for i := range text.Span() {
				all = b.Binary(term.And, all, b.Binary(term.Or,
					b.Le(m.Lift(text.Len(), term.Int), b.Int(int32(i))), b.Le(m.Lift(text.At(i), term.Int), b.Int(127))))
			}
			m.Decide(0, all, ascii)
		}
		if !ascii || len(args) > 1 && !plainCasing(m, args[1]) {
			if text.Symbolic() {
				m.Concretize("the case of a string beyond ASCII")
				args[0] = reference(m.Derive(vm.Text{Chars: text.Chars}, args[0].Bits))
			}
			return m.Decline()
		}
		changed := len(args) == 1 && m.Auditing() && localizeCase(m, &text, letters)
		for i, c := range text.Chars {
			if c >= uint16(letters[0]) && c <= uint16(letters[1]) {
				text.Chars[i], changed = c^0x20, true
			}
		}
		for i, c := range text.Terms {
			if c != nil {
				text.Terms[i] = recase(b, c, letters)
			}
		}
		switch {
		case changed:
			return reference(m.Derive(text, 0))
		case text.Symbolic():
			return reference(m.Derive(text, args[0].Bits))
		}
		return args[0]
	}
}

// plainCasing reports whether a locale maps ASCII letters as English does.
func plainCasing(m *vm.Machine, locale vm.Value) bool {
	if m.IsNull(locale) {
		return false
	}
	language := m.Text(m.CallNamed("java/util/Locale", "getLanguage", "()Ljava/lang/String;", locale).Bits)
	if language.Symbolic() {
		m.Concretize("the language of a locale")
	}
	return language.String() != "tr" && language.String() != "az"
}
