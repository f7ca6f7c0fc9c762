package input

import (
	"path"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// Limits on the ways to make one type. More would thin out the search.
const (
	maxSubtypes  = 10
	maxTested    = 40
	maxFactories = 16
)

// makers lists the ways to get a new value of an object type.
func (c *catalog) makers(t *Type, class *classfile.Class) []*Action {
	if slices.ContainsFunc(c.ancestry(class.Name), func(name string) bool { return c.load(name) == nil }) {
		return nil
	}
	if c.classes.InJDK(class.Name) {
		return c.jdkMakers(t, class)
	}
	own := slices.Contains(c.subject, class)
	var makers []*Action
	if c.visible(class.Name) {
		makers = c.wire(t, class, c.constructors(t, class))
		if len(makers) == 0 || own && c.space.options.MaxCalls > 0 || class.Flags.Has(classfile.Enum) {
			makers = append(makers, c.factories(t, class)...)
		} else {
			makers = append(makers, c.constants(t, class)...)
		}
	}
	if class.Flags.Has(classfile.Enum) {
		return makers
	}
	direct := len(makers) > 0
	if !direct || own && c.space.options.MaxCalls > 0 {
		makers = append(makers, c.builders(t, class)...)
	}
	if nesting, ok := class.Nesting(); ok && !direct && nesting.Outer != "" && c.visible(nesting.Outer) {
		outer := c.load(nesting.Outer)
		makers = slices.Concat(makers, c.factories(t, outer), c.products(t, outer))
	}
	if class.Flags.Has(classfile.Abstract) {
		makers = append(makers, c.subtypes(t, slices.Concat(c.usage.tested, c.family(class.Name).subclassesOf(class)))...)
	}
	if !direct {
		makers = append(makers, c.distantFactories(t, class)...)
	}
	if own && c.space.options.MaxCalls > 0 {
		makers = append(makers, c.products(t, class)...)
	}
	// A concrete collaborator may be unable to work in a test.
	if c.space.options.Mockito && !own && !class.Flags.Has(classfile.Abstract) && (len(makers) == 0 || c.isCollaborator(class)) {
		makers = append(makers, c.doubles(t, class, "")...)
	}
	if !class.Flags.Has(classfile.Abstract) {
		return makers
	}
	// A lambda reads better than someone else's implementation. A larger stub sinks when makers are ranked.
	return append(c.stubs(t, class, len(makers) == 0 || own), makers...)
}

func (f *family) subclassesOf(class *classfile.Class) []*generic {
	var types []*generic
	for _, name := range nearest(f.subclasses[class.Name], class.Name) {
		types = append(types, classType(name))
	}
	return types
}

// constructors lists a class's constructors, the simplest first.
func (c *catalog) constructors(t *Type, class *classfile.Class) []*Action {
	var actions []*Action
	for _, m := range class.Methods {
		if m.Name == "<init>" && !class.Flags.Has(classfile.Abstract) && c.mayUse(class, m) {
			actions = appendAction(actions, c.call(t.generic, member{class, m}, binding{}))
		}
	}
	slices.SortStableFunc(actions, func(a, b *Action) int { return len(a.params) - len(b.params) })
	return actions
}

// mayUse reports whether an input may be built with a method. Another class's
// package-private members trust their callers, so they would build broken objects:
// those serve only if the class has no public way to be made.
func (c *catalog) mayUse(class *classfile.Class, m *classfile.Method) bool {
	if !c.accessible(class.Name, m.Flags) || isGenerated(m) || c.isForbidden(class.Name, m) || c.isForeign(class.Name, m) {
		return false
	}
	if !c.classes.InJDK(class.Name) {
		return m.Flags.Has(classfile.Public) || slices.Contains(c.subject, class) || !hasPublicMaker(class)
	}
	params, _, err := classfile.ParseDescriptor(m.Desc)
	return err == nil && !slices.ContainsFunc(params, func(p string) bool { return len(p) > 1 && p != testcase.StringType })
}

func hasPublicMaker(class *classfile.Class) bool {
	return class.Flags.Has(classfile.Public) && slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
		return m.Flags.Has(classfile.Public) && (m.Name == "<init>" || m.Flags.Has(classfile.Static))
	})
}

func appendAction(actions []*Action, a *Action) []*Action {
	if a == nil {
		return actions
	}
	return append(actions, a)
}

