package solve

import (
	"flag"
	"testing"
	"time"

	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

var scale = flag.Uint64("scale", 1, "multiply the number of random cases")

// pathOf returns random conditions, each turned so that it holds under the model.
func pathOf(b *term.Builder, conditions []*term.Term, model term.Model) []*term.Term {
	path := make([]*term.Term, len(conditions))
	for k, c := range conditions {
		path[k] = c
		if term.Eval(c, model) == 0 {
			path[k] = b.Not(c)
		}
	}
	return path
}

func randomConditions(g *termtest.Generator, depth int) []*term.Term {
	conditions := make([]*term.Term, 1+g.IntN(8))
	for k := range conditions {
		conditions[k] = g.Expr(term.Bool, 1+g.IntN(depth)).Term
	}
	return conditions
}

func conjunction(b *term.Builder, conjuncts []*term.Term) *term.Term {
	all := b.Bool(true)
	for _, c := range conjuncts {
		all = b.Binary(term.And, all, c)
	}
	return all
}

// The search would find most of these models before a faulty refutation could
// show, so each stage that may answer Unsat runs on its own.
func TestNoStageRefutesAQueryThatHasAModel(t *testing.T) {
	b, c := term.NewBuilder(), New(Options{})
	for seed := range 15_000 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats, g.FloatRem = seed%2 == 0, true
		conditions := randomConditions(g, 4)
		value := g.Expr(g.Sort(), 3).Term
		witness := g.Model()
		conditions = append(conditions, b.Eq(value, b.Const(value.Sort(), term.Eval(value, witness))))
		path := pathOf(b, conditions, witness)

		p := &c.program
		p.compile(t.Context(), path, g.Model())
		p.allow(briefWork)
		if !c.domains.assumeRoots() || c.order.contradicts(&c.domains) {
			t.Fatalf("seed %d: refuted %v, which holds under %v", seed, path, witness)
		}
		evaluator := term.NewEvaluator(witness)
		for i, node := range p.terms {
			if !c.domains.of[i].has(node.Sort(), evaluator.Eval(node)) {
				t.Fatalf("seed %d: %v is given the domain %v, but %v holds under %v", seed, node, c.domains.of[i], path, witness)
			}
		}
		c.search.prepare()
		p.allow(briefWork / 10)
		if solveLinear(&c.search) == Unsat {
			t.Fatalf("seed %d: the linear stage refuted %v, which holds under %v", seed, path, witness)
		}
		p.allow(briefWork / 4)
		if split(&c.search, &c.order) == Unsat {
			t.Fatalf("seed %d: splitting refuted %v, which holds under %v", seed, path, witness)
		}
	}
}

func TestInProcessStagesAgreeWithZ3(t *testing.T) {
	z3 := NewProcess(javatest.Z3(t), 0)
	defer z3.Close()
	b, c := term.NewBuilder(), New(Options{})
	confirmed := 0
	for seed := range 1200 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats = seed%4 == 0
		conditions := randomConditions(g, 3)
		hint := g.Model()
		path := pathOf(b, conditions, hint)
		last := len(path) - 1
		path[last] = b.Not(path[last])
		result := mustSolve(t, c, Query{Path: path[:last], Goal: path[last], Hint: hint, Effort: Quick})
		if _, folded := path[last].Const(); result.Status != Unsat || folded {
			continue
		}
		switch verdict := z3.check(t.Context(), term.SMTLIB(path...), limit{time: time.Minute, steps: 500_000}); {
		case verdict.Status == Unsat:
			confirmed++
		case verdict.Reason != ReasonTimeout && verdict.Reason != ReasonMemory:
			t.Errorf("seed %d: refuted %v, but Z3 says %v", seed, path, verdict)
		}
	}
	stats := c.Stats()
	if undecided := stats.Queries - stats.Sat - stats.Unsat; confirmed < 100 || undecided > stats.Queries/20 {
		t.Errorf("Z3 confirmed %d refutations, and %d of %d queries are undecided", confirmed, undecided, stats.Queries)
	}
}

func TestRandomQueriesWithAModelAreSolved(t *testing.T) {
	b, c := term.NewBuilder(), New(Options{})
	for seed := range 5000 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats, g.FloatRem = seed%2 == 0, true
		goal := conjunction(b, pathOf(b, randomConditions(g, 4), g.Model()))
		if result := mustSolve(t, c, Query{Goal: goal, Hint: g.Model(), Effort: Quick}); result.Status == Unsat {
			t.Fatalf("seed %d: refuted %v", seed, goal)
		}
	}
	stats := c.Stats()
	if stats.Sat < stats.Queries*98/100 {
		t.Errorf("solved %d of %d", stats.Sat, stats.Queries)
	}
}

// The other stages would leave Z3 few of these, so it is asked directly.
func TestZ3FindsModelsThatEvaluateToTrue(t *testing.T) {
	z3 := NewProcess(javatest.Z3(t), 0)
	defer z3.Close()
	b, solved := term.NewBuilder(), 0
	for seed := range 150 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats = seed%2 == 0
		goal := pathOf(b, []*term.Term{g.Expr(term.Bool, 3).Term}, g.Model())[0]
		if _, folded := goal.Const(); folded {
			continue
		}
		switch result := z3.check(t.Context(), term.SMTLIB(goal), limit{time: time.Minute, steps: 300_000}); {
		case result.Status == Sat && term.Eval(goal, result.Model) == 1:
			solved++
		case result.Reason != ReasonTimeout && result.Reason != ReasonMemory:
			t.Errorf("seed %d: %v gives %v", seed, goal, result)
		}
	}
	if solved < 80 {
		t.Errorf("Z3 solved only %d", solved)
	}
}
