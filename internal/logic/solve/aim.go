package solve

import (
	"math/bits"

	"clew/internal/logic/term"
)

// aimAt changes variables so that node i may come to have a wanted value. It passes the wanted value down through the
// operators, inverting each with its other operand held still. Shared subterms can spoil the result.
func (s *search) aimAt(i int32, want domain) {
	s.fuel = 32 + 2*len(s.nodes)
	s.aim(i, want)
}

func (s *search) satisfies(i int32, want domain) bool { return want.has(s.nodes[i].sort, s.values[i]) }

func (s *search) aim(i int32, want domain) {
	n := &s.nodes[i]
	s.fuel--
	s.work += 4
	want = want.meet(s.of[i])
	if want.empty() || s.satisfies(i, want) || s.fuel < 0 || s.overdrawn() {
		return
	}
	switch {
	case n.op == term.Var:
		s.assign(i, s.pick(i, want))
	case n.op == term.Ite:
		s.aimIte(i, want)
	case n.from == term.Bool:
		s.aimConnective(n, want.lo)
	case n.sort.IsInteger() && n.from.IsInteger() && (s.aimFields(i, want) || s.aimThrough(i, want)):
	default:
		s.aimOperands(i, want)
	}
}

func (s *search) aimConnective(n *node, want int64) {
	x, y := n.args[0], n.args[1]
	if s.oneIn(2) {
		x, y = y, x
	}
	switch {
	case n.op == term.Not:
		s.aim(x, only(1-want))
	case n.op == term.Xor:
		s.aim(x, only(int64(1-s.values[x])))
	case (n.op == term.And) == (want == 1):
		s.aim(x, only(want))
		s.aim(y, only(want))
	case s.of[x].overlaps(only(want)):
		s.aim(x, only(want))
	default:
		s.aim(y, only(want))
	}
}

// aimIte treats a chain of Ites as one choice among many, as an array read is.
// It changes either the chosen value or the choice.
func (s *search) aimIte(i int32, want domain) {
	const none = -1
	current, other, total := int32(none), int32(none), 0
	condition := int32(none)
	consider := func(guard, value int32, holds bool) {
		if holds && current == none {
			current = value
			return
		}
		if !s.of[value].overlaps(want) || guard != none && s.of[guard].hi == 0 {
			return
		}
		weight := 1
		if s.satisfies(value, want) {
			weight = 4
		}
		total += weight
		if s.random.IntN(total) < weight {
			other, condition = value, guard
		}
	}
	link := i
	for ; s.nodes[link].op == term.Ite; link = s.nodes[link].args[2] {
		args := s.nodes[link].args
		consider(args[0], args[1], s.values[args[0]] != 0)
		s.work += 2
	}
	consider(none, link, true)

	if other == none || s.of[current].overlaps(want) && (s.calm || s.oneIn(2)) {
		s.aim(current, want)
		return
	}
	if condition != none {
		s.aim(condition, only(1))
	}
	for link = i; s.nodes[link].op == term.Ite && s.nodes[link].args[0] != condition; link = s.nodes[link].args[2] {
		if guard := s.nodes[link].args[0]; s.values[guard] != 0 {
			s.aim(guard, only(0))
		}
	}
	s.aim(other, want)
}

func (s *search) aimOperands(i int32, want domain) {
	n := &s.nodes[i]
	side := s.random.IntN(2)
	if n.arity == 1 || s.isConst(n.args[1]) {
		side = 0
	} else if s.isConst(n.args[0]) {
		side = 1
	}
	x, y := n.args[side], n.args[1-side]
	if need := s.inverse(i, side, want); !need.empty() && (s.calm || x == y || s.isConst(y) || !s.oneIn(8)) {
		s.aim(x, need)
		if s.satisfies(i, want) || s.oneIn(2) {
			return
		}
	} else if x == y || s.isConst(y) {
		return
	} else if need := s.inverse(i, 1-side, want); !need.empty() && !s.oneIn(8) {
		s.aim(y, need)
		return
	} else {
		// Neither operand can do it alone. Move one to where the other may finish.
		if s.of[x].width() < s.of[y].width() && !s.oneIn(4) {
			side, x, y = 1-side, y, x
		}
		room := s.preimage(n, side, s.of[x], s.of[y], want)
		if s.satisfies(x, room) {
			calm := s.calm
			s.calm = false
			room = exactly(s.nodes[x].sort, s.pick(x, room))
			s.calm = calm
		}
		s.aim(x, room)
	}
	if x != y && !s.isConst(y) && !s.satisfies(i, want) {
		s.aim(y, s.inverse(i, 1-side, want))
	}
}

// inverse returns values for the operand on the given side that give node i a
// wanted value, while the other operand keeps its own. It may miss some.
func (s *search) inverse(i int32, side int, want domain) domain {
	n := &s.nodes[i]
	x, y := n.args[side], n.args[1-side]
	room, other := s.of[x], exactly(s.nodes[y].sort, s.values[y])
	switch {
	case n.op == term.FromBits:
		return only(int64(n.from.Canonical(s.pick(i, want))))
	case n.op == term.Rem && side == 0 && n.sort.IsFloat():
		dividend := n.sort.Decode(s.pick(i, want))
		if s.oneIn(2) {
			dividend += n.sort.Decode(s.values[x]) - n.sort.Decode(s.values[i])
		}
		return room.meet(exactly(n.sort, n.sort.Encode(dividend)))
	case n.op == term.Mul && n.sort.IsInteger(), n.op == term.Shl && side == 0:
		// Prefer a product that does not overflow.
		if s.calm || !s.oneIn(8) {
			if need := s.inverseNear(n, side, room.meet(s.withoutOverflow(n, side)), other, want); !need.empty() {
				return need
			}
		}
	}
	if n.sort.IsInteger() && n.from.IsInteger() {
		if need, ok := s.inverseModular(i, side, want); ok {
			return need.meet(room)
		}
	}
	return s.inverseNear(n, side, room, other, want)
}

