package jdk

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// Formatter's bytecode needs the locale providers, which need the module system.
// So the common conversions are done here, as in an English locale, and the rest are unsupported.
func formatIntrinsics() vm.Intrinsics {
	format := func(m *vm.Machine, a []vm.Value) vm.Value { return formatString(m, a[0], a[1]) }
	return of(stringClass, vm.Intrinsics{
		"format(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;": format,
		"formatted": format,
		"format(Ljava/util/Locale;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Vary() // We do not have this locale's symbols.
			return formatString(m, a[1], a[2])
		},
	})
}

// A specifier is what follows a % in a format.
type specifier struct {
	flags            string
	width, precision int // -1 if absent
	conversion       uint16
}

func formatString(m *vm.Machine, format, array vm.Value) vm.Value {
	if m.Deref(format) == nil {
		return vm.Value{}
	}
	pattern := m.Text(format.Bits)
	if pattern.Symbolic() {
		m.Concretize("a format string")
	}
	var args []vm.Value
	if !m.IsNull(array) {
		o := m.Object(array.Bits)
		for i := range m.Pin(m.Length(o)) {
			args = append(args, m.Get(o, i))
		}
	}

	var out vm.Text
	for rest := pattern.Chars; len(rest) > 0; {
		piece := vm.Text{Chars: rest[:1]}
		if rest = rest[1:]; piece.Chars[0] == '%' {
			var s specifier
			switch s, rest = parseSpecifier(rest); {
			case s == specifier{"", -1, -1, '%'}:
			case s == specifier{"", -1, -1, 'n'}:
				piece = vm.TextOf("\n")
			case len(args) == 0:
				m.Unsupported("String.format with too few arguments")
			default:
				piece, args = s.pad(s.convert(m, args[0])), args[1:]
			}
		}
		if m.AppendText(&out, piece); m.Thrown() != nil {
			return vm.Value{}
		}
	}
	return reference(m.NewString(out))
}

func parseSpecifier(text []uint16) (s specifier, rest []uint16) {
	span := func(set string) string {
		var taken []byte
		for len(text) > 0 && text[0] < 128 && strings.IndexByte(set, byte(text[0])) >= 0 {
			taken, text = append(taken, byte(text[0])), text[1:]
		}
		return string(taken)
	}
	number := func() int {
		if n, err := strconv.Atoi(span("0123456789")); err == nil {
			return n
		}
		return -1
	}
	s = specifier{flags: span("-#+ 0,(<"), width: number(), precision: -1}
	if span(".") != "" {
		s.precision = number()
	}
	if len(text) == 0 {
		return s, nil
	}
	s.conversion = text[0]
	return s, text[1:]
}

// maxWidth keeps a format that is itself an input from asking for a huge string.
const maxWidth = 1000

func (s specifier) convert(m *vm.Machine, arg vm.Value) vm.Text {
	var box byte
	if !m.IsNull(arg) {
		box = testcase.Unbox(m.Object(arg.Bits).Class.Descriptor())
	}
	integer := box != 0 && strings.IndexByte("BSIJ", box) >= 0
	numeric := integer && s.conversion != 's' || s.conversion == 'f'
	padded := s.flags == "" || s.width > 0 && (s.flags == "-" || s.flags == "0" && numeric)

	switch c := s.conversion; {
	case !padded || s.width > maxWidth || s.precision > maxWidth || s.precision >= 0 && c != 'f':
	case c == 's' || c == 'd' && (integer || arg.Bits == 0) || c == 'c' && box == 'C' || c == 'b' && box == 'Z':
		return m.Format("L", arg)
	case (c == 'x' || c == 'X') && integer:
		n := m.Unbox(arg)
		concretize(m, "a number turned into a string", []vm.Value{n})
		return vm.TextOf(fmt.Sprintf("%"+string(rune(c)), n.Bits&(math.MaxUint64>>(64-8*sizeOf(box)))))
	case c == 'f' && (box == 'F' || box == 'D'):
		m.Vary() // The decimal separator depends on the locale.
		n := m.Unbox(arg)
		concretize(m, "a number turned into a string", []vm.Value{n})
		if s.precision < 0 {
			s.precision = 6
		}
		return vm.TextOf(strconv.FormatFloat(vm.SortOf(box).Decode(n.Bits), 'f', s.precision, 64))
	}
	m.Unsupported("String.format with this use of %%%c", rune(s.conversion))
	return vm.Text{}
}

func (s specifier) pad(t vm.Text) vm.Text {
	missing := s.width - len(t.Chars)
	if missing <= 0 {
		return t
	}
	text := t.String()
	switch s.flags {
	case "-":
		return vm.TextOf(text + strings.Repeat(" ", missing))
	case "0":
		digits := strings.TrimPrefix(text, "-")
		return vm.TextOf(text[:len(text)-len(digits)] + strings.Repeat("0", missing) + digits)
	}
	return vm.TextOf(strings.Repeat(" ", missing) + text)
}
