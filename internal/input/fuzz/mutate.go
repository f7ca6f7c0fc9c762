package fuzz

import (
	"cmp"
	"slices"

	"clew/internal/input"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Mutate returns an input that differs from the given one by a few small changes.
func (f *Fuzzer) Mutate(in *input.Input) *input.Input {
	in, shares := f.share(in.Mended(), 20)
	if shares && f.chance(70) {
		return in
	}
	f.begin()
	f.target = in.Target
	in.Root.Visit(f.remember)
	if f.space.Realistic && IsDeep(in) && f.chance(55) {
		if other := f.mutateDeep(in); other != nil {
			return other
		}
	}
	if other := f.restructure(in); other != nil {
		return other
	}
	root := in.Root
	for range pick(f, []int{1, 1, 1, 2, 2, 4}) {
		root = f.mutateChild(root, 0)
	}
	if root.Size() > max(maxSize, in.Root.Size()) {
		return f.Random(in.Target)
	}
	return &input.Input{Target: in.Target, Root: root}
}

// remember notes some of a node's values, for new parts to agree with.
func (f *Fuzzer) remember(n *input.Node) {
	switch {
	case n.Type == nil || n.Null || n.IsAlias():
	case n.Type.Shape == input.Object:
		f.rememberConstant(n)
	case n.Type.Shape.IsScalar():
		f.admit(n.Type.Primitive, n.Bits)
	case len(n.Values) > 0:
		f.admit(n.Type.Primitive, pick(f, n.Values))
		f.admit(n.Type.Primitive, pick(f, n.Values))
		f.length = len(n.Values)
		if n.Type.Primitive == 'C' {
			f.words = append(f.words, n.Values)
		}
	}
}

// Borrow returns an input for a target whose arguments come, where the types
// allow, from an input of any target. If that one's own call may change its
// receiver, the call is kept as part of the set-up.
func (f *Fuzzer) Borrow(t *input.Target, donor *input.Input) *input.Input {
	f.begin()
	f.target = t
	donor.Root.Visit(f.remember)
	parts := slices.Clone(donor.Root.Children)
	if step := donor.Root.Step; step.HasReceiver && f.chance(70) {
		parts[0] = f.afterCall(parts[0], step.Member, parts[1:])
	}
	if made := f.productOf(donor, t); made != nil {
		parts = slices.Insert(parts, 0, made)
	}
	root := f.call(t.Step, 0)
	for i, typ := range t.Step.Params {
		j := slices.IndexFunc(parts, func(n *input.Node) bool { return typ.Convert(n) != nil })
		if j >= 0 && (typ.NonNull || f.chance(80)) {
			root.Children[i] = typ.Convert(parts[j])
			parts = slices.Delete(parts, j, j+1)
		}
	}
	in, _ := f.share(&input.Input{Target: t, Root: root}, 40)
	return in
}

// productOf returns the object that a realistic donor's own call constructs, if a target takes such a one. Otherwise it returns nil.
func (f *Fuzzer) productOf(donor *input.Input, t *input.Target) *input.Node {
	if !f.space.Realistic || !donor.Target.IsConstructor() {
		return nil
	}
	for _, typ := range t.Step.Params {
		i := slices.IndexFunc(typ.Generators, func(s *input.Step) bool {
			return s.Member == donor.Root.Step.Member && len(s.Params) == len(donor.Root.Children)
		})
		if i < 0 {
			continue
		}
		n := f.call(typ.Generators[i], 1)
		n.Type = typ
		for j, param := range n.Step.Params {
			n.Children[j] = cmp.Or(param.Convert(donor.Root.Children[j]), n.Children[j])
		}
		return n
	}
	return nil
}

// afterCall returns an object with one more call on it, if that is one of its modifiers and there is room.
func (f *Fuzzer) afterCall(receiver *input.Node, member testcase.Member, args []*input.Node) *input.Node {
	// A step that goes on to a second call has the member of its first, and more parameters.
	i := slices.IndexFunc(receiver.Type.Modifiers, func(s *input.Step) bool { return s.Member == member && len(s.Params) == len(args) })
	if i < 0 || receiver.Null || len(receiver.Calls) >= f.space.MaxCallsOn(receiver.Type) || slices.ContainsFunc(args, (*input.Node).IsAlias) {
		return receiver
	}
	call := &input.Node{Step: receiver.Type.Modifiers[i], Children: slices.Clone(args)}
	n := receiver.Clone()
	n.Calls = append(slices.Clip(n.Calls), call)
	return n
}

// mutateChild changes one of a node's children, which are at the given depth.
func (f *Fuzzer) mutateChild(n *input.Node, depth int) *input.Node {
	if len(n.Children) == 0 {
		return n
	}
	// Of two children, prefer one with parts: it has more ways to change.
	i := f.rand.IntN(len(n.Children))
	if child := n.Children[i]; len(child.Values)+len(child.Children)+len(child.Calls) == 0 {
		i = f.rand.IntN(len(n.Children))
	}
	i = f.activeChild(n, i)
	child := n.Children[i]
	switch {
	case n.Step != nil && (child.IsAlias() || len(n.Step.AliasesOf(i)) > 0 && f.chance(15)):
		child = f.argument(n, i, child.Type, depth)
	case n.Step != nil && len(n.Step.Seen(i)) > 0 && f.chance(30):
		child = pick(f, n.Step.Seen(i))
	default:
		child = f.mutate(child, depth)
	}
	return n.WithChild(i, child)
}

// mutate returns a value that is near the given one, or now and then a fresh one.
func (f *Fuzzer) mutate(n *input.Node, depth int) *input.Node {
	t := n.Type
	if n.Null || t.IsConfined() || t.Shape != input.Primitive && f.chance(6) || len(t.UserValues) > 0 && f.chance(15) {
		return f.value(t, depth)
	}
	if t.Primitive == 0 && f.space.IsLong(n) {
		return f.mutateEnd(n, depth)
	}
	switch t.Shape {
	case input.Primitive, input.Box:
		n = &input.Node{Type: t, Bits: f.nudge(t.Primitive, n.Bits)}
	case input.String, input.PrimitiveArray:
		values := f.mutateValues(t.Primitive, n.Values)
		n = &input.Node{Type: t, Values: values[:min(len(values), max(len(n.Values), f.space.MaxLength(t)))]}
	case input.ReferenceArray, input.Replies:
		n = f.mutateList(n, depth)
	case input.Object:
		n = f.mutateObject(n, depth)
	}
	return n
}

// rearrange deletes, repeats or swaps parts of a list that is not empty.
func rearrange[T any](f *Fuzzer, list []T) []T {
	i, j := f.rand.IntN(len(list)), f.rand.IntN(len(list))
	end := min(len(list), i+pick(f, []int{1, 1, 1, 2, 3, len(list)}))
	switch n := f.rand.IntN(100); {
	case n < 35:
		return input.Spliced(list, i, end)
	case n < 65:
		return input.Spliced(list, end, end, list[i:end]...)
	case n < 80:
		return input.Replaced(list, i, list[j])
	}
	out := input.Replaced(list, i, list[j])
	out[j] = list[i]
	return out
}

// position returns a place to insert into a list, most often its end.
func (f *Fuzzer) position(length int) int {
	if f.chance(40) {
		return length
	}
	return f.rand.IntN(length + 1)
}

func (f *Fuzzer) mutateValues(primitive byte, values []uint64) []uint64 {
	at := f.position(len(values))
	switch n := f.rand.IntN(100); {
	case n < 8 && primitive == 'C':
		return input.Spliced(values, at, min(len(values), at+f.rand.IntN(3)), f.values('C', f.rand.IntN(4))...)
	case n < 28 || len(values) == 0:
		return input.Spliced(values, at, at, f.number(primitive))
	case n < 50:
		return rearrange(f, values)
	case n < 53:
		values = slices.Clone(values)
		f.arrange(vm.SortOf(primitive), values)
		return values
	}
	i := f.rand.IntN(len(values))
	return input.Replaced(values, i, f.nudge(primitive, values[i]))
}

func (f *Fuzzer) mutateList(n *input.Node, depth int) *input.Node {
	limit := f.space.MaxLength(n.Type)
	out := &input.Node{Type: n.Type}
	switch r := f.rand.IntN(100); {
	case r < 10 && len(n.Children) > 0 && n.Type.Element.Shape == input.PrimitiveArray:
		out.Children = f.mutateMatrix(n.Children)
	case r < 22 || len(n.Children) == 0:
		at := f.position(len(n.Children))
		out.Children = input.Spliced(n.Children, at, at, f.value(n.Type.Element, depth))
	case r < 34:
		out.Children = rearrange(f, n.Children)
	default:
		return f.mutateChild(n, depth)
	}
	out.Children = out.Children[:min(len(out.Children), limit)]
	return out
}

// mutateMatrix adds or removes a column, and often a row too, so that a square stays square.
func (f *Fuzzer) mutateMatrix(rows []*input.Node) []*input.Node {
	grow, square := f.chance(60), f.chance(60)
	if square && grow {
		rows = input.Spliced(rows, len(rows), len(rows), pick(f, rows))
	} else if square {
		rows = rows[:len(rows)-1]
	}
	out := make([]*input.Node, len(rows))
	for i, row := range rows {
		out[i] = row.Clone()
		switch values := row.Values; {
		case len(values) == 0:
		case !grow:
			out[i].Values = values[:len(values)-1]
		case len(values) < f.space.MaxArraySize:
			out[i].Values = input.Spliced(values, len(values), len(values), pick(f, values))
		}
	}
	return out
}

func (f *Fuzzer) mutateObject(n *input.Node, depth int) *input.Node {
	t, limit := n.Type, f.space.MaxCallsOn(n.Type)
	if limit == 0 || f.isLeftAlone(n) || len(n.Children) > 0 && f.chance(35) {
		if len(n.Children) == 0 {
			return f.value(t, depth)
		}
		return f.mutateChild(n, n.Step.ArgumentDepth(depth))
	}
	n = n.Clone()
	switch cycle, r := f.lifeCycle(t, depth), f.rand.IntN(100); {
	case cycle != nil: // The calls that cannot fail, such as setters, stay.
		n.Calls = slices.Concat(cycle, slices.DeleteFunc(slices.Clone(n.Calls), func(call *input.Node) bool { return f.isGuarded(call.Step) }))
	case r < 30 || len(n.Calls) == 0:
		at := f.position(len(n.Calls))
		n.Calls = input.Spliced(n.Calls, at, at, f.modifier(t, depth))
	case r < 55:
		n.Calls = rearrange(f, n.Calls)
	default:
		i := f.rand.IntN(len(n.Calls))
		n.Calls = input.Replaced(n.Calls, i, f.mutateChild(n.Calls[i], depth+1))
	}
	n.Calls = n.Calls[:min(len(n.Calls), limit)]
	return n
}
