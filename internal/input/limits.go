package input

import (
	"slices"

	"clew/internal/java/classfile"
)

// Unbuildable names the types that a call of the target needs, at most depth objects down, and for which
// a test has nothing but null.
func (t *Target) Unbuildable(depth int) (names []string) {
	t.action.eachNeed(depth, map[*Type]bool{}, func(typ *Type) {
		if name := classfile.TypeName(typ.desc); typ.kind == object && len(typ.makers) == 0 && !slices.Contains(names, name) {
			names = append(names, name)
		}
	})
	return names
}

// HasSizes reports whether the target's inputs have parts whose size a Space bounds.
func (t *Target) HasSizes() (has bool) {
	const depth = 2
	t.action.eachNeed(depth, map[*Type]bool{}, func(typ *Type) {
		has = has || typ.kind > box && (typ.kind != object || typ.container || slices.ContainsFunc(typ.makers, typ.isNeededBy))
	})
	return has
}

func (t *Type) isNeededBy(a *Action) bool {
	return slices.ContainsFunc(a.params, func(p *Type) bool { return p.base == t.base })
}

// eachNeed visits the types of an action's parameters, and those of the simplest ways to make them.
func (a *Action) eachNeed(depth int, seen map[*Type]bool, visit func(*Type)) {
	for _, t := range a.params {
		if seen[t] {
			continue
		}
		seen[t] = true
		visit(t)
		if t.kind == elements {
			visit(t.element)
		}
		for _, maker := range t.makers[:t.grounded] {
			if depth > 0 {
				maker.eachNeed(depth-1, seen, visit)
			}
		}
	}
}

// A Need is a class that tests could not make.
type Need struct {
	Class string
	// Targets counts those that it blocks.
	Targets   int
	MayDouble bool
}

// Needs lists the classes that kept targets from their goals, the worst first: those with no maker, or whose makers all
// threw in every run of the executors. isShort says whether a target has goals left.
func (s *Space) Needs(executors []*Executor, isShort func(*Target) bool) (needs []Need) {
	// cause returns the innermost type that is to blame for one, or nil if that can be made.
	var cause func(t *Type, depth int) *Type
	cause = func(t *Type, depth int) *Type {
		if t.kind != object || slices.ContainsFunc(t.makers, func(a *Action) bool {
			return slices.ContainsFunc(executors, func(e *Executor) bool { return e.experience[a.id].successes > 0 })
		}) {
			return nil
		}
		tried := len(t.makers) == 0
		for _, a := range t.makers {
			tried = tried || slices.ContainsFunc(executors, func(e *Executor) bool { return e.experience[a.id].tries > 0 })
			for _, p := range a.params {
				if depth > 0 && p.base != t.base {
					if inner := cause(p, depth-1); inner != nil {
						return inner
					}
				}
			}
		}
		if !tried {
			return nil
		}
		return t
	}
	targets := slices.Clone(s.Targets)
	for _, u := range s.Untestable {
		targets = append(targets, u.Target)
	}
	for _, target := range slices.DeleteFunc(targets, func(t *Target) bool { return !isShort(t) }) {
		for _, p := range target.action.params {
			t := cause(p, 2)
			if t == nil || s.catalog.load(t.class()) == nil || !s.catalog.visible(t.class()) {
				continue
			}
			i := slices.IndexFunc(needs, func(n Need) bool { return n.Class == t.class() })
			if class := s.catalog.load(t.class()); i < 0 {
				i, needs = len(needs), append(needs, Need{Class: class.Name, MayDouble: class != s.catalog.subject[0] && s.catalog.mayDouble(class)})
			}
			needs[i].Targets++
			break
		}
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return b.Targets - a.Targets })
	return needs
}
