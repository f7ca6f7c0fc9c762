package input

import (
	"slices"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// Apply returns the input with a model's values in place of its own. New parts
// that the model leaves open are as simple as can be.
func (s *Space) Apply(in *Input, model term.Model) *Input {
	return &Input{in.Target, applier{s, model}.call(in.Root, in.Root.Step, RootPlace, 0).orSame(in.Root)}
}

// Simplest returns the input from which symbolic search starts.
func (s *Space) Simplest(t *Target) *Input { return &Input{t, s.SimplestCall(t.Step)} }

// SimplestCall returns a new node for a step, with the simplest arguments.
func (s *Space) SimplestCall(step *Step) *Node {
	return applier{Space: s}.call(nil, step, RootPlace, 0).orSame(nil)
}

// SimplestValue returns the simplest value of a type at a depth of nesting. Only a nested object is null by choice.
func (s *Space) SimplestValue(t *Type, depth int) *Node {
	return applier{Space: s}.value(nil, t, RootPlace, depth)
}

// An applier rebuilds a tree from a model. Its methods take the old node at a place, which may be nil.
type applier struct {
	*Space
	model term.Model
}

func (a applier) get(id term.VarID, otherwise uint64) uint64 {
	if v, ok := a.model[id]; ok {
		return v
	}
	return otherwise
}

// count is get for a number from 0 to limit.
func (a applier) count(id term.VarID, otherwise, limit int) int {
	return int(min(max(int64(a.get(id, uint64(otherwise))), 0), int64(limit)))
}

// call rebuilds the arguments of a step. The old node may be of another step.
func (a applier) call(old *Node, step *Step, p Place, depth int) Node {
	var args []*Node
	if old != nil && old.Step == step {
		args = old.Children
	}
	return Node{Step: step, Children: rebuilt(args, len(step.Params), func(i int) *Node {
		t, arg, at, alias := step.Params[i], nodeAt(args, i), p.Argument(step, i), 0
		if arg != nil && arg.IsReference() {
			return arg
		} else if arg != nil {
			alias = arg.Alias
		}
		alias = a.count(at.Var(AliasPart), alias, len(step.AliasesOf(i)))
		if alias != 0 {
			return Node{Type: t, Alias: alias}.orSame(arg)
		}
		return a.value(arg, t, at, depth)
	})}
}

func (a applier) value(old *Node, t *Type, p Place, depth int) *Node {
	fresh := old == nil || old.IsAlias()
	if fresh {
		// A new object starts as null, so that a recursive type ends.
		old = &Node{Type: t, Null: t.Shape == Object && !t.NonNull && !t.Base.Light && depth > 0, Bits: a.Zero(t.Primitive) + uint64(t.Low)}
		if len(t.UserValues) > 0 {
			old = t.UserValue(0)
		}
	}
	if a.IsFixed(old) {
		return old
	}
	if t.Words != nil {
		if fresh {
			old.Values = t.Words[0]
		}
		return old
	}
	null := a.get(p.Var(NullPart), vm.Bool(old.Null).Bits) != 0 && !t.NonNull
	if null || a.MustBeNull(t, depth) {
		if old.Null {
			return old
		}
		return a.Null(t)
	}

	n := Node{Type: t}
	switch t.Shape {
	case Primitive, Box:
		n.Bits = a.get(term.VarID(p), old.Bits-uint64(t.Low)) + uint64(t.Low)
	case String, PrimitiveArray:
		length := len(old.Values)
		if !a.IsLong(old) {
			length = a.count(p.Var(LengthPart), length, a.MaxSolvedLength(t))
		}
		n.Values = rebuilt(old.Values, length, func(i int) uint64 {
			if i < len(old.Values) {
				return a.get(p.Var(i), old.Values[i])
			}
			return a.get(p.Var(i), a.Zero(t.Primitive))
		})
	case ReferenceArray, Replies:
		n.Children = rebuilt(old.Children, a.count(p.Var(LengthPart), len(old.Children), a.MaxSolvedLength(t)), func(i int) *Node {
			return a.value(nodeAt(old.Children, i), t.Element, p.At(i), depth)
		})
	case Object:
		n = a.choice(old, a.GeneratorsAt(t, depth), p, depth)
		n.Type, n.Label, n.Calls = t, old.Label, a.calls(old.Calls, t, p.At(CallsPart), depth)
	}
	return n.orSame(old)
}

// calls rebuilds the calls that set up an object.
func (a applier) calls(old []*Node, t *Type, p Place, depth int) []*Node {
	if t.SetsFields {
		return rebuilt(old, len(t.Modifiers), func(i int) *Node {
			return a.call(nodeAt(old, i), t.Modifiers[i], p.At(i), depth+1).orSame(nodeAt(old, i))
		})
	}
	return rebuilt(old, a.count(p.Var(LengthPart), len(old), a.MaxCallsOn(t)), func(i int) *Node {
		return a.choice(nodeAt(old, i), t.Modifiers, p.At(i), depth).orSame(nodeAt(old, i))
	})
}

// choice is call for whichever of some steps the model chooses.
func (a applier) choice(old *Node, steps []*Step, p Place, depth int) Node {
	choice := 0
	if old != nil {
		choice = slices.Index(steps, old.Step)
	}
	step := steps[a.count(p.Var(ChoicePart), choice, len(steps)-1)]
	return a.call(old, step, p, step.ArgumentDepth(depth))
}

// orSame returns the old node if it equals n. A search keeps very many inputs that differ in one part, and they share the rest.
func (n Node) orSame(old *Node) *Node {
	if old != nil && n.Type == old.Type && n.Step == old.Step && n.Null == old.Null && n.Alias == old.Alias && n.Label == old.Label && n.Bits == old.Bits &&
		slices.Equal(n.Values, old.Values) && slices.Equal(n.Children, old.Children) && slices.Equal(n.Calls, old.Calls) {
		return old
	}
	return n.Clone()
}

// rebuilt returns a list of n parts. It is the old list if that has the same parts.
func rebuilt[T comparable](old []T, n int, part func(i int) T) []T {
	list, shared := old, n == len(old)
	if !shared {
		list = make([]T, n)
	}
	for i := range n {
		if next := part(i); next != list[i] {
			if shared {
				list, shared = slices.Clone(old), false
			}
			list[i] = next
		}
	}
	return slices.Clip(list)
}

func nodeAt(nodes []*Node, i int) *Node {
	if i < len(nodes) {
		return nodes[i]
	}
	return nil
}
