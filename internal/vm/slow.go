package vm

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
)

// slow executes the instructions that allocate, link or throw.
func (m *Machine) slow(f *frame, in *ir.Instr) {
	r := m.regs[f.base:]
	switch in.Op {
	case ir.Visit:
		m.visit(f, in.C)
	case ir.IDiv, ir.IRem, ir.LDiv, ir.LRem:
		m.Throw("java/lang/ArithmeticException", "/ by zero")
	case ir.Spy:
		m.checkInfection(f, in)
	case ir.Length, ir.GetSlot, ir.CheckNull:
		m.nonNull(r[in.B])
	case ir.PutSlot:
		if o := m.nonNull(r[in.B]); o != nil {
			m.Writable(o)[in.C] = r[in.A]
		}
	case ir.PutGlobal:
		m.Writable(m.objects[in.B])[in.C] = r[in.A]
		if m.tainted && m.initializing {
			m.taint(m.objects[in.B], int(in.C))
		}
	case ir.Load, ir.Store, ir.StoreSmall, ir.StoreRef:
		m.accessArray(in, r)
	case ir.Throw:
		if m.nonNull(r[in.A]) != nil {
			m.Raise(r[in.A])
		}
	case ir.GetField, ir.PutField, ir.GetStatic, ir.PutStatic:
		m.linkField(f, in)
	case ir.Constant:
		l := &f.method.links[in.C]
		if l.constant == 0 {
			l.constant = m.constant(f.method.Class, f.method.Refs[in.C].Pool)
		}
		m.assign(f, in.A, Value{Bits: l.constant})
	case ir.New:
		m.assign(f, in.A, Value{Bits: m.New(m.linkClass(f.method, in.C))})
	case ir.NewArray:
		if ref := m.NewArray(m.linkClass(f.method, in.C), m.register(f, in.B)); ref != 0 {
			m.assign(f, in.A, Value{Bits: ref})
		}
	case ir.NewArrays:
		lengths := make([]Value, in.Arg)
		for i := range lengths {
			lengths[i] = m.register(f, f.method.Args[int(in.C)+i])
		}
		if ref := m.newArrays(m.linkClass(f.method, in.B), lengths); ref != 0 {
			m.assign(f, in.A, Value{Bits: ref})
		}
	case ir.CheckCast:
		if !m.IsNull(m.register(f, in.B)) && !m.objects[r[in.B]].Class.Extends(m.linkClass(f.method, in.C)) {
			m.ThrowVaguely("java/lang/ClassCastException")
		}
	case ir.InstanceOf:
		null := m.IsNull(m.register(f, in.B))
		m.assign(f, in.A, Bool(!null && m.objects[r[in.B]].Class.Extends(m.linkClass(f.method, in.C))))
	}
}

// Bool returns a concrete boolean.
func Bool(b bool) Value {
	if b {
		return Value{Bits: 1}
	}
	return Value{}
}

// Int returns a concrete int or long.
func Int[T int | int32 | int64](n T) Value { return Value{Bits: uint64(n)} }

func (m *Machine) accessArray(in *ir.Instr, r []uint64) {
	o, i, v := m.nonNull(r[in.B]), r[in.C], r[in.A]
	switch {
	case o == nil:
		return
	case i >= uint64(len(o.Data)):
		m.throwQuoting("java/lang/ArrayIndexOutOfBoundsException",
			"Index "+itoa(int64(i))+" out of bounds for length "+itoa(int64(len(o.Data))))
		return
	case in.Op == ir.StoreSmall:
		v = narrow(o.Class.Elem.Primitive, v)
	case in.Op == ir.StoreRef && !m.Fits(o, v):
		m.Throw("java/lang/ArrayStoreException", m.objects[v].Class.JavaName())
		return
	}
	m.Writable(o)[i] = v
}

// Fits reports whether a reference may be stored in an array.
func (m *Machine) Fits(array *Object, ref uint64) bool {
	return ref == 0 || m.objects[ref].Class.Extends(array.Class.Elem)
}

// Admits is Fits for a value that may have a term. Null fits any array, so in a traced run that is a decision.
func (m *Machine) Admits(array *Object, v Value) bool {
	return array.Class.Elem.Name == ObjectClass || m.IsNull(v) || m.Fits(array, v.Bits)
}

// A link is what a Ref resolved to.
type link struct {
	class    *Class
	method   *Method
	constant uint64
	// A virtual call remembers its last receiver's class, and the method selected for it.
	receiver *Class
	selected *Method
}

func (l *link) forgetMethod() { l.method = nil }

func (m *Machine) linkClass(f *Method, ref int32) *Class {
	l := &f.links[ref]
	if l.class == nil {
		l.class = m.Class(f.Refs[ref].Class)
	}
	return l.class
}

// linkField rewrites a field access to name its slot, and has it run again. Only a failed initializer, or the end of a program's run, undoes that.
func (m *Machine) linkField(f *frame, in *ir.Instr) {
	ref := f.method.Refs[in.C]
	field := m.Field(m.Class(ref.Class), ref.Name, ref.Desc)
	static := in.Op == ir.GetStatic || in.Op == ir.PutStatic
	if static != field.Flags.Has(classfile.Static) {
		m.Unsupported("field %s.%s, which has changed since its user was compiled", field.Owner.JavaName(), ref.Name)
	}
	if in.Op == ir.GetField && ref.Name == "classLoader" && field.Owner.Name == "java/lang/Class" {
		// A mirror has no loader, which is true only of the JDK's classes. So each read must be checked.
		if mirror := m.Deref(m.register(f, in.B)); mirror != nil && !m.InJDK(mirror.Mirrors) && mirror.Mirrors.File != nil {
			m.Unsupported("a class loader")
		}
		if m.config.Audit {
			m.suspect("a class loader")
		}
		m.assign(f, in.A, Value{})
		return
	}
	if static {
		m.readyStatic(field)
		if m.ofProgram(field.Owner) {
			if m.thrown != 0 {
				return
			}
			unlinked := *in
			m.unlinks = append(m.unlinks, func() { *in = unlinked })
		}
		if in.Op == ir.GetStatic && !(field.Owner.inLibrary && f.method.Class.inLibrary) && slices.Contains(field.Owner.varying, field.Slot) {
			m.run.Varies, m.tainted = true, true
			m.assign(f, in.A, m.Get(m.objects[field.Owner.statics], field.Slot))
			return
		}
		in.B = int32(field.Owner.statics)
	}
	in.Op += ir.GetSlot - ir.GetField
	in.C = int32(field.Slot)
	f.ip--
}

// constant returns a loadable constant of a class's pool.
func (m *Machine) constant(c *Class, index int) uint64 {
	k := m.poolConstant(c, index)
	switch k.Kind {
	case classfile.ConstString:
		ref := m.permanently(func() uint64 { return m.NewLiteral(Text{Chars: k.Text}) })
		m.objects[ref].Marks |= fromConstantPool
		return ref
	case classfile.ConstClass:
		return m.Mirror(m.Class(k.Name))
	case classfile.ConstMethodType, classfile.ConstMethodHandle, classfile.ConstDynamic:
		m.Unsupported("a constant of java.lang.invoke in %s", c.JavaName())
	}
	return k.Bits
}

func (m *Machine) poolConstant(c *Class, index int) classfile.Constant {
	k, err := c.File.Pool.Constant(index)
	if err != nil {
		m.Unsupported("class %s, which is malformed (%v)", c.JavaName(), err)
	}
	return k
}
