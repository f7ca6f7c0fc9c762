package javatype

import (
	"iter"
	"slices"

	"clew/internal/java/classfile"
)

// maxChain ends a walk up superclasses or enclosing classes, which a damaged class file can make a cycle.
const maxChain = 64

// A Loader finds classes by their internal names.
type Loader interface {
	Load(name string) (*classfile.Class, error)
}

// A Hierarchy answers questions about the classes of a [Loader]. It remembers its answers, but holds on to no class.
// It is not safe for concurrent use, except for [Hierarchy.Class].
type Hierarchy struct {
	loader       Loader
	signatures   map[string]ClassSignature
	typeParams   map[string][]Param
	nearestFirst map[string][]string
	classesFirst map[string][]string
}

// NewHierarchy returns a Hierarchy that has read nothing yet.
func NewHierarchy(loader Loader) *Hierarchy {
	return &Hierarchy{
		loader: loader, signatures: map[string]ClassSignature{}, typeParams: map[string][]Param{},
		nearestFirst: map[string][]string{}, classesFirst: map[string][]string{},
	}
}

// remember returns the cache's value for a key, which it computes the first time.
func remember[V any](cache map[string]V, key string, compute func() V) V {
	v, ok := cache[key]
	if !ok {
		v = compute()
		cache[key] = v
	}
	return v
}

// Class returns nil if the class does not load.
func (h *Hierarchy) Class(name string) *classfile.Class {
	if name == "" {
		return nil
	}
	c, err := h.loader.Load(name)
	if err != nil {
		return nil
	}
	return c
}

// IsInterface reports whether the class loads, and is an interface.
func (h *Hierarchy) IsInterface(class string) bool {
	c := h.Class(class)
	return c != nil && c.Flags.Has(classfile.Interface)
}

// EnclosingInstance returns the class whose instance the constructors of an inner member class take first, or "".
func EnclosingInstance(c *classfile.Class) string {
	if nesting, ok := c.Nesting(); ok && !nesting.Flags.Has(classfile.Static) {
		return nesting.Outer
	}
	return ""
}

// Signature returns a class's declaration, which is empty if the class does not load.
func (h *Hierarchy) Signature(class string) ClassSignature {
	return remember(h.signatures, class, func() (s ClassSignature) {
		if c := h.Class(class); c != nil {
			s = classSignature(c)
		}
		return s
	})
}

// TypeParams returns the type parameters of a class, after those of the classes whose instances enclose it.
func (h *Hierarchy) TypeParams(class string) []Param {
	return remember(h.typeParams, class, func() (params []Param) {
		for c, n := h.Class(class), 0; c != nil && n < maxChain; c, n = h.Class(EnclosingInstance(c)), n+1 {
			params = slices.Concat(h.Signature(c.Name).TypeParams, params)
		}
		return params
	})
}

// isRaw reports whether t is a generic class without type arguments.
func (h *Hierarchy) isRaw(t Type) bool {
	return t.Kind == Class && len(t.Args) == 0 && len(h.TypeParams(t.Name)) > 0
}

// BindingOf gives the type variables of a class the arguments that t has for them.
func (h *Hierarchy) BindingOf(t Type) Binding { return Bind(h.TypeParams(t.ClassName()), t.Args) }

func directSupertypes(c *classfile.Class) []string {
	if c.Super == "" {
		return c.Interfaces
	}
	return append([]string{c.Super}, c.Interfaces...)
}

