package jdk

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// convert formats one argument of String.format, short of the padding with spaces. It may throw.
func (s specifier) convert(m *vm.Machine, arg vm.Value) vm.Text {
	switch s.conversion {
	case '%':
		return vm.TextOf("%")
	case 'n':
		separator := vm.TextOf("\n")
		m.DoubtText(&separator, "the line separator")
		return separator
	}
	text := s.lowerCase(m, arg)
	if s.conversion == 'd' && arg.Bits != 0 && m.Auditing() {
		localizeDigits(m, &text)
	}
	if s.conversion >= 'a' || m.Thrown() != nil {
		return text
	}
	return m.Format("L", m.CallNamed(stringClass, "toUpperCase", "()Ljava/lang/String;", reference(m.NewString(text))))
}

func (s specifier) lowerCase(m *vm.Machine, arg vm.Value) vm.Text {
	var class *vm.Class
	var box byte
	if !m.IsNull(arg) {
		class = m.Object(arg.Bits).Class
		box = testcase.Unbox(class.Descriptor())
	}
	integer := strings.IndexByte("BSIJ", box) >= 0
	switch c := s.conversion | 0x20; {
	case c == 'b' && box != 'Z':
		return s.truncate(m, m.Format("Z", vm.Bool(class != nil)))
	case class == nil || c == 'b' || c == 'c' && box == 'C' || c == 's' && !class.Extends(m.Class("java/util/Formattable")):
		return s.truncate(m, m.Format("L", arg))
	case c == 'd' && integer && s.flags == "":
		return m.Format("J", m.Unbox(arg))
	case c == 'd' && integer:
		return s.number(m, strconv.FormatInt(int64(printed(m, arg)), 10))
	case c == 'x' && integer:
		return s.number(m, strconv.FormatUint(unsigned(m, box, arg), 16))
	case c == 'o' && integer:
		return s.number(m, strconv.FormatUint(unsigned(m, box, arg), 8))
	case c == 'f' && (box == 'F' || box == 'D'):
		return s.fixedPoint(m, vm.SortOf(box).Decode(printed(m, arg)))
	case c == 's' || c == 'c' && integer || box == 0 && class.Extends(m.Class("java/lang/Number")):
		m.Unsupported("String.format with a %s for %%%c", class.JavaName(), s.conversion)
	default:
		mismatch := m.Method(m.Class("java/util/IllegalFormatConversionException"), "<init>", "(CLjava/lang/Class;)V")
		m.Raise(m.Construct(mismatch, vm.Int(int(c)), reference(m.Mirror(class))).Bits)
	}
	return vm.Text{}
}

// printed returns the number in a box, without its term.
func printed(m *vm.Machine, box vm.Value) uint64 {
	n := m.Unbox(box)
	concretize(m, "a number turned into a string", []vm.Value{n})
	return n.Bits
}

func unsigned(m *vm.Machine, primitive byte, box vm.Value) uint64 {
	return printed(m, box) & (math.MaxUint64 >> (64 - 8*sizeOf(primitive)))
}

// fixedPoint rounds as Formatter does: half up, and from the digits of Double.toString, not from the exact value.
func (s specifier) fixedPoint(m *vm.Machine, x float64) vm.Text {
	point := separator(m, ".")
	digits := m.Format("D", vm.Value{Bits: math.Float64bits(math.Abs(x))}).String()
	sign := ""
	if math.Signbit(x) && !math.IsNaN(x) {
		sign = "-"
	}
	exact, finite := new(big.Rat).SetString(digits)
	if !finite {
		if x > 0 && s.has("+") {
			sign = "+"
		}
		return vm.TextOf(sign + digits)
	}
	if s.precision < 0 {
		s.precision = 6
	}
	return s.number(m, sign+strings.Replace(exact.FloatString(s.precision), ".", point, 1))
}

// number applies the flags for the sign, for grouping and for leading zeros.
func (s specifier) number(m *vm.Machine, text string) vm.Text {
	digits, negative := strings.CutPrefix(text, "-")
	sign := ""
	switch {
	case negative:
		sign = "-"
	case s.has("+"):
		sign = "+"
	case s.has(" "):
		sign = " "
	}
	if s.has(",") {
		comma := separator(m, ",")
		whole, _, _ := strings.Cut(digits, ".")
		for i := len(whole) - 3; i > 0; i -= 3 {
			digits = digits[:i] + comma + digits[i:]
		}
	}
	if s.has("0") {
		sign += strings.Repeat("0", max(s.width-len(sign)-len(digits), 0))
	}
	return vm.TextOf(sign + digits)
}

func (s specifier) truncate(m *vm.Machine, t vm.Text) vm.Text {
	if s.precision < 0 {
		return t
	}
	return prefix(m, t, min(len(t.Chars), s.precision))
}

// prefix returns the first n chars. It drops a symbolic length rather than fork on it.
func prefix(m *vm.Machine, t vm.Text, n int) (out vm.Text) {
	const reason = "a width or precision in a format"
	if lost := t.Length != nil || t.Deferred != nil; lost && m.Auditing() {
		m.DoubtText(&out, cmp.Or(t.Lost(), reason))
	} else if lost {
		m.Concretize(reason)
	}
	for i := range n {
		out.Append(t.At(i))
	}
	return out
}

func (s specifier) justify(m *vm.Machine, t vm.Text) vm.Text {
	if s.width < 0 {
		return t
	}
	first, second := vm.Text{Chars: slices.Repeat([]uint16{' '}, max(s.width-len(t.Chars), 0))}, prefix(m, t, len(t.Chars))
	if s.has("-") {
		first, second = second, first
	}
	m.AppendText(&first, second)
	return first
}
