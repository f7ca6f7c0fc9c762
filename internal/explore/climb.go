package explore

import (
	"slices"

	"clew/internal/explore/query"
	"clew/internal/logic/solve"
	"clew/internal/vm"
)

// climb helps with a goal that waits for a count, a sum or a state that earlier branches build up. The branch to such
// a goal has no symbolic condition, so no flip aims at it. Instead, climb takes the seed that came nearest to the goal,
// and solves for an input that differs in one decision and keeps all the others, even the later ones.
func (w *autoWorker) climb() bool {
	a := w.auto
	a.mutex.Lock()
	s := a.nearSeed(w.Rand)
	a.mutex.Unlock()
	if s == nil {
		return false
	}
	// To go round a loop once more may help only if the new round goes a certain way, which takes a second step.
	const steps, recent = 2, 4
	in, limit := s.input, vm.Limits{Steps: 2*s.steps + firstStepLimit, Decisions: a.MaxDepth}
	for step := range steps {
		var branches []int
		decisions := w.run(in, limit).Decisions
		for i := range decisions {
			if decisions[i].Edge >= 0 {
				branches = append(branches, i)
			}
		}
		if len(branches) < recent {
			break
		}
		if step > 0 || w.Rand.IntN(3) == 0 {
			branches = branches[len(branches)-recent:]
		}
		index := branches[w.Rand.IntN(len(branches))]
		d := &decisions[index]
		others := slices.Delete(w.Solver.ConditionsOfTrace(decisions), index, index+1)
		way := (d.Way + 1 + w.Rand.Int32N(max(1, d.Ways()-1))) % d.Ways()
		in, _ = w.Solve(w.ctx, query.Request{Near: in, Path: others, Goal: d.Otherwise(w.Machine.Terms, way), Effort: solve.Quick})
		if in == nil {
			break
		}
		w.execute(in, vm.Limits{Steps: limit.Steps})
	}
	return true
}
