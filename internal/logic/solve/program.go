package solve

import (
	"context"
	"math/bits"
	"slices"

	"clew/internal/logic/term"
)

// A program is a slice laid out as an array of nodes, operands first, together
// with the value of every node under a current assignment. Changing a variable
// evaluates only the nodes whose operands change, and can be undone.
//
// A chain has one program, whose memory serves query after query.
type program struct {
	meter
	nodes []node
	terms []*term.Term
	index idTable
	roots []int32 // the conjuncts
	vars  []int32

	// The users of node i are userList[userStart[i]:userStart[i+1]].
	userStart, userList []int32

	values []uint64
	hinted []uint64 // the values under the hint
	trail  []change
	dirty  []uint64 // a bit for each node to evaluate again
	marks  []bool   // all false between calls
}

type node struct {
	op         term.Op
	sort, from term.Sort // of the result and of the first operand
	arity      uint8
	asserted   bool
	args       [3]int32 // a unary node repeats its operand
}

// A change pairs a node with a value: its old one on the trail, its new one in a move.
type change struct {
	node  int32
	value uint64
}

// zeroed returns n zero elements, in the memory of s if it has room.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (p *program) compile(ctx context.Context, conjuncts []*term.Term, hint term.Model) {
	p.meter = meter{ctx: ctx}
	p.nodes, p.terms, p.roots, p.vars = p.nodes[:0], p.terms[:0], p.roots[:0], p.vars[:0]
	p.index.reset()
	for _, t := range conjuncts {
		root := p.add(t)
		p.nodes[root].asserted = true
		p.roots = append(p.roots, root)
	}
	n := len(p.nodes)
	p.values = zeroed(p.values, n)
	p.marks = zeroed(p.marks, n)
	p.dirty = zeroed(p.dirty, (n+63)/64)
	p.linkUsers()
	p.load(hint, nil)
	p.hinted = append(p.hinted[:0], p.values...)
}

func (p *program) add(t *term.Term) int32 {
	if i, ok := p.index.get(t.ID()); ok {
		return i
	}
	n := node{op: t.Op(), sort: t.Sort(), arity: uint8(len(t.Args()))}
	for k, arg := range t.Args() {
		n.args[k] = p.add(arg)
	}
	if n.arity > 0 {
		n.from = t.Args()[0].Sort()
	}
	if n.arity == 1 {
		n.args[1] = n.args[0]
	}
	i := int32(len(p.nodes))
	p.nodes, p.terms = append(p.nodes, n), append(p.terms, t)
	p.index.put(t.ID(), i)
	if n.op == term.Var {
		p.vars = append(p.vars, i)
	}
	return i
}

func (n *node) operands() []int32 { return n.args[:n.arity] }

func (p *program) linkUsers() {
	start := zeroed(p.userStart, len(p.nodes)+1)
	for i := range p.nodes {
		for _, arg := range p.nodes[i].operands() {
			start[arg]++
		}
	}
	for i := range p.nodes {
		start[i+1] += start[i]
	}
	p.userList = zeroed(p.userList, int(start[len(p.nodes)]))
	for i := range p.nodes {
		for _, arg := range p.nodes[i].operands() {
			start[arg]--
			p.userList[start[arg]] = int32(i)
		}
	}
	p.userStart = start
}

func (p *program) users(i int32) []int32 { return p.userList[p.userStart[i]:p.userStart[i+1]] }

func (p *program) isConst(i int32) bool { return p.nodes[i].op == term.Const }

// admit returns the value that variable v takes when a model gives it these bits.
func (p *program) admit(v int32, value uint64) uint64 {
	lo, hi := p.terms[v].Range()
	return uint64(min(max(int64(p.nodes[v].sort.Canonical(value)), lo), hi))
}

// load evaluates every node from scratch, under model laid over base.
func (p *program) load(model, base term.Model) {
	for i, t := range p.terms {
		switch t.Op() {
		case term.Const:
			p.values[i], _ = t.Const()
		case term.Var:
			value, ok := model[t.VarID()]
			if !ok {
				value = base[t.VarID()]
			}
			p.values[i] = p.admit(int32(i), value)
		default:
			p.values[i] = p.evaluate(int32(i))
		}
	}
	p.commit()
}

// changes returns the variables whose values differ from those in base.
func (p *program) changes(base term.Model) term.Model {
	model := make(term.Model)
	for _, v := range p.vars {
		if id := p.terms[v].VarID(); p.values[v] != base[id] {
			model[id] = p.values[v]
		}
	}
	return model
}

