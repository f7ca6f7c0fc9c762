package explore

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/cover"
	"clew/internal/input"
	"clew/internal/solve"
	"clew/internal/term"
	"clew/internal/vm"
)

// The symbolic driver gives a strategy the states of classic symbolic execution,
// but stores no frames or heap for them. A state is a path condition and an input
// that satisfies it. To advance the state is to read the next decision in that
// input's trace; the other sides become states that get an input from the solver
// when they are picked.

// A constraint is the last link of a path condition. States share their prefixes.
type constraint struct {
	condition *term.Term
	previous  *constraint
}

// A state is a [search.Target].
type state struct {
	path *constraint
	// input satisfies the path, or, if the state is unsolved, all of it but the last link.
	input *input.Input
	// ahead holds some of the input's next decisions, and next is the first one's index in its trace.
	ahead []vm.Decision
	// otherwise is the state to go on with if this one proves infeasible.
	otherwise *state
	next      int32
	depth     int32
	// site and way are those of the last decision, to check a solved input against.
	site      uint32
	way, edge int32
	callDepth uint16
	unsolved  bool
	// throws says that the last decision was to fail a check.
	throws bool
	// ends says that ahead runs to the end of the path, and that there is nothing to report about that end.
	ends bool
}

func (s *state) Depth() int     { return int(s.depth) }
func (s *state) CallDepth() int { return int(s.callDepth) }

const (
	// lookahead trades the memory of a pending state against runs to refill it.
	lookahead = 12
	// pathSteps bounds one path.
	pathSteps = 2_000_000
	// leftoverTime is how long, past the budget, pending states may take to give their tests.
	leftoverTime = 250 * time.Millisecond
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
}

func newSymbolic(outer context.Context, x *exploration) *symbolic {
	d := &symbolic{exploration: x, outer: outer, checked: map[uint32]bool{}, reached: cover.NewSet(len(x.coverage.Edges()))}
	d.wake.L = &d.mutex
	for _, t := range x.Space.Targets {
		x.Strategy.Add(&state{input: x.Space.Simplest(t), edge: -1})
	}
	return d
}

func (d *symbolic) drive(w *worker) {
	var successors []*state
	for s := d.exchange(nil, false); s != nil; s = d.exchange(successors, true) {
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
		d.Strategy.Add(s)
	}
	if wasBusy {
		d.busy--
	}
	defer d.wake.Broadcast()
	for d.ctx.Err() == nil {
		if next := d.Strategy.Next(); next != nil {
			d.busy++
			return next.(*state)
		}
		if d.busy == 0 {
			d.stop(errExhausted)
		} else {
			d.wake.Wait()
		}
	}
	return nil
}

// advance runs a state to its next fork, and appends the successors.
func (d *symbolic) advance(w *worker, s *state, successors []*state) []*state {
	if s.unsolved && !d.findInput(w, s, solve.Normal) {
		if s.otherwise != nil {
			successors = append(successors, s.otherwise)
		}
		return successors
	}
	for {
		if len(s.ahead) == 0 && !d.refill(w, s) {
			return successors
		}
		decision := &s.ahead[0]
		if decision.Kind != vm.Assume && int(s.depth) >= d.MaxDepth {
			d.gap(Bound, fmt.Sprintf("the limit on depth (%d)", d.MaxDepth), s.input.Target)
			d.complete(w, w.run(s.input, vm.Limits{Steps: pathSteps}))
			return successors
		}
		if decision.Kind != vm.Assume {
			return d.fork(w, s, decision, successors)
		}
		s.path, s.ahead, s.next = &constraint{decision.Condition, s.path}, s.ahead[1:], s.next+1
	}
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
	if s.unsolved {
		s.unsolved, s.otherwise = false, nil
		d.note(s, r)
		if !s.isOnPath(r.Decisions) {
			d.gap(Unsupported, "a path that depends on "+orUnknown(r.Concretized), s.input.Target)
			return false
		}
	}
	if len(r.Decisions) <= int(s.next) {
		if r.Concretized != "" {
			d.gap(Unsupported, "a path that depends on "+r.Concretized, s.input.Target)
		}
		d.complete(w, r)
		return false
	}
	_, archived := d.markOf(r)
	s.ahead, s.ends = slices.Clone(r.Decisions[s.next:]), !r.Truncated && r.Concretized == "" && r.Status == vm.Finished && archived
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

func (d *symbolic) fork(w *worker, s *state, decision *vm.Decision, successors []*state) []*state {
	var taken *state
	first := len(successors)
	for way := range decision.Ways() {
		child := &state{
			input: s.input, next: s.next + 1, depth: s.depth + 1,
			site: decision.Site, way: way, edge: -1, callDepth: decision.CallDepth,
			throws: decision.Kind == vm.Check && way == 0,
		}
		if decision.Edge >= 0 {
			child.edge = decision.Edge + way
		}
		if way == decision.Way {
			child.path, child.ahead, child.ends = &constraint{decision.Condition, s.path}, s.ahead[1:], s.ends
			taken = child
		} else {
			condition := decision.Otherwise(w.Machine.Terms, way)
			if _, impossible := condition.Const(); impossible {
				continue
			}
			child.path, child.unsolved = &constraint{condition, s.path}, true
			if decision.Kind == vm.Pin {
				child.next, child.depth, child.way = s.next, s.depth, otherValue
			}
		}
		successors = append(successors, child)
	}
	if decision.Kind == vm.Avoid {
		// The broken assumption is followed only if nothing on this path can keep it.
		kept := successors[len(successors)-1]
		kept.otherwise = taken
		successors = append(successors[:first], kept)
	}
	return successors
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

func (d *symbolic) note(s *state, r *input.Result) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if s.throws {
		d.checked[s.site] = true
	}
	for _, edge := range r.Taken {
		d.reached.Add(int(edge))
	}
}

// finishLeftovers gives tests for the pending states that stand before an edge or an exception that no run has taken.
func (d *symbolic) finishLeftovers(w *worker) {
	var cancel context.CancelFunc
	if w.ctx, cancel = context.WithTimeout(d.outer, leftoverTime); d.repeatable() {
		w.ctx = d.outer
	}
	defer cancel()
	const maxTries = 500
	for tries := 0; tries < maxTries && w.ctx.Err() == nil; tries++ {
		s := d.nextLeftover()
		if s == nil {
			return
		}
		if !s.unsolved || d.findInput(w, s, solve.Normal) {
			d.note(s, w.run(s.input, vm.Limits{Steps: pathSteps}))
		}
	}
}

func (d *symbolic) nextLeftover() *state {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for {
		next := d.Strategy.Next()
		if next == nil {
			return nil
		}
		if s := next.(*state); s.path == nil || s.unsolved && (s.edge >= 0 && !d.reached.Has(int(s.edge)) || s.throws && !d.checked[s.site]) {
			return s
		}
	}
}
