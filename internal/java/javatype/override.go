package javatype

import (
	"slices"

	"clew/internal/java/classfile"
)

// A Family holds the declarations that one method of a subclass would override, the nearest first.
type Family []Method

// Families groups the instance methods of a type and its supertypes. The caller must not change them.
func (s *Scope) Families(of Type) []Family {
	if of.Has(Type.isFresh) {
		return s.findFamilies(of)
	}
	return remember(s.families, of.String(), func() []Family { return s.findFamilies(of) })
}

func (s *Scope) findFamilies(of Type) (all []Family) {
	for owner := range s.Classes(of.Name) {
		for _, decl := range owner.Methods {
			if decl.Name == Constructor || decl.Flags&(classfile.Static|classfile.Private|classfile.Synthetic) != 0 {
				continue
			}
			m, ok := s.memberOf(of, owner, decl)
			if !ok {
				continue
			}
			i := slices.IndexFunc(all, func(f Family) bool {
				return f[0].Name == m.Name && slices.ContainsFunc(f, func(other Method) bool {
					return slices.Equal(other.Erased, m.Erased) || slices.Equal(other.Declared, m.Declared)
				})
			})
			if i < 0 {
				i, all = len(all), append(all, nil)
			}
			all[i] = append(all[i], m)
		}
	}
	return all
}

// Unimplemented returns the families for which a subclass must declare a method. The nearest class decides, and
// failing that the most specific interfaces (JLS 8.4.8).
func (s *Scope) Unimplemented(of Type) (open []Family) {
	for _, f := range s.Families(of) {
		// Object's protected clone() does not implement an interface's.
		f = slices.DeleteFunc(slices.Clone(f), func(m Method) bool { return m.Owner.Name == Object && !m.Flags.Has(classfile.Public) })
		deciding := slices.DeleteFunc(slices.Clone(f), func(m Method) bool { return m.Owner.Flags.Has(classfile.Interface) })
		if len(deciding) == 0 {
			deciding = f
		}
		if slices.ContainsFunc(s.NotOverridden(deciding), func(m Method) bool { return m.Flags.Has(classfile.Abstract) }) {
			open = append(open, f)
		}
	}
	return open
}

// NotOverridden leaves out the declarations that another of the family overrides.
func (h *Hierarchy) NotOverridden(f Family) Family {
	return slices.DeleteFunc(slices.Clone(f), func(m Method) bool {
		return slices.ContainsFunc(f, func(other Method) bool { return h.isBelow(other, m) })
	})
}

// Narrowest returns the declaration that an override must copy: the one with the narrowest result.
func (h *Hierarchy) Narrowest(f Family) Method {
	f = h.NotOverridden(f)
	best := f[0]
	for _, m := range f[1:] {
		if !h.ErasedSubtype(best.ErasedResult(), m.ErasedResult()) {
			best = m
		}
	}
	return best
}

// MayThrow reports whether a method that overrides the family may throw an exception of a class.
func (h *Hierarchy) MayThrow(f Family, class string) bool {
	return h.IsUnchecked(class) || !slices.ContainsFunc(h.NotOverridden(f), func(m Method) bool {
		return !slices.ContainsFunc(m.Generic.Throws, func(allowed Type) bool { return allowed.Kind == Class && h.Extends(class, allowed.Name) })
	})
}

// IsUnchecked reports whether an exception needs no throws clause.
func (h *Hierarchy) IsUnchecked(class string) bool {
	return h.Extends(class, "java/lang/RuntimeException") || h.Extends(class, "java/lang/Error")
}

// InheritedNames returns the names of the fields and member classes that a subclass inherits. In its body they hide
// the variables and imports around it.
func (h *Hierarchy) InheritedNames(class string) map[string]bool {
	names := map[string]bool{}
	for c := range h.Classes(class) {
		for _, f := range c.Fields {
			if !f.Flags.Has(classfile.Private) {
				names[f.Name] = true
			}
		}
		for _, inner := range c.InnerClasses {
			if inner.Outer == c.Name && !inner.Flags.Has(classfile.Private) {
				names[inner.SimpleName] = true
			}
		}
	}
	return names
}
