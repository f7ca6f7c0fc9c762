package input

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// jdkMutators names the methods of the JDK that are worth calling to set up an object of the user's.
var jdkMutators = []string{"add", "put", "remove", "offer", "push", "poll", "next", "previous", "set", "append", "write", "read"}

// mutators lists the fields that a test can set on an object, and the methods that may change it.
func (c *catalog) mutators(t *Type, class *classfile.Class) []*Action {
	options := c.space.options
	isView := t.required
	switch {
	case class.Flags.Has(classfile.Enum) || !c.visible(class.Name):
		return nil
	case c.classes.InJDK(class.Name) && !isView:
		return c.adders(t, class)
	}
	fields, stateful := c.setters(t, class)
	if options.MaxCalls == 0 {
		t.preset = true
		return fields
	}
	if !stateful {
		return nil
	}
	actions := fields
	for _, m := range c.methods(class.Name) {
		changes := m.Code == nil || !c.purity.isPure(m.owner, m.Method)
		if c.classes.InJDK(m.owner.Name) {
			changes = slices.Contains(jdkMutators, m.Name)
		}
		callable := m.Flags.Has(classfile.Public) || options.NonPublic && slices.Contains(c.subject, m.owner) && c.accessible(m.owner.Name, m.Flags)
		callable = callable && !c.isWiring(m.Method) && !c.isForbidden(m.owner.Name, m.Method) && !c.isForeign(m.owner.Name, m.Method)
		if changes && callable && (m.Code != nil || isView || !class.Flags.Has(classfile.Interface) || slices.Contains(jdkMutators, m.Name)) {
			actions = appendAction(actions, c.mutator(t, m))
		}
	}
	return actions
}

func (c *catalog) mutator(t *Type, m member) *Action {
	a := c.call(t.generic, m, binding{})
	if a != nil {
		a.params, a.receiver, a.aliases = a.params[1:], false, nil
	}
	return a
}

// adders lists the one method that fills a collection or a map of the JDK.
func (c *catalog) adders(t *Type, class *classfile.Class) []*Action {
	if class.Flags.Has(classfile.Abstract) {
		return nil // Its subtypes fill themselves.
	}
	for _, m := range c.methods(class.Name) {
		adds := m.Name == "add" && len(methodDeclaration(m.Method).types) == 1 && c.extends(class.Name, "java/util/Collection")
		if adds || m.Name == "put" && c.extends(class.Name, "java/util/Map") {
			t.container = true
			return appendAction(nil, c.mutator(t, m))
		}
	}
	return nil
}

// setters lists the fields that a test can set, and reports whether an instance may have any state at all.
func (c *catalog) setters(t *Type, class *classfile.Class) (actions []*Action, stateful bool) {
	stateful = class.Flags.Has(classfile.Abstract)
	reflective := c.space.options.Reflection && slices.Contains(c.subject, class) && !class.IsRecord
	var seen []string
	for _, name := range c.ancestry(class.Name) {
		owner := c.load(name)
		if owner == nil {
			continue
		}
		for _, f := range owner.Fields {
			if f.Flags.Has(classfile.Static) {
				continue
			}
			stateful = true
			field := testcase.Member{Class: class.Name, Name: f.Name, Desc: f.Desc}
			assignable := !f.Flags.Has(classfile.Final) && !slices.Contains(seen, f.Name) &&
				(f.Flags.Has(classfile.Public) || c.space.options.NonPublic && c.accessible(name, f.Flags) && !slices.Contains(c.subject, owner))
			seen = append(seen, f.Name)
			if !assignable {
				field.Class = name
			}
			// The compiler has copied a constant's value to its uses, so setting it changes nothing.
			if c.classes.InJDK(name) || f.Flags.Has(classfile.Synthetic) || !assignable && (!reflective || f.Constant != 0 || !c.access.MayReflect(name)) {
				continue
			}
			if !c.wires() || !isInjectedField(f) {
				actions = append(actions, c.newAction(Action{kind: testcase.SetField, member: field, params: []*Type{c.typeOf(c.fieldOf(t, owner, f))}}))
			}
		}
	}
	return actions, stateful
}

// fieldOf returns the type of a field as a t has it.
func (c *catalog) fieldOf(t *Type, owner *classfile.Class, f *classfile.Field) *generic {
	if self := c.as(t.generic, owner.Name); self != nil {
		if bound := c.bindingOf(self).bind(fieldType(f)); bound.variable == "" {
			return bound
		}
	}
	return erasedType(f.Desc)
}
