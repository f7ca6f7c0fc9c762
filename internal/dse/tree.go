package dse

import (
	"container/heap"
	"slices"

	"clew/internal/dse/trace"
)

// A state says what is known of a node.
type state uint8

const (
	open state = iota
	ok
	errored
	aborted
	dontKnow
	skipped
	buggy
	unsat
	diverged
	// decided is the state of an inner node.
	decided
)

func (s state) String() string {
	return [...]string{"OPEN", "OK", "ERROR", "ABORT", "DONT_KNOW", "SKIPPED", "BUGGY", "UNSAT", "DIVERGED"}[s]
}

// A node is a path: the ways that lead to it from the root.
type node struct {
	parent *node
	depth  int
	// condition is that of the way from the parent. It is nil until a run has gone that way.
	condition *trace.Condition
	// avoided is what the solver was asked to make false, for a way that no run has taken.
	avoided []*trace.Condition
	outcome

	children []*node
	// The ways that no run has taken all make the same query. So while one is busy, the others wait.
	busy    bool
	waiting []*node
}

// An outcome is what came of a path.
type outcome struct {
	state state
	// values are those of the run that reached the node, or that was meant to.
	values     trace.Valuation
	cause      string
	incomplete bool
}

// isFailure reports whether a run was meant for the node, and did not reach it.
func (o outcome) isFailure() bool { return o.state == buggy || o.state == diverged }

// isFinal reports whether a later run must leave the node as it is.
func (o outcome) isFinal() bool {
	return o.state == ok || o.state == errored || o.state == aborted || o.state == skipped || o.state == buggy
}

// A tree is DSE's constraint tree: every path that has been run, and the ways that branch off them.
type tree struct {
	root     node
	frontier frontier
}

func newTree(order order) *tree {
	t := &tree{frontier: frontier{order: order}}
	t.frontier.add(&t.root)
	return t
}

// take returns the next open leaf, or nil. The caller must release it.
func (t *tree) take() *node {
	for t.frontier.Len() > 0 {
		switch n := heap.Pop(&t.frontier).(entry).node; {
		case n.state != open:
		case n.parent == nil:
			return n
		case n.parent.busy:
			n.parent.waiting = append(n.parent.waiting, n)
		default:
			n.parent.busy = true
			return n
		}
	}
	return nil
}

// release ends the work on a leaf. If it is still open, it will be taken again.
func (t *tree) release(n *node) {
	if n.state == open {
		t.frontier.add(n)
	}
	if p := n.parent; p != nil {
		for _, sibling := range p.waiting {
			t.frontier.add(sibling)
		}
		p.busy, p.waiting = false, nil
	}
}

// query asks for values that reach an open leaf. A trace gives only the condition of the way that it took, so the leaf's
// condition is the negation of those of the ways that have been taken.
func (n *node) query() (q query) {
	if n.parent == nil {
		return q
	}
	q.hint = n.parent.values
	for _, sibling := range n.parent.children {
		if sibling.condition != nil {
			q.avoid = append(q.avoid, sibling.condition)
		} else if sibling.isFailure() {
			q.tried = append(q.tried, sibling.values)
		}
	}
	for above := n.parent; above.parent != nil; above = above.parent {
		q.path = append(q.path, above.condition)
	}
	slices.Reverse(q.path)
	return q
}

// close gives the answer to a leaf's query to each open way that would make the same query.
func (n *node) close(answer state, q query) {
	for _, sibling := range n.parent.children {
		if sibling.state == open {
			sibling.state, sibling.avoided = answer, q.avoid
		}
	}
}

// fail marks a leaf whose run went wrong, unless another run has reached it meanwhile.
func (n *node) fail(failure state, values trace.Valuation, q query) {
	if n.state == open {
		n.outcome, n.avoided = outcome{state: failure, values: values, incomplete: failure == buggy}, q.avoid
	}
}

// add enters a run that was meant for target. It returns diverged or buggy if the run went elsewhere, and else ok.
// A run that diverges still adds to the tree what it found.
func (t *tree) add(run *trace.Trace, values trace.Valuation, target *node) state {
	n, verdict := &t.root, diverged
	for i := 0; ; i++ {
		if n == target {
			verdict = ok
		}
		if n.isFinal() {
			return verdict
		}
		if i == len(run.Decisions) {
			break
		}
		d := run.Decisions[i]
		if n.state != decided {
			t.expand(n, d, values)
		} else if d.Ways != len(n.children) {
			return buggy
		}
		n = n.children[d.Way]
		if n.condition != nil {
			continue
		}
		n.condition, n.avoided = d.Condition, nil
		// The run was meant to take any way of the target's decision that no run had taken. If it took another such way, it
		// has succeeded, and the target stays open.
		if n.parent == target.parent && n != target && n.state != skipped && target.state == open {
			verdict = ok
			target.outcome, n.outcome = n.outcome, outcome{}
		}
	}
	if n.state != decided {
		n.outcome = outcome{[...]state{ok, errored, aborted}[run.Ending], values, run.Cause, !isComplete(run)}
	}
	return verdict
}

func (t *tree) expand(n *node, d trace.Decision, values trace.Valuation) {
	n.outcome, n.children = outcome{state: decided, values: values}, make([]*node, d.Ways)
	for way := range n.children {
		child := &node{parent: n, depth: n.depth + 1}
		n.children[way] = child
		switch {
		case way == d.Way:
		case d.Assumption && way == 0:
			child.state = skipped
		default:
			t.frontier.add(child)
		}
	}
}
