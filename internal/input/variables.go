package input

import (
	"math"
	"slices"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A place names a position in an input's tree, and the variable there.
type place term.VarID

// The parts of a place, apart from its elements and arguments, which count from 0.
const (
	nullPart = -1 - iota
	lengthPart
	choicePart
	callsPart
	aliasPart
	// The arguments of each action hang from a part of their own, so that no variable has two sorts.
	firstActionPart
)

func (p place) at(part int) place {
	x := (uint64(p) ^ uint64(part)*0xc2b2ae3d27d4eb4f + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>31) * 0x94d049bb133111eb
	return place(x ^ x>>29)
}

func (p place) of(a *Action) place     { return p.at(firstActionPart - a.id) }
func (p place) id(part int) term.VarID { return term.VarID(p.at(part)) }

const rootPlace place = 1

// Model returns the values of the input's variables.
func (in *Input) Model() term.Model { return in.ModelIn(term.Model{}) }

// ModelIn is Model in the memory of an old one.
func (in *Input) ModelIn(model term.Model) term.Model {
	clear(model)
	in.root.describeArgs(model, rootPlace)
	return model
}

func (n *node) describeArgs(model term.Model, p place) {
	for i, kid := range n.kids {
		kid.describe(model, p.of(n.action).at(i))
	}
}

func (n *node) describe(model term.Model, p place) {
	if n.null {
		model[p.id(nullPart)] = 1
		return
	}
	if n.alias != 0 {
		model[p.id(aliasPart)] = uint64(n.alias)
		return
	}
	switch n.typ.kind {
	case primitive, box:
		model[term.VarID(p)] = n.bits - uint64(n.typ.low)
	case text, numbers:
		model[p.id(lengthPart)] = uint64(len(n.values))
		for i, v := range n.values {
			model[p.id(i)] = v
		}
	case elements, replies:
		model[p.id(lengthPart)] = uint64(len(n.kids))
		for i, kid := range n.kids {
			kid.describe(model, p.at(i))
		}
	case object:
		model[p.id(choicePart)] = uint64(slices.Index(n.typ.makers, n.action))
		n.describeArgs(model, p)
		calls := p.at(callsPart)
		model[calls.id(lengthPart)] = uint64(len(n.calls))
		for i, call := range n.calls {
			model[calls.at(i).id(choicePart)] = uint64(slices.Index(n.typ.mutators, call.action))
			call.describeArgs(model, calls.at(i))
		}
	}
}

// Apply returns the input with a model's values in place of its own. New parts
// that the model leaves open are as simple as can be.
func (s *Space) Apply(in *Input, model term.Model) *Input {
	a := applier{s, model}
	return &Input{in.Target, a.call(in.root, in.root.action, rootPlace, 0).or(in.root)}
}

// Simplest returns the input from which symbolic search starts.
func (s *Space) Simplest(t *Target) *Input {
	return &Input{t, applier{Space: s}.call(nil, t.action, rootPlace, 0).or(nil)}
}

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

func (a applier) count(id term.VarID, otherwise, limit int) int {
	return int(min(max(int64(a.get(id, uint64(otherwise))), 0), int64(limit)))
}

// zero is the value of a primitive that nothing has set.
func (s *Space) zero(primitive byte) uint64 {
	if sort := vm.SortOf(primitive); sort.IsFloat() && s.options.NormalFloats {
		return sort.Encode(1)
	}
	return 0
}

// rebuilt returns a list of n parts. It is the old list if that has the same.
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

// call rebuilds the arguments of an action. The old node may be nil, or be of another action.
func (a applier) call(old *node, action *Action, p place, depth int) node {
	var kids []*node
	if old != nil && old.action == action {
		kids = old.kids
	}
	return node{action: action, kids: rebuilt(kids, len(action.params), func(i int) *node {
		t, kid, at, alias := action.params[i], nodeAt(kids, i), p.of(action).at(i), 0
		if kid != nil {
			alias = kid.alias
		}
		if alias = a.count(at.id(aliasPart), alias, len(action.aliasesOf(i))); alias != 0 {
			return node{typ: t, alias: alias}.or(kid)
		}
		return a.value(kid, t, at, depth)
	})}
}

func (a *Action) aliasesOf(param int) []int {
	if param < len(a.aliases) {
		return a.aliases[param]
	}
	return nil
}

func (a applier) value(old *node, t *Type, p place, depth int) *node {
	fresh := old == nil || old.alias != 0
	if fresh {
		// A new object starts as null, so that a recursive type ends.
		old = &node{typ: t, null: t.kind == object && !t.required && depth > 0, bits: a.zero(t.primitive) + uint64(t.low)}
		if len(t.samples) > 0 {
			old = t.sample(0)
		}
	}
	if t.words != nil {
		if fresh {
			old.values = t.words[0]
		}
		return old
	}
	null := a.get(p.id(nullPart), vm.Bool(old.null).Bits) != 0 && !t.required
	if null || a.mustBeNull(t, depth) {
		if old.null {
			return old
		}
		return &node{typ: t, null: true, bits: a.zero(t.primitive)}
	}

	n := node{typ: t}
	switch t.kind {
	case primitive, box:
		n.bits = a.get(term.VarID(p), old.bits-uint64(t.low)) + uint64(t.low)
	case text, numbers:
		n.values = rebuilt(old.values, a.count(p.id(lengthPart), len(old.values), a.lengthLimit(t)), func(i int) uint64 {
			if i < len(old.values) {
				return a.get(p.id(i), old.values[i])
			}
			return a.get(p.id(i), a.zero(t.primitive))
		})
	case elements, replies:
		n.kids = rebuilt(old.kids, a.count(p.id(lengthPart), len(old.kids), a.lengthLimit(t)), func(i int) *node {
			return a.value(nodeAt(old.kids, i), t.element, p.at(i), depth)
		})
	case object:
		n = a.choice(old, a.makersAt(t, depth), p, depth)
		n.typ, n.calls = t, a.calls(old.calls, t, p.at(callsPart), depth)
	}
	return n.or(old)
}

func (a applier) calls(old []*node, t *Type, p place, depth int) []*node {
	if t.preset {
		return rebuilt(old, len(t.mutators), func(i int) *node {
			return a.call(nodeAt(old, i), t.mutators[i], p.at(i), depth+1).or(nodeAt(old, i))
		})
	}
	return rebuilt(old, a.count(p.id(lengthPart), len(old), a.maxCalls(t)), func(i int) *node {
		return a.choice(nodeAt(old, i), t.mutators, p.at(i), depth).or(nodeAt(old, i))
	})
}

// or returns the old node if it is the same. A search keeps very many inputs that differ in one part, and they share the rest.
func (n node) or(old *node) *node {
	if old != nil && n.typ == old.typ && n.action == old.action && n.null == old.null && n.alias == old.alias && n.bits == old.bits &&
		slices.Equal(n.values, old.values) && slices.Equal(n.kids, old.kids) && slices.Equal(n.calls, old.calls) {
		return old
	}
	return n.clone()
}

func (a applier) choice(old *node, actions []*Action, p place, depth int) node {
	choice := 0
	if old != nil {
		choice = slices.Index(actions, old.action)
	}
	action := actions[a.count(p.id(choicePart), choice, len(actions)-1)]
	return a.call(old, action, p, action.below(depth))
}

// below is the depth of an action's arguments.
func (a *Action) below(depth int) int {
	if a.isSubtype() {
		return depth
	}
	return depth + 1
}

func nodeAt(nodes []*node, i int) *node {
	if i < len(nodes) {
		return nodes[i]
	}
	return nil
}

// Domain returns the conditions that the Space puts on the variables of some
// terms. It makes the model satisfy them, for variables that the input lacks.
func (s *Space) Domain(b *term.Builder, model term.Model, terms []*term.Term) []*term.Term {
	if !s.options.NormalFloats {
		return nil
	}
	var conditions []*term.Term
	for _, v := range term.Vars(terms...) {
		if sort := v.Sort(); sort.IsFloat() {
			least, greatest := normalRange(sort)
			size := b.Unary(term.Abs, v)
			conditions = append(conditions, b.Le(b.Const(sort, sort.Encode(least)), size), b.Le(size, b.Const(sort, sort.Encode(greatest))))
			if _, ok := model[v.VarID()]; !ok {
				model[v.VarID()] = sort.Encode(1)
			}
		}
	}
	return conditions
}

func normalRange(sort term.Sort) (least, greatest float64) {
	if sort == term.Float {
		return 0x1p-126, math.MaxFloat32
	}
	return 0x1p-1022, math.MaxFloat64
}

// allows reports whether a primitive is in the Space.
func (s *Space) allows(primitive byte, bits uint64) bool {
	sort := vm.SortOf(primitive)
	if !sort.IsFloat() || !s.options.NormalFloats {
		return true
	}
	least, greatest := normalRange(sort)
	size := math.Abs(sort.Decode(bits))
	return size >= least && size <= greatest
}
