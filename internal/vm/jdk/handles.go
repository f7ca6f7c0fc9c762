package jdk

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A VarHandle here is a blank one with three more cells, which say what it leads
// to. Lookups check no access: code that shipped has it. Method handles are left to the JVM.
const (
	objectType     = "Ljava/lang/Object;"
	varHandleClass = "java/lang/invoke/VarHandle"
	lookupClass    = "java/lang/invoke/MethodHandles$Lookup"
)

// The kinds of VarHandle. The other two cells are the mirror of a class, and the index of its field.
const (
	toField = iota
	toStatic
	toElement
	toLittleEndian
	toBigEndian
)

func handleIntrinsics() vm.Intrinsics {
	table := of("java/lang/invoke/MethodHandles", vm.Intrinsics{
		"lookup()L" + lookupClass + ";": func(m *vm.Machine, _ []vm.Value) vm.Value {
			caller, _ := m.Caller(0)
			if caller == nil {
				m.Unsupported("the class of the test itself")
			}
			return newLookup(m, m.Mirror(caller.Class))
		},
		"privateLookupIn": func(m *vm.Machine, a []vm.Value) vm.Value { return newLookup(m, a[0].Bits) },
		"arrayElementVarHandle": func(m *vm.Machine, a []vm.Value) vm.Value {
			return newVarHandle(m, toElement, arrayMirror(m, a[0]), 0)
		},
		"byteArrayViewVarHandle": func(m *vm.Machine, a []vm.Value) vm.Value {
			kind := uint64(toLittleEndian)
			if statics, slot := m.Static(m.Class("java/nio/ByteOrder"), "BIG_ENDIAN"); statics.Data[slot] == a[1].Bits {
				kind = toBigEndian
			}
			return newVarHandle(m, kind, arrayMirror(m, a[0]), 0)
		},
	}, of(lookupClass, vm.Intrinsics{
		"findVarHandle":       findVarHandle(toField),
		"findStaticVarHandle": findVarHandle(toStatic),
		"ensureInitialized": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Initialize(m.Object(a[1].Bits).Mirrors)
			return a[1]
		},
	}), of(varHandleClass, vm.Intrinsics{
		"<clinit>": nothing, "withInvokeExactBehavior": self, "withInvokeBehavior": self,
	}), vm.Intrinsics{
		"java/lang/invoke/MethodType.<clinit>": unsupported("a method handle"),
		"java/lang/invoke/MemberName.<init>":   unsupported("a method handle"),
	})
	const mode = varHandleClass + ".<polymorphic>"
	each(table, mode, "get getVolatile getAcquire getOpaque", "", access(func(_ *vm.Machine, c cell, _ []vm.Value) vm.Value { return c.boxed() }))
	each(table, mode, "set setVolatile setRelease setOpaque getAndSet getAndSetAcquire getAndSetRelease", "",
		access(func(_ *vm.Machine, c cell, operands []vm.Value) vm.Value {
			old := c.boxed()
			c.write(operands[0])
			return old
		}))
	each(table, mode, "compareAndSet weakCompareAndSet weakCompareAndSetPlain weakCompareAndSetAcquire weakCompareAndSetRelease", "",
		access(func(m *vm.Machine, c cell, operands []vm.Value) vm.Value {
			return m.Adapt(vm.Bool(c.swap(operands[0], operands[1])), "Z", objectType)
		}))
	each(table, mode, "compareAndExchange compareAndExchangeAcquire compareAndExchangeRelease", "",
		access(func(_ *vm.Machine, c cell, operands []vm.Value) vm.Value {
			old := c.boxed()
			c.swap(operands[0], operands[1])
			return old
		}))
	for name, op := range map[string]term.Op{"Add": term.Add, "BitwiseOr": term.Or, "BitwiseAnd": term.And, "BitwiseXor": term.Xor} {
		each(table, mode+"getAnd", name+" "+name+"Acquire "+name+"Release", "", access(func(m *vm.Machine, c cell, operands []vm.Value) vm.Value {
			old, typ := c.boxed(), c.typ.Primitive
			v := combine(m, op, vm.RegisterSort(typ), c.read(), operands[0])
			if sizeOf(typ) < sizeOf('I') {
				v = m.Narrow(typ, v)
			}
			c.write(v)
			return old
		}))
	}

	const atomic = "java/util/concurrent/atomic/Atomic"
	for updater, desc := range map[string]string{
		"IntegerFieldUpdater$AtomicIntegerFieldUpdaterImpl": "I", "LongFieldUpdater$CASUpdater": "J",
		"ReferenceFieldUpdater$AtomicReferenceFieldUpdaterImpl": "",
	} {
		table[atomic+updater+".<init>"] = newUpdater(desc)
	}
	return table
}

func newLookup(m *vm.Machine, mirror uint64) vm.Value {
	const allModes = 0x5f
	ref := m.Blank(m.Class(lookupClass))
	m.SetField(ref, "lookupClass", reference(mirror))
	m.SetField(ref, "allowedModes", vm.Int(allModes))
	return reference(ref)
}

func arrayMirror(m *vm.Machine, mirror vm.Value) uint64 {
	if o := m.Object(mirror.Bits); o == nil || o.Mirrors.Elem == nil {
		m.Unsupported("a VarHandle on what is not an array")
	}
	return mirror.Bits
}

func newVarHandle(m *vm.Machine, kind, mirror uint64, field int) vm.Value {
	return reference(m.Extended(m.Class(varHandleClass), kind, mirror, uint64(field)))
}

