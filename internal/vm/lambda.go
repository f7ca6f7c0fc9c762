package vm

import (
	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// Kinds of method handle (JVMS 5.4.3.5), and flags of altMetafactory.
const (
	handleStatic      = 6
	handleSpecial     = 7
	handleConstructor = 8

	flagSerializable = 1
	flagMarkers      = 2
	flagBridges      = 4
)

// lambdaSuffix follows the name of its host in that of a lambda's class.
const lambdaSuffix = "$$Lambda"

// linkLambda makes a class for a lambda or method reference. Its fields are the captured values.
func (m *Machine) linkLambda(site callSite) Intrinsic {
	interfaces := []string{m.Type(site.Result).Name}
	descriptors := []string{site.constants[0].Name}
	if rest := site.constants[3:]; len(rest) > 0 {
		flags := rest[0].Bits
		rest = rest[1:]
		list := func(names []string) []string {
			n := 1 + rest[0].Bits
			for _, k := range rest[1:n] {
				names = append(names, k.Name)
			}
			rest = rest[n:]
			return names
		}
		if flags&flagMarkers != 0 {
			interfaces = list(interfaces)
		}
		if flags&flagBridges != 0 {
			descriptors = list(descriptors)
		}
		if flags&flagSerializable != 0 {
			interfaces = append(interfaces, "java/io/Serializable")
		}
	}

	class := m.derive(site.Class.Name+lambdaSuffix, interfaces)
	class.slots = len(site.Params)
	for _, desc := range site.Params {
		class.references = append(class.references, len(desc) > 1)
	}
	for _, desc := range descriptors {
		f := m.newMethod(class, site.Name, desc, classfile.Public)
		f.intrinsic = m.lambdaBody(site, f)
		class.define(f)
	}
	if class.slots == 0 {
		only := m.Singleton(class)
		return func(*Machine, []Value) Value { return Value{Bits: only} }
	}
	return func(m *Machine, captured []Value) Value {
		ref := m.Blank(class)
		for i, v := range captured {
			m.Set(m.objects[ref], i, v)
		}
		return Value{Bits: ref}
	}
}

func (m *Machine) lambdaBody(site callSite, declared *Method) Intrinsic {
	handle := site.constants[1].Handle
	target := m.Method(m.Class(handle.Member.Class), handle.Member.Name, handle.Member.Desc)
	instantiated := m.newMethod(declared.Class, declared.Name, site.constants[2].Name, classfile.Public)
	wanted, result := target.Params, target.Result
	if handle.Kind == handleConstructor {
		result = target.Class.Descriptor()
	} else if handle.Kind != handleStatic {
		wanted = append([]string{target.Class.Descriptor()}, wanted...)
	}
	captured := len(site.Params)

	return func(m *Machine, args []Value) Value {
		var buffer [6]Value
		passed := buffer[:0]
		for i := range captured {
			passed = append(passed, m.Get(m.objects[args[0].Bits], i))
		}
		for i, v := range args[1:] {
			if from := instantiated.Params[i]; from != declared.Params[i] && !m.IsNull(v) && !m.objects[v.Bits].Class.Extends(m.Type(from)) {
				m.ThrowVaguely("java/lang/ClassCastException")
			} else {
				passed = append(passed, m.adapt(v, from, wanted[captured+i]))
			}
			if m.thrown != 0 {
				return Value{}
			}
		}
		var v Value
		switch handle.Kind {
		case handleStatic, handleSpecial:
			v = m.Call(target, passed...)
		case handleConstructor:
			v = m.Construct(target, passed...)
		default:
			v = m.CallVirtual(target, passed...)
		}
		if m.thrown != 0 || declared.Result == "V" {
			return Value{}
		}
		return m.adapt(v, result, declared.Result)
	}
}

// adapt boxes, unboxes or widens a value from one descriptor to another.
func (m *Machine) adapt(v Value, from, to string) Value {
	switch {
	case len(to) > 1 && len(from) > 1:
		return v
	case len(to) > 1:
		return m.Call(m.ValueOf(from[0]), v)
	case len(from) > 1:
		o := m.Deref(v)
		if o == nil {
			return Value{}
		}
		primitive := testcase.Unbox(o.Class.Descriptor())
		if primitive == 0 {
			m.ThrowVaguely("java/lang/ClassCastException")
			return Value{}
		}
		return m.adapt(m.Unbox(v), string(primitive), to)
	case RegisterSort(from[0]) == RegisterSort(to[0]):
		return v
	}
	v.Bits = convert(from[0], to[0], v.Bits)
	if v.Term != nil {
		v.Term = m.Terms.Convert(SortOf(to[0]), v.Term)
	}
	return v
}
