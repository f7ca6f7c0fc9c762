package jdk

import (
	"clew/internal/vm"
)

// The JDK moves and compares the chars of a string with a call for each. These
// are short cuts for when there are no terms and nothing will be thrown.
func charsIntrinsics() vm.Intrinsics {
	return of("java/lang/StringUTF16", vm.Intrinsics{
		"getChars([BII[CI)V": untraced(func(m *vm.Machine, a []vm.Value) vm.Value {
			bytes, begin, end, chars, at := m.Object(a[0].Bits), int(a[1].Bits), int(a[2].Bits), m.Object(a[3].Bits), int(a[4].Bits)
			if chars == nil || !spans(begin, end-begin, len(bytes.Data)/2) || !spans(at, end-begin, len(chars.Data)) {
				return m.Decline()
			}
			m.Charge(end - begin)
			for i, to := begin, m.Writable(chars); i < end; i++ {
				to[at+i-begin] = m.Char(bytes, i).Bits
			}
			return vm.Value{}
		}),
		"toBytes([CII)[B": untraced(func(m *vm.Machine, a []vm.Value) vm.Value {
			chars, from, count := m.Object(a[0].Bits), int(a[1].Bits), int(a[2].Bits)
			if chars == nil || !spans(from, count, len(chars.Data)) {
				return m.Decline()
			}
			ref := m.NewArray(m.BuilderLayout().Bytes, vm.Int(2*count))
			bytes := m.Object(ref).Data
			for i, c := range chars.Data[from : from+count] {
				bytes[2*i], bytes[2*i+1] = uint64(int8(c)), uint64(int8(c>>8))
			}
			return reference(ref)
		}),
		"compareToCI": compareIgnoringCase,
		"compareTo([B[B)I": untraced(func(m *vm.Machine, a []vm.Value) vm.Value {
			x, y := m.Object(a[0].Bits), m.Object(a[1].Bits)
			for i := range min(len(x.Data), len(y.Data)) / 2 {
				m.Charge(4)
				if difference := m.Char(x, i).Bits - m.Char(y, i).Bits; difference != 0 {
					return vm.Value{Bits: difference}
				}
			}
			return vm.Int((len(x.Data) - len(y.Data)) / 2)
		}),
	})
}

// compareIgnoringCase only watches for a surrogate. A JVM joins a pair of them unless the other string is compact, and none is here.
func compareIgnoringCase(m *vm.Machine, args []vm.Value) vm.Value {
	if !m.Auditing() {
		return m.Decline()
	}
	l := logic{m}
	for i, bytes := range args {
		text := m.Text(m.StringOver(bytes.Bits))
		if !l.decide(uint32(i)<<4, l.every(text, func(_ int, c vm.Value) vm.Value { return l.not(l.among(c, 0xd800, 0xdfff)) })) {
			m.Doubt("the case of a string beyond ASCII")
		}
	}
	return m.Decline()
}

func spans(start, count, length int) bool { return start >= 0 && count >= 0 && start+count <= length }

// untraced declines every call of a traced run.
func untraced(f vm.Intrinsic) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if m.Tracing() {
			return m.Decline()
		}
		return f(m, args)
	}
}
