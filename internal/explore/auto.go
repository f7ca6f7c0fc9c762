package explore

import (
	"sync"
	"time"

	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/vm"
)

// The auto driver shares each worker's time among four activities:
//
//   - fuzzing (fuzz.go): mutate the inputs in the corpus, above all those that
//     come nearest to an edge that is still wanted;
//   - quick flips (flip.go): trace an input, and solve in process for the other
//     side of one of its decisions;
//   - hard flips: the same for the queries that the quick stages left, with the
//     external solver;
//   - climbing (climb.go): change one decision of the nearest input, and keep the others.
//
// Every traced path adds its untaken sides to a pool, each only once. So when a
// method's pool is empty and nothing was lost on the way, all its paths have been
// run, and what is still uncovered is infeasible within the bounds.
type auto struct {
	*exploration

	mutex   sync.Mutex
	targets []*target
	// open lists the targets that may still cover something.
	open []*target
	// wanted holds the edges whose goals are uncovered.
	wanted  cover.Set
	covered cover.Set // goals
	// version is the archive's when the above were last brought up to date.
	version int
	corpus  corpus
	pool    pool
	// inFlight counts the traces and flips that workers are busy with.
	inFlight int
	// undecided says, for an edge, why a solver last had no answer for it. refuted holds those that a path contradicted.
	undecided map[int]string
	refuted   cover.Set
}

// A target is the search's view of an [input.Target].
type target struct {
	*input.Target
	goals cover.Set
	// pioneers were the first to take an edge, and counters the first to take one some number of times.
	pioneers, counters []*seed
	// spent is the time that fuzzing it has taken, and cuts the number of its runs that passed the limit on steps.
	spent, cuts int64
	// pending counts its seeds to trace and its flips, queued or in flight.
	pending int
	// incomplete says that some of its paths may never be in the pool.
	incomplete bool
	isOpen     bool
	// opaque names something that a path depended on, and that the solver cannot follow.
	opaque string
}

func newAuto(x *exploration) *auto {
	a := &auto{exploration: x, version: -1, corpus: newCorpus(len(x.coverage.Edges())), pool: newPool()}
	a.undecided, a.refuted = map[int]string{}, cover.NewSet(len(x.coverage.Edges()))
	for _, t := range x.Space.Targets {
		goals := x.coverage.Reachable(t.Bodies)
		state := &target{Target: t, goals: cover.NewSet(x.coverage.GoalCount()), isOpen: true}
		for goal := range goals.All() {
			// No input steers a static initializer.
			if _, method, _ := x.coverage.Describe(goal); method.Name != "<clinit>" {
				state.goals.Add(goal)
			}
		}
		a.targets = append(a.targets, state)
		a.enqueue(&seed{input: x.Space.Simplest(t)})
	}
	return a
}

// An activity is one way to spend a worker's time. Its step reports false if it has nothing to do.
type activity struct {
	step func() bool
	// share is its weight, and spent the time that it has had, divided by that.
	share, spent int64
}

// hardDelay lets the cheap activities go first: one hard query can take as long as they need for a whole class.
const hardDelay = int64(15 * time.Millisecond)

func (a *auto) drive(w *worker) {
	aw := &autoWorker{worker: w, auto: a, fuzzer: input.NewFuzzer(a.Space, w.rand), record: newRecord(len(a.coverage.Edges()))}
	aw.fuzzer.Learn(w.Executor)
	activities := []*activity{
		{step: func() bool { return aw.trim() || aw.fuzz() }, share: 5},
		{step: aw.traceOrFlip, share: 4},
		{step: aw.climb, share: 1, spent: hardDelay / 3},
	}
	// Only every other worker takes hard flips, so that slow queries never hold up the whole search.
	if w.index%2 == 0 {
		share := int64(3)
		if w.index+1 < len(a.Solvers) {
			share = 8
		}
		activities = append(activities, &activity{step: func() bool { return aw.flip(&a.pool.hard) }, share: share, spent: hardDelay / 3})
	}
	for a.ctx.Err() == nil {
		aw.refresh()
		if !aw.spend(activities) {
			a.stopIfDone()
		}
	}
	a.paths.Add(aw.runs)
}

