package explore

import (
	"math/rand/v2"

	"clew/internal/input"
	"clew/internal/vm"
)

// A batch of fuzzing ends at whichever of these comes first.
const (
	batchRuns  = 48
	batchSteps = 60_000
)

// fuzz runs a batch of inputs that all come from one seed, or from nothing.
func (w *autoWorker) fuzz() bool {
	t, parent, donor := w.auto.plan(&w.combinations, w.Rand)
	if t == nil {
		return false
	}
	start, steps := w.Meter.Clock(), w.steps
	for i := 0; i < batchRuns && w.steps-steps < batchSteps; i++ {
		var in *input.Input
		var limits vm.Limits
		switch {
		case parent != nil:
			in, limits.Steps = w.fuzzer.Mutate(parent.input), 2*parent.steps
		case donor != nil:
			in, limits.Steps = w.fuzzer.Borrow(t.Target, donor.input), 2*donor.steps
			if i%2 == 1 {
				in = w.fuzzer.Mutate(in)
			}
		default:
			in = w.fuzzer.Random(t.Target)
		}
		r, kept := w.execute(in, limits)
		if r.Status == vm.Cut {
			steps -= batchSteps / 2 // End the batch sooner: its other inputs are likely to be as slow.
		} else if kept != nil && parent != nil {
			parent = kept // Go on from the better input at once.
		}
	}
	w.auto.mutex.Lock()
	defer w.auto.mutex.Unlock()
	t.spent += w.Meter.Clock() - start
	return true
}

// plan picks a target that is open, and a parent to mutate or a donor to borrow arguments from. With neither, the inputs are random.
func (a *auto) plan(combinations *combinations, random *rand.Rand) (t *target, parent, donor *seed) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if len(a.open) == 0 {
		return nil, nil, nil
	}
	if parent = combinations.pick(a.targets, random); parent != nil {
		return a.targets[parent.input.Target.Index], parent, nil
	}
	t = a.open[random.IntN(len(a.open))]
	rival := a.open[random.IntN(len(a.open))]
	if rival.spent < t.spent {
		t = rival
	}
	n := random.IntN(100)
	switch {
	case n < 20 || t.spent == 0:
	case len(a.made) > 0 && (n < 24 || n < 50 && !t.isCalled.Load()):
		donor = a.made[random.IntN(len(a.made))]
	case n < 32:
		donor = a.targets[random.IntN(len(a.targets))].anySeed(random)
	case n < 70:
		parent = a.nearSeed(random)
		if parent != nil {
			t = a.targets[parent.input.Target.Index]
			break
		}
		fallthrough
	default:
		parent = t.anySeed(random)
	}
	// What is worth mutating is worth a look by the solver, when it has time.
	if parent != nil && len(a.corpus.untraced) == 0 && (t.incomplete || t.pending > 0) {
		a.enqueue(parent)
	}
	return t, parent, donor
}
