package jdk

import (
	"math"
	"slices"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// These methods of String loop over chars. Here each gives one term, and the path forks only where the caller uses it.
func searchIntrinsics() vm.Intrinsics {
	const text = "Ljava/lang/String;"
	return of(stringClass, vm.Intrinsics{
		"indexOf(I)I":                 findChar(forwards),
		"indexOf(II)I":                findChar(forwards),
		"lastIndexOf(I)I":             findChar(backwards),
		"lastIndexOf(II)I":            findChar(backwards),
		"indexOf(" + text + ")I":      findText(forwards),
		"indexOf(" + text + "I)I":     findText(forwards),
		"lastIndexOf(" + text + ")I":  findText(backwards),
		"lastIndexOf(" + text + "I)I": findText(backwards),
		"startsWith(" + text + "I)Z":  concreteStartsWith(startsWith),
		"endsWith":                    onTexts(endsWith),
		"equalsIgnoreCase":            onTexts(equalsIgnoreCase),
		"compareTo(" + text + ")I":    onTexts(compareTo),
		"contains":                    contains,
		"replace(CC)" + text:          replaceChar,
		"concat":                      concat,
		"trim":                        trimmer(true, true, 0, ' '),
		"strip":                       trimmer(true, true, whitespace...),
		"stripLeading":                trimmer(true, false, whitespace...),
		"stripTrailing":               trimmer(false, true, whitespace...),
		// Each piece's start would be pinned anyway, and then the search for the next is a small term.
		"split>indexOf": func(m *vm.Machine, a []vm.Value) vm.Value { return vm.Int(m.Pin(m.Proceed(a...))) },
		"isBlank":       isBlank,
	})
}

// whitespace is the ranges of Character.isWhitespace.
var whitespace = []int32{'\t', '\r', 0x1c, ' ', 0x1680, 0x1680, 0x2000, 0x2006, 0x2008, 0x200a, 0x2028, 0x2029, 0x205f, 0x205f, 0x3000, 0x3000}

// maxSearched is the longest text to build a term over. The bytecode does longer ones, a decision at a time.
const maxSearched = 160

// symbolicTexts returns the receiver's and the first argument's texts, if both are strings and a term is called for.
// With onlyAt, the caller compares them only at the index in the second argument.
func symbolicTexts(m *vm.Machine, args []vm.Value, onlyAt bool) (x, y vm.Text, ok bool) {
	if !m.Tracing() || m.IsNull(args[1]) || !m.IsString(m.Object(args[1].Bits)) {
		return x, y, false
	}
	if !m.Symbolic(m.Bytes(args[0].Bits)) && !m.Symbolic(m.Bytes(args[1].Bits)) && (len(args) < 3 || args[2].Term == nil) {
		return x, y, false
	}
	y = m.Text(args[1].Bits)
	if onlyAt && args[2].Term == nil {
		x = m.TextAgainst(args[0].Bits, args[1].Bits, int(args[2].Bits))
	} else {
		x = m.Text(args[0].Bits)
	}
	return x, y, max(x.Span(), y.Span()) <= maxSearched
}

func onTexts(f func(l logic, x, y vm.Text, args []vm.Value) vm.Value) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if x, y, ok := symbolicTexts(m, args, false); ok {
			return f(logic{m}, x, y, args)
		}
		return m.Decline()
	}
}

// occursAt is the condition that a part is in a text at an index.
func (l logic) occursAt(t, part vm.Text, at int) vm.Value {
	if at < 0 || at > t.Span() {
		return vm.Bool(false)
	}
	fits := l.le(l.plus(part.Len(), at), t.Len())
	if !part.Symbolic() {
		end := at + len(part.Chars)
		return l.and(fits, l.condition(l.Spells(t, at, part.Chars), end <= len(t.Chars) && slices.Equal(t.Chars[at:end], part.Chars)))
	}
	return l.and(fits, l.every(part, func(i int, c vm.Value) vm.Value { return l.eq(t.At(at+i), c) }))
}

// occursFrom is occursAt for an index that may be symbolic.
func (l logic) occursFrom(t, part vm.Text, at vm.Value) (occurs vm.Value) {
	if at.Term == nil {
		return l.occursAt(t, part, int(at.Bits))
	}
	for i := range t.Span() + 1 {
		occurs = l.or(occurs, l.and(l.eq(at, vm.Int(i)), l.occursAt(t, part, i)))
	}
	return occurs
}

