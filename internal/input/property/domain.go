package property

import (
	"math"
	"math/big"
	"slices"
	"unicode"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// The classes that have domains, beside boxes, enums and records.
const (
	stringClass     = "java/lang/String"
	bigIntegerClass = "java/math/BigInteger"
	bigDecimalClass = "java/math/BigDecimal"
	optionalClass   = "java/util/Optional"
	listClass       = "java/util/List"
	setClass        = "java/util/Set"
	mapClass        = "java/util/Map"
)

// A domain is a set of values of one type.
type domain struct {
	java     javatype.Type
	nullable bool
	// gap, if not empty, names values that the framework has and the domain lacks.
	gap string

	// low and high bound a number.
	low, high bound
	// decimal says that a number has at most scale decimals. Otherwise a float may be any, and nan says that it may be NaN.
	decimal, nan bool
	scale        int
	// chars, if not nil, holds the values of a char or of those in a string, less the excluded.
	chars, excluded []span

	// size bounds the length of a string, an array or a collection. Its most is unset if jqwik's default applies.
	size span
	// utf8 says that a string is well-formed, and that size counts the bytes of its encoding.
	utf8, unique, notBlank bool
	// parts has the domains of an element, of a key and a value, or of a record's components.
	parts []*domain

	// custom, if set, draws a value in place of all but nullable.
	custom func(r *Runner, at input.Place) vm.Value
}

// A bound is one end of a range of numbers. With no value, it is that of their type.
type bound struct {
	value *big.Rat
	open  bool
}

func exactly(n int64) bound { return bound{value: big.NewRat(n, 1)} }

// An infinity gives no bound, since SetFloat64 returns nil.
func floatBound(x float64, included bool) bound { return bound{new(big.Rat).SetFloat64(x), !included} }

// float returns the outermost float within a bound. The limit is that of the type, on the same side.
func (b bound) float(sort term.Sort, limit float64) float64 {
	x := limit
	if b.value != nil {
		x, _ = b.value.Float64() // It was made from a float.
	}
	switch {
	case !b.open:
		return x
	case sort == term.Float:
		return float64(math.Nextafter32(float32(x), float32(-limit)))
	}
	return math.Nextafter(x, -limit)
}

// A span holds the numbers from least to most.
type span struct{ least, most int64 }

const unset = -1

// sizes returns the lengths that a domain's values have.
func (d *domain) sizes() span {
	const defaultMost = 255
	if d.size.most == unset {
		return span{d.size.least, min(max(defaultMost, 2*d.size.least), math.MaxInt32)}
	}
	return d.size
}

// primitive returns the descriptor of a primitive, or of the one in a box, or else 0.
func (d *domain) primitive() byte {
	if d.java.Kind == javatype.Primitive {
		return d.java.Name[0]
	}
	return testcase.Unbox(d.java.Erasure())
}

func (d *domain) isFloat() bool { return d.primitive() == 'F' || d.primitive() == 'D' }

// integers returns the range of an integer, or of a BigDecimal's unscaled value. It is exact unless that needs more than a long.
func (d *domain) integers() (all span, isExact bool) {
	all, isExact = span{math.MinInt64, math.MaxInt64}, true
	unit, isEmpty := big.NewRat(1, 1), false
	if p := d.primitive(); p != 0 {
		limits := vm.SortOf(p).Bounds()
		all = span{limits.Lo, limits.Hi}
	} else if d.java.Name == bigDecimalClass {
		unit.SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(d.scale)), nil))
	}
	scaled := func(b bound, inward, limit int64) int64 {
		if b.value == nil {
			isExact = isExact && d.java.Name != bigDecimalClass
			return limit
		}
		exact := new(big.Rat).Mul(b.value, unit)
		n := new(big.Int).Quo(exact.Num(), exact.Denom())
		if b.open {
			n.Add(n, big.NewInt(inward))
		}
		if !n.IsInt64() {
			isExact, isEmpty = false, isEmpty || int64(n.Sign()) == inward
			return limit
		}
		return n.Int64()
	}
	all = span{max(all.least, scaled(d.low, 1, all.least)), min(all.most, scaled(d.high, -1, all.most))}
	if isEmpty {
		return span{1, 0}, false
	}
	return all, isExact
}

// oneEach returns a span for each of some chars.
func oneEach[C rune | int64](chars []C) (spans []span) {
	for _, c := range chars {
		spans = append(spans, span{int64(c), int64(c)})
	}
	return spans
}

// plainChars are jqwik's by default: all but surrogates, noncharacters and those for private use.
var plainChars = []span{{0, 0xd7ff}, {0xf900, 0xfdcf}, {0xfdf0, 0xfffd}}

var asciiChars = []span{{0, unicode.MaxASCII}}

// whitespace is that of Character.isWhitespace.
var whitespace = []span{{' ', ' '}, {'\t', '\r'}, {0x1c, 0x1f}, {0x1680, 0x1680}, {0x2000, 0x2006}, {0x2008, 0x200a}, {0x2028, 0x2029}, {0x205f, 0x205f}, {0x3000, 0x3000}}

// alphabet returns the chars of a domain, the one to prefer first.
func (d *domain) alphabet() []span {
	spans := d.chars
	if spans == nil {
		spans = plainChars
	}
	for _, hole := range d.excluded {
		var rest []span
		for _, s := range spans {
			rest = append(rest, span{s.least, min(s.most, hole.least-1)}, span{max(s.least, hole.most+1), s.most})
		}
		spans = slices.DeleteFunc(rest, func(s span) bool { return s.least > s.most })
	}
	return spans
}

// partsOf returns the types inside a type that has a domain, each with the step of an annotation's path that leads to it.
func (f *finder) partsOf(t javatype.Type) (parts []javatype.Type, paths []string, err error) {
	switch class := f.Class(t.ClassName()); {
	case t.Kind == javatype.Array:
		return t.Args, []string{classfile.IntoElement}, nil
	case slices.Contains([]string{listClass, setClass, mapClass, optionalClass}, t.ClassName()) && len(t.Args) > 0:
		return t.Args, []string{classfile.IntoArgument(0), classfile.IntoArgument(1)}, nil
	case t.Kind == javatype.Primitive, class != nil && class.Flags.Has(classfile.Enum),
		class != nil && (testcase.Unbox(t.Erasure()) != 0 || slices.Contains([]string{stringClass, bigIntegerClass, bigDecimalClass}, t.Name)):
		return nil, nil, nil
	}
	return nil, nil, unsupported(t)
}
