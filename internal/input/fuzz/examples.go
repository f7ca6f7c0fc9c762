package fuzz

import (
	"slices"

	"clew/internal/input"
)

// seenLiteral often returns a literal that the project passes for a step's parameter, and otherwise nil.
func (f *Fuzzer) seenLiteral(s *input.Step, param int) *input.Node {
	seen := s.Seen(param)
	if len(seen) == 0 || !f.chance(60) {
		return nil
	}
	n := pick(f, seen)
	f.remember(n)
	return n
}

// projectObject sometimes returns an object as the project builds it, the more often the deeper it is nested. Otherwise it returns nil.
func (f *Fuzzer) projectObject(t *input.Type, depth int) *input.Node {
	examples := t.Base.Examples
	if len(examples) == 0 || !f.chance(min(70, 30+15*depth)) {
		return nil
	}
	// Small ones come first, and are picked more often: they run faster, and more of their changes matter.
	e := examples[min(f.rand.IntN(len(examples)), f.rand.IntN(len(examples)))]
	if depth+e.Levels > f.space.MaxNesting {
		return nil
	}
	e.Visit(f.remember)
	// It takes little room, whatever its size: the parts that follow would otherwise be null, and spoil it.
	f.room -= 4
	return t.Convert(e.Node)
}

// isLeftAlone reports whether an object gets no set-up calls. A person's test would not change a constant that others share,
// and there is seldom a point in calls on an object that none has ever changed.
func (f *Fuzzer) isLeftAlone(n *input.Node) bool {
	if !f.space.Realistic || n.Step.Constant || f.stats == nil {
		return f.space.Realistic && n.Step.Constant
	}
	return !slices.ContainsFunc(n.Type.Modifiers, func(s *input.Step) bool { return !changesNothing(&f.stats[s.ID]) }) && f.chance(90)
}
