package lookup

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/platform/parallel"
)

// maxIndexed bounds the classes of one family that a Library reads.
const maxIndexed = 4000

// A family is an index of the user's classes whose packages start alike. The
// implementations and factories of a type are nearly always in its own family.
type family struct {
	// subclasses maps a class to all that extend or implement it.
	subclasses map[string][]string
	// suppliers maps a class to those with a static method or field of that type.
	suppliers map[string][]string
}

// Subclasses lists the user's classes that extend or implement a class and are in packages like its own, the nearest first.
func (l *Library) Subclasses(class string) []string {
	return nearest(l.familyOf(class).subclasses[class], class)
}

// Suppliers is Subclasses for the classes that have a static method or field of a class's type.
func (l *Library) Suppliers(class string) []string {
	return nearest(l.familyOf(class).suppliers[class], class)
}

func (l *Library) familyOf(class string) *family {
	parts := strings.Split(path.Dir(class), "/")
	root := strings.Join(parts[:min(len(parts), 4, max(len(parts)-1, 3))], "/")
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
	parallel.Share(runtime.GOMAXPROCS(0), len(names), func(_, i int) { l.types.Class(names[i]) })
	for _, name := range names {
		if member := l.types.Class(name); member != nil {
			f.add(member, l.types.Ancestry(name))
		}
	}
	return f
}

func (f *family) add(class *classfile.Class, ancestry []string) {
	for _, ancestor := range ancestry[1:] {
		f.subclasses[ancestor] = append(f.subclasses[ancestor], class.Name)
	}
	supply := func(flags classfile.Flags, desc string) {
		desc = desc[strings.IndexByte(desc, ')')+1:]
		if strings.HasPrefix(desc, "L") && flags.Has(classfile.Static) && !flags.Has(classfile.Private) {
			if name := javatype.ClassOf(desc); !slices.Contains(f.suppliers[name], class.Name) {
				f.suppliers[name] = append(f.suppliers[name], class.Name)
			}
		}
	}
	for _, m := range class.Methods {
		supply(m.Flags, m.Desc)
	}
	for _, field := range class.Fields {
		supply(field.Flags, field.Desc)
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
