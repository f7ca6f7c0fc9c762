package explore

import (
	"clew/internal/logic/solve"
	"clew/internal/vm"
)

// climb helps with a goal that waits for a count, a sum or a state that earlier branches build up. No flip aims at
// such a goal, since it depends on no term. So this takes the seed that came nearest, and changes one of its
// decisions while it keeps the rest, even the later ones.
func (w *autoWorker) climb() bool {
	a := w.auto
	a.mutex.Lock()
	s := a.nearSeed(w.rand)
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
		if step > 0 || w.rand.IntN(3) == 0 {
			branches = branches[len(branches)-recent:]
		}
		index := branches[w.rand.IntN(len(branches))]
		d := &decisions[index]
		w.path = w.path[:0]
		for i := range decisions {
			if i != index {
				w.path = append(w.path, decisions[i].Condition)
			}
		}
		way := (d.Way + 1 + w.rand.Int32N(max(1, d.Ways()-1))) % d.Ways()
		if in, _ = w.solve(in, d.Otherwise(w.Machine.Terms, way), solve.Quick); in == nil {
			break
		}
		w.execute(in, vm.Limits{Steps: limit.Steps})
	}
	return true
}
