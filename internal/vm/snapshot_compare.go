package vm

import (
	"cmp"
	"slices"

	"clew/internal/logic/term"
)

// A Likeness says when two snapshots are alike: if there is no Mismatch, for just the inputs that satisfy all the Equalities.
type Likeness struct {
	Equalities []*term.Term
	// Mismatch is why some parts could not be paired, as a noun phrase for users.
	Mismatch string
}

// OtherState is the mismatch of objects that differ in their classes, in what is null or in what they share.
const OtherState = "a difference in state that no observer shows"

type pairing struct {
	Likeness
	b    *term.Builder
	x, y *Snapshot
	// forth and back pair the nodes that have an identity.
	forth, back map[int]int
}

// Compare pairs the parts of two snapshots, whose runs had one input.
func (s *Snapshot) Compare(b *term.Builder, other *Snapshot) Likeness {
	p := pairing{b: b, x: s, y: other, forth: map[int]int{}, back: map[int]int{}}
	if !slices.EqualFunc(s.roots, other.roots, func(x, y part) bool { return x.name == y.name && x.desc == y.desc }) {
		p.fail(OtherState)
	}
	for i := range min(len(s.roots), len(other.roots)) {
		p.parts(s.roots[i], other.roots[i], nil)
	}
	return p.Likeness
}

func (p *pairing) fail(reason string) { p.Mismatch = cmp.Or(p.Mismatch, reason) }

// parts pairs two parts. If there is a guard, they exist only where it holds.
func (p *pairing) parts(x, y part, guard *term.Term) {
	switch {
	case x.value == nil && y.value == nil:
		p.nodes(x.node, y.node)
	case x.desc != y.desc:
		p.fail(OtherState)
	default:
		p.equate(x.value, y.value, guard)
	}
}

func (p *pairing) equate(x, y, guard *term.Term) {
	if term.Same(x, y) {
		return
	}
	if x.Sort().IsFloat() { // A caller can tell the two zeros apart, and takes one NaN for another.
		x, y = p.b.ToBits(x), p.b.ToBits(y)
	}
	equality := p.b.Eq(x, y)
	if guard != nil {
		equality = p.b.Binary(term.Or, p.b.Not(guard), equality)
	}
	p.Equalities = append(p.Equalities, equality)
}

func (p *pairing) nodes(i, j int) {
	x, y := &p.x.nodes[i], &p.y.nodes[j]
	if reason := cmp.Or(x.unknown, y.unknown); reason != "" || x.label != y.label || x.recipe != y.recipe {
		p.fail(cmp.Or(reason, OtherState))
		return
	}
	if !x.isValue && p.forth[i]+p.back[j] != 0 {
		if p.forth[i] != j {
			p.fail(OtherState)
		}
		return
	} else if !x.isValue {
		p.forth[i], p.back[j] = j, i
	}
	if x.length != nil {
		p.elements(x, y)
	} else {
		p.fields(x, y)
	}
}

func (p *pairing) elements(x, y *node) {
	p.equate(x.length, y.length, nil)
	if len(x.parts) < len(y.parts) {
		x, y = y, x
	}
	for i, element := range x.parts {
		exists := p.b.Lt(p.b.Int(int32(i)), x.length)
		switch {
		case i < len(y.parts):
			p.parts(element, y.parts[i], exists)
		case element.value != nil:
			p.equate(element.value, p.b.Const(element.value.Sort(), 0), exists)
		}
	}
}

// fields pairs fields by their names. One that has no namesake was renamed, if the other side has just one such of its type.
func (p *pairing) fields(x, y *node) {
	var unpaired []part
	rest := slices.Clone(y.parts)
	pair := func(field part, matches func(part) bool) bool {
		i := slices.IndexFunc(rest, matches)
		if i >= 0 {
			p.parts(field, rest[i], nil)
			rest = slices.Delete(rest, i, i+1)
		}
		return i >= 0
	}
	for _, field := range x.parts {
		if !pair(field, func(other part) bool { return other.name == field.name && other.desc == field.desc }) {
			unpaired = append(unpaired, field)
		}
	}
	for _, field := range unpaired {
		hasType := func(other part) bool { return other.desc == field.desc }
		if !pair(field, hasType) || slices.ContainsFunc(rest, hasType) {
			p.fail("a result whose fields have changed")
		}
	}
	if len(rest) > 0 {
		p.fail("a result whose fields have changed")
	}
}