func findVarHandle(kind uint64) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		field, ok := m.Object(args[1].Bits).Mirrors.Field(m.Text(args[2].Bits).String(), m.Object(args[3].Bits).Mirrors.Descriptor())
		if !ok || field.Flags.Has(classfile.Static) != (kind == toStatic) {
			m.Unsupported("a VarHandle on a field that does not exist")
		}
		return newVarHandle(m, kind, m.Mirror(field.Owner), slices.Index(field.Owner.File.Fields, field.Field))
	}
}

// A cell is the variable that a VarHandle and its coordinates name.
type cell struct {
	m      *vm.Machine
	kind   uint64
	object *vm.Object
	index  int
	typ    *vm.Class
}

func (c cell) read() vm.Value {
	if c.kind >= toLittleEndian {
		return joinBytes(c.m, c.typ.Primitive, c.object, c.index, c.kind == toBigEndian)
	}
	return c.m.Get(c.object, c.index)
}

func (c cell) boxed() vm.Value {
	if c.typ.Primitive == 0 {
		return c.read()
	}
	return c.m.Adapt(c.read(), c.typ.Name, objectType)
}

func (c cell) write(v vm.Value) {
	switch {
	case c.kind >= toLittleEndian:
		splitBytes(c.m, c.typ.Primitive, c.object, c.index, c.kind == toBigEndian, v)
	case c.kind == toElement && c.typ.Primitive == 0 && !c.m.Admits(c.object, v):
		c.m.ThrowVaguely("java/lang/ArrayStoreException")
	default:
		c.m.Set(c.object, c.index, v)
	}
}

func (c cell) swap(expected, v vm.Value) bool {
	same := identical(c.m, c.typ.Primitive, c.read(), expected)
	if same {
		c.write(v)
	}
	return same
}

// identical is the test of a compare-and-set, on a primitive or, for 0, on a reference.
func identical(m *vm.Machine, typ byte, x, y vm.Value) bool {
	if typ == 0 {
		if xNull, yNull := m.IsNull(x), m.IsNull(y); xNull || yNull {
			return xNull == yNull
		}
		if m.Auditing() {
			m.AuditIdentity(x, y)
			if isPlain(m, m.Object(x.Bits)) && (isSymbolicKey(m, x) || isSymbolicKey(m, y)) {
				m.Doubt("a compare-and-set of a string or a box")
			}
		}
		return m.Same(x.Bits, y.Bits)
	}
	if sort := vm.SortOf(typ); sort.IsFloat() {
		x, y = toBits(sort, false)(m, []vm.Value{x}), toBits(sort, false)(m, []vm.Value{y})
	}
	if x.Term != nil || y.Term != nil {
		m.Decide(0, m.Terms.Eq(m.Lift(x, wordOf(typ)), m.Lift(y, wordOf(typ))), x.Bits == y.Bits)
	}
	return x.Bits == y.Bits
}

// access finds the cell, and gives f the operands that follow the coordinates, unboxed.
func access(f func(m *vm.Machine, c cell, operands []vm.Value) vm.Value) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		c, operands := locateCell(m, m.Object(args[0].Bits), args[1:])
		for i, v := range operands {
			if c.typ.Primitive != 0 {
				operands[i] = m.Adapt(v, objectType, c.typ.Name)
			} else if c.typ.Name != vm.ObjectClass && !m.IsNull(v) && !m.Object(v.Bits).Class.Extends(c.typ) {
				m.ThrowVaguely("java/lang/ClassCastException")
			}
		}
		if m.Thrown() != nil {
			return vm.Value{}
		}
		return f(m, c, operands)
	}
}

func locateCell(m *vm.Machine, handle *vm.Object, args []vm.Value) (c cell, operands []vm.Value) {
	if handle.Class.Name != varHandleClass {
		m.Unsupported("a call through a VarHandle")
	}
	own := handle.Data[len(handle.Data)-3:]
	class := m.Object(own[1]).Mirrors
	c = cell{m: m, kind: own[0], typ: class.Elem}
	if c.kind <= toStatic {
		field := class.File.Fields[own[2]]
		c.typ = m.Type(field.Desc)
		if c.kind == toStatic {
			c.object, c.index = m.Static(class, field.Name)
			m.AuditStatic(c.object, c.index)
			return c, args
		}
		c.index = m.Field(class, field.Name, field.Desc).Slot
	}
	if c.kind >= toLittleEndian {
		class = m.Class("[B")
	}
	c.object = m.Deref(args[0])
	switch {
	case c.object == nil:
		return c, nil
	case !c.object.Class.Extends(class):
		m.ThrowVaguely("java/lang/ClassCastException")
		return c, nil
	case c.kind == toField:
		return c, args[1:]
	}
	index, width := m.Adapt(args[1], objectType, "I"), 1
	if c.kind != toElement {
		width = sizeOf(c.typ.Primitive)
	}
	if !within(m, index, vm.Int(width), m.Length(c.object)) {
		m.ThrowVaguely("java/lang/ArrayIndexOutOfBoundsException")
		return c, nil
	}
	c.index = m.Pin(index)
	return c, args[2:]
}

// newUpdater stands in for a field updater's constructor, which uses reflection. With no descriptor, an argument gives the type.
func newUpdater(desc string) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		this, holder, name, wanted := args[0].Bits, args[1], args[len(args)-2], desc
		if desc == "" {
			wanted = m.Object(args[2].Bits).Mirrors.Descriptor()
			m.SetField(this, "vclass", args[2])
		}
		class := m.Object(holder.Bits).Mirrors
		field, ok := class.Field(m.Text(name.Bits).String(), wanted)
		if !ok || field.Owner != class || !field.Flags.Has(classfile.Volatile) || field.Flags.Has(classfile.Static) {
			return m.Decline()
		}
		m.SetField(this, "tclass", holder)
		m.SetField(this, "cclass", holder)
		m.SetField(this, "offset", vm.Int(headerBytes+fieldBytes*field.Slot))
		return vm.Value{}
	}
}
