package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// What containers for dependency injection look for, by simple name.
var (
	injections  = []string{"Inject", "Autowired", "Resource", "EJB", "PersistenceContext", "Value"}
	stereotypes = []string{"Component", "Service", "Repository", "Controller", "RestController", "Named", "Singleton", "Stateless", "ApplicationScoped", "RequestScoped"}
)

// IsComponent reports whether a container makes a class's instances.
func IsComponent(class *classfile.Class) bool {
	return classfile.Annotated(class.Annotations, stereotypes...) ||
		slices.ContainsFunc(class.Fields, isInjectedField) || slices.ContainsFunc(class.Methods, isInjectedMethod)
}

func isInjectedField(f *classfile.Field) bool {
	return !f.Flags.Has(classfile.Static) && classfile.Annotated(f.Annotations, injections...)
}

// propertyPackages are parts of the names of annotations that describe a field as data, for storing or validating it.
var propertyPackages = strings.Fields("/persistence/ /hibernate/ /springframework/data/ /jackson/ /gson/ /json/ /xml/ /validation/")

// isInjected reports whether a container fills a field. Under an annotation that is not known, a realistic test takes it
// to do so if the field is a collaborator which the code reads and never assigns.
func (c *catalog) isInjected(owner *classfile.Class, f *classfile.Field) bool {
	if isInjectedField(f) {
		return true
	}
	isUnknown := func(name string) bool {
		return !strings.Contains(strings.ToLower(classfile.SimpleName(name)), "null") && name != "java/lang/Deprecated"
	}
	isOfProperty := func(name string) bool {
		return slices.ContainsFunc(propertyPackages, func(part string) bool { return strings.Contains(name, part) })
	}
	if !c.options.Realistic || f.Flags&(classfile.Static|classfile.Final) != 0 || !slices.ContainsFunc(f.Annotations, isUnknown) ||
		slices.ContainsFunc(f.Annotations, isOfProperty) || !c.isInProject(owner.Name) || !c.MayReflect(owner.Name) {
		return false
	}
	isUsed := func(op classfile.Opcode) bool {
		return slices.ContainsFunc(append([]*classfile.Class{owner}, c.Subject...), func(class *classfile.Class) bool {
			return slices.ContainsFunc(lookup.Declared(class), func(m lookup.Method) bool {
				return slices.ContainsFunc(fieldsUsed(m, op), func(used classfile.Member) bool { return used.Name == f.Name && c.Extends(used.Class, owner.Name) })
			})
		})
	}
	held := c.Class(javatype.ClassOf(f.Desc))
	return (c.isPort(held) || c.isCollaborator(held) || c.isService(held)) && isUsed(classfile.OpGetfield) && !isUsed(classfile.OpPutfield)
}

func isInjectedMethod(m *classfile.Method) bool {
	return !m.Flags.Has(classfile.Static) && classfile.Annotated(m.Annotations, injections...)
}

// injects reports whether tests do a container's work.
func (c *catalog) injects() bool {
	return c.options.Contracts && (c.options.MaxCalls > 0 || c.options.Preconditions)
}

// isForContainer reports whether a method is one that only the container calls.
func (c *catalog) isForContainer(m *classfile.Method) bool {
	return c.injects() && (isInjectedMethod(m) || classfile.Annotated(m.Annotations, "PostConstruct"))
}

// inject makes a class's constructors do what a container would: pass collaborators, fill the injected
// fields, call the injected methods, and last those marked @PostConstruct.
func (c *catalog) inject(t *input.Type, class *classfile.Class, constructors []*input.Step) []*input.Step {
	if !c.injects() {
		return constructors
	}
	unmarked := func(s *input.Step) bool { return !isInjectedMethod(class.Method("<init>", s.Member.Desc)) }
	if marked := slices.DeleteFunc(slices.Clone(constructors), unmarked); len(marked) > 0 {
		constructors = marked
	}
	// What another service would do with its own collaborators is no matter for this one's tests.
	hasUnknownContainer := c.options.Mockito && !IsComponent(class) && slices.ContainsFunc(class.Fields, func(f *classfile.Field) bool { return c.isInjected(class, f) })
	if (c.isService(class) || hasUnknownContainer) && !c.InSubject(class) && c.mayDouble(class) {
		return c.doubles(t, class, "")
	}
	if c.isService(class) {
		constructors = c.wiringConstructors(class, constructors)
	}
	injections := c.injections(t, class)
	for i, s := range constructors {
		c.passCollaborators(s, class, IsComponent(class))
		if len(injections) > 0 {
			constructors[i] = step.Injected(s, injections)
		}
		if c.InSubject(class) && javatype.EnclosingInstance(class) == "" && (class == c.Subject[0] || !c.isValue(class)) {
			constructors[i] = c.withStaticMocks(constructors[i])
		}
	}
	return constructors
}

