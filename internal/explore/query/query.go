// Package query solves for new inputs.
//
// Every stage asks in the same way. It has an input that satisfies a path condition, and wants one that is like it, and
// satisfies one more condition too: the goal. The values of the old input are the solver's hint, and the model that
// comes back overrides only those that have to change. The caller then runs the new input, since only the run
// shows which path it really takes.
package query

import (
	"context"
	"log/slog"
	"slices"

	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// LevelTrace is the log level of single paths and queries.
const LevelTrace = slog.LevelDebug - 4

// A Path is a path condition, given by its last condition. Paths never change, and share their prefixes. The empty one is nil.
type Path struct {
	Condition *term.Term
	Previous  *Path
}

// And returns the path with one more condition.
func (p *Path) And(condition *term.Term) *Path { return &Path{condition, p} }

// A Solver puts the queries of one worker to a solver chain, charges them to the worker's meter, and logs them.
type Solver struct {
	Chain *solve.Chain
	Meter *budget.Meter
	Log   *slog.Logger

	// Each query reuses the memory of the last one.
	conditions []*term.Term
	hint       term.Model
}

// ConditionsOf lists the conditions of a path, in order. The list is valid until the solver makes another.
func (s *Solver) ConditionsOf(path *Path) []*term.Term {
	s.conditions = s.conditions[:0]
	for ; path != nil; path = path.Previous {
		s.conditions = append(s.conditions, path.Condition)
	}
	slices.Reverse(s.conditions)
	return s.conditions
}

// ConditionsOfTrace is [Solver.ConditionsOf] for the path that some decisions took.
func (s *Solver) ConditionsOfTrace(decisions []vm.Decision) []*term.Term {
	s.conditions = s.conditions[:0]
	for i := range decisions {
		s.conditions = append(s.conditions, decisions[i].Condition)
	}
	return s.conditions
}

// Ask answers a query. A malformed one is Unknown, with the error as its reason. The log shows what the query is about.
func (s *Solver) Ask(ctx context.Context, about slog.Attr, query solve.Query) solve.Result {
	result, err := s.Chain.Solve(ctx, query)
	if err != nil {
		result = solve.Result{Reason: err.Error()}
	}
	s.Meter.ChargeQuery(query, result.Status)
	if s.Log.Enabled(ctx, LevelTrace) {
		s.Log.Log(ctx, LevelTrace, "query", about, "depth", len(query.Path), "goal", query.Goal, "status", result.Status, "reason", result.Reason)
	}
	return result
}

// A Request asks for an input like Near that satisfies Path, as Near does, and Goal too.
type Request struct {
	Near   *input.Input
	Path   []*term.Term
	Goal   *term.Term
	Effort solve.Effort
}

// Input returns the input of a space that a request asks for, or nil and the solver's reason.
// The terms must come from the given builder.
func (s *Solver) Input(ctx context.Context, space *input.Space, terms *term.Builder, r Request) (*input.Input, solve.Result) {
	if s.hint == nil {
		s.hint = term.Model{}
	}
	hint := r.Near.ModelIn(s.hint)
	r.Path = append(r.Path, space.Domain(terms, hint, append(r.Path, r.Goal))...)
	result := s.Ask(ctx, slog.Any("target", r.Near.Target), solve.Query{Path: r.Path, Goal: r.Goal, Hint: hint, Effort: r.Effort})
	if result.Status != solve.Sat {
		return nil, result
	}
	return space.Apply(r.Near, result.Model), result
}
