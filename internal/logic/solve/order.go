package solve

import (
	"math"
	"slices"

	"clew/internal/logic/term"
)

// An orderGraph holds facts of the form "high - low >= gap" about pairs of
// nodes. Intervals cannot refute a < b, b <= c, c < a; here it is a cycle whose
// gaps add up to more than zero.
type orderGraph struct {
	edges   []orderEdge
	unequal [][2]int32
	level   []int64 // an assignment that meets every edge
	lifter  []int32 // one more than the node that last raised this one
	visitor []int32
	reached []bool
}

type orderEdge struct {
	low, high int32
	gap       int64
}

// contradicts reports whether the decided comparisons cannot all hold.
func (g *orderGraph) contradicts(d *domains) bool {
	if !g.collect(d, false) {
		return false
	}
	g.level = zeroed(g.level, len(d.nodes))
	if status := g.raise(d); status != Sat {
		return status == Unsat
	}
	for _, pair := range g.unequal {
		a, b := pair[0], pair[1]
		if g.level[a] == g.level[b] && g.pinned(d, a, b) && g.pinned(d, b, a) {
			return true
		}
	}
	return false
}

// propose raises the hint's integers just enough to meet every edge. That makes
// room in a tightly sorted array at once, where a search needs a step for each
// element.
func (g *orderGraph) propose(s *search) Status {
	if !g.collect(s.domains, true) {
		return Unknown
	}
	s.begin()
	g.level = zeroed(g.level, len(s.nodes))
	for i, value := range s.values {
		g.level[i] = int64(value)
	}
	if g.raise(s.domains) != Sat {
		return Unknown
	}
	for _, v := range s.vars {
		if s.nodes[v].sort.IsInteger() {
			s.write(v, s.admit(v, uint64(g.level[v])))
		}
	}
	s.settle()
	if s.walk(2) {
		return Sat
	}
	return Unknown
}

// raise lifts the levels until they meet every edge (Sat), by the algorithm of
// Bellman and Ford. If nodes lift one another in a circle, that never ends (Unsat).
func (g *orderGraph) raise(d *domains) Status {
	g.lifter = zeroed(g.lifter, len(d.nodes))
	for !d.spent() {
		d.work += 1 + len(g.edges)/4
		rising := false
		for _, e := range g.edges {
			if least := g.level[e.low] + e.gap; g.level[e.high] < least {
				g.level[e.high], g.lifter[e.high], rising = least, e.low+1, true
			}
		}
		if !rising {
			return Sat
		}
		if g.liftsInCircle(d) {
			return Unsat
		}
		// A chain settles in one round that goes its way.
		slices.Reverse(g.edges)
	}
	return Unknown
}

func (g *orderGraph) liftsInCircle(d *domains) bool {
	d.work += len(g.lifter) / 4
	g.visitor = zeroed(g.visitor, len(g.lifter))
	for start := range g.lifter {
		visitor, i := int32(start+1), int32(start)
		for ; i >= 0 && g.visitor[i] == 0; i = g.lifter[i] - 1 {
			g.visitor[i] = visitor
		}
		if i >= 0 && g.visitor[i] == visitor {
			return true
		}
	}
	return false
}

// pinned reports whether a path of edges with no slack leads from a to b. If
// they are on one level, that shows a <= b.
func (g *orderGraph) pinned(d *domains, a, b int32) bool {
	g.reached = zeroed(g.reached, len(d.nodes))
	g.reached[a] = true
	for grew := true; grew && !g.reached[b] && !d.spent(); {
		grew = false
		d.work += 1 + len(g.edges)/4
		for _, e := range g.edges {
			if g.reached[e.low] && !g.reached[e.high] && g.level[e.low]+e.gap == g.level[e.high] {
				g.reached[e.high], grew = true, true
			}
		}
	}
	return g.reached[b]
}

