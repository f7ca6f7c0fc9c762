package contract

import (
	"math"
	"slices"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/vm"
)

// reuse returns the simplest input, and some with the values that the search for coverage has found.
func (s *search) reuse(findings []*explore.Finding) []*input.Input {
	const most = 100
	inputs := []*input.Input{s.twins(s.w.Space.Simplest(s.Target), 0)}
	for _, i := range s.w.Rand.Perm(len(findings)) {
		donor := findings[i].Input
		suits := func(p *input.Type) bool {
			return slices.ContainsFunc(donor.Root.Children, func(n *input.Node) bool { return p.Convert(n) != nil })
		}
		if in := recast(s.Law, donor); in != nil {
			inputs = slices.Insert(inputs, 1, in)
		} else if len(inputs) < most && slices.ContainsFunc(s.Target.Step.Params, suits) {
			inputs = append(inputs, s.twins(s.fuzzer.Borrow(s.Target, donor), 0))
		}
	}
	return inputs
}

// twins returns the input with the values that the law compares all made as one of them is, which counts round from the first.
func (s *search) twins(in *input.Input, which int) *input.Input {
	root, compared := in.Mended().Root, rules[s.Rule].compares
	if compared == 0 {
		return &input.Input{Target: s.Target, Root: root}
	}
	first := len(root.Children) - compared
	model := root.Children[first+which%compared]
	for i := first; i < len(root.Children); i++ {
		if twin := s.Target.Step.Params[i].Convert(model); twin != nil {
			root = root.WithChild(i, twin)
		}
	}
	return &input.Input{Target: s.Target, Root: root}
}

// propose returns a new input. Objects that are made at random are hardly ever equal, so many are twins with a change.
func (s *search) propose() *input.Input {
	random := s.w.Rand
	var in *input.Input
	if len(s.seeds) == 0 || random.IntN(4) == 0 {
		in = s.fuzzer.Random(s.Target)
	} else {
		in = s.seeds[random.IntN(len(s.seeds))]
	}
	switch random.IntN(8) {
	case 0:
		return s.twins(s.fuzzer.Mutate(in), random.IntN(6))
	case 1:
		return s.fuzzer.WithAwkwardText(in)
	case 2:
		in = s.respelled(s.twins(s.w.Space.Simplest(s.Target), 0))
	case 3:
		if rules[s.Rule].compares == 3 {
			return s.spaced(s.twins(in, 0))
		}
		fallthrough
	case 4, 5:
		in = s.twins(in, random.IntN(6))
	}
	return s.fuzzer.Mutate(in)
}

// respelled returns the input with one object made in another way, from the simplest values. It may well be equal to
// the old one, as one BigDecimal that is zero is to another.
func (s *search) respelled(in *input.Input) *input.Input {
	objects := slices.DeleteFunc(in.Parts(nil), func(p input.Part) bool { return p.Type == nil || len(p.Type.Generators) < 2 })
	if len(objects) == 0 {
		return in
	}
	part := objects[s.w.Rand.IntN(len(objects))]
	other := s.w.Space.SimplestCall(part.Type.Generators[s.w.Rand.IntN(len(part.Type.Generators))])
	other.Type = part.Type
	return in.With(map[int]*input.Node{part.Index: other})
}

// spaced returns three twins with one number of theirs in even steps, a little less than one of the subject's constants.
// If that is a tolerance, each is then near the next, but the first is not near the last.
func (s *search) spaced(in *input.Input) *input.Input {
	random, constants := s.w.Rand, slices.Clone(s.w.Space.Dictionary.Floats)
	for _, n := range s.w.Space.Dictionary.Integers {
		constants = append(constants, float64(n))
	}
	parts := in.Parts(nil)
	first := slices.IndexFunc(parts, func(p input.Part) bool { return p.Parent == 0 && p.Argument == len(in.Root.Children)-3 })
	numbers := slices.DeleteFunc(parts[first:], func(p input.Part) bool {
		return p.Type == nil || !p.Type.Shape.IsScalar() || p.Type.IsConfined() || !slices.Contains([]byte("IJFD"), p.Type.Primitive)
	})
	if len(constants) == 0 || len(numbers) < 3 {
		return s.fuzzer.Mutate(in)
	}
	each, step, changes := len(numbers)/3, 0.75*constants[random.IntN(len(constants))]*float64(1-2*random.IntN(2)), map[int]*input.Node{}
	for i, at := 0, random.IntN(each); i < 3; i, at = i+1, at+each {
		n := &input.Node{Type: numbers[at].Type, Bits: uint64(int64(i * int(math.Mod(step, 1<<30))))}
		if sort := vm.SortOf(n.Type.Primitive); sort.IsFloat() {
			n.Bits = sort.Encode(float64(i) * step)
		}
		if s.w.Space.Allows(n.Type.Primitive, n.Bits) {
			changes[numbers[at].Index] = n
		}
	}
	return in.With(changes)
}