// model returns the value of every variable.
func (p *program) model() term.Model {
	model := make(term.Model, len(p.vars))
	for _, v := range p.vars {
		model[p.terms[v].VarID()] = p.values[v]
	}
	return model
}

func (p *program) evaluate(i int32) uint64 {
	n := &p.nodes[i]
	x, y := p.values[n.args[0]], p.values[n.args[1]]
	switch {
	case n.op != term.Ite:
		return term.Apply(n.op, n.sort, n.from, x, y)
	case x != 0:
		return y
	}
	return p.values[n.args[2]]
}

// write sets a node's value. Its users are stale until settle.
func (p *program) write(i int32, value uint64) {
	if p.values[i] == value {
		return
	}
	p.trail = append(p.trail, change{i, p.values[i]})
	p.values[i] = value
	for _, user := range p.users(i) {
		p.dirty[user/64] |= 1 << (user % 64)
	}
}

func (p *program) settle() {
	p.work += 1 + len(p.dirty)/8
	for w := range p.dirty {
		for p.dirty[w] != 0 {
			i := int32(w*64 + bits.TrailingZeros64(p.dirty[w]))
			p.dirty[w] &= p.dirty[w] - 1
			p.write(i, p.evaluate(i))
			p.work++
		}
	}
}

// assign gives variable v the admissible value nearest to the given one.
func (p *program) assign(v int32, value uint64) {
	p.write(v, p.admit(v, value))
	p.settle()
}

// undo returns to the assignment that held when the trail had the given length.
func (p *program) undo(mark int) {
	for _, c := range slices.Backward(p.trail[mark:]) {
		p.values[c.node] = c.value
	}
	p.trail = p.trail[:mark]
}

// commit forgets the trail.
func (p *program) commit() { p.trail = p.trail[:0] }

// restart returns to the hint.
func (p *program) restart() {
	copy(p.values, p.hinted)
	p.commit()
}

// violated returns the first conjunct that does not hold, or -1.
func (p *program) violated() int32 {
	for k, root := range p.roots {
		if p.values[root] == 0 {
			p.work += k / 8
			return root
		}
	}
	return -1
}

func (p *program) solved() bool { return p.violated() < 0 }

// cone appends to list the nodes that i depends on, itself included, operands
// first. It leaves out the nodes up to floor, and so whatever is below them.
func (p *program) cone(list []int32, i, floor int32) []int32 {
	start := len(list)
	list = p.markCone(list, i, floor)
	for _, j := range list[start:] {
		p.marks[j] = false
	}
	p.work += len(list) - start
	return list
}

func (p *program) markCone(list []int32, i, floor int32) []int32 {
	if i <= floor || p.marks[i] || p.isConst(i) {
		return list
	}
	p.marks[i] = true
	for _, arg := range p.nodes[i].operands() {
		list = p.markCone(list, arg, floor)
	}
	return append(list, i)
}

// varsUnder returns the variables that node i depends on, in the memory of list.
func (p *program) varsUnder(list []int32, i int32) []int32 {
	return slices.DeleteFunc(p.cone(list[:0], i, -1), func(j int32) bool { return p.nodes[j].op != term.Var })
}

// approachHint moves a model toward the hint, one variable at a time, as far as
// it stays a model.
func (p *program) approachHint() {
	holdsAt := func(v int32, value uint64) bool {
		p.commit()
		p.assign(v, value)
		if p.solved() {
			return true
		}
		p.undo(0)
		return false
	}
	p.allow(briefWork)
	for _, v := range p.vars {
		if p.values[v] != p.hinted[v] && !p.spent() {
			holdsAt(v, p.hinted[v])
		}
	}
	for _, v := range p.vars {
		good, bad := int64(p.values[v]), int64(p.hinted[v])
		if !p.nodes[v].sort.IsInteger() || gap(good, bad) < 2 || p.spent() {
			continue
		}
		// Most models are already on a boundary, which one step shows.
		step := int64(1)
		if bad < good {
			step = -1
		}
		if !holdsAt(v, uint64(good+step)) {
			continue
		}
		bisect(good+step, bad, func(value int64) bool { return holdsAt(v, uint64(value)) })
	}
}

// gap returns the distance between a and b.
func gap(a, b int64) uint64 { return uint64(max(a, b) - min(a, b)) }

func midpoint(a, b int64) int64 { return min(a, b) + int64(gap(a, b)/2) }

// bisect returns a value at which ok holds, next to one where it does not. It
// takes on trust that ok holds at good and not at bad.
func bisect(good, bad int64, ok func(int64) bool) int64 {
	for gap(good, bad) > 1 {
		if mid := midpoint(good, bad); ok(mid) {
			good = mid
		} else {
			bad = mid
		}
	}
	return good
}
