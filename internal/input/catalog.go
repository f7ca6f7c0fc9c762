package input

import (
	"path"
	"slices"
	"strings"

	"clew/internal/classfile"
	"clew/internal/testcase"
)

const (
	objectClass = "java/lang/Object"
	// maxObjectTypes keeps a large library from drawing all its classes into one Space.
	maxObjectTypes = 300
	maxSubtypes    = 12
)

// A catalog works out how to make a value of each type that a Space needs.
type catalog struct {
	space   *Space
	classes Classes
	subject []*classfile.Class
	// home is the tests' package, as a directory.
	home    string
	types   map[string]*Type
	objects []*Type // in order of discovery, so that the nearest types are filled first
	purity  purity
}

func newCatalog(space *Space, classes Classes, subject []*classfile.Class) *catalog {
	return &catalog{
		space: space, classes: classes, subject: subject, types: map[string]*Type{},
		home:   path.Clean(strings.ReplaceAll(space.options.Package, ".", "/")),
		purity: purity{classes: classes, known: map[*classfile.Method]bool{}},
	}
}

func (c *catalog) load(name string) *classfile.Class {
	class, err := c.classes.Load(name)
	if err != nil {
		return nil // The interpreter reports it, if a path needs the class.
	}
	return class
}

func (c *catalog) accessible(class string, flags classfile.Flags) bool {
	return flags.Has(classfile.Public) || !flags.Has(classfile.Private) && path.Dir(class) == c.home
}

