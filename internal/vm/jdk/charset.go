package jdk

import (
	"strings"

	"clew/internal/vm"
)

// standardCharsets lists, for each constant of StandardCharsets, its name and its commonest aliases.
var standardCharsets = [][]string{
	{"UTF-8", "UTF8"}, {"US-ASCII", "ASCII"}, {"ISO-8859-1", "ISO8859_1", "ISO8859-1", "ISO_8859_1", "8859_1", "latin1"},
	{"UTF-16", "UTF16"}, {"UTF-16BE"}, {"UTF-16LE"},
}

// The JDK finds a charset by reflection and through service providers. The standard ones need neither.
func charsetIntrinsics() vm.Intrinsics {
	return vm.Intrinsics{"java/nio/charset/Charset.lookup": lookUpCharset}
}

func lookUpCharset(m *vm.Machine, args []vm.Value) vm.Value {
	if m.IsNull(args[0]) {
		return m.Decline()
	}
	text := m.Text(args[0].Bits)
	for i, names := range standardCharsets {
		if condition, equal := m.EqualTexts(text, vm.TextOf(names[0])); condition != nil && m.Decide(uint32(i)<<4, condition, equal) {
			text = vm.Text{Chars: text.Chars}
		}
	}
	if text.Symbolic() {
		m.Concretize("the name of a charset")
		args[0] = reference(m.NewString(vm.Text{Chars: text.Chars}))
	}
	wanted := text.String()
	for _, names := range standardCharsets {
		for _, name := range names {
			if len(name) == len(wanted) && strings.EqualFold(name, wanted) {
				return m.Get(m.Static(m.Class("java/nio/charset/StandardCharsets"), strings.ReplaceAll(names[0], "-", "_")))
			}
		}
	}
	return m.Decline()
}
