package catalog

import (
	"path"
	"strings"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// Annotations go by their simple names, since every library has its own.
var (
	nonNull  = []string{"NonNull", "NotNull", "Nonnull"}
	nullable = []string{"Nullable", "CheckForNull", "NullableDecl"}
	// nullMarked make all the parameters in a method, a class or a package non-null.
	nullMarked = []string{"NullMarked", "ParametersAreNonnullByDefault", "NonNullApi"}
)

// refusesNull reports whether a parameter is declared never to be null.
func (c *catalog) refusesNull(m lookup.Method, param int) bool {
	implicit := 0
	if m.Name == "<init>" && javatype.EnclosingInstance(m.Owner) != "" {
		implicit = 1
	}
	switch annotations := m.ParamAnnotations(param, implicit); {
	case classfile.Annotated(annotations, nonNull...), c.isWired(m, param) && !classfile.Annotated(annotations, nullable...):
		return true
	case classfile.Annotated(annotations, nullable...) || m.Name == "equals" || !c.isNullMarked(m):
		return false
	}
	// A T may be null if it extends @Nullable Object.
	types := javatype.SignatureOf(m.Method).Params
	return param >= len(types) || !types[param].IsVariable() || !c.hasNullableBound(m)
}

func (c *catalog) hasNullableBound(m lookup.Method) bool {
	for _, class := range c.enclosing(m.Owner) {
		if classfile.Annotated(class.BoundAnnotations(m.Method), nullable...) {
			return true
		}
		m.Method = &classfile.Method{} // Only the method's own class can read the method's annotations.
	}
	return false
}

func (c *catalog) isNullMarked(m lookup.Method) bool {
	scopes := [][]string{m.Annotations}
	for _, class := range c.enclosing(m.Owner) {
		scopes = append(scopes, class.Annotations)
	}
	if info := c.Class(strings.TrimPrefix(path.Dir(m.Owner.Name)+"/package-info", "./")); info != nil {
		scopes = append(scopes, info.Annotations)
	}
	for _, annotations := range scopes {
		if marked := classfile.Annotated(annotations, nullMarked...); marked || classfile.Annotated(annotations, "NullUnmarked") {
			return marked
		}
	}
	return false
}

// enclosing lists a class and those that it is nested in.
func (c *catalog) enclosing(class *classfile.Class) (classes []*classfile.Class) {
	const most = 16 // A malformed class could enclose itself.
	for class != nil && len(classes) < most {
		nesting, _ := class.Nesting()
		classes, class = append(classes, class), c.Class(nesting.Outer)
	}
	return classes
}
