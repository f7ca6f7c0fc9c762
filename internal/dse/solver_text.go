package dse

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"clew/internal/dse/trace"
	"clew/internal/logic/smt"
	"clew/internal/logic/solve"
)

// A textSolver hands any executor's conditions to Z3 or cvc5.
type textSolver struct {
	path        string
	incremental bool
	timeout     time.Duration

	session *solve.Session
	// scopes are those that the solver has open, and declared the variables in all of them.
	scopes   []scope
	declared map[smt.Variable]bool
}

// A scope holds one condition of a path, or with none, the rest of a query.
type scope struct {
	condition *trace.Condition
	variables []smt.Variable
}

func newTextSolver(path string, c *Config) *textSolver {
	return &textSolver{path: path, incremental: c.incremental, timeout: cmp.Or(c.solverTimeout, math.MaxInt64), declared: map[smt.Variable]bool{}}
}

func (s *textSolver) close() {
	if s.session != nil {
		s.session.Close()
	}
	s.session = nil
}

func (s *textSolver) solve(ctx context.Context, q query, bound int32) answer {
	var goal strings.Builder
	for _, c := range q.avoid {
		fmt.Fprintf(&goal, "(assert (not %v))\n", c.Expr)
	}
	variables, own := variablesOf(q.path, q.avoid), variablesOf(q.avoid)
	for _, values := range q.tried {
		goal.WriteString("(assert (not (and true true")
		for _, a := range values {
			if slices.Contains(own, smt.Variable{Name: a.Name, Sort: a.Sort}) {
				fmt.Fprintf(&goal, " (= %s %s)", smt.Symbol(a.Name), a.Literal())
			}
		}
		goal.WriteString(")))\n")
	}
	for _, v := range variables {
		switch name := smt.Symbol(v.Name); {
		case bound == unbounded || !isInt(v):
		case v.Sort.Kind == smt.Int:
			fmt.Fprintf(&goal, "(assert (<= (- %d) %s %[1]d))\n", bound, name)
		default:
			fmt.Fprintf(&goal, "(assert (and (bvsle #x%08x %s) (bvsle %[2]s #x%08x)))\n", uint32(-bound), name, bound)
		}
	}
	a := s.check(ctx, q, goal.String(), variables)

	for _, value := range a.values {
		if within(value.Text, plain) {
			continue
		}
		q.optional = true
		fmt.Fprintf(&goal, "(assert (str.in_re %s (re.* (re.union", smt.Symbol(value.Name))
		for r := range slices.Chunk([]rune(plain), 2) {
			fmt.Fprintf(&goal, ` (re.range "%c" "%c")`, r[0], r[1])
		}
		goal.WriteString("))))\n")
		if plainer := s.check(ctx, q, goal.String(), variables); plainer.status == solve.Sat {
			a = plainer
		}
	}
	return a
}

// lacks returns a function of the condition that the solver does not have, or "".
func (s *textSolver) lacks(c *trace.Condition) string {
	for _, name := range c.Expr.Extensions() {
		if !s.session.IsCVC5 || !strings.HasPrefix(name, "str.") {
			return name
		}
	}
	return ""
}

// check asks whether the query's path and the goal's assertions have a model.
func (s *textSolver) check(ctx context.Context, q query, goal string, variables []smt.Variable) answer {
	limit := s.timeout
	if q.optional {
		limit = min(limit, time.Second)
	}
	var script strings.Builder
	if err := s.prepare(&script); err != nil {
		return answer{reason: fmt.Sprintf("solver did not start (%v)", err)}
	}
	s.assertPath(&script, q.path)
	s.open(&script, nil, variables)
	for _, c := range q.avoid {
		if name := s.lacks(c); name != "" {
			s.close() // It has not seen the script.
			return answer{reason: "solver has no function " + name}
		}
	}
	reply, failure := s.session.Ask(ctx, script.String()+goal+"(check-sat)\n", limit)
	switch {
	case failure != "":
	case reply == "unsat":
		return answer{status: solve.Unsat}
	case reply == "unknown":
		return answer{reason: "solver gave up"}
	case reply == "sat":
		var values trace.Valuation
		values, reply, failure = s.model(ctx, variables)
		if failure == "" {
			return answer{status: solve.Sat, values: values}
		}
	}
	s.close()
	failure = cmp.Or(failure, "solver refused the query")
	if line, _, _ := strings.Cut(strings.TrimSpace(reply), "\n"); line != "" {
		failure += fmt.Sprintf(": %.200s", line)
	}
	return answer{reason: failure}
}

// prepare starts the solver if it is not running, and otherwise resets it unless it is incremental.
func (s *textSolver) prepare(script *strings.Builder) error {
	switch {
	case s.session == nil:
		session, err := solve.StartSession(s.path)
		if err != nil {
			return err
		}
		s.session = session
	case s.incremental:
		return nil
	default:
		script.WriteString("(reset)\n")
	}
	s.scopes = nil
	clear(s.declared)
	script.WriteString("(set-option :produce-models true)\n")
	if s.session.IsCVC5 {
		script.WriteString("(set-logic ALL)\n")
	} else if s.incremental {
		// Z3's incremental core is slow on floating point. This option hands a slow query to its non-incremental solver.
		script.WriteString("(set-option :combined_solver.solver2_timeout 200)\n")
	}
	return nil
}

// assertPath keeps the scopes that the last path shares with this one. A condition that the solver cannot read is left out.
// The run may then diverge, but an answer of unsatisfiable is still right.
func (s *textSolver) assertPath(script *strings.Builder, path []*trace.Condition) {
	shared := 0
	for shared < min(len(s.scopes), len(path)) && s.scopes[shared].condition == path[shared] {
		shared++
	}
	for _, closed := range s.scopes[shared:] {
		script.WriteString("(pop 1)\n")
		for _, v := range closed.variables {
			delete(s.declared, v)
		}
	}
	s.scopes = s.scopes[:shared]
	for _, c := range path[shared:] {
		s.open(script, c, c.Variables)
		if s.lacks(c) == "" {
			fmt.Fprintf(script, "(assert %v)\n", c.Expr)
		}
	}
}

// open begins a scope, and declares those of the variables that are new.
func (s *textSolver) open(script *strings.Builder, c *trace.Condition, variables []smt.Variable) {
	if s.incremental {
		script.WriteString("(push 1)\n")
	}
	opened := scope{condition: c}
	for _, v := range variables {
		if !s.declared[v] {
			s.declared[v], opened.variables = true, append(opened.variables, v)
			script.WriteString(v.Declaration() + "\n")
		}
	}
	s.scopes = append(s.scopes, opened)
}

func (s *textSolver) model(ctx context.Context, variables []smt.Variable) (values trace.Valuation, reply, failure string) {
	if len(variables) == 0 {
		return nil, "", ""
	}
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = smt.Symbol(v.Name)
	}
	reply, failure = s.session.Ask(ctx, "(get-value ("+strings.Join(names, " ")+"))\n", s.timeout)
	if failure != "" {
		return nil, reply, failure
	}
	found, err := smt.Values(reply, variables)
	if err != nil {
		return nil, reply, solve.ReasonGarbage
	}
	for i, v := range variables {
		values = append(values, trace.Assignment{Name: v.Name, Value: found[i]})
	}
	values.Sort()
	return values, "", ""
}
