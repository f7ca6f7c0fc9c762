package blame

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javadoc"
)

// A Manual tells what the subject says of its own exceptions.
type Manual struct {
	Scope *lookup.Scope
	// Source returns the text of a class's source file, or "".
	Source func(*classfile.Class) string

	comments map[*classfile.Class][]javadoc.Comment
}

// tooGeneral are the classes whose mention says nothing about one crash.
var tooGeneral = []string{"java/lang/Throwable", "java/lang/Exception", "java/lang/RuntimeException", "java/lang/Error"}

// Names reports whether a target declares an exception, or its Javadoc names it. That of its class and of the methods that it
// overrides count too.
func (m *Manual) Names(t *input.Target, lineage []string) bool {
	params, _, _ := classfile.ParseDescriptor(t.Method.Desc) // It has been read once already.
	simple, name := classfile.SimpleName(t.Class()), t.Method.Name
	if t.IsConstructor() {
		name = simple
	}
	comments := slices.DeleteFunc(m.inheritedComments(t.Class()), func(c javadoc.Comment) bool {
		return (c.Name != name || c.Params != len(params)) && (c.Name != simple || c.Params >= 0)
	})
	return slices.ContainsFunc(lineage, func(class string) bool {
		isNamed := func(c javadoc.Comment) bool { return c.Names(classfile.SimpleName(class)) }
		return !slices.Contains(tooGeneral, class) && (slices.Contains(t.Method.Exceptions, class) || slices.ContainsFunc(comments, isNamed))
	})
}

// inheritedComments returns those in the sources of a class and its supertypes.
func (m *Manual) inheritedComments(name string) (comments []javadoc.Comment) {
	if m.comments == nil {
		m.comments = map[*classfile.Class][]javadoc.Comment{}
	}
	for _, name := range m.Scope.Ancestry(name) {
		class := m.Scope.Class(name)
		if _, isRead := m.comments[class]; !isRead && class != nil && !m.Scope.InJDK(name) {
			m.comments[class] = javadoc.Read(m.Source(class))
		}
		comments = append(comments, m.comments[class]...)
	}
	return comments
}
