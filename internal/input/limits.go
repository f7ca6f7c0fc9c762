package input

import (
	"slices"

	"clew/internal/classfile"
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
