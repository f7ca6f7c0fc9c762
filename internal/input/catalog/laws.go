package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

const (
	equalsKey       = "equals(Ljava/lang/Object;)"
	comparatorClass = "java/util/Comparator"
	comparableClass = "java/lang/Comparable"
	collectionClass = "java/util/Collection"
	mapClass        = "java/util/Map"
	// maxLaws leaves each law of a large class enough of the time.
	maxLaws = 48
	// maxRelatives bounds the subclasses that an object is compared with.
	maxRelatives = 4
)

// addLaws adds the laws that the subject's handwritten code should keep.
func (c *catalog) addLaws() {
	for _, class := range c.Subject {
		if !c.CanName(class.Name) || class != c.Subject[0] && !class.Flags.Has(classfile.Public) {
			continue
		}
		self := c.instantiate(class, javatype.Binding{})
		if self.IsZero() {
			continue
		}
		c.addObjectLaws(self)
		c.addOrderLaws(self)
		if place, ok := c.blame(self, "size()", "iterator()", "keySet()", "entrySet()", "isEmpty()", "contains("+javatype.ObjectDesc+")", "containsKey("+javatype.ObjectDesc+")"); ok {
			c.addCollectionLaws(place, c.nonNull(self))
		}
		c.addRoundTrips(self, class)
		c.addCopies(self, class)
	}
	for _, class := range c.Subject {
		for _, f := range class.Fields {
			if c.options.Method == "" && f.Flags.Has(classfile.Static|classfile.Final) && c.CanName(class.Name) && c.CanAccess(class.Name, f.Flags) {
				c.addLawsOfResult(placeOfConstant(class, f), c.Simplify(javatype.FieldType(f)), func() *input.Step { return c.constant(class, f) })
			}
		}
		for _, t := range c.targets {
			if slices.Contains(class.Methods, t.Method) && !t.IsConstructor() && t.Boilerplate == boilerplate.None {
				c.addLawsOfResult(placeOf(lookup.Method{Owner: class, Method: t.Method}), c.results[t.Step], func() *input.Step { return t.Step })
			}
		}
	}
}

// addLawsOfResult adds the laws of what a step gives, if that is a comparator, or a view that a nested class implements.
func (c *catalog) addLawsOfResult(place testcase.Frame, result javatype.Type, source func() *input.Step) {
	class := c.Class(result.ClassName())
	if class == nil || c.InSubject(class) || !c.CanName(class.Name) {
		return
	}
	implements := func(nested *classfile.Class) bool {
		return !nested.Flags.Has(classfile.Public) && c.Extends(nested.Name, class.Name)
	}
	if order := closed(c.as(result, comparatorClass), 0); len(order.Args) == 1 {
		compare := testcase.Member{Class: comparatorClass, Name: "compare", Desc: "(Ljava/lang/Object;Ljava/lang/Object;)I"}
		c.addComparator(place, compare, c.customObject(result, source()), order.Args[0])
	} else if (c.Extends(class.Name, collectionClass) || c.Extends(class.Name, mapClass)) && slices.ContainsFunc(c.Subject[1:], implements) {
		c.addCollectionLaws(place, c.customObject(result, source()))
	}
}

func (c *catalog) addLaw(rule input.Rule, place testcase.Frame, calls []testcase.Member, params ...*input.Type) {
	if len(c.space.Laws) < maxLaws {
		holder := c.add(step.Call(testcase.Member{Class: place.Class, Name: place.Method, Desc: "()V", Static: true}, params...))
		target := &input.Target{Method: &classfile.Method{Name: place.Method, Desc: "()V"}, Step: holder, SetUp: c.setUp, Realistic: true}
		c.space.Laws = append(c.space.Laws, &input.Law{Rule: rule, Target: target, Calls: calls, Place: place})
	}
}

// admitLaws drops the laws about a type of which no test can make a value.
func (c *catalog) admitLaws() {
	c.space.Laws = slices.DeleteFunc(c.space.Laws, func(law *input.Law) bool {
		return slices.ContainsFunc(law.Target.Step.Params, func(p *input.Type) bool { return c.space.MustBeNull(p, 0) })
	})
}

