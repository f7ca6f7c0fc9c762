package explore

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/flow"
	"clew/internal/vm"
	"clew/search"
)

// A run leaves a trail: the blocks and the decisions that it passed. The run goes on to its end, but a strategy must
// see a state as classic symbolic execution would, standing at its fork with all that lies beyond still unexplored.
// So the trail is cut at its decisions into segments, and a segment counts as explored only when a state is advanced over it.

// An activation is a call of the subject in progress. States share their callers.
type activation struct {
	caller *activation
	at     flow.Position
}

// A segment is the piece of a trail that leads up to a decision.
type segment struct {
	// stack is the call stack at the decision.
	stack *activation
	// unexplored lists the blocks on the way that no state had reached when the run was made.
	unexplored []*search.Block
}

// A tracker turns one worker's trails into segments.
type tracker struct {
	*flow.Progress
	calls []trackedCall
	// known lets equal stacks share their memory, and bare the segments that have nothing but a stack.
	known map[activation]*activation
	bare  map[*activation]*segment
}

// A trackedCall is a call that is in progress at some point of a trail.
type trackedCall struct {
	vm.Footprint
	// frozen is the stack up to this call, or nil if the call has moved since that was made.
	frozen *activation
}

const maxKnownStacks = 1 << 14

func newTracker(progress *flow.Progress) tracker {
	return tracker{Progress: progress, known: map[activation]*activation{}, bare: map[*activation]*segment{}}
}

func (t *tracker) activation(caller *activation, at flow.Position) *activation {
	a := t.known[activation{caller, at}]
	if a == nil {
		if len(t.known) == maxKnownStacks {
			clear(t.known)
			clear(t.bare)
		}
		a = &activation{caller, at}
		t.known[*a] = a
	}
	return a
}

// entry returns the stack of a target that is about to be called, or nil if its code is not the subject's.
func entry(graph *flow.Graph, target *input.Target) *activation {
	for _, method := range target.Bodies {
		if body := graph.Body(method); body != nil {
			return &activation{at: flow.Position(body.Blocks[0].ID)}
		}
	}
	return nil
}

// follow cuts a run's trail, and gives each step its segment. The steps are the run's decisions, from the index first on.
// It returns the blocks after the last decision that are not explored.
func (t *tracker) follow(r *execute.Result, first int, steps []step) (unexplored []*search.Block) {
	t.calls = t.calls[:0]
	decision := 0
	for _, footprint := range r.Trail {
		if footprint.At != vm.AtDecision {
			t.pop(footprint.Frames - 1)
			t.calls = append(t.calls, trackedCall{Footprint: footprint})
			if b := t.Block(footprint.At); decision >= first && !t.Explored(b) && !slices.Contains(unexplored, b) {
				unexplored = append(unexplored, b)
			}
			continue
		}
		decision++
		if decision > first {
			t.pop(footprint.Frames)
			steps[decision-1-first].segment, unexplored = t.segment(r.Input.Target, unexplored), nil
			if decision == len(r.Decisions) && r.Truncated {
				return nil // The next run will show the rest.
			}
		}
	}
	return unexplored
}

// pop ends the calls that have returned, or are deeper than the given number of frames.
func (t *tracker) pop(frames int32) {
	for len(t.calls) > 0 {
		if top := t.calls[len(t.calls)-1]; top.Frames <= frames && t.Block(top.At).Kind != search.Exit {
			return
		}
		t.calls = t.calls[:len(t.calls)-1]
	}
}

func (t *tracker) segment(target *input.Target, unexplored []*search.Block) *segment {
	var stack *activation
	for i := range t.calls {
		if call := &t.calls[i]; call.frozen == nil {
			call.frozen = t.activation(stack, call.At)
		}
		stack = t.calls[i].frozen
	}
	if stack == nil {
		// The decision is about the shape of the input.
		if start := entry(t.Graph, target); start != nil {
			stack = t.activation(nil, start.at)
		}
	}
	if unexplored != nil {
		return &segment{stack, unexplored}
	}
	if t.bare[stack] == nil {
		t.bare[stack] = &segment{stack: stack}
	}
	return t.bare[stack]
}

// explore marks blocks as explored, and reports whether any was new.
func (t *tracker) explore(blocks []*search.Block) (anyNew bool) {
	for _, b := range blocks {
		anyNew = t.Explore(b) || anyNew
	}
	return anyNew
}

// place gives a child state its call stack, with the innermost call on the child's side of the decision.
func (t *tracker) place(child *state, at *step) {
	child.stack = at.stack
	if child.edge < 0 || at.stack == nil {
		return
	}
	if branch := t.Block(at.stack.at); branch.Kind == search.Branch && int(child.way) < len(branch.Successors) {
		child.from = int32(branch.ID)
		child.stack = t.activation(at.stack.caller, t.Step(at.stack.at, int32(branch.Successors[child.way].ID)))
	}
}

// markTested notes that the blocks of a run's trail have a test.
func (t *tracker) markTested(r *execute.Result) {
	for _, footprint := range r.Trail {
		if footprint.At != vm.AtDecision {
			t.Test(footprint.At)
		}
	}
}
