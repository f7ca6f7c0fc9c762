package input

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/platform/parallel"
)

// maxIndexed bounds the classes of one family that a Library reads.
const maxIndexed = 4000

// A Library answers questions about the classes on a classpath. It remembers
// what it has read, so one should serve all the subjects of a run, one at a time.
type Library struct {
	classes      Classes
	declarations map[*classfile.Class]declaration
	ancestors    map[string][]string
	families     map[string]*family
	purity       purity
}

// A family is an index of the user's classes whose packages start alike. The
// implementations and factories of a type are nearly always in its own family.
type family struct {
	// subclasses maps a class to all that extend or implement it.
	subclasses map[string][]string
	// sources maps a class to those with a static method or field of that type.
	sources map[string][]string
}

// NewLibrary returns a library that has read nothing yet.
func NewLibrary(classes Classes) *Library {
	return &Library{
		classes: classes, declarations: map[*classfile.Class]declaration{}, ancestors: map[string][]string{},
		families: map[string]*family{}, purity: purity{classes: classes, known: map[*classfile.Method]bool{}},
	}
}

func (l *Library) load(name string) *classfile.Class {
	if name == "" {
		return nil
	}
	class, err := l.classes.Load(name)
	if err != nil {
		return nil // The interpreter reports it, if a path needs the class.
	}
	return class
}

func (l *Library) declaration(class *classfile.Class) declaration {
	d, ok := l.declarations[class]
	if !ok {
		d = classDeclaration(class)
		l.declarations[class] = d
	}
	return d
}

// ancestry lists a class, its superclasses, and then its interfaces.
func (l *Library) ancestry(name string) []string {
	if names, ok := l.ancestors[name]; ok {
		return names
	}
	names := []string{name}
	for class := l.load(name); class != nil && class.Super != "" && !slices.Contains(names, class.Super); class = l.load(class.Super) {
		names = append(names, class.Super)
	}
	for i := 0; i < len(names); i++ {
		if class := l.load(names[i]); class != nil {
			for _, parent := range class.Interfaces {
				if !slices.Contains(names, parent) {
					names = append(names, parent)
				}
			}
		}
	}
	l.ancestors[name] = names
	return names
}

func (l *Library) extends(name, ancestor string) bool {
	return ancestor == objectClass || slices.Contains(l.ancestry(name), ancestor)
}

// variables returns a class's type with its own type variables as the arguments.
func (l *Library) variables(class *classfile.Class) *generic {
	g := classType(class.Name)
	for _, p := range l.declaration(class).typeParams {
		g.args = append(g.args, &generic{variable: p.name})
	}
	return g
}

// bindingOf gives a class's type variables the arguments of g.
func (l *Library) bindingOf(g *generic) binding {
	b := binding{}
	if class := l.load(g.class()); class != nil {
		for i, p := range l.declaration(class).typeParams {
			if i < len(g.args) {
				b[p.name] = g.args[i]
			}
		}
	}
	return b
}

// as returns g seen as one of its ancestors, with that one's type arguments, or nil if it is no ancestor.
func (l *Library) as(g *generic, ancestor string) *generic {
	for range 64 { // A malformed class could inherit from itself.
		class := l.load(g.class())
		if g.class() == ancestor {
			return g
		}
		if class == nil {
			break
		}
		parents := l.declaration(class).types
		i := slices.IndexFunc(parents, func(p *generic) bool { return l.extends(p.class(), ancestor) })
		if i < 0 {
			break
		}
		if len(g.args) == 0 && len(l.declaration(class).typeParams) > 0 {
			g = classType(parents[i].class()) // The ancestors of a raw type are raw.
		} else {
			g = l.bindingOf(g).bind(parents[i])
		}
	}
	return nil
}

// familyRoot is the first few parts of a class's package.
func familyRoot(class string) string {
	parts := strings.Split(path.Dir(class), "/")
	return strings.Join(parts[:min(len(parts), 4, max(len(parts)-1, 3))], "/")
}

