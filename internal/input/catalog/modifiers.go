package catalog

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// jdkModifiers names the methods of the JDK that are worth calling to set up an object of the user's.
var jdkModifiers = []string{"add", "put", "remove", "offer", "push", "poll", "next", "previous", "set", "append", "write", "read"}

// modifiers lists the fields that a test can set on an object, and the methods that may change it.
// isView says that the object is the subject's own implementation of the class (see addViews).
func (c *catalog) modifiers(t *input.Type, class *classfile.Class, isView bool) []*input.Step {
	switch {
	case class.Flags.Has(classfile.Enum) || !c.CanName(class.Name):
		return nil
	case c.InJDK(class.Name) && !isView:
		return c.adders(t, class)
	case !isView && c.isBystander(class):
		return nil
	}
	fields, stateful := c.setters(t, class)
	if c.options.MaxCalls == 0 {
		t.SetsFields = true
		return fields
	}
	if !stateful {
		return nil
	}
	steps := fields
	for _, m := range c.InstanceMethods(class.Name) {
		changes := m.Code == nil || !c.IsPure(m) && !c.isQuery(m) && !c.leavesNoTrace(class, m)
		if c.InJDK(m.Owner.Name) {
			changes = slices.Contains(jdkModifiers, m.Name)
		}
		callable := m.Flags.Has(classfile.Public) || c.options.NonPublic && c.InSubject(m.Owner) && c.CanAccess(m.Owner.Name, m.Flags) && !c.isNeedlessModifier(m)
		callable = callable && !c.isForContainer(m.Method) && !c.IsOffLimits(m)
		if changes && callable && (m.Code != nil || isView || !class.Flags.Has(classfile.Interface) || slices.Contains(jdkModifiers, m.Name)) {
			steps = appendStep(steps, c.modifier(t, m))
		}
	}
	return append(steps, c.entityModifiers(t, class, steps)...)
}

// isBystander reports whether a class is a library's, and is never named by the subject or its helpers. Its objects
// only complete others, such as the headers of a response, and calls on them would just make each run slow.
func (c *catalog) isBystander(class *classfile.Class) bool {
	if !c.options.Realistic || c.isInProject(class.Name) || strings.HasSuffix(class.Name, "Builder") {
		return false
	}
	isClass := func(name string) bool { return !c.InJDK(name) && c.Extends(class.Name, name) }
	return !slices.ContainsFunc(c.usage.callees, isClass) && !slices.ContainsFunc(c.usage.receivers, isClass) &&
		!slices.ContainsFunc(c.targets, func(t *input.Target) bool {
			return slices.ContainsFunc(t.Step.Params, func(p *input.Type) bool {
				return p.Java.Has(func(part javatype.Type) bool { return isClass(part.ClassName()) })
			})
		})
}

// modifier is call for a method whose receiver is the object that is being set up.
func (c *catalog) modifier(t *input.Type, m lookup.Method) *input.Step {
	s := c.call(t.Java, m, javatype.Binding{})
	if s != nil {
		s.Params, s.HasReceiver, s.Aliases = s.Params[1:], false, nil
	}
	return s
}

// adders lists the one method that fills a collection or a map of the JDK.
func (c *catalog) adders(t *input.Type, class *classfile.Class) []*input.Step {
	if class.Flags.Has(classfile.Abstract) {
		return nil // Its subtypes fill themselves.
	}
	m, ok := c.adderOf(class)
	if !ok {
		return nil
	}
	t.IsContainer = true
	return appendStep(nil, c.modifier(t, m))
}

// adderOf returns the method that adds to a collection or a map, if the class is one.
func (c *catalog) adderOf(class *classfile.Class) (adder lookup.Method, ok bool) {
	for _, m := range c.InstanceMethods(class.Name) {
		adds := m.Name == "add" && len(javatype.SignatureOf(m.Method).Params) == 1 && c.Extends(class.Name, "java/util/Collection")
		if adds || m.Name == "put" && c.Extends(class.Name, "java/util/Map") {
			return m, true
		}
	}
	return lookup.Method{}, false
}

// setters lists the fields that a test can set, and reports whether an instance may have any state at all.
func (c *catalog) setters(t *input.Type, class *classfile.Class) (steps []*input.Step, stateful bool) {
	stateful = class.Flags.Has(classfile.Abstract)
	reflective := c.options.Reflection && c.InSubject(class) && !class.IsRecord
	hasPublicFace := c.options.Realistic && hasPublicGenerator(class)
	var seen []string
	for _, name := range c.Ancestry(class.Name) {
		owner := c.Class(name)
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
				(f.Flags.Has(classfile.Public) || c.options.NonPublic && c.CanAccess(name, f.Flags) && !c.InSubject(owner) && !hasPublicFace)
			seen = append(seen, f.Name)
			if !assignable {
				field.Class = name
			}
			// The compiler has copied a constant's value to its uses, so setting it changes nothing.
			if c.InJDK(name) || f.Flags.Has(classfile.Synthetic) || !assignable && (!reflective || f.Constant != 0 || !c.MayReflect(name)) {
				continue
			}
			if !c.injects() || !c.isInjected(owner, f) {
				steps = append(steps, c.add(step.Assignment(field, c.typeOf(c.fieldType(t, owner, f)))))
			}
		}
	}
	return steps, stateful
}
