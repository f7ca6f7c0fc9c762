package solve

import (
	"math"
	"slices"

	"clew/internal/logic/term"
)

// split searches by branch and prune: it halves a domain, narrows the others to
// match, and looks in each half. Given enough work it is complete.
func split(s *search, order *orderGraph) Status {
	t := splitter{search: s, order: order}
	status := Unknown
	for dive := 0; dive < 4 && status == Unknown; dive++ {
		s.within(s.left()/16, func() { status = t.dive() })
	}
	if status == Sat {
		return Sat
	}
	s.within(s.left()/2, func() { status = t.explore(0) })
	// Where arithmetic may overflow, intervals prune nothing, and a depth-first
	// search is lost there. Boxes of growing size around the hint avoid that.
	radii := [...]int64{1 << 4, 1 << 7, 1 << 10, 1 << 15, 1 << 22}
	for k, radius := range radii {
		if status != Unknown {
			break
		}
		s.within(s.left()/min(2, len(radii)-k), func() {
			if t.exploreBox(radius) == Sat {
				status = Sat
			}
		})
	}
	return status
}

type splitter struct {
	*search
	order *orderGraph
	free  []int32
}

const (
	maxSplitDepth = 512
	// maxEnumerated is how many assignments are cheaper to try than to prune.
	maxEnumerated = 256
)

// dive guesses, without going back, one operand of each operator whose result is
// known. Propagation then gives the other, and so undoes the rounds of a cipher.
func (t *splitter) dive() Status {
	defer t.retract(len(t.history))
	t.restart()
	t.calm = false
	mark := len(t.history)
	for i := len(t.nodes) - 1; i >= 0 && !t.spent(); i-- {
		n := &t.nodes[i]
		if n.arity != 2 || n.sort == term.Bool || !t.of[i].fixed() || t.of[n.args[0]].fixed() || t.of[n.args[1]].fixed() {
			continue
		}
		// A round function has no inverse, so guess its input, not its result.
		guess := n.args[t.random.IntN(2)]
		for t.shapes[guess].source >= 0 {
			guess = t.shapes[guess].source
		}
		if !t.assume(guess, exactly(t.nodes[guess].sort, t.pick(guess, t.of[guess]))) {
			return Unknown
		}
	}
	if len(t.history) > mark && t.explore(0) == Sat {
		return Sat
	}
	return Unknown
}

func (t *splitter) exploreBox(radius int64) Status {
	defer t.retract(len(t.history))
	for _, v := range t.vars {
		sort := t.nodes[v].sort
		if !sort.IsInteger() || t.of[v].width() <= uint64(2*radius) {
			continue
		}
		centre := term.Interval{Lo: t.of[v].lo + radius, Hi: t.of[v].hi - radius}.Clamp(int64(t.hinted[v]))
		if !t.assume(v, domain{lo: centre - radius, hi: centre + radius}) {
			return Unsat
		}
	}
	return t.explore(0)
}

// explore decides the query within the present domains.
func (t *splitter) explore(depth int) Status {
	for _, v := range t.vars {
		t.write(v, t.of[v].nearest(t.nodes[v].sort, t.hinted[v]))
	}
	t.settle()
	t.commit()
	t.work += len(t.vars)
	root := t.violated()
	if root < 0 {
		return Sat
	}
	if t.spent() || depth == maxSplitDepth {
		return Unknown
	}
	t.free = slices.DeleteFunc(t.varsUnder(t.free, root), func(v int32) bool { return t.of[v].width() == 0 })
	if status := t.enumerate(root); status != Unknown {
		return status
	}
	node, halves := t.choose(root)
	result := Unsat
	for _, half := range halves {
		mark, status := len(t.history), Unsat
		if t.assume(node, half) && (!half.fixed() || !t.order.contradicts(t.domains)) {
			status = t.explore(depth + 1)
		}
		t.retract(mark)
		if status == Sat {
			return Sat
		}
		if status == Unknown {
			result = Unknown
		}
	}
	return result
}

// choose returns a node that bears on the violated root, and two halves of its
// domain, with the one that is nearer to the present value first.
func (t *splitter) choose(root int32) (int32, [2]domain) {
	node := t.openCase(root)
	if node < 0 {
		node = slices.MinFunc(t.free, func(a, b int32) int { return t.urgency(b) - t.urgency(a) })
	}
	whole := t.of[node]
	halves := [2]domain{whole.numbers(), {lo: 1, nan: true}}
	if !whole.nan {
		mid := midpoint(whole.lo, whole.hi)
		halves = [2]domain{{lo: whole.lo, hi: mid}, whole.above(mid)}
	}
	if t.satisfies(node, halves[1]) {
		halves[0], halves[1] = halves[1], halves[0]
	}
	return node, halves
}

// urgency puts small domains first, which are mostly indexes and lengths. The
// rest go widest first, so that the boxes stay even.
func (t *splitter) urgency(v int32) int {
	const small = 32
	width := t.of[v].width()
	if width < small {
		return math.MaxInt32 - int(width)
	}
	_, magnitude := math.Frexp(float64(width))
	return magnitude
}

// openCase returns an undecided condition that the violated node i is made of, or -1.
func (t *splitter) openCase(i int32) int32 {
	for {
		n := &t.nodes[i]
		if !t.of[i].fixed() {
			return i
		}
		if n.from != term.Bool || n.arity == 0 {
			return -1
		}
		i = n.args[0]
		if t.of[i].fixed() && t.satisfies(i, t.of[i]) {
			i = n.args[1]
		}
	}
}

// enumerate tries every assignment to the root's free variables, if there are
// few. It returns Unknown if other variables could still make a difference.
func (t *splitter) enumerate(root int32) Status {
	count := uint64(1)
	for _, v := range t.free {
		count *= min(t.of[v].width(), maxEnumerated) + 1
		if count > maxEnumerated || t.of[v].nan {
			return Unknown
		}
	}
	others := slices.ContainsFunc(t.vars, func(v int32) bool { return t.of[v].width() > 0 && !slices.Contains(t.free, v) })
	for index := range count {
		for _, v := range t.free {
			size := t.of[v].width() + 1
			t.write(v, valueAt(t.nodes[v].sort, t.of[v].lo+int64(index%size)))
			index /= size
		}
		t.settle()
		t.commit()
		switch {
		case t.solved():
			return Sat
		case others && t.values[root] != 0, len(t.free) > 0 && t.spent():
			return Unknown
		}
	}
	return Unsat
}
