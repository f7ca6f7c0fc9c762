package document

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Change returns a text that differs from the given one by an edit or two. It fails if that is not well-formed.
func (l *Language) Change(random *rand.Rand, text string) (_ string, ok bool) {
	root := l.read(l, text)
	if root == nil {
		return "", false
	}
	w := &writer{l, random, nil, 0}
	for range pick(w, 1, 1, 1, 2, 3) {
		w.room = pick(w, 0, 2, 5)
		w.edit(pick(w, root.places()...))
	}
	return l.write(l, root), true
}

func (w *writer) edit(p place) {
	switch n := w.rand.IntN(100); {
	case n < 60 && p.isLeaf():
		p.text = w.otherValue(p.node)
	case n < 60:
		p.children = slices.Insert(p.children, w.rand.IntN(len(p.children)+1), w.child(w, p.node))
	case n < 68 && p.name != "" && p.parent == nil:
		p.name = w.nameIn("").Text
	case n < 68 && p.name != "":
		p.name = w.nameIn(p.parent.name).Text
	case n < 74 && w.nests:
		p.nest(1)
	case p.parent == nil:
		p.children = append(p.children, w.child(w, p.node))
	case n < 82:
		p.repeat(pick(w, 1, 1, 2, 3))
	case n < 90: // Another value, of any type.
		other := w.child(w, p.parent)
		if other.name != "" && p.name != "" {
			other.name = p.name
		}
		*p.node = *other
	default:
		p.parent.children = slices.Delete(p.parent.children, p.index, p.index+1)
	}
}

// otherValue returns a text of the same type for a leaf.
func (w *writer) otherValue(n *node) string {
	switch {
	case w.isFlat:
		return w.otherField(n.text)
	case n.kind > literal:
		return w.urlPart(n.kind).text
	case n.text == "true":
		return "false"
	case n.text == "false", n.text == "null" && n.kind == literal:
		return "true"
	case numberSyntax.MatchString(n.text) && (n.kind == literal || w.chance(70)):
		return w.number(n.name)
	case n.kind == literal:
		return n.text
	}
	return w.text(n.name)
}

// nest puts a node within so many more like it.
func (p place) nest(times int) {
	for range times {
		inner := *p.node
		if *p.node = (node{kind: list, name: inner.name, children: []*node{&inner}}); inner.kind == group {
			p.kind = group
		}
	}
}

// repeat puts so many copies after a node.
func (p place) repeat(times int) {
	copies := make([]*node, times)
	for i := range copies {
		copies[i] = p.clone()
	}
	p.parent.children = slices.Insert(p.parent.children, p.index, copies...)
}

// Stretch chooses one way for a text to grow, and returns a function that takes so many steps that way: each nests a
// part once more, repeats it, or lengthens a value. It returns nil if the text is not well-formed, or has no structure.
func (l *Language) Stretch(random *rand.Rand, text string) func(times int) string {
	root := l.read(l, text)
	if root == nil || l.isFlat {
		return nil
	}
	index, way := random.IntN(len(root.places())), random.IntN(2)
	return func(times int) string {
		tree := root.clone()
		switch p := tree.places()[index]; {
		case way == 0 && p.parent != nil:
			p.repeat(times)
		case p.kind == value:
			p.text += strings.Repeat("a", times)
		case l.nests:
			p.nest(times)
		}
		return l.write(l, tree)
	}
}
