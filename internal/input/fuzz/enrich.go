package fuzz

import (
	"slices"
	"strings"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/testcase"
)

// Enrich returns an input in which one part, at any depth, says more: a call or an element is repeated with a
// difference, a property is set, or a text gets capitals and spaces. Such a change seldom takes a run off its path.
func (f *Fuzzer) Enrich(in *input.Input) *input.Input {
	const mostTries = 8
	f.begin()
	f.target = in.Target
	f.positions = in.Parts(f.positions)
	for range mostTries {
		if p := pick(f, f.positions); p.Type != nil && !p.Null && !p.IsAlias() && !p.Type.IsConfined() {
			if n := f.enriched(p.Node, f.depthOf(p)); n != nil {
				return in.With(map[int]*input.Node{p.Index: n}).Mended()
			}
		}
	}
	return f.Mutate(in)
}

func (f *Fuzzer) enriched(old *input.Node, depth int) *input.Node {
	t, n := old.Type, old.Clone()
	unset := slices.DeleteFunc(slices.Clone(t.Filling), func(s *input.Step) bool {
		return slices.ContainsFunc(n.Calls, func(call *input.Node) bool { return call.Step == s })
	})
	switch {
	case t.Shape == input.String && f.chance(40):
		text := string(utf16.Decode(old.Text()))
		text = pick(f, []string{strings.ToUpper(text), strings.ToLower(text), " " + text + " "})
		return f.truncated(t, input.Chars(testcase.Text(text).Text))
	case t.Shape == input.ReferenceArray && len(n.Children) > 0 && len(n.Children) < f.space.MaxLength(t):
		n.Children = append(slices.Clip(n.Children), f.mutate(pick(f, n.Children), depth))
	case t.Shape != input.Object || len(n.Calls) >= f.space.MaxCallsOn(t):
		return nil
	case len(unset) > 0 && f.chance(60):
		n.Calls = append(slices.Clip(n.Calls), f.call(pick(f, unset), depth+1))
	case len(n.Calls) > 0 && f.chance(60):
		n.Calls = append(slices.Clip(n.Calls), f.mutateChild(pick(f, n.Calls), depth+1))
	default:
		n.Calls = append(slices.Clip(n.Calls), f.modifier(t, depth))
	}
	return n
}
