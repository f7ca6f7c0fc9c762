package explore

import (
	"slices"

	"clew/internal/input"
	"clew/internal/java/flow"
	"clew/internal/vm"
	"clew/search"
)

// A run goes on to its end, but a strategy is to see a state as classic symbolic execution would: standing at
// its fork, with what lies beyond still unexplored. So a run's trail is cut at its decisions, and each piece
// counts as explored only when a state is advanced over it.

// An activation is a call of the subject in progress. States share their callers.
type activation struct {
	caller *activation
	at     flow.Position
}

// A sight is the piece of a trail that leads up to a decision, or to the end.
type sight struct {
	stack *activation
	// unexplored lists the blocks on the way that no state had reached when the run was made.
	unexplored []*search.Block
}

// A tracker turns one worker's trails into sights.
type tracker struct {
	*flow.Progress
	calls []trackedCall
	// known lets equal stacks share their memory, and bare the sights that have nothing but a stack.
	known map[activation]*activation
	bare  map[*activation]*sight
}

type trackedCall struct {
	vm.Footprint
	// frozen is the stack up to this call, or nil if the call has moved since that was made.
	frozen *activation
}

const maxKnownStacks = 1 << 14

func newTracker(progress *flow.Progress) tracker {
	return tracker{Progress: progress, known: map[activation]*activation{}, bare: map[*activation]*sight{}}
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

// follow gives sights to the steps, which are a run's decisions from the first-th on.
// It returns the blocks after the last decision that are not explored.
func (t *tracker) follow(r *input.Result, first int, steps []step) (unexplored []*search.Block) {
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
		if decision++; decision > first {
			t.pop(footprint.Frames)
			steps[decision-1-first].sight, unexplored = t.sight(r.Input.Target, unexplored), nil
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

func (t *tracker) sight(target *input.Target, unexplored []*search.Block) *sight {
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
		return &sight{stack, unexplored}
	}
	if t.bare[stack] == nil {
		t.bare[stack] = &sight{stack: stack}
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

// place puts a child on its side of a decision.
func (t *tracker) place(child *state, at *step) {
	if child.stack = at.stack; child.edge < 0 || at.stack == nil {
		return
	}
	if branch := t.Block(at.stack.at); branch.Kind == search.Branch && int(child.way) < len(branch.Successors) {
		child.from = int32(branch.ID)
		child.stack = t.activation(at.stack.caller, t.Step(at.stack.at, int32(branch.Successors[child.way].ID)))
	}
}

// test notes what a kept run passes.
func (t *tracker) test(r *input.Result) {
	for _, footprint := range r.Trail {
		if footprint.At != vm.AtDecision {
			t.Test(footprint.At)
		}
	}
}
