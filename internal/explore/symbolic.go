package explore

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/java/cover"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/platform/parallel"
	"clew/internal/vm"
	"clew/search"
)

// The symbolic driver gives a strategy the states of classic symbolic execution,
// but stores no frames or heap for them. A state is a path condition and an input
// that satisfies it. To advance the state is to read the next decision in that
// input's trace; the other sides become states that get an input from the solver
// when they are picked.

const (
	// lookahead trades the memory of a pending state against runs to refill it.
	lookahead = 12
	// concreteLookahead is that of a concrete-driven search, whose pending states have no trace.
	concreteLookahead = 256
	// pathSteps bounds one path.
	pathSteps = 2_000_000
)

var tooManyPaths = fmt.Sprintf("the limit of %d tests that add no coverage", MaxPathTests)

type symbolic struct {
	*exploration
	// outer is the caller's context, which the budget does not end.
	outer context.Context

	// isFull says that the archive takes no more paths.
	isFull atomic.Bool

	mutex    sync.Mutex
	worklist *parallel.Worklist
	// reached holds the edges that a run has taken.
	reached cover.Set
	// checked holds the sites whose implicit exception some input has been solved for.
	checked map[uint32]bool

	frontier frontier
	// unfinished holds the states that were pending when a limit ended the search.
	unfinished []*state
	// abandoned says that the strategy has kept some states back.
	abandoned bool

	// These are for a concrete-driven search. seeder is nil unless its first inputs are random.
	turns  turns
	seeder *fuzz.Fuzzer
}

func newSymbolic(outer context.Context, x *exploration) *symbolic {
	d := &symbolic{exploration: x, outer: outer, checked: map[uint32]bool{}, reached: cover.NewSet(len(x.coverage.Edges()))}
	d.worklist = parallel.NewWorklist(&d.mutex)
	d.frontier = frontier{strategy: x.Strategy, flow: x.Flow, aging: -1}
	if x.PathAging > 0 && x.Flow != nil {
		d.frontier.aging = x.PathAging
	}
	if x.Concrete && x.RandomSeeding {
		d.seeder = fuzz.New(x.Space, rand.New(rand.NewPCG(x.Seed, math.MaxUint32)))
	}
	d.turns.current = x.budget.Phase(budget.Limits{})
	for _, t := range x.Space.Targets {
		root := &state{frontier: &d.frontier, input: d.seed(t), edge: -1}
		if x.Flow != nil {
			root.stack = entry(x.Flow.Graph, t)
		}
		if x.Concrete {
			d.turns.queue = append(d.turns.queue, []*state{root})
		} else {
			d.frontier.add(root)
		}
	}
	return d
}

func (d *symbolic) drive(w *searcher) {
	var s *state
	var successors []*state
	take := func(allIdle bool) bool {
		s = d.pick(allIdle)
		return s != nil
	}
	advance := func() {
		if w.logsPaths {
			d.Log.Log(d.ctx, query.LevelTrace, "pick", "target", s.input.Target, "depth", s.depth, "calls", s.callDepth,
				"waited", s.WaitingTime()-1, "cost", s.cost, "finds", len(s.NewCoverageDepths()))
		}
		successors = d.advance(w, s, successors[:0])
	}
	give := func() {
		for _, successor := range successors {
			d.frontier.add(successor)
		}
	}
	d.worklist.Work(d.ctx, take, advance, give)
	if d.outer.Err() == nil {
		d.finishPending(w)
	}
}

// pick returns the strategy's next state, or nil. If there is none and all workers are idle, it turns to the next
// method of a concrete-driven search, or else ends the search.
func (d *symbolic) pick(allIdle bool) *state {
	for {
		turnIsOver := d.turnIsOver()
		if !turnIsOver && len(d.frontier.pending) > 0 {
			next := d.frontier.next()
			if next != nil {
				return next
			}
		}
		// A strategy that fails ends ctx.
		if !allIdle || d.ctx.Err() != nil {
			return nil
		}
		if len(d.turns.queue) == 0 {
			break
		}
		d.nextTurn(turnIsOver)
	}
	d.abandon(d.frontier.drain())
	if d.abandoned {
		d.stop(errAbandoned)
	} else {
		d.stop(errExhausted)
	}
	return nil
}

