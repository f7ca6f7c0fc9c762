package vm

import (
	"slices"

	"clew/internal/java/classfile"
)

const stubSuffix = "$$Stub"

// Subclass makes a class with no file that extends a class or implements an
// interface. Its instances have this many fields of their own, after the inherited ones.
func (m *Machine) Subclass(parent *Class, fields int) *Class {
	c := &Class{Name: parent.Name + stubSuffix, state: initialized}
	if parent.IsInterface() {
		m.inherit(c, ObjectClass, []string{parent.Name})
	} else {
		m.inherit(c, parent.Name, nil)
	}
	m.initializeParents(c)
	c.slots += fields
	return c
}

// Override gives a class from Subclass a method. The method also serves the
// declarations that differ only in their result, as the bridges that javac writes would.
func (m *Machine) Override(c *Class, name, desc string, body Intrinsic) {
	f := m.newMethod(c, name, desc, classfile.Public)
	f.intrinsic = body
	c.define(f)
	for _, ancestor := range c.ancestors {
		for _, declared := range ancestor.File.Methods {
			if declared.Name != name || !declared.Flags.Has(classfile.Abstract) || c.methods[signature{name, declared.Desc}] != nil {
				continue
			}
			if bridge := m.newMethod(c, name, declared.Desc, classfile.Public); slices.Equal(bridge.Params, f.Params) {
				bridge.intrinsic = body
				c.define(bridge)
			}
		}
	}
}

// ThrowObject makes an exception pending, as a throw statement does.
func (m *Machine) ThrowObject(exception Value) {
	if m.Deref(exception) != nil {
		m.Raise(exception.Bits)
	}
}

// Intercept has a body run in place of a static method from now on. The body may decline, and so leave a call to the method.
func (m *Machine) Intercept(f *Method, body Intrinsic) { f.intrinsic = body }
