package change

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatype"
)

// A graph has the classes of both versions under their shared names. It grows as questions need it.
type graph struct {
	files    classpath.Difference
	versions [2]*version
	classes  map[string]*class
	indexed  bool // whether the classes know their subtypes
	walks    int  // numbers the walks, which mark what they have seen with their number
}

// A class is both versions of one.
type class struct {
	name  string
	files [2]*classfile.Class // nil on a side that lacks it
	// opaque says that its code cannot lead to an edit other than by calling back.
	opaque, differs  bool
	compared, edited bool     // see [graph.isEdited]
	edit             *Edit    // of its supertypes
	supers           []*class // itself, its superclasses, and then its interfaces
	subtypes         []*class // itself, and those near the change that a caller of both versions can have

	methods   []*method
	declared  map[key]*method
	fields    map[key]*field
	sites     map[key]*site
	writers   map[*field][]*method
	callbacks []*method
	state     classState
}

func (c *class) file() *classfile.Class { return cmp.Or(c.files[after], c.files[before]) }

// A method is both versions of one.
type method struct {
	class *class
	key
	files [2]*classfile.Method
	// body is nil until [graph.read] has filled it.
	*body
	seen, entered int
}

func (m *method) file() *classfile.Method { return cmp.Or(m.files[after], m.files[before]) }

func (m *method) inBoth() bool { return m.files[before] != nil && m.files[after] != nil }

func (m *method) is(flags classfile.Flags) bool { return m.file().Flags&flags != 0 }

// A field is both versions of one.
type field struct {
	class  *class
	static bool
	edit   *Edit
	types  []*class // its own, and its type arguments
	// holds has the kinds of mutable objects among those, as [kindOf] names them.
	holds []string
	seen  int
}

// A site stands for all the virtual calls of one method on one type. Without a key, it stands for code that is not
// read and is handed an object of the type.
type site struct {
	class *class
	key
	targets map[*class][]*method
	seen    int
}

func (g *graph) class(name string) *class {
	if c := g.classes[name]; c != nil {
		return c
	}
	c := &class{name: name, differs: g.versions[after].differs(name), fields: map[key]*field{}, sites: map[key]*site{}}
	g.classes[name] = c
	c.files[after] = g.versions[after].find(name)
	c.files[before] = c.files[after]
	if c.differs {
		c.files[before] = g.versions[before].find(name)
	}
	_, isNear := slices.BinarySearch(g.files.Neighbours, name)
	// A library cannot name the classes of a directory, but it can those of another library.
	c.opaque = c.file() == nil || g.versions[after].path.InJDK(name) || !c.differs && !isNear && !g.files.InJar
	c.supers, c.subtypes = []*class{c}, []*class{c}
	if c.file() != nil {
		g.link(c)
	}
	return c
}

// link finds the supertypes of a class.
func (g *graph) link(c *class) {
	var names [2][]string
	for side, v := range g.versions {
		if c.files[side] != nil && (side == after || !c.opaque) {
			names[side] = javatype.Supertypes(c.files[side].Name, v.load)[1:]
		}
	}
	gone := without(names[before], names[after])
	if was := c.files[before]; was != nil && !c.opaque && (len(gone) > 0 || len(names[before]) != len(names[after])) {
		c.edit = &Edit{Member: Member{Class: c.file().Name}, Was: Member{Class: was.Name}}
	}
	var interfaces []*class
	for _, name := range append(names[after], gone...) {
		if super := g.class(g.versions[after].className(name)); super.file() != nil && super.file().Flags.Has(classfile.Interface) {
			interfaces = append(interfaces, super)
		} else {
			c.supers = append(c.supers, super)
		}
	}
	// An interface has more supertypes than any that it extends, so its default methods come first.
	slices.SortStableFunc(interfaces, func(a, b *class) int { return len(b.supers) - len(a.supers) })
	c.supers = append(c.supers, interfaces...)
}

