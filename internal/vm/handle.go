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
	// captives are the objects that it was made from, such as the stream under a
	// compressor. It may use them in any call, so they travel with it.
	captives []captive
}

type captive struct {
	ref    uint64
	origin foreign.Origin
}

// residents is what a machine knows of the JVM's state.
type residents struct {
	handles map[uint64]handle
	// shared finds, by its identity, an object that the JVM returns again and again.
	shared map[uint32]uint64
	// setting is the last call that changed one of the JVM's settings.
	setting *foreign.Call
}

// residents returns those that the code in progress may change.
func (m *Machine) residents() *residents {
	r := &m.far.passing
	if r.handles == nil {
		r.handles, r.shared = map[uint64]handle{}, map[uint32]uint64{}
	}
	return r
}

// keepResidents makes those of a static initializer last.
func (s *fallbackState) keepResidents() {
	if s.lasting.handles == nil {
		s.lasting.handles, s.lasting.shared = map[uint64]handle{}, map[uint32]uint64{}
	}
	maps.Copy(s.lasting.handles, s.passing.handles)
	maps.Copy(s.lasting.shared, s.passing.shared)
	s.lasting.setting = cmp.Or(s.passing.setting, s.lasting.setting)
}

func (m *Machine) handleOf(ref uint64) handle {
	if h, ok := m.far.passing.handles[ref]; ok {
		return h
	}
	return m.far.lasting.handles[ref]
}

// handleClass returns the class of the handles that an object of a reply describes.
// It is a subclass of the real one, in which every method is a call to the JVM.
func (m *Machine) handleClass(o *foreign.Object) *Class {
	c := m.Class(o.Class)
	if o.Traits&foreign.Unnamed != 0 {
		key := o.Class + " " + o.Name
		c = m.far.unnamed[key]
		if c == nil {
			c = &Class{Name: o.Class + "$$Hidden", state: initialized}
			m.inherit(c, o.Class, strings.Fields(o.Name))
			if m.far.unnamed == nil {
				m.far.unnamed = map[string]*Class{}
			}
			m.far.unnamed[key] = c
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
			m.Unsupported("%s", m.far.refusal)
		}
		return result
	}
	return f
}
