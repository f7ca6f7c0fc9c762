package catalog

import (
	"slices"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// withinAll returns a class for a type variable with several bounds: one of the user's, or else an interface that the
// test declares. It returns "" if there is neither.
func (c *catalog) withinAll(bounds []javatype.Type) string {
	if !c.options.Realistic || len(bounds) < 2 {
		return ""
	}
	var names, candidates []string
	for _, bound := range bounds {
		name := bound.ClassName()
		if name == javatype.Object {
			continue
		}
		names = append(names, name)
		if name != "" && !c.InJDK(name) {
			candidates = append(candidates, c.Subclasses(name)...)
		}
	}
	for _, candidate := range candidates {
		if c.CanName(candidate) && !c.hasBoundedParams(candidate) && !slices.ContainsFunc(names, func(name string) bool { return !c.Extends(candidate, name) }) {
			return candidate
		}
	}
	if !c.mayJoin(names) {
		return ""
	}
	return classfile.JoinName(names)
}

// hasBoundedParams reports whether some type variable of a class has a bound, which may lead back to the class.
func (c *catalog) hasBoundedParams(class string) bool {
	return slices.ContainsFunc(c.TypeParams(class), func(p javatype.Param) bool {
		return slices.ContainsFunc(p.Bounds, func(bound javatype.Type) bool { return !isObject(bound) })
	})
}

// mayJoin reports whether an interface with no body can extend some types.
func (c *catalog) mayJoin(names []string) bool {
	declared := map[string]*classfile.Method{}
	for _, name := range names {
		class := c.Class(name)
		if class == nil || !class.Flags.Has(classfile.Public|classfile.Interface) || !c.isExtensible(class) || len(c.TypeParams(name)) > 0 {
			return false
		}
		for _, m := range c.InstanceMethods(name) {
			key := lookup.OverrideKey(m.Name, m.Desc)
			if other := declared[key]; other != nil && other != m.Method && (other.Code != nil || m.Code != nil) && m.Owner.Name != javatype.Object {
				return false // It would have to choose between them.
			}
			if m.Owner.Name != javatype.Object {
				declared[key] = m.Method
			}
		}
	}
	return len(names) > 1 && c.CanName(classfile.JoinName(names))
}
