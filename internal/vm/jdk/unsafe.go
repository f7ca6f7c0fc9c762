package jdk

import (
	"clew/internal/java/classfile"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// An offset for Unsafe is headerBytes plus fieldBytes for each slot of an
// instance, or plus the element's real size for each index of an array.
const (
	headerBytes = 16
	fieldBytes  = 8
)

func unsafeIntrinsics() vm.Intrinsics {
	const pool = "java/util/concurrent/ForkJoinPool"
	const object = "(Ljava/lang/Object;J"
	table := vm.Intrinsics{
		"arrayBaseOffset0": constant(headerBytes),
		"arrayIndexScale0": func(m *vm.Machine, a []vm.Value) vm.Value {
			return vm.Int(sizeOf(m.Object(a[1].Bits).Mirrors.Elem.Primitive))
		},
		"objectFieldOffset1": func(m *vm.Machine, a []vm.Value) vm.Value { return fieldOffset(m, a[1], a[2]) },
		"objectFieldOffset0": func(m *vm.Machine, a []vm.Value) vm.Value {
			return fieldOffset(m, m.GetField(a[1].Bits, "clazz"), m.GetField(a[1].Bits, "name"))
		},
		"ensureClassInitialized0": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Initialize(m.Object(a[1].Bits).Mirrors)
			return vm.Value{}
		},
		"fullFence": nothing, "loadFence": nothing, "storeFence": nothing,
		"park": hang,
	}
	for _, desc := range []string{"Z", "B", "S", "C", "I", "J", "F", "D", "Ljava/lang/Object;"} {
		name, typ := "Reference", byte(0)
		if len(desc) == 1 {
			name, typ = classfile.TypeName(desc), desc[0]
			name = string(name[0]-'a'+'A') + name[1:]
		}
		get := func(m *vm.Machine, a []vm.Value) vm.Value { return peek(m, typ, a[1], a[2]) }
		put := func(m *vm.Machine, a []vm.Value) vm.Value {
			poke(m, typ, a[1], a[2], a[3])
			return vm.Value{}
		}
		for _, suffix := range []string{"", "Volatile"} {
			table["get"+name+suffix+object+")"+desc] = get
			table["put"+name+suffix+object+desc+")V"] = put
		}
		if typ == 'F' || typ == 'D' {
			continue // Their bytecode compares bits.
		}
		exchange := func(m *vm.Machine, a []vm.Value) (old vm.Value, swapped bool) {
			old = get(m, a)
			swapped = identical(m, typ, old, a[3])
			if swapped {
				poke(m, typ, a[1], a[2], a[4])
			}
			return old, swapped
		}
		table["compareAndSet"+name] = func(m *vm.Machine, a []vm.Value) vm.Value {
			_, swapped := exchange(m, a)
			return vm.Bool(swapped)
		}
		table["compareAndExchange"+name] = func(m *vm.Machine, a []vm.Value) vm.Value {
			old, _ := exchange(m, a)
			return old
		}
	}
	return of("jdk/internal/misc/Unsafe", table, vm.Intrinsics{
		randomClass + ".<clinit>>getDeclaredField": fieldForOffset,
		pool + ".<clinit>>getDeclaredField":        fieldForOffset,
		// Only the making of a second pool uses these.
		pool + ".<clinit>>staticFieldBase":   nothing,
		pool + ".<clinit>>staticFieldOffset": nothing,

		"jdk/internal/misc/UnsafeConstants.<clinit>": func(m *vm.Machine, _ []vm.Value) vm.Value {
			c := m.Class("jdk/internal/misc/UnsafeConstants")
			setStatic(m, c, "ADDRESS_SIZE0", vm.Int(8))
			setStatic(m, c, "PAGE_SIZE", vm.Int(4096))
			setStatic(m, c, "UNALIGNED_ACCESS", vm.Bool(true))
			return vm.Value{}
		},
	})
}

// fieldForOffset serves a class that wants a reflected field only to ask Unsafe about it.
func fieldForOffset(m *vm.Machine, args []vm.Value) vm.Value {
	field := m.Blank(m.Class("java/lang/reflect/Field"))
	m.SetField(field, "clazz", args[0])
	m.SetField(field, "name", args[1])
	return reference(field)
}

func fieldOffset(m *vm.Machine, mirror, name vm.Value) vm.Value {
	return vm.Int(headerBytes + fieldBytes*m.Field(m.Object(mirror.Bits).Mirrors, m.Text(name.Bits).String(), "").Slot)
}

