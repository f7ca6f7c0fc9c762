package jdk

import "clew/internal/vm"

// Patterns run as bytecode, but for the test of a char against a class, which
// may be a table or a tree of unions. For a symbolic char that is one decision.
func regexIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{}
	for _, node := range []string{"CharProperty", "BmpCharProperty", "CharPropertyGreedy", "BmpCharPropertyGreedy"} {
		table["java/util/regex/Pattern$"+node+".match>is"] = inCharClass
	}
	// A class of chars hides its terms in other objects, where asciiMembers does not look.
	table["java/util/regex/Pattern.<init>(Ljava/lang/String;I)V"] = func(m *vm.Machine, a []vm.Value) vm.Value {
		if m.Auditing() && (a[2].Term != nil || !m.IsNull(a[1]) && m.Symbolic(m.Bytes(a[1].Bits))) {
			m.Doubt("a pattern that is itself an input")
		}
		return m.Decline()
	}
	return table
}

func inCharClass(m *vm.Machine, args []vm.Value) vm.Value {
	l, c := logic{m}, args[1]
	switch {
	case c.Term == nil:
	case l.decide(0, l.among(c, asciiMembers(m, args[0])...)):
		return vm.Bool(true)
	case l.decide(1<<4, l.among(c, 0, 127)):
		return vm.Bool(false)
	}
	return m.Proceed(args...)
}

// asciiMembers returns the ranges of ASCII that a predicate accepts.
func asciiMembers(m *vm.Machine, predicate vm.Value) []int32 {
	facts, note := m.Facts(predicate.Bits), vm.Note{Ref: predicate.Bits, Topic: "members"}
	ranges, known := facts[note].([]int32)
	if known {
		return ranges
	}
	if m.Symbolic(m.Object(predicate.Bits)) {
		m.Concretize("a pattern that is itself an input")
	}
	m.Concretely(func() {
		for c := range int32(128) {
			switch last := len(ranges) - 1; {
			case m.Proceed(predicate, vm.Int(c)).Bits == 0:
			case last > 0 && ranges[last] == c-1:
				ranges[last] = c
			default:
				ranges = append(ranges, c, c)
			}
		}
	})
	facts[note] = ranges
	return ranges
}
