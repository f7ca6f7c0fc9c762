package fuzz

import (
	"math"
	"regexp"
	"slices"
	"time"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/input/step"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A Theme is a kind of special value. It has a few values, so that each place in an input can get another.
type Theme struct {
	// One of these is set. Floats and wholes are given the sort of their place.
	floats func(least, greatest float64) []float64
	wholes func(greatest int64) []int64
	texts  []string
	times  []string
	// length, if not 0, is what an array gets. It is empty if that is negative.
	length int
}

// IsOfText reports whether the theme is for strings and characters, and not for numbers.
func (t Theme) IsOfText() bool { return t.texts != nil }

func floats(values ...float64) func(_, _ float64) []float64 {
	return func(_, _ float64) []float64 { return values }
}

func wholes(values ...int64) func(int64) []int64 { return func(int64) []int64 { return values } }

// Unround numbers are no sums of a few powers of two, so the order of operations shows in the last digits.
var (
	unround = floats(0.3, 1.7, 2.9, 4.1, 5.3, 6.7, 8.9, 9.1)
	primes  = wholes(3, 7, 11, 5, 13, 2, 17)
)

// Themes lists them all, those that most often show a fault first.
func Themes() []Theme {
	return []Theme{
		{floats: unround},
		{texts: []string{"😀", "😁", "𠮷"}},
		{times: []string{"2024-02-29T23:59:59.999Z", "2023-01-31T12:00:00Z", "2025-02-28T00:00:00Z"}},
		{wholes: func(most int64) []int64 { return []int64{most - 1, most - 2, most, most - 4} }},
		{floats: floats(math.NaN())},
		{floats: floats(math.Copysign(0, -1), 0)},
		{wholes: func(most int64) []int64 { return []int64{-most - 1, -1} }},
		// Clocks go back in Europe and in America, and then forward.
		{times: []string{"2023-10-29T01:30:00Z", "2023-11-05T06:30:00Z", "2024-03-31T01:30:00Z", "2024-03-10T07:30:00Z"}},
		{texts: []string{"ß", "İ", "ı"}},
		{floats: floats(math.Inf(1), math.Inf(-1))},
		{wholes: wholes(0)},
		{texts: []string{""}},
		{floats: func(_, greatest float64) []float64 { return []float64{greatest, -greatest} }},
		// The square of each overflows.
		{wholes: func(most int64) []int64 { n := rootAbove(most); return []int64{n, 3*n + 1, -2 * n} }},
		{floats: floats(-1.7, 0.3, -2.9, -0.1, 4.1, -0.7), length: 5},
		{wholes: wholes(-7, -3, 5, -11), length: 3},
		{texts: []string{" ", "\t", "\n"}},
		// They differ in their last digits only, and a double holds no fraction beside them.
		{floats: floats(9007199254740991, 9007199254740989, -9007199254740987)},
		{floats: func(least, _ float64) []float64 { return []float64{least, -least} }},
		{times: []string{"1969-12-31T23:59:58.5Z", "2000-12-31T12:30:30.5Z"}},
		{wholes: primes, length: 7},
		{texts: []string{"٣", "\u00a0", "e\u0301"}},
		{floats: floats(1e-20, 3e-20, -2e-20)},
		{floats: floats(0)},
		{wholes: wholes(0), floats: floats(0), length: -1},
		{wholes: primes, floats: unround, length: 1},
	}
}

// rootAbove returns the least power of ten whose square is above a number.
func rootAbove(n int64) int64 {
	root := int64(10)
	for root <= n/root {
		root *= 10
	}
	return root
}

// FromLiterals returns the input with each of its target's objects made straight from ordinary literals, where its class
// allows that. A constant such as Complex.ONE has no value to replace. It returns nil if no object changes.
func (f *Fuzzer) FromLiterals(in *input.Input) *input.Input {
	f.begin()
	f.target = in.Target
	root := in.Root
	for i, old := range root.Children {
		if old.Null || len(old.Type.Generators) == 0 {
			continue
		}
		s := slices.MaxFunc(old.Type.Generators, func(a, b *input.Step) int { return directness(a) - directness(b) })
		if directness(s) > 0 && old.Step != s {
			n := f.call(s, 1)
			n.Type = old.Type
			root = root.WithChild(i, n)
		}
	}
	if root == in.Root {
		return nil
	}
	in = (&input.Input{Target: in.Target, Root: root}).Mended()
	return append(f.Variants(in, Theme{floats: unround, wholes: primes, length: 3}), in)[0]
}

// directness is high for a generator that is given all of an object's state: an array, or a few literals of one type.
func directness(s *input.Step) int {
	const most = 3
	isOdd := func(t *input.Type) bool { return t.Primitive == 0 || t.Desc != s.Params[0].Desc }
	switch {
	case len(s.Params) == 0 || len(s.Params) > most || s.Rare || s.Fake || slices.ContainsFunc(s.Params, isOdd):
		return 0
	case len(s.Params) == 1 && s.Params[0].Shape == input.PrimitiveArray:
		return most + 1
	}
	return len(s.Params)
}

// Variants returns the input with a theme's values in all the places that can take them, and then in each place alone.
// A text gets them inside too, and an array beside its other elements.
func (f *Fuzzer) Variants(in *input.Input, theme Theme) (variants []*input.Input) {
	parts := in.Parts(nil)
	replaced, inserted, count := map[int]*input.Node{}, map[int]*input.Node{}, 0
	var singles []map[int]*input.Node
	for i := 0; i < len(parts); i++ {
		p := parts[i]
		if p.Type != nil && p.Type.Shape == input.Replies {
			i = p.End - 1 // A reply is no argument, so no table could vary it.
		}
		values := f.valuesFor(theme, p, parts)
		if values == nil {
			continue
		}
		all, alone := &input.Node{Type: p.Type}, &input.Node{Type: p.Type}
		switch next := values[count%len(values)]; {
		case p.Type.Shape.IsScalar():
			all.Bits, alone.Bits = next[0], values[0][0]
		case theme.IsOfText():
			all.Values, alone.Values = next, slices.Concat(p.Values, values[0])
			inserted[p.Index] = &input.Node{Type: p.Type, Values: input.Spliced(p.Values, len(p.Values)/2, len(p.Values)/2, next...)}
		default:
			length := len(p.Values)
			if theme.length != 0 && p.Argument >= 0 { // The row of a matrix must stay as long as the others.
				length = max(0, min(theme.length, f.space.MaxArraySize))
			}
			for i := range length {
				all.Values = append(all.Values, values[(count+i)%len(values)][0])
			}
			alone.Values = input.Spliced(p.Values, max(0, len(p.Values)-1), len(p.Values), values[0][0])
			count += max(0, length-1)
		}
		count++
		replaced[p.Index], singles = all, append(singles, map[int]*input.Node{p.Index: alone})
	}
	for _, nodes := range append([]map[int]*input.Node{inserted, replaced}, singles...) {
		if len(nodes) > 0 {
			variants = append(variants, in.With(nodes).Mended())
		}
	}
	return variants
}

// timeInMillis matches the names of the parameters that take milliseconds since 1970.
var timeInMillis = regexp.MustCompile(`(?i)instant|^(millis|date|time|timestamp|when)$|(start|end|epoch|local)Millis`)

// valuesFor returns those of a theme as the elements of a part, or nil if it can take none.
func (f *Fuzzer) valuesFor(theme Theme, p input.Part, parts []input.Part) (values [][]uint64) {
	t := p.Type
	if t == nil || t.Shape == input.Replies || p.Null || p.IsAlias() || t.Primitive == 0 || t.Primitive == 'Z' || t.Words != nil || len(t.UserValues) > 0 {
		return nil
	}
	add := func(bits uint64) {
		if t.InRange(bits) && f.space.Allows(t.Primitive, bits) {
			values = append(values, []uint64{bits})
		}
	}
	parent := parts[p.Parent].Step
	isMoment := p.Argument >= 0 && step.IsMoment(parent)
	switch sort := vm.SortOf(t.Primitive); {
	case sort == term.Char:
		for _, text := range theme.texts {
			if chars := input.Chars(utf16.Encode([]rune(text))); len(chars) == 1 || !t.Shape.IsScalar() {
				values = append(values, chars)
			}
		}
	case sort.IsFloat() && theme.floats != nil:
		for _, x := range theme.floats(input.NormalRange(sort)) {
			add(sort.Encode(x))
		}
	case sort.IsFloat():
	case isMoment || sort == term.Long && p.Argument >= 0 && timeInMillis.MatchString(parent.ParamName(p.Argument)):
		for _, text := range theme.times {
			at, _ := time.Parse(time.RFC3339, text) // A test reads them all.
			if isMoment {
				add(uint64(step.MomentOffset(parent, at.Unix(), false)))
			} else {
				add(uint64(at.UnixMilli()))
			}
		}
	case theme.wholes != nil && !t.IsConfined():
		for _, n := range theme.wholes(sort.Bounds().Hi) {
			add(sort.Canonical(uint64(n)))
		}
	}
	return values
}
