package catalog

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// This file tells a service by its constructor, for the many that have no annotation because they are wired by hand.

// jdkServices has the prefixes of the JDK's abstract types that lead to the outside world.
var jdkServices = strings.Fields("java/sql/ javax/sql/ javax/naming/ java/net/http/HttpClient java/util/concurrent/Executor java/util/concurrent/ScheduledExecutor")

// isPort reports whether a class is an interface to other code's behaviour, and not one that values have in common.
func (c *catalog) isPort(class *classfile.Class) bool {
	switch {
	case class == nil || !class.Flags.Has(classfile.Abstract):
		return false
	case c.InJDK(class.Name):
		return slices.ContainsFunc(jdkServices, func(prefix string) bool { return strings.HasPrefix(class.Name, prefix) })
	case !class.Flags.Has(classfile.Interface) || !c.isExtensible(class) || c.isValue(class):
		return false
	}
	return c.isCollaborator(class) || slices.ContainsFunc(c.Subclasses(class.Name), func(name string) bool {
		implementation := c.Class(name)
		return implementation != nil && !implementation.Flags.Has(classfile.Abstract) && !c.isValue(implementation)
	})
}

// isService reports whether a class is built from collaborators, for which tests have mocks.
func (c *catalog) isService(class *classfile.Class) bool {
	if _, known := c.usage.services[class]; !known {
		c.usage.services[class] = c.options.Realistic && c.options.Mockito && c.isServiceWithin(class, 2)
	}
	return c.usage.services[class]
}

// isServiceWithin follows a chain of constructors only so far, since it may be a cycle.
func (c *catalog) isServiceWithin(class *classfile.Class, depth int) bool {
	if depth == 0 || class == nil || c.InJDK(class.Name) || class.Flags.Has(classfile.Interface) {
		return false
	}
	return slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool { return m.Name == "<init>" && c.dependencies(class, m, depth) > 0 }) &&
		(!c.isValue(class) || class.IsRecord && c.InSubject(class))
}

// dependencies counts the parameters of a constructor that are collaborators, or collections of them.
func (c *catalog) dependencies(class *classfile.Class, constructor *classfile.Method, depth int) (count int) {
	if lookup.IsGenerated(constructor) {
		return 0
	}
	for _, param := range c.signatureOf(constructor).Params {
		if len(param.Args) == 1 && c.Extends(param.ClassName(), "java/util/Collection") {
			param = param.Args[0]
		}
		other := c.Class(param.ClassName())
		if other != nil && other != class && other.Name != javatype.EnclosingInstance(class) &&
			(c.isPort(other) || c.isCollaborator(other) || c.isServiceWithin(other, depth-1) || c.InSubject(class) && c.cannotWork(other)) {
			count++
		}
	}
	return count
}

// isDependency reports whether a service without annotations should get a double of a class, and not a real object.
func (c *catalog) isDependency(class *classfile.Class) bool {
	if class == nil {
		return false
	}
	// These two return nothing, so only a double shows that they were called.
	isListener := class.Name == "java/lang/Runnable" || strings.HasPrefix(class.Name, "java/util/function/") && strings.HasSuffix(class.Name, "Consumer")
	return isListener || c.isPort(class) || c.isCollaborator(class) || c.isService(class) || c.cannotWork(class)
}

// wiringConstructors leaves out the constructors of a service that only spare their callers some of its collaborators.
// A test could neither instruct nor observe those.
func (c *catalog) wiringConstructors(class *classfile.Class, constructors []*input.Step) []*input.Step {
	score := func(s *input.Step) (count int, isShortcut bool) {
		m := class.Method("<init>", s.Member.Desc)
		if m == nil {
			return 0, false
		}
		count, isShortcut = 2*c.dependencies(class, m, 2), len(s.Params) == 0 || delegates(class, m)
		if count > 0 && !isShortcut {
			count++
		}
		return count, isShortcut
	}
	best := 0
	for _, s := range constructors {
		count, _ := score(s)
		best = max(best, count)
	}
	return slices.DeleteFunc(constructors, func(s *input.Step) bool {
		count, isShortcut := score(s)
		return isShortcut && count < best
	})
}

