package input

import (
	"path"
	"strings"

	"clew/internal/java/classfile"
)

// Annotations go by their simple names, since every library has its own.
var (
	nonNull  = []string{"NonNull", "NotNull", "Nonnull"}
	nullable = []string{"Nullable", "CheckForNull", "NullableDecl"}
	// nullMarked make all the parameters in a method, a class or a package non-null.
	nullMarked = []string{"NullMarked", "ParametersAreNonnullByDefault", "NonNullApi"}
)

// refusesNull reports whether a parameter is declared never to be null.
func (l *Library) refusesNull(m member, param int) bool {
	hidden := 0
	if nesting, ok := m.owner.Nesting(); ok && m.Name == "<init>" && !nesting.Flags.Has(classfile.Static) {
		hidden = 1
	}
	switch annotations := m.ParamAnnotations(param, hidden); {
	case classfile.Annotated(annotations, nonNull...):
		return true
	case classfile.Annotated(annotations, nullable...) || m.Name == "equals" || !l.isNullMarked(m):
		return false
	}
	// A T may be null if it extends @Nullable Object.
	types := methodDeclaration(m.Method).types
	return param >= len(types) || types[param].variable == "" || !l.hasNullableBound(m)
}

func (l *Library) hasNullableBound(m member) bool {
	for _, class := range l.enclosing(m.owner) {
		if classfile.Annotated(class.BoundAnnotations(m.Method), nullable...) {
			return true
		}
		m.Method = &classfile.Method{} // Its annotations are in its own class's pool.
	}
	return false
}

func (l *Library) isNullMarked(m member) bool {
	scopes := [][]string{m.Annotations}
	for _, class := range l.enclosing(m.owner) {
		scopes = append(scopes, class.Annotations)
	}
	if info := l.load(strings.TrimPrefix(path.Dir(m.owner.Name)+"/package-info", "./")); info != nil {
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
func (l *Library) enclosing(class *classfile.Class) (classes []*classfile.Class) {
	const most = 16 // A malformed class could enclose itself.
	for class != nil && len(classes) < most {
		nesting, _ := class.Nesting()
		classes, class = append(classes, class), l.load(nesting.Outer)
	}
	return classes
}
