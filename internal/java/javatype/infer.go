package javatype

import (
	"slices"
)

// A relation says how an unknown stands to a type.
type relation uint8

const (
	exactly relation = iota
	atLeast          // the unknown is a supertype
	atMost           // the unknown is a subtype
)

// A constraint is what JLS 18.1.3 calls a bound of an inference variable.
type constraint struct {
	unknown  Type
	relation relation
	other    Type
}

// maxConstraints ends an inference whose constraints imply ever more.
const maxConstraints = 400

// newInference returns a comparison with an unknown for each of the params, and the binding that puts them in.
func (h *Hierarchy) newInference(params []Param) (*comparison, Binding) {
	c, b := &comparison{Hierarchy: h}, freshVariables(params)
	for _, p := range params {
		c.unknowns = append(c.unknowns, b[p.Name])
	}
	return c, b
}

func (c *comparison) isUnknown(t Type) bool {
	return t.Kind == Fresh && slices.ContainsFunc(c.unknowns, t.Equal)
}

// addDeclaredBounds reports whether the unknowns can be within the bounds of their type parameters.
func (c *comparison) addDeclaredBounds() bool {
	ok := true
	for _, unknown := range c.unknowns {
		for _, bound := range unknown.bounds.upper {
			ok = c.subtype(unknown, bound) && ok
		}
	}
	return ok
}

// attempt takes back the constraints that a comparison has added, if it fails.
func (c *comparison) attempt(compare func() bool) bool {
	constraints, unchecked := c.constraints, c.unchecked
	ok := compare()
	if !ok {
		c.constraints, c.unchecked = constraints, unchecked
	}
	return ok
}

// constrain adds a constraint and all that follows from it (JLS 18.3), and reports whether they can hold.
func (c *comparison) constrain(unknown Type, r relation, other Type) bool {
	known := c.constraints
	if slices.ContainsFunc(known, func(k constraint) bool { return k.relation == r && k.unknown.Equal(unknown) && k.other.Equal(other) }) {
		return true
	}
	added := constraint{unknown, r, other}
	c.constraints = append(c.constraints, added)
	ok := len(known) < maxConstraints && !other.IsWildcard()
	if ok && c.isUnknown(other) {
		ok = c.constrain(other, [...]relation{exactly, atMost, atLeast}[r], unknown)
	}
	for _, k := range known {
		ok = ok && (!k.unknown.Equal(unknown) || c.combine(k, added))
	}
	return ok
}

// combine compares the other sides of two constraints on one unknown.
func (c *comparison) combine(a, b constraint) bool {
	switch {
	case a.relation == exactly && b.relation == exactly:
		return c.same(a.other, b.other)
	case a.relation == atLeast && b.relation == atLeast:
		return true
	case a.relation == atMost && b.relation == atMost:
		return c.isUnknown(a.other) || c.isUnknown(b.other) || c.agree(a.other, b.other)
	case a.relation == atLeast || b.relation == atMost:
		return c.converts(c.Capture(a.other), b.other)
	}
	return c.converts(c.Capture(b.other), a.other)
}

// agree reports whether two types give the same arguments to the generic supertypes that they share, as they must if
// one type is to extend both.
func (c *comparison) agree(t, u Type) bool {
	for _, class := range c.Supertypes(ClassOf(t.Erasure())) {
		if len(c.TypeParams(class)) == 0 {
			continue
		}
		x, y := c.view(t, class).Args, c.view(u, class).Args
		for i := range min(len(x), len(y)) {
			if !x[i].IsWildcard() && !y[i].IsWildcard() && !c.same(x[i], y[i]) {
				return false
			}
		}
	}
	return true
}

// sides returns the types to which an unknown has a relation, but for those that mention an unsolved unknown.
func (c *comparison) sides(unknown Type, r relation, solved solution) (types []Type) {
	for _, k := range c.constraints {
		if k.relation == r && k.unknown.Equal(unknown) && !k.other.Has(func(t Type) bool { return c.isUnknown(t) && solved[t.bounds].IsZero() }) {
			types = append(types, solved.apply(k.other))
		}
	}
	return types
}

// solvable reports whether javac finds a type for each unknown whose constraints do not contradict one another.
// For one that has only upper bounds it takes their intersection (JLS 18.4), which need not exist.
func (c *comparison) solvable() bool {
	return !slices.ContainsFunc(c.unknowns, func(unknown Type) bool {
		return len(c.sides(unknown, exactly, nil))+len(c.sides(unknown, atLeast, nil)) == 0 && !c.intersects(unknown)
	})
}