// appendNew appends those of the names that the list does not have yet.
func appendNew(list []string, names ...string) []string {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// Supertypes lists a class and all its supertypes, the nearest first. A class for which load returns nil is listed, but
// not its supertypes.
func Supertypes(class string, load func(name string) *classfile.Class) []string {
	names := []string{class}
	for i := 0; i < len(names); i++ {
		if c := load(names[i]); c != nil {
			names = appendNew(names, directSupertypes(c)...)
		}
	}
	return names
}

// Supertypes is the function of that name, for the hierarchy's classes. The caller must not change the list.
func (h *Hierarchy) Supertypes(class string) []string {
	return remember(h.nearestFirst, class, func() []string { return Supertypes(class, h.Class) })
}

// Classes yields those of [Hierarchy.Supertypes] that load.
func (h *Hierarchy) Classes(class string) iter.Seq[*classfile.Class] {
	return func(yield func(*classfile.Class) bool) {
		for _, name := range h.Supertypes(class) {
			if c := h.Class(name); c != nil && !yield(c) {
				return
			}
		}
	}
}

// Implementation returns the method that a class declares, or else the nearest of its superclasses. It may be nil.
func (h *Hierarchy) Implementation(class, name, desc string) (*classfile.Class, *classfile.Method) {
	for c, n := h.Class(class), 0; c != nil && n < maxChain; c, n = h.Class(c.Super), n+1 {
		if decl := c.Method(name, desc); decl != nil {
			return c, decl
		}
	}
	return nil, nil
}

// Ancestry lists the same classes as [Hierarchy.Supertypes], in the order in which the JVM looks for a method: the
// class, its superclasses, and then the interfaces. The caller must not change the list.
func (h *Hierarchy) Ancestry(class string) []string {
	return remember(h.classesFirst, class, func() []string {
		names := []string{class}
		for c := h.Class(class); c != nil && c.Super != "" && !slices.Contains(names, c.Super); c = h.Class(c.Super) {
			names = append(names, c.Super)
		}
		for i := 0; i < len(names); i++ {
			if c := h.Class(names[i]); c != nil {
				names = appendNew(names, c.Interfaces...)
			}
		}
		return names
	})
}

// Extends reports whether a class is the other, or extends or implements it.
func (h *Hierarchy) Extends(class, super string) bool {
	return super == Object || slices.Contains(h.Ancestry(class), super)
}

// As returns the supertype of a class type that is of the given class, such as Iterable<String> for List<String>. It is
// zero if there is none. Wildcards among t's arguments are passed on as they are.
func (h *Hierarchy) As(t Type, class string) Type {
	for range maxChain {
		if t.Kind != Class {
			break
		}
		if t.Name == class {
			return t
		}
		supers := h.Signature(t.Name).Supers
		i := slices.IndexFunc(supers, func(super Type) bool { return h.Extends(super.Name, class) })
		if i < 0 || h.Extends(supers[i].Name, t.Name) { // Only a damaged class is its own supertype.
			break
		}
		if h.isRaw(t) {
			return ClassType(class) // For javac all the supertypes of a raw type are raw, even those above a class that is not generic.
		}
		t = h.BindingOf(t).Apply(supers[i])
	}
	return Type{}
}

// ErasedSubtype reports whether one erased type converts to another without boxing (JLS 4.10).
func (h *Hierarchy) ErasedSubtype(sub, super string) bool {
	switch {
	case sub == super:
		return true
	case IsPrimitive(sub) || IsPrimitive(super):
		return IsPrimitive(sub) && IsPrimitive(super) && widens(sub, super)
	case sub == NullDesc || super == ObjectDesc:
		return true
	case IsArray(sub) && IsArray(super):
		return !IsPrimitive(sub[1:]) && h.ErasedSubtype(sub[1:], super[1:])
	case IsArray(sub):
		return super == "Ljava/lang/Cloneable;" || super == "Ljava/io/Serializable;"
	}
	return !IsArray(super) && h.Extends(ClassOf(sub), ClassOf(super))
}

// Simplify returns the type that a generator of values works with in place of t. Each wildcard becomes its bound,
// since a value of the bound suits it either way, and an inner class keeps only its own type arguments.
func (h *Hierarchy) Simplify(t Type) Type {
	switch {
	case t.Kind == Unbounded:
		return ClassType(Object)
	case t.IsWildcard():
		return h.Simplify(t.Args[0])
	case len(t.Args) > 0 && len(t.Args) == len(h.TypeParams(t.ClassName())):
		t.Args = t.Args[len(t.Args)-len(h.Signature(t.Name).TypeParams):]
	}
	t.Args = slices.Clone(t.Args)
	for i, arg := range t.Args {
		t.Args[i] = h.Simplify(arg)
	}
	return t
}
