package hazard

import (
	"regexp"
	"slices"

	"clew/internal/input"
	"clew/internal/input/shrink"
	"clew/internal/logic/term"
	"clew/internal/suite/blame"
	"clew/internal/vm"
)

func isExtreme(p input.Part) bool { return p.Type != nil && shrink.IsExtreme(p.Node) }

// isFair reports whether a user could make the call, and its stubs and mocks reply with ordinary numbers.
func isFair(space *input.Space, in *input.Input) bool {
	parts := in.Parts(nil)
	return blame.IsFair(space.Scope, in) && !slices.ContainsFunc(parts, func(p input.Part) bool {
		return p.Type != nil && p.Type.Shape == input.Replies && slices.ContainsFunc(parts[p.Index:p.End], isExtreme)
	})
}

// hasNumbers reports whether an input has numbers of a type that is large enough to overflow.
func hasNumbers(in *input.Input) bool {
	return slices.ContainsFunc(in.Parts(nil), func(p input.Part) bool {
		return p.Type != nil && p.Type.Primitive != 0 && vm.SortOf(p.Type.Primitive) >= term.Int
	})
}

// positionName matches the parameters for which nobody passes a negative number, or a huge one as many do for a length or a limit.
var positionName = regexp.MustCompile(`^(pos|position|index|idx|off|offset|start|from|begin|i)$|(Pos|Position|Index|Idx|Off|Offset|Start)$`)

const maxPosition = 1_000_000

// positions lists the arguments of an input's call that are places in an array or a text.
func positions(in *input.Input) (arguments []int) {
	for i, t := range in.Root.Step.Params {
		if name := in.Root.Step.ParamName(i); (t.Desc == "I" || t.Desc == "J") && !t.IsConfined() && positionName.MatchString(name) && name != "endIndex" && name != "toIndex" {
			arguments = append(arguments, i)
		}
	}
	return arguments
}

func hasOddPosition(in *input.Input) bool {
	return slices.ContainsFunc(positions(in), func(i int) bool { return in.Root.Children[i].Bits > maxPosition })
}

// withoutOddPositions adds to a goal that [hasOddPosition] is false.
func withoutOddPositions(b *term.Builder, in *input.Input, goal *term.Term) *term.Term {
	for _, i := range positions(in) {
		sort := vm.SortOf(in.Root.Step.Params[i].Primitive)
		position := b.Var(term.VarID(input.RootPlace.Argument(in.Root.Step, i)), sort)
		goal = b.Binary(term.And, goal, b.ULt(position, b.Const(sort, maxPosition)))
	}
	return goal
}

// hasExtremeReceiver reports whether the object that is called was built of an extreme number, and so may be no valid one.
func hasExtremeReceiver(in *input.Input) bool {
	parts := in.Parts(nil)
	return in.Root.Step.HasReceiver && slices.ContainsFunc(parts[1:parts[1].End], isExtreme)
}

// withMaxValues rounds each whole number in the top half of its type's range up, and counts the changes.
func withMaxValues(in *input.Input) (_ *input.Input, count int) {
	nodes := map[int]*input.Node{}
	for _, p := range in.Parts(nil) {
		if !isExtreme(p) {
			continue
		}
		if most := vm.SortOf(p.Type.Primitive).Bounds().Hi; int64(p.Bits) > most/2 && int64(p.Bits) < most {
			nodes[p.Index] = &input.Node{Type: p.Type, Bits: uint64(most)}
		}
	}
	return in.With(nodes), len(nodes)
}

// withDigits returns the input with a 9 for each character beyond that.
func withDigits(in *input.Input) *input.Input {
	nodes := map[int]*input.Node{}
	for _, p := range in.Parts(nil) {
		if p.Type == nil || p.IsAlias() || p.Type.Primitive != 'C' && p.Type.Shape != input.String {
			continue
		}
		n := p.Clone()
		n.Bits, n.Values = min(n.Bits, '9'), slices.Clone(n.Values)
		for i, c := range n.Values {
			n.Values[i] = min(c, '9')
		}
		nodes[p.Index] = n
	}
	return in.With(nodes)
}

// withLeastHashes returns the input with each of its strings replaced by one whose hash is Integer.MIN_VALUE, which a quick query does not find.
func withLeastHashes(in *input.Input) *input.Input {
	nodes := map[int]*input.Node{}
	for _, p := range in.Parts(nil) {
		if p.Type != nil && p.Type.Shape == input.String && p.Type.Words == nil && !p.IsAlias() {
			nodes[p.Index] = &input.Node{Type: p.Type, Values: input.Chars(vm.TextOf("polygenelubricants").Chars)}
		}
	}
	return in.With(nodes)
}
