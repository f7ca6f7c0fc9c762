// Package change says what changed between two versions of a classpath, and which methods the change can reach.
//
// Code is compared by meaning. What the compiler numbers, and a private member that was renamed, get a name that both
// versions share (version.go). Instructions are spelled in those names (listing.go), and aligned (align.go). Both
// versions then form one graph of classes and methods (graph.go).
//
// The reach of a method is a rapid type analysis from that method alone: a virtual call goes to the classes whose
// objects the method makes or is given (reach.go). A field leads to the earlier calls that may have written it
// (writers.go, assignment.go). The code of the JDK, and of libraries that cannot name what changed, is not read, but may call back
// (opaque.go).
//
// It does not see reflection, annotations or resources, nor a static initializer whose fields a method does not read.
// Nor does it follow an argument of a JDK type, such as Object, to every class that a caller could pass: the methods of
// that class are reached in their own right. Where a call can meet very many classes, see maxClasses.
package change

import (
	"slices"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// A Member is a method or a field. Class is an internal name.
type Member struct{ Class, Name, Descriptor string }

// An Edit is a method or an initializer that was changed, added or removed, or a field that was removed or has another
// constant. One without a Name is a class that was removed or has other supertypes.
type Edit struct {
	// Member has the new version's names, unless it was removed.
	Member
	// Was has the old version's names, which can differ for a lambda or a private method. It is zero if it was added.
	Was Member
	// Line is the first changed line of the new version, or 0.
	Line int
	// Old and New are the changed instructions. Where a version only lacks some, it has the one that follows the gap.
	Old, New []Span
}

// A Span is the instructions from the bytecode offset From up to, but not including, To.
type Span struct{ From, To int }

// A Change is the difference between two classpaths. Goroutines may share it.
type Change struct {
	mu sync.Mutex
	graph
}

// Compare finds the class files that differ. They are parsed only when a question needs them.
func Compare(before, after *classpath.Path) *Change {
	files := classpath.Compare(before, after)
	return &Change{graph: graph{files: files, versions: newVersions(before, after, files.Classes), classes: map[string]*class{}}}
}

// Classes returns the classes whose files differ or are on one side only, sorted. Their meaning may be the same.
func (c *Change) Classes() []string { return slices.Clone(c.files.Classes) }

// Reached returns the edits that can alter what a caller observes of a call of m, on an object of the named class unless
// it is static. The class may inherit m. The nearest edits come first, and an edit is the same pointer every time.
func (c *Change) Reached(class string, m *classfile.Method) []*Edit {
	if len(c.files.Classes) == 0 {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	v := c.versions[after]
	return c.reach(c.class(v.className(class)), v.memberKey(class, m.Name, m.Desc))
}

// Members returns the methods and fields that only one version of a class declares, or lets other classes use.
func (c *Change) Members(class string) (added, removed []Member) {
	if _, differs := slices.BinarySearch(c.files.Classes, class); !differs {
		return nil, nil
	}
	was, is := visibleMembers(c.versions[before].load(class)), visibleMembers(c.versions[after].load(class))
	return without(is, was), without(was, is)
}

func visibleMembers(c *classfile.Class) (members []Member) {
	if c == nil || c.EnclosingClass != "" || c.Flags.Has(classfile.Synthetic) {
		return nil
	}
	add := func(flags classfile.Flags, name, desc string) {
		if flags&(classfile.Private|classfile.Synthetic) == 0 && name != "<clinit>" {
			members = append(members, Member{c.Name, name, desc})
		}
	}
	for _, f := range c.Fields {
		add(f.Flags, f.Name, f.Desc)
	}
	for _, m := range c.Methods {
		add(m.Flags, m.Name, m.Desc)
	}
	return members
}

func without[T comparable](all, some []T) (rest []T) {
	for _, x := range all {
		if !slices.Contains(some, x) {
			rest = append(rest, x)
		}
	}
	return rest
}
