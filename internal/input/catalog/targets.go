package catalog

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/javatype"
)

// isSelected reports whether the options ask for a method.
func (c *catalog) isSelected(m lookup.Method) bool {
	return c.options.Method == "" || m.Matches(c.options.Method)
}

func (c *catalog) mayTarget(m lookup.Method) bool {
	callable := m.Flags.Has(classfile.Public) || c.options.NonPublic && c.CanAccess(m.Owner.Name, m.Flags)
	return callable && !lookup.IsGenerated(m.Method) && c.isSelected(m) && !c.IsOffLimits(m) && !c.isForFramework(m)
}

// addTargets adds the methods and constructors of a class of the subject that tests can name.
func (c *catalog) addTargets(class *classfile.Class) {
	self := c.instantiate(class, javatype.Binding{})
	for _, m := range lookup.Declared(class) {
		if m.Code == nil {
			continue
		}
		if reason := c.WhySkipped(m); reason != "" && m.Flags.Has(classfile.Public) && c.isSelected(m) {
			c.skip(m, reason)
		}
		if !c.mayTarget(m) || !c.deservesTests(m) {
			continue
		}
		switch bodies := c.bodies(class.Name, m); {
		case c.startsApplication(m):
			c.skip(m, "it starts the whole application")
		case c.boilerplate(m, bodies) != boilerplate.Generated:
			c.addTarget(self, m, bodies)
		case cover.IsMarkedGenerated(m.Annotations):
		case m.Name == "hashCode": // Its one test asserts equals too.
			c.addTarget(self, m, bodies)
		default: // Its branches count, so the user is told why they have no test.
			c.skip(m, "Lombok wrote it")
		}
	}
	// What it only declares or inherits may still run the subject's code, in a nested subclass.
	c.addIndirectTargets(self, false)
}

// skip tells the user why a method gets no test.
func (c *catalog) skip(m lookup.Method, reason string) {
	target := &input.Target{Method: m.Method, Bodies: []*classfile.Method{m.Method}}
	target.Boilerplate = c.boilerplate(m, target.Bodies)
	c.space.Skipped = append(c.space.Skipped, input.Untestable{Method: input.MethodName(m.Owner.Name, m.Method), Reason: reason, Target: target})
}

// deservesTests reports false for what javac writes itself, and for what the tests of a class's other methods run anyway.
func (c *catalog) deservesTests(m lookup.Method) bool {
	// aload_0, invokespecial, return: the constructor that javac supplies.
	const emptyConstructor = 5
	class, isConstructor := m.Owner, m.Name == "<init>"
	switch {
	case class.Flags.Has(classfile.Enum) && m.Flags.Has(classfile.Static) && (m.Name == "values" && strings.HasPrefix(m.Desc, "()") || m.Name == "valueOf"),
		isConstructor && (class.Flags.Has(classfile.Abstract) || len(m.Code.Bytes) <= emptyConstructor):
		return false
	case c.options.Method != "":
		return true
	}
	setsUp := c.isForContainer(m.Method) || isConstructor && c.injects() && (IsComponent(class) || c.onlyWires(m))
	return !cover.IsRecordBoilerplate(class, m.Method) && (!setsUp || branches(m.Method))
}

// addTarget adds a call of a method on self, unless it runs none of the subject's code, and reports whether it did.
func (c *catalog) addTarget(self javatype.Type, m lookup.Method, bodies []*classfile.Method) bool {
	if len(bodies) == 0 {
		return false
	}
	s := c.call(self, m, javatype.Binding{})
	if s != nil {
		c.passDoubles(s, m)
		if m.Flags.Has(classfile.Static) {
			s = c.withStaticMocks(s)
		}
		c.targets = append(c.targets, &input.Target{Method: m.Method, Bodies: bodies, Step: s, Boilerplate: c.boilerplate(m, bodies)})
	}
	return s != nil
}

// boilerplate says what kind of boilerplate a call of a method runs, if that is all that it runs and the user has not asked for the method.
func (c *catalog) boilerplate(m lookup.Method, bodies []*classfile.Method) boilerplate.Kind {
	if !c.options.Realistic || c.options.Method != "" || len(bodies) != 1 || bodies[0] != m.Method {
		return boilerplate.None
	}
	return boilerplate.Of(m.Owner, m.Method)
}