// abandon reports the states that a strategy would not pick.
func (d *symbolic) abandon(states []*state) {
	for _, s := range states {
		d.abandoned = true
		d.gap(Bound, "a path that the strategy dropped", s.input.Target)
	}
}

// advance runs a state to its next fork, or in a concrete-driven search to its end, and appends the successors.
func (d *symbolic) advance(w *searcher, s *state, successors []*state) []*state {
	hasInput := !s.unsolved || d.findInput(w, s)
	if !hasInput {
		if s.otherwise != nil {
			successors = append(successors, s.otherwise)
		}
		return successors
	}
	for s != nil {
		var taken *state
		successors, taken = d.advanceOnce(w, s, successors)
		s.input, s.ahead, s = nil, nil, taken // The state lives on as a parent.
	}
	return successors
}

// advanceOnce takes a state past its next fork. In a concrete-driven search, it also returns the child to go on with.
func (d *symbolic) advanceOnce(w *searcher, s *state, successors []*state) ([]*state, *state) {
	// common gathers what the children share. It cannot go in the state itself, which a strategy may still look at.
	common := state{
		frontier: s.frontier, parent: s, path: s.path, cost: s.cost, discoveries: s.discoveries, depth: s.depth + 1, edge: -1,
	}
	for {
		goesOn := len(s.ahead) > 0 || d.refill(w, s)
		if !goesOn {
			return successors, nil
		}
		at := &s.ahead[0]
		isNew := at.segment != nil && w.tracker.explore(at.unexplored)
		if isNew && common.discoveries == s.discoveries {
			common.discoveries = new(append(slices.Clip(s.NewCoverageDepths()), int(s.depth)))
		}
		if at.Kind != vm.Assume && int(s.depth) >= d.MaxDepth {
			d.gap(Bound, fmt.Sprintf("the limit on depth (%d)", d.MaxDepth), s.input.Target)
			d.complete(w, w.run(s.input, vm.Limits{Steps: pathSteps}))
			return successors, nil
		}
		if at.Kind != vm.Assume {
			return d.fork(w, s, &common, successors)
		}
		common.constrain(at.Condition)
		s.ahead, s.next = s.ahead[1:], s.next+1
	}
}

func (s *state) constrain(condition *term.Term) {
	s.path = s.path.And(condition)
	s.cost += float32((*constraint)(s.path).Cost())
}

// findInput solves for an input that satisfies all of an unsolved state's path, and reports whether there is one.
func (d *symbolic) findInput(w *searcher, s *state) bool {
	found, result := w.Solve(w.ctx, query.Request{Near: s.input, Path: w.Solver.ConditionsOf(s.path.Previous), Goal: s.path.Condition, Effort: solve.Normal})
	if result.Status == solve.Unknown && w.ctx.Err() == nil {
		d.gap(Undecided, result.Reason, s.input.Target)
	}
	if found != nil {
		s.input = found
	}
	return found != nil
}

