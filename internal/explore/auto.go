package explore

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/java/cover"
	"clew/internal/vm"
)

// The auto driver shares each worker's time among six activities:
//
//   - seeds (seeds.go): run each input that the project's own code shows, once;
//   - fuzzing (fuzz.go): mutate the inputs in the corpus, above all those that
//     come nearest to an edge that is still wanted;
//   - quick flips (flip.go): trace an input, and solve in process for the other
//     side of one of its decisions, which is to flip that decision;
//   - hard flips: the same for the queries that the quick stages left, with the
//     external solver;
//   - hill climbing (climb.go): change one decision of the nearest input, and keep the others;
//   - stretching (stretch.go): let the nearest input grow beyond the bounds, in a realistic Space.
//
// Every traced path queues its untaken sides (flip_queue.go), each only once. So when a
// method has none left and none was lost on the way, all its paths have been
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
	// fired holds the probes that covered accounts for.
	fired cover.Set
	// version is that of the archive from which open, wanted and covered were worked out.
	version int
	corpus  corpus
	flips   flipQueues
	// seeds are the project's own inputs, and seedsRun counts the times that a worker has asked for one.
	seeds    []*input.Input
	seedsRun atomic.Int64
	// made holds the seeds in which a constructor returned. It may have taken the solver to find their arguments.
	made []*seed
	// inFlight counts the traces and flips that workers are busy with.
	inFlight int
	// undecided says, for an edge, why a solver last had no answer for it. refuted holds those that a path contradicted.
	undecided map[int]string
	refuted   cover.Set
	stretches stretchQueue
}

// A target is the search's view of an [input.Target].
type target struct {
	*input.Target
	goals cover.Set
	// missing is one of its goals that is uncovered, or -1 if there is none.
	missing int
	// edgeSeeds were the first to take an edge, and countSeeds the first to take one some number of times.
	edgeSeeds, countSeeds []*seed
	// learned are the project's own inputs that reach it.
	learned []*seed
	// spent is the time that fuzzing it has taken.
	spent time.Duration
	// cuts counts its runs that passed the limit on steps.
	cuts int64
	// stepLimit, if it is above the first limit, is what its runs get. Many have needed that much to finish.
	stepLimit atomic.Int64
	// isCalled says that a run has got through the set-up.
	isCalled atomic.Bool
	// pending counts its seeds to trace and its flips, queued or in flight.
	pending int
	// incomplete says that some of its paths may never be queued.
	incomplete bool
	isOpen     bool
	// opaque names something that a path depended on, and that the solver cannot follow.
	opaque string
	// opaqueLead is the number of its traces that had such a thing, less that of the others.
	opaqueLead int
}

func newAuto(x *exploration) *auto {
	a := &auto{exploration: x, version: -1, corpus: newCorpus(len(x.coverage.Edges())), flips: newFlipQueues()}
	a.seeds, a.stretches.tries = seedsInTurn(x.Space.Targets), make([]uint8, len(x.coverage.Edges()))
	a.undecided, a.refuted = map[int]string{}, cover.NewSet(len(x.coverage.Edges()))
	a.fired, a.covered = cover.NewSet(x.coverage.Probes()), x.coverage.Goals(nil)
	a.wanted = cover.NewSet(len(x.coverage.Edges()))
	for edge := range x.coverage.Edges() {
		if a.leadsToGoal(edge) {
			a.wanted.Add(edge)
		}
	}
	unsought := x.unsoughtGoals()
	for _, t := range x.Space.Targets {
		goals := x.coverage.Reachable(t.Bodies)
		state := &target{Target: t, goals: cover.NewSet(x.coverage.GoalCount()), isOpen: true}
		for goal := range goals.All() {
			if !unsought.Has(goal) {
				state.goals.Add(goal)
			}
		}
		if x.Line != nil {
			state.goals.Add(x.Line.Goal) // It may run the line by a way that its code does not show.
		}
		state.missing = a.firstUncovered(state.goals)
		a.targets = append(a.targets, state)
		a.enqueue(&seed{input: x.Space.Simplest(t)})
	}
	return a
}

