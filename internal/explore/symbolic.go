package explore

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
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

	// full says that the archive takes no more paths.
	full atomic.Bool

	mutex sync.Mutex
	wake  sync.Cond
	busy  int
	// reached holds the edges that a run has taken.
	reached cover.Set
	// checked holds the sites whose implicit exception some input has been solved for.
	checked map[uint32]bool

	frontier  frontier
	leftovers []*state
	// abandoned says that the strategy has kept some states back.
	abandoned bool

	// These are for a concrete-driven search. seeder is nil unless its first inputs are random.
	turns  turns
	seeder *input.Fuzzer
}

func newSymbolic(outer context.Context, x *exploration) *symbolic {
	d := &symbolic{exploration: x, outer: outer, checked: map[uint32]bool{}, reached: cover.NewSet(len(x.coverage.Edges()))}
	d.wake.L = &d.mutex
	d.frontier = frontier{strategy: x.Strategy, flow: x.Flow, aging: -1}
	if x.PathAging > 0 && x.Flow != nil {
		d.frontier.aging = x.PathAging
	}
	if x.Concrete && x.RandomSeeding {
		d.seeder = input.NewFuzzer(x.Space, rand.New(rand.NewPCG(x.Seed, math.MaxUint32)))
	}
	d.turns.started = time.Now()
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

func (d *symbolic) drive(w *worker) {
	var successors []*state
	for s := d.exchange(nil, false); s != nil; s = d.exchange(successors, true) {
		if w.tracing {
			d.Log.Log(d.ctx, LevelTrace, "pick", "target", s.input.Target, "depth", s.depth, "calls", s.callDepth,
				"waited", s.WaitingTime()-1, "cost", s.cost, "finds", len(s.NewCoverageDepths()))
		}
		successors = d.advance(w, s, successors[:0])
	}
	if d.outer.Err() == nil {
		d.finishLeftovers(w)
	}
}

// exchange gives the strategy the successors of one state, and takes the next. It returns nil at the end.
func (d *symbolic) exchange(successors []*state, wasBusy bool) *state {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, s := range successors {
		d.frontier.add(s)
	}
	if wasBusy {
		d.busy--
	}
	defer d.wake.Broadcast()
	for d.ctx.Err() == nil {
		timeIsUp := d.turnIsOver()
		if !timeIsUp && len(d.frontier.pending) > 0 {
			if next := d.frontier.next(); next != nil {
				d.busy++
				return next
			}
		}
		switch {
		case d.ctx.Err() != nil: // The strategy has just failed.
		case d.busy > 0:
			d.wake.Wait()
		case len(d.turns.queue) > 0:
			d.nextTurn(timeIsUp)
		default:
			if d.abandon(d.frontier.drain()); d.abandoned {
				d.stop(errAbandoned)
			}
			d.stop(errExhausted)
		}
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
func (d *symbolic) advance(w *worker, s *state, successors []*state) []*state {
	if s.unsolved && !d.findInput(w, s, solve.Normal) {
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

// advanceOnce also returns the child to go on with at once, if there is one.
func (d *symbolic) advanceOnce(w *worker, s *state, successors []*state) ([]*state, *state) {
	// heir gathers what the children have in common. The state itself must not change under a strategy's eyes.
	heir := state{
		frontier: s.frontier, parent: s, path: s.path, cost: s.cost, discoveries: s.discoveries, depth: s.depth + 1, edge: -1,
	}
	for {
		if len(s.ahead) == 0 && !d.refill(w, s) {
			return successors, nil
		}
		at := &s.ahead[0]
		if at.sight != nil && w.tracker.explore(at.unexplored) && heir.discoveries == s.discoveries {
			heir.discoveries = new(append(slices.Clip(s.NewCoverageDepths()), int(s.depth)))
		}
		if at.Kind != vm.Assume && int(s.depth) >= d.MaxDepth {
			d.gap(Bound, fmt.Sprintf("the limit on depth (%d)", d.MaxDepth), s.input.Target)
			d.complete(w, w.run(s.input, vm.Limits{Steps: pathSteps}))
			return successors, nil
		}
		if at.Kind != vm.Assume {
			return d.fork(w, s, &heir, successors)
		}
		heir.constrain(at.Condition)
		s.ahead, s.next = s.ahead[1:], s.next+1
	}
}

func (s *state) constrain(condition *term.Term) {
	s.path = &constraint{condition, s.path}
	s.cost += float32(s.path.Cost())
}

func (d *symbolic) findInput(w *worker, s *state, effort solve.Effort) bool {
	w.path = w.path[:0]
	for c := s.path.previous; c != nil; c = c.previous {
		w.path = append(w.path, c.condition)
	}
	slices.Reverse(w.path)
	found, result := w.solve(s.input, s.path.condition, effort)
	if result.Status == solve.Unknown && w.ctx.Err() == nil {
		d.gap(Undecided, result.Reason, s.input.Target)
	}
	if found != nil {
		s.input = found
	}
	return found != nil
}

// refill traces the state's input for more decisions. It reports false if the path is over.
func (d *symbolic) refill(w *worker, s *state) bool {
	limits := vm.Limits{Steps: pathSteps, Decisions: int(s.next) + lookahead}
	if d.Concrete {
		limits.Decisions = int(s.next) + concreteLookahead
	}
	switch {
	case s.ends && (!d.EveryPath || d.full.Load()) && !w.tracing:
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
		d.note(s, r)
		if !outOfSteps && !s.isOnPath(r.Decisions) {
			d.gap(Unsupported, "a path that depends on "+orUnknown(r.Concretized), s.input.Target)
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
	_, archived := d.markOf(r)
	s.ends = !r.Truncated && r.Concretized == "" && r.Status == vm.Finished && archived && unexplored == nil
	return true
}

func orUnknown(reason string) string {
	if reason == "" {
		return "a value that the solver cannot see"
	}
	return reason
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
func (d *symbolic) fork(w *worker, s, heir *state, successors []*state) ([]*state, *state) {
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
		child := new(*heir)
		child.input, child.next, child.site, child.way = s.input, s.next+1, decision.Site, way
		child.callDepth, child.throws = decision.CallDepth, decision.Kind == vm.Check && way == 0
		if child.constrain(condition); decision.Edge >= 0 {
			child.edge = decision.Edge + way
		}
		if decision.sight != nil {
			w.tracker.place(child, decision)
		}
		if way == decision.Way {
			child.ahead, child.ends, taken = s.ahead[1:], s.ends, child
		} else if child.unsolved = true; decision.Kind == vm.Pin {
			child.next, child.depth, child.way = s.next, s.depth, otherValue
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
func (d *symbolic) complete(w *worker, r *input.Result) {
	if r.Status == vm.Interrupted {
		return
	}
	d.paths.Add(1)
	w.report(r)
	if w.tracing {
		d.Log.Log(d.ctx, LevelTrace, "path", "input", r.Input)
	}
	mark, ok := MarkOf(r)
	if !ok || mark == (Mark{}) {
		return
	}
	if !d.EveryPath {
		d.archive.add(r, mark) // It may be a forced division by zero, which run passes over.
	} else if !d.archive.addPath(r, mark) {
		d.full.Store(true)
		d.gap(Bound, tooManyPaths, nil)
	}
}
