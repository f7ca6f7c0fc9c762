package jdk

import (
	"clew/internal/term"
	"clew/internal/vm"
)

// The JDK parses a number with several branches for each char. Here the path decides
// once whether the text is a short run of ASCII digits, and if so the number is one term.
func parseIntrinsics() vm.Intrinsics {
	return vm.Intrinsics{
		"java/lang/Integer.parseInt(Ljava/lang/String;I)I": parseInteger(term.Int, 9),
		"java/lang/Long.parseLong(Ljava/lang/String;I)J":   parseInteger(term.Long, 18),
		"java/lang/Double.parseDouble":                     parseFloating(term.Double),
		"java/lang/Float.parseFloat":                       parseFloating(term.Float),
	}
}

func symbolicText(m *vm.Machine, v vm.Value) (t vm.Text, ok bool) {
	if !m.Tracing() || m.IsNull(v) || !m.Symbolic(m.Bytes(v.Bits)) {
		return t, false
	}
	t = m.Text(v.Bits)
	return t, t.Span() > 0 && t.Span() <= maxSearched
}

// fitsNumeral is the condition that a char may stand at an index of a decimal integer.
func (l logic) fitsNumeral(t vm.Text, i int) vm.Value {
	fits := l.among(t.At(i), '0', '9')
	if i == 0 {
		return l.or(fits, l.and(l.among(t.At(0), '+', '+', '-', '-'), l.has(t, 1)))
	}
	return fits
}

// shortNumeral decides whether a text is a decimal integer of at most so many chars, and returns its magnitude.
func (l logic) shortNumeral(t vm.Text, sort term.Sort, most int) (magnitude vm.Value, ok bool) {
	short := l.and(l.has(t, 0), l.not(l.has(t, most)))
	for i := range min(most, t.Span()) {
		short = l.and(short, l.or(l.not(l.has(t, i)), l.fitsNumeral(t, i)))
	}
	if !l.decide(0, short) {
		return magnitude, false
	}
	for i := range min(most, t.Span()) {
		digit := l.convert(term.Int, sort, combine(l.Machine, term.And, term.Int, t.At(i), vm.Int(15)))
		longer := combine(l.Machine, term.Add, sort, combine(l.Machine, term.Mul, sort, magnitude, vm.Int(10)), digit)
		counts := l.has(t, i)
		if i == 0 {
			counts = l.le(vm.Int('0'), t.At(0))
		}
		magnitude = l.choose(sort, counts, longer, magnitude)
	}
	return magnitude, true
}

// signed gives a magnitude the sign that its text starts with.
func (l logic) signed(t vm.Text, sort term.Sort, magnitude vm.Value) vm.Value {
	negated := unary(term.Neg, sort)(l.Machine, []vm.Value{magnitude})
	return l.choose(sort, l.eq(t.At(0), vm.Int('-')), negated, magnitude)
}

func parseInteger(sort term.Sort, most int) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		t, ok := symbolicText(m, args[0])
		if !ok || args[1] != vm.Int(10) {
			return m.Decline()
		}
		if n, digits := m.NumeralAt(t, 0); t.Length == nil && digits == len(t.Chars) && n.Term.Sort() == sort && int64(n.Bits) >= 0 {
			return n
		}
		l := logic{m}
		if magnitude, ok := l.shortNumeral(t, sort, most); ok {
			return l.signed(t, sort, magnitude)
		}
		// Other scripts have digits too.
		possible := l.every(t, func(i int, c vm.Value) vm.Value { return l.or(l.fitsNumeral(t, i), l.lt(vm.Int(127), c)) })
		if l.decide(1<<4, l.and(possible, l.has(t, 0))) {
			return m.Decline()
		}
		// The JDK words the exception, from the concrete text.
		m.Concretely(func() {
			caller := "java/lang/Integer"
			name, desc := "parseInt", "(Ljava/lang/String;I)I"
			if sort == term.Long {
				caller, name, desc = "java/lang/Long", "parseLong", "(Ljava/lang/String;I)J"
			}
			m.CallNamed(caller, name, desc, args...)
		})
		m.Thrown().Quotes = true
		return vm.Value{}
	}
}

func parseFloating(sort term.Sort) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if t, ok := symbolicText(m, args[0]); ok {
			l := logic{m}
			if magnitude, ok := l.shortNumeral(t, term.Int, 7); ok {
				return l.signed(t, sort, l.convert(term.Int, sort, magnitude))
			}
		}
		return m.Decline()
	}
}
