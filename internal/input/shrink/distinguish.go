package shrink

import (
	"slices"
	"unicode"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// Distinguish gives the arguments of a minimized input values of their own, as far as keeps allows: one of the user's
// values if there are any, a small number for a zero, and the name of its parameter for an empty string.
// A test can then tell two arguments apart, and a zero or an empty string that stays is there for a reason.
func Distinguish(space *input.Space, in *input.Input, keeps func(*input.Input) bool) *input.Input {
	d := distinguisher{shrinker: shrinker{space: space, best: in, keeps: keeps}, words: map[string]int{}}
	if space.Realistic {
		d.style()
	}
	d.below(d.root())
	return d.best
}

type distinguisher struct {
	shrinker
	// These count what has been given out, so that the next value differs.
	numbers, userValues int
	words               map[string]int
}

// below visits the nodes under a position.
func (d *distinguisher) below(c *cursor) {
	for i := range c.Children {
		child, name := c.child(i), ""
		if c.Step != nil {
			name = c.Step.ParamName(i)
		}
		if !child.Null && !child.IsAlias() && !d.tryUserValues(child) {
			d.value(child, name)
		}
	}
	for i := range c.Calls {
		d.below(c.call(i))
	}
}

// value distinguishes the argument for a parameter, whose name may be unknown.
func (d *distinguisher) value(c *cursor, name string) {
	t := c.Type
	if t.IsConfined() || d.isSettled(c.Node) || d.space.Realistic && t.Shape.IsLiteral() && len(t.UserValues) == 0 { // The stylist has seen to those.
		return
	}
	switch t.Shape {
	case input.Primitive, input.Box:
		if c.Bits == 0 && t.Primitive != 'Z' && t.Primitive != 'C' {
			d.number(c)
		}
	case input.String:
		if len(c.Values) == 0 || len(c.Values) == 1 && c.Values[0] >= 'a' && c.Values[0] <= 'c' {
			d.word(c, name)
		}
	case input.Replies:
		if len(c.Children) == 0 && t.Element.Generators[0].Typical && len(t.Element.Generators[0].Params) == 0 {
			c.try(&input.Node{Type: t, Children: []*input.Node{{Type: t.Element, Step: t.Element.Generators[0]}}})
		} else {
			d.below(c)
		}
	case input.ReferenceArray, input.Object:
		d.below(c)
	case input.PrimitiveArray:
		if data := []uint64{1, 2, 3}; d.space.Realistic && t.Primitive == 'B' && len(c.Values) == 0 && len(data) <= d.space.MaxLength(t) {
			c.try(&input.Node{Type: t, Values: data})
		}
	}
}

func (d *distinguisher) number(c *cursor) {
	// 1 comes last, since it shows as little in a product as 0 does in a sum.
	for _, number := range []int{2 + d.numbers%8, 1} {
		if c.try(&input.Node{Type: c.Type, Bits: term.Apply(term.Convert, vm.SortOf(c.Type.Primitive), term.Long, uint64(number), 0)}) {
			d.numbers++
			return
		}
	}
}

func (d *distinguisher) word(c *cursor, name string) {
	words := wordsFor(name)
	word := words[d.words[words[0]]%len(words)]
	if len(word) <= d.space.MaxLength(c.Type) && c.try(textNode(c.Type, word)) {
		d.words[words[0]]++
	}
}

// wordsFor returns the name of a parameter as a string for it, and then the same with numbers.
func wordsFor(name string) []string {
	const shortest = 3
	if len(name) < shortest || name == "str" || slices.ContainsFunc([]rune(name), func(r rune) bool { return r > unicode.MaxASCII }) {
		name = "abc"
	}
	words := []string{name}
	for digit := '2'; digit <= '9'; digit++ {
		words = append(words, name+string(digit))
	}
	return words
}

// tryUserValues tries the user's values at a position, and reports whether the node there then is one.
func (d *distinguisher) tryUserValues(c *cursor) bool {
	t := c.Type
	var values []*input.Node
	for i := range t.UserValues {
		values = append(values, t.UserValue(i))
	}
	for _, generator := range t.Generators {
		if generator.IsUserValue {
			made := d.space.SimplestCall(generator)
			made.Type, made.Calls = t, c.Calls
			values = append(values, made)
		}
	}
	if slices.ContainsFunc(values, func(v *input.Node) bool {
		return v.Step == c.Step && v.Bits == c.Bits && slices.Equal(v.Values, c.Values)
	}) {
		return true
	}
	for i := range values {
		if c.try(values[(i+d.userValues)%len(values)]) {
			d.userValues++
			return true
		}
	}
	return false
}
