package input

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
)

func (c *catalog) mayTarget(owner string, m *classfile.Method) bool {
	options := c.space.options
	callable := m.Flags.Has(classfile.Public) || options.NonPublic && c.accessible(owner, m.Flags)
	return callable && !isGenerated(m) && (options.Method == "" || m.Matches(options.Method)) && !c.isForbidden(owner, m) && !c.isForeign(owner, m)
}

// addTargets adds the methods and constructors of a class that tests can name.
func (c *catalog) addTargets(class *classfile.Class) {
	self := c.instantiate(class, binding{})
	for _, m := range class.Methods {
		c.noteForeign(class, m)
		// aload_0, invokespecial, return: the constructor that javac supplies.
		const emptyConstructor = 5
		isEnumMethod := class.Flags.Has(classfile.Enum) && m.Flags.Has(classfile.Static) &&
			(m.Name == "values" && strings.HasPrefix(m.Desc, "()") || m.Name == "valueOf")
		switch {
		case m.Code == nil || !c.mayTarget(class.Name, m) || isEnumMethod:
		case c.space.options.Method == "" && cover.IsRecordBoilerplate(class, m):
		case m.Name == "<init>" && (class.Flags.Has(classfile.Abstract) || len(m.Code.Bytes) <= emptyConstructor):
		case c.space.options.Method == "" && (c.isWiring(m) || m.Name == "<init>" && c.wires() && isComponent(class)) && !branches(m):
			// The tests of its other methods run it.
		default:
			c.addTarget(self, member{class, m})
		}
	}
	// What it only declares or inherits may still run the subject's code, in a nested subclass.
	c.addFacade(self, false)
}

func (c *catalog) addTarget(self *generic, m member) {
	bodies := c.bodies(self.class(), m)
	if len(bodies) == 0 {
		return
	}
	if action := c.call(self, m, binding{}); action != nil {
		c.space.Targets = append(c.space.Targets, &Target{Method: m.Method, Bodies: bodies, action: action})
	}
}

// bodies lists the subject's methods that a call on an instance of a class may run.
func (c *catalog) bodies(class string, m member) []*classfile.Method {
	var bodies []*classfile.Method
	if m.Code != nil && slices.Contains(c.subject, m.owner) {
		bodies = append(bodies, m.Method)
	}
	if m.Flags.Has(classfile.Static) || m.Name == "<init>" {
		return bodies
	}
	for _, hidden := range c.hidden {
		if !c.extends(hidden.Name, class) {
			continue
		}
		for _, ancestor := range c.subject {
			if body := ancestor.Method(m.Name, m.Desc); body != nil && body.Code != nil && c.extends(hidden.Name, ancestor.Name) && !slices.Contains(bodies, body) {
				bodies = append(bodies, body)
			}
		}
	}
	return bodies
}

// addFacade adds the instance methods of a type that its hidden implementations
// have, and, for a class of the subject, those that it inherits from the user's
// other classes if they may call its own methods back.
func (c *catalog) addFacade(self *generic, isView bool) {
	class := c.load(self.class())
	hooks := c.hooks(class)
	for _, m := range c.methods(class.Name) {
		if m.owner == class && m.Code != nil && !isView || !c.mayTarget(m.owner.Name, m.Method) {
			continue
		}
		if slices.Contains(c.subject, m.owner) && m.Code != nil && !isView && c.visible(m.owner.Name) && len(c.bodies(class.Name, m)) == 1 {
			continue // It is a target in its own class.
		}
		before := len(c.space.Targets)
		c.addTarget(self, m)
		if len(c.space.Targets) == before && !isView && m.Code != nil && c.callsAny(m, hooks, 2) {
			if action := c.call(self, m, binding{}); action != nil {
				c.space.Targets = append(c.space.Targets, &Target{Method: m.Method, Bodies: hooks, action: action})
			}
		}
	}
}

// hooks lists the methods of a class that are not public, but that a superclass can call.
func (c *catalog) hooks(class *classfile.Class) []*classfile.Method {
	if !slices.Contains(c.subject, class) || c.space.options.Method != "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(class.Methods), func(m *classfile.Method) bool {
		return m.Code == nil || m.Flags&(classfile.Static|classfile.Private) != 0 || m.Name == "<init>" || m.Flags.Has(classfile.Public) && !isGenerated(m)
	})
}

// callsAny reports whether a method calls one of some others by name, directly or through its own class.
func (c *catalog) callsAny(m member, others []*classfile.Method, depth int) bool {
	if len(others) == 0 || m.Code == nil {
		return false
	}
	instrs, _ := m.Code.Decode() // Code that cannot be decoded calls nothing.
	return slices.ContainsFunc(instrs, func(in classfile.Instr) bool {
		if in.Op != classfile.OpInvokevirtual && in.Op != classfile.OpInvokespecial {
			return false
		}
		callee, err := m.owner.Pool.Member(int(in.A))
		if err != nil || callee.Class != m.owner.Name {
			return false
		}
		next := m.owner.Method(callee.Name, callee.Desc)
		return slices.ContainsFunc(others, func(o *classfile.Method) bool { return o.Name == callee.Name && o.Desc == callee.Desc }) ||
			depth > 0 && next != nil && c.callsAny(member{m.owner, next}, others, depth-1)
	})
}

// maxViews bounds the search for views of views.
const maxViews = 24

// addViews finds the results of targets that may be instances of hidden classes,
// such as a collection's iterator, and makes targets of their methods too.
func (c *catalog) addViews() {
	if c.space.options.Method != "" || c.space.options.MaxCalls == 0 {
		return
	}
	views := map[string]*Type{}
	for i := 0; i < len(c.space.Targets); i++ { // The list grows.
		source := c.space.Targets[i].action
		result := c.results[source]
		class := c.load(result.class())
		if class == nil || class.Name == objectClass || !c.visible(class.Name) || slices.Contains(c.subject, class) ||
			!slices.ContainsFunc(c.hidden, func(h *classfile.Class) bool { return c.extends(h.Name, class.Name) }) {
			continue
		}
		view := views[result.String()]
		if view == nil && len(views) < maxViews {
			view = &Type{generic: result, desc: result.desc, kind: object, required: true}
			view.base, view.mutators = view, c.mutators(view, class)
			views[result.String()], c.views = view, append(c.views, view)

			first := len(c.space.Targets)
			c.addFacade(result, true)
			for _, t := range c.space.Targets[first:] {
				t.action.params[0] = view
			}
		}
		if view != nil {
			view.makers = append(view.makers, source)
		}
	}
}

func branches(m *classfile.Method) bool {
	instrs, _ := m.Code.Decode() // Code that cannot be decoded does nothing.
	return slices.ContainsFunc(instrs, func(in classfile.Instr) bool { return in.Op.IsConditional() || in.Op == classfile.OpSwitch })
}
