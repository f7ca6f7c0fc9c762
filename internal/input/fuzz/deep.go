package fuzz

import "clew/internal/input"

// IsDeep reports whether an input passes objects whose parts have parts, as an application's aggregates do.
func IsDeep(in *input.Input) bool {
	const shallow = 3 // the call, its arguments and their parts
	return in.Root.Levels() > shallow
}

// mutateLeaf changes one literal or constant of an input, however deeply it is nested. A walk down from the root
// seldom gets that far, since it may change each object on the way. It returns nil if it finds none.
func (f *Fuzzer) mutateLeaf(in *input.Input) *input.Input {
	f.positions = in.Parts(f.positions)
	var leaf input.Part
	total := 0.0
	for _, p := range f.positions {
		if p.Type == nil || p.IsAlias() || !p.Type.Shape.IsLiteral() && (p.Step == nil || !p.Step.Constant) {
			continue
		}
		// Rules look at an argument's own parts more than at the parts of those.
		weight := 1 / float64(1+f.depthOf(p))
		total += weight
		if f.rand.Float64()*total <= weight {
			leaf = p
		}
	}
	if leaf.Node == nil {
		return nil
	}
	other := f.constantInUse(leaf.Type)
	if leaf.Argument >= 0 && other == nil && f.chance(40) {
		other = f.seenLiteral(f.positions[leaf.Parent].Step, leaf.Argument)
	}
	if other == nil || other.Step != nil && other.Step == leaf.Step {
		other = f.mutate(leaf.Node, f.depthOf(leaf))
	}
	return in.With(map[int]*input.Node{leaf.Index: other})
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
	if f.isLeftAlone(n) && n.Step.HasProduct && len(f.constants) < maxSeen {
		f.constants = append(f.constants, n)
	}
}

// constantInUse often returns a constant of a type that the input in hand has already, and otherwise nil.
// A project may have dozens, and its rules ask whether two are the same.
func (f *Fuzzer) constantInUse(t *input.Type) *input.Node {
	if len(f.constants) == 0 || !f.chance(60) {
		return nil
	}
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
	if chosen == nil {
		return nil
	}
	return &input.Node{Type: t, Step: chosen.Step}
}