// visible reports whether a test can name a class.
func (c *catalog) visible(name string) bool {
	for range 64 { // A malformed class could enclose itself.
		class := c.load(name)
		if class == nil || !c.classes.Exported(name) || path.Dir(name) == "." && c.home != "." {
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

func (c *catalog) typeOf(desc string) *Type {
	if t := c.types[desc]; t != nil {
		return t
	}
	t := &Type{desc: desc}
	c.types[desc] = t
	switch {
	case len(desc) == 1:
		t.kind, t.primitive = primitive, desc[0]
	case desc == testcase.StringType:
		t.kind, t.primitive = text, 'C'
	case testcase.Unbox(desc) != 0:
		t.kind, t.primitive = box, testcase.Unbox(desc)
	case len(desc) == 2:
		t.kind, t.primitive = numbers, desc[1]
	case desc[0] == '[' && c.nameable(desc):
		t.kind, t.element = elements, c.typeOf(desc[1:])
	default:
		t.kind = object
		if desc[0] == 'L' {
			c.objects = append(c.objects, t)
		}
	}
	return t
}

func (c *catalog) nameable(desc string) bool {
	desc = strings.TrimLeft(desc, "[")
	return len(desc) == 1 || c.visible(className(desc))
}

func className(desc string) string { return desc[1 : len(desc)-1] }

// required returns the type of a class's instances, without null.
func (c *catalog) required(class string) *Type {
	key := "!" + class
	if c.types[key] == nil {
		t := *c.typeOf("L" + class + ";")
		t.required = true
		c.types[key] = &t
	}
	return c.types[key]
}

// typeVariable returns the type for a parameter such as T, erased to desc. All
// its values are of one class, or they would not be comparable with each other.
func (c *catalog) typeVariable(desc string) *Type {
	key := "T" + desc
	if c.types[key] != nil {
		return c.types[key]
	}
	t := c.typeOf(desc)
	switch {
	case t.kind == elements && c.typeVariable(desc[1:]) != t.element:
		t = &Type{desc: desc, kind: elements, element: c.typeVariable(desc[1:])}
	case t.kind == object && desc[0] == 'L' && c.extends("java/lang/Integer", className(desc)):
		t = &Type{desc: desc, kind: object, makers: []*Action{c.subtype("java/lang/Integer")}}
	}
	c.types[key] = t
	return t
}

func (c *catalog) newAction(a Action) *Action {
	a.id = c.space.actions
	c.space.actions++
	return &a
}

func (c *catalog) subtype(class string) *Action {
	return c.newAction(Action{params: []*Type{c.required(class)}})
}

// call returns the action for a method or constructor, or nil if its descriptor is malformed.
func (c *catalog) call(class *classfile.Class, m *classfile.Method) *Action {
	params, _, err := classfile.ParseDescriptor(m.Desc)
	if err != nil {
		return nil
	}
	a := Action{
		kind:   testcase.Call,
		member: testcase.Member{Class: class.Name, Name: m.Name, Desc: m.Desc, Static: m.Flags.Has(classfile.Static)},
	}
	for _, p := range params {
		if m.Signature != "" {
			a.params = append(a.params, c.typeVariable(p))
		} else {
			a.params = append(a.params, c.typeOf(p))
		}
	}
	if m.Name == "<init>" {
		a.kind = testcase.New
		if nesting, ok := class.Nesting(); ok && !nesting.Flags.Has(classfile.Static) && len(params) > 0 {
			a.params[0] = c.required(nesting.Outer)
		}
	}
	return c.newAction(a)
}

// finish fills in every object type that the targets have named, and those that these name.
func (c *catalog) finish() {
	for i := 0; i < min(len(c.objects), maxObjectTypes); i++ {
		t := c.objects[i]
		class := c.load(className(t.desc))
		if class == nil {
			continue
		}
		if c.visible(class.Name) {
			t.makers, t.mutators = c.makers(class), c.mutators(class)
		}
		if class.Name == objectClass || class.Flags.Has(classfile.Abstract) && !class.Flags.Has(classfile.Enum) {
			for _, name := range c.subtypes(class) {
				t.makers = append(t.makers, c.subtype(name))
			}
		}
	}
	for key, t := range c.types {
		if key[0] == '!' {
			plain := c.types[t.desc]
			t.makers, t.mutators = plain.makers, plain.mutators
		}
	}
	c.prune()
}

// prune drops the makers that need an instance which nothing can make.
func (c *catalog) prune() {
	for changed := true; changed; {
		changed = false
		for _, t := range c.types {
			broken := func(a *Action) bool {
				return slices.ContainsFunc(a.params, func(p *Type) bool { return p.required && p.kind == object && len(p.makers) == 0 })
			}
			if slices.ContainsFunc(t.makers, broken) {
				t.makers, changed = slices.DeleteFunc(slices.Clone(t.makers), broken), true
			}
		}
	}
}

// makers lists a class's constructors, simplest first, then its static factories and constants.
func (c *catalog) makers(class *classfile.Class) []*Action {
	inJDK, desc := c.classes.InJDK(class.Name), "L"+class.Name+";"
	if inJDK && !isValueClass(class.Name) {
		return nil
	}
	var constructors, others []*Action
	for _, m := range class.Methods {
		if !c.accessible(class.Name, m.Flags) || isGenerated(m) || inJDK && !hasPlainParams(m) {
			continue
		}
		constructor := m.Name == "<init>" && !class.Flags.Has(classfile.Abstract)
		factory := m.Flags.Has(classfile.Static) && strings.HasSuffix(m.Desc, ")"+desc) && !class.Flags.Has(classfile.Enum)
		if constructor {
			constructors = append(constructors, c.call(class, m))
		} else if factory {
			others = append(others, c.call(class, m))
		}
	}
	constructors = slices.DeleteFunc(constructors, isNil)
	slices.SortStableFunc(constructors, func(a, b *Action) int { return len(a.params) - len(b.params) })
	if len(constructors) > 0 {
		others = nil // They would only widen the search.
	}
	for _, f := range class.Fields {
		if f.Desc == desc && f.Flags.Has(classfile.Static) && f.Flags.Has(classfile.Final) && c.accessible(class.Name, f.Flags) {
			member := testcase.Member{Class: class.Name, Name: f.Name, Desc: desc, Static: true}
			others = append(others, c.newAction(Action{kind: testcase.GetField, member: member, enum: f.Flags.Has(classfile.Enum)}))
		}
	}
	return append(constructors, slices.DeleteFunc(others, isNil)...)
}

func isNil(a *Action) bool { return a == nil }

// isValueClass reports whether a JDK class is one that a test may make without touching the outside world.
func isValueClass(name string) bool {
	switch name {
	case "java/lang/Thread", "java/lang/ThreadGroup", "java/lang/Class", "java/lang/ClassLoader", "java/lang/Runtime",
		"java/lang/ProcessBuilder", "java/lang/SecurityManager", "java/util/Timer", "java/util/Formatter":
		return false
	}
	return slices.Contains([]string{"java/lang", "java/util", "java/math", "java/time"}, path.Dir(name))
}

func hasPlainParams(m *classfile.Method) bool {
	params, _, err := classfile.ParseDescriptor(m.Desc)
	return err == nil && !slices.ContainsFunc(params, func(p string) bool { return len(p) > 1 && p != testcase.StringType })
}

// mutators lists the public fields of a user's class, and its methods that may change an instance.
func (c *catalog) mutators(class *classfile.Class) []*Action {
	if c.space.options.MaxCalls == 0 || class.Flags.Has(classfile.Enum) {
		return nil
	}
	var actions []*Action
	stateful := class.Flags.Has(classfile.Abstract)
	seen := map[string]bool{}
	for _, k := range c.lineage(class) {
		for _, f := range k.Fields {
			stateful = stateful || !f.Flags.Has(classfile.Static)
			if f.Flags&(classfile.Public|classfile.Static|classfile.Final) == classfile.Public && !seen[f.Name] {
				member := testcase.Member{Class: class.Name, Name: f.Name, Desc: f.Desc}
				typ := c.typeOf(f.Desc)
				if f.Signature != "" {
					typ = c.typeVariable(f.Desc)
				}
				actions = append(actions, c.newAction(Action{kind: testcase.SetField, member: member, params: []*Type{typ}}))
			}
			seen[f.Name] = true
		}
		for _, m := range k.Methods {
			callable := m.Flags&(classfile.Public|classfile.Static) == classfile.Public && m.Name != "<init>" && m.Code != nil
			if callable && !seen[m.Name+m.Desc] && !isGenerated(m) && !c.purity.isPure(k, m) {
				actions = append(actions, c.call(class, m))
			}
			seen[m.Name+m.Desc] = true
		}
	}
	if !stateful {
		return nil
	}
	return slices.DeleteFunc(actions, isNil)
}

// lineage lists a class and its superclasses, as far as they are the user's.
func (c *catalog) lineage(class *classfile.Class) []*classfile.Class {
	var classes []*classfile.Class
	for class != nil && !c.classes.InJDK(class.Name) && !slices.Contains(classes, class) {
		classes = append(classes, class)
		class = c.load(class.Super)
	}
	return classes
}
