package jdk

import (
	"slices"
	"strings"

	"clew/internal/logic/term"
	"clew/internal/testcase"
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
		"get": getElement,
		"set": setElement,
		"getLength": func(m *vm.Machine, a []vm.Value) vm.Value {
			if o := m.Deref(a[0]); o != nil && o.Class.Elem != nil {
				return m.Length(o)
			} else if o != nil {
				m.Throw("java/lang/IllegalArgumentException", "Argument is not an array")
			}
			return vm.Value{}
		},
	}, vm.Intrinsics{
		"java/lang/System.arraycopy":                         arraycopy,
		"java/util/Arrays.fill":                              fill,
		"jdk/internal/util/ArraysSupport.vectorizedMismatch": mismatch,
	})
}

// mismatch answers that none of the elements has been compared, so that the caller's plain loop does them all, with
// their terms. The callers for longs and doubles have no such loop, since a JVM leaves none of those over.
func mismatch(m *vm.Machine, args []vm.Value) vm.Value {
	const wordShift = 3
	length := m.Pin(args[4])
	if args[5].Bits != wordShift {
		return vm.Int(^length)
	}
	m.Charge(length)
	typ, x, y := m.Object(args[0].Bits).Class.Elem.Primitive, m.Pin(args[1]), m.Pin(args[3])
	for i := range length {
		if !identical(m, typ, peek(m, typ, args[0], vm.Int(x+i<<wordShift)), peek(m, typ, args[2], vm.Int(y+i<<wordShift))) {
			return vm.Int(i)
		}
	}
	return vm.Int(^0)
}

// element checks the array and the index of a call of reflect.Array. It returns nil if it has thrown.
func element(m *vm.Machine, args []vm.Value) (array *vm.Object, index int) {
	array = m.Deref(args[0])
	switch {
	case array == nil:
	case array.Class.Elem == nil:
		m.ThrowVaguely("java/lang/IllegalArgumentException")
	case !m.InBounds(args[1], m.Length(array)):
		m.ThrowVaguely("java/lang/ArrayIndexOutOfBoundsException")
	default:
		return array, m.Pin(args[1])
	}
	return nil, 0
}

func getElement(m *vm.Machine, args []vm.Value) vm.Value {
	array, i := element(m, args)
	if array == nil {
		return vm.Value{}
	}
	v := m.Get(array, i)
	if primitive := array.Class.Elem.Primitive; primitive != 0 {
		box := m.New(m.Class(vm.BoxClass(primitive))) // The JVM does not use the caches here.
		m.Set(m.Object(box), 0, v)
		return reference(box)
	}
	return v
}

// widens reports whether one primitive type converts to another with no cast (JLS 5.1.2).
func widens(from, to byte) bool {
	const order = "BSIJFD"
	rank := strings.IndexByte(order, from)
	if from == 'C' {
		rank = strings.IndexByte(order, 'S')
	}
	return from == to || rank >= 0 && strings.IndexByte(order, to) > rank
}

func setElement(m *vm.Machine, args []vm.Value) vm.Value {
	v := args[2]
	// The JVM rejects a null for a primitive before it looks at the index.
	if o := m.Deref(args[0]); o == nil {
		return vm.Value{}
	} else if o.Class.Elem != nil && o.Class.Elem.Primitive != 0 && m.IsNull(v) {
		m.ThrowVaguely("java/lang/IllegalArgumentException")
		return vm.Value{}
	}
	switch array, i := element(m, args); {
	case array == nil:
	case array.Class.Elem.Primitive == 0 && m.Admits(array, v):
		m.Set(array, i, v)
	case array.Class.Elem.Primitive != 0 && widens(testcase.Unbox(m.Object(v.Bits).Class.Descriptor()), array.Class.Elem.Primitive):
		m.Set(array, i, m.Adapt(v, objectType, array.Class.Elem.Name))
	default:
		m.ThrowVaguely("java/lang/IllegalArgumentException")
	}
	return vm.Value{}
}

// fill is a short cut for a call that has no terms and does not throw.
func fill(m *vm.Machine, args []vm.Value) vm.Value {
	array, v := m.Object(args[0].Bits), args[len(args)-1]
	if array == nil || m.Symbolic(array) || slices.ContainsFunc(args, func(a vm.Value) bool { return a.Term != nil }) {
		return m.Decline()
	}
	from, to := uint64(0), uint64(len(array.Data))
	if len(args) > 2 {
		from, to = args[1].Bits, args[2].Bits
	}
	if from > to || to > uint64(len(array.Data)) || array.Class.Elem.Primitive == 0 && !m.Fits(array, v.Bits) {
		return m.Decline()
	}
	cells := m.Writable(array)[from:to]
	m.Charge(len(cells))
	for i := range cells {
		cells[i] = v.Bits
	}
	return vm.Value{}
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
