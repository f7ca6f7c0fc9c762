package fuzz

import (
	"slices"

	"clew/internal/input"
)

// An entity often goes through states, each by a method that throws in all the others: an order is filled, paid, shipped
// and delivered. Random calls hardly ever come in that order, and a service's branches say nothing until the last has come.

// lifeCycle sometimes returns calls that are known to work on an object of a type, often with one more that is apt to throw.
// So each method that has once returned leads on to the next. Otherwise it returns nil.
func (f *Fuzzer) lifeCycle(t *input.Type, depth int) []*input.Node {
	if !f.space.Realistic || f.stats == nil || t.IsContainer || !slices.ContainsFunc(t.Modifiers, f.isGuarded) || !f.chance(30) {
		return nil
	}
	known := &f.stats[f.pickGuarded(t.Modifiers).ID]
	if known.Example == nil {
		known = &f.stats[pick(f, t.Modifiers).ID]
	}
	if known.Example == nil || known.ExampleDepth < depth {
		return nil
	}
	f.room -= known.Example.Size()
	calls := slices.Clone(known.Example.Calls)
	if next := f.pickGuarded(t.Modifiers); f.stats[next.ID].Returns == 0 || f.chance(20) {
		calls = append(calls, f.call(next, depth+1))
	}
	return calls[:min(len(calls), f.space.MaxCallsOn(t))]
}

// isGuarded reports whether a step has thrown in more than a few of its tries.
func (f *Fuzzer) isGuarded(s *input.Step) bool {
	stats := &f.stats[s.ID]
	return 10*(stats.Tries-stats.Returns) > stats.Tries
}

// pickGuarded picks one of the steps that are guarded. There must be one.
func (f *Fuzzer) pickGuarded(steps []*input.Step) (chosen *input.Step) {
	count := 0
	for _, s := range steps {
		if f.isGuarded(s) {
			count++
			if f.rand.IntN(count) == 0 {
				chosen = s
			}
		}
	}
	return chosen
}
