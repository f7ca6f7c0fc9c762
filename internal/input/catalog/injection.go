package catalog

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"clew/internal/input"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// What containers for dependency injection look for, by simple name.
var (
	injections  = []string{"Inject", "Autowired", "Resource", "EJB", "PersistenceContext", "Value"}
	stereotypes = []string{"Component", "Service", "Repository", "Controller", "RestController", "Named", "Singleton", "Stateless", "ApplicationScoped", "RequestScoped"}
)

// isComponent reports whether a container makes a class's instances.
func isComponent(class *classfile.Class) bool {
	return classfile.Annotated(class.Annotations, stereotypes...) ||
		slices.ContainsFunc(class.Fields, isInjectedField) || slices.ContainsFunc(class.Methods, isInjectedMethod)
}

func isInjectedField(f *classfile.Field) bool {
	return !f.Flags.Has(classfile.Static) && classfile.Annotated(f.Annotations, injections...)
}

func isInjectedMethod(m *classfile.Method) bool {
	return !m.Flags.Has(classfile.Static) && classfile.Annotated(m.Annotations, injections...)
}

// injects reports whether tests do a container's work.
func (c *catalog) injects() bool { return c.options.Contracts && c.options.MaxCalls > 0 }

// isForContainer reports whether a method is one that only the container calls.
func (c *catalog) isForContainer(m *classfile.Method) bool {
	return c.injects() && (isInjectedMethod(m) || classfile.Annotated(m.Annotations, "PostConstruct"))
}

// inject makes a class's constructors do what a container would: pass collaborators, fill the injected
// fields, call the injected methods, and last the one marked @PostConstruct.
func (c *catalog) inject(t *input.Type, class *classfile.Class, constructors []*input.Step) []*input.Step {
	if !c.injects() {
		return constructors
	}
	unmarked := func(s *input.Step) bool { return !isInjectedMethod(class.Method("<init>", s.Member.Desc)) }
	if marked := slices.DeleteFunc(slices.Clone(constructors), unmarked); len(marked) > 0 {
		constructors = marked
	}
	injections := c.injections(t, class)
	for i, s := range constructors {
		c.passCollaborators(s, class, isComponent(class))
		if len(injections) > 0 {
			constructors[i] = step.Injected(s, injections)
		}
	}
	return constructors
}

// passCollaborators changes the parameters of a step of owner: all if a container fills them, and otherwise those of the subject that a person would mock.
func (c *catalog) passCollaborators(s *input.Step, owner *classfile.Class, injected bool) {
	for i, p := range s.Params {
		if injected || c.options.Mockito && owner == c.Subject[0] && c.isCollaborator(c.classOf(p)) {
			s.Params[i], s.Aliases = c.collaborator(p, owner, s.ParamName(i)), nil
		}
	}
}

// injections lists the steps that follow a constructor. The fields of superclasses come first.
func (c *catalog) injections(t *input.Type, class *classfile.Class) (steps []*input.Step) {
	for _, name := range slices.Backward(c.Ancestry(class.Name)) {
		owner := c.Class(name)
		if owner == nil || c.InJDK(name) {
			continue
		}
		for _, f := range owner.Fields {
			if isInjectedField(f) {
				declared := c.withUserValues(c.typeOf(c.fieldType(t, owner, f)), FieldKey(name, f.Name))
				s := step.Assignment(testcase.Member{Class: name, Name: f.Name, Desc: f.Desc}, c.collaborator(declared, class, f.Name))
				s.Names = []string{f.Name}
				steps = append(steps, c.add(s))
			}
		}
	}
	var last []*input.Step
	for _, m := range c.InstanceMethods(class.Name) {
		if !c.isForContainer(m.Method) || !c.CanAccess(m.Owner.Name, m.Flags) || c.IsForbidden(m) {
			continue
		}
		if s := c.modifier(t, m); s != nil && classfile.Annotated(m.Annotations, "PostConstruct") {
			last = append(last, s)
		} else if s != nil {
			c.passCollaborators(s, class, true)
			steps = append(steps, s)
		}
	}
	return append(steps, last...)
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
