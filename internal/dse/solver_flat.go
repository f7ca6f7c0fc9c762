package dse

import (
	"context"
	"slices"

	"clew/internal/dse/trace"
	"clew/internal/logic/smt"
	"clew/internal/logic/solve"
)

// A flatSolver passes a query on with bit vectors for its strings, if [smt.Expr.Flatten] can do that, and else as it is.
type flatSolver struct {
	solver
	// flat keeps a condition's identity, by which an incremental solver knows it.
	flat map[*trace.Condition]*trace.Condition
}

func newFlatSolver(next solver) flatSolver {
	return flatSolver{next, map[*trace.Condition]*trace.Condition{}}
}

func (s flatSolver) solve(ctx context.Context, q query, bound int32) answer {
	variables := variablesOf(q.path, q.avoid)
	if len(q.tried) > 0 || !slices.ContainsFunc(variables, func(v smt.Variable) bool { return v.Sort.Kind == smt.String }) {
		return s.solver.solve(ctx, q, bound)
	}
	flat := query{path: s.flatten(q.path), avoid: s.flatten(q.avoid)}
	if slices.Contains(flat.path, nil) || slices.Contains(flat.avoid, nil) {
		return s.solver.solve(ctx, q, bound)
	}
	first := s.solver.solve(ctx, flat, bound)
	if first.status != solve.Sat {
		return first
	}
	best, ok := unflatten(first, variables)
	parts := variablesOf(flat.path, flat.avoid)
	for _, preference := range preferences {
		if ok && !slices.ContainsFunc(best.values, func(a trace.Assignment) bool {
			return len(a.Text) > preference.longest || !within(a.Text, preference.ranges)
		}) {
			break
		}
		e := smt.Restrict(parts, preference.longest, preference.ranges)
		narrow := query{path: append(slices.Clip(flat.path), &trace.Condition{Expr: e, Variables: e.Variables()}), avoid: flat.avoid, optional: true}
		if a := s.solver.solve(ctx, narrow, bound); a.status == solve.Sat {
			best, ok = unflatten(a, variables)
			break
		}
	}
	if !ok {
		return s.solver.solve(ctx, q, bound)
	}
	return best
}

// preferences are the kinds of string to ask the solver for, the best first.
var preferences = []struct {
	longest int
	ranges  string
}{{shortString, plain}, {1000, plain}, {shortString, printable}, {1000, printable}}

func unflatten(flat answer, variables []smt.Variable) (a answer, ok bool) {
	model := map[string]smt.Value{}
	for _, part := range flat.values {
		model[part.Name] = part.Value
	}
	for _, v := range variables {
		value, ok := model[v.Name]
		if v.Sort.Kind == smt.String {
			value, ok = smt.Unflatten(v.Name, model)
		}
		if !ok {
			return a, false
		}
		a.values = append(a.values, trace.Assignment{Name: v.Name, Value: value})
	}
	a.values.Sort()
	a.status = solve.Sat
	return a, true
}

// flatten gives nil for each condition that has no flat form.
func (s flatSolver) flatten(conditions []*trace.Condition) (flat []*trace.Condition) {
	for _, c := range conditions {
		if _, known := s.flat[c]; !known {
			s.flat[c] = nil
			if e := c.Expr.Flatten(); e != nil {
				s.flat[c] = &trace.Condition{Expr: e, Variables: e.Variables()}
			}
		}
		flat = append(flat, s.flat[c])
	}
	return flat
}