// inverseNear inverts an operator that is monotone on each side of the operand's present value. The present value is known
// not to give the wanted result.
func (s *search) inverseNear(n *node, side int, room, other, want domain) domain {
	x := n.args[side]
	rank := rankOf(s.nodes[x].sort, s.values[x])
	parts := [...]domain{room.above(rank), room.below(rank), {lo: 1, nan: room.nan}}
	if s.oneIn(2) {
		parts[0], parts[1] = parts[1], parts[0]
	}
	if !s.calm && s.oneIn(8) {
		parts[0], parts[2] = parts[2], parts[0]
	}
	for _, part := range parts {
		if need := s.preimage(n, side, part, other, want); !need.empty() {
			return need
		}
	}
	return nothing()
}

func (s *search) withoutOverflow(n *node, side int) domain {
	limit, y := n.sort.Bounds().Hi, int64(s.values[n.args[1-side]])
	switch {
	case n.op == term.Shl:
		limit >>= y
	case n.args[0] == n.args[1]:
		limit = bisect(0, 1<<32, func(root int64) bool { return root <= limit/root })
	case y != 0:
		limit /= y
	}
	limit = max(limit, -limit)
	return domain{lo: -limit, hi: limit}
}

// inverseModular inverts the integer operators that wrap around or work on
// bits. It keeps the operand's bits that the result does not show, because other
// conjuncts may depend on them. It reports false for other operators.
func (s *search) inverseModular(i int32, side int, want domain) (domain, bool) {
	n := &s.nodes[i]
	room := s.of[n.args[side]]
	x, y := int64(s.values[n.args[side]]), int64(s.values[n.args[1-side]])
	z := int64(s.pick(i, want))
	// replace puts z in the bits of x that the mask selects.
	replace := func(z, mask int64) (domain, bool) {
		rests := [...]int64{x, 0, -1, room.lo, room.hi, s.anyRank(room)}
		if !s.calm && s.oneIn(4) {
			rests[0] = int64(s.nudge(n.from, uint64(x)))
		}
		for _, rest := range rests {
			if v := int64(n.from.Canonical(uint64(rest&^mask | z&mask))); v != x && room.interval().Has(v) {
				return only(v), true
			}
		}
		return nothing(), true
	}
	low := func(count int) int64 { return 1<<count - 1 }
	width := n.sort.Width()
	switch {
	case n.op == term.Add || n.op == term.Sub:
		return translate(n, side, y, z, want), true
	case n.op == term.Xor:
		return only(z ^ y), true
	case n.op == term.And:
		if !want.interval().Has(z & y) {
			z = s.someBits(y, want)
		}
		return replace(z, y)
	case n.op == term.Or:
		return replace(z, ^y)
	case n.op == term.Convert && !n.sort.Bounds().Includes(room.interval()):
		return replace(z, low(width))
	case n.op == term.Mul && y != 0:
		twos := bits.TrailingZeros64(uint64(y))
		if z&low(twos) != 0 && want.fixed() {
			return nothing(), true
		}
		// An operand that was masked has no high bits to set. Its user is
		// likely to mask them too.
		return replace(z>>twos*oddInverse(y>>twos), low(width-twos)&int64(s.shapes[n.args[side]].bits))
	case side == 1:
	case n.op == term.Shl:
		return replace(z>>y, low(width-int(y)))
	case n.op == term.UShr, n.op == term.Shr && want.fixed():
		return replace(z<<y, ^low(int(y)))
	case n.op == term.Rem && y != 0:
		return s.dividend(x, max(y, -y), z, room), true
	}
	return nothing(), false
}

// someBits returns a wanted value that has only bits of the mask, if it finds one.
func (s *search) someBits(mask int64, want domain) int64 {
	for rest := mask; rest != 0; rest &= rest - 1 {
		if bit := rest & -rest; want.interval().Has(bit) && (s.calm || s.oneIn(2)) {
			return bit
		}
	}
	return s.anyRank(want) & mask
}

// translate inverts a sum or a difference for all the wanted values around z
// that it reaches without wrapping once more.
func translate(n *node, side int, y, z int64, want domain) domain {
	x, _ := soleInverse(n, side, y, z)
	down, up := gap(want.lo, z), gap(z, want.hi)
	if n.op == term.Sub && side == 1 {
		down, up = up, down
	}
	all := n.sort.Bounds()
	return domain{lo: x - int64(min(down, gap(all.Lo, x))), hi: x + int64(min(up, gap(x, all.Hi)))}
}

// dividend returns a value near x that leaves the given remainder.
func (s *search) dividend(x, divisor, remainder int64, room domain) domain {
	if remainder > 0 {
		room = room.above(0)
	} else if remainder < 0 {
		room = room.below(0)
	}
	if room.empty() {
		return room
	}
	if !s.calm && s.oneIn(2) {
		x += divisor * (s.random.Int64N(17) - 8)
	}
	x = room.interval().Clamp(x)
	base := x - x%divisor + remainder
	for _, v := range [...]int64{base, base + divisor, base - divisor} {
		if room.interval().Has(v) {
			return only(v)
		}
	}
	return nothing()
}
