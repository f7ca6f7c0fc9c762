package catalog

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// inverseVerbs has the first words of methods that undo each other if the rest of their names agree.
var inverseVerbs = [][2]string{
	{"encode", "decode"}, {"escape", "unescape"}, {"quote", "unquote"}, {"compress", "decompress"}, {"compress", "uncompress"},
	{"encrypt", "decrypt"}, {"serialize", "deserialize"}, {"marshal", "unmarshal"}, {"pack", "unpack"},
	{"format", "parse"}, {"print", "parse"}, {"to", "from"}, {"toString", "parse"}, {"toString", "valueOf"},
}

// namesInverse reports whether names show that one method undoes another, as decodeHex does encodeHex and encodeHexString.
func namesInverse(there, back string) bool {
	return slices.ContainsFunc(inverseVerbs, func(verbs [2]string) bool {
		object, isThere := strings.CutPrefix(there, verbs[0])
		undone, isBack := strings.CutPrefix(back, verbs[1])
		more, agrees := strings.CutPrefix(object, undone)
		return isThere && isBack && agrees && (more == "" || verbs[0] != "to" && slices.Contains([]string{"String", "ToString", "AsString"}, more))
	})
}

// addRoundTrips adds a law for each pair of a class's methods that undo each other. They take nothing but the value,
// since a setting such as a charset or a pattern may well lose a part of it.
func (c *catalog) addRoundTrips(self javatype.Type, class *classfile.Class) {
	methods := slices.DeleteFunc(lookup.Declared(class), func(m lookup.Method) bool { return !m.Flags.Has(classfile.Static) })
	methods = slices.DeleteFunc(append(methods, c.InstanceMethods(class.Name)...), func(m lookup.Method) bool {
		return c.InJDK(m.Owner.Name) || !c.CanAccess(m.Owner.Name, m.Flags) || lookup.IsGenerated(m.Method) || c.IsOffLimits(m) ||
			!m.Flags.Has(classfile.Public) && class.Flags.Has(classfile.Public) || boilerplate.Of(m.Owner, m.Method) == boilerplate.Generated
	})
	for _, back := range methods {
		if !slices.ContainsFunc(inverseVerbs, func(verbs [2]string) bool { return strings.HasPrefix(back.Name, verbs[1]) }) {
			continue
		}
		for _, there := range methods {
			if namesInverse(there.Name, back.Name) && (c.isSelected(there) || c.isSelected(back)) {
				c.addRoundTrip(self, there, back)
			}
		}
	}
}

func (c *catalog) addRoundTrip(self javatype.Type, there, back lookup.Method) {
	takes, form, _ := classfile.ParseDescriptor(there.Desc)
	reads, value, _ := classfile.ParseDescriptor(back.Desc)
	hasReceiver := !there.Flags.Has(classfile.Static)
	if hasReceiver && len(takes) == 0 {
		takes, hasReceiver = []string{self.Erasure()}, false
	}
	passes := func(desc string, params []string) bool {
		return len(params) == 1 && params[0] != javatype.ObjectDesc && (desc == params[0] || len(desc) > 1 && c.ErasedSubtype(desc, params[0]))
	}
	// A conversion to a number or to another class, such as toMillis, has a range or a precision of its own.
	converts := strings.HasPrefix(there.Name, "to") && form != testcase.StringType && !javatype.IsArray(form)
	if hasReceiver == back.Flags.Has(classfile.Static) || !passes(form, reads) || !passes(value, takes) || converts || !c.hasEquality(value) {
		return
	}
	_, result := c.typesOf(self, back, javatype.Binding{})
	if result.IsZero() {
		return
	}
	params := []*input.Type{c.nonNull(result)}
	if hasReceiver {
		params = slices.Insert(params, 0, c.nonNull(self))
	}
	place := placeOf(there)
	if !c.InSubject(there.Owner) {
		place = testcase.Frame{Class: self.ClassName(), Method: there.Name, File: c.Class(self.ClassName()).SourceFile}
	}
	c.addLaw(input.RoundTrip, place, []testcase.Member{there.MemberOf(self.ClassName()), back.MemberOf(self.ClassName())}, params...)
}

// hasEquality reports whether two values of a type can be expected to be equal. Floating-point numbers are often rounded.
func (c *catalog) hasEquality(desc string) bool {
	if primitive := strings.TrimPrefix(desc, "["); len(primitive) == 1 {
		return strings.ContainsAny(primitive, "BCSIJ")
	}
	class := c.Class(javatype.ClassOf(desc))
	if class == nil || !c.CanName(class.Name) || slices.Contains([]byte("FD"), testcase.Unbox(desc)) {
		return false
	}
	equals, ok := c.publicMethod(javatype.ClassType(class.Name), equalsKey)
	return ok && equals.Owner.Name != javatype.Object
}

// addCopies adds a law for each clone, copy and copy constructor of a class with an equals. The copy of what has an id may be a new thing.
func (c *catalog) addCopies(self javatype.Type, class *classfile.Class) {
	if equals, ok := c.publicMethod(self, equalsKey); ok && c.InJDK(equals.Owner.Name) {
		return // That of a collection goes by its elements, which a deep copy replaces.
	}
	hasID := slices.ContainsFunc(class.Fields, func(f *classfile.Field) bool { return f.Name == "id" })
	for _, m := range lookup.Declared(class) {
		params, _, _ := classfile.ParseDescriptor(m.Desc)
		takesOwn, isStatic := slices.Equal(params, []string{self.Erasure()}), m.Flags.Has(classfile.Static)
		var copies bool
		switch m.Name {
		case "clone", "copy", "deepCopy", "copyOf":
			copies = (isStatic && takesOwn || !isStatic && len(params) == 0) && len(javatype.ResultOf(m.Desc)) > 1
		case "<init>":
			copies = takesOwn && !class.Flags.Has(classfile.Abstract) && readsArgument(m.Method)
		}
		if copies && !hasID && m.Flags.Has(classfile.Public) && c.mayTarget(m) && c.hasEquality(self.Erasure()) {
			c.addLaw(input.Copy, placeOf(m), []testcase.Member{m.MemberOf(class.Name)}, c.nonNull(self))
		}
	}
}

// readsArgument reports whether a constructor looks into its first argument, and does not keep it as it would a parent.
func readsArgument(m *classfile.Method) (reads bool) {
	instrs := lookup.Instructions(m)
	for i, in := range instrs[:max(0, len(instrs)-1)] {
		if next := instrs[i+1].Op; in.Op == classfile.OpAload && in.A == 1 {
			if next == classfile.OpPutfield {
				return false
			}
			reads = reads || next == classfile.OpGetfield || next == classfile.OpInvokevirtual
		}
	}
	return reads
}
