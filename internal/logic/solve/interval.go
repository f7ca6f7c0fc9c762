package solve

import (
	"slices"

	"clew/internal/logic/term"
)

// domains bounds the value that each node of a program has in any model. It
// passes bounds up from operands to results and down again, until nothing
// changes or a domain is empty.
type domains struct {
	*program
	of      []domain
	history []narrowing
	queue   []int32
	queued  []bool
}

type narrowing struct {
	node int32
	old  domain
}

// assumeRoots works out the domains from the conjuncts. It reports false if they
// contradict one another.
func (d *domains) assumeRoots() bool {
	d.of = zeroed(d.of, len(d.nodes))
	d.queued = zeroed(d.queued, len(d.nodes))
	d.queue, d.history = d.queue[:0], d.history[:0]
	for i := range d.nodes {
		switch n := &d.nodes[i]; {
		case n.op == term.Const:
			d.of[i] = exactly(n.sort, d.values[i])
		case n.sort.IsFloat():
			d.of[i] = everything(n.sort)
		default:
			d.of[i].lo, d.of[i].hi = d.terms[i].Range()
		}
	}
	for i := range d.nodes {
		if n := &d.nodes[i]; n.arity > 0 && (n.sort.IsFloat() || n.from.IsFloat()) {
			d.enqueue(int32(i))
		}
	}
	for _, root := range d.roots {
		if !d.narrow(root, only(1)) {
			return false
		}
	}
	return d.propagate()
}

// assume narrows a domain and draws the consequences. It reports false on a contradiction.
func (d *domains) assume(i int32, to domain) bool { return d.narrow(i, to) && d.propagate() }

// retract returns to the domains that held when the history had the given length.
func (d *domains) retract(mark int) {
	for _, h := range slices.Backward(d.history[mark:]) {
		d.of[h.node] = h.old
	}
	d.history = d.history[:mark]
}

func (d *domains) enqueue(i int32) {
	if !d.queued[i] && d.nodes[i].arity > 0 {
		d.queued[i] = true
		d.queue = append(d.queue, i)
	}
}

func (d *domains) narrow(i int32, to domain) bool {
	old := d.of[i]
	to = to.meet(old)
	if to == old || to.empty() {
		return to == old
	}
	d.history = append(d.history, narrowing{i, old})
	d.of[i] = to
	d.enqueue(i)
	for _, user := range d.users(i) {
		d.enqueue(user)
	}
	return true
}

// propagate may stop early, which loses precision but not soundness: bounds can
// chase each other round a cycle, one value at a time.
func (d *domains) propagate() bool {
	consistent := true
	visits := 4*len(d.nodes) + 16
	for head := 0; head < len(d.queue); head++ {
		i := d.queue[head]
		if consistent && head < visits && !d.spent() {
			consistent = d.revise(i)
		}
		d.queued[i] = false
	}
	d.queue = d.queue[:0]
	return consistent
}

func (d *domains) revise(i int32) bool {
	n := &d.nodes[i]
	if n.op == term.Ite {
		return d.reviseIte(i, n)
	}
	reach := d.image(n, d.of[n.args[0]], d.of[n.args[1]])
	if !d.narrow(i, reach) || !d.narrowSiblings(i, n) {
		return false
	}
	if d.of[i] == reach {
		return true
	}
	for side, arg := range n.operands() {
		if !d.isConst(arg) && !d.narrow(arg, d.preimage(n, side, d.of[arg], d.of[n.args[1-side]], d.of[i])) {
			return false
		}
	}
	return true
}

// narrowSiblings uses that x%400 decides x%100, and that x&6 decides x&2. An
// interval for x cannot carry that from one to the other.
func (d *domains) narrowSiblings(i int32, n *node) bool {
	if n.op != term.Rem && n.op != term.And || !n.sort.IsInteger() || !d.of[i].fixed() || !d.isConst(n.args[1]) {
		return true
	}
	whole := d.of[n.args[1]].lo
	for _, j := range d.users(n.args[0]) {
		sibling := &d.nodes[j]
		d.work++
		if sibling.op != n.op || sibling.args[0] != n.args[0] || !d.isConst(sibling.args[1]) {
			continue
		}
		part := d.of[sibling.args[1]]
		decided := n.op == term.And && part.lo&^whole == 0 || n.op == term.Rem && part.lo != 0 && whole%part.lo == 0
		if decided && !d.narrow(j, d.image(sibling, d.of[i], part)) {
			return false
		}
	}
	return true
}

func (d *domains) reviseIte(i int32, n *node) bool {
	d.work += 2
	condition, then, otherwise := n.args[0], n.args[1], n.args[2]
	if !d.of[then].overlaps(d.of[i]) && !d.narrow(condition, only(0)) ||
		!d.of[otherwise].overlaps(d.of[i]) && !d.narrow(condition, only(1)) {
		return false
	}
	if taken, ok := d.takenBranch(n); ok {
		return d.narrow(i, d.of[taken]) && d.narrow(taken, d.of[i])
	}
	return d.narrow(i, d.of[then].hull(d.of[otherwise]))
}

// takenBranch returns the branch of an Ite whose condition is decided.
func (d *domains) takenBranch(n *node) (int32, bool) {
	condition := d.of[n.args[0]]
	return n.args[2-condition.lo], condition.fixed()
}

// exact reports whether an integer Add, Sub, Mul or Shl cannot overflow in any model.
func (d *domains) exact(n *node) bool {
	return term.Exact(n.op, n.sort, d.of[n.args[0]].interval(), d.of[n.args[1]].interval())
}
