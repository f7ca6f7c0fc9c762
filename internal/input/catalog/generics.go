package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// The catalog works with Java's types as [javatype.Hierarchy.Simplify] gives them, with no wildcards, and
// chooses one class for each type variable. So all the values of a variable are of one class.

// maxTypeDepth ends the types that grow with each step, as when a List<T> gives a List<List<T>>.
const maxTypeDepth = 3

// closed puts Object for the variables that are left in a type, and drops the arguments that are nested too deeply.
func closed(t javatype.Type, depth int) javatype.Type {
	if t.IsVariable() {
		return javatype.ClassType(javatype.Object)
	}
	args := t.Args
	t.Args = nil
	if depth < maxTypeDepth || t.Kind == javatype.Array {
		for _, arg := range args {
			t.Args = append(t.Args, closed(arg, depth+1))
		}
	}
	return t
}

func isObject(t javatype.Type) bool { return t.ClassName() == javatype.Object }

// match binds the variables of a pattern so that it equals a type, and reports
// whether it can. Object and a raw type match anything.
func match(b javatype.Binding, pattern, t javatype.Type) bool {
	switch {
	case isObject(t):
		return true
	case pattern.IsVariable():
		if b[pattern.Name].IsZero() {
			b[pattern.Name] = t
		}
		return b[pattern.Name].Erasure() == t.Erasure()
	case pattern.Kind != t.Kind || pattern.Name != t.Name:
		return isObject(pattern)
	}
	for i := range min(len(pattern.Args), len(t.Args)) {
		if !match(b, pattern.Args[i], t.Args[i]) {
			return false
		}
	}
	return true
}

// gives binds variables so that a value of a declared type suits t, and reports whether it can.
func (c *catalog) gives(declared javatype.Type, t *input.Type, b javatype.Binding) bool {
	super := c.as(declared, t.Java.ClassName())
	return !super.IsZero() && match(b, super, t.Java)
}

// as is [javatype.Hierarchy.As] for simplified types, which lack the arguments of an inner class's enclosing classes.
func (c *catalog) as(t javatype.Type, class string) javatype.Type {
	if all := c.TypeParams(t.ClassName()); t.Kind == javatype.Class && len(t.Args) == len(c.Signature(t.Name).TypeParams) {
		t.Args = append(javatype.Variables(all[:len(all)-len(t.Args)]), t.Args...)
	}
	return c.Simplify(c.As(t, class))
}

// bindingAs gives the type variables of one of t's supertypes the arguments that t has for them.
func (c *catalog) bindingAs(t javatype.Type, super *classfile.Class) javatype.Binding {
	return c.BindingOf(c.as(t, super.Name))
}

// signatureOf returns a method's declaration, with its parameters and its result simplified.
func (c *catalog) signatureOf(m *classfile.Method) javatype.MethodSignature {
	s, ok := c.signatures[m]
	if !ok {
		s = javatype.SignatureOf(m)
		for i, p := range s.Params {
			s.Params[i] = c.Simplify(p)
		}
		s.Result = c.Simplify(s.Result)
		c.signatures[m] = s
	}
	return s
}

// generic returns a class's type with its own type variables as the arguments.
func (c *catalog) generic(class *classfile.Class) javatype.Type {
	return javatype.ClassType(class.Name, javatype.Variables(c.Signature(class.Name).TypeParams)...)
}

// instantiate returns a class's type, with arguments chosen for the variables that b leaves free.
// The result is zero if those that b binds do not suit the class.
func (c *catalog) instantiate(class *classfile.Class, b javatype.Binding) javatype.Type {
	if !c.bindFree(c.Signature(class.Name).TypeParams, b) {
		return javatype.Type{}
	}
	return b.Apply(c.generic(class))
}

// usualArguments are tried in order for a free type variable. Integer is first since it is comparable, and suits the solver.
var usualArguments = []string{integerClass, stringClass, "java/lang/RuntimeException", "java/lang/StringBuilder", "java/time/DayOfWeek"}

// bindFree binds the type parameters that are still free. It reports false if one that was already bound is out of its bounds.
func (c *catalog) bindFree(params []javatype.Param, b javatype.Binding) bool {
	within := func(class string, p javatype.Param) bool {
		return !slices.ContainsFunc(p.Bounds, func(bound javatype.Type) bool {
			bound = b.Apply(bound)
			return !bound.IsVariable() && !c.Extends(class, bound.ClassName())
		})
	}
	for _, p := range params {
		if given := b[p.Name]; !given.IsZero() {
			if within(given.ClassName(), p) {
				continue
			} else if !isObject(given) { // Object matches anything, so it only says that no more is known.
				return false
			}
		}
		switch i := slices.IndexFunc(usualArguments, func(class string) bool { return within(class, p) }); {
		case len(p.Bounds) > 0 && p.Bounds[0].IsVariable() && !b[p.Bounds[0].Name].IsZero():
			b[p.Name] = b[p.Bounds[0].Name]
		case i >= 0:
			b[p.Name] = javatype.ClassType(usualArguments[i])
		case c.withinAll(p.Bounds) != "":
			b[p.Name] = c.instantiate(c.Class(c.withinAll(p.Bounds)), javatype.Binding{})
		default:
			delete(b, p.Name)
			b[p.Name] = b.Apply(c.Simplify(p.Bounds[0]))
		}
	}
	for _, p := range params {
		b[p.Name] = closed(b.Apply(b[p.Name]), 1) // A bound may name a later parameter.
	}
	return true
}

// fieldType returns the type of a field, which owner declares, in an object of type t.
func (c *catalog) fieldType(t *input.Type, owner *classfile.Class, f *classfile.Field) javatype.Type {
	if bound := c.bindingAs(t.Java, owner).Apply(c.Simplify(javatype.FieldType(f))); !bound.IsVariable() {
		return bound
	}
	return javatype.Parse(f.Desc)
}

// constantType reads a class constant, which is an internal name or an array's descriptor.
func constantType(name string) javatype.Type {
	if javatype.IsArray(name) {
		return javatype.Parse(name)
	}
	return javatype.ClassType(name)
}
