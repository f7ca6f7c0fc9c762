package lookup

import "clew/internal/java/classfile"

// Annotated lists the classes in packages like a class's own that have an annotation with one of some simple names.
func (l *Library) Annotated(near string, simpleNames ...string) (names []string) {
	key := [2]string{rootOf(near), simpleNames[0]}
	names, known := l.annotated[key]
	if known {
		return names
	}
	for _, name := range l.namesUnder(key[0]) {
		if class, err := l.classes.Skim(name); err == nil && classfile.Annotated(class.Annotations, simpleNames...) {
			names = append(names, name)
		}
	}
	l.annotated[key] = names
	return names
}
