package input

import (
	"math"
	"path"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/testcase"
)

const (
	objectClass  = "java/lang/Object"
	stringClass  = "java/lang/String"
	integerClass = "java/lang/Integer"
	// maxObjectTypes keeps a large library from drawing all its classes into one Space.
	maxObjectTypes = 400
)

// A catalog works out how to make a value of each type that a Space needs.
type catalog struct {
	*Library
	space   *Space
	subject []*classfile.Class
	// hidden lists the classes of the subject that a test cannot name.
	hidden []*classfile.Class
	usage  usage
	// home is the tests' package, as a directory.
	home    string
	access  *classpath.Access
	types   map[string]*Type
	objects []*Type // in order of discovery, so that the nearest types are filled first
	// views are object types that are not shared, such as a stub's replies, and come with their makers.
	views   []*Type
	results map[*Action]*generic
}

func newCatalog(space *Space, library *Library, subject []*classfile.Class) *catalog {
	c := &catalog{
		Library: library, space: space, subject: subject, access: library.classes.AccessFrom(subject[0].Name),
		home:  path.Clean(strings.ReplaceAll(space.options.Package, ".", "/")),
		types: map[string]*Type{}, results: map[*Action]*generic{},
	}
	c.usage = newUsage(subject)
	// What it inherits calls its collaborators too.
	for _, name := range c.ancestry(subject[0].Name)[1:] {
		if parent := c.load(name); parent != nil && !c.classes.InJDK(name) && space.options.Mockito {
			c.usage.addSites(parent)
		}
	}
	c.hidden = slices.DeleteFunc(slices.Clone(subject), func(class *classfile.Class) bool { return c.visible(class.Name) })
	return c
}

// collaborators lists a few of the user's classes that the subject extends or calls.
func (c *catalog) collaborators() []*classfile.Class {
	const most = 12
	var classes []*classfile.Class
	for _, name := range slices.Concat(c.ancestry(c.subject[0].Name), c.usage.collaborators) {
		if len(classes) < most && name[0] != '[' && !c.classes.InJDK(name) {
			if class := c.load(name); class != nil && !slices.Contains(c.subject, class) && !slices.Contains(classes, class) {
				classes = append(classes, class)
			}
		}
	}
	return classes
}

func (c *catalog) accessible(class string, flags classfile.Flags) bool {
	return flags.Has(classfile.Public) || !flags.Has(classfile.Private) && path.Dir(class) == c.home
}

// visible reports whether a test can name a class.
func (c *catalog) visible(name string) bool {
	for range 64 { // A malformed class could enclose itself.
		class := c.load(name)
		if class == nil || class.Flags.Has(classfile.Synthetic) || !c.classes.Exported(name) || !c.access.MayName(name) || path.Dir(name) == "." && c.home != "." {
			return false
		}
		nesting, nested := class.Nesting()
		if !nested {
			return c.accessible(name, class.Flags)
		}
		if nesting.Outer == "" || !c.accessible(name, nesting.Flags) {
			return false
		}
		name = nesting.Outer
	}
	return false
}

func (c *catalog) nameable(g *generic) bool {
	if g.desc == "[" {
		return c.nameable(g.args[0])
	}
	return len(g.desc) == 1 || c.visible(g.class())
}

func (c *catalog) typeOf(g *generic) *Type {
	g = g.closed(0)
	if class := c.load(g.class()); class != nil && len(g.args) == 0 {
		g = c.instantiate(class, binding{}) // A raw type takes the usual arguments.
	}
	key := g.String()
	if t := c.types[key]; t != nil {
		return t
	}
	t := &Type{generic: g, desc: g.erasure()}
	t.base, c.types[key] = t, t
	switch desc := t.desc; {
	case len(desc) == 1:
		t.kind, t.primitive = primitive, desc[0]
	case desc == testcase.StringType:
		t.kind, t.primitive = text, 'C'
	case testcase.Unbox(desc) != 0:
		t.kind, t.primitive = box, testcase.Unbox(desc)
	case len(desc) == 2:
		t.kind, t.primitive = numbers, desc[1]
	case desc[0] == '[' && c.nameable(g):
		t.kind, t.element = elements, c.typeOf(g.args[0])
	default:
		t.kind, c.objects = object, append(c.objects, t)
	}
	if t.kind != object {
		t.addSamples(c.space.options.Steering.Values[t.desc])
	}
	return t
}