// intersects reports whether one type can extend all the upper bounds of an unknown: no two may be unrelated classes.
func (c *comparison) intersects(unknown Type) bool {
	upper := c.sides(unknown, atMost, nil)
	if len(upper) == 1 && upper[0].Kind == Fresh && !upper[0].bounds.lower.IsZero() {
		return c.same(unknown, upper[0]) // javac intersects nothing with the capture of ? super X.
	}
	extends := func(t, u Type) bool {
		if u.Kind == Fresh {
			return c.Fits(t, u) || !u.bounds.lower.IsZero() && c.Fits(u.bounds.lower, t)
		}
		return c.IsInterface(u.ClassName()) || c.ErasedSubtype(t.Erasure(), u.Erasure())
	}
	return !slices.ContainsFunc(upper, func(t Type) bool {
		return slices.ContainsFunc(upper, func(u Type) bool { return !extends(t, u) && !extends(u, t) })
	})
}

// A solution gives types to unknowns.
type solution map[*bounds]Type

func (s solution) apply(t Type) Type {
	if solved, ok := s[t.bounds]; ok {
		return solved
	}
	t.Args = slices.Clone(t.Args)
	for i, arg := range t.Args {
		t.Args[i] = s.apply(arg)
	}
	return t
}

// solve chooses a type for each unknown, the most constrained first.
func (c *comparison) solve() solution {
	solved := solution{}
	for open := slices.Clone(c.unknowns); len(open) > 0; {
		next := 0
		for _, r := range []relation{atMost, atLeast, exactly} {
			if i := slices.IndexFunc(open, func(u Type) bool { return len(c.sides(u, r, solved)) > 0 }); i >= 0 {
				next = i
			}
		}
		solved[open[next].bounds] = c.choose(open[next], solved)
		open = slices.Delete(open, next, next+1)
	}
	for _, unknown := range c.unknowns {
		unknown.bounds.upper = solved.apply(Type{Args: unknown.bounds.upper}).Args
	}
	return solved
}

// choose prefers a type that the constraints mention, which code can write, to the least upper bound that javac takes.
// For an unknown that only its bounds constrain, such as T extends Comparable<T>, it may choose the fresh type itself.
func (c *comparison) choose(unknown Type, solved solution) Type {
	if exact := c.sides(unknown, exactly, solved); len(exact) > 0 {
		return exact[0]
	}
	lower, erased := c.sides(unknown, atLeast, solved), c.Wildcarded(unknown.Erasure())
	for _, candidate := range slices.Concat(lower, c.sides(unknown, atMost, solved), []Type{erased}) {
		if c.attempt(func() bool { return c.same(unknown, candidate) && !c.unchecked }) {
			return candidate
		}
	}
	if len(lower) == 0 {
		return unknown
	}
	return erased
}

// Infer returns type arguments for a call of a generic method, and whether they make it accept the arguments with no
// unchecked conversion. If they do, javac finds some too. The result comes as close to the wanted type as it can, unless
// that is zero. Arguments for primitive parameters are not looked at.
func (h *Hierarchy) Infer(m Method, args []Type, want Type) (_ Binding, ok bool) {
	c, b := h.newInference(m.Generic.TypeParams)
	c.aimAt(b.Apply(m.Generic.Result), want)
	args = slices.Clone(args)
	for i, arg := range args {
		if arg.Kind == Primitive {
			arg = Parse(Box(arg.Name))
		}
		args[i] = h.Capture(arg)
		c.converts(args[i], b.Apply(m.Generic.Params[i]))
	}
	c.addDeclaredBounds()
	solved := c.solve()
	for name, unknown := range b {
		b[name] = solved.apply(unknown)
	}

	ok = h.WithinBounds(m.Generic.TypeParams, b)
	for i, arg := range args {
		ok = ok && (m.Generic.Params[i].Kind == Primitive || h.Fits(arg, b.Apply(m.Generic.Params[i])))
	}
	if !ok && !want.IsZero() {
		return h.Infer(m, args, Type{})
	}
	return b, ok
}

// aimAt adds the constraints that make a result agree with a wanted type, wherever the two have the same shape.
func (c *comparison) aimAt(result, want Type) {
	switch {
	case want.IsZero():
	case result.Kind == Class && want.Kind == Class:
		args := c.As(result, want.Name).Args
		for i := range min(len(args), len(want.Args)) {
			if !want.Args[i].IsWildcard() {
				c.same(args[i], want.Args[i])
			}
		}
	default:
		c.subtype(result, want)
	}
}
