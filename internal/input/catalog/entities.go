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

// An entity that comes from a database has an id and children, which its methods often have no plain way to give it.

// entityModifiers lists the ways to bring an object into such a state. The others are its ordinary modifiers.
func (c *catalog) entityModifiers(t *input.Type, class *classfile.Class, others []*input.Step) (steps []*input.Step) {
	if !c.options.Realistic || c.InJDK(class.Name) {
		return nil
	}
	for _, name := range c.Ancestry(class.Name) {
		owner := c.Class(name)
		if owner == nil {
			continue
		}
		for _, f := range owner.Fields {
			if c.isGenerated(owner, f) && c.setterOf(class, f) == nil && c.isRead(class, owner, f) {
				s := step.Assignment(testcase.Member{Class: name, Name: f.Name, Desc: f.Desc}, c.present(c.fieldType(t, owner, f)))
				s.Names, s.Size = []string{f.Name}, 4*s.Size // Reflection is the last resort.
				steps = append(steps, c.add(s))
			}
		}
	}
	for _, m := range c.InstanceMethods(class.Name) {
		if m.Flags.Has(classfile.Public) && !c.InJDK(m.Owner.Name) && !c.IsOffLimits(m) && exposesField(m.Method) {
			steps = appendStep(steps, c.addThrough(t, m))
		}
	}
	for _, s := range others {
		steps = appendStep(steps, c.addThenSave(class, s))
	}
	c.findProperties(t, class, slices.Concat(others, steps))
	t.Filling = slices.DeleteFunc(slices.Concat(others, steps), func(s *input.Step) bool { return !c.fills(class, s) })
	return steps
}

// present is the type of a value that is not null.
func (c *catalog) present(java javatype.Type) *input.Type {
	if t := c.typeOf(java); t.Shape == input.Primitive {
		return t
	}
	return c.nonNull(java)
}

// idField returns the field that identifies a class's instances in a database, or nil.
func (c *catalog) idField(class *classfile.Class) (owner *classfile.Class, id *classfile.Field) {
	for _, name := range c.Ancestry(class.Name) {
		if owner = c.Class(name); owner == nil || c.InJDK(name) {
			continue
		}
		for _, f := range owner.Fields {
			if f.Flags&(classfile.Static|classfile.Final) == 0 && (f.Name == "id" || classfile.Annotated(f.Annotations, "Id")) {
				return owner, f
			}
		}
	}
	return nil, nil
}

// setterOf returns the public setter of a field, or nil.
func (c *catalog) setterOf(class *classfile.Class, f *classfile.Field) *lookup.Method {
	for _, m := range c.InstanceMethods(class.Name) {
		if m.Flags.Has(classfile.Public) && strings.EqualFold(m.Name, "set"+f.Name) && strings.HasPrefix(m.Desc, "("+f.Desc+")") && !c.IsOffLimits(m) {
			return &m
		}
	}
	return nil
}

// isGenerated reports whether only the database gives a field its value, and a test may do so in its place.
// Such are an id, a version, and a time that is set as the entity is saved.
func (c *catalog) isGenerated(owner *classfile.Class, f *classfile.Field) bool {
	isID := classfile.Annotated(f.Annotations, "Id")
	if !isID && !classfile.Annotated(owner.Annotations, "Entity", "MappedSuperclass", "Document") || classfile.Annotated(f.Annotations, "Transient") ||
		f.Flags&(classfile.Public|classfile.Static|classfile.Final) != 0 || !c.MayReflect(owner.Name) || !c.IsNearSubject(owner.Name) {
		return false
	}
	field := classfile.Member{Class: owner.Name, Name: f.Name, Desc: f.Desc}
	return !slices.ContainsFunc(lookup.Declared(owner), func(m lookup.Method) bool {
		isForUser := !classfile.Annotated(m.Annotations, "PrePersist", "PreUpdate")
		if isID {
			isForUser = m.Flags.Has(classfile.Public) && !strings.HasPrefix(m.Desc, "()")
		}
		return isForUser && slices.Contains(fieldsUsed(m, classfile.OpPutfield), field)
	})
}

// isRead reports whether the subject reads a field of a class, or calls a method that does. Its own getter is no reason to set it.
func (c *catalog) isRead(class, owner *classfile.Class, f *classfile.Field) bool {
	field := classfile.Member{Class: owner.Name, Name: f.Name, Desc: f.Desc}
	return slices.ContainsFunc(lookup.Declared(owner), func(m lookup.Method) bool {
		return slices.Contains(fieldsUsed(m, classfile.OpGetfield), field) && (c.InSubject(owner) && !exposesField(m.Method) || c.callsOn(class, m.Name))
	})
}

// exposesField reports whether a method takes nothing, and ends by returning a field as it is.
func exposesField(m *classfile.Method) bool {
	if !strings.HasPrefix(m.Desc, "()") || isVoid(lookup.Method{Method: m}) {
		return false
	}
	code := lookup.Instructions(m)
	return len(code) >= 2 && code[len(code)-2].Op == classfile.OpGetfield
}

