package fuzz

import (
	"slices"

	"clew/internal/input"
)

// Random returns a fresh input for a target.
func (f *Fuzzer) Random(t *input.Target) *input.Input {
	f.begin()
	f.target = t
	in, _ := f.share(&input.Input{Target: t, Root: f.call(t.Step, 0)}, 40)
	return f.withDocuments(in)
}

// call returns a step with random arguments, which are at the given depth.
func (f *Fuzzer) call(s *input.Step, depth int) *input.Node {
	f.room -= 4
	n := &input.Node{Step: s, Children: make([]*input.Node, len(s.Params))}
	for i, t := range s.Params {
		n.Children[i] = f.argument(n, i, t, depth)
	}
	return n
}

// modifier returns a random call that sets up an object of a type.
func (f *Fuzzer) modifier(t *input.Type, depth int) *input.Node {
	return f.call(f.pickStep(t.Modifiers), depth+1)
}

// argument returns a value for a parameter. It is sometimes an earlier argument, or an equal copy of one.
func (f *Fuzzer) argument(call *input.Node, i int, t *input.Type, depth int) *input.Node {
	if aliases := call.Step.AliasesOf(i); len(aliases) > 0 && f.chance(20) {
		alias := f.rand.IntN(len(aliases))
		if equal := t.Convert(call.Children[aliases[alias]]); equal != nil && f.chance(70) {
			return equal
		}
		return &input.Node{Type: t, Alias: alias + 1}
	}
	if n := f.seenLiteral(call.Step, i); n != nil {
		return n
	}
	if n := f.plausibleText(call.Step, i); n != nil {
		return n
	}
	return f.value(t, depth)
}

// nullPercent is the chance that a reference is null. It grows with an object's depth, so that recursive types end.
func (f *Fuzzer) nullPercent(t *input.Type, depth int) int {
	percent := 2
	if depth == 0 {
		percent = 4
	}
	if t.Shape != input.Object || t.Base.Light && f.room > -maxSize/4 {
		return percent
	} else if f.room <= 0 {
		return 100
	}
	return percent + 4*depth*depth
}

func (f *Fuzzer) value(t *input.Type, depth int) *input.Node {
	switch {
	case t.Shape != input.Primitive && !t.NonNull && f.chance(f.nullPercent(t, depth)) || f.space.MustBeNull(t, depth):
		return f.space.Null(t)
	case f.isIdle(t), t.Shape == input.Replies && f.space.Realistic && (depth > f.space.MaxNesting || f.room <= -maxSize):
		return &input.Node{Type: t} // A mock may return another of its type, so such a chain must end.
	case len(t.UserValues) > 0 && f.chance(40):
		return t.UserValue(f.rand.IntN(len(t.UserValues)))
	case t.Words != nil:
		return &input.Node{Type: t, Values: pick(f, t.Words)}
	case t.IsConfined():
		return &input.Node{Type: t, Bits: uint64(f.confined(int(t.Low), int(t.High)))}
	}
	var n *input.Node
	switch t.Shape {
	case input.Primitive, input.Box:
		n = &input.Node{Type: t, Bits: f.number(t.Primitive)}
	case input.String, input.PrimitiveArray:
		n = f.truncated(t, f.values(t.Primitive, f.size(t)))
	case input.ReferenceArray:
		n = f.array(t, depth)
	case input.Replies:
		n = &input.Node{Type: t}
		for range pick(f, []int{1, 1, 1, 2, 2, 3}) {
			n.Children = append(n.Children, f.value(t.Element, depth))
		}
	case input.Object:
		n = f.object(t, depth)
	}
	return n
}

// truncated returns a string or an array of primitives, with as many of the values as the Space allows.
func (f *Fuzzer) truncated(t *input.Type, values []uint64) *input.Node {
	return &input.Node{Type: t, Values: values[:min(len(values), f.space.MaxLength(t))]}
}

// fillPercent is how often an object gets all of [input.Type.Filling]. Code that reads ten properties fails on the first
// that is null, and no branch rewards an input for having more of them.
const fillPercent = 50

