package lookup

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"clew/internal/java/classfile"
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

// Siblings lists the classes that are likely to hold instances of one, without reading any: its plural and, if it is near
// the subject, those of its family that are named after it and a few others of its package.
func (s *Scope) Siblings(class string) []string {
	const mostInPackage = 40
	stem := strings.TrimSuffix(class, "y")
	siblings := []string{class + "s", class + "es", stem + "ies"}
	if !s.IsNearSubject(class) {
		return siblings
	}
	var inPackage []string
	stem, dir := classfile.SimpleName(stem), path.Dir(class)
	for _, name := range s.namesUnder(rootOf(s.Subject[0].Name)) {
		switch {
		case name == class || strings.Contains(name, "$") || slices.Contains(siblings, name):
		case strings.Contains(path.Base(name), stem):
			siblings = append(siblings, name)
		case len(inPackage) < mostInPackage && strings.HasPrefix(name, strings.TrimPrefix(dir, ".")) && path.Dir(name) == dir:
			inPackage = append(inPackage, name)
		}
	}
	return append(siblings[:min(len(siblings), mostInPackage)], inPackage...)
}

// IsNearSubject reports whether a class seems to be of the subject's own project, by how its package starts.
func (s *Scope) IsNearSubject(class string) bool {
	const organization = 2 // as in com/example
	own, other := strings.Split(path.Dir(s.Subject[0].Name), "/"), strings.Split(path.Dir(class), "/")
	n := min(len(own), len(other), organization+1, max(len(own)-1, 1))
	return slices.Equal(own[:n], other[:n])
}

// rootOf returns the package that holds a class's family.
func rootOf(class string) string {
	parts := strings.Split(path.Dir(class), "/")
	return strings.Join(parts[:min(len(parts), 4, max(len(parts)-1, 3))], "/")
}

// namesUnder lists the classes of a family.
func (l *Library) namesUnder(root string) []string {
	names, ok := l.members[root]
	if !ok {
		for _, name := range l.classes.Names() {
			if len(names) < maxIndexed && (strings.HasPrefix(name, root+"/") || root == "." && !strings.Contains(name, "/")) {
				names = append(names, name)
			}
		}
		l.members[root] = names
	}
	return names
}

func (l *Library) familyOf(class string) *family {
	root := rootOf(class)
	if f := l.families[root]; f != nil {
		return f
	}
	f := &family{map[string][]string{}, map[string][]string{}}
	l.families[root] = f
	names := l.namesUnder(root)
	members := l.outlines(names)
	for _, name := range names {
		if member := members[name]; member != nil {
			f.add(member, l.supertypesAmong(members, name))
		}
	}
	return f
}

func (f *family) add(class *outline, ancestry []string) {
	for _, ancestor := range ancestry[1:] {
		f.subclasses[ancestor] = append(f.subclasses[ancestor], class.Name)
	}
	for _, name := range class.supplies {
		f.suppliers[name] = append(f.suppliers[name], class.Name)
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
