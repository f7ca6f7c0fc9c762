package vm

import (
	"clew/internal/java/classfile"
	"clew/internal/logic/term"
)

// linkRecordMethod implements a record's equals, hashCode or toString.
func (m *Machine) linkRecordMethod(site callSite) Intrinsic {
	class := m.Class(site.constants[0].Name)
	var fields []Field
	for _, getter := range site.constants[2:] {
		fields = append(fields, m.Field(class, getter.Handle.Member.Name, getter.Handle.Member.Desc))
	}
	switch site.Name {
	case "equals":
		return func(m *Machine, args []Value) Value { return Bool(m.recordEquals(class, fields, args[0], args[1])) }
	case "hashCode":
		return func(m *Machine, args []Value) Value { return m.recordHash(fields, m.objects[args[0].Bits]) }
	}
	name := class.SimpleName()
	return func(m *Machine, args []Value) Value { return m.recordString(name, fields, m.objects[args[0].Bits]) }
}

// component reads a record's field as an object.
func (m *Machine) component(o *Object, f Field) Value {
	return m.adapt(m.Get(o, f.Slot), f.Desc, "Ljava/lang/Object;")
}

func (m *Machine) recordEquals(class *Class, fields []Field, this, other Value) bool {
	if m.IsNull(other) || m.objects[other.Bits].Class != class {
		return false
	}
	if m.config.Audit && len(fields) > 1 {
		m.auditComponents(fields, m.objects[this.Bits])
	}
	for i, f := range fields {
		equal := m.CallNamed("java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z",
			m.component(m.objects[this.Bits], f), m.component(m.objects[other.Bits], f))
		if equal.Term != nil {
			m.Decide(uint32(i), m.Terms.Eq(equal.Term, m.Terms.Int(1)), equal.Bits != 0)
		}
		if m.thrown != 0 || equal.Bits == 0 {
			return false
		}
	}
	return true
}

// auditComponents looks for an equals that the user has written. Each JDK compares the components in an order of its own, which that could show.
func (m *Machine) auditComponents(fields []Field, record *Object) {
	for _, f := range fields {
		if len(f.Desc) == 1 || m.IsNull(m.Get(record, f.Slot)) {
			continue
		}
		class := m.objects[record.Data[f.Slot]].Class
		equals := m.Select(class, m.Method(m.Class(ObjectClass), "equals", "("+objectDesc+")Z"))
		isGenerated := class.File != nil && class.File.IsRecord && equals.Flags.Has(classfile.Final)
		if !equals.Class.inJDK && !isGenerated {
			m.Doubt("the order in which a record compares its components")
		}
	}
}

func (m *Machine) recordHash(fields []Field, o *Object) Value {
	var hash Value
	for _, f := range fields {
		part := m.CallNamed("java/util/Objects", "hashCode", "(Ljava/lang/Object;)I", m.component(o, f))
		if m.thrown != 0 {
			break
		}
		hash = m.HashStep(hash, part)
	}
	return hash
}

// HashStep returns 31*hash + part.
func (m *Machine) HashStep(hash, part Value) Value {
	next := Int(31*int32(hash.Bits) + int32(part.Bits))
	if b := m.Terms; hash.Term != nil || part.Term != nil {
		next.Term = m.Keep(b.Binary(term.Add, b.Binary(term.Mul, m.Lift(hash, term.Int), b.Int(31)), m.Lift(part, term.Int)))
	}
	return next
}

func (m *Machine) recordString(name string, fields []Field, o *Object) Value {
	text, separator := TextOf(name+"["), ""
	for _, f := range fields {
		m.AppendText(&text, TextOf(separator+f.Name+"="))
		m.AppendText(&text, m.Format(f.Desc, m.Get(o, f.Slot)))
		if m.thrown != 0 {
			return Value{}
		}
		separator = ", "
	}
	m.AppendText(&text, TextOf("]"))
	return Value{Bits: m.NewString(text)}
}
