package catalog

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// isValue reports whether a class is data, which a test should make and never mock.
func (c *catalog) isValue(class *classfile.Class) bool {
	for _, ancestor := range []string{"java/lang/Iterable", "java/util/Map", "java/lang/Comparable", "java/lang/Throwable", "java/lang/Number", "java/lang/CharSequence"} {
		if c.Extends(class.Name, ancestor) {
			return true
		}
	}
	if c.InJDK(class.Name) {
		return recipes[class.Name] != nil || !class.Flags.Has(classfile.Abstract)
	}
	if class.IsRecord || classfile.Annotated(class.Annotations, "Entity", "Embeddable", "Document", "Table") {
		return true
	}
	if class.Flags.Has(classfile.Interface) || IsComponent(class) || c.isHandle(class) {
		return false
	}
	// A bean has nothing but properties.
	behaves := false
	for _, m := range c.InstanceMethods(class.Name) {
		if m.Owner.Name == javatype.Object || m.Name == "toString" {
			continue
		} else if m.Name == "equals" {
			return true
		}
		const accessor = 8 // bytes of code
		behaves = behaves || m.Code == nil || len(m.Code.Bytes) > accessor || !touchesField(m.Method)
	}
	return !behaves
}

// isHandle reports whether a class stands for a member of another, which only reflection could give. Spring's exceptions take one.
func (c *catalog) isHandle(class *classfile.Class) bool {
	return c.options.Realistic && class.Name == springRoot+"core/MethodParameter"
}

var servletState = regexp.MustCompile(`^(javax|jakarta)/servlet/(http/)?(ServletRequest|HttpServletRequest|HttpSession|ServletContext)$`)

// isOfServletContainer reports whether a class's instances work only in a servlet container: a request, a session or a
// context, or a library's bean that the subject calls and that is given one of those by a setter.
func (c *catalog) isOfServletContainer(class *classfile.Class) bool {
	return servletState.MatchString(class.Name) || !c.isInProject(class.Name) && slices.Contains(c.usage.receivers, class.Name) &&
		slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
			params, _, _ := classfile.ParseDescriptor(m.Desc)
			return strings.HasPrefix(m.Name, "set") && len(params) == 1 && servletState.MatchString(javatype.ClassOf(params[0]))
		})
}

func touchesField(m *classfile.Method) bool {
	return slices.ContainsFunc(lookup.Instructions(m), func(in classfile.Instr) bool { return in.Op == classfile.OpGetfield || in.Op == classfile.OpPutfield })
}

var collaboratorSuffixes = strings.Fields("Repository Dao DAO Service Client Gateway Publisher Sender Mailer Notifier Template Store Api")

// isCollaborator reports whether a person would mock a class's instances, even where no container is in sight.
func (c *catalog) isCollaborator(class *classfile.Class) bool {
	switch {
	case class == nil:
		return false
	case c.options.Steering.Mocked[class.Name]:
		return true
	case c.InJDK(class.Name) || c.isValue(class):
		return false
	}
	return IsComponent(class) || slices.ContainsFunc(collaboratorSuffixes, func(suffix string) bool { return strings.HasSuffix(class.Name, suffix) }) ||
		class.Flags.Has(classfile.Interface) && len(c.Subclasses(class.Name)) == 0
}

// isMocked reports whether a mock or a stub has its own version of a method.
func (c *catalog) isMocked(class *classfile.Class, m lookup.Method) bool {
	return m.Owner.Name != javatype.Object && !c.keepsCode(class, m) && !slices.Contains([]string{"equals", "hashCode", "toString", "finalize"}, m.Name)
}

// keepsCode reports whether a double of a class cannot replace a method. A subclass cannot override a final one. Mockito's
// inline mock maker rewrites the class instead, which fails for native code. A replay cannot rewrite the JDK's classes.
func (c *catalog) keepsCode(class *classfile.Class, m lookup.Method) bool {
	switch isFinal := m.Flags.Has(classfile.Final); {
	case !c.options.InlineMocks:
		return isFinal
	case m.Flags.Has(classfile.Native):
		return isFinal || !class.Flags.Has(classfile.Abstract) // For an abstract class it makes a subclass too.
	default:
		return isFinal && c.InJDK(m.Owner.Name)
	}
}

// mayDouble reports whether a subclass, a mock or a stub, can stand in for a class.
// The inline mock maker can mock a final class too, but a real object makes the better test of one, if it can work.
func (c *catalog) mayDouble(class *classfile.Class) bool {
	// A mock of a subclass could become the receiver, and would run none of the subject's code.
	if class != c.Subject[0] && c.Extends(class.Name, c.Subject[0].Name) && c.options.Mockito {
		return false
	}
	_, missing := c.missingAncestor(class.Name)
	isOpen := !class.Flags.Has(classfile.Final) || c.options.InlineMocks && c.cannotWork(class)
	return !missing && c.isExtensible(class) && isOpen && (!c.isValue(class) || c.options.Steering.Mocked[class.Name]) &&
		!slices.ContainsFunc(c.InstanceMethods(class.Name), func(m lookup.Method) bool {
			return m.Owner.Name != javatype.Object && c.keepsCode(class, m) && c.usage.called[m.Name]
		})
}

// doubles lists the ways to stand in for a collaborator: a mock, or without Mockito a small subclass of a concrete class.
func (c *catalog) doubles(t *input.Type, class *classfile.Class, role string) []*input.Step {
	switch {
	case !c.mayDouble(class):
		return nil
	case c.options.Realistic && class.Name == executorClass:
		return c.provided(class.Name)
	case c.options.Mockito:
		return append(c.provided(class.Name), c.mock(t, class, role))
	case class.Flags.Has(classfile.Abstract) && !c.options.Steering.Mocked[class.Name]:
		return nil
	}
	return c.stubs(t, class, true)
}

// mock returns the step that makes a mock. The methods that the subject may call get replies, and a test may verify them.
func (c *catalog) mock(t *input.Type, class *classfile.Class, role string) *input.Step {
	mocked := slices.DeleteFunc(c.InstanceMethods(class.Name), func(m lookup.Method) bool { return !c.isMocked(class, m) })
	var methods []step.Method
	for _, m := range mocked {
		method, sites := step.Method{Member: m.MemberOf(m.Owner.Name), Varargs: m.Flags.Has(classfile.Varargs)}, c.sitesOn(class.Name, m)
		if c.CanAccess(m.Owner.Name, m.Flags) && (len(mocked) <= fewMethods || sites != nil) {
			method.Verifiable, method.ResultUsed = true, sites != nil && sites.resultUsed && !isVoid(m)
			method.Replies = c.replies(t, m, true)
			method.Ends = c.options.Realistic && m.Desc == "()Z" && slices.Contains([]string{"next", "hasNext", "hasMoreElements"}, m.Name)
		}
		methods = append(methods, method)
	}
	s := step.Mock(class.Name, role, methods)
	s.Signature = signatureIfGeneric(t.Java)
	return c.add(s)
}
