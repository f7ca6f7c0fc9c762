package fuzz

import (
	"slices"

	"clew/internal/input"
)

// IsDeep reports whether an input passes objects whose parts have parts, as an application's aggregates do.
func IsDeep(in *input.Input) bool {
	const shallow = 3 // the call, its arguments and their parts
	return in.Root.Levels() > shallow
}

// mutateDeep changes one part of an input, however deeply it is nested. A walk down from the root seldom gets
// that far, since it may change each object on the way. It returns nil if it finds no part to change.
func (f *Fuzzer) mutateDeep(in *input.Input) *input.Input {
	f.positions = in.Parts(f.positions)
	isLeaf := func(n *input.Node) bool { return n.Type.Shape.IsLiteral() || n.Step != nil && n.Step.Constant }
	suits, change := isLeaf, f.otherLeaf
	if f.chance(35) {
		suits, change = func(n *input.Node) bool { return len(overloadsOf(n)) > 0 }, f.remade
	}
	var chosen input.Part
	total := 0.0
	for _, p := range f.positions {
		if p.Type == nil || p.IsAlias() || !suits(p.Node) {
			continue
		}
		// Rules look at an argument's own parts more than at the parts of those.
		weight := 1 / float64(1+f.depthOf(p))
		total += weight
		if f.rand.Float64()*total <= weight {
			chosen = p
		}
	}
	if chosen.Node == nil || f.depthOf(chosen) >= f.space.MaxNesting {
		return nil
	}
	return in.With(map[int]*input.Node{chosen.Index: change(chosen)})
}

// otherLeaf returns another literal or constant for a part.
func (f *Fuzzer) otherLeaf(p input.Part) *input.Node {
	if other := f.constantInUse(p.Type); other != nil && other.Step != p.Step {
		return other
	}
	if p.Argument >= 0 && f.chance(40) {
		if other := f.seenLiteral(f.positions[p.Parent].Step, p.Argument); other != nil {
			return other
		}
	}
	return f.mutate(p.Node, f.depthOf(p))
}

// overloadsOf lists the other constructors or factories of an object's class that have arguments.
func overloadsOf(n *input.Node) (overloads []*input.Step) {
	if n.Step == nil || n.Step.Transparent || n.Step.Fake || len(n.Children) < 2 {
		return nil
	}
	for _, s := range n.Type.Generators {
		if s != n.Step && len(s.Params) > 0 && s.Member.Class == n.Step.Member.Class && !s.Transparent && !s.Fake {
			overloads = append(overloads, s)
		}
	}
	return overloads
}

// remade returns a part as an overload makes it from the same arguments, as far as it takes those. An enum among them
// is often drawn again, since it may say which overload is valid.
func (f *Fuzzer) remade(p input.Part) *input.Node {
	s := pick(f, overloadsOf(p.Node))
	n, spare := &input.Node{Type: p.Type, Step: s, Calls: p.Calls}, slices.Clone(p.Children)
	for _, t := range s.Params {
		i := slices.IndexFunc(spare, func(old *input.Node) bool { return old != nil && old.Type.Base == t.Base })
		var arg *input.Node
		if i >= 0 {
			arg, spare[i] = t.Convert(spare[i]), nil
		}
		if arg == nil || arg.Step != nil && arg.Step.Constant && !arg.Step.HasProduct && f.chance(70) {
			arg = f.value(t, s.ArgumentDepth(f.depthOf(p)))
		}
		n.Children = append(n.Children, arg)
	}
	return n
}

// depthOf returns how deeply one of f.positions is nested in objects.
func (f *Fuzzer) depthOf(p input.Part) (depth int) {
	for p.Parent > 0 {
		isArgument := p.Argument >= 0
		p = f.positions[p.Parent]
		if isArgument {
			depth = p.Step.ArgumentDepth(depth)
		}
	}
	return depth
}

// rememberConstant notes an object of the input in hand, if it is a constant other than an enum's.
func (f *Fuzzer) rememberConstant(n *input.Node) {
	if f.space.Realistic && n.Step.Constant && n.Step.HasProduct && len(f.constants) < maxSeen {
		f.constants = append(f.constants, n)
	}
}

// constantInUse often returns a constant of a type that the input in hand has already, and otherwise nil.
// A project may have dozens, and its rules ask whether two are the same.
func (f *Fuzzer) constantInUse(t *input.Type) *input.Node {
	var chosen *input.Node
	count := 0
	for _, n := range f.constants {
		if n.Type.Base == t.Base {
			count++
			if f.rand.IntN(count) == 0 {
				chosen = n
			}
		}
	}
	if chosen == nil || !f.chance(60) {
		return nil
	}
	return &input.Node{Type: t, Step: chosen.Step}
}
