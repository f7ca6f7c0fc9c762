package solve

import (
	"slices"

	"clew/internal/logic/term"
)

// A cache remembers verdicts on slices. When it is full it starts afresh.
type cache struct {
	exact map[term.ID]verdict
	// conflicts holds, by goal, slices that have no model. A longer path to
	// the same goal often includes one of them.
	conflicts map[term.ID][][]term.ID
	held      int // roughly, in units of 16 bytes
}

// A verdict is Unsat, or Sat with a value for every variable of the slice, or
// Unknown with the effort that was spent in vain.
type verdict struct {
	status Status
	effort Effort
	reason string
	model  term.Model
}

const (
	maxCacheHeld     = 1 << 18
	conflictsPerGoal = 8
)

func keyOf(slice []*term.Term) term.ID {
	var key term.ID
	for _, t := range slice {
		key = key.Plus(t.ID())
	}
	return key
}

func (c *cache) reserve(size int) {
	if c.exact == nil || c.held > maxCacheHeld {
		*c = cache{exact: make(map[term.ID]verdict), conflicts: make(map[term.ID][][]term.ID)}
	}
	c.held += 4 + size
}

func (c *cache) put(key term.ID, v verdict) {
	c.reserve(2 * len(v.model))
	c.exact[key] = v
}

func (c *cache) addConflict(goal *term.Term, slice []*term.Term) {
	c.reserve(len(slice))
	ids := make([]term.ID, len(slice))
	for i, t := range slice {
		ids[i] = t.ID()
	}
	list := c.conflicts[goal.ID()]
	if len(list) == conflictsPerGoal {
		list = slices.Delete(list, 0, 1)
	}
	c.conflicts[goal.ID()] = append(list, ids)
}

// hasConflict reports whether the program asserts all of a slice that has no model.
func (c *cache) hasConflict(goal *term.Term, p *program) bool {
	missing := func(id term.ID) bool {
		i, ok := p.index.get(id)
		return !ok || !p.nodes[i].asserted
	}
	return slices.ContainsFunc(c.conflicts[goal.ID()], func(ids []term.ID) bool {
		return !slices.ContainsFunc(ids, missing)
	})
}