// required returns a type without null.
func (c *catalog) required(g *generic) *Type {
	base := c.typeOf(g)
	key := "!" + base.String()
	if c.types[key] == nil {
		t := *base
		t.required = true
		c.types[key] = &t
	}
	return c.types[key]
}

// choose binds the type parameters that are still free. It prefers Integer: one
// class for all values keeps them comparable, and numbers suit the solver.
// It reports false if a parameter that was already bound is out of its bounds.
func (c *catalog) choose(params []typeParam, b binding) bool {
	within := func(class string, p typeParam) bool {
		return !slices.ContainsFunc(p.bounds, func(bound *generic) bool {
			bound = b.bind(bound)
			return bound.variable == "" && !c.extends(class, bound.class())
		})
	}
	for _, p := range params {
		if bound := b[p.name]; bound != nil {
			if bound.desc != objectDesc && !within(bound.class(), p) {
				return false
			}
			if bound.desc != objectDesc || within(objectClass, p) {
				continue
			}
		}
		candidates := []string{integerClass, stringClass, "java/lang/RuntimeException", "java/lang/StringBuilder", "java/time/DayOfWeek"}
		switch i := slices.IndexFunc(candidates, func(class string) bool { return within(class, p) }); {
		case len(p.bounds) > 0 && b[p.bounds[0].variable] != nil:
			b[p.name] = b[p.bounds[0].variable]
		case i >= 0:
			b[p.name] = classType(candidates[i])
		default:
			delete(b, p.name)
			b[p.name] = b.bind(p.bounds[0])
		}
	}
	for _, p := range params {
		b[p.name] = b.bind(b[p.name]).closed(1) // A bound may name a later parameter.
	}
	return true
}

// instantiate returns a class's type, with arguments chosen for the variables that b leaves free.
// It returns nil if those that b binds do not suit the class.
func (c *catalog) instantiate(class *classfile.Class, b binding) *generic {
	if !c.choose(c.declaration(class).typeParams, b) {
		return nil
	}
	return b.bind(c.variables(class))
}

func (c *catalog) newAction(a Action) *Action {
	a.id = c.space.actions
	c.space.actions++
	return &a
}

func (c *catalog) subtype(g *generic) *Action {
	return c.newAction(Action{params: []*Type{c.required(g)}})
}

// params returns the types of a method's parameters and result, as a member of self.
// The binding may already hold some of the method's own type variables.
func (c *catalog) params(self *generic, m member, b binding) (params []*Type, result *generic) {
	d := methodDeclaration(m.Method)
	if owner := c.as(self, m.owner.Name); owner != nil && !m.Flags.Has(classfile.Static) {
		for name, g := range c.bindingOf(owner) {
			if !slices.ContainsFunc(d.typeParams, func(p typeParam) bool { return p.name == name }) {
				b[name] = g
			}
		}
	}
	if d.result == nil || !c.choose(d.typeParams, b) {
		return nil, nil
	}
	erased, erasedResult, _ := classfile.ParseDescriptor(m.Desc) // It has been read once already.
	// A variable of an enclosing class or a raw type is unbound, and then only the erasure is known.
	resolve := func(g *generic, desc string) *generic {
		g = b.bind(g).closed(0)
		if strings.TrimLeft(g.erasure(), "[") == objectDesc {
			return erasedType(desc)
		}
		return g
	}
	for i, p := range d.types {
		params = append(params, c.typeOf(resolve(p, erased[i])))
	}
	return params, resolve(d.result, erasedResult)
}

