package shrink

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/plausible"
	"clew/internal/java/boilerplate"
)

// smallObject is the most nodes of an object that a test may as well write again, as use one that it has.
const smallObject = 6

func countNodes(n *input.Node) (count int) {
	n.Visit(func(*input.Node) { count++ })
	return count
}

// complete calls the setters that a well-formed object has had called. One in a reply comes from a store, and has more.
func (s *stylist) complete(p input.Part) {
	const most = 8
	if p.Step == nil || p.Step.Shared || p.Step.Fake {
		return
	}
	setters := p.Type.Read
	for holder := p; holder.Parent >= 0; holder = s.parts[holder.Parent] {
		if holder.Type != nil && holder.Type.Shape == input.Replies {
			setters = p.Type.Stored
		}
	}
	added := 0
	for _, setter := range setters[:min(len(setters), most)] {
		n := s.parts[p.Index].Node
		// A call that takes an object names that one's properties, as addPet(pet) then pet.setId(id) does.
		isSet := func(call *input.Node) bool {
			return call.Step == setter || slices.Contains(call.Step.Names, setter.ParamName(0)) && (call == n || call.Children[0].Type.Shape != input.Object)
		}
		if isSet(n) || slices.ContainsFunc(n.Calls, isSet) || len(n.Calls) >= s.space.MaxCallsOn(n.Type) {
			continue
		}
		call := s.space.SimplestCall(setter)
		if t := setter.Params[0]; t.Shape == input.String && len(t.UserValues) == 0 && !t.IsConfined() {
			call.Children[0] = textNode(t, "a") // An empty string may count as none.
		}
		if s.take(withCall(s.best, p.Index, added, call)) {
			added++
		} else if t := setter.Params[0]; t.Shape.IsScalar() && !t.IsConfined() && (t.Primitive == 'J' || t.Primitive == 'I') {
			// The number may be a key, which another object has taken.
			call = call.WithChild(0, &input.Node{Type: t, Bits: uint64(s.freeNumber())})
			if s.take(withCall(s.best, p.Index, added, call)) {
				s.given[s.freeNumber()] = true
				added++
			} else {
				s.unsetKeys = append(s.unsetKeys, unsetKey{p.Index, call})
			}
		}
	}
}

// An unsetKey is a call of a setter of a number, that the part with some index could not be given alone.
type unsetKey struct {
	index int
	call  *input.Node
}

// completeKeys sets all such keys at once, to one number. A reference and an id that are both null match each other, and must go on matching.
func (s *stylist) completeKeys() {
	in, number := s.best, s.freeNumber()
	for _, key := range slices.Backward(s.unsetKeys) { // A new call moves only the later parts.
		in = withCall(in, key.index, 0, key.call.WithChild(0, &input.Node{Type: key.call.Children[0].Type, Bits: uint64(number)}))
	}
	if len(s.unsetKeys) > 1 {
		s.take(in)
	}
}

// withCall returns an input in which the part with some index has one more call, at a position among its calls.
func withCall(in *input.Input, index, at int, call *input.Node) *input.Input {
	n := in.Parts(nil)[index].Clone()
	n.Calls = input.Spliced(n.Calls, at, at, call)
	return in.With(map[int]*input.Node{index: n})
}

// addSecondElement doubles the only element of the receiver of a query that takes no arguments. With one, a total is the
// same as a maximum, and the first as the last. The copy gets its own values later.
func (s *stylist) addSecondElement() {
	target := s.best.Target
	if !target.Step.HasReceiver || len(target.Step.Params) > 1 || target.IsVoid() || target.Boilerplate != boilerplate.None ||
		strings.HasSuffix(target.Method.Desc, ")Z") || slices.Contains([]string{"toString", "hashCode"}, target.Method.Name) {
		return
	}
	for _, p := range s.parts[1:] {
		if p.Type == nil || len(p.Calls) != 1 || !p.Type.IsContainer && !strings.HasPrefix(p.Calls[0].Step.Member.Name, "add") {
			continue
		}
		isShared := false
		p.Calls[0].Visit(func(n *input.Node) { isShared = isShared || n.Label != 0 })
		if !isShared && countNodes(p.Calls[0]) <= 3*smallObject && s.space.MaxCallsOn(p.Type) > 1 {
			n := p.Clone()
			n.Calls = []*input.Node{p.Calls[0], p.Calls[0]}
			s.put(p, n)
		}
		return
	}
}

// separate gives a place a small object of its own, if it has an earlier one or an unusual one and does not need that.
func (s *stylist) separate(p input.Part) {
	const mostTries = 3
	isTaken := func(step *input.Step) bool {
		return step.Unusual || step.Constant && slices.ContainsFunc(s.parts, func(other input.Part) bool {
			return other.Step == step && (other.Index < p.Index || other.Index > p.Index && other.Parent == p.Parent)
		})
	}
	isOwn := !s.space.Scope.InJDK(p.Type.Java.ClassName())
	if !p.IsReference() && !(p.Step.HasProduct && isOwn && isTaken(p.Step)) {
		return
	}
	// A command that is passed what its receiver has already would change nothing, and a list of one object twice has no order.
	isRepeat := func(other input.Part) bool { return other.Label == p.Label && s.inOneContainer(other, p) }
	if p.IsReference() && (p.Parent == 0 && s.best.Target.IsVoid() && len(p.Original.Calls) == 0 && countNodes(p.Original) <= 2*smallObject ||
		slices.ContainsFunc(s.parts[:p.Index], isRepeat)) {
		own := p.Type.Convert(p.Original)
		if own != nil {
			own.Label = 0
			if s.put(p, own) {
				return
			}
		}
	}
	generators, tries := p.Type.Generators, 0
	if p.IsReference() {
		generators = slices.Concat([]*input.Step{p.Original.Step}, generators)
	}
	for _, generator := range generators {
		if isTaken(generator) || generator.Fake || generator.HasReceiver {
			continue
		}
		n := s.sample(generator)
		n.Type = p.Type
		if countNodes(n) > smallObject || (&input.Input{Root: n}).HasNull() {
			continue
		}
		if tries++; tries > mostTries || s.putShared(p, n) {
			return
		}
	}
}

