package solve

import (
	"math"
	"math/rand/v2"

	"clew/internal/logic/term"
)

// A search repairs the hint. At each step it takes a violated conjunct, tries a
// few moves that may satisfy it, and makes the one that leaves the least
// penalty. A conjunct weighs more each time that it is taken, which drives the
// search out of local minima.
type search struct {
	*domains
	random *rand.Rand

	weights []float64 // by position in roots
	shapes  []shape
	// calm makes every choice the smallest change. The first move is calm, so
	// that an easy query gets a model next to the hint.
	calm bool
	fuel int // nodes that the present move may still visit

	best    []change
	scratch []int32
}

const (
	movesPerStep = 4
	firstRestart = 24
)

func (s *search) prepare() {
	s.weights = zeroed(s.weights, len(s.roots))
	s.findShapes()
}

// begin returns to the hint, with each variable moved into its domain.
func (s *search) begin() {
	s.restart()
	s.calm = true
	for _, v := range s.vars {
		if !s.of[v].has(s.nodes[v].sort, s.values[v]) {
			s.write(v, s.pick(v, s.of[v]))
		}
	}
	s.settle()
	s.commit()
	clear(s.weights)
}

// scatter gives every variable another value, to restart the search far from the hint.
func (s *search) scatter() {
	s.calm = false
	for _, v := range s.vars {
		s.write(v, s.pick(v, s.of[v]))
	}
	s.settle()
}

func (s *search) run() Status {
	for round, steps := 0, firstRestart+2*len(s.vars); ; round, steps = round+1, steps+steps/4 {
		s.begin()
		if round%2 == 1 {
			s.scatter()
		}
		if s.walk(steps) {
			return Sat
		}
		if s.spent() {
			return Unknown
		}
	}
}

// walk makes up to the given number of steps, and reports whether it found a model.
func (s *search) walk(steps int) bool {
	for step := 0; !s.solved(); step++ {
		if step == steps || step > 0 && s.spent() {
			return false
		}
		s.step(step)
	}
	return true
}

func (s *search) step(step int) {
	s.commit()
	root := s.takeViolated()
	least := math.Inf(1)
	s.best = s.best[:0]
	for move := range movesPerStep {
		s.calm = move == 0 || move == 1 && step < 4
		// The costlier moves wait until inversion has had its chance.
		if move < movesPerStep-1 || step < 2 || s.oneIn(2) {
			s.aimAt(root, only(1))
		} else {
			s.explore(root)
		}
		penalty := s.penalty()
		if penalty == 0 {
			return
		}
		if len(s.trail) > 0 && penalty < least {
			least, s.best = penalty, s.best[:0]
			for _, c := range s.trail {
				if s.nodes[c.node].op == term.Var {
					s.best = append(s.best, change{c.node, s.values[c.node]})
				}
			}
		}
		s.undo(0)
	}
	for _, c := range s.best {
		s.write(c.node, c.value)
	}
	s.settle()
}

func (s *search) takeViolated() int32 {
	taken, count := 0, 0
	for k, root := range s.roots {
		if s.values[root] == 0 {
			count++
			if s.oneIn(count) {
				taken = k
			}
		}
	}
	s.weights[taken]++
	return s.roots[taken]
}

func (s *search) oneIn(n int) bool { return s.random.IntN(n) == 0 }

// penalty is zero for a model. A violated conjunct adds its weight, and up to as
// much again for its distance from holding.
func (s *search) penalty() float64 {
	s.work += 1 + len(s.roots)/8
	total := 0.0
	for k, root := range s.roots {
		if s.values[root] == 0 {
			total += float64((1 + s.weights[k]) * (1 + s.distance(root, 4)))
		}
	}
	return total
}

// distance says, from 0 to 1, how far a condition is from having the other value.
func (s *search) distance(i int32, depth int) float64 {
	s.work += 2
	n := &s.nodes[i]
	x, y := n.args[0], n.args[1]
	switch {
	case n.op == term.Eq || n.op == term.Lt || n.op == term.Le:
		apart := float64(gap(int64(s.values[x]), int64(s.values[y])))
		if n.from.IsFloat() {
			apart = math.Abs(n.from.Decode(s.values[x]) - n.from.Decode(s.values[y]))
		}
		if math.IsNaN(apart) || math.IsInf(apart, 0) {
			return 1
		}
		magnitude := math.Log1p(apart)
		return magnitude / (magnitude + 16)
	case depth == 0 || n.from != term.Bool || n.arity == 0:
		return 1
	case n.op == term.Not:
		return s.distance(x, depth)
	case s.values[x] != s.values[y] && n.op != term.Xor:
		if s.values[x] != s.values[i] {
			x = y
		}
		return s.distance(x, depth-1) / 2
	}
	return min(s.distance(x, depth-1), s.distance(y, depth-1))
}

