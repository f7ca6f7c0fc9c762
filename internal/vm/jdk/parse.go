package jdk

import (
	"math"
	"strconv"
	"strings"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// The JDK parses a number with several branches for each char. Here the path decides
// once whether the text is a short run of ASCII digits, and if so the number is one term.
func parseIntrinsics() vm.Intrinsics {
	return vm.Intrinsics{
		"java/lang/Integer.parseInt(Ljava/lang/String;I)I": parseInteger("java/lang/Integer", "parseInt", term.Int),
		"java/lang/Long.parseLong(Ljava/lang/String;I)J":   parseInteger("java/lang/Long", "parseLong", term.Long),
		"java/lang/Double.parseDouble":                     parseFloating("java/lang/Double", "parseDouble", term.Double, 9),
		"java/lang/Float.parseFloat":                       parseFloating("java/lang/Float", "parseFloat", term.Float, 7),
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
	if !l.decide(uint32(most)<<8, short) {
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

func parseInteger(class, name string, sort term.Sort) vm.Intrinsic {
	desc := "(Ljava/lang/String;I)" + map[term.Sort]string{term.Int: "I", term.Long: "J"}[sort]
	// So many chars cannot overflow a long.
	const safeLong = 18
	safe := len(strconv.FormatInt(sort.Bounds().Hi, 10)) - 1
	return func(m *vm.Machine, args []vm.Value) (n vm.Value) {
		t, ok := symbolicText(m, args[0])
		if !ok || args[1] != vm.Int(10) {
			return m.Decline()
		}
		if n, digits := m.NumeralAt(t, 0); t.Length == nil && digits > 0 && digits == len(t.Chars) && n.Term.Sort() == sort && int64(n.Bits) >= 0 {
			return n
		}
		l := logic{m}
		if magnitude, ok := l.shortNumeral(t, sort, safe); ok {
			return l.signed(t, sort, magnitude)
		}
		// Other scripts have digits too.
		possible := l.every(t, func(i int, c vm.Value) vm.Value { return l.or(l.fitsNumeral(t, i), l.lt(vm.Int(127), c)) })
		if l.decide(1<<4, l.and(possible, l.has(t, 0))) {
			if magnitude, ok := l.shortNumeral(t, term.Long, min(safe+2, safeLong)); !ok {
				m.Concretize("a very long numeral, or one beyond ASCII")
			} else {
				n = l.signed(t, term.Long, magnitude)
				if l.fitsInt(n) {
					return l.convert(term.Long, sort, n)
				}
			}
		}
		m.Concretely(func() { n = m.CallNamed(class, name, desc, args...) })
		if m.Thrown() != nil {
			m.Thrown().Quotes = true
		}
		return n
	}
}

// fitsInt decides whether a long is in the range of an int.
func (l logic) fitsInt(n vm.Value) bool {
	fits := int64(n.Bits) == int64(int32(n.Bits))
	if b := l.Terms; n.Term != nil {
		l.Decide(2<<4, b.Binary(term.And, b.Le(b.Long(math.MinInt32), n.Term), b.Le(n.Term, b.Long(math.MaxInt32))), fits)
	}
	return fits
}

// parseFloating gives a term to a short decimal with no exponent. Its digits and its
// power of ten are both exact, so their quotient is rounded as the JDK rounds.
func parseFloating(class, name string, sort term.Sort, most int) vm.Intrinsic {
	desc := "(Ljava/lang/String;)" + strings.ToUpper(sort.String()[:1])
	return func(m *vm.Machine, args []vm.Value) (x vm.Value) {
		t, ok := symbolicText(m, args[0])
		if !ok && !t.Symbolic() {
			return m.DeclineUnaudited(args)
		} else if !ok {
			return m.Decline()
		}
		l := logic{m}
		if magnitude, ok := l.shortNumeral(t, term.Int, most); ok {
			return l.signed(t, sort, l.convert(term.Int, sort, magnitude))
		}
		if digits, fraction, ok := l.withoutPoint(t, most); ok {
			if magnitude, ok := l.shortNumeral(digits, term.Int, most); ok {
				scale := vm.Value{Bits: sort.Encode(math.Pow10(fraction))}
				return l.signed(t, sort, combine(m, term.Div, sort, l.convert(term.Int, sort, magnitude), scale))
			}
		}
		m.Concretize("a long or unusual floating-point numeral")
		m.Concretely(func() { x = m.CallNamed(class, name, desc, args...) })
		return x
	}
}

// withoutPoint decides whether a short text has a point after a digit. If so it returns the other chars, and how many follow the point.
func (l logic) withoutPoint(t vm.Text, most int) (rest vm.Text, fraction int, ok bool) {
	var at vm.Value
	for i := min(most, t.Span()-1); i > 0; i-- {
		point := l.and(l.and(l.has(t, i), l.eq(t.At(i), vm.Int(int32('.')))), l.among(t.At(i-1), '0', '9'))
		at = l.choose(term.Int, point, vm.Int(i), at)
	}
	if !l.decide(3<<4, l.and(l.lt(vm.Int(0), at), l.not(l.has(t, most+1)))) {
		return rest, 0, false
	}
	point, length := l.Pin(at), l.Pin(t.Len())
	for i := range length {
		if i != point {
			rest.Append(t.At(i))
		}
	}
	return rest, length - point - 1, true
}