func startsWith(m *vm.Machine, args []vm.Value) vm.Value {
	t, part, ok := symbolicTexts(m, args, true)
	if !ok {
		return m.Decline()
	}
	l := logic{m}
	return l.boolean(l.occursFrom(t, part, args[2]))
}

// concreteStartsWith adds a short cut for a run that is not traced. The JDK's endsWith comes here too.
func concreteStartsWith(traced vm.Intrinsic) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if m.Tracing() || args[1].Bits == 0 {
			return traced(m, args)
		}
		text, part, at := m.Bytes(args[0].Bits).Data, m.Bytes(args[1].Bits).Data, 2*int(args[2].Bits)
		m.Charge(len(part))
		return vm.Bool(spans(at, len(part), len(text)) && slices.Equal(text[at:at+len(part)], part))
	}
}

func endsWith(l logic, t, part vm.Text, _ []vm.Value) vm.Value {
	return l.boolean(l.occursFrom(t, part, l.minus(t.Len(), part.Len())))
}

func contains(m *vm.Machine, args []vm.Value) vm.Value {
	t, part, ok := symbolicTexts(m, args, false)
	if !ok || !m.Afford(t.Span()*part.Span()) {
		return m.Decline()
	}
	l, occurs := logic{m}, vm.Bool(false)
	for i := range t.Span() + 1 {
		occurs = l.or(occurs, l.occursAt(t, part, i))
	}
	return l.boolean(occurs)
}

type direction bool

const forwards, backwards direction = true, false

// find returns the first or last index of a part, from the index in args if there is one, or -1.
func (l logic) find(d direction, t, part vm.Text, from []vm.Value) vm.Value {
	found := vm.Int(-1)
	for n := range t.Span() + 1 {
		i, allowed := n, vm.Bool(true)
		if d == forwards {
			i = t.Span() - n
		}
		if len(from) > 0 && d == forwards {
			// An empty part is found at the end, from however far beyond it.
			allowed = l.or(l.le(from[0], vm.Int(i)), l.and(l.eq(part.Len(), vm.Int(0)), l.eq(t.Len(), vm.Int(i))))
		} else if len(from) > 0 {
			allowed = l.le(vm.Int(i), from[0])
		}
		if allowed != vm.Bool(false) {
			found = l.choose(term.Int, l.and(allowed, l.occursAt(t, part, i)), vm.Int(i), found)
		}
	}
	return found
}

func findText(d direction) vm.Intrinsic {
	return onTexts(func(l logic, t, part vm.Text, args []vm.Value) vm.Value {
		if !l.Afford(t.Span() * part.Span()) {
			return l.Decline()
		}
		return l.find(d, t, part, args[2:])
	})
}

func findChar(d direction) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		l, bytes, c := logic{m}, m.Bytes(args[0].Bits), args[1]
		if !l.decide(0, l.among(c, 0, math.MaxUint16)) {
			return m.Decline()
		}
		if !m.Symbolic(bytes) && c.Term == nil && args[len(args)-1].Term == nil {
			return scan(m, d, bytes, c.Bits, args[2:])
		}
		if m.Span(bytes) > 2*maxSearched {
			return m.Decline()
		}
		var part vm.Text
		part.Append(c)
		return l.find(d, m.Text(args[0].Bits), part, args[2:])
	}
}

// scan is findChar with no terms.
func scan(m *vm.Machine, d direction, bytes *vm.Object, c uint64, from []vm.Value) vm.Value {
	length := len(bytes.Data) / 2
	start, step := 0, 1
	if d == backwards {
		start, step = length-1, -1
	}
	if len(from) > 0 && int(from[0].Bits)*step > start*step {
		start = int(from[0].Bits)
	}
	for i := start; i >= 0 && i < length; i += step {
		m.Charge(4)
		if m.Char(bytes, i).Bits == c {
			return vm.Int(i)
		}
	}
	return vm.Int(-1)
}

// fold is the lower case of a char's upper case, where that is in ASCII.
func (l logic) fold(c vm.Value) vm.Value {
	folded := l.choose(term.Int, l.among(c, 'A', 'Z'), l.plus(c, 0x20), c)
	folded = l.choose(term.Int, l.among(c, 'İ', 'ı'), vm.Int(int32('i')), folded)
	folded = l.choose(term.Int, l.among(c, 'ſ', 'ſ'), vm.Int(int32('s')), folded)
	const kelvin = 0x212a
	return l.choose(term.Int, l.among(c, kelvin, kelvin), vm.Int(int32('k')), folded)
}

