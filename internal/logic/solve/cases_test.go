package solve

import (
	"testing"

	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

func TestCasesNeverContradictAModel(t *testing.T) {
	b, c := term.NewBuilder(), New(Options{})
	solved := 0
	for seed := range 3000 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats = seed%4 == 0
		witness, length := g.Model(), b.Bounded(1<<40, 5)
		x, y := b.Var(1<<41, term.Int), b.Var(1<<42, term.Int)
		witness[length.VarID()], witness[x.VarID()], witness[y.VarID()] = seed%6, seed, seed
		cell := x
		for i := range int32(4) {
			cell = b.Ite(b.Eq(length, b.Int(i)), g.Expr(term.Int, 2).Term, cell)
		}
		path := pathOf(b, append(randomConditions(g, 3), b.Lt(cell, y), b.Eq(x, y)), witness)

		p, hint := &c.program, g.Model()
		p.compile(t.Context(), path, hint)
		p.allow(briefWork)
		c.domains.assumeRoots()
		c.search.prepare()
		c.pass(briefWork / 100) // It must leave the domains as they were.
		switch status := c.cases.decide(t.Context(), &c.domains, path, hint); {
		case status == Unsat, status == Sat && !p.solved():
			t.Fatalf("seed %d: %v is %v, but holds under %v", seed, path, status, witness)
		case status == Sat:
			solved++
		}
	}
	if want := 2900 * int(*scale); solved < want {
		t.Errorf("solved %d, want %d", solved, want)
	}
}

// In each, the other stages cannot see that two terms are one.
func TestCasesRefuteWithoutTheExternalSolver(t *testing.T) {
	b := term.NewBuilder()
	length, key, other := b.Bounded(1, 20), b.Var(2, term.Int), b.Var(3, term.Int)
	element := func(index *term.Term) *term.Term {
		cell := b.Int(0)
		for i := range int32(20) {
			cell = b.Ite(b.Eq(index, b.Int(i)), b.Var(term.VarID(100+i), term.Int), cell)
		}
		return cell
	}
	half := b.Binary(term.Shr, length, b.Int(1))
	rest := b.Binary(term.Sub, length, b.Binary(term.Shr, b.Binary(term.Add, length, b.Int(1)), b.Int(1)))
	isEven := func(x *term.Term) *term.Term { return b.Eq(b.Binary(term.Rem, x, b.Int(2)), b.Int(0)) }
	for _, q := range []Query{
		{Path: []*term.Term{b.Lt(key, element(half))}, Goal: b.Lt(element(rest), key)},
		{Path: []*term.Term{b.Eq(key, other), isEven(key)}, Goal: b.Not(isEven(other))},
	} {
		c := New(Options{})
		if result := mustSolve(t, c, q); result.Status != Unsat || c.Stats().Stages[StageCases].Answered != 1 {
			t.Errorf("%v is %v, with the stages %v", q.Goal, result, c.Stats().Stages)
		}
	}
}
