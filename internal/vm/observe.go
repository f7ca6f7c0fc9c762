package vm

import "clew/internal/testcase"

// Observe records a value of the given type as the JVM worker would, so that the two can be compared.
func (m *Machine) Observe(desc string, bits uint64) testcase.Value {
	if desc == "V" {
		return testcase.Value{}
	}
	elements := 0
	v, ok := m.observe(desc, bits, 1, &elements)
	if !ok {
		return testcase.Value{Kind: testcase.Object, Type: m.objects[bits].Class.Name}
	}
	return v
}

// observe fails on an array that passes the recording limits.
func (m *Machine) observe(desc string, bits uint64, depth int, elements *int) (v testcase.Value, ok bool) {
	if len(desc) == 1 {
		return testcase.Value{Kind: testcase.Primitive, Type: desc, Bits: bits}, true
	}
	o := m.objects[bits]
	if o == nil {
		return testcase.Value{Kind: testcase.Null, Type: desc}, true
	}
	v = testcase.Value{Kind: testcase.Object, Type: o.Class.Descriptor()}
	switch enum := enumClass(o.Class); {
	case o.Class.Elem != nil:
		*elements += len(o.Data)
		if *elements > testcase.MaxElements || depth > testcase.MaxNesting {
			return v, false
		}
		v.Kind, v.Elems = testcase.Array, make([]testcase.Value, len(o.Data))
		for i, cell := range o.Data {
			v.Elems[i], ok = m.observe(v.Type[1:], cell, depth+1, elements)
			if !ok {
				return v, false
			}
		}
	case o.Class.File == nil:
		v.Type = "L" + ObjectClass + ";"
	case m.IsString(o) && len(m.Bytes(bits).Data) <= 2*testcase.MaxStringLength:
		v.Kind, v.Text = testcase.String, m.PeekText(bits).Chars
	case enum != nil:
		v.Kind, v.Type, v.Text = testcase.Enum, enum.Descriptor(), m.enumName(bits)
	case testcase.Unbox(v.Type) != 0:
		v.Kind, v.Bits = testcase.Boxed, o.Data[0]
	}
	return v, true
}

// Contents records a list, set or map of literals as the JVM worker would, by running its iterator.
// It returns the zero Value for anything else, or if that throws.
func (m *Machine) Contents(ref uint64) testcase.Value {
	room := testcase.MaxContents
	v, ok := m.contents(Value{Bits: ref}, &room)
	m.Catch()
	if !ok || v.Kind < testcase.List {
		return testcase.Value{}
	}
	return v
}

func (m *Machine) contents(object Value, room *int) (v testcase.Value, ok bool) {
	const anything = "()L" + ObjectClass + ";"
	v = m.Observe(anything[2:], object.Bits)
	if v.Kind != testcase.Object {
		return v, v.Kind != testcase.Array
	}
	call := func(on Value, class, name, desc string) Value {
		if m.thrown != 0 {
			return Value{}
		}
		return m.CallNamed("java/util/"+class, name, desc, on)
	}
	switch class := m.objects[object.Bits].Class; {
	case class.Extends(m.Class("java/util/Map")) && !class.inherits("java/util/IdentityHashMap"):
		v, object = testcase.Value{Kind: testcase.Map}, call(object, "Map", "entrySet", "()Ljava/util/Set;")
	case class.Extends(m.Class("java/util/List")):
		v = testcase.Value{Kind: testcase.List}
	case class.Extends(m.Class("java/util/Set")):
		v = testcase.Value{Kind: testcase.Set}
	default:
		return v, false
	}
	for iterator := call(object, "Collection", "iterator", "()Ljava/util/Iterator;"); call(iterator, "Iterator", "hasNext", "()Z").Bits != 0; {
		parts := []Value{call(iterator, "Iterator", "next", anything)}
		if v.Kind == testcase.Map {
			parts = []Value{call(parts[0], "Map$Entry", "getKey", anything), call(parts[0], "Map$Entry", "getValue", anything)}
		}
		for _, part := range parts {
			*room--
			if *room < 0 || m.thrown != 0 {
				return v, false
			}
			element, ok := m.contents(part, room)
			v.Elems = append(v.Elems, element)
			if !ok {
				return v, false
			}
		}
	}
	return v.Sorted(), m.thrown == 0
}

// Lineage lists an exception's class and its superclasses, up to Throwable.
func (c *Class) Lineage() []string {
	var names []string
	for ; c.Super != nil; c = c.Super {
		names = append(names, c.Name)
	}
	return names
}
