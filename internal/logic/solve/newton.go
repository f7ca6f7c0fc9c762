package solve

import (
	"math"
	"slices"

	"clew/internal/logic/term"
)

const maxNewtonUnknowns = 16

// solveNewton treats the floating-point comparisons as equations over the reals,
// and applies Newton's method with measured slopes. Moving one variable at a
// time cannot follow several narrow windows at once; this can.
func solveNewton(s *search) Status {
	unknowns := slices.DeleteFunc(slices.Clone(s.vars), func(v int32) bool {
		return !s.nodes[v].sort.IsFloat() || s.of[v].numbers().width() == 0
	})
	if len(unknowns) == 0 || len(unknowns) > maxNewtonUnknowns {
		return Unknown
	}
	const starts, rounds = 16, 24
	for start := 0; start < starts && !s.spent(); start++ {
		s.begin()
		if start > 0 {
			s.scatter()
		}
		n := newton{search: s, unknowns: unknowns}
		for round := 0; round < rounds && !s.solved() && !s.spent(); round++ {
			n.activate()
			if !n.step() {
				break
			}
		}
		// Rounding may leave an equality a few ulps short.
		if s.walk(4) {
			return Sat
		}
	}
	return Unknown
}

type newton struct {
	*search
	unknowns  []int32
	equations []equation
}

// An equation asks for left - right = offset. Right is -1 for zero.
type equation struct {
	left, right int32
	offset      float64
}

// activate adds an equation for each comparison that is violated now. One that
// holds is left free until a step breaks it.
func (n *newton) activate() {
	for _, root := range n.roots {
		c, holds := &n.nodes[root], true
		if c.op == term.Not {
			c, holds = &n.nodes[c.args[0]], false
		}
		if n.values[root] != 0 || !c.from.IsFloat() || c.arity != 2 || c.op == term.Eq && !holds {
			continue
		}
		e := n.equationOf(c, holds)
		if !slices.ContainsFunc(n.equations, func(known equation) bool { return known.left == e.left && known.right == e.right }) {
			n.equations = append(n.equations, e)
		}
	}
}

func (n *newton) equationOf(c *node, holds bool) equation {
	lesser, greater := c.args[0], c.args[1]
	if c.op == term.Eq {
		return equation{lesser, greater, 0}
	}
	if !holds {
		lesser, greater = greater, lesser
	}
	// A value between two constants aims for the middle.
	if x := lesser; n.isConst(lesser) || n.isConst(greater) {
		if n.isConst(x) {
			x = greater
		} else if n.nodes[x].op == term.Abs {
			x = n.nodes[x].args[0]
		}
		lo, hi := c.from.Decode(valueAt(c.from, n.of[x].lo)), c.from.Decode(valueAt(c.from, n.of[x].hi))
		if hi-lo < 1e9 {
			return equation{x, -1, (lo + hi) / 2}
		}
	}
	margin := math.Ldexp(1+min(math.Abs(n.real(lesser)), math.Abs(n.real(greater))), -12)
	return equation{greater, lesser, margin}
}

func (n *newton) real(i int32) float64 {
	if i < 0 {
		return 0
	}
	return n.nodes[i].sort.Decode(n.values[i])
}

func (n *newton) residual(e equation) float64 { return n.real(e.left) - n.real(e.right) - e.offset }

// step makes the shortest move that solves the linearized equations, and
// reports whether anything changed.
func (n *newton) step() bool {
	n.commit()
	// A row holds an equation's slopes, and then the change that it needs.
	size := len(n.unknowns)
	rows := make([][]float64, len(n.equations))
	for k, e := range n.equations {
		rows[k] = make([]float64, size+1)
		rows[k][size] = -n.residual(e)
	}
	for j, v := range n.unknowns {
		sort, x := n.nodes[v].sort, n.real(v)
		n.assign(v, sort.Encode(x+math.Ldexp(1+math.Abs(x), -sort.Width()/3)))
		for k, e := range n.equations {
			rows[k][j] = (n.residual(e) + rows[k][size]) / (n.real(v) - x)
		}
		n.undo(0)
	}
	n.work += len(rows) * (4 + len(rows)) * (1 + size/4)

	// Once the rows are orthonormal, each gives its own part of the move.
	move := make([]float64, size)
	var done [][]float64
	for _, row := range rows {
		before := dot(row[:size], row)
		for _, other := range done {
			addScaled(row, other, -dot(row[:size], other))
		}
		if norm := dot(row[:size], row); norm > 1e-14*before && !math.IsInf(norm, 0) {
			unit := make([]float64, size+1)
			addScaled(unit, row, 1/math.Sqrt(norm))
			addScaled(move, unit, unit[size])
			done = append(done, unit)
		}
	}
	for j, v := range n.unknowns {
		n.write(v, n.shifted(v, n.values[v], move[j]))
	}
	n.settle()
	return len(n.trail) > 0
}

// dot returns the inner product over the length of x.
func dot(x, y []float64) float64 {
	sum := 0.0
	for k, v := range x {
		sum += float64(v * y[k])
	}
	return sum
}

// addScaled adds factor*y to x, over the length of x.
func addScaled(x, y []float64, factor float64) {
	for k := range x {
		x[k] += float64(factor * y[k])
	}
}
