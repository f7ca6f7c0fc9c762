package input

import (
	"slices"
	"unicode"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// Enliven undoes the blandness of a shrunk input, as far as keeps allows. Each argument
// that is zero gets a small number of its own, and each empty string the name of its parameter.
// A test can then tell two arguments apart, and a zero or an empty string that stays is there for a reason.
func (s *Space) Enliven(in *Input, keeps func(*Input) bool) *Input {
	l := enlivener{shrinker: shrinker{space: s, best: in, keeps: keeps}, uses: map[string]int{}}
	l.parts(in.root, l.try)
	return l.best
}

type enlivener struct {
	shrinker
	// numbers counts the numbers given out, and uses how often each word was.
	numbers int64
	uses    map[string]int
	// samples counts the user's values that were given out.
	samples int
}

func (l *enlivener) parts(n *node, try attempt) {
	edit := func(change func(*node)) bool {
		c := n.clone()
		change(c)
		ok := try(c)
		if ok {
			n = c
		}
		return ok
	}
	for i := range n.kids {
		tryKid := func(kid *node) bool { return edit(func(c *node) { c.kids = replaced(c.kids, i, kid) }) }
		name := ""
		if n.action != nil {
			name = n.action.paramName(i)
		}
		if kid := n.kids[i]; !kid.null && !isAlias(kid) && !l.takesSample(kid, tryKid) && !l.leaf(kid, name, tryKid) {
			l.parts(kid, tryKid)
		}
	}
	for i := range n.calls {
		l.parts(n.calls[i], func(call *node) bool { return edit(func(c *node) { c.calls = replaced(c.calls, i, call) }) })
	}
}

// leaf reports whether the node has no parts.
func (l *enlivener) leaf(n *node, name string, try attempt) bool {
	switch t := n.typ; {
	case t.isConfined() || t.primitive == 'Z' || t.kind != text && t.primitive == 'C':
	case t.kind == replies && len(n.kids) == 0 && t.element.makers[0].echoes:
		try(&node{typ: t, kids: []*node{{typ: t.element, action: t.element.makers[0]}}})
	case t.kind <= box && n.bits == 0:
		// 1 is as bland as 0 to a product.
		for _, number := range []int64{2 + l.numbers%8, 1} {
			if try(&node{typ: t, bits: term.Apply(term.Convert, vm.SortOf(t.primitive), term.Long, uint64(number), 0)}) {
				l.numbers++
				break
			}
		}
	case t.kind == text && len(n.values) <= 1 && !slices.ContainsFunc(n.values, func(c uint64) bool { return c < 'a' || c > 'c' }):
		l.word(n, name, try)
	}
	return n.typ.kind <= numbers
}

func (l *enlivener) word(n *node, name string, try attempt) {
	const shortest = 3
	if len(name) < shortest || name == "str" || slices.ContainsFunc([]rune(name), func(r rune) bool { return r > unicode.MaxASCII }) {
		name = "abc"
	}
	word := name
	if count := l.uses[name]; count > 0 {
		word += string(rune('2' + (count-1)%8))
	}
	var values []uint64
	for _, c := range word {
		values = append(values, uint64(c))
	}
	if len(values) <= l.space.maxLength(n.typ) && try(&node{typ: n.typ, values: values}) {
		l.uses[name]++
	}
}

// paramName returns the name of a parameter, or "" if the class file has none.
func (a *Action) paramName(i int) string {
	if i -= len(a.params) - len(a.names); i >= 0 && i < len(a.names) {
		return a.names[i]
	}
	return ""
}
