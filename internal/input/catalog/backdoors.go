package catalog

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// A test in the subject's package can reach more than the class's users do. A realistic Space leaves out the members
// that only a framework calls, and those that do for a set-up nothing that the public ones cannot.

// mapped holds the annotations of classes whose instances a framework makes from stored or received data.
var mapped = []string{"Entity", "Embeddable", "MappedSuperclass", "Document", "Table", "XmlRootElement", "XmlType", "JsonDeserialize", "JsonIgnoreProperties"}

// isForFramework reports whether a constructor is there only so that a framework can make a blank instance and fill it.
// A mapping in XML leaves no annotation, so a constructor that does nothing, beside a public way, counts too.
func (c *catalog) isForFramework(m lookup.Method) bool {
	isOffered := m.Flags.Has(classfile.Public) && !slices.Contains(m.Annotations, classfile.Deprecated)
	if !c.options.Realistic || m.Name != "<init>" || m.Desc != "()V" || isOffered || c.InJDK(m.Owner.Name) {
		return false
	}
	isMapped := classfile.Annotated(m.Owner.Annotations, mapped...)
	if !isMapped && (branches(m.Method) || slices.ContainsFunc(callees(m), func(callee classfile.Member) bool { return callee.Class == m.Owner.Name })) {
		return false
	}
	return slices.ContainsFunc(c.makers(m.Owner), func(other lookup.Method) bool {
		return other != m && (other.Flags.Has(classfile.Public) || isMapped && c.CanAccess(other.Owner.Name, other.Flags))
	})
}

// makers lists the constructors, factories and builders' methods that give an instance of a class without being given one.
func (c *catalog) makers(class *classfile.Class) []lookup.Method {
	self := javatype.Descriptor(class.Name)
	methods := lookup.Declared(class)
	for _, name := range builderNames(class) {
		if c.CanName(name) {
			methods = append(methods, lookup.Declared(c.Class(name))...)
		}
	}
	return slices.DeleteFunc(methods, func(m lookup.Method) bool {
		params, result, _ := strings.Cut(m.Desc, ")")
		makes := m.Owner == class && m.Name == "<init>" || result == self && (m.Owner != class || m.Flags.Has(classfile.Static))
		return !makes || strings.Contains(params, self) || lookup.IsGenerated(m.Method) || c.IsOffLimits(m)
	})
}

// isNeedlessMaker reports whether a constructor or a factory is not public, and takes nothing that the public ones do not.
// One that does, such as a Clock, is often there for tests.
func (c *catalog) isNeedlessMaker(m lookup.Method) bool {
	if !c.options.Realistic || m.Flags.Has(classfile.Public) || !m.Owner.Flags.Has(classfile.Public) || isInjectedMethod(m.Method) {
		return false
	}
	makers := c.makers(m.Owner)
	params, _, _ := classfile.ParseDescriptor(m.Desc) // It has been read once already.
	return slices.Contains(makers, m) && slices.ContainsFunc(makers, func(other lookup.Method) bool {
		offered, _, _ := classfile.ParseDescriptor(other.Desc)
		return other.Flags.Has(classfile.Public) && len(offered) >= len(params) &&
			!slices.ContainsFunc(params, func(p string) bool { return !slices.Contains(offered, p) })
	})
}

// isNeedlessModifier reports whether a method is not public, and its public class has another way to the same effect:
// a method that calls it, or for a setter one that sets the same field.
func (c *catalog) isNeedlessModifier(m lookup.Method) bool {
	if !c.options.Realistic || m.Flags.Has(classfile.Public) || !m.Owner.Flags.Has(classfile.Public) {
		return false
	}
	self, sets := classfile.Member{Class: m.Owner.Name, Name: m.Name, Desc: m.Desc}, fieldsUsed(m, classfile.OpPutfield)
	isSetter := len(sets) == 1 && len(callees(m)) == 0
	return slices.ContainsFunc(lookup.Declared(m.Owner), func(other lookup.Method) bool {
		return other.Flags.Has(classfile.Public) && (slices.Contains(callees(other), self) ||
			isSetter && !strings.HasPrefix(other.Desc, "()") && slices.Contains(fieldsUsed(other, classfile.OpPutfield), sets[0]))
	})
}

var (
	queryName  = regexp.MustCompile(`^(hashCode|equals|toString|compareTo|(get|is|has|can|same)[A-Z].*)$`)
	changeName = regexp.MustCompile(`^(add|put|set|remove|compute|merge|poll|pop|push|offer|take|clear|read|append|(get|compare)And|(in|de)crement|update)`)
)

// isQuery reports whether a method is named as a question, and shows no sign of a change. A user would not call it for its effect,
// even if [lookup.Library.IsPure] cannot follow all that it calls.
func (c *catalog) isQuery(m lookup.Method) bool {
	const depth = 3
	return c.options.Realistic && !isVoid(m) && queryName.MatchString(m.Name) && !mayChange(m, depth)
}

func mayChange(m lookup.Method, depth int) bool {
	return len(fieldsUsed(m, classfile.OpPutfield)) > 0 || slices.ContainsFunc(callees(m), func(callee classfile.Member) bool {
		if callee.Class != m.Owner.Name {
			return changeName.MatchString(callee.Name) && !strings.HasSuffix(callee.Class, "Builder")
		}
		own := m.Owner.Method(callee.Name, callee.Desc)
		return callee.Name != "<init>" && (own == nil || depth == 0 || mayChange(lookup.Method{Owner: m.Owner, Method: own}, depth-1))
	})
}

// callees lists the methods that a method calls.
func callees(m lookup.Method) []classfile.Member {
	return operands(m, func(op classfile.Opcode) bool {
		return op >= classfile.OpInvokevirtual && op <= classfile.OpInvokeinterface
	})
}

// fieldsUsed lists the fields on which a method has an instruction.
func fieldsUsed(m lookup.Method, use classfile.Opcode) []classfile.Member {
	return operands(m, func(op classfile.Opcode) bool { return op == use })
}

func operands(m lookup.Method, selects func(classfile.Opcode) bool) (members []classfile.Member) {
	for _, in := range lookup.Instructions(m.Method) {
		if !selects(in.Op) {
			continue
		}
		if member, err := m.Owner.Pool.Member(int(in.A)); err == nil {
			members = append(members, classfile.Member{Class: member.Class, Name: member.Name, Desc: member.Desc})
		}
	}
	return members
}