// gives binds variables so that a declared type suits t, and reports whether it can.
func (c *catalog) gives(declared *generic, t *Type, b binding) bool {
	if declared == nil || declared.class() == "" || !c.extends(declared.class(), t.class()) {
		return false
	}
	seen := c.as(declared, t.class())
	return seen != nil && b.match(seen, t.generic)
}

// factories lists a class's constants and static methods that give a t.
func (c *catalog) factories(t *Type, class *classfile.Class) []*Action {
	var actions []*Action
	for _, m := range class.Methods {
		if !m.Flags.Has(classfile.Static) || !c.mayUse(class, m) || class.Flags.Has(classfile.Enum) && class.Name == t.class() {
			continue
		}
		if b := (binding{}); c.gives(methodDeclaration(m).result, t, b) {
			actions = appendAction(actions, c.call(classType(class.Name), member{class, m}, b))
		}
	}
	slices.SortStableFunc(actions, func(a, b *Action) int { return len(a.params) - len(b.params) })
	if !slices.Contains(c.subject, class) {
		actions = actions[:min(len(actions), maxFactories)]
	}
	return append(c.constants(t, class), actions...)
}

func (c *catalog) constants(t *Type, class *classfile.Class) []*Action {
	var actions []*Action
	for _, f := range class.Fields {
		const constant = classfile.Static | classfile.Final
		if f.Flags&(constant|classfile.Synthetic) == constant && c.accessible(class.Name, f.Flags) && c.gives(fieldType(f), t, binding{}) {
			actions = append(actions, c.constant(class, f))
		}
	}
	return actions
}

func (c *catalog) constant(class *classfile.Class, f *classfile.Field) *Action {
	field := testcase.Member{Class: class.Name, Name: f.Name, Desc: f.Desc, Static: true}
	return c.newAction(Action{kind: testcase.GetField, member: field, enum: f.Flags.Has(classfile.Enum)})
}

// products lists the instance methods of a class that give a t: a builder's build, or an immutable value's withX.
func (c *catalog) products(t *Type, class *classfile.Class) []*Action {
	var actions []*Action
	for _, m := range c.methods(class.Name) {
		if c.classes.InJDK(m.owner.Name) || !c.mayUse(m.owner, m.Method) {
			continue
		}
		d, b := methodDeclaration(m.Method), binding{}
		owner := c.as(c.variables(class), m.owner.Name)
		if d.result == nil || owner == nil || !c.gives(c.bindingOf(owner).bind(d.result), t, b) {
			continue
		}
		// A method that changes its receiver and returns it is a mutator.
		if class.Name == t.class() && m.Code != nil && !c.purity.isPure(m.owner, m.Method) && returnsThis(m.Method) {
			continue
		}
		if self := c.instantiate(class, b); self != nil {
			actions = appendAction(actions, c.call(self, m, b))
		}
	}
	return actions
}

// builders lists the ways to get a t from the classes nested in its own, or from one named as its builder.
func (c *catalog) builders(t *Type, class *classfile.Class) []*Action {
	names := []string{class.Name + "Builder"}
	for _, inner := range class.InnerClasses {
		if inner.Outer == class.Name {
			names = append(names, inner.Name)
		}
	}
	var actions []*Action
	for _, name := range names {
		if c.visible(name) && !c.extends(name, class.Name) {
			actions = append(actions, c.products(t, c.load(name))...)
		}
	}
	return actions
}

// distantFactories lists the factories and constants of a type that are in other classes.
func (c *catalog) distantFactories(t *Type, class *classfile.Class) []*Action {
	nesting, _ := class.Nesting()
	var actions []*Action
	for _, name := range nearest(c.family(class.Name).sources[class.Name], class.Name) {
		if len(actions) < maxFactories && name != class.Name && name != nesting.Outer && c.visible(name) {
			actions = append(actions, c.factories(t, c.load(name))...)
		}
	}
	return actions[:min(len(actions), 2*maxFactories)]
}

