package explore

import (
	"clew/internal/input"
	"clew/internal/vm"
)

// seedStepLimit lets an input of the project's own build its objects, which are often larger than random ones.
const seedStepLimit = 500_000

// seedsInTurn lists the seeds of all targets: the first of each, then the second of each, and so on.
func seedsInTurn(targets []*input.Target) (seeds []*input.Input) {
	for round, more := 0, true; more; round++ {
		more = false
		for _, t := range targets {
			if round < len(t.Seeds) {
				seeds, more = append(seeds, t.Seeds[round]), true
			}
		}
	}
	return seeds
}

// runSeed runs the next of the project's own inputs, and reports false if none is left. One that gets as far as its
// target is kept for mutation even if it covers nothing new, since its parts are known to go together.
func (w *autoWorker) runSeed() bool {
	a := w.auto
	if int(a.seedsRun.Load()) >= len(a.seeds) {
		return false // Workers ask all the time, and a write would slow them.
	}
	next := int(a.seedsRun.Add(1)) - 1
	if next >= len(a.seeds) {
		return false
	}
	in := a.seeds[next]
	// It gets no second try with more steps: from this limit, one endless loop would use up the search.
	r := w.run(in, vm.Limits{Steps: seedStepLimit})
	w.consider(in, r)
	if r.Status == vm.Finished && r.Called {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		t := a.targets[in.Target.Index]
		t.learned = append(t.learned, &seed{input: in, steps: r.Steps})
	}
	return true
}
