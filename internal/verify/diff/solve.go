package diff

import (
	"context"
	"slices"

	"clew/internal/explore/query"
	"clew/internal/input"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// The most queries of each kind for one input.
const maxOutcomeQueries, maxPartingQueries, maxFlips = 4, 4, 6

// solve traces an input on both versions, which gives the paths p and q and the outcomes a and b, and tries the inputs for which
//
//   - p and q hold, and a is not b;
//   - one path holds, and the other parts from its course at a decision that the first does not make;
//   - a decision of the new version goes the other way.
func (p *pair) solve(ctx context.Context, t *target, in *input.Input) {
	limits := vm.Limits{Steps: 4 * firstSteps, Decisions: p.New.Search.MaxDepth}
	was, before := p.old.RunForSnapshot(ctx, in, limits, true)
	is, after := p.RunForSnapshot(ctx, in, limits, true)
	p.Meter.ChargeRun(was.Steps+is.Steps, true)
	paths := [2][]*term.Term{conditionsOf(was.Decisions), conditionsOf(is.Decisions)}

	var requests []query.Request
	ask := func(goal *term.Term, effort solve.Effort, path ...[]*term.Term) {
		requests = append(requests, query.Request{Near: in, Path: slices.Concat(path...), Goal: p.Machine.Terms.Not(goal), Effort: effort})
	}
	if before != nil && after != nil {
		values := term.NewEvaluator(in.Model())
		equalities := slices.DeleteFunc(before.Compare(p.Machine.Terms, after).Equalities, func(equality *term.Term) bool {
			_, constant := equality.Const()
			return constant || values.Eval(equality) == 0
		})
		for _, i := range p.sample(len(equalities), maxOutcomeQueries) {
			ask(equalities[i], solve.Brief, paths[:]...)
		}
	}
	own := [2][]int{unshared(paths[0], paths[1]), unshared(paths[1], paths[0])}
	for side, path := range paths {
		other, theirs := paths[1-side], own[1-side]
		for _, n := range p.sample(len(own[side]), maxPartingQueries) {
			// The other path is held up to its counterpart of the decision, since what follows may rule the flip out.
			var held []*term.Term
			if len(theirs) > 0 {
				held = other[:theirs[min(n, len(theirs)-1)]+1]
			}
			i := own[side][n]
			ask(path[i], solve.Brief, path[:i], held)
		}
	}
	for _, i := range p.sample(len(paths[1]), maxFlips) {
		ask(paths[1][i], solve.Quick, paths[1][:i])
	}

	for _, request := range requests {
		if ctx.Err() != nil || p.budget.IsSpent() || !p.isNewQuery(t, request) {
			continue
		}
		if found, _ := p.Solve(ctx, request); found != nil {
			p.examine(ctx, found)
		}
	}
}

func conditionsOf(decisions []vm.Decision) []*term.Term {
	conditions := make([]*term.Term, len(decisions))
	for i := range decisions {
		conditions[i] = decisions[i].Condition
	}
	return conditions
}

// unshared returns the indexes of the conditions of a path that another lacks.
func unshared(path, other []*term.Term) (indexes []int) {
	shared := map[term.ID]bool{}
	for _, condition := range other {
		shared[condition.ID()] = true
	}
	for i, condition := range path {
		if !shared[condition.ID()] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// sample returns at most so many numbers below n: the first, and others at random.
func (p *pair) sample(n, most int) []int {
	numbers := p.Rand.Perm(n)
	if first := slices.Index(numbers, 0); first > 0 {
		numbers[0], numbers[first] = 0, numbers[0]
	}
	return numbers[:min(n, most)]
}

// isNewQuery reports whether a target is still open, and notes that it has had a query.
func (p *pair) isNewQuery(t *target, r query.Request) bool {
	id := r.Goal.ID()
	for _, condition := range r.Path {
		id = id.Mix(condition.ID())
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	isNew := !t.asked[id]
	t.asked[id] = true
	return isNew && t.method.isOpen()
}