// delegates reports whether a constructor calls another of its class.
func delegates(class *classfile.Class, constructor *classfile.Method) bool {
	return slices.ContainsFunc(calleesOf(class, constructor), func(callee classfile.Member) bool { return callee.Class == class.Name && callee.Name == "<init>" })
}

// onlyWires reports whether a constructor is a service's, and does nothing but keep its arguments.
func (c *catalog) onlyWires(m lookup.Method) bool {
	return c.isService(m.Owner) && !m.Owner.IsRecord && !slices.ContainsFunc(calleesOf(m.Owner, m.Method), func(callee classfile.Member) bool {
		return callee.Class != javatype.Object && callee.Name != "requireNonNull"
	})
}

// isOptional reports whether the subject compares one of its fields of a type with null, outside its constructors.
func (c *catalog) isOptional(owner *classfile.Class, desc string) bool {
	return c.options.Realistic && owner == c.Subject[0] && slices.ContainsFunc(owner.Methods, func(m *classfile.Method) bool {
		instrs := lookup.Instructions(m)
		for i, in := range instrs {
			if m.Name != "<init>" && i > 0 && instrs[i-1].Op == classfile.OpGetfield && (in.Op == classfile.OpIfnull || in.Op == classfile.OpIfnonnull) {
				if field, err := owner.Pool.Member(int(instrs[i-1].A)); err == nil && field.Desc == desc && field.Class == owner.Name {
					return true
				}
			}
		}
		return false
	})
}

// presentIfPossible is the type of a value that is null only if there is no other.
func (c *catalog) presentIfPossible(java javatype.Type) *input.Type {
	t := c.typeOf(java)
	if t.Shape == input.Primitive {
		return t
	}
	return c.withoutNull(t, nullAsLastResort)
}

// leavesNoTrace reports whether a method of a class can change nothing that a later call would see, because the class
// holds only mocks and immutable values, and the method assigns no field. Such a call sets nothing up.
func (c *catalog) leavesNoTrace(class *classfile.Class, m lookup.Method) bool {
	if !c.options.Realistic || class.Flags.Has(classfile.Abstract) || m.Code == nil || assigns(m.Method) {
		return false
	}
	getsMocks := c.options.Mockito && (c.isService(class) || IsComponent(class))
	for owner := class; owner != nil && owner.Name != javatype.Object; owner = c.Class(owner.Super) {
		for _, f := range owner.Fields {
			if held := c.Class(javatype.ClassOf(f.Desc)); !isImmutable(f.Desc) && !(getsMocks && c.isDependency(held) && c.mayDouble(held)) {
				return false
			}
		}
		// The method may call another one that assigns, which is no step of its own.
		if c.InJDK(owner.Name) || slices.ContainsFunc(owner.Methods, func(other *classfile.Method) bool {
			return !strings.HasPrefix(other.Name, "<") && !other.Flags.Has(classfile.Public) && !c.isForContainer(other) && assigns(other)
		}) {
			return false
		}
	}
	return true
}

func assigns(m *classfile.Method) bool {
	return slices.ContainsFunc(lookup.Instructions(m), func(in classfile.Instr) bool { return in.Op == classfile.OpPutfield || in.Op == classfile.OpPutstatic })
}

// isImmutable reports whether a type's values are sure to have no state that a test could come to see.
func isImmutable(desc string) bool {
	name := javatype.ClassOf(desc)
	return javatype.IsPrimitive(desc) || desc == testcase.StringType || testcase.Unbox(desc) != 0 ||
		strings.HasPrefix(name, "java/time/") || strings.HasPrefix(name, "java/math/") || strings.HasSuffix(name, "/Logger") || strings.HasSuffix(name, "/Log")
}

// passDoubles gives the constructor of a service, as a target, the collaborators that it gets for its other tests.
func (c *catalog) passDoubles(s *input.Step, m lookup.Method) {
	if m.Name != "<init>" || !c.isService(m.Owner) {
		return
	}
	for i, p := range s.Params {
		if p.NonNull && c.isDependency(c.classOf(p)) {
			s.Params[i], s.Aliases = c.collaborator(p, m.Owner, s.ParamName(i)), nil
		}
	}
}
