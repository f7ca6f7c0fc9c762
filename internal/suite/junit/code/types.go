package code

import (
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// Types spells the names of types, and notes in Uses what they need from the file.
type Types struct {
	*Failure
	Uses *Uses
	// Hidden holds the names that mean something else in the body of the anonymous class that is being written.
	Hidden map[string]bool

	scope   *javatype.Scope
	imports Imports
	typed   bool
}

// Library spells a top-level class without loading it. A test framework need not be on the subject's classpath.
func (t *Types) Library(class string) string {
	t.Uses.classes[class] = true
	return t.imports.name(class)
}

// Static returns the simple name of a static method of a library's class, which the file then imports.
func (t *Types) Static(class, method string) string {
	t.Uses.statics[classfile.JavaName(class)+"."+method] = true
	return method
}

// Class spells a class with no type arguments, as where it qualifies a static member.
func (t *Types) Class(class string) string {
	if classfile.Join(class) != nil {
		t.Uses.joins[class] = true
		return classfile.SimpleName(class)
	}
	source := t.scope.SourceName(class)
	if source.Obstacle != javatype.NoObstacle {
		t.Fail("the test cannot name %s", classfile.JavaName(class))
		return ""
	}
	for c := t.scope.Class(class); c != nil; {
		t.Uses.Declaration(c.Annotations)
		nesting, _ := c.Nesting()
		c = t.scope.Class(nesting.Outer)
	}
	name := classfile.JavaName(source.TopLevel)
	switch root, _, _ := strings.Cut(source.TopLevel, "/"); {
	case !t.Hidden[javatype.WithoutPackage(source.TopLevel)]:
		name = t.Library(source.TopLevel)
	case t.Hidden[root]:
		t.Fail("an inherited member hides the class %s", name)
	default:
		t.Uses.packages[root] = true
	}
	return strings.Join(append([]string{name}, source.Nested...), ".")
}

// Raw spells an erased type with no type arguments.
func (t *Types) Raw(desc string) string {
	element := strings.TrimLeft(desc, "[")
	if javatype.IsPrimitive(element) {
		return classfile.TypeName(desc)
	}
	return t.Class(javatype.ClassOf(element)) + strings.Repeat("[]", len(desc)-len(element))
}

// Erased spells an erased type: with wildcards in a typed body, and otherwise raw.
func (t *Types) Erased(desc string) string {
	if t.typed && desc != javatype.NullDesc {
		return t.Generic(t.scope.Wildcarded(desc))
	}
	return t.Raw(desc)
}

// Of spells the type of an expression.
func (t *Types) Of(e Expr) string {
	if e.Generic != nil {
		return t.Generic(*e.Generic)
	}
	return t.Erased(e.Erased)
}

// Generic spells a type with its type arguments.
func (t *Types) Generic(g javatype.Type) string {
	switch g.Kind {
	case javatype.Unbounded:
		return "?"
	case javatype.Extends:
		return "? extends " + t.Generic(g.Args[0])
	case javatype.Super:
		return "? super " + t.Generic(g.Args[0])
	case javatype.Array:
		return t.Generic(g.Args[0]) + "[]"
	case javatype.Variable:
		return g.Name
	case javatype.Class:
		return t.parameterized(g)
	case javatype.Fresh:
		return t.Erased(g.Erasure())
	case javatype.Primitive, javatype.Null, javatype.None:
	}
	return t.Raw(g.Erasure())
}

func (t *Types) parameterized(g javatype.Type) string {
	name, own := t.Class(g.Name), g.Args
	if t.Err != nil {
		return name
	}
	if t.typed && len(own) != len(t.scope.TypeParams(g.Name)) {
		t.Fail("%s is raw", name)
	}
	outer := javatype.EnclosingInstance(t.scope.Class(g.Name))
	if n := len(t.scope.TypeParams(outer)); n > 0 && n <= len(own) {
		name, own = t.Generic(javatype.ClassType(outer, own[:n]...))+"."+t.scope.SimpleName(g.Name), own[n:]
	}
	return name + t.Arguments(own)
}

// Arguments spells type arguments between angle brackets, or returns "" if there are none.
func (t *Types) Arguments(args []javatype.Type) string {
	if len(args) == 0 {
		return ""
	}
	return "<" + t.Join(args, ", ") + ">"
}

// Join spells several types.
func (t *Types) Join(types []javatype.Type, separator string) string {
	names := make([]string, len(types))
	for i, g := range types {
		names[i] = t.Generic(g)
	}
	return strings.Join(names, separator)
}

// SuppressWarnings returns the line with the annotation that keeps a build with -Werror going, or "" if there are no warnings.
func (t *Types) SuppressWarnings(warnings map[string]bool) string {
	list := `"` + strings.Join(slices.Sorted(maps.Keys(warnings)), `", "`) + `"`
	switch {
	case len(warnings) == 0:
		return ""
	case len(warnings) > 1:
		list = "{" + list + "}"
	}
	return "@" + t.Library("java/lang/SuppressWarnings") + "(" + list + ")\n"
}

// ExceptionClass returns the nearest class of a thrown exception that the test can name.
func ExceptionClass(scope *javatype.Scope, o testcase.Outcome) string {
	if i := slices.IndexFunc(o.Exception, scope.CanName); i >= 0 {
		return o.Exception[i]
	}
	return "java/lang/Throwable"
}
