package fuzz

import (
	"slices"
	"strconv"
	"strings"

	"clew/internal/input"
)

// Stretch chooses a part of an input and one way for it to grow. It returns a function that takes so many steps that way,
// even beyond the bounds, and gives nil if no value may be as long. Stretch itself returns nil if it finds no way.
//
// Each step adds the same, so a test can write the result as a repetition.
func (f *Fuzzer) Stretch(in *input.Input) func(times int) *input.Input {
	f.begin()
	f.target = in.Target
	f.positions = in.Parts(f.positions)
	var p input.Part
	total := 0
	for _, other := range f.positions {
		if t := other.Type; t == nil || other.Null || other.IsAlias() || t.Shape.IsScalar() || t.Shape == input.Object && len(t.Modifiers) == 0 {
			continue
		}
		// The search has already made long the part that a branch waits for, and that is seldom an element of another.
		weight := (1 + other.Length()) << max(0, 8-4*f.depthOf(other))
		if total += weight; f.rand.IntN(total) < weight {
			p = other
		}
	}
	if p.Node == nil || p.Type.IsConfined() {
		return nil
	}
	var grow func(times int) *input.Node
	switch p.Type.Shape {
	case input.String, input.PrimitiveArray:
		grow = f.stretchValues(p.Node)
	case input.ReferenceArray:
		grow = f.stretchArray(p)
	case input.Object:
		grow = f.stretchCalls(p)
	case input.Primitive, input.Box, input.Replies:
	}
	if grow == nil {
		return nil
	}
	return func(times int) *input.Input {
		longest := f.space.Longest(p.Type)
		if times > longest {
			return nil
		}
		if n := grow(times); n.Length() <= longest {
			return in.With(map[int]*input.Node{p.Index: n}).Mended()
		}
		return nil
	}
}

// stretchValues grows a document by its structure. Of other values it repeats a few, and with an opening bracket the closing one.
func (f *Fuzzer) stretchValues(n *input.Node) func(int) *input.Node {
	if n.Language != nil && f.chance(85) {
		if grow := n.Language.Stretch(f.rand, n.AsText()); grow != nil {
			return func(times int) *input.Node { return n.WithText(grow(times)) }
		}
	}
	values, at, unit, closing := n.Values, len(n.Values), []uint64{0}, -1
	if n.Type.Primitive == 'C' {
		unit[0] = 'a'
	}
	if len(values) > 0 && f.chance(75) {
		at = f.rand.IntN(len(values))
		unit = values[at:min(len(values), at+pick(f, []int{1, 1, 1, 1, 2, 3, len(values)}))]
		if i := strings.IndexRune("([{<", rune(unit[0])); i >= 0 && n.HoldsText() {
			closing = slices.Index(values[at:], uint64(")]}>"[i]))
		}
	}
	return func(times int) *input.Node {
		out := values
		if i := at + closing; closing >= len(unit) {
			out = input.Spliced(out, i, i, slices.Repeat(out[i:i+1], times)...)
		}
		return &input.Node{Type: n.Type, Values: input.Spliced(out, at, at, slices.Repeat(unit, times)...)}
	}
}

// stretchArray adds copies of a literal, or else nulls.
func (f *Fuzzer) stretchArray(p input.Part) func(int) *input.Node {
	element := f.value(p.Type.Element, f.depthOf(p))
	if len(p.Children) > 0 {
		element = pick(f, p.Children)
	}
	if literalIn(element) == nil && (element.Step == nil || !element.Step.Constant) {
		if element = f.space.Null(p.Type.Element); element.Type.NonNull {
			return nil
		}
	}
	return func(times int) *input.Node {
		return &input.Node{Type: p.Type, Children: slices.Concat(p.Children, slices.Repeat([]*input.Node{element}, times))}
	}
}

// stretchCalls repeats one call on an object, as a loop would. Its first argument may count up, and its objects are the same each time.
func (f *Fuzzer) stretchCalls(p input.Part) func(int) *input.Node {
	call, kept := f.modifier(p.Type, f.depthOf(p)), p.Calls
	if len(p.Calls) > 0 && f.chance(80) {
		call = pick(f, p.Calls)
	}
	// A test would write calls that return their receiver as one chain.
	if f.isLeftAlone(p.Node) || strings.HasSuffix(call.Step.Member.Desc, ")"+p.Type.Desc) {
		return nil
	}
	if f.chance(70) {
		kept = slices.DeleteFunc(slices.Clone(kept), func(other *input.Node) bool { return other.Step == call.Step })
	}
	first, again := call.Clone(), call.Clone()
	for i, arg := range call.Children {
		if arg.Null || arg.IsAlias() || literalIn(arg) != nil || arg.Step != nil && arg.Step.Constant {
			continue
		} else if arg.Step == nil || arg.Step.Transparent {
			return nil
		}
		shared := arg.Clone()
		shared.Label = f.rand.Uint32() | 1
		first = first.WithChild(i, shared)
		again = again.WithChild(i, &input.Node{Type: arg.Type, Alias: input.Elsewhere, Label: shared.Label, Original: shared})
	}
	counts := len(call.Children) > 0 && numbered(call.Children[0], 0) != nil && f.chance(60)
	missing := len(p.Calls) - len(kept)
	return func(times int) *input.Node {
		n := p.Clone()
		n.Calls = slices.Concat(kept, []*input.Node{first}, slices.Repeat([]*input.Node{again}, missing+times-1))
		for i := len(kept); counts && i < len(n.Calls); i++ {
			n.Calls[i] = n.Calls[i].WithChild(0, numbered(call.Children[0], i-len(kept)))
		}
		return n
	}
}

// mutateEnd changes a long array or run of calls only at its end, so that the rest stays a repetition.
func (f *Fuzzer) mutateEnd(n *input.Node, depth int) *input.Node {
	n = n.Clone()
	switch last := n.Length() - 1; {
	case n.Step == nil:
		n.Children = n.Children[:last]
	case f.chance(50) || last+1 >= f.space.Longest(n.Type):
		n.Calls = n.Calls[:last]
	default:
		n.Calls = input.Spliced(n.Calls, last+1, last+1, f.modifier(n.Type, depth))
	}
	return n
}

// literalIn returns the literal that a node is or stands for, or nil.
func literalIn(n *input.Node) *input.Node {
	if n.Step != nil && n.Step.Transparent && len(n.Children) == 1 {
		return literalIn(n.Children[0])
	} else if n.Null || n.IsAlias() || !n.Type.Shape.IsLiteral() {
		return nil
	}
	return n
}

// numbered returns the ith of a series of strings or whole numbers that could stand for a node, or nil if it is neither.
func numbered(n *input.Node, i int) *input.Node {
	switch literal := literalIn(n); {
	case literal == nil || literal.Type.IsConfined():
	case literal != n:
		if inner := numbered(n.Children[0], i); inner != nil {
			return n.WithChild(0, inner)
		}
	case n.Type.Shape == input.String:
		return (&input.Node{Type: n.Type}).WithText("item" + strconv.Itoa(i))
	case n.Type.Primitive == 'I' || n.Type.Primitive == 'J':
		return &input.Node{Type: n.Type, Bits: uint64(i)}
	}
	return nil
}
