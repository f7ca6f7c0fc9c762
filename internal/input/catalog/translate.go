package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/learn"
	"clew/internal/input/step"
	"clew/internal/java/javatype"
	"clew/internal/vm"
)

// translate returns one of the project's expressions as a value of a type, or nil if the type has no such value.
// The parts that cannot be translated are filled in, and the set-up calls that cannot are left out.
func (c *catalog) translate(v *learn.Value, t *input.Type, depth int) *input.Node {
	switch {
	case v == nil:
		return nil
	case v.Kind == learn.Number && t.Shape != input.Primitive:
		if v.Bits != 0 || t.NonNull {
			return nil
		}
		return c.space.Null(t)
	case t.Shape.IsLiteral():
		return c.literal(v, t)
	case v.Kind == learn.Time || v.Kind == learn.FromNow:
		return c.translateTime(v, t, depth)
	case t.Shape == input.Object:
		return c.translateObject(v, t, depth, nil)
	case v.Kind != learn.Array || t.Shape == input.Replies:
		return nil
	}
	n := &input.Node{Type: t}
	for _, element := range v.Args[:min(len(v.Args), c.space.MaxLength(t))] {
		switch {
		case t.Shape == input.ReferenceArray:
			n.Children = append(n.Children, c.translateOrFill(element, t.Element, depth))
		case element == nil || !c.space.Allows(t.Primitive, element.Bits):
			return nil
		default:
			n.Values = append(n.Values, element.Bits)
		}
	}
	return n
}

// literal is translate for a primitive, a box or a string that is not null.
func (c *catalog) literal(v *learn.Value, t *input.Type) *input.Node {
	n := &input.Node{Type: t, Bits: v.Bits, Values: input.Chars(v.Text)}
	suits := v.Kind == learn.Number && t.Shape == input.Primitive || v.Kind != learn.Made && javatype.Descriptor(v.Class) == t.Desc
	switch {
	case t.Words != nil:
		suits = suits && slices.ContainsFunc(t.Words, func(word []uint64) bool { return slices.Equal(word, n.Values) })
	case t.Shape == input.String:
		suits = suits && len(n.Values) <= c.space.MaxLength(t)
	default:
		suits = suits && t.InRange(n.Bits) && c.space.Allows(t.Primitive, n.Bits)
	}
	if !suits {
		return nil
	}
	return n
}

// translateObject looks for the expression's maker among the type's generators, then among those of the types that
// can stand for it, and last translates what the maker stands for. tried lists the types on the way here.
func (c *catalog) translateObject(v *learn.Value, t *input.Type, depth int, tried []*input.Type) *input.Node {
	generators := c.space.GeneratorsAt(t, depth)
	for _, s := range generators {
		isMaker := v.Kind == learn.Made && s.Member == v.Member && s.Member.Name != "" || v.Kind == learn.Container && t.IsContainer && len(s.Params) == 0
		if !isMaker {
			continue
		}
		if n := c.translateCall(v, s, s.ArgumentDepth(depth)); n != nil {
			n.Type, n.Calls = t, c.translateSetUp(v, s, t, depth)
			return n
		}
	}
	for _, s := range generators {
		if !s.Transparent || len(s.Params) != 1 || slices.Contains(tried, s.Params[0].Base) {
			continue
		}
		var child *input.Node
		if sub := s.Params[0]; sub.Shape == input.Object {
			child = c.translateObject(v, sub, depth, append(tried, t.Base))
		} else {
			child = c.translate(v, sub, depth)
		}
		if child != nil {
			return &input.Node{Type: t, Step: s, Children: []*input.Node{child}}
		}
	}
	if v.Body == nil || tried != nil {
		return nil
	}
	body := *v.Body
	body.Calls = slices.Concat(body.Calls, v.Calls)
	return c.translate(&body, t, depth)
}

// translateTime returns a point in time as one from the present if both the expression and the type are, and else as a literal.
func (c *catalog) translateTime(v *learn.Value, t *input.Type, depth int) *input.Node {
	const secondsPerDay = 24 * 60 * 60
	generators, seconds := c.space.GeneratorsAt(t, depth), int64(v.Bits)
	with := func(s *input.Step, number int64) *input.Node {
		if !vm.SortOf(s.Params[0].Primitive).Bounds().Has(number) {
			return nil
		}
		return &input.Node{Type: t, Step: s, Children: []*input.Node{{Type: s.Params[0], Bits: uint64(number)}}}
	}
	for _, s := range generators {
		if v.Kind == learn.FromNow && s.Kind.Name() == "fromNow" && s.Member.Name == "plusDays" && seconds%secondsPerDay == 0 {
			return with(s, seconds/secondsPerDay)
		}
	}
	for _, s := range generators {
		if s.Kind.Name() == "moment" {
			return with(s, step.MomentOffset(s, seconds, v.Kind == learn.FromNow))
		}
		// Such as Date.from(instant).
		if _, isTime := timeRecipes[t.Java.ClassName()]; isTime && len(s.Params) > 0 && s.Params[0].Shape == input.Object {
			n := c.translateCall(&learn.Value{Args: []*learn.Value{v}}, s, s.ArgumentDepth(depth))
			n.Type = t
			return n
		}
	}
	return nil
}

// translateSetUp returns the calls on an object that are among its type's modifiers. A constant gets none, since tests share it.
func (c *catalog) translateSetUp(v *learn.Value, generator *input.Step, t *input.Type, depth int) (calls []*input.Node) {
	for _, call := range v.Calls {
		i := slices.IndexFunc(t.Modifiers, func(s *input.Step) bool {
			return t.IsContainer && len(s.Params) == len(call.Args) || s.Member.Name == call.Member.Name && s.Member.Desc == call.Member.Desc
		})
		if i < 0 || generator.Constant || len(calls) == c.space.MaxCallsOn(t) {
			continue
		}
		if n := c.translateCall(call, t.Modifiers[i], depth+1); n != nil {
			calls = append(calls, n)
		}
	}
	return calls
}

// translateCall returns a step with the arguments of a call, which are at the given depth. A step may take more, such as injected fields.
func (c *catalog) translateCall(call *learn.Value, s *input.Step, depth int) *input.Node {
	if len(call.Args) > len(s.Params) {
		return nil
	}
	n := &input.Node{Step: s, Children: make([]*input.Node, len(s.Params))}
	for i, t := range s.Params {
		var arg *learn.Value
		if i < len(call.Args) {
			arg = call.Args[i]
		}
		n.Children[i] = c.translate(arg, t, depth)
		if seen := s.Seen(i); n.Children[i] == nil && len(seen) > 0 {
			n.Children[i] = seen[0]
		} else if n.Children[i] == nil {
			n.Children[i] = c.fill(t, depth, i)
		}
	}
	return n
}

func (c *catalog) translateOrFill(v *learn.Value, t *input.Type, depth int) *input.Node {
	if n := c.translate(v, t, depth); n != nil {
		return n
	}
	return c.fill(t, depth, 0)
}

// fill returns a value for a place that an expression leaves open. Places with different numbers get different examples.
func (c *catalog) fill(t *input.Type, depth, place int) *input.Node {
	examples := t.Base.Examples
	for i := range examples {
		if e := examples[(i+place)%len(examples)]; depth+e.Levels <= c.space.MaxNesting {
			return t.Convert(e.Node)
		}
	}
	if n := c.space.SimplestValue(t, 0); depth+n.Levels() <= c.space.MaxNesting {
		return n
	}
	return c.space.SimplestValue(t, depth)
}
