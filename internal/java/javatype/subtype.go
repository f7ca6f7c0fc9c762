package javatype

import (
	"slices"
	"strings"
)

// These end the comparisons that recursive generic types would keep going.
const (
	maxDepth = 24
	maxSteps = 5000
)

// Wildcarded returns the type that holds every value of an erased type: List<?> for List.
func (h *Hierarchy) Wildcarded(desc string) Type {
	switch {
	case desc == NullDesc:
		return Type{Kind: Null}
	case IsArray(desc):
		return ArrayOf(h.Wildcarded(desc[1:]))
	case IsPrimitive(desc):
		return Parse(desc)
	}
	return ClassType(ClassOf(desc), slices.Repeat([]Type{{Kind: Unbounded}}, len(h.TypeParams(ClassOf(desc))))...)
}

// WithErasedArgs gives a class the erasures of its type variables as arguments. Its members then take what their
// descriptors do, but unlike the raw type it keeps the arguments that it gives to its supertypes.
func (h *Hierarchy) WithErasedArgs(class string) Type {
	t, params := ClassType(class), h.TypeParams(class)
	for _, variable := range Variables(params) {
		t.Args = append(t.Args, Parse(variable.Erasure(params...)))
	}
	return t
}

// Intersection returns a fresh type that is a subtype of all the given ones.
func Intersection(upper ...Type) Type {
	if len(upper) == 0 {
		upper = []Type{ClassType(Object)}
	}
	return Type{Kind: Fresh, bounds: &bounds{upper: upper}}
}

// freshVariables binds each of the params to a fresh type that has its bounds.
func freshVariables(params []Param) Binding {
	b := Binding{}
	for _, p := range params {
		b[p.Name] = Intersection()
	}
	for _, p := range params {
		if len(p.Bounds) > 0 {
			b[p.Name].bounds.upper = b.ApplyAll(p.Bounds)
		}
	}
	return b
}

// Capture replaces each wildcard among a class's type arguments by a fresh type (JLS 5.1.10).
func (h *Hierarchy) Capture(t Type) Type {
	if t.Kind != Class || !slices.ContainsFunc(t.Args, Type.IsWildcard) || len(t.Args) != len(h.TypeParams(t.Name)) {
		return t
	}
	params, captured := h.TypeParams(t.Name), ClassType(t.Name, slices.Clone(t.Args)...)
	for i, arg := range t.Args {
		if arg.IsWildcard() {
			captured.Args[i] = Intersection()
		}
	}
	b := h.BindingOf(captured)
	for i, arg := range t.Args {
		if !arg.IsWildcard() {
			continue
		}
		fresh := captured.Args[i].bounds
		if len(params[i].Bounds) > 0 {
			fresh.upper = b.ApplyAll(params[i].Bounds)
		}
		switch {
		case arg.Kind == Super:
			fresh.lower = arg.Args[0]
			if len(fresh.upper) == 1 && fresh.lower.Equal(fresh.upper[0]) {
				captured.Args[i] = fresh.lower // No other type is between the bounds.
			}
		case arg.Kind == Extends && h.ErasedSubtype(arg.Erasure(), fresh.upper[0].Erasure()):
			fresh.upper = slices.Insert(fresh.upper, 0, arg.Args[0]) // The first bound is the erasure.
		case arg.Kind == Extends:
			fresh.upper = append(fresh.upper, arg.Args[0])
		}
	}
	return captured
}

// Fits reports whether a reference of one type can be assigned to another with no warning of an unchecked conversion.
func (h *Hierarchy) Fits(from, to Type) bool {
	c := comparison{Hierarchy: h}
	return (from.Kind == Primitive) == (to.Kind == Primitive) && c.converts(h.Capture(from), to) && !c.unchecked
}

// Converts is like [Hierarchy.Fits], but allows an unchecked conversion.
func (h *Hierarchy) Converts(from, to Type) bool {
	return (&comparison{Hierarchy: h}).converts(h.Capture(from), to)
}

// Contains reports whether a type argument, which may be a wildcard, admits another (JLS 4.5.1).
func (h *Hierarchy) Contains(outer, inner Type) bool {
	return (&comparison{Hierarchy: h}).contains(outer, inner, Param{})
}

// WithinBounds reports whether the binding's types are within the bounds of the params.
func (h *Hierarchy) WithinBounds(params []Param, b Binding) bool {
	return !slices.ContainsFunc(params, func(p Param) bool {
		return slices.ContainsFunc(p.Bounds, func(bound Type) bool { return !h.Fits(b[p.Name], b.Apply(bound)) })
	})
}

// A comparison decides whether types are related. Where a type is one of its unknowns, it notes the relation as a
// constraint instead (infer.go), so that subtyping and inference are the same rules.
type comparison struct {
	*Hierarchy
	depth, steps int
	// unchecked says that a conversion was one that javac warns of.
	unchecked bool

	unknowns    []Type
	constraints []constraint
}