// addThrough returns the step that adds to the collection or the map which a getter returns, or nil if it returns neither.
func (c *catalog) addThrough(t *input.Type, getter lookup.Method) *input.Step {
	_, result, _ := strings.Cut(getter.Desc, ")")
	name := javatype.ClassOf(result)
	if !strings.HasPrefix(name, "java/util/") || c.Class(name) == nil {
		return nil
	}
	adder, isContainer := c.adderOf(c.Class(name))
	if !isContainer {
		return nil
	}
	get := c.modifier(t, getter)
	if get == nil || len(c.results[get].Args) == 0 {
		return nil
	}
	add := c.modifier(c.typeOf(c.results[get]), adder)
	if add == nil {
		return nil
	}
	for i, p := range add.Params {
		add.Params[i] = c.present(p.Java)
	}
	return c.add(step.Through(get, add))
}

// addThenSave returns a step that calls a modifier with a child and then gives that its id, as saving the parent would.
// It returns nil unless the modifier adds a child on some condition, which may be that the child is new.
func (c *catalog) addThenSave(class *classfile.Class, add *input.Step) *input.Step {
	if len(add.Params) != 1 || add.Params[0].Shape != input.Object || !strings.HasPrefix(add.Member.Name, "add") {
		return nil
	}
	child := c.classOf(add.Params[0])
	if child == nil || !slices.ContainsFunc(c.InstanceMethods(class.Name), func(m lookup.Method) bool { return m.Name == add.Member.Name && branches(m.Method) }) {
		return nil
	}
	_, id := c.idField(child)
	if id == nil || c.setterOf(child, id) == nil {
		return nil
	}
	save := c.modifier(add.Params[0], *c.setterOf(child, id))
	if save == nil {
		return nil
	}
	save.Params[0] = c.present(save.Params[0].Java)
	s := step.ThenOnArgument(add, save)
	s.Params[0] = c.present(s.Params[0].Java)
	return c.add(s)
}

// findProperties notes the setters of literals that a well-formed object has had called: those whose getter the subject
// calls and, for an entity that is stored, those of its id and of the fields that it requires.
func (c *catalog) findProperties(t *input.Type, class *classfile.Class, modifiers []*input.Step) {
	if class == c.Subject[0] {
		return
	}
	_, id := c.idField(class)
	for _, s := range modifiers {
		if len(s.Params) != 1 || !s.Params[0].Shape.IsLiteral() || s.Params[0].Primitive == 'Z' {
			continue
		}
		property, isSetter := strings.CutPrefix(s.Member.Name, "set")
		switch {
		case isSetter && c.callsOn(class, "get"+property):
			t.Read, t.Stored = append(t.Read, s), append(t.Stored, s)
		case id != nil && strings.EqualFold(property, id.Name):
			t.Stored = slices.Insert(t.Stored, 0, s)
		case isSetter && id != nil && c.isRequired(class, lowerFirst(property)):
			t.Stored = append(t.Stored, s)
		}
	}
}

// fills reports whether a modifier is one of a builder's, or sets a property that the subject or its helpers read.
func (c *catalog) fills(class *classfile.Class, s *input.Step) bool {
	switch {
	case len(s.Params) == 0 || !c.isInProject(class.Name):
		return false
	case strings.HasSuffix(class.Name, "Builder"):
		return !c.InSubject(class)
	case class == c.Subject[0] && c.setsContext(class, s):
		return true
	}
	property := s.Member.Name
	for _, prefix := range []string{"set", "get", "add"} {
		property = strings.TrimPrefix(property, prefix)
	}
	if property == "" {
		return false
	}
	property = strings.ToUpper(property[:1]) + property[1:]
	return slices.ContainsFunc([]string{"get" + property, "get" + property + "s", "is" + property, lowerFirst(property)}, func(getter string) bool {
		sites := c.usage.sites[lookup.OverrideKey(getter, "()")]
		return sites != nil && slices.ContainsFunc(sites.receivers, func(name string) bool { return c.Extends(class.Name, name) })
	})
}

// setsContext reports whether a modifier is an inherited setter of a library's object that the subject calls. That is how a
// framework hands over the request in hand.
func (c *catalog) setsContext(class *classfile.Class, s *input.Step) bool {
	held := s.Params[0].Java.ClassName()
	return strings.HasPrefix(s.Member.Name, "set") && class.Method(s.Member.Name, s.Member.Desc) == nil &&
		slices.Contains(c.usage.receivers, held) && !c.InJDK(held) && !c.isInProject(held)
}

// callsOn reports whether the subject calls a method on what may be an instance of a class.
func (c *catalog) callsOn(class *classfile.Class, method string) bool {
	return c.usage.called[method] && slices.ContainsFunc(c.Subject, func(caller *classfile.Class) bool {
		for i := range caller.Pool.Len() {
			if member, err := caller.Pool.Member(i); err == nil && member.Name == method && c.Extends(class.Name, member.Class) {
				return true
			}
		}
		return false
	})
}

func (c *catalog) isRequired(class *classfile.Class, field string) bool {
	return slices.ContainsFunc(c.Ancestry(class.Name), func(name string) bool {
		owner := c.Class(name)
		return owner != nil && owner.Field(field) != nil && classfile.Annotated(owner.Field(field).Annotations, "NotNull", "NotBlank", "NotEmpty")
	})
}
