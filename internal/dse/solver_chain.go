package dse

import (
	"context"
	"maps"
	"slices"
	"time"

	"clew/internal/dse/trace"
	"clew/internal/logic/smt"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
)

// A chainSolver answers for the interpreter's conditions, whose terms let most queries stay in the process. It ignores a
// query's tried answers, because the interpreter's runs never fail to give a trace.
type chainSolver struct {
	chain   *solve.Chain
	process *solve.Process
	terms   *term.Builder
	timeout time.Duration
}

func newChainSolver(path string, c *Config) *chainSolver {
	process := solve.NewProcess(path, 0)
	return &chainSolver{solve.New(solve.Options{External: process}), process, term.NewBuilder(), c.solverTimeout}
}

func (s *chainSolver) close() { s.process.Close() }

func (s *chainSolver) solve(ctx context.Context, q query, bound int32) answer {
	b, variables := s.terms, variablesOf(q.path, q.avoid)
	ask := solve.Query{Goal: b.Bool(true), Hint: q.hint.Hint(variables), Effort: solve.Thorough}
	for _, c := range q.path {
		if c.Term != nil {
			ask.Path = append(ask.Path, c.Term)
		}
	}
	for _, c := range q.avoid {
		ask.Goal = b.Binary(term.And, ask.Goal, b.Not(c.Term))
	}
	for _, v := range variables {
		if x := trace.IntVariable(b, v.Name); x != nil && bound != unbounded {
			ask.Goal = b.Binary(term.And, ask.Goal, b.Binary(term.And, b.Le(b.Int(-bound), x), b.Le(x, b.Int(bound))))
		}
	}
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	result, err := s.chain.Solve(ctx, ask)
	if err != nil {
		return answer{reason: err.Error()}
	}
	if result.Status != solve.Sat {
		return answer{status: result.Status, reason: result.Reason}
	}
	values := valuesOf(ask, result, variables)
	if slices.ContainsFunc(values, func(a trace.Assignment) bool { return len(a.Text) > shortString }) {
		ask.Goal, ask.Effort = b.Binary(term.And, ask.Goal, trace.NoLongerThan(b, ask.Goal, shortString)), solve.Quick
		if shorter, _ := s.chain.Solve(ctx, ask); shorter.Status == solve.Sat {
			values = valuesOf(ask, shorter, variables)
		}
	}
	return answer{status: solve.Sat, values: values}
}

func valuesOf(ask solve.Query, result solve.Result, variables []smt.Variable) trace.Valuation {
	model := maps.Clone(ask.Hint)
	maps.Copy(model, result.Model)
	return trace.ValuationOf(model, variables)
}
