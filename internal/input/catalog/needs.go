package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
)

// A Need is a class that tests could not make.
type Need struct {
	Class string
	// Targets counts those that it blocks.
	Targets int
	// MayDouble says that a mock or a stub could stand in for it.
	MayDouble bool
}

// Needs lists the classes that kept targets from their goals, the worst first: those with no generator, or whose
// generators all threw in every run of the executors. hasGoalsLeft selects the targets.
func Needs(space *input.Space, executors []*execute.Executor, hasGoalsLeft func(*input.Target) bool) (needs []Need) {
	targets := slices.Clone(space.Targets)
	for _, u := range space.Untestable {
		targets = append(targets, u.Target)
	}
	for _, target := range targets {
		if !hasGoalsLeft(target) {
			continue
		}
		for _, p := range target.Step.Params {
			t := obstacle(p, executors, 2)
			if t == nil || !space.Scope.CanName(t.Java.ClassName()) {
				continue
			}
			class := t.Java.ClassName()
			i := slices.IndexFunc(needs, func(n Need) bool { return n.Class == class })
			if i < 0 {
				i, needs = len(needs), append(needs, Need{Class: class, MayDouble: space.MayMock(class)})
			}
			needs[i].Targets++
			break
		}
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return b.Targets - a.Targets })
	return needs
}

// obstacle returns the innermost type, at most depth objects down, for want of which no executor has made a t.
// It returns nil if one has, or if none has tried.
func obstacle(t *input.Type, executors []*execute.Executor, depth int) *input.Type {
	var tries, returns int64
	for _, s := range t.Generators {
		for _, e := range executors {
			tries, returns = tries+int64(e.Stats()[s.ID].Tries), returns+int64(e.Stats()[s.ID].Returns)
		}
	}
	if t.Shape != input.Object || returns > 0 {
		return nil
	}
	for _, s := range t.Generators {
		for _, p := range s.Params {
			if depth > 0 && p.Base != t.Base {
				if inner := obstacle(p, executors, depth-1); inner != nil {
					return inner
				}
			}
		}
	}
	if tries == 0 && len(t.Generators) > 0 {
		return nil
	}
	return t
}