// pick returns a value for node i from a domain that is not empty: mostly one
// near its present value, sometimes an edge or any at all.
func (s *search) pick(i int32, from domain) uint64 {
	sort := s.nodes[i].sort
	value := from.nearest(sort, s.values[i])
	switch {
	case !from.hasNumbers() || from.lo == from.hi:
		return value
	case s.calm || s.oneIn(4):
		if sort.IsFloat() {
			return roundWithin(sort, value, from)
		}
		return value
	case s.oneIn(8):
		return from.nearest(sort, s.special(sort))
	case s.oneIn(4):
		return s.anyValue(sort, from)
	}
	for range 2 {
		if moved := s.nudge(sort, value); moved != value && from.has(sort, moved) {
			return moved
		}
	}
	return s.anyValue(sort, from)
}

// anyValue often samples floating point by size, not by rank: nearly all the
// ranks from 0 to 1 belong to tiny numbers.
func (s *search) anyValue(sort term.Sort, from domain) uint64 {
	if sort.IsFloat() && !s.oneIn(4) {
		lo, hi := sort.Decode(valueAt(sort, from.lo)), sort.Decode(valueAt(sort, from.hi))
		if span := hi - lo; span < 1e18 {
			return from.nearest(sort, sort.Encode(lo+float64(span*s.random.Float64())))
		}
	}
	return valueAt(sort, s.anyRank(from))
}

func (s *search) anyRank(from domain) int64 {
	if width := gap(from.lo, from.hi); width < math.MaxUint64 {
		return from.lo + int64(s.random.Uint64N(width+1))
	}
	return int64(s.random.Uint64())
}

// nudge adds a random amount, more often a small one than a large one.
func (s *search) nudge(sort term.Sort, value uint64) uint64 {
	scale := s.random.IntN(1 + s.random.IntN(sort.Width()))
	if !sort.IsFloat() {
		amount := 1 + s.random.Uint64N(2<<min(scale, 62))
		if s.oneIn(2) {
			amount = -amount
		}
		return sort.Canonical(value + amount)
	}
	x, amount := sort.Decode(value), s.random.NormFloat64()
	if s.oneIn(2) {
		return sort.Encode(x + math.Ldexp(amount, scale/2-2))
	}
	return sort.Encode(x + math.Ldexp(x*amount, -scale))
}

// special returns a value at which operators behave unusually.
func (s *search) special(sort term.Sort) uint64 {
	all := everything(sort)
	if sort.IsFloat() && s.oneIn(2) {
		values := [...]float64{1, -1, 0.5, 2, 10, 1 << 24, 1 << 31, 1 << 53, math.NaN()}
		return sort.Encode(values[s.random.IntN(len(values))])
	}
	if sort.IsInteger() && s.oneIn(2) {
		return sort.Canonical(1<<s.random.IntN(sort.Width()) - s.random.Uint64N(2))
	}
	ranks := [...]int64{0, 1, -1, -2, all.lo, all.lo + 1, all.hi, all.hi - 1}
	return sort.Canonical(valueAt(sort, ranks[s.random.IntN(len(ranks))]))
}

// roundWithin returns a number with few decimals that is near the value and in
// the domain. The number next to a bound, such as 4.9e-324 for x > 0, reads
// badly and vanishes in later arithmetic.
func roundWithin(sort term.Sort, value uint64, within domain) uint64 {
	x := sort.Decode(value)
	for scale := 1.0; scale <= 1e9; scale *= 10 {
		for _, rounded := range [...]float64{math.Ceil(x * scale), math.Floor(x * scale)} {
			if candidate := sort.Encode(rounded / scale); !math.IsInf(rounded, 0) && within.has(sort, candidate) {
				return candidate
			}
		}
	}
	return value
}
