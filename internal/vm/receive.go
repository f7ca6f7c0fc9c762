package vm

import (
	"cmp"
	"slices"

	"clew/internal/testcase/foreign"
)

// receive builds a reply's new objects and writes its changes, and returns its
// result. The request's objects were sent. A constructor's result goes into this.
func (m *Machine) receive(reply *foreign.Reply, sent []uint64, this uint64, isReference bool) uint64 {
	wrapped := m.advanceHandles(reply, sent)
	refs := append(sent, make([]uint64, len(reply.Objects))...) //nolint:gocritic // sent is the caller's own copy.
	var known uint64                                            // a shared copy that an earlier reply brought
	place := len(sent)
	for i := range reply.Objects {
		o := &reply.Objects[i]
		if o.Index < len(sent) {
			continue
		}
		isResult := isReference && uint64(o.Index)+1 == reply.Result
		shared := o.Identity != 0 && (o.Kind == foreign.Handle || o.Kind == foreign.Copy && isResult)
		ref := uint64(0)
		if shared {
			ref = cmp.Or(m.remote.current.shared[o.Identity], m.remote.permanent.shared[o.Identity])
		}
		if ref != 0 && o.Kind == foreign.Copy {
			known = ref
		} else if ref == 0 {
			if isResult && this != 0 {
				ref = m.become(this, o)
			} else {
				ref = m.build(o)
			}
			if o.Kind == foreign.Handle {
				m.keepHandle(ref, o, foreign.Origin{Call: reply.Call, Index: place}, wrapped)
			}
			if shared {
				m.remoteObjects().shared[o.Identity] = ref
			}
		}
		refs[o.Index] = ref
		if o.Kind == foreign.Handle {
			place++
		}
	}

	for i := range reply.Objects {
		if o := &reply.Objects[i]; o.Kind == foreign.Copy && refs[o.Index] != known {
			m.fill(m.objects[refs[o.Index]], o, refs)
		}
	}
	for i := range slices.Backward(reply.Objects) {
		if o := &reply.Objects[i]; o.Traits&foreign.Rehash != 0 {
			m.rehash(Value{Bits: refs[o.Index]})
		}
	}
	if isReference && reply.Result != 0 {
		return refs[reply.Result-1]
	}
	return reply.Result
}

// advanceHandles notes that a call may have changed the handles that it was given.
// It returns the objects that a handle made by the call may hold on to.
func (m *Machine) advanceHandles(reply *foreign.Reply, sent []uint64) (wrapped []wrappedObject) {
	out := &m.remote.outgoing
	// Access is the only state of a reflected member.
	all := out.Name == "setAccessible" || out.Name == "trySetAccessible"
	makes := slices.ContainsFunc(reply.Objects, isFreshHandle)
	for i, ref := range sent {
		origin, node := foreign.Origin{Call: reply.Call, Index: i}, &out.Objects[i]
		holdable := node.Kind == foreign.Copy && m.objects[ref].Class.Elem == nil
		if node.Kind == foreign.Handle {
			h := m.handleOf(ref)
			holdable = !h.stateless
			if holdable || all {
				h.origin = origin
				m.remoteObjects().handles[ref] = h
			}
		}
		if makes && holdable && (node.Origin.Call != nil || slices.Contains(out.Args, uint64(i)+1)) {
			wrapped = append(wrapped, wrappedObject{ref, origin})
		}
	}
	return wrapped
}

func (m *Machine) keepHandle(ref uint64, o *foreign.Object, origin foreign.Origin, wrapped []wrappedObject) {
	h := handle{origin: origin, stateless: o.Traits&foreign.Stateless != 0}
	if isFreshHandle(*o) {
		h.wrapped = wrapped
	}
	m.remoteObjects().handles[ref] = h
}

// build makes a new object of a reply. A copy is left blank.
func (m *Machine) build(o *foreign.Object) uint64 {
	switch o.Kind {
	case foreign.Text:
		text := Text{Chars: make([]uint16, len(o.Cells))}
		for i, c := range o.Cells {
			text.Chars[i] = uint16(c)
		}
		if o.Traits&foreign.Interned != 0 {
			return m.NewLiteral(text)
		}
		return m.NewString(text)
	case foreign.Box:
		return m.Call(m.ValueOf(o.Class[0]), Value{Bits: o.Cells[0]}).Bits
	case foreign.Mirror:
		return m.Mirror(m.Type(o.Class))
	case foreign.Constant:
		ref := m.Get(m.Static(m.Class(o.Class), o.Name)).Bits
		if ref == 0 {
			m.Unsupported("the constant %s.%s", m.Class(o.Class).JavaName(), o.Name)
		}
		return ref
	case foreign.Thread:
		return m.Singleton(m.Class(threadClass))
	case foreign.Handle:
		return m.allocate(m.handleClass(o), 0)
	case foreign.Copy:
	}
	class := m.Class(o.Class)
	if class.Elem != nil {
		return m.allocate(class, len(o.Cells))
	}
	if class.slots != len(o.Cells) {
		m.Unsupported("a copy of a %s, which hides its fields", class.JavaName())
	}
	if m.InJDK(class) {
		return m.Blank(class) // Its initializer can wait until a static is needed.
	}
	return m.New(class)
}

// canBecome reports whether a blank object can take on the state of the object that a constructor made on the JVM.
func (m *Machine) canBecome(this uint64, class *Class, reply *foreign.Reply) bool {
	return m.objects[this].Class == class || slices.ContainsFunc(reply.Objects, func(o foreign.Object) bool {
		return uint64(o.Index)+1 == reply.Result && o.Kind == foreign.Copy
	})
}

// become gives the object that a constructor was called on the state of the one that the JVM constructed.
func (m *Machine) become(this uint64, o *foreign.Object) uint64 {
	switch blank := m.objects[this]; o.Kind {
	case foreign.Copy:
	case foreign.Handle:
		blank.Class, blank.Data, blank.shadow = m.handleClass(o), nil, nil
	case foreign.Text, foreign.Box, foreign.Mirror, foreign.Constant, foreign.Thread:
		copy(m.Writable(blank), m.objects[m.build(o)].Data)
	}
	return this
}

// fill writes only the cells that differ, so that the others keep their terms.
func (m *Machine) fill(object *Object, o *foreign.Object, refs []uint64) {
	m.Charge(4 * len(o.Cells))
	for i, cell := range o.Cells {
		if cell != 0 && object.Class.holdsReference(i) {
			cell = refs[cell-1]
		}
		if object.Data[i] != cell {
			m.Set(object, i, Value{Bits: cell})
		}
	}
	object.Vague = object.Vague || o.Traits&foreign.Vague != 0
}

// rehash fills a map again, since identity hashes differ between the JVM and the machine.
func (m *Machine) rehash(table Value) {
	const class, object = "java/util/Map", "Ljava/lang/Object;"
	check := func(v Value) Value {
		if m.thrown != 0 {
			m.Unsupported("a copy of a map whose keys throw %s", m.Thrown().Class.JavaName())
		}
		return v
	}
	list := func(view, desc string) []uint64 {
		elements := check(m.CallNamed(class, view, desc, table))
		return m.objects[check(m.CallNamed("java/util/Collection", "toArray", "()["+object, elements)).Bits].Data
	}
	keys, values := list("keySet", "()Ljava/util/Set;"), list("values", "()Ljava/util/Collection;")
	check(m.CallNamed(class, "clear", "()V", table))
	for i, key := range keys {
		check(m.CallNamed(class, "put", "("+object+object+")"+object, table, Value{Bits: key}, Value{Bits: values[i]}))
	}
}
