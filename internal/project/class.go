package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// ResolveClass finds one class of the user's. It gets no tests, so it need not be visible to them.
func ResolveClass(path *classpath.Path, typed string) (*classfile.Class, error) {
	r := resolver{path: path}
	if strings.ContainsAny(typed, `/\`) || slices.Contains(strings.Split(typed, "."), "") {
		return nil, r.missing(typed)
	}
	for _, name := range Readings(typed) {
		switch class, err := path.Load(name); {
		case errors.Is(err, classpath.ErrNotFound):
		case path.InJDK(name):
			return nil, partOfJDK(typed)
		default:
			return class, err
		}
	}
	prefix := internalName(typed) + "/"
	if slices.ContainsFunc(path.Names(), func(name string) bool { return strings.HasPrefix(name, prefix) }) {
		return nil, fmt.Errorf("%s is a package\n  name one class", typed)
	}
	return nil, r.missing(typed)
}