// call returns the action for a method or constructor of self, or nil if there is none.
func (c *catalog) call(self *generic, m member, b binding) *Action {
	params, result := c.params(self, m, b)
	if result == nil {
		return nil
	}
	c.steer(m, params)
	static := m.Flags.Has(classfile.Static)
	a := Action{kind: testcase.Call, member: testcase.Member{Class: self.class(), Name: m.Name, Desc: m.Desc, Static: static}, params: params, names: m.ParamNames()}
	switch {
	case m.Name == "<init>":
		a.kind, result = testcase.New, self
		if nesting, ok := m.owner.Nesting(); ok && !nesting.Flags.Has(classfile.Static) && len(params) > 0 {
			a.params[0] = c.required(classType(nesting.Outer))
		}
	case !static:
		a.receiver, a.params = true, append([]*Type{c.required(self)}, params...)
	}
	if len(result.args) > 0 && result.desc != "[" {
		a.signature = result.String()
	}
	a.aliases = make([][]int, len(a.params))
	for i, p := range a.params {
		for j, earlier := range a.params[:i] {
			if c.mayAlias(p, earlier) {
				a.aliases[i] = append(a.aliases[i], j)
			}
		}
	}
	action := c.newAction(a)
	c.results[action] = result
	return action
}

func (c *catalog) mayAlias(t, earlier *Type) bool {
	if t.required && !earlier.required {
		return false // It might share a null.
	}
	if t.kind < numbers || earlier.kind < numbers {
		return false // The identity of a string or a box is not ours to choose.
	}
	if class := c.load(earlier.class()); class != nil && class.Flags.Has(classfile.Enum) {
		return false
	}
	if t.base == earlier.base || t.desc == objectDesc {
		return true
	}
	seen := c.as(earlier.generic, t.class())
	return t.kind == object && earlier.kind == object && seen != nil && binding{}.match(seen, t.generic)
}

// finish fills in every object type that the targets have named, and those that these name.
func (c *catalog) finish() {
	for i := 0; i < min(len(c.objects), maxObjectTypes); i++ {
		t := c.objects[i]
		if class := c.load(t.class()); class != nil {
			t.makers, t.mutators = c.steeredMakers(t, class), c.mutators(t, class)
		}
	}
	all := slices.Concat(c.objects, c.views)
	measure(all)
	for _, t := range c.types {
		if t.lenient && t.kind == object && t.base.height == unmakeable {
			t.required = false
		}
	}
	measure(all)
	impossible := func(a *Action) bool { return a.height() >= unmakeable }
	for _, t := range all {
		t.makers, t.mutators = slices.DeleteFunc(t.makers, impossible), slices.DeleteFunc(t.mutators, impossible)
		slices.SortStableFunc(t.makers, func(a, b *Action) int { return a.height() - b.height() })
		for t.grounded < len(t.makers) && t.makers[t.grounded].height() == t.height {
			t.grounded++
		}
	}
	for _, t := range c.types {
		if required := t.required; t != t.base {
			*t = *t.base
			t.required = required
		}
	}
}

// measure gives each type its height.
func measure(all []*Type) {
	for _, t := range all {
		t.height = unmakeable
	}
	for changed := true; changed; {
		changed = false
		for _, t := range all {
			for _, a := range t.makers {
				if h := a.height(); h < t.height {
					t.height, changed = h, true
				}
			}
		}
	}
}

const unmakeable = math.MaxInt32

// height ranks makers by how much a test must write for them: one more than their arguments must nest.
func (a *Action) height() int {
	height := 0
	for _, p := range a.params {
		if p.required && p.kind == object {
			height = max(height, p.base.height)
		}
	}
	switch {
	case a.isSubtype():
		height = max(height, 1)
	case a.kind == testcase.Mock:
		height += 2
	case len(a.abstract) > 1 || a.overrides:
		height += 3
	default:
		height++
	}
	return min(height, unmakeable)
}

func (t *Type) isImpossible() bool { return t.required && t.kind == object && len(t.makers) == 0 }
