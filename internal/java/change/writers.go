package change

import (
	"slices"

	"clew/internal/java/classfile"
)

// writersOf returns, for each field, the methods that may write it among those that a caller can use to make or change
// an object of a class: its own, those that it inherits, and those of its nested classes, such as a builder's.
func (g *graph) writersOf(c *class) map[*field][]*method {
	if c.writers != nil || c.opaque {
		return c.writers
	}
	c.writers = map[*field][]*method{}
	owners := slices.Clone(c.supers)
	for _, nested := range g.versions[after].path.Nested(c.file()) {
		if inner := g.class(g.versions[after].className(nested.Name)); !slices.Contains(inner.supers, c) {
			add(&owners, inner)
		}
	}
	for _, owner := range owners {
		if owner.opaque {
			continue
		}
		for _, m := range g.methodsOf(owner) {
			// A new method that overrides none is in no program that runs on both versions.
			isCallable := m.name == "<clinit>" || m.files[before] != nil && m.files[after] != nil || len(g.resolve(owner, m.key)) > 1
			isHidden := owner != c && slices.Contains(c.supers, owner) && m.name != "<clinit>" && !slices.Contains(g.resolve(c, m.key), m)
			if isCallable && !isHidden && !m.is(classfile.Private) {
				for _, f := range g.written(c, m) {
					c.writers[f] = append(c.writers[f], m)
				}
			}
		}
	}
	return c.writers
}

// maxDepth bounds the search for what a call writes. Deeper down, it is nearly always in objects of the call's own.
const maxDepth = 5

// written returns the fields that a call on an object of a class may write, or whose objects it may change.
func (g *graph) written(c *class, root *method) (fields []*field) {
	var reads []*field
	var mutates []string
	depth := map[*method]int{root: 0}
	for queue := []*method{root}; len(queue) > 0; queue = queue[1:] {
		m := queue[0]
		b := g.read(m)
		add(&fields, b.writes...)
		add(&reads, b.reads...)
		add(&mutates, b.mutates...)
		callees := slices.Clone(b.calls)
		for _, s := range b.sites {
			if !s.class.opaque && slices.Contains(c.supers, s.class) {
				callees = append(callees, g.dispatch(s, c)...)
			} else if !s.class.opaque {
				callees = append(callees, g.dispatch(s, s.class)...)
			}
		}
		for _, callee := range callees {
			// A constructor writes to another object, unless it is this(), super(), or the work of a factory.
			isOther := callee.name == "<init>" && !(m.name == "<init>" && slices.Contains(m.class.supers, callee.class)) &&
				!(slices.Contains(c.supers, callee.class) && callee.is(classfile.Private|classfile.Synthetic) && (root.is(classfile.Static) || root.class != c))
			if _, seen := depth[callee]; !seen && !isOther && (depth[m] < maxDepth || slices.Contains(c.supers, callee.class)) {
				depth[callee], queue = depth[m]+1, append(queue, callee)
			}
		}
	}
	for _, f := range reads {
		if slices.ContainsFunc(f.holds, func(kind string) bool { return slices.Contains(mutates, kind) }) {
			add(&fields, f)
		}
	}
	return fields
}
