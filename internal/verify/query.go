package verify

import (
	"context"
	"slices"

	"clew/internal/explore"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

const levelTrace = explore.LevelTrace

// NeedsSolver is among the bounds of a claim that an external solver might have settled.
const NeedsSolver = "a condition that takes Z3 to decide"

// solve moves a region's input into it. If it cannot, it returns the region if that is worth another try.
func (w *worker) solve(ctx context.Context, c *Claim, r *region) (again []*region) {
	query := solve.Query{Goal: r.condition, Hint: r.near.model(), Effort: efforts[r.failures].Effort}
	w.path = r.previous.appendTo(w.path[:0])
	narrowing, option := w.runner.restrict(query.Hint, append(w.path, r.condition))
	if query.Path = slices.Concat(w.path, narrowing); len(narrowing) > 0 {
		w.gap(c, option)
	}

	result := w.ask(ctx, c, query)
	if result.Status == solve.Sat {
		// The question is first put with no bound on lengths, since only that can show that there is no input at all.
		if exceeded, within := w.lengthBounds(query, result.Model, r.level); exceeded != noLimit {
			query.Goal = w.runner.machine().Terms.Binary(term.And, query.Goal, within)
			if result = w.ask(ctx, c, query); result.Status == solve.Unsat {
				return w.deepen(c, r, exceeded)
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
		w.gap(c, NeedsSolver)
	default:
		w.gap(c, "an undecided condition: "+result.Reason)
	}
	return nil
}

func (w *worker) ask(ctx context.Context, c *Claim, query solve.Query) solve.Result {
	result, err := w.solver.Solve(ctx, query)
	if err != nil {
		result = solve.Result{Reason: err.Error()}
	}
	if w.work += queryCost + int64(len(query.Path)); result.Status == solve.Unknown && query.Effort != solve.Quick {
		w.work += hardQueryCost
	} else if result.Status == solve.Unknown || query.Effort != solve.Quick {
		w.work += hardQueryCost / 20
	}
	if w.Log.Enabled(ctx, levelTrace) {
		w.Log.Log(ctx, levelTrace, "query", "claim", c.Name, "depth", len(query.Path), "goal", query.Goal, "status", result.Status, "reason", result.Reason)
	}
	return result
}

const maxNotLengths = 1 << 16

// lengthBounds says which bound a model exceeds, if any. The condition is that a model of the query exceeds none.
func (w *worker) lengthBounds(query solve.Query, model term.Model, level uint8) (exceeded limit, within *term.Term) {
	least, large := min(w.Bounds.at(arrayLimit, level), w.Bounds.at(stringLimit, level)), false
	for id, v := range model {
		large = large || v > uint64(least) && !w.notLengths[id]
	}
	if !large {
		return noLimit, nil
	}
	b := w.runner.machine().Terms
	if within = b.Bool(true); len(w.notLengths) > maxNotLengths {
		clear(w.notLengths)
	}
	for _, v := range term.Vars(append(query.Path, query.Goal)...) {
		l := limitOf(v)
		if l == noLimit {
			w.notLengths[v.VarID()] = true
			continue
		}
		most := w.Bounds.at(l, level)
		if within = b.Binary(term.And, within, b.Le(v, b.Int(int32(most)))); int64(model[v.VarID()]) > int64(most) {
			exceeded = l
		}
	}
	return exceeded, within
}

// limitOf knows the variable of a length by its range.
func limitOf(variable *term.Term) limit {
	switch low, high := variable.Range(); {
	case low == 0 && high == vm.MaxLength:
		return arrayLimit
	case low == 0 && high == vm.MaxLength/2:
		return stringLimit
	}
	return noLimit
}
