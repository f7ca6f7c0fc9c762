package vm

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase/foreign"
)

// A handle stands for an object that stays on the JVM. On the heap it is an object
// with no cells, so code that reaches for a field fails, and its caller is diverted.
type handle struct {
	origin    foreign.Origin
	stateless bool
	// wrapped are the objects that it was made from, such as the stream under a compressor. It may use them in any call, so
	// they are sent with it.
	wrapped []wrappedObject
}

type wrappedObject struct {
	ref    uint64
	origin foreign.Origin
}

// remoteObjects is what a machine knows of the objects that stay on the JVM.
type remoteObjects struct {
	handles map[uint64]handle
	// shared finds, by its identity, an object that the JVM returns again and again.
	shared map[uint32]uint64
	// setting is the last call that changed one of the JVM's settings.
	setting *foreign.Call
}

// remoteObjects returns the table of the attempt in progress, for writing.
func (m *Machine) remoteObjects() *remoteObjects {
	r := &m.remote.current
	if r.handles == nil {
		r.handles, r.shared = map[uint64]handle{}, map[uint32]uint64{}
	}
	return r
}

// keepRemoteObjects makes the objects that a static initializer left on the JVM available to all later runs.
func (s *fallbackState) keepRemoteObjects() {
	if s.permanent.handles == nil {
		s.permanent.handles, s.permanent.shared = map[uint64]handle{}, map[uint32]uint64{}
	}
	maps.Copy(s.permanent.handles, s.current.handles)
	maps.Copy(s.permanent.shared, s.current.shared)
	s.permanent.setting = cmp.Or(s.current.setting, s.permanent.setting)
}

func (m *Machine) handleOf(ref uint64) handle {
	if h, ok := m.remote.current.handles[ref]; ok {
		return h
	}
	return m.remote.permanent.handles[ref]
}

// handleClass returns the class of the handles that an object of a reply describes.
// It is a subclass of the real one, in which every method is a call to the JVM.
func (m *Machine) handleClass(o *foreign.Object) *Class {
	c := m.Class(o.Class)
	if o.Traits&foreign.Unnamed != 0 {
		key := o.Class + " " + o.Name
		c = m.remote.unnamed[key]
		if c == nil {
			c = &Class{Name: o.Class + "$$Hidden", state: initialized}
			m.inherit(c, o.Class, strings.Fields(o.Name))
			if m.remote.unnamed == nil {
				m.remote.unnamed = map[string]*Class{}
			}
			m.remote.unnamed[key] = c
		}
	}
	if c.handles == nil {
		c.handles = &Class{
			Name: c.Name, File: c.File, Super: c, ancestors: append(slices.Clone(c.ancestors), c), state: initialized,
			behind: c, inJDK: c.inJDK,
		}
	}
	return c.handles
}

// remoteMethod returns what a virtual call runs on a handle.
func (m *Machine) remoteMethod(c *Class, resolved *Method) *Method {
	if resolved.Class.Name == ObjectClass && resolved.Flags.Has(classfile.Final) {
		return resolved
	}
	f := m.newMethod(c, resolved.Name, resolved.Desc, classfile.Public)
	f.intrinsic = func(m *Machine, args []Value) Value {
		result, ok := m.callJVM(resolved, foreign.Invoke, args)
		if !ok {
			m.Unsupported("%s", m.remote.refusal)
		}
		return result
	}
	return f
}