func (l *Library) family(of string) *family {
	root := familyRoot(of)
	if f := l.families[root]; f != nil {
		return f
	}
	f := &family{map[string][]string{}, map[string][]string{}}
	l.families[root] = f
	names := slices.DeleteFunc(slices.Clone(l.classes.Names()), func(name string) bool {
		dir := path.Dir(name)
		return dir != root && !strings.HasPrefix(dir, root+"/")
	})
	names = names[:min(len(names), maxIndexed)]
	// Most of the time goes to unpacking them, which the classpath can do on every core.
	parallel.Share(runtime.GOMAXPROCS(0), len(names), func(_, i int) { l.load(names[i]) })
	for _, name := range names {
		if class := l.load(name); class != nil {
			f.add(class, l.ancestry(name))
		}
	}
	return f
}

func (f *family) add(class *classfile.Class, ancestry []string) {
	for _, ancestor := range ancestry[1:] {
		f.subclasses[ancestor] = append(f.subclasses[ancestor], class.Name)
	}
	source := func(flags classfile.Flags, desc string) {
		desc = desc[strings.IndexByte(desc, ')')+1:]
		if strings.HasPrefix(desc, "L") && flags.Has(classfile.Static) && !flags.Has(classfile.Private) {
			if name := erasedType(desc).class(); !slices.Contains(f.sources[name], class.Name) {
				f.sources[name] = append(f.sources[name], class.Name)
			}
		}
	}
	for _, m := range class.Methods {
		source(m.Flags, m.Desc)
	}
	for _, field := range class.Fields {
		source(field.Flags, field.Desc)
	}
}

// nearest orders classes by how much of their name they share with another's.
func nearest(names []string, to string) []string {
	shared := func(name string) (n int) {
		for n < min(len(name), len(to)) && name[n] == to[n] {
			n++
		}
		return n
	}
	return slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(shared(b), shared(a)) })
}

// A member is a method with the class that declares it.
type member struct {
	owner *classfile.Class
	*classfile.Method
}

// methods lists the instance methods that a class declares or inherits, without those that it overrides.
func (l *Library) methods(name string) []member {
	var all []member
	seen := map[string]int{}
	for _, ancestor := range l.ancestry(name) {
		class := l.load(ancestor)
		if class == nil {
			continue
		}
		for _, m := range class.Methods {
			if m.Flags.Has(classfile.Static) || m.Flags.Has(classfile.Private) || m.Name == "<init>" || isVisibilityBridge(class, m) {
				continue
			}
			key := m.Name + m.Desc[:strings.IndexByte(m.Desc, ')')+1]
			i, overridden := seen[key]
			switch {
			case !overridden:
				seen[key], all = len(all), append(all, member{class, m})
			case all[i].owner == class && isGenerated(all[i].Method),
				all[i].owner.Flags.Has(classfile.Interface) && all[i].owner != class && l.extends(class.Name, all[i].owner.Name):
				all[i] = member{class, m}
			}
		}
	}
	return slices.DeleteFunc(all, func(m member) bool { return isGenerated(m.Method) })
}

// isVisibilityBridge reports whether m only makes public a method that the class inherits from a package-private one.
func isVisibilityBridge(class *classfile.Class, m *classfile.Method) bool {
	return m.Flags.Has(classfile.Bridge) &&
		!slices.ContainsFunc(class.Methods, func(other *classfile.Method) bool { return other.Name == m.Name && !isGenerated(other) })
}

func isGenerated(m *classfile.Method) bool {
	return m.Flags.Has(classfile.Synthetic) || m.Flags.Has(classfile.Bridge) || m.Name == "<clinit>"
}

// eachInstruction skips a method that cannot be decoded; the interpreter reports it.
func eachInstruction(class *classfile.Class, f func(classfile.Instr)) {
	for _, m := range class.Methods {
		if m.Code != nil {
			instrs, _ := m.Code.Decode()
			for _, in := range instrs {
				f(in)
			}
		}
	}
}
