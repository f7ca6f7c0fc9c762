package shrink

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
)

// MatchKeys makes what a mock finds the thing that it was asked for, as far as Keeps allows: findById(3) gives an entity
// whose id is 3. It comes after the values have been told apart.
func (f Filler) MatchKeys(in *input.Input) *input.Input {
	if !f.Space.Realistic || !hasDoubles(in) {
		return in
	}
	// Each change makes new nodes, so the demands are asked for anew.
	demands := f.Demands(in)
	for i := 0; i < len(demands); i++ {
		for call := 0; i < len(demands) && call < min(len(demands[i].Args), len(demands[i].Replies.Children)); call++ {
			if other := withKey(in, demands[i], call); other != nil && f.Keeps(other) {
				in, demands = other, f.Demands(other)
			}
		}
	}
	return in
}

// withKey returns the input in which the reply to one call has the call's only argument as its key, or nil.
func withKey(in *input.Input, d execute.Demand, call int) *input.Input {
	parts := in.Parts(nil)
	at := slices.IndexFunc(parts, func(p input.Part) bool { return p.Node == d.Replies.Children[call] })
	if at < 0 || len(d.Args[call]) != 1 {
		return nil
	}
	list := parts[parts[at].Parent]
	if list.Argument < 0 {
		return nil
	}
	method := parts[list.Parent].Step.Slot(list.Argument).Name
	if !slices.ContainsFunc([]string{"find", "get", "load", "lookup", "fetch", "read", "select", "by"}, func(verb string) bool { return strings.HasPrefix(method, verb) }) {
		return nil
	}
	key, properties := d.Args[call][0], propertiesOf(parts, parts[at])
	if key.Kind == testcase.Object {
		return sharingKey(in, parts, properties, key.Type, call)
	}
	for _, p := range properties {
		if !isKeyOf(method, parts[p.Parent].Step.Slot(p.Argument).Name, parts[p.Parent].Step.Member.Class) || p.Type.IsConfined() {
			continue
		}
		n := &input.Node{Type: p.Type, Bits: key.Bits, Values: input.Chars(key.Text)}
		isAlike := key.Kind == testcase.String && p.Type.Shape == input.String || p.Type.Shape.IsScalar() && p.Type.Primitive == key.PrimitiveType()
		if isAlike && !sameLiteral(p.Node, n) {
			return in.With(map[int]*input.Node{p.Index: n})
		}
	}
	return nil
}

// isKeyOf reports whether a method looks the objects of a class up by a property: findByEmail by email, and a plain find by id or orderId.
func isKeyOf(method, property, class string) bool {
	method, property, class = strings.ToLower(method), strings.ToLower(property), strings.ToLower(class)
	_, by, isNamed := strings.Cut(method, "by")
	if isNamed && by != "id" {
		return by == property
	}
	owner, isID := strings.CutSuffix(property, "id")
	return isID && strings.HasSuffix(class, owner) || !isNamed && property != "" && strings.HasSuffix(method, property)
}

// propertiesOf lists the arguments that make the object of a reply and set it up. It looks through wrappers such as Optional.
func propertiesOf(parts []input.Part, reply input.Part) (properties []input.Part) {
	for reply.Step != nil && len(reply.Children) == 1 && (reply.Step.Transparent || reply.Step.Member.Class == "java/util/Optional") {
		reply = parts[reply.Index+1]
	}
	for _, p := range parts[reply.Index+1 : reply.End] {
		if holder := parts[p.Parent]; p.Argument >= 0 && (holder.Index == reply.Index || holder.Type == nil && holder.Parent == reply.Index) {
			properties = append(properties, p)
		}
	}
	return properties
}

// sharingKey returns the input in which the target is passed the very key, an object of some type, that one of the properties is.
// Of several arguments that could be, each call takes the next.
func sharingKey(in *input.Input, parts, properties []input.Part, desc string, call int) *input.Input {
	i := slices.IndexFunc(properties, func(p input.Part) bool { return p.Type.Desc == desc })
	if i < 0 {
		return nil
	}
	key := properties[i]
	takers := slices.DeleteFunc(slices.Clone(parts[parts[1].End:]), func(p input.Part) bool { return p.Type == nil || p.Type.Desc != desc })
	if len(takers) == 0 && len(key.Children) == 1 {
		// The subject makes the key itself, most likely of its first argument of that type.
		literal := parts[key.Index+1]
		i := slices.IndexFunc(in.Root.Children, func(arg *input.Node) bool { return arg.Type.Shape.IsLiteral() && arg.Type.Desc == literal.Type.Desc })
		if i >= 0 && literal.Type.Convert(in.Root.Children[i]) != nil {
			return in.With(map[int]*input.Node{literal.Index: literal.Type.Convert(in.Root.Children[i])})
		}
	}
	if call >= len(takers) || takers[call].Null || !takers[call].MayTake(key) {
		return nil
	}
	return in.Sharing(takers[call], key, labelAt(key)+1<<17)
}