// passCollaborators changes the parameters of a step of owner: all if a container fills them, and otherwise those that a person would mock.
// A service gets null only for a collaborator that it can do without.
func (c *catalog) passCollaborators(s *input.Step, owner *classfile.Class, injected bool) {
	isService := c.isService(owner)
	for i, p := range s.Params {
		switch class := c.classOf(p); {
		case injected || isService && c.isDependency(class) || c.options.Mockito && owner == c.Subject[0] && c.isCollaborator(class):
			s.Params[i], s.Aliases = c.collaborator(p, owner, s.ParamName(i)), nil
			if !injected && !p.NonNull && !c.isShared(s.Params[i]) && c.isOptional(owner, p.Desc) {
				s.Params[i].NonNull = false
			}
		case isService && c.isShared(p) && !p.NonNull:
			s.Params[i], s.Aliases = c.presentIfPossible(p.Java), nil
		}
	}
}

// injections lists the steps that follow a constructor, in the order of Jakarta's specifications: for each class from the
// topmost down, its fields and then its methods; and after all those, in the same order, the methods marked @PostConstruct.
func (c *catalog) injections(t *input.Type, class *classfile.Class) (steps []*input.Step) {
	var last []*input.Step
	for _, name := range slices.Backward(c.Ancestry(class.Name)) {
		owner := c.Class(name)
		if owner == nil || c.InJDK(name) {
			continue
		}
		for _, f := range owner.Fields {
			if c.isInjected(owner, f) {
				declared := c.withUserValues(c.typeOf(c.fieldType(t, owner, f)), FieldKey(name, f.Name))
				s := step.Assignment(testcase.Member{Class: name, Name: f.Name, Desc: f.Desc}, c.collaborator(declared, class, f.Name))
				s.Names = []string{f.Name}
				steps = append(steps, c.add(s))
			}
		}
		for _, m := range lookup.Declared(owner) {
			switch s := c.containerCall(t, class, m); {
			case s == nil:
			case isInjectedMethod(m.Method):
				c.passCollaborators(s, class, true)
				steps = append(steps, s)
			default:
				last = append(last, s)
			}
		}
	}
	return append(steps, last...)
}

// containerCall returns the step for a method that a container calls on an instance of class, and nil for any other.
func (c *catalog) containerCall(t *input.Type, class *classfile.Class, m lookup.Method) *input.Step {
	if !c.isForContainer(m.Method) || m.Name == "<init>" || m.Flags&(classfile.Static|classfile.Abstract) != 0 ||
		lookup.IsGenerated(m.Method) || c.IsForbidden(m) || c.isOverridden(class, m) {
		return nil
	}
	accessible := !m.Flags.Has(classfile.Private) && c.CanAccess(m.Owner.Name, m.Flags)
	if !accessible && !c.MayReflect(m.Owner.Name) {
		return nil
	}
	s := c.modifier(t, m)
	if s != nil && (!accessible || !slices.Contains(c.InstanceMethods(class.Name), m)) {
		s.Member.Class = m.Owner.Name // The class may have another method of this name.
	}
	return s
}

// isOverridden reports whether a class overrides a method of one of its supertypes. A container then calls only the
// override, and only if that has an annotation of its own.
func (c *catalog) isOverridden(class *classfile.Class, m lookup.Method) bool {
	switch {
	case m.Flags.Has(classfile.Private):
		return false
	case m.Owner.Flags.Has(classfile.Interface):
		return !slices.Contains(c.InstanceMethods(class.Name), m)
	}
	ancestry := c.Ancestry(class.Name)
	return slices.ContainsFunc(ancestry[:slices.Index(ancestry, m.Owner.Name)], func(name string) bool {
		// An override with narrower types comes with a bridge, which has the descriptor of the method.
		other := c.Class(name).Method(m.Name, m.Desc)
		sees := m.Flags&(classfile.Public|classfile.Protected) != 0 || path.Dir(name) == path.Dir(m.Owner.Name)
		return other != nil && sees && !bridgesToSuper(other)
	})
}

// bridgesToSuper reports whether a method is a bridge that only makes an inherited method public.
func bridgesToSuper(m *classfile.Method) bool {
	return m.Flags.Has(classfile.Bridge) &&
		slices.ContainsFunc(lookup.Instructions(m), func(in classfile.Instr) bool { return in.Op == classfile.OpInvokespecial })
}

// collaborator returns the type of what a container would pass to owner for a t: never null if there is anything else,
// and a test double if that suits it. The role is the name of the field or the parameter, or "".
func (c *catalog) collaborator(t *input.Type, owner *classfile.Class, role string) *input.Type {
	class, steering := c.classOf(t), &c.options.Steering
	if t.Shape == input.Object && c.isShared(t) && class != nil && len(steering.Factories[class.Name])+len(steering.Values[t.Desc]) == 0 {
		role = cmp.Or(role, lowerFirst(classfile.SimpleName(class.Name)))
		if owner != c.Subject[0] {
			role = "" // Only the subject's own get fields in the test class.
		}
		if doubles := c.doubles(t, class, role); len(doubles) > 0 {
			// A class that a test would have to extend by hand may serve as it is.
			if !c.options.Mockito && !steering.Mocked[class.Name] {
				doubles = slices.Insert(doubles, 0, c.subtype(t.Java))
			}
			return c.customObject(t.Java, doubles...)
		}
	}
	switch {
	case t.Shape == input.Primitive || t.NonNull:
	case c.isShared(t):
		return c.withoutNull(t, nullAsLastResort)
	default:
		t.NonNull = true
	}
	return t
}

func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}