// publicMethod returns the instance method of a type that has a [lookup.OverrideKey].
func (c *catalog) publicMethod(self javatype.Type, key string) (lookup.Method, bool) {
	for _, m := range c.InstanceMethods(self.ClassName()) {
		if lookup.OverrideKey(m.Name, m.Desc) == key {
			return m, m.Flags.Has(classfile.Public) && !c.IsOffLimits(m)
		}
	}
	return lookup.Method{}, false
}

// blame returns where the first of some methods of a type begins, of those that the subject's author has written.
func (c *catalog) blame(self javatype.Type, keys ...string) (place testcase.Frame, ok bool) {
	for _, key := range keys {
		m, ok := c.publicMethod(self, key)
		if !ok || !c.isSelected(m) {
			continue
		}
		bodies := c.bodies(self.ClassName(), m)
		for _, class := range c.Subject {
			for _, body := range bodies {
				// What it inherits from a class that tests can name has its laws there.
				isOwn := slices.Contains(class.Methods, body) && (class.Name == self.ClassName() || !c.CanName(class.Name))
				if isOwn && boilerplate.Of(class, body) != boilerplate.Generated && !cover.IsRecordBoilerplate(class, body) {
					return placeOf(lookup.Method{Owner: class, Method: body}), true
				}
			}
		}
	}
	return place, false
}

func placeOf(m lookup.Method) testcase.Frame {
	place := testcase.Frame{Class: m.Owner.Name, Method: m.Name, File: m.Owner.SourceFile}
	if m.Code != nil {
		place.Line = m.Code.LineAt(0)
	}
	return place
}

// addObjectLaws adds the laws of toString, hashCode and equals.
func (c *catalog) addObjectLaws(self javatype.Type) {
	if place, ok := c.blame(self, "toString()"); ok {
		c.addLaw(input.ToStringReturns, place, nil, c.nonNull(self))
	}
	if place, ok := c.blame(self, "hashCode()"); ok {
		c.addLaw(input.HashCodeReturns, place, nil, c.nonNull(self))
	}
	place, ok := c.blame(self, "hashCode()", equalsKey)
	if !ok {
		return
	}
	own, related := c.nonNull(self), c.relatives(self)
	c.addLaw(input.EqualsHashCode, place, nil, own, related)
	if place, ok := c.blame(self, equalsKey); ok {
		c.addLaw(input.EqualsReturns, place, nil, own, related)
		c.addLaw(input.EqualsNull, place, nil, own)
		c.addLaw(input.EqualsReflexive, place, nil, own)
		c.addLaw(input.EqualsSymmetric, place, nil, own, related)
		c.addLaw(input.EqualsTransitive, place, nil, own, related, related)
	}
}

// relatives returns a type for the objects that one of the subject's may be taken to equal: those of its own class, of
// the classes that its equals tests for, of its superclass and of the subclasses with an equals of their own.
func (c *catalog) relatives(self javatype.Type) *input.Type {
	class := c.Class(self.ClassName())
	names := []string{stringClass, integerClass} // One of them is likely to be a stranger.
	if equals, ok := c.publicMethod(self, equalsKey); ok {
		for _, in := range lookup.Instructions(equals.Method) {
			if in.Op != classfile.OpInstanceof {
				continue
			}
			if name, err := equals.Owner.Pool.ClassName(int(in.A)); err == nil {
				names = append(names, name)
			}
		}
	}
	if super := c.Class(class.Super); super != nil && super.Name != javatype.Object && !super.Flags.Has(classfile.Abstract) {
		names = append(names, super.Name)
	}
	most := len(names) + maxRelatives
	for _, name := range c.Subclasses(class.Name) {
		if sub := c.Class(name); sub != nil && len(names) < most && sub.Method("equals", "(Ljava/lang/Object;)Z") != nil {
			names = append(names, name)
		}
	}
	generators := []*input.Step{c.subtype(self)}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if name != class.Name && c.Class(name) != nil && c.CanName(name) {
			generators = append(generators, c.subtype(javatype.ClassType(name)))
		}
	}
	return c.customObject(javatype.ClassType(javatype.Object), generators...)
}