// sizeOf is a primitive's size in bytes, or for 0 that of a reference.
func sizeOf(primitive byte) int {
	switch primitive {
	case 'Z', 'B':
		return 1
	case 'S', 'C':
		return 2
	case 'J', 'D':
		return 8
	}
	return 4
}

// locate returns the object and the byte position that an access names, and
// whether the access is to exactly one cell, in which case the position is that cell.
func locate(m *vm.Machine, typ byte, base, offset vm.Value) (o *vm.Object, position int, whole bool) {
	o = m.Object(base.Bits)
	if o == nil {
		m.Unsupported("memory outside the heap")
	}
	position = m.Pin(offset) - headerBytes
	if o.Class.Elem == nil {
		return o, position / fieldBytes, true
	}
	if element := o.Class.Elem.Primitive; element == typ && position%sizeOf(element) == 0 {
		return o, position / sizeOf(element), true
	}
	if m.Symbolic(o) && o.Class.Elem.Primitive != 'B' {
		m.Concretize("a wide access to an array")
	}
	return o, position, false
}

func peek(m *vm.Machine, typ byte, base, offset vm.Value) vm.Value {
	o, position, whole := locate(m, typ, base, offset)
	if whole {
		return m.Get(o, position)
	}
	if o.Class.Elem.Primitive == 'B' {
		return joinBytes(m, typ, o, position, false)
	}
	var bits uint64
	size := sizeOf(o.Class.Elem.Primitive)
	for i := range sizeOf(typ) {
		at := position + i
		bits |= (o.Data[at/size] >> (at % size * 8) & 0xff) << (8 * i)
	}
	return vm.Value{Bits: vm.SortOf(typ).Canonical(bits)}
}

func poke(m *vm.Machine, typ byte, base, offset, v vm.Value) {
	o, position, whole := locate(m, typ, base, offset)
	if whole {
		m.Set(o, position, v)
		return
	}
	if o.Class.Elem.Primitive == 'B' {
		splitBytes(m, typ, o, position, false, v)
		return
	}
	concretize(m, "a wide access to an array", []vm.Value{v})
	element := o.Class.Elem.Primitive
	for i := range sizeOf(typ) {
		cell, shift := (position+i)/sizeOf(element), (position+i)%sizeOf(element)*8
		bits := o.Data[cell]&^(0xff<<shift) | (v.Bits>>(8*i)&0xff)<<shift
		m.Set(o, cell, vm.Value{Bits: vm.SortOf(element).Canonical(bits)})
	}
}

// wordOf is the integer sort that holds a primitive's bits.
func wordOf(typ byte) term.Sort {
	if sizeOf(typ) == 8 {
		return term.Long
	}
	return term.Int
}

// byteShift is the distance from the low end of a value to its byte at an index in memory.
func byteShift(typ byte, i int, bigEndian bool) vm.Value {
	if bigEndian {
		i = sizeOf(typ) - 1 - i
	}
	return vm.Int(8 * i)
}

// joinBytes reads a primitive from a byte array.
func joinBytes(m *vm.Machine, typ byte, bytes *vm.Object, at int, bigEndian bool) (v vm.Value) {
	l, word := logic{m}, wordOf(typ)
	for i := range sizeOf(typ) {
		part := l.convert(term.Int, word, combine(m, term.And, term.Int, m.Get(bytes, at+i), vm.Int(0xff)))
		v = combine(m, term.Or, word, v, combine(m, term.Shl, word, part, byteShift(typ, i, bigEndian)))
	}
	switch sort := vm.SortOf(typ); {
	case sort.IsFloat():
		return fromBits(sort)(m, []vm.Value{v})
	case sort != word:
		return m.Narrow(typ, v)
	}
	return v
}

// splitBytes writes a primitive to a byte array.
func splitBytes(m *vm.Machine, typ byte, bytes *vm.Object, at int, bigEndian bool, v vm.Value) {
	l, word := logic{m}, wordOf(typ)
	if sort := vm.SortOf(typ); sort.IsFloat() {
		v = toBits(sort, true)(m, []vm.Value{v})
	}
	for i := range sizeOf(typ) {
		m.Set(bytes, at+i, m.Narrow('B', l.convert(word, term.Int, combine(m, term.Shr, word, v, byteShift(typ, i, bigEndian)))))
	}
}
