package lookup

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// Classes finds class files.
type Classes interface {
	javatype.Loader
	javatype.Modules
	// Skim loads a class without keeping it in memory.
	Skim(name string) (*classfile.Class, error)
	InJDK(name string) bool
	// Names lists the user's classes.
	Names() []string
}

// A Library answers questions about the classes on a classpath. It remembers
// what it has read, so one should serve all the subjects of a run, one at a time.
type Library struct {
	classes  Classes
	types    *javatype.Hierarchy
	families map[string]*family
	members  map[string][]string // the classes of each family
	// annotated caches [Library.Annotated].
	annotated map[[2]string][]string
	pure      map[*classfile.Method]bool
}

// NewLibrary returns a library that has read nothing yet.
func NewLibrary(classes Classes) *Library {
	return &Library{classes, javatype.NewHierarchy(classes), map[string]*family{}, map[string][]string{}, map[[2]string][]string{}, map[*classfile.Method]bool{}}
}

// InJDK reports whether a class is one of the JDK's.
func (l *Library) InJDK(class string) bool { return l.classes.InJDK(class) }

// A Method is a method or a constructor, with the class that declares it.
type Method struct {
	Owner *classfile.Class
	*classfile.Method
}

// Declared lists the methods and constructors that a class itself declares.
func Declared(class *classfile.Class) []Method {
	methods := make([]Method, len(class.Methods))
	for i, m := range class.Methods {
		methods[i] = Method{class, m}
	}
	return methods
}

// MemberOf returns the method as a test names it, by a class that declares or inherits it.
func (m Method) MemberOf(class string) testcase.Member {
	return testcase.Member{Class: class, Name: m.Name, Desc: m.Desc, Static: m.Flags.Has(classfile.Static)}
}

// IsGenerated reports whether the compiler wrote a method, so that no test can call it.
func IsGenerated(m *classfile.Method) bool {
	return m.Flags.Has(classfile.Synthetic) || m.Flags.Has(classfile.Bridge) || m.Name == "<clinit>"
}

// OverrideKey is the same for a method and its overrides: it leaves out the result, in which they may differ.
func OverrideKey(name, desc string) string { return name + desc[:strings.IndexByte(desc, ')')+1] }

// InstanceMethods lists the instance methods that a class declares or inherits, without those that it overrides.
func (l *Library) InstanceMethods(name string) []Method {
	var all []Method
	seen := map[string]int{}
	for _, ancestor := range l.types.Ancestry(name) {
		class := l.types.Class(ancestor)
		if class == nil {
			continue
		}
		for _, m := range class.Methods {
			if m.Flags.Has(classfile.Static) || m.Flags.Has(classfile.Private) || m.Name == "<init>" || IsVisibilityBridge(class, m) {
				continue
			}
			key := OverrideKey(m.Name, m.Desc)
			i, overridden := seen[key]
			switch {
			case !overridden:
				seen[key], all = len(all), append(all, Method{class, m})
			case all[i].Owner == class && IsGenerated(all[i].Method),
				all[i].Owner.Flags.Has(classfile.Interface) && all[i].Owner != class && l.types.Extends(class.Name, all[i].Owner.Name):
				all[i] = Method{class, m}
			}
		}
	}
	return slices.DeleteFunc(all, func(m Method) bool { return IsGenerated(m.Method) })
}

// IsVisibilityBridge reports whether m only makes public a method that the class inherits from a package-private one.
func IsVisibilityBridge(class *classfile.Class, m *classfile.Method) bool {
	return m.Flags.Has(classfile.Bridge) &&
		!slices.ContainsFunc(class.Methods, func(other *classfile.Method) bool { return other.Name == m.Name && !IsGenerated(other) })
}

// Instructions returns a method's code. One that cannot be decoded has none; the interpreter reports it, if a path gets there.
func Instructions(m *classfile.Method) (instrs []classfile.Instr) {
	if m.Code != nil {
		instrs, _ = m.Code.Decode()
	}
	return instrs
}

// Calls reports whether a method of a class has a call of one that matches.
func Calls(class *classfile.Class, m *classfile.Method, matches func(classfile.Member) bool) bool {
	return slices.ContainsFunc(Instructions(m), func(in classfile.Instr) bool {
		if !in.Op.IsInvoke() {
			return false
		}
		callee, err := class.Pool.Member(int(in.A))
		return err == nil && matches(callee)
	})
}