// subtypes lists those of some types that can stand for t. Classes that the subject tests for come first, and do not count toward the limit.
func (c *catalog) subtypes(t *Type, candidates []*generic) []*Action {
	var actions []*Action
	var seen []string
	others := 0
	hasPublic := slices.ContainsFunc(candidates, func(g *generic) bool {
		class := c.load(g.class())
		return class != nil && class.Name != t.class() && hasPublicMaker(class) && c.extends(class.Name, t.class())
	})
	for _, g := range candidates {
		tested := slices.Contains(c.usage.tested, g)
		if g.desc == t.desc || slices.Contains(seen, g.erasure()) || !tested && others == maxSubtypes || len(actions) == maxTested {
			continue
		}
		seen = append(seen, g.erasure())
		class, b := c.load(g.class()), binding{}
		switch {
		case !c.nameable(g):
			continue
		case class == nil:
			if t.desc != objectDesc {
				continue
			}
		case !tested && class.Flags.Has(classfile.Abstract) && !hasPublicMaker(class) && !c.classes.InJDK(class.Name),
			!tested && !class.Flags.Has(classfile.Public) && hasPublic && !slices.Contains(c.subject, class),
			!c.gives(c.variables(class), t, b):
			continue
		default:
			if g = c.instantiate(class, b); g == nil {
				continue
			}
		}
		if actions = append(actions, c.subtype(g)); !tested {
			others++
		}
	}
	return actions
}

// jdkMakers follows a recipe, if there is one. Otherwise it uses constructors and factories of plain values.
func (c *catalog) jdkMakers(t *Type, class *classfile.Class) []*Action {
	makers, hasRecipe := c.recipeMakers(t, class)
	switch {
	case class.Name == "java/lang/Class":
		return c.classLiterals(t)
	case !c.visible(class.Name):
		return nil
	case class.Flags.Has(classfile.Enum):
		return c.constants(t, class)
	case !hasRecipe && (isValueClass(class.Name) || c.extends(class.Name, "java/lang/Throwable")):
		if makers = c.constructors(t, class); len(makers) == 0 {
			makers = c.factories(t, class)
		}
	}
	if class.Name != objectClass && !class.Flags.Has(classfile.Abstract) {
		return makers
	}
	candidates := slices.Clone(c.usage.tested)
	if !hasRecipe || class.Name == objectClass {
		candidates = append(candidates, classType(integerClass), classType(stringClass))
	}
	candidates = append(candidates, classType(c.subject[0].Name))
	for _, a := range makers {
		if a.isSubtype() {
			candidates = slices.DeleteFunc(candidates, func(g *generic) bool { return g.desc == a.params[0].desc })
		}
	}
	makers = append(makers, c.subtypes(t, candidates)...)
	if class.Flags.Has(classfile.Abstract) && c.wantsStub(class, hasRecipe) {
		makers = append(makers, c.stubs(t, class, len(makers) == 0)...)
	}
	return makers
}

// isValueClass reports whether a JDK class is one that a test may make without touching the outside world.
func isValueClass(name string) bool {
	if base, ok := strings.CutPrefix(name, "java/lang/"); ok {
		return strings.HasPrefix(base, "String") || base == "StackTraceElement"
	}
	return name != "java/util/Timer" && name != "java/util/Formatter" &&
		slices.Contains([]string{"java/util", "java/math", "java/time", "java/text", "java/util/concurrent/atomic"}, path.Dir(name))
}

// classLiterals lists the classes that a Class<T> can be: T itself, or a sample for Class<?>.
func (c *catalog) classLiterals(t *Type) []*Action {
	types := []*generic{t.args[0]}
	if t.args[0].class() == "java/lang/Enum" {
		types[0] = classType("java/time/DayOfWeek")
	}
	if t.args[0].desc == objectDesc {
		for _, desc := range []string{"I", "Z", "D", "J", "[I", "[Ljava/lang/String;", testcase.StringType} {
			types = append(types, erasedType(desc))
		}
		for _, name := range []string{integerClass, "java/lang/Number", "java/util/List", "java/util/Map$Entry", "java/time/DayOfWeek", c.subject[0].Name} {
			types = append(types, classType(name))
		}
		for _, name := range c.usage.named[:min(len(c.usage.named), maxTested)] {
			types = append(types, namedType(name))
		}
	}
	var actions []*Action
	for _, g := range types {
		field := testcase.Member{Class: g.erasure(), Name: testcase.ClassLiteral, Desc: t.desc, Static: true}
		if c.nameable(g) && !slices.ContainsFunc(actions, func(a *Action) bool { return a.member == field }) {
			actions = append(actions, c.newAction(Action{kind: testcase.GetField, member: field}))
		}
	}
	return actions
}
