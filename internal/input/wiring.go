package input

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// What containers look for, by simple name.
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

func (c *catalog) wires() bool { return c.space.options.Contracts && c.space.options.MaxCalls > 0 }

// isWiring reports whether a method is one that only the container calls.
func (c *catalog) isWiring(m *classfile.Method) bool {
	return c.wires() && (isInjectedMethod(m) || classfile.Annotated(m.Annotations, "PostConstruct"))
}

// wire makes a class's constructors do what a container would: pass collaborators, fill the injected
// fields, call the injected methods, and last the one marked @PostConstruct.
func (c *catalog) wire(t *Type, class *classfile.Class, constructors []*Action) []*Action {
	if !c.wires() || c.classes.InJDK(class.Name) {
		return constructors
	}
	unmarked := func(a *Action) bool { return !isInjectedMethod(class.Method("<init>", a.member.Desc)) }
	if marked := slices.DeleteFunc(slices.Clone(constructors), unmarked); len(marked) > 0 {
		constructors = marked
	}
	steps := c.injections(t, class)
	for _, a := range constructors {
		c.passCollaborators(a, class, isComponent(class))
		a.names = slices.Concat(make([]string, len(a.params)-len(a.names)), a.names)
		for _, step := range steps {
			a.params, a.wiring = append(a.params, step.params...), append(a.wiring, step)
			a.names = slices.Concat(a.names, make([]string, len(step.params)-len(step.names)), step.names)
		}
	}
	return constructors
}

func (c *catalog) passCollaborators(a *Action, owner *classfile.Class, injected bool) {
	for i, p := range a.params {
		if injected || c.space.options.Mockito && owner == c.subject[0] && c.isCollaborator(c.load(p.class())) {
			a.params[i], a.aliases = c.collaborator(p, owner, a.paramName(i)), nil
		}
	}
}

// injections lists the steps that follow a constructor, those of superclasses first.
func (c *catalog) injections(t *Type, class *classfile.Class) (steps []*Action) {
	for _, name := range slices.Backward(c.ancestry(class.Name)) {
		owner := c.load(name)
		if owner == nil || c.classes.InJDK(name) {
			continue
		}
		for _, f := range owner.Fields {
			if isInjectedField(f) {
				typ := c.withSamples(c.typeOf(c.fieldOf(t, owner, f)), FieldKey(name, f.Name))
				steps = append(steps, c.newAction(Action{
					kind: testcase.SetField, member: testcase.Member{Class: name, Name: f.Name, Desc: f.Desc},
					params: []*Type{c.collaborator(typ, class, f.Name)}, names: []string{f.Name},
				}))
			}
		}
	}
	var last []*Action
	for _, m := range c.methods(class.Name) {
		starts := classfile.Annotated(m.Annotations, "PostConstruct")
		if !c.isWiring(m.Method) || !c.accessible(m.owner.Name, m.Flags) || c.isForbidden(m.owner.Name, m.Method) {
			continue
		}
		if a := c.mutator(t, m); a != nil && starts {
			last = append(last, a)
		} else if a != nil {
			c.passCollaborators(a, class, true)
			steps = append(steps, a)
		}
	}
	return append(steps, last...)
}

// collaborator returns the type of what a container would pass for a t: never null if there is anything else,
// and a mock if that suits it. The role is the name of the field or the parameter.
func (c *catalog) collaborator(t *Type, owner *classfile.Class, role string) *Type {
	class, steering := c.load(t.class()), &c.space.options.Steering
	isShared := t.base == c.types[t.String()]
	if t.kind == object && isShared && class != nil && len(steering.Factories[class.Name])+len(steering.Values[t.desc]) == 0 {
		if role == "" {
			role = lowerFirst(classfile.SimpleName(class.Name))
		}
		if owner != c.subject[0] {
			role = "" // Only the subject's own get fields in the test class.
		}
		view := &Type{generic: t.generic, desc: t.desc, kind: object, required: true}
		if view.makers = c.doubles(t, class, role); len(view.makers) > 0 {
			// A class that a test must extend by hand may serve as it is.
			if view.makers[0].kind == testcase.Stub && !steering.Mocked[class.Name] {
				view.makers = append([]*Action{c.subtype(t.generic)}, view.makers...)
			}
			view.base, c.views = view, append(c.views, view)
			return view
		}
	}
	if t.kind == primitive || t.required {
		return t
	}
	if !isShared {
		t.required = true
		return t
	}
	key := "?" + t.String()
	if c.types[key] == nil {
		wanted := *t
		wanted.required, wanted.lenient, c.types[key] = true, true, &wanted
	}
	return c.types[key]
}

// ownParams counts the parameters of the action's own member.
func (a *Action) ownParams() int {
	n := len(a.params)
	for _, step := range a.wiring {
		n -= len(step.params)
	}
	return n
}

// inject takes the steps that follow a constructor.
func (e *Executor) inject(a *Action, self vm.Value, args []vm.Value) {
	args = args[a.ownParams():]
	for _, step := range a.wiring {
		if e.Machine.Thrown() != nil {
			return
		}
		n := len(step.params)
		e.note(step, e.perform(step, slices.Concat([]vm.Value{self}, args[:n])), nil)
		args = args[n:]
	}
}

// construct adds a constructor, and the steps that follow it.
func (s *statements) construct(a *Action, args []testcase.Value) testcase.Value {
	n := a.ownParams()
	self := s.add(a, testcase.Value{}, args[:n:n])
	for _, step := range a.wiring {
		args, n = args[n:], len(step.params)
		s.add(step, self, args[:n:n])
	}
	return self
}
