package jdk

import (
	"clew/internal/term"
	"clew/internal/vm"
)

func arrayIntrinsics() vm.Intrinsics {
	return of("java/lang/reflect/Array", vm.Intrinsics{
		"newArray": func(m *vm.Machine, a []vm.Value) vm.Value {
			if element := m.Deref(a[0]); element != nil {
				return reference(m.NewArray(m.ArrayOf(element.Mirrors), a[1]))
			}
			return vm.Value{}
		},
		"getLength": func(m *vm.Machine, a []vm.Value) vm.Value {
			if o := m.Deref(a[0]); o != nil && o.Class.Elem != nil {
				return m.Length(o)
			} else if o != nil {
				m.Throw("java/lang/IllegalArgumentException", "Argument is not an array")
			}
			return vm.Value{}
		},
	}, vm.Intrinsics{
		"java/lang/System.arraycopy": arraycopy,
		// "None of the elements has been compared": the caller's plain loop then does them all, with their terms.
		"jdk/internal/util/ArraysSupport.vectorizedMismatch": func(m *vm.Machine, a []vm.Value) vm.Value {
			return vm.Int(^m.Pin(a[4]))
		},
	})
}

// within reports whether [start, start+count) lies in [0, length). In a traced run that is a check.
func within(m *vm.Machine, start, count, length vm.Value) bool {
	s, n := int64(start.Bits), int64(count.Bits)
	inside := s >= 0 && n >= 0 && s <= int64(length.Bits)-n
	if start.Term != nil || count.Term != nil || length.Term != nil {
		b, first, size := m.Terms, m.Lift(start, term.Int), m.Lift(count, term.Int)
		positive := b.Binary(term.And, b.Le(b.Int(0), first), b.Le(b.Int(0), size))
		m.Check(b.Binary(term.And, positive, b.Le(first, b.Binary(term.Sub, m.Lift(length, term.Int), size))), inside)
	}
	return inside
}

func arraycopy(m *vm.Machine, args []vm.Value) vm.Value {
	from := m.Deref(args[0])
	if from == nil {
		return vm.Value{}
	}
	to := m.Deref(args[2])
	switch {
	case to == nil:
	case from.Class.Elem == nil || to.Class.Elem == nil || from.Class.Elem.Primitive != to.Class.Elem.Primitive:
		m.ThrowVaguely("java/lang/ArrayStoreException")
	case !within(m, args[1], args[4], m.Length(from)) || !within(m, args[3], args[4], m.Length(to)):
		m.ThrowVaguely("java/lang/ArrayIndexOutOfBoundsException")
	default:
		if count := m.Pin(args[4]); count > 0 {
			copyCells(m, from, m.Pin(args[1]), to, m.Pin(args[3]), count)
		}
	}
	return vm.Value{}
}

func copyCells(m *vm.Machine, from *vm.Object, start int, to *vm.Object, at, count int) {
	m.Charge(count)
	checked := !from.Class.Extends(to.Class)
	if !checked && !m.Symbolic(from) && !m.Symbolic(to) {
		copy(m.Writable(to)[at:], from.Data[start:start+count])
		return
	}
	for n := range count {
		if from == to && at > start {
			n = count - 1 - n
		}
		v := m.Get(from, start+n)
		if checked && !m.Admits(to, v) {
			m.ThrowVaguely("java/lang/ArrayStoreException")
			return
		}
		m.Set(to, at+n, v)
	}
}
