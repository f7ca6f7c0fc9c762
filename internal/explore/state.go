package explore

import (
	"math/bits"
	"slices"

	"clew/internal/explore/query"
	"clew/internal/input"
	"clew/internal/java/flow"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/search"
)

// A state is a path condition and an input, and is what a strategy sees as a [search.Target].
// All that the interface shows is fixed before the state is added to the strategy.
type state struct {
	frontier *frontier
	parent   *state
	path     *query.Path
	// stack and discoveries, the depths at which the path found new blocks, are nil unless the search has a graph.
	stack       *activation
	discoveries *[]int

	// input satisfies the path, or, if the state is unsolved, all but its last condition.
	input *input.Input
	// ahead holds some of the input's next decisions, and next is the first one's index in its trace.
	ahead []step
	// otherwise is the state to go on with if this one proves infeasible.
	otherwise *state
	// added is the number of picks before it was added. slot is its place in the frontier, plus 1, while it is pending.
	added int64
	slot  int32

	next, depth int32
	cost        float32
	// site and way are those of the last decision, to check a solved input against.
	site      uint32
	way, edge int32
	// from is the block of that decision, if edge is not -1.
	from      int32
	callDepth uint16
	unsolved  bool
	// throws says that the last decision was to fail a check.
	throws bool
	// ends says that ahead runs to the end of the path, and that there is nothing to report about that end.
	ends bool
}

// A step is a decision that a state has yet to get to.
type step struct {
	vm.Decision
	// segment is nil unless the search has a graph.
	*segment
}

// A constraint shows the last condition of a path to a strategy.
type constraint query.Path

func (c *constraint) String() string { return c.Condition.String() }

// Cost weighs the operators near the root, and adds a little for each doubling of what lies beyond them.
func (c *constraint) Cost() float64 {
	operators := 32
	return float64(max(1, operatorCost(c.Condition, &operators)))
}

// operatorCost weighs a term, and counts down the operators that may still be looked at.
func operatorCost(t *term.Term, left *int) (cost int) {
	args := t.Args()
	if len(args) == 0 {
		return 0
	}
	*left--
	if *left < 0 {
		return bits.Len(uint(t.Size()))
	}
	switch t.Op() {
	case term.Not:
	case term.Mul, term.Div, term.Rem, term.Sqrt:
		cost = 4
	default:
		cost = 1
	}
	if args[0].Sort().IsFloat() {
		cost *= 4
	}
	for _, arg := range args {
		cost += operatorCost(arg, left)
	}
	return cost
}

func (s *state) Depth() int         { return int(s.depth) }
func (s *state) CallDepth() int     { return int(s.callDepth) }
func (s *state) QueryCost() float64 { return float64(s.cost) }
func (s *state) WaitingTime() int   { return int(s.frontier.picks.Load() - s.added) }

func (s *state) Parent() search.Target {
	if s.parent == nil {
		return nil
	}
	return s.parent
}

func (s *state) Branch() int32 {
	if s.parent == nil {
		return 0
	}
	return max(1, int32(pathID(0).via(side{s.site, s.way})>>33))
}

func (s *state) Constraints() []search.Constraint {
	var constraints []search.Constraint
	for c := s.path; c != nil; c = c.Previous {
		constraints = append(constraints, (*constraint)(c))
	}
	slices.Reverse(constraints)
	return constraints
}

func (s *state) NewCoverageDepths() []int {
	if s.discoveries == nil {
		return nil
	}
	return *s.discoveries
}

func (s *state) Block() *search.Block { return s.Caller(0) }

func (s *state) Previous() *search.Block {
	if s.edge < 0 || s.stack == nil {
		return nil
	}
	return s.frontier.flow.Blocks[s.from]
}

func (s *state) CallStack() []*search.Block {
	var blocks []*search.Block
	for a := s.stack; a != nil; a = a.caller {
		blocks = append(blocks, s.frontier.flow.Block(a.at))
	}
	slices.Reverse(blocks)
	return blocks
}

// The methods below are no part of [search.Target]. Package strategy uses them.

// Pending reports whether the state is on the frontier.
func (s *state) Pending() bool { return s.slot != 0 }

// Caller returns the block of the call that is n calls out from the innermost, or nil.
func (s *state) Caller(n int) *search.Block {
	for a := s.stack; a != nil; a, n = a.caller, n-1 {
		if n == 0 {
			return s.frontier.flow.Block(a.at)
		}
	}
	return nil
}

// Aim returns the position of the innermost call from which an open target path can be reached.
func (s *state) Aim() (at flow.Position, ok bool) {
	at, _, ok = s.aim()
	return at, ok
}

func (s *state) aim() (at flow.Position, path int, ok bool) {
	for a := s.stack; a != nil; a = a.caller {
		path, _, ok = s.frontier.flow.Aim(a.at)
		if ok {
			return a.at, path, true
		}
	}
	return 0, 0, false
}