func (f *Fuzzer) object(t *input.Type, depth int) *input.Node {
	if n := f.constantInUse(t); n != nil {
		return n
	}
	if n := f.projectObject(t, depth); n != nil {
		return n
	}
	generators := f.space.GeneratorsAt(t, depth)
	if f.room <= 0 || f.chance(25+25*depth) {
		generators = generators[:t.Simplest]
	}
	if generators[len(generators)-1].Rare && f.chance(75) {
		generators = generators[:max(1, slices.IndexFunc(generators, func(s *input.Step) bool { return s.Rare }))]
	}
	generator := f.pickStep(generators)
	if n := f.example(t, generator, depth); n != nil {
		return n
	}
	n := f.call(generator, generator.ArgumentDepth(depth))
	n.Type = t
	f.rememberConstant(n)
	switch limit := f.space.MaxCallsOn(t); {
	case t.IsContainer:
		for range f.size(t) {
			n.Calls = append(n.Calls, f.call(t.Modifiers[0], depth+1))
		}
	case len(t.Filling) > 0 && f.room > -maxSize/8 && !f.isLeftAlone(n) && f.chance(fillPercent-10*max(0, depth-3)):
		n.Calls = f.lifeCycle(t, depth)
		for _, s := range t.Filling {
			if len(n.Calls) < limit && f.room > -maxSize/4 && !f.chance(max(10, f.skipPercent(s))) {
				n.Calls = append(n.Calls, f.call(s, depth+1))
			}
		}
	case limit > 0 && f.room > 0 && !f.isLeftAlone(n):
		if n.Calls = f.lifeCycle(t, depth); n.Calls != nil && f.chance(50) {
			break
		}
		// Half the calls repeat one method, which fills the object if it is a container of the user's.
		repeated := f.pickStep(t.Modifiers)
		for range f.rand.IntN(1+min(limit, pick(f, []int{1, 3, 6, limit}))) >> depth {
			if f.chance(50) {
				n.Calls = append(n.Calls, f.call(repeated, depth+1))
			} else {
				n.Calls = append(n.Calls, f.modifier(t, depth))
			}
		}
		n.Calls = n.Calls[:min(len(n.Calls), limit)]
	}
	return n
}

// size returns a length for a string, an array or a container, often that of the last one.
func (f *Fuzzer) size(t *input.Type) int {
	limit := f.space.MaxLength(t)
	if f.length < 0 || f.length > limit || f.chance(50) {
		f.length = f.rand.IntN(1 + min(limit, pick(f, []int{3, 5, 5, 8, limit}), max(f.room, 2)))
	}
	f.room -= f.length
	return f.length
}

func (f *Fuzzer) array(t *input.Type, depth int) *input.Node {
	n := &input.Node{Type: t, Children: make([]*input.Node, f.size(t))}
	if t.Element.Shape != input.PrimitiveArray || f.chance(15) {
		for i := range n.Children {
			n.Children[i] = f.value(t.Element, depth)
		}
		return n
	}

	// Most two-dimensional arrays are matrices: square, and often symmetric or with a zero diagonal.
	primitive, rows := t.Element.Primitive, len(n.Children)
	columns := rows
	if f.chance(25) || rows*rows > maxSize {
		columns = f.rand.IntN(1 + min(f.space.MaxArraySize, 6))
	}
	f.room -= rows * columns
	cells := f.numbers(primitive, rows*columns)
	symmetric, zeroDiagonal := rows == columns && f.chance(40), f.chance(40)
	for i := range n.Children {
		row := cells[i*columns : (i+1)*columns : (i+1)*columns]
		for j := range row {
			if symmetric && j < i {
				row[j] = cells[j*columns+i]
			} else if zeroDiagonal && j == i {
				row[j] = f.space.Zero(primitive)
			}
		}
		n.Children[i] = &input.Node{Type: t.Element, Values: row}
	}
	return n
}
