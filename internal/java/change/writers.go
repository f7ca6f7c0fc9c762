package change

import (
	"slices"
	"strings"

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
			isCallable := m.name == "<clinit>" || m.inBoth() || len(g.resolve(owner, m.key)) > 1
			isHidden := slices.Contains(c.supers[1:], owner) && m.name != "<clinit>" && !slices.Contains(g.resolve(c, m.key), m)
			if isCallable && !isHidden && !m.is(classfile.Private) {
				g.addWriter(c, m)
			}
		}
	}
	return c.writers
}

func (g *graph) addWriter(c *class, m *method) {
	if len(g.read(m).writes) < 2 {
		for _, f := range g.written(c, m) {
			c.writers[f] = append(c.writers[f], m)
		}
		return
	}
	rest, assignments := g.split(m)
	for _, part := range append(assignments, rest) {
		for _, f := range g.written(c, part) {
			c.writers[f] = append(c.writers[f], part, rest)
		}
	}
}

// maxDepth bounds the search for what a call writes. Deeper down, it is nearly always in objects of the call's own.
const maxDepth = 12

// written returns the fields that a call on an object of a class may write, or whose objects it may change.
func (g *graph) written(c *class, root *method) (fields []*field) {
	isFactory := root.is(classfile.Static) || !slices.Contains(c.supers, root.class)
	shares := map[*method]share{}
	var search func(m *method, depth int) share
	search = func(m *method, depth int) share {
		if s, seen := shares[m]; seen || depth > maxDepth {
			return s
		}
		shares[m] = share{}
		b := g.read(m)
		add(&fields, b.writes...)
		own := share{slices.Clone(b.reads), slices.Clone(b.mutates)}
		for _, callee := range g.callees(c, b) {
			// A constructor writes to another object, unless it is this(), super(), or the work of a factory.
			if callee.name == "<init>" && (m.name != "<init>" || !slices.Contains(m.class.supers, callee.class)) &&
				(!isFactory || !slices.Contains(c.supers, callee.class) || !callee.is(classfile.Private|classfile.Synthetic)) {
				continue
			}
			s := search(callee, depth+1)
			add(&own.reads, s.reads...)
			add(&own.mutates, s.mutates...)
		}
		for _, f := range own.reads {
			if slices.ContainsFunc(f.holds, func(kind string) bool { return slices.Contains(own.mutates, kind) }) {
				add(&fields, f)
			}
		}
		params, result, _ := strings.Cut(m.desc, ")")
		shares[m] = share{
			slices.DeleteFunc(own.reads, func(f *field) bool { return !mayBe(result, f.holds...) }),
			slices.DeleteFunc(own.mutates, func(kind string) bool { return !mayBe(params, kind) }),
		}
		return shares[m]
	}
	search(root, 0)
	return fields
}

// A share is the mutable objects that a method has in common with its caller: those of the fields that it may return,
// and the kinds of arguments that it may change.
type share struct {
	reads   []*field
	mutates []string
}

// mayBe reports whether part of a descriptor has room for an object of one of some kinds.
func mayBe(desc string, kinds ...string) bool {
	return strings.Contains(desc, object) || slices.ContainsFunc(kinds, func(kind string) bool { return strings.Contains(desc, kind) })
}

// maxImplementations is how many subtypes a collaborator's type may have for all of them to be searched for writes.
const maxImplementations = 4

// callees returns the methods of the user's that a body calls while it works on an object of a class.
func (g *graph) callees(c *class, b *body) []*method {
	callees := slices.Clone(b.calls)
	for _, s := range b.sites {
		if s.class.opaque {
			continue
		}
		receivers := g.subtypesOf(s.class)
		if slices.Contains(c.supers, s.class) {
			receivers = []*class{c}
		} else if len(receivers) > 1+maxImplementations {
			receivers = receivers[:1]
		}
		for _, receiver := range receivers {
			callees = append(callees, g.dispatch(s, receiver)...)
		}
	}
	return callees
}