func equalsIgnoreCase(l logic, x, y vm.Text, args []vm.Value) (equal vm.Value) {
	if !x.Symbolic() {
		x, y = y, x
	}
	equal = l.eq(x.Len(), y.Len())
	if l.decide(0, l.or(l.isASCII(y), l.not(equal))) {
		return l.boolean(l.and(equal, l.every(y, func(i int, c vm.Value) vm.Value { return l.eq(l.fold(x.At(i)), l.fold(c)) })))
	}
	l.Concretize("the case of a string beyond ASCII")
	l.Concretely(func() { equal = l.CallNamed(stringClass, "equalsIgnoreCase", "(Ljava/lang/String;)Z", args...) })
	return equal
}

func compareTo(l logic, x, y vm.Text, _ []vm.Value) vm.Value {
	order := l.minus(x.Len(), y.Len())
	for i := min(x.Span(), y.Span()) - 1; i >= 0; i-- {
		differs := l.and(l.and(l.has(x, i), l.has(y, i)), l.not(l.eq(x.At(i), y.At(i))))
		order = l.choose(term.Int, differs, l.minus(x.At(i), y.At(i)), order)
	}
	return order
}

func replaceChar(m *vm.Machine, args []vm.Value) vm.Value {
	if !m.Symbolic(m.Bytes(args[0].Bits)) && args[1].Term == nil && args[2].Term == nil {
		return m.Decline()
	}
	l, t := logic{m}, m.Text(args[0].Bits)
	replaced := vm.Text{Length: t.Length, Terms: make([]*term.Term, t.Span())}
	for i := range t.Span() {
		c := l.choose(term.Int, l.eq(t.At(i), args[1]), args[2], t.At(i))
		replaced.Terms[i] = m.Lift(c, term.Int)
		if i < len(t.Chars) {
			replaced.Chars = append(replaced.Chars, uint16(c.Bits))
		}
	}
	if slices.Equal(replaced.Chars, t.Chars) {
		return reference(m.Derive(replaced, args[0].Bits))
	}
	return reference(m.Derive(replaced, 0))
}

func concat(m *vm.Machine, args []vm.Value) vm.Value {
	if m.Deref(args[1]) == nil {
		return vm.Value{}
	}
	t, tail := m.PeekText(args[0].Bits), m.PeekText(args[1].Bits)
	m.AppendText(&t, tail)
	switch {
	case len(tail.Chars) > 0:
		return reference(m.Derive(t, 0))
	case tail.Symbolic():
		return reference(m.Derive(t, args[0].Bits))
	}
	return args[0]
}

// trimmer serves trim and strip. It pins how many chars are cut from the start, since that moves the rest. The end stays
// symbolic.
func trimmer(leading, trailing bool, blanks ...int32) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if bytes := m.Bytes(args[0].Bits); m.Symbolic(bytes) && m.Span(bytes) > 2*maxSearched {
			return m.Decline()
		}
		l, t, begin := logic{m}, m.Text(args[0].Bits), 0
		for leading && begin < t.Span() && l.decide(0, l.and(l.has(t, begin), l.among(t.At(begin), blanks...))) {
			begin++
		}
		end := t.Len()
		if trailing {
			end = vm.Int(begin)
			for i := begin; i < t.Span(); i++ {
				end = l.choose(term.Int, l.and(l.has(t, i), l.not(l.among(t.At(i), blanks...))), vm.Int(i+1), end)
			}
		}
		// Only trim gives back an empty receiver. The others give the literal.
		mayBeThis := blanks[0] == 0 || len(t.Chars) > 0
		if mayBeThis && !t.Symbolic() && int(end.Bits)-begin == len(t.Chars) {
			return args[0]
		}
		return slice(m, args[0], begin, end, mayBeThis)
	}
}

func isBlank(m *vm.Machine, args []vm.Value) vm.Value {
	if bytes := m.Bytes(args[0].Bits); !m.Symbolic(bytes) || m.Span(bytes) > 2*maxSearched {
		return m.Decline()
	}
	l := logic{m}
	return l.boolean(l.every(m.Text(args[0].Bits), func(_ int, c vm.Value) vm.Value { return l.among(c, whitespace...) }))
}