// subtypesOf leaves out those of an opaque type, since nearly every class is an Object or a Serializable.
func (g *graph) subtypesOf(c *class) []*class {
	if !g.indexed && !c.opaque && !c.file().Flags.Has(classfile.Final) {
		g.indexed = true
		for _, name := range g.files.Neighbours {
			sub := g.class(g.versions[after].className(name))
			for _, super := range sub.supers[1:] {
				if !super.opaque && sub.files[before] != nil {
					super.subtypes = append(super.subtypes, sub)
				}
			}
		}
	}
	return c.subtypes
}

// methodsOf returns the methods that either version of a class declares.
func (g *graph) methodsOf(c *class) []*method {
	if c.declared != nil {
		return c.methods
	}
	c.declared = map[key]*method{}
	for _, side := range []int{after, before} {
		if c.files[side] == nil {
			continue
		}
		for _, file := range c.files[side].Methods {
			k := g.versions[side].memberKey(c.files[side].Name, file.Name, file.Desc)
			if c.declared[k] == nil {
				c.declared[k] = &method{class: c, key: k}
				c.methods = append(c.methods, c.declared[k])
			}
			c.declared[k].files[side] = file
		}
	}
	return c.methods
}

// resolve returns the method that a call selects in a class. There are more if the versions select different ones.
func (g *graph) resolve(c *class, k key) (found []*method) {
	for _, super := range c.supers {
		g.methodsOf(super)
		m := super.declared[k]
		add(&found, m)
		if strings.HasPrefix(k.name, "<") || m != nil && m.inBoth() && !m.is(classfile.Abstract) {
			break
		}
	}
	return found
}

// dispatch returns the methods that a site may run on an object of a class.
func (g *graph) dispatch(s *site, c *class) []*method {
	targets, ok := s.targets[c]
	if ok {
		return targets
	}
	targets = g.resolve(c, s.key)
	// An inherited method that is not read, such as AbstractList.contains, may call any that the class overrides.
	if last := len(targets) - 1; s.key == (key{}) || last >= 0 && targets[last].class.opaque && targets[last].class.name != object {
		targets = slices.Concat(targets, g.callbacks(c))
	}
	s.targets[c] = slices.DeleteFunc(targets, func(m *method) bool { return m.class.opaque })
	return s.targets[c]
}

func (c *class) site(k key) *site {
	if c.sites[k] == nil {
		c.sites[k] = &site{class: c, key: k, targets: map[*class][]*method{}}
	}
	return c.sites[k]
}

// field returns the field that one version's code refers to, or nil if it is not the user's.
func (g *graph) field(side int, ref classfile.Member) *field {
	v := g.versions[side]
	k := v.memberKey(ref.Class, ref.Name, ref.Desc)
	for _, c := range g.class(v.className(ref.Class)).supers {
		if c.opaque {
			continue
		}
		if _, known := c.fields[k]; !known {
			c.fields[k] = g.declaredField(c, k)
		}
		if f := c.fields[k]; f != nil {
			return f
		}
	}
	return nil
}

func (g *graph) declaredField(c *class, k key) (f *field) {
	var members [2]Member
	var values [2]string
	for side, v := range g.versions {
		if c.files[side] == nil {
			continue
		}
		for _, file := range c.files[side].Fields {
			if v.memberKey(c.files[side].Name, file.Name, file.Desc) == k {
				members[side], values[side] = Member{c.files[side].Name, file.Name, file.Desc}, v.constant(c.files[side], file.Constant, 0)
				f = &field{class: c, static: file.Flags.Has(classfile.Static), types: g.typesIn(cmp.Or(file.Signature, file.Desc))}
			}
		}
	}
	if f == nil {
		return nil
	}
	if values[before] != values[after] && members[before].Name != "" {
		f.edit = &Edit{Member: cmp.Or(members[after], members[before]), Was: members[before]}
	}
	if strings.HasPrefix(k.desc, arrays) {
		f.holds = []string{arrays}
	}
	for _, t := range f.types {
		f.holds = append(f.holds, kindOf(t.name))
	}
	return f
}

// typesIn returns the classes that a descriptor or a generic signature names.
func (g *graph) typesIn(signature string) (types []*class) {
	for name := range classfile.ClassesIn(signature) {
		types = append(types, g.class(g.versions[after].className(name)))
	}
	return types
}