// An activity is one way to spend a worker's time. Its step reports false if it has nothing to do.
type activity struct {
	step func() bool
	// share is its weight, and spent the time that it has had, divided by the weight.
	share int64
	spent time.Duration
}

// hardDelay lets the cheap activities go first: one hard query can take as long as they need for a whole class.
const hardDelay = 15 * time.Millisecond

func (a *auto) drive(w *searcher) {
	aw := &autoWorker{searcher: w, auto: a, fuzzer: fuzz.New(a.Space, w.Rand), records: newEdgeRecords(len(a.coverage.Edges()))}
	aw.combinations = newCombinations(len(a.targets), len(a.coverage.Edges()))
	aw.fuzzer.Learn(w.Executor)
	activities := []*activity{
		{step: aw.runSeed, share: 10},
		{step: func() bool { return aw.trim() || aw.fuzz() }, share: 5},
		{step: aw.traceOrFlip, share: 4},
		{step: aw.climb, share: 1, spent: hardDelay / 3},
	}
	if a.Space.Realistic {
		aw.stretcher = fuzz.New(a.Space, rand.New(rand.NewPCG(a.Seed, uint64(w.Index))))
		activities = append(activities, &activity{step: aw.stretch, share: 2, spent: hardDelay / 30})
	}
	// Only every other worker takes hard flips, so that slow queries never hold up the whole search.
	if w.Index%2 == 0 {
		share := int64(3)
		if w.Index+1 < len(a.Solvers) {
			share = 8
		}
		activities = append(activities, &activity{step: func() bool { return aw.flip(&a.flips.hard) }, share: share, spent: hardDelay / 3})
	}
	for a.ctx.Err() == nil {
		aw.refresh()
		hadWork := aw.spend(activities)
		if !hadWork {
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
		act, start := activities[next], w.Meter.Clock()
		w.timeFactor = 1
		hadWork := act.step()
		if !hadWork {
			idle |= 1 << next
			continue
		}
		for i, other := range activities {
			if idle>>i&1 != 0 {
				other.spent = act.spent // Idle time is not saved up.
			}
		}
		act.spent += (w.Meter.Clock() - start) * time.Duration(w.timeFactor) / time.Duration(act.share)
		return true
	}
	return false
}

// An autoWorker is a searcher of the auto driver. It has its own copies of the corpus's records and of the wanted
// edges, so that it takes no lock for a run that shows nothing new.
type autoWorker struct {
	*searcher
	auto   *auto
	fuzzer *fuzz.Fuzzer
	// stretcher has draws of its own, so that attempts which fail leave the rest of the search as it was.
	stretcher *fuzz.Fuzzer
	records   edgeRecords
	wanted    cover.Set
	version   int
	runs      int64
	// timeFactor multiplies the time that the present step is charged to its activity.
	timeFactor int64
	// flipsNext alternates between tracing and flipping.
	flipsNext bool
	traced    tracedInput
	// untrimmed holds the new seeds that wait to be trimmed.
	untrimmed    []untrimmed
	combinations combinations
}

// refresh brings the goals up to date with the archive.
func (w *autoWorker) refresh() {
	a := w.auto
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if probes, version := a.archive.covered(a.version); probes != nil {
		a.version = version
		a.credit(probes)
		a.updateOpen()
	}
	if w.wanted == nil || w.version != a.version {
		w.wanted, w.version = a.wanted, a.version
		w.Machine.Want(w.wanted)
	}
}

// credit adds what some probes cover. It looks only at those that are new, since a large class has thousands of findings.
// It takes the set over.
func (a *auto) credit(probes cover.Set) {
	for i := range probes {
		probes[i] &^= a.fired[i]
	}
	a.fired.Union(probes)
	grew := a.covered.Union(a.coverage.Goals(probes))
	if !grew {
		return
	}
	// Workers read the old set without a lock.
	wanted := cover.NewSet(len(a.coverage.Edges()))
	for edge := range a.wanted.All() {
		if a.leadsToGoal(edge) {
			wanted.Add(edge)
		}
	}
	a.wanted = wanted
}

// leadsToGoal reports whether an edge stands for a goal that is uncovered.
func (a *auto) leadsToGoal(edge int) bool {
	return slices.ContainsFunc(a.coverage.EdgeGoals(edge), func(goal int) bool { return !a.covered.Has(goal) })
}

// firstUncovered returns -1 if all the goals are covered.
func (a *auto) firstUncovered(goals cover.Set) int {
	for goal := range goals.All() {
		if !a.covered.Has(goal) {
			return goal
		}
	}
	return -1
}

func (a *auto) updateOpen() {
	a.open = a.open[:0]
	for _, t := range a.targets {
		if t.missing >= 0 && a.covered.Has(t.missing) {
			t.missing = a.firstUncovered(t.goals)
		}
		t.isOpen = t.missing >= 0 && (t.pending > 0 || t.incomplete)
		if t.isOpen {
			a.open = append(a.open, t)
		}
	}
}

// settle ends one of a target's traces or flips. Unless that was complete, some of the target's paths may be lost.
func (a *auto) settle(t *target, complete bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.inFlight--
	t.pending--
	t.incomplete = t.incomplete || !complete
	if t.pending == 0 {
		a.updateOpen()
	}
}

// stopIfDone is called by a worker that found nothing to do.
func (a *auto) stopIfDone() {
	a.mutex.Lock()
	waiting := a.inFlight > 0 || len(a.open) > 0 || len(a.corpus.untraced) > 0 || len(a.stretches.edges) > 0
	reason := ErrCovered
	if !waiting && slices.ContainsFunc(a.targets, func(t *target) bool { return t.missing >= 0 }) {
		reason = errExhausted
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
	usualStepLimit = 400_000
	lastStepLimit  = 20_000_000
	// xmlStepLimit is the first where the JDK's parser may have to set itself up.
	xmlStepLimit = 200_000
)

// execute runs an input and keeps it if it is of interest. A run that is cut
// is sometimes repeated with more steps, each eightfold rise an eighth as often,
// so that slow code is reached and endless loops cost little. One that then
// finishes raises its target's limit, and each cut lowers that again.
func (w *autoWorker) execute(in *input.Input, limits vm.Limits) (r *execute.Result, kept *seed) {
	if w.x.Space.ReadsXML {
		limits.Steps = max(limits.Steps, xmlStepLimit)
	}
	usual := &w.auto.targets[in.Target.Index].stepLimit
	limits.Steps = max(limits.Steps, firstStepLimit, usual.Load())
	r = w.run(in, limits)
	if r.Status == vm.Cut && r.Steps > limits.Steps {
		usual.Store(usual.Load() * 3 / 4)
		w.x.archive.addSlow(r)
		for n := w.auto.countCut(in.Target); n%8 == 0 && r.Status == vm.Cut && r.Steps > limits.Steps && limits.Steps < lastStepLimit; n /= 8 {
			limits.Steps *= 8
			r = w.run(in, limits)
			if r.Status == vm.Cut && r.Steps > limits.Steps {
				w.x.archive.addSlow(r)
			}
		}
		if r.Status == vm.Finished && w.x.Space.Realistic {
			usual.Store(min(2*r.Steps, usualStepLimit))
		}
	}
	return r, w.consider(in, r)
}

// consider keeps an input that has run, if it is of interest.
func (w *autoWorker) consider(in *input.Input, r *execute.Result) *seed {
	w.runs++
	if isCalled := &w.auto.targets[in.Target.Index].isCalled; r.Called && !isCalled.Load() {
		isCalled.Store(true)
	}
	w.combinations.add(r)
	if r.Status == vm.Interrupted || !w.records.beats(r, w.wanted, w.Rand) {
		return nil
	}
	kept, newEdges := w.auto.admit(r, &w.records, w.Rand)
	if kept != nil {
		w.reportGap(r)
	}
	if kept != nil && w.x.Space.Realistic {
		w.combinations.noteSeed(kept)
	}
	if newEdges != nil && (r.Status == vm.Finished && in.Size() > smallInput || !r.Called || r.Status == vm.Cut) {
		w.untrimmed = append(w.untrimmed, untrimmed{kept, newEdges})
	}
	return kept
}

// countCut numbers a target's cut runs from 64, so that the first is retried with more steps, and then with more again.
func (a *auto) countCut(t *input.Target) int64 {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	state := a.targets[t.Index]
	state.cuts++
	return state.cuts + 63
}