// spend takes one step of the activity that is furthest behind its share, among those with work to do.
func (w *autoWorker) spend(activities []*activity) bool {
	var idle uint
	for range activities {
		next := -1
		for i, act := range activities {
			if idle>>i&1 == 0 && (next < 0 || act.spent < activities[next].spent) {
				next = i
			}
		}
		act, start := activities[next], w.clock()
		w.surcharge = 1
		if !act.step() {
			idle |= 1 << next
			continue
		}
		for i, other := range activities {
			if idle>>i&1 != 0 {
				other.spent = act.spent // Idle time is not saved up.
			}
		}
		act.spent += (w.clock() - start) * w.surcharge / act.share
		return true
	}
	return false
}

// An autoWorker is a worker with its own copies of what the usual run is compared with.
type autoWorker struct {
	*worker
	auto    *auto
	fuzzer  *input.Fuzzer
	record  record
	wanted  cover.Set
	version int
	runs    int64
	// surcharge multiplies the time that counts against the activity in hand.
	surcharge int64
	flipsNext bool
	traced    tracedInput
	untrimmed []untrimmed
}

// refresh brings the goals up to date with the archive.
func (w *autoWorker) refresh() {
	a := w.auto
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if probes, version := a.archive.covered(a.version); probes != nil {
		a.version, a.covered = version, a.coverage.Goals(probes)
		a.wanted = cover.NewSet(len(a.coverage.Edges()))
		for edge := range a.coverage.Edges() {
			for _, goal := range a.coverage.EdgeGoals(edge) {
				if !a.covered.Has(goal) {
					a.wanted.Add(edge)
				}
			}
		}
		a.updateOpen()
	}
	if w.wanted == nil || w.version != a.version {
		w.wanted, w.version = a.wanted, a.version
		w.Machine.Want(w.wanted)
	}
}

func (a *auto) updateOpen() {
	a.open = a.open[:0]
	for _, t := range a.targets {
		if t.isOpen = !a.covered.Contains(t.goals) && (t.pending > 0 || t.incomplete); t.isOpen {
			a.open = append(a.open, t)
		}
	}
}

// settle ends a piece of a target's pending work.
func (a *auto) settle(t *target, complete bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.inFlight--
	t.pending--
	if t.incomplete = t.incomplete || !complete; t.pending == 0 {
		a.updateOpen()
	}
}

// stopIfDone is called by a worker that found nothing to do.
func (a *auto) stopIfDone() {
	a.mutex.Lock()
	waiting := a.inFlight > 0 || len(a.open) > 0 || len(a.corpus.untraced) > 0
	reason := errCovered
	for _, t := range a.targets {
		if !a.covered.Contains(t.goals) {
			reason = errExhausted
		}
	}
	a.mutex.Unlock()
	if waiting {
		time.Sleep(100 * time.Microsecond) // Another worker's flip may bring more work.
		return
	}
	a.stop(reason)
}

// Bounds on the steps of one run. Most inputs that go past the first are stuck in a loop.
const (
	firstStepLimit = 20_000
	lastStepLimit  = 20_000_000
)

// execute runs an input and keeps it if it is of interest. A run that is cut
// is sometimes repeated with more steps, each eightfold rise an eighth as often,
// so that slow code is reached and endless loops cost little.
func (w *autoWorker) execute(in *input.Input, limits vm.Limits) (r *input.Result, kept *seed) {
	limits.Steps = max(limits.Steps, firstStepLimit)
	r = w.run(in, limits)
	if r.Status == vm.Cut && r.Steps > limits.Steps {
		w.x.archive.addSlow(r)
		for n := w.auto.countCut(in.Target); n%8 == 0 && r.Status == vm.Cut && r.Steps > limits.Steps && limits.Steps < lastStepLimit; n /= 8 {
			limits.Steps *= 8
			if r = w.run(in, limits); r.Status == vm.Cut && r.Steps > limits.Steps {
				w.x.archive.addSlow(r)
			}
		}
	}
	w.runs++
	if r.Status == vm.Interrupted || !w.record.beats(r, w.wanted, w.rand) {
		return r, nil
	}
	kept, frontier := w.auto.admit(r, &w.record, w.rand)
	if kept != nil {
		w.report(r)
	}
	if frontier != nil && (r.Status == vm.Finished && in.Size() > smallInput || !r.Called || r.Status == vm.Cut) {
		w.untrimmed = append(w.untrimmed, untrimmed{kept, frontier})
	}
	return r, kept
}

// countCut numbers a target's cut runs. The first gets the most generous retries.
func (a *auto) countCut(t *input.Target) int64 {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	state := a.targets[t.Index]
	state.cuts++
	return state.cuts + 63
}