// passes reports whether an expression can be passed for a parameter, with or without boxing (JLS 5.3).
func (c *comparison) passes(arg, param Type, boxing bool) bool {
	switch {
	case (arg.Kind == Primitive) == (param.Kind == Primitive):
		return c.converts(arg, param)
	case !boxing || arg.Kind == Null:
		return false
	case arg.Kind == Primitive:
		return c.subtype(Parse(Box(arg.Name)), param)
	}
	return slices.ContainsFunc(strings.Split(primitives, ""), func(primitive string) bool {
		return c.ErasedSubtype(primitive, param.Name) && c.subtype(arg, Parse(Box(primitive)))
	})
}

// converts is like subtype, but also lets a raw type take any type arguments (JLS 5.1.9).
func (c *comparison) converts(from, to Type) bool {
	if from.Kind == Array && to.Kind == Array && from.Args[0].Kind != Primitive {
		return c.converts(from.Args[0], to.Args[0])
	}
	if to.Kind == Class && len(to.Args) > 0 && !c.isUnknown(from) && c.isRaw(c.view(from, to.Name)) {
		c.unchecked = c.unchecked || slices.ContainsFunc(to.Args, func(arg Type) bool { return arg.Kind != Unbounded })
		return true
	}
	return c.subtype(from, to)
}

// view is like [Hierarchy.As], and looks through the bounds of a fresh type.
func (h *Hierarchy) view(t Type, class string) Type {
	for range maxChain {
		if t.Kind != Fresh {
			break
		}
		i := slices.IndexFunc(t.bounds.upper, func(u Type) bool { return u.Kind == Fresh || h.Extends(u.Name, class) })
		t = t.bounds.upper[max(i, 0)]
	}
	return h.As(t, class)
}

// subtype decides JLS 4.10. The caller captures sub: javac does so only for the outermost type.
func (c *comparison) subtype(sub, super Type) bool {
	c.depth, c.steps = c.depth+1, c.steps+1
	defer func() { c.depth-- }()
	switch {
	case sub.Equal(super):
		return true
	case c.depth > maxDepth || c.steps > maxSteps || sub.IsZero():
		return false
	case sub.Kind == Primitive || super.Kind == Primitive:
		return sub.Kind == super.Kind && widens(sub.Name, super.Name)
	case sub.Kind == Null || super.ClassName() == Object:
		return true
	case c.isUnknown(super):
		return c.constrain(super, atLeast, sub)
	case super.Kind == Super:
		return c.subtype(sub, super.Args[0])
	case c.isUnknown(sub):
		return c.constrain(sub, atMost, super)
	case super.Kind == Fresh && !super.bounds.lower.IsZero() && c.attempt(func() bool { return c.subtype(sub, super.bounds.lower) }):
		return true
	case sub.Kind == Fresh:
		return slices.ContainsFunc(sub.bounds.upper, func(upper Type) bool {
			return c.attempt(func() bool { return c.subtype(upper, super) })
		})
	case sub.Kind == Array && super.Kind == Array:
		return sub.Args[0].Kind != Primitive && c.subtype(sub.Args[0], super.Args[0])
	case sub.Kind == Array:
		return super.Kind == Class && c.ErasedSubtype(sub.Erasure(), super.Erasure())
	}
	seen, params := c.As(sub, super.ClassName()), c.TypeParams(super.ClassName())
	if seen.IsZero() || len(super.Args) > 0 && (len(seen.Args) != len(super.Args) || len(params) != len(super.Args)) {
		return false
	}
	for i, arg := range super.Args {
		if !c.contains(arg, seen.Args[i], params[i]) {
			return false
		}
	}
	return true
}

// contains decides JLS 4.5.1 for two arguments of a type parameter.
func (c *comparison) contains(outer, inner Type, param Param) bool {
	switch {
	case outer.Kind == Unbounded || outer.Equal(inner):
		return true
	case outer.Kind == Super && inner.Kind == Super:
		return c.subtype(outer.Args[0], inner.Args[0])
	case outer.Kind == Super:
		return !inner.IsWildcard() && c.subtype(outer.Args[0], inner)
	case outer.Kind != Extends:
		return c.same(outer, inner)
	case inner.Kind == Extends:
		return c.subtype(inner.Args[0], outer.Args[0])
	case inner.IsWildcard():
		return c.subtype(BoundsOf(param.Name, []Param{param})[0], outer.Args[0])
	}
	return c.subtype(inner, outer.Args[0])
}

// same reports whether two types, or two wildcards, are the same.
func (c *comparison) same(t, u Type) bool {
	switch {
	case t.Equal(u):
		return true
	case t.Kind == Super && u.ClassName() == Object:
		return t.Args[0].ClassName() == Object
	case u.Kind == Super && t.ClassName() == Object:
		return c.same(u, t)
	case t.IsWildcard() != u.IsWildcard() || t.Kind == Primitive || u.Kind == Primitive:
		return false
	case c.isUnknown(t):
		return c.constrain(t, exactly, u)
	case c.isUnknown(u):
		return c.constrain(u, exactly, t)
	case t.Kind == Unbounded && u.Kind == Extends:
		return c.same(ClassType(Object), u.Args[0])
	case t.Kind == Extends && u.Kind == Unbounded:
		return c.same(u, t)
	}
	return t.Kind == u.Kind && t.Name == u.Name && t.bounds == u.bounds && slices.EqualFunc(t.Args, u.Args, c.same)
}