// refill traces the state's input for more decisions. It reports false if the path is over.
func (d *symbolic) refill(w *searcher, s *state) bool {
	limits := vm.Limits{Steps: pathSteps, Decisions: int(s.next) + lookahead}
	if d.Concrete {
		limits.Decisions = int(s.next) + concreteLookahead
	}
	switch {
	case s.ends && (!d.EveryPath || d.isFull.Load()) && !w.logsPaths:
		d.paths.Add(1) // The archive has seen this run.
		if d.EveryPath {
			d.gap(Bound, tooManyPaths, nil)
		}
		return false
	case s.ends:
		limits.Decisions = 0
	}
	r := w.run(s.input, limits)
	if r.Status == vm.Interrupted {
		return false
	}
	outOfSteps := r.Truncated && len(r.Decisions) <= int(s.next) && d.Machine.TracedSteps > 0
	if outOfSteps {
		d.gap(Bound, fmt.Sprintf("the limit on replay steps (%d)", d.Machine.TracedSteps), s.input.Target)
	}
	if s.unsolved {
		s.unsolved, s.otherwise = false, nil
		d.noteReached(s, r)
		if !outOfSteps && !s.isOnPath(r.Decisions) {
			d.gap(Unsupported, "a path that depends on "+cmp.Or(r.Concretized, "a value that the solver cannot see"), s.input.Target)
			return false
		}
	}
	s.ahead = make([]step, max(0, len(r.Decisions)-int(s.next)))
	for i := range s.ahead {
		s.ahead[i].Decision = r.Decisions[int(s.next)+i]
	}
	var unexplored []*search.Block
	if d.Flow != nil {
		unexplored = w.tracker.follow(r, int(s.next), s.ahead)
	}
	if len(s.ahead) == 0 {
		if r.Concretized != "" {
			d.gap(Unsupported, "a path that depends on "+r.Concretized, s.input.Target)
		}
		w.tracker.explore(unexplored)
		d.complete(w, r)
		return false
	}
	_, archived := d.endingOf(r)
	s.ends = !r.Truncated && r.Concretized == "" && r.Status == vm.Finished && archived && unexplored == nil
	return true
}

// isOnPath reports whether a solved input took the way that it was solved for.
func (s *state) isOnPath(decisions []vm.Decision) bool {
	if s.way == otherValue {
		return int(s.next) < len(decisions) && decisions[s.next].Site == s.site
	}
	if int(s.next) > len(decisions) {
		return false
	}
	last := &decisions[s.next-1]
	return last.Site == s.site && (last.Way == s.way || last.Kind == vm.Assume)
}

// otherValue is the way of a state that avoids the values pinned so far.
const otherValue = -1

// fork appends the children of a state at its next decision. In a concrete-driven search, it returns the one that the input takes instead.
func (d *symbolic) fork(w *searcher, s, common *state, successors []*state) ([]*state, *state) {
	var taken *state
	decision, first := &s.ahead[0], len(successors)
	for way := range decision.Ways() {
		condition := decision.Condition
		if way != decision.Way {
			condition = decision.Otherwise(w.Machine.Terms, way)
			if _, impossible := condition.Const(); impossible {
				continue
			}
		}
		child := new(*common)
		child.input, child.next, child.site, child.way = s.input, s.next+1, decision.Site, way
		child.callDepth, child.throws = decision.CallDepth, decision.Kind == vm.Check && way == 0
		child.constrain(condition)
		if decision.Edge >= 0 {
			child.edge = decision.Edge + way
		}
		if decision.segment != nil {
			w.tracker.place(child, decision)
		}
		if way == decision.Way {
			child.ahead, child.ends, taken = s.ahead[1:], s.ends, child
		} else {
			child.unsolved = true
			if decision.Kind == vm.Pin {
				child.next, child.depth, child.way = s.next, s.depth, otherValue
			}
		}
		successors = append(successors, child)
	}
	switch {
	case decision.Kind == vm.Avoid:
		// The broken assumption is followed only if nothing on this path can keep it.
		kept := successors[len(successors)-1]
		kept.otherwise = taken
		return append(successors[:first], kept), nil
	case d.Concrete:
		i := first + slices.Index(successors[first:], taken)
		return slices.Delete(successors, i, i+1), taken
	}
	return successors, nil
}

// complete ends a path.
func (d *symbolic) complete(w *searcher, r *execute.Result) {
	if r.Status == vm.Interrupted {
		return
	}
	d.paths.Add(1)
	w.reportGap(r)
	if w.logsPaths {
		d.Log.Log(d.ctx, query.LevelTrace, "path", "input", r.Input)
	}
	ending, ok := EndingOf(r)
	if !ok || ending == (Ending{}) {
		return
	}
	if !d.EveryPath {
		d.archive.add(r, ending) // The path may end in a division by zero, which searcher.run does not offer.
		return
	}
	hadRoom := d.archive.addPath(r, ending)
	if !hadRoom {
		d.isFull.Store(true)
		d.gap(Bound, tooManyPaths, nil)
	}
}