// bodies lists the subject's methods that a call on an instance of a class may run.
func (c *catalog) bodies(class string, m lookup.Method) []*classfile.Method {
	var bodies []*classfile.Method
	if m.Code != nil && c.InSubject(m.Owner) {
		bodies = append(bodies, m.Method)
	}
	if m.Flags.Has(classfile.Static) || m.Name == "<init>" {
		return bodies
	}
	for _, hidden := range c.hidden {
		if !c.Extends(hidden.Name, class) {
			continue
		}
		for _, ancestor := range c.Subject {
			if body := ancestor.Method(m.Name, m.Desc); body != nil && body.Code != nil && c.Extends(hidden.Name, ancestor.Name) && !slices.Contains(bodies, body) {
				bodies = append(bodies, body)
			}
		}
	}
	return bodies
}

// addIndirectTargets adds the instance methods of a type that reach the subject's code by way of an override: those that
// a hidden subclass overrides and, unless the type is a view, the inherited ones that call a hook of the class.
func (c *catalog) addIndirectTargets(self javatype.Type, isView bool) {
	class := c.Class(self.ClassName())
	hooks := c.hooks(class)
	for _, m := range c.InstanceMethods(class.Name) {
		concrete := m.Code != nil && !isView
		if concrete && m.Owner == class || !c.mayTarget(m) {
			continue
		}
		bodies := c.bodies(class.Name, m)
		if concrete && c.InSubject(m.Owner) && c.CanName(m.Owner.Name) && len(bodies) == 1 {
			continue // It is a target in its own class.
		}
		added := c.addTarget(self, m, bodies)
		if !added && concrete && callsAny(m, hooks, 2) {
			c.addTarget(self, m, hooks)
		}
	}
}

// hooks lists the methods of a class that are not public, but that a superclass can call.
func (c *catalog) hooks(class *classfile.Class) []*classfile.Method {
	if !c.InSubject(class) || c.options.Method != "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(class.Methods), func(m *classfile.Method) bool {
		return m.Code == nil || m.Flags&(classfile.Static|classfile.Private) != 0 || m.Name == "<init>" || m.Flags.Has(classfile.Public) && !lookup.IsGenerated(m)
	})
}

// callsAny reports whether a method calls one of some others by name, directly or through its own class.
func callsAny(m lookup.Method, others []*classfile.Method, depth int) bool {
	if len(others) == 0 {
		return false
	}
	return slices.ContainsFunc(lookup.Instructions(m.Method), func(in classfile.Instr) bool {
		if in.Op != classfile.OpInvokevirtual && in.Op != classfile.OpInvokespecial {
			return false
		}
		callee, err := m.Owner.Pool.Member(int(in.A))
		if err != nil || callee.Class != m.Owner.Name {
			return false
		}
		next := m.Owner.Method(callee.Name, callee.Desc)
		return slices.ContainsFunc(others, func(o *classfile.Method) bool { return o.Name == callee.Name && o.Desc == callee.Desc }) ||
			depth > 0 && next != nil && callsAny(lookup.Method{Owner: m.Owner, Method: next}, others, depth-1)
	})
}

// maxViews bounds the search for views of views.
const maxViews = 24

// addViews finds the views among the results of targets, and makes targets of their methods too. A view is a result
// that may be an instance of a hidden class of the subject, such as a collection's iterator.
func (c *catalog) addViews() {
	if c.options.Method != "" || c.options.MaxCalls == 0 {
		return
	}
	views := map[string]*input.Type{}
	for i := 0; i < len(c.targets); i++ { // The list grows.
		source := c.targets[i].Step
		result := c.results[source]
		class := c.Class(result.ClassName())
		if class == nil || class.Name == javatype.Object || !c.CanName(class.Name) || c.InSubject(class) ||
			!slices.ContainsFunc(c.hidden, func(h *classfile.Class) bool { return c.Extends(h.Name, class.Name) }) {
			continue
		}
		view := views[result.String()]
		if view == nil && len(views) < maxViews {
			view = c.customObject(result)
			view.Modifiers, views[result.String()] = c.modifiers(view, class, true), view

			first := len(c.targets)
			c.addIndirectTargets(result, true)
			for _, t := range c.targets[first:] {
				t.Step.Params[0] = view
			}
		}
		if view != nil {
			view.Generators = append(view.Generators, source)
		}
	}
}

func branches(m *classfile.Method) bool {
	return slices.ContainsFunc(lookup.Instructions(m), func(in classfile.Instr) bool { return in.Op.IsConditional() || in.Op == classfile.OpSwitch })
}