// addOrderLaws adds the laws of a class's compareTo or compare.
func (c *catalog) addOrderLaws(self javatype.Type) {
	name := self.ClassName()
	for _, m := range c.InstanceMethods(name) {
		isComparator := m.Name == "compare" && c.Extends(name, comparatorClass)
		if !isComparator && (m.Name != "compareTo" || !c.Extends(name, comparableClass)) || javatype.ResultOf(m.Desc) != "I" {
			continue
		}
		key := lookup.OverrideKey(m.Name, m.Desc)
		place, ok := c.blame(self, key)
		if !ok {
			continue
		}
		switch params, _ := c.typesOf(self, m, javatype.Binding{}); {
		case isComparator && len(params) == 2 && params[0] == params[1] && params[0].Shape != input.Primitive:
			c.addComparator(place, m.MemberOf(name), c.nonNull(self), params[0].Java)
		case !isComparator && len(params) == 1 && c.ErasedSubtype(self.Erasure(), params[0].Desc):
			// The order may be that of a supertype, which its other subtypes share.
			other := params[0].Java
			if class := other.ClassName(); c.InJDK(class) || !c.CanName(class) || !c.Extends(class, comparableClass) {
				other = self
			} else if shared, ok := c.publicMethod(other, key); ok {
				m = shared
			} else if m, ok = c.publicMethod(other, "compareTo("+javatype.ObjectDesc+")"); !ok {
				continue
			}
			calls := []testcase.Member{m.MemberOf(other.ClassName())}
			c.addLaw(input.OrderAntisymmetric, place, calls, c.nonNull(self), c.nonNull(other))
			c.addLaw(input.OrderTransitive, place, calls, c.nonNull(self), c.nonNull(self), c.nonNull(self))
		}
	}
}

func (c *catalog) addComparator(place testcase.Frame, compare testcase.Member, comparator *input.Type, of javatype.Type) {
	calls, t := []testcase.Member{compare}, c.nonNull(of)
	c.addLaw(input.OrderAntisymmetric, place, calls, comparator, t, t)
	c.addLaw(input.OrderTransitive, place, calls, comparator, t, t, t)
}

// placeOfConstant returns where a static field is assigned, with the field's name for that of the method.
func placeOfConstant(class *classfile.Class, f *classfile.Field) testcase.Frame {
	place := testcase.Frame{Class: class.Name, Method: f.Name, File: class.SourceFile}
	if initializer := class.Method("<clinit>", "()V"); initializer != nil {
		for _, in := range lookup.Instructions(initializer) {
			if in.Op != classfile.OpPutstatic {
				continue
			}
			if field, err := class.Pool.Member(int(in.A)); err == nil && field.Name == f.Name {
				place.Line = initializer.Code.LineAt(in.PC)
			}
		}
	}
	return place
}

// addCollectionLaws adds the laws of a map, or of an Iterable that has a size.
func (c *catalog) addCollectionLaws(place testcase.Frame, t *input.Type) {
	name, kind, contains := t.Java.ClassName(), "java/lang/Iterable", "contains"
	if c.Extends(name, mapClass) {
		kind, contains = mapClass, "containsKey"
	}
	find := func(method, desc string) []testcase.Member {
		if m, ok := c.publicMethod(t.Java, lookup.OverrideKey(method, desc)); ok && m.Desc == desc {
			return []testcase.Member{m.MemberOf(name)}
		}
		return nil
	}
	size := find("size", "()I")
	if size == nil || !c.Extends(name, kind) {
		return
	}
	c.addLaw(input.CollectionSize, place, append(size, find("isEmpty", "()Z")...), t)
	if calls := find(contains, "(Ljava/lang/Object;)Z"); calls != nil {
		if own, ok := c.blame(t.Java, lookup.OverrideKey(contains, calls[0].Desc)); ok && c.InSubject(c.classOf(t)) {
			place = own
		}
		c.addLaw(input.CollectionContains, place, calls, t)
		// A collection may well take one string or object for another.
		if elements := c.as(t.Java, kind).Args; len(elements) > 0 && elements[0].ClassName() == integerClass {
			c.addLaw(input.CollectionLacks, place, calls, t, c.nonNull(elements[0]))
		}
	}
}