// collect builds the graph. It reports whether any comparison relates two nodes that are not constants. A hopeful graph
// assumes that nothing overflows, so it can suggest a model but not refute one.
func (g *orderGraph) collect(d *domains, hopeful bool) bool {
	d.work += len(d.nodes) / 2
	g.edges, g.unequal = g.edges[:0], g.unequal[:0]
	related := false
	for i := range d.nodes {
		n := &d.nodes[i]
		switch {
		case n.op == term.Ite:
			if taken, ok := d.takenBranch(n); ok && !d.of[i].nan {
				g.differ(int32(i), taken, only(0))
			}
		case n.op == term.Eq || n.op == term.Lt || n.op == term.Le:
			x, y := n.args[0], n.args[1]
			if d.of[i].fixed() && !d.isConst(x) && !d.isConst(y) && !d.of[x].nan && !d.of[y].nan {
				g.compared(n.op, x, y, d.of[i].lo != 0)
				related = true
			}
		case n.sort.IsInteger() && n.from.IsInteger():
			g.defined(d, int32(i), n, hopeful)
		case (n.op == term.Add || n.op == term.Sub) && !d.of[i].nan && !d.of[n.args[0]].nan && !d.of[n.args[1]].nan:
			g.definedFloat(d, int32(i), n)
		}
		related = related || n.op == term.Sub
	}
	return related
}

func (g *orderGraph) compared(op term.Op, x, y int32, holds bool) {
	var gap int64
	if (op == term.Lt) == holds {
		gap = 1
	}
	switch {
	case op == term.Eq && holds:
		g.differ(x, y, only(0))
	case op == term.Eq:
		g.unequal = append(g.unequal, [2]int32{x, y})
	case holds:
		g.atLeast(y, x, gap)
	default:
		g.atLeast(x, y, gap)
	}
}

// defined adds what an integer operator implies about its result z and its operands.
func (g *orderGraph) defined(d *domains, z int32, n *node, hopeful bool) {
	x, y := n.args[0], n.args[1]
	dx, dy := d.of[x], d.of[y]
	switch {
	case n.op == term.Add && (hopeful || d.exact(n)):
		g.differ(z, x, dy)
		if !d.isConst(y) {
			g.differ(z, y, dx)
		}
	case n.op == term.Sub && (hopeful || d.exact(n)):
		g.differ(x, z, dy)
		g.differ(x, y, d.of[z])
	case n.op == term.Convert && n.sort.Bounds().Includes(dx.interval()):
		g.differ(z, x, only(0))
	case n.op == term.Min:
		g.atLeast(x, z, 0)
		g.atLeast(y, z, 0)
	case n.op == term.Max:
		g.atLeast(z, x, 0)
		g.atLeast(z, y, 0)
	case n.op == term.Rem && dy.lo > 0:
		g.atLeast(y, z, 1)
	case dx.lo >= 0 && (n.op == term.Shr || n.op == term.UShr || n.op == term.And || n.op == term.Div && dy.lo > 0):
		g.atLeast(x, z, 0)
	}
}

// definedFloat adds what signs imply about a sum or a difference. Rounding can
// swallow an operand, but never makes a difference zero.
func (g *orderGraph) definedFloat(d *domains, z int32, n *node) {
	x, y := n.args[0], n.args[1]
	// signed records that a - b has the sign of node i, strictly if limit is 1.
	signed := func(a, b, i int32, limit int64) {
		sign := merged(n.sort, d.of[i])
		if sign.lo >= 0 {
			g.atLeast(a, b, min(sign.lo, limit))
		}
		if sign.hi <= 0 {
			g.atLeast(b, a, min(-sign.hi, limit))
		}
	}
	if n.op == term.Add {
		signed(z, x, y, 0)
		signed(z, y, x, 0)
	} else {
		signed(x, z, y, 0)
		signed(x, y, z, 1)
	}
}

// differ records that a - b is in the domain.
func (g *orderGraph) differ(a, b int32, by domain) {
	g.atLeast(a, b, by.lo)
	g.atLeast(b, a, -by.hi)
}

// atLeast records that high - low >= gap. It drops huge gaps, so that levels cannot overflow.
func (g *orderGraph) atLeast(high, low int32, gap int64) {
	if math.MinInt32/2 < gap && gap < math.MaxInt32/2 {
		g.edges = append(g.edges, orderEdge{low, high, gap})
	}
}
