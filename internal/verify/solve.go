package verify

import (
	"context"
	"log/slog"

	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// NeedsSolver is among the bounds of a claim that an external solver might have settled.
const NeedsSolver = "a condition that takes Z3 to decide"

// solve finds an input in a region, and marks the region as solved. Failing that, it returns the region if
// more effort or wider bounds may help.
func (p *prover) solve(ctx context.Context, c *Claim, r *region) (again []*region) {
	solver, about := &p.worker.Solver, slog.String("claim", c.Name)
	query := solve.Query{Path: solver.ConditionsOf(r.path.Previous), Goal: r.path.Condition, Hint: r.near.model(), Effort: efforts[r.failures].Effort}
	narrowing, option := p.runner.restrict(query.Hint, append(query.Path, query.Goal))
	if len(narrowing) > 0 {
		query.Path = append(query.Path, narrowing...)
		p.gap(c, option)
	}

	result := solver.Ask(ctx, about, query)
	if result.Status == solve.Sat {
		// The query is first put with no bound on lengths, since only that can show that there is no input at all.
		exceeded, within := p.lengthBounds(query, result.Model, r.level)
		if exceeded != noLimit {
			query.Goal = p.runner.machine().Terms.Binary(term.And, query.Goal, within)
			result = solver.Ask(ctx, about, query)
			if result.Status == solve.Unsat {
				return p.deepen(c, r, exceeded)
			}
		}
	}
	switch {
	case result.Status == solve.Sat:
		r.near, r.solved, r.failures = r.near.with(result.Model), true, 0
	case result.Status == solve.Unsat:
	case ctx.Err() != nil:
		return []*region{r}
	case int(r.failures) < len(efforts)-1:
		r.failures++
		return []*region{r}
	case result.Reason == solve.ReasonNoExternal:
		p.gap(c, NeedsSolver)
	default:
		p.gap(c, "an undecided condition: "+result.Reason)
	}
	return nil
}

const maxNotLengths = 1 << 16

// lengthBounds says which bound a model exceeds, if any. within is the condition that all the lengths in the query keep to their bounds.
func (p *prover) lengthBounds(query solve.Query, model term.Model, level uint8) (exceeded limit, within *term.Term) {
	least, large := min(p.Bounds.at(arrayLimit, level), p.Bounds.at(stringLimit, level)), false
	for id, v := range model {
		large = large || v > uint64(least) && !p.notLengths[id]
	}
	if !large {
		return noLimit, nil
	}
	b := p.runner.machine().Terms
	within = b.Bool(true)
	if len(p.notLengths) > maxNotLengths {
		clear(p.notLengths)
	}
	for _, v := range term.Vars(append(query.Path, query.Goal)...) {
		l := limitOf(v)
		if l == noLimit {
			p.notLengths[v.VarID()] = true
			continue
		}
		most := p.Bounds.at(l, level)
		within = b.Binary(term.And, within, b.Le(v, b.Int(int32(most))))
		if int64(model[v.VarID()]) > int64(most) {
			exceeded = l
		}
	}
	return exceeded, within
}

// limitOf returns the limit on a variable that is a length, which it recognizes by its range.
func limitOf(variable *term.Term) limit {
	switch low, high := variable.Range(); {
	case low == 0 && high == vm.MaxLength:
		return arrayLimit
	case low == 0 && high == vm.MaxLength/2:
		return stringLimit
	}
	return noLimit
}
