package input

import (
	"slices"

	"clew/internal/logic/term"
)

// A Place is a hash of the path from an input's root to a node. It names the solver's variables for that node, so
// that they are the same in every input that has a node there. A scalar's own variable is its place.
type Place term.VarID

// RootPlace is that of the call of the target.
const RootPlace Place = 1

// The parts of a place, apart from its elements and arguments, which count from 0.
const (
	NullPart   = -1 - iota // whether the value is null
	LengthPart             // how many elements, replies or calls there are
	ChoicePart             // the index of the generator or the modifier
	CallsPart              // the list of the calls that set an object up
	AliasPart              // the node's Alias
	// The arguments of each step hang from a part of their own, so that no variable has two sorts.
	firstStepPart
)

// At returns the place of an element, an argument or another part.
func (p Place) At(part int) Place {
	x := (uint64(p) ^ uint64(part)*0xc2b2ae3d27d4eb4f + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>31) * 0x94d049bb133111eb
	return Place(x ^ x>>29)
}

// Argument returns the place of an argument of a step that stands at p.
func (p Place) Argument(s *Step, i int) Place { return p.At(firstStepPart - s.ID).At(i) }

// Var returns the variable of a part.
func (p Place) Var(part int) term.VarID { return term.VarID(p.At(part)) }

// Model returns the values of the input's variables.
func (in *Input) Model() term.Model { return in.ModelIn(term.Model{}) }

// ModelIn is Model, but reuses the memory of an old model.
func (in *Input) ModelIn(model term.Model) term.Model {
	clear(model)
	in.Root.describeArguments(model, RootPlace)
	return model
}

func (n *Node) describeArguments(model term.Model, p Place) {
	for i, child := range n.Children {
		child.describe(model, p.Argument(n.Step, i))
	}
}

// describe adds the variables of the value at a place to a model.
func (n *Node) describe(model term.Model, p Place) {
	if n.Null {
		model[p.Var(NullPart)] = 1
		return
	}
	if n.IsAlias() {
		model[p.Var(AliasPart)] = uint64(max(n.Alias, 0))
		return
	}
	switch n.Type.Shape {
	case Primitive, Box:
		model[term.VarID(p)] = n.Bits - uint64(n.Type.Low)
	case String, PrimitiveArray:
		model[p.Var(LengthPart)] = uint64(len(n.Values))
		for i, v := range n.Values {
			model[p.Var(i)] = v
		}
	case ReferenceArray, Replies:
		model[p.Var(LengthPart)] = uint64(len(n.Children))
		for i, child := range n.Children {
			child.describe(model, p.At(i))
		}
	case Object:
		model[p.Var(ChoicePart)] = uint64(slices.Index(n.Type.Generators, n.Step))
		n.describeArguments(model, p)
		calls := p.At(CallsPart)
		model[calls.Var(LengthPart)] = uint64(len(n.Calls))
		for i, call := range n.Calls {
			model[calls.At(i).Var(ChoicePart)] = uint64(slices.Index(n.Type.Modifiers, call.Step))
			call.describeArguments(model, calls.At(i))
		}
	}
}
