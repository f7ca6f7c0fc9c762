package jdk

import (
	"slices"
	"strconv"
	"strings"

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

// A specifier is what follows a % in a format, with the text before it.
type specifier struct {
	before           []uint16
	source           string
	argument         int // counted from 0; -1 if there is none
	flags            string
	width, precision int // -1 if absent
	conversion       byte
}

func (s specifier) has(flag string) bool { return strings.Contains(s.flags, flag) }

func formatString(m *vm.Machine, format, array vm.Value) vm.Value {
	if m.Deref(format) == nil {
		return vm.Value{}
	}
	pattern := m.Text(format.Bits)
	if pattern.Symbolic() {
		m.Concretize("a format string")
	}
	specifiers, tail := parseFormat(m, pattern.Chars)
	var out vm.Text
	for _, s := range specifiers {
		m.AppendText(&out, vm.Text{Chars: s.before})
		var arg vm.Value
		if s.argument >= 0 && !m.IsNull(array) {
			args := m.Object(array.Bits)
			if s.argument >= m.Pin(m.Length(args)) {
				m.Throw("java/util/MissingFormatArgumentException", s.source)
				return vm.Value{}
			}
			arg = m.Get(args, s.argument)
		}
		piece := s.convert(m, arg)
		if m.Thrown() != nil {
			return vm.Value{}
		}
		m.AppendText(&out, s.justify(m, piece))
	}
	m.AppendText(&out, vm.Text{Chars: tail})
	return reference(m.NewString(out))
}

// parseFormat reads the whole format first, as Formatter does, since a bad specifier hides any other error.
func parseFormat(m *vm.Machine, text []uint16) (specifiers []specifier, tail []uint16) {
	next, previous := 0, -1
	for {
		start := slices.Index(text, '%')
		if start < 0 {
			return specifiers, text
		}
		s, rest := parseSpecifier(text[start+1:])
		s.before, s.source = text[:start], vm.Text{Chars: text[start : len(text)-len(rest)]}.String()
		if !s.supported() || s.has("<") && previous < 0 {
			m.Unsupported("String.format with this use of %%%c", s.conversion)
		}
		if s.conversion != '%' && s.conversion != 'n' {
			if s.has("<") {
				s.argument = previous
			} else if s.argument < 0 {
				s.argument, next = next, next+1
			}
			previous = s.argument
		}
		specifiers, text = append(specifiers, s), rest
	}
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
		digits := span("0123456789")
		if digits == "" {
			return -1
		}
		n, _ := strconv.Atoi(digits) // Too many digits give the greatest int.
		return n
	}
	s = specifier{argument: -1, precision: -1, conversion: '?'}
	start := text
	if n := number(); n > 0 && n <= maxWidth && span("$") == "$" {
		s.argument = n - 1
	} else {
		text = start
	}
	s.flags, s.width = span("-#+ 0,(<"), number()
	if dots := span("."); dots != "" {
		s.precision = number()
		if s.precision < 0 || dots != "." {
			return s, text
		}
	}
	if len(text) == 0 || text[0] <= ' ' || text[0] > '~' {
		return s, text
	}
	s.conversion = byte(text[0])
	return s, text[1:]
}

// maxWidth keeps a format that is itself an input from asking for a huge string.
const maxWidth = 1000

// supported is false for what Formatter rejects, and for the conversions and flags that we lack.
func (s specifier) supported() bool {
	var flags string
	switch s.conversion {
	case '%', 'n':
		return len(s.source) == 2
	case 's', 'S', 'b', 'B', 'c', 'C':
		flags = "<-"
	case 'x', 'X', 'o':
		flags = "<-0"
	case 'd', 'f':
		flags = "<-0+ ,"
	default:
		return false
	}
	for _, flag := range strings.Split(s.flags, "") {
		if !strings.Contains(flags, flag) || strings.Count(s.flags, flag) > 1 {
			return false
		}
	}
	conflict := s.has("-") && s.has("0") || s.has("+") && s.has(" ") || s.width < 0 && (s.has("-") || s.has("0"))
	precise := strings.IndexByte("sSbBf", s.conversion) >= 0
	return !conflict && s.width <= maxWidth && s.precision <= maxWidth && (s.precision < 0 || precise)
}
