package junit

import (
	"slices"

	"clew/internal/java/classfile"
)

// A family holds the declarations that one method of a subclass would override, nearest first.
type family []callee

// families sorts the instance methods of a type and its supertypes.
func (h *hierarchy) families(of generic) []family {
	key := of.String()
	if known, ok := h.familyCache[key]; ok {
		return known
	}
	var all []family
	for _, a := range h.supertypes(of) {
		for _, decl := range a.Methods {
			c, ok := a.view(decl)
			if !ok || decl.Name == "<init>" || decl.Flags&(classfile.Static|classfile.Private|classfile.Synthetic) != 0 {
				continue
			}
			i := slices.IndexFunc(all, func(f family) bool {
				return f[0].decl.Name == decl.Name && slices.ContainsFunc(f, func(other callee) bool {
					return slices.Equal(other.erased, c.erased) || slices.Equal(other.declared, c.declared)
				})
			})
			if i < 0 {
				i, all = len(all), append(all, nil)
			}
			all[i] = append(all[i], c)
		}
	}
	h.familyCache[key] = all
	return all
}

// obligations returns the families for which a subclass must declare a method. The nearest class decides, and failing
// that the most specific interfaces (JLS 8.4.8).
func (h *hierarchy) obligations(of generic) (open []family) {
	for _, f := range h.families(of) {
		// Object's protected clone() does not implement an interface's.
		f = slices.DeleteFunc(slices.Clone(f), func(c callee) bool { return c.owner.Super == "" && !c.flags.Has(classfile.Public) })
		deciding := slices.DeleteFunc(slices.Clone(f), func(c callee) bool { return c.owner.Flags.Has(classfile.Interface) })
		if len(deciding) == 0 {
			deciding = f
		}
		if slices.ContainsFunc(h.mostSpecific(deciding), func(c callee) bool { return c.flags.Has(classfile.Abstract) }) {
			open = append(open, f)
		}
	}
	return open
}

// mostSpecific leaves out the declarations that another of them overrides.
func (h *hierarchy) mostSpecific(f family) family {
	return slices.DeleteFunc(slices.Clone(f), func(c callee) bool {
		return slices.ContainsFunc(f, func(other callee) bool {
			return other.owner != c.owner && h.subtype(typeOf(other.owner.Name), typeOf(c.owner.Name))
		})
	})
}

// model returns the declaration to copy: the one with the narrowest result.
func (h *hierarchy) model(f family) callee {
	f = h.mostSpecific(f)
	best := f[0]
	for _, c := range f[1:] {
		if !h.subtype(best.returns.erase(best.typeParams), c.returns.erase(c.typeParams)) {
			best = c
		}
	}
	return best
}

// mayThrow reports whether a method that overrides the family may throw an exception of the type.
func (h *hierarchy) mayThrow(f family, typ string) bool {
	return h.unchecked(typ) || !slices.ContainsFunc(h.mostSpecific(f), func(c callee) bool {
		return !slices.ContainsFunc(c.exceptions, func(allowed generic) bool {
			return allowed.form == 'L' && h.subtype(typ, allowed.erase(nil))
		})
	})
}

func (h *hierarchy) unchecked(typ string) bool {
	return h.subtype(typ, "Ljava/lang/RuntimeException;") || h.subtype(typ, "Ljava/lang/Error;")
}

// inheritedNames returns the names of the fields and member classes that a subclass inherits. In its body they hide the
// test's variables and imports.
func (h *hierarchy) inheritedNames(class string) map[string]bool {
	names := map[string]bool{}
	for _, a := range h.ancestors(class) {
		for _, f := range a.Fields {
			if !f.Flags.Has(classfile.Private) {
				names[f.Name] = true
			}
		}
		for _, inner := range a.InnerClasses {
			if inner.Outer == a.Name && !inner.Flags.Has(classfile.Private) {
				names[inner.SimpleName] = true
			}
		}
	}
	return names
}
