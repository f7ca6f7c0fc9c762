package solve

import (
	"context"
	"maps"
	"slices"

	"clew/internal/logic/term"
)

// cases rewrites a query into simpler ones. An index that depends on a length makes a chain of choices, which hides
// from the other stages that two reads are of one element. For each value of the length, the chain folds away.
// Likewise, of two variables that must be equal it keeps one.
type cases struct {
	terms *term.Builder
	// quick solves the rewritten queries.
	quick *Chain
}

const (
	maxCases = 64
	// minCaseUsers is how many operators a variable must feed to be worth a split.
	minCaseUsers = 3
)

// decide leaves the model of a Sat result in the program.
func (c *cases) decide(ctx context.Context, d *domains, conjuncts []*term.Term, hint term.Model) Status {
	variable, values := smallVariable(d)
	if variable == nil && !slices.ContainsFunc(conjuncts, equatesVariables) {
		return Unknown
	}
	if c.terms == nil {
		c.terms, c.quick = term.NewBuilder(), New(Options{})
	}
	status := Unsat
	for value := values.lo; value <= values.hi; value++ {
		model, rewritten := term.Model{}, conjuncts
		maps.Copy(model, hint)
		if variable != nil {
			model[variable.VarID()], rewritten = uint64(value), c.terms.Substitute(conjuncts, variable, c.terms.Int(int32(value)))
		}
		switch c.decideOne(ctx, rewritten, model) {
		case Sat:
			d.load(model, nil)
			return Sat
		case Unknown:
			status = Unknown
		case Unsat:
		}
	}
	return status
}

// decideOne starts from the model, and for Sat leaves its answer there.
func (c *cases) decideOne(ctx context.Context, conjuncts []*term.Term, model term.Model) Status {
	if i := slices.IndexFunc(conjuncts, equatesVariables); i >= 0 {
		x, y := conjuncts[i].Args()[0], conjuncts[i].Args()[1]
		status := c.decideOne(ctx, c.terms.Substitute(conjuncts, x, y), model)
		model[x.VarID()] = term.Eval(y, model)
		return status
	}
	all := c.terms.Bool(true)
	for _, conjunct := range conjuncts {
		all = c.terms.Binary(term.And, all, conjunct)
	}
	result, _ := c.quick.Solve(ctx, Query{Goal: all, Hint: model, Effort: Quick}) // It is well formed.
	maps.Copy(model, result.Model)
	return result.Status
}

// equatesVariables reports whether t is x == y, for two integers with one domain.
func equatesVariables(t *term.Term) bool {
	if t.Op() != term.Eq {
		return false
	}
	x, y := t.Args()[0], t.Args()[1]
	xLo, xHi := x.Range()
	yLo, yHi := y.Range()
	return x.Op() == term.Var && y.Op() == term.Var && x.Sort().IsInteger() && xLo == yLo && xHi == yHi
}

// smallVariable returns the most used of the ints that have few values left, and those values. If there is none, it returns one value.
func smallVariable(d *domains) (variable *term.Term, values domain) {
	most := minCaseUsers - 1
	for _, v := range d.vars {
		if d.nodes[v].sort == term.Int && d.of[v].width() < maxCases && len(d.users(v)) > most {
			variable, values, most = d.terms[v], d.of[v], len(d.users(v))
		}
	}
	return variable, values
}
