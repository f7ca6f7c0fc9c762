package vm

import (
	"errors"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// A Class is a loaded class, interface, array type or primitive type.
type Class struct {
	// Name is the internal name; for an array or a primitive type, the descriptor.
	Name string
	// File is nil for arrays, primitive types and lambdas.
	File       *classfile.Class
	Super      *Class
	Interfaces []*Class
	// Elem is an array's element type.
	Elem *Class
	// Primitive is the descriptor of a primitive type, or 0.
	Primitive byte

	ancestors []*Class // every proper supertype of a class or interface
	fields    []Field
	slots     int
	statics   uint64
	methods   map[signature]*Method // declared here, filled on demand
	selected  map[*Method]*Method
	state     initState
	failure   string
	mirror    uint64
	singleton uint64
	array     *Class

	// initialState is a digest of a subject's statics as its initializer left them, or 0.
	initialState uint64

	references    []bool         // by slot, filled on demand
	remoteStatics []remoteStatic // by slot, if the class was initialized on the JVM
	varying       []int          // the slots of the statics whose values differ between JVMs
	// caveat is an audit's doubt about the initializer, and unstable its finding on each static, by slot.
	caveat   string
	unstable map[int]string
	// cyclic says that its initializer and another class's each set off the other.
	cyclic bool
	// handles is the subclass that the handles to this class's instances have (handle.go). In that subclass, behind points
	// back to this class.
	handles, behind  *Class
	inJDK, inLibrary bool
}

// A Field is a field with its place in an object, or in its class's statics.
type Field struct {
	*classfile.Field
	Owner *Class
	Slot  int
}

// ObjectClass is the root class's name.
const ObjectClass = "java/lang/Object"

// Class loads a class by its internal name, or an array class by its descriptor.
func (m *Machine) Class(name string) *Class {
	c, loaded := m.classes[name]
	if c != nil {
		return c
	}
	if loaded {
		m.Unsupported("class %s, which inherits from itself", classfile.JavaName(name))
	}
	if element, ok := strings.CutPrefix(name, "["); ok {
		c = m.ArrayOf(m.Type(element))
	} else {
		c = m.load(name)
	}
	m.classes[name] = c
	return c
}

// Type loads the class of a descriptor.
func (m *Machine) Type(desc string) *Class {
	if len(desc) > 1 {
		if desc[0] == 'L' {
			desc = desc[1 : len(desc)-1]
		}
		return m.Class(desc)
	}
	// No class has a dot in its internal name, so these keys are free.
	c := m.classes["."+desc]
	if c == nil {
		c = &Class{Name: desc, Primitive: desc[0], state: initialized}
		m.classes["."+desc] = c
	}
	return c
}

// ArrayOf returns the class of arrays of an element type.
func (m *Machine) ArrayOf(element *Class) *Class {
	if element.array == nil {
		c := m.derive("["+element.Descriptor(), []string{"java/lang/Cloneable", "java/io/Serializable"})
		c.Elem = element
		element.array = c
	}
	return element.array
}

// derive makes a class that has no file.
func (m *Machine) derive(name string, interfaces []string) *Class {
	c := &Class{Name: name, state: initialized}
	m.inherit(c, ObjectClass, interfaces)
	return c
}

func (m *Machine) load(name string) *Class {
	file, err := m.config.Classes.Load(name)
	if errors.Is(err, classpath.ErrNotFound) {
		m.Unsupported("class %s, which is not on the classpath", classfile.JavaName(name))
	} else if err != nil {
		m.Unsupported("class %s, which cannot be read (%v)", classfile.JavaName(name), err)
	}
	m.classes[name] = nil
	defer delete(m.classes, name)

	c := &Class{Name: name, File: file, fields: make([]Field, len(file.Fields)), inJDK: m.config.Classes.InJDK(name)}
	c.inLibrary = !c.inJDK && m.IsRealistic() && m.config.IsLibrary(name)
	m.inherit(c, file.Super, file.Interfaces)
	statics := 0
	for i, f := range file.Fields {
		next := &c.slots
		if f.Flags.Has(classfile.Static) {
			next = &statics
		}
		c.fields[i] = Field{Field: f, Owner: c, Slot: *next}
		*next++
	}
	return c
}

func (m *Machine) inherit(c *Class, super string, interfaces []string) {
	adopt := func(parent *Class) {
		for _, a := range append([]*Class{parent}, parent.ancestors...) {
			if !slices.Contains(c.ancestors, a) {
				c.ancestors = append(c.ancestors, a)
			}
		}
	}
	if super != "" {
		c.Super = m.Class(super)
		c.slots = c.Super.slots
		adopt(c.Super)
	}
	for _, name := range interfaces {
		parent := m.Class(name)
		c.Interfaces = append(c.Interfaces, parent)
		adopt(parent)
	}
}

// Descriptor returns the class's type descriptor.
func (c *Class) Descriptor() string {
	if c.Elem != nil || c.Primitive != 0 {
		return c.Name
	}
	return "L" + c.Name + ";"
}

// JavaName returns the name as Class.getName gives it.
func (c *Class) JavaName() string {
	if c.Primitive != 0 {
		return classfile.TypeName(c.Name)
	}
	return classfile.JavaName(c.Name)
}

// SimpleName returns the name as Class.getSimpleName gives it.
func (c *Class) SimpleName() string {
	if c.Elem != nil {
		return c.Elem.SimpleName() + "[]"
	}
	if c.File != nil {
		if nesting, ok := c.File.Nesting(); ok {
			return nesting.SimpleName
		}
	}
	name := c.JavaName()
	return name[strings.LastIndexByte(name, '.')+1:]
}

// IsInterface reports whether c is an interface.
func (c *Class) IsInterface() bool { return c.File != nil && c.File.Flags.Has(classfile.Interface) }

// Extends reports whether a value of type c can be assigned to the other type.
func (c *Class) Extends(other *Class) bool {
	if c == other {
		return true
	}
	if other.Elem != nil {
		return c.Elem != nil && c.Elem.Extends(other.Elem)
	}
	return slices.Contains(c.ancestors, other)
}

// Field finds a field as the JVM does (JVMS 5.4.3.2). An empty descriptor matches any.
func (c *Class) Field(name, desc string) (Field, bool) {
	for _, f := range c.fields {
		if f.Name == name && (desc == "" || f.Desc == desc) {
			return f, true
		}
	}
	for _, parent := range c.Interfaces {
		if f, ok := parent.Field(name, desc); ok {
			return f, true
		}
	}
	if c.Super == nil {
		return Field{}, false
	}
	return c.Super.Field(name, desc)
}

// Field is Class.Field for a field that must exist.
func (m *Machine) Field(c *Class, name, desc string) Field {
	f, ok := c.Field(name, desc)
	if !ok {
		m.Unsupported("field %s.%s, which does not exist", c.JavaName(), name)
	}
	return f
}

// GetField reads an instance field by its name.
func (m *Machine) GetField(ref uint64, name string) Value {
	o := m.objects[ref]
	if o.Class.behind != nil {
		m.Unsupported("a field of a %s that is on the JVM", o.Class.JavaName())
	}
	return m.Get(o, m.Field(o.Class, name, "").Slot)
}

// SetField writes an instance field by its name.
func (m *Machine) SetField(ref uint64, name string, v Value) {
	o := m.objects[ref]
	m.Set(o, m.Field(o.Class, name, "").Slot, v)
}

// Static returns the object and slot of a static field, after initializing its class.
func (m *Machine) Static(c *Class, name string) (*Object, int) {
	f := m.Field(c, name, "")
	m.readyStatic(f)
	return m.objects[f.Owner.statics], f.Slot
}

// Mirror returns the java.lang.Class object of a class.
func (m *Machine) Mirror(c *Class) uint64 {
	if c.behind != nil {
		c = c.behind
	}
	if c.mirror == 0 {
		mirrors := m.Class("java/lang/Class")
		c.mirror = m.permanently(func() uint64 {
			ref := m.Blank(mirrors)
			m.objects[ref].Mirrors = c
			if c.Elem != nil {
				m.SetField(ref, "componentType", Value{Bits: m.Mirror(c.Elem)})
			}
			return ref
		})
	}
	return c.mirror
}

// InJDK reports whether a class comes with the JDK.
func (m *Machine) InJDK(c *Class) bool {
	return c.inJDK || c.File == nil && m.config.Classes.InJDK(c.Name)
}

// Singleton returns the machine's one permanent, blank instance of a class, such as its thread.
func (m *Machine) Singleton(c *Class) uint64 {
	if c.singleton == 0 {
		c.singleton = m.permanently(func() uint64 { return m.Blank(c) })
	}
	return c.singleton
}
