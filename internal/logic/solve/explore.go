package solve

import (
	"cmp"
	"math"

	"clew/internal/logic/term"
)

// explore makes a move that treats the violated conjunct as a black box. It
// serves where inversion is misled, as in a polynomial, which uses its variable
// many times.
func (s *search) explore(root int32) {
	v := root
	for s.nodes[v].op != term.Var {
		operands := s.nodes[v].operands()
		if next := operands[s.random.IntN(len(operands))]; !s.isConst(next) {
			v = next
		}
	}
	sort := s.nodes[v].sort
	switch s.random.IntN(4) {
	case 0:
		s.assign(v, s.pick(v, s.of[v]))
	case 1:
		unit := 1.0
		if sort.IsFloat() {
			unit = math.Ldexp(max(1, math.Abs(sort.Decode(s.values[v]))), -s.random.IntN(12))
		}
		s.descend(func(steps int64) { s.assign(v, s.shifted(v, s.values[v], float64(steps)*unit)) })
	default:
		s.cross(root, v)
	}
}

// shifted returns value+amount, kept within the domain of variable v.
func (s *search) shifted(v int32, value uint64, amount float64) uint64 {
	sort := s.nodes[v].sort
	if sort.IsFloat() {
		return s.of[v].nearest(sort, sort.Encode(sort.Decode(value)+amount))
	}
	return s.of[v].nearest(sort, value+uint64(term.F2L(amount)))
}

// descend is a pattern search along one direction: it doubles its stride while
// the penalty falls, and halves it otherwise.
func (s *search) descend(move func(steps int64)) (improved bool) {
	least := s.penalty()
	attempt := func(steps int64) bool {
		mark := len(s.trail)
		move(steps)
		if penalty := s.penalty(); penalty < least {
			least, improved = penalty, true
			return true
		}
		s.undo(mark)
		return false
	}
	for stride := int64(1); stride != 0 && least > 0 && !s.spent(); {
		switch {
		case attempt(stride):
			stride *= 2
		case attempt(-stride):
			stride = -stride
		default:
			stride /= 2
		}
	}
	return improved
}

// cross moves variable v away from its value, in ever longer strides, until the
// two sides of the root's comparison change order. Then it bisects to the crossing.
func (s *search) cross(root, v int32) {
	comparison := &s.nodes[root]
	if comparison.op == term.Not {
		comparison = &s.nodes[comparison.args[0]]
	}
	sort, start, mark := s.nodes[v].sort, s.values[v], len(s.trail)
	order := func() int {
		if comparison.op != term.Eq {
			return 0
		}
		return cmp.Compare(rankOf(comparison.from, s.values[comparison.args[0]]), rankOf(comparison.from, s.values[comparison.args[1]]))
	}
	initial := order()
	crossed := func(rank int64) bool {
		s.undo(mark)
		s.assign(v, valueAt(sort, rank))
		return s.values[root] != 0 || order() != initial
	}
	stride := 1.0
	if sort.IsFloat() {
		stride = math.Ldexp(1+s.random.Float64(), -8)
	}
	for ; stride < 1<<62 && !isNaN(sort, start) && !s.spent(); stride *= 3 {
		if s.oneIn(2) {
			stride = -stride
		}
		for _, amount := range [...]float64{stride, -stride} {
			if far := s.shifted(v, start, amount); !isNaN(sort, far) && crossed(rankOf(sort, far)) {
				crossed(bisect(rankOf(sort, far), rankOf(sort, start), crossed))
				return
			}
		}
		stride = math.Abs(stride)
		if !sort.IsFloat() && stride > float64(s.of[v].width()) {
			break
		}
	}
	s.undo(mark)
}