// putShared tries an object in the place of a part. If that has an unusual constant, later places may need the same one.
func (s *stylist) putShared(p input.Part, n *input.Node) bool {
	if !isUnusual(p.Node) {
		return s.put(p, n)
	}
	n.Label = labelAt(p)
	return s.tryGroups(p, n, func(other *input.Node) bool { return other.Step == p.Step }, func(other input.Part) *input.Node {
		if other.Argument < 0 || n.Step.Constant {
			return other.Type.Convert(n)
		}
		return &input.Node{Type: other.Type, Alias: input.Elsewhere, Label: n.Label, Original: n}
	})
}

// labelAt returns a label for a part. The fuzzer's are odd.
func labelAt(p input.Part) uint32 { return uint32(2 * p.Index) }

// sample returns a call of a step with plausible strings and with constants, since a constructor may refuse empty values.
func (s *stylist) sample(step *input.Step) *input.Node {
	in := &input.Input{Root: s.space.SimplestCall(step)}
	parts, nodes := in.Parts(nil), map[int]*input.Node{}
	for i := 1; i < len(parts); i++ {
		p := parts[i]
		if p.Argument < 0 {
			continue
		}
		if j := slices.IndexFunc(p.Type.Generators, func(g *input.Step) bool { return g.Constant && !g.Unusual }); j >= 0 {
			nodes[i], i = &input.Node{Type: p.Type, Step: p.Type.Generators[j]}, p.End-1
		}
		if p.Type.Shape != input.String || p.Type.IsConfined() {
			continue
		}
		if groups := plausible.Texts(parts[p.Parent].Step.Slot(p.Argument)); len(groups) > 0 && len(unused(s, groups[0])) <= s.space.MaxLength(p.Type) {
			nodes[p.Index] = textNode(p.Type, unused(s, groups[0]))
		}
	}
	return in.With(nodes).Root
}

// merge uses an earlier object in place of one that has had to stay like it, or that would take long to write.
// The test then shows it as one variable. The other argument of the same call, such as that of equals, stays apart.
func (s *stylist) merge(p input.Part) {
	const mostTries = 3
	if p.Step == nil || p.Step.Transparent || p.Step.Constant {
		return
	}
	tries, isLarge := 0, countNodes(p.Node) > 2*smallObject
	for _, giver := range slices.Backward(s.parts[:p.Index]) {
		if !p.MayTake(giver) || giver.Type.Base != p.Type.Base || giver.End > p.Index || s.callOf(giver) == 0 && s.callOf(p) == 0 || s.inOneContainer(giver, p) {
			continue
		}
		if isLarge && s.callOf(giver) != s.callOf(p) || s.isLike(p, giver) {
			if tries++; tries > mostTries || s.take(s.best.Sharing(p, giver, labelAt(p)+1<<16)) {
				return
			}
		}
	}
}

// inOneContainer reports whether two parts are elements of the same collection.
func (s *stylist) inOneContainer(a, b input.Part) bool {
	if a.Parent < 0 || s.parts[s.callOf(a)].Type != nil {
		return false
	}
	holder := s.parts[s.callOf(a)].Parent
	return holder > 0 && holder == s.parts[s.callOf(b)].Parent && s.parts[holder].Type.IsContainer
}

// callOf returns the index of the call that a part is an argument of.
func (s *stylist) callOf(p input.Part) int {
	for p.Parent > 0 && s.parts[p.Parent].Step != nil && s.parts[p.Parent].Step.Transparent {
		p = s.parts[p.Parent]
	}
	return p.Parent
}

// isLike reports whether two objects are made in one way, from the same first literal: a key, as a rule. For the JDK's it takes all.
func (s *stylist) isLike(a, b input.Part) bool {
	literals := func(p input.Part) []input.Part {
		return slices.DeleteFunc(slices.Clone(s.parts[p.Index:p.End]), func(p input.Part) bool { return p.Type == nil || !p.Type.Shape.IsLiteral() })
	}
	x, y := literals(a), literals(b)
	if !s.space.Scope.InJDK(a.Type.Java.ClassName()) {
		x, y = x[:min(len(x), 1)], y[:min(len(y), 1)]
	}
	return a.Step == b.Step && len(x) > 0 && slices.EqualFunc(x, y, func(x, y input.Part) bool { return sameLiteral(x.Node, y.Node) })
}

// plainerCalls tries, for each call that sets an object up, a smaller step with the same parameters: addLine(line) for getLines().add(line).
func plainerCalls(c *cursor) {
	for i, call := range c.Calls {
		for _, step := range c.Type.Modifiers {
			if step.Size < call.Step.Size && len(step.Params) == 1 && len(call.Children) > 0 && step.Params[0].Shape == input.Object {
				if arg := step.Params[0].Convert(call.Children[0]); arg != nil && c.call(i).try(&input.Node{Step: step, Children: []*input.Node{arg}}) {
					break
				}
			}
		}
	}
}
