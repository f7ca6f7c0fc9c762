package solve

import (
	"math/bits"
	"slices"

	"clew/internal/logic/term"
)

// A congruence says that a weighted sum of atoms and a constant is 0, modulo a
// number. An atom is a variable or any other node that is not linear.
type congruence struct {
	modulus  modulus
	weights  []uint64 // by atom; missing ones are 0
	constant uint64
}

// A modulus does arithmetic on residues. Zero stands for 2^64.
type modulus uint64

func (m modulus) residue(v int64) uint64 {
	if m.isPowerOfTwo() {
		return uint64(v) & uint64(m-1)
	}
	r := v % int64(m)
	return uint64(r + r>>63&int64(m))
}

func (m modulus) isPowerOfTwo() bool { return m&(m-1) == 0 }

func (m modulus) divides(n modulus) bool {
	if m == 0 || n == 0 {
		return n == 0 && m.isPowerOfTwo()
	}
	return n%m == 0
}

// addProduct returns sum + residue*factor.
func (m modulus) addProduct(sum, residue uint64, factor int64) uint64 {
	if m.isPowerOfTwo() {
		return m.residue(int64(sum) + int64(residue)*factor)
	}
	hi, lo := bits.Mul64(residue, m.residue(factor))
	return (sum + bits.Rem64(hi, lo, uint64(m))) % uint64(m)
}

func wrapOf(sort term.Sort) modulus { return 1 << sort.Width() }

const maxAtoms = 48

// A linearSystem is the equalities of a query, read as congruences: Java's
// integers wrap around, and masks and remainders only change the modulus. That
// covers linear systems, Chinese remainders, and polynomial hashes and checksums.
type linearSystem struct {
	*search
	atoms       []int32
	congruences []congruence
	factors     []uint64 // by node: its weight in the congruence being read
}

// solveLinear finds the lattice of solutions to the equalities, and looks in it
// for a point that meets the other conjuncts too.
func solveLinear(s *search) Status {
	l := linearSystem{search: s}
	defer s.retract(len(s.history))
	certain := !l.unmix()
	l.collect()
	if len(l.congruences) == 0 || len(l.atoms) > maxAtoms {
		return Unknown
	}
	solutions := newLattice(&s.meter, l.scales())
	for _, c := range l.congruences {
		// A modulus that is not a power of two is read as if nothing overflowed,
		// so it can suggest a model but not refute one.
		certain = certain && c.modulus.isPowerOfTwo()
		if s.spent() {
			return Unknown
		}
		if !solutions.impose(c) {
			if certain {
				return Unsat
			}
			return Unknown
		}
	}
	if len(l.atoms) == 0 {
		return Unknown
	}
	solutions.reduce()
	const attempts = 64
	for attempt := range attempts {
		s.begin()
		solutions.approach(l.target(attempt))
		if l.tryPoint(solutions) {
			return Sat
		}
		if s.spent() {
			break
		}
	}
	return Unknown
}

// unmix passes known results down through the mixing steps of a hash, to the sum
// that it starts with. That is a guess, since a step may have other inverses;
// unmix reports whether it made one.
func (l *linearSystem) unmix() (guessed bool) {
	for i := int32(len(l.nodes)) - 1; i >= 0 && !l.spent(); i-- {
		source := l.shapes[i].source
		if l.nodes[i].op != term.Xor || !l.of[i].fixed() || !l.mixesOneSource(i) || l.of[source].fixed() {
			continue
		}
		if need, ok := l.invertMix(i, uint64(l.of[i].lo)); ok {
			guessed = true
			if mark := len(l.history); !l.assume(source, need) {
				l.retract(mark)
			}
		}
	}
	return guessed
}

func (l *linearSystem) collect() {
	for i := range l.nodes {
		n := &l.nodes[i]
		if !l.of[i].fixed() || !n.from.IsInteger() || n.op == term.Ite || len(l.atoms) > maxAtoms || l.spent() {
			continue
		}
		x, y := n.args[0], n.args[1]
		if n.op == term.Eq && l.of[i].lo == 1 && !(l.of[x].fixed() && l.of[y].fixed()) {
			m := l.naturalModulus(x)
			if other := l.naturalModulus(y); m == wrapOf(n.from) {
				m = other
			}
			l.read(congruence{modulus: m}, x, y)
		} else if m := l.naturalModulus(int32(i)); n.sort.IsInteger() && !(l.of[x].fixed() && l.of[y].fixed()) {
			if _, ok := l.slopes(n, m); ok {
				l.read(congruence{modulus: m, constant: m.addProduct(0, m.residue(l.of[i].lo), -1)}, int32(i), -1)
			}
		}
	}
	l.collectWindows()
}

// collectWindows reads a linear node that must lie in a narrow window as equal
// to an atom with that domain: the node itself.
func (l *linearSystem) collectWindows() {
	const narrowness, enoughAtoms = 64, 16
	for i := int32(len(l.nodes)) - 1; i >= 0 && len(l.atoms) < enoughAtoms && !l.spent(); i-- {
		n, m := &l.nodes[i], l.naturalModulus(i)
		if _, ok := l.slopes(n, m); !ok || !n.sort.IsInteger() || l.of[i].fixed() ||
			l.of[i].width() >= l.image(n, l.of[n.args[0]], l.of[n.args[1]]).width()/narrowness {
			continue
		}
		l.read(congruence{modulus: m}, i, -1)
		l.setWeight(&l.congruences[len(l.congruences)-1], i, m.residue(-1))
	}
}

// naturalModulus returns the modulus that node i reduces its operand by.
func (l *linearSystem) naturalModulus(i int32) modulus {
	n := &l.nodes[i]
	switch y := l.of[n.args[1]]; {
	case n.op == term.Rem && y.fixed() && y.lo > 0:
		return modulus(y.lo)
	case n.op == term.And && y.fixed() && isLowMask(y.lo):
		return modulus(y.lo) + 1
	case n.op == term.Convert && n.from.IsInteger() && n.sort.Width() > n.from.Width():
		return l.naturalModulus(n.args[0])
	}
	return wrapOf(n.sort)
}

// slopes returns a and b such that the node is a*x + b*y modulo m, if there are any.
func (l *linearSystem) slopes(n *node, m modulus) ([2]int64, bool) {
	if n.arity == 0 || n.op == term.Ite || !n.from.IsInteger() {
		return [2]int64{}, false
	}
	x, y := l.of[n.args[0]], l.of[n.args[1]]
	switch {
	case l.joinsFields(n):
		return [2]int64{1, 1}, true
	case n.op == term.Convert:
		return [2]int64{1, 0}, m.divides(wrapOf(n.sort)) || n.sort.Bounds().Includes(x.interval())
	case n.op == term.Rem:
		return [2]int64{1, 0}, y.fixed() && y.lo > 0 && m.divides(modulus(y.lo))
	case n.op == term.And:
		return [2]int64{1, 0}, y.fixed() && isLowMask(y.lo) && m.divides(modulus(y.lo)+1)
	case m.isPowerOfTwo() && !m.divides(wrapOf(n.sort)):
	case n.op == term.Add:
		return [2]int64{1, 1}, true
	case n.op == term.Sub:
		return [2]int64{1, -1}, true
	case n.op == term.Neg:
		return [2]int64{-1, 0}, true
	case n.op == term.Shl && y.fixed():
		return [2]int64{1 << y.lo, 0}, true
	case n.op == term.Mul && y.fixed():
		return [2]int64{y.lo, 0}, true
	case n.op == term.Mul && x.fixed():
		return [2]int64{0, x.lo}, true
	}
	return [2]int64{}, false
}

// read adds plus - minus to c and records it. Minus is -1 if there is none; then
// plus is taken apart even if it is fixed.
func (l *linearSystem) read(c congruence, plus, minus int32) {
	m, top := c.modulus, max(plus, minus)
	l.factors = zeroed(l.factors, int(top)+1)
	l.factors[plus] = m.residue(1)
	if minus >= 0 {
		l.factors[minus] = m.residue(-1)
	}
	l.work += int(top) / 4
	for i := top; i >= 0; i-- {
		factor := l.factors[i]
		if factor == 0 {
			continue
		}
		l.work += 2
		if l.of[i].fixed() && (i != plus || minus >= 0) {
			c.constant = m.addProduct(c.constant, factor, l.of[i].lo)
		} else if slopes, ok := l.slopes(&l.nodes[i], m); ok {
			for side, arg := range l.nodes[i].operands() {
				l.factors[arg] = m.addProduct(l.factors[arg], factor, slopes[side])
			}
		} else {
			l.setWeight(&c, i, factor)
		}
	}
	l.congruences = append(l.congruences, c)
}

func (l *linearSystem) setWeight(c *congruence, atom int32, weight uint64) {
	k := slices.Index(l.atoms, atom)
	if k < 0 {
		k, l.atoms = len(l.atoms), append(l.atoms, atom)
	}
	c.weights = append(c.weights, make([]uint64, max(0, k+1-len(c.weights)))...)
	c.weights[k] = weight
}

// roomy returns the width beyond which a domain hardly constrains an atom.
func roomy(sort term.Sort) uint64 {
	if sort == term.Long {
		return 1 << 48
	}
	return 1 << 28
}

// scales makes a step count for more in an atom that has less room.
func (l *linearSystem) scales() []float64 {
	scales := make([]float64, len(l.atoms))
	for k, atom := range l.atoms {
		scales[k] = 1 / float64(min(l.of[atom].width(), roomy(l.nodes[atom].sort)))
	}
	return scales
}

// target returns a point to look near: the hint at first, then the middle of the
// domains, then anywhere in them.
func (l *linearSystem) target(attempt int) []int64 {
	point := make([]int64, len(l.atoms))
	l.calm = attempt == 0
	for k, atom := range l.atoms {
		room := l.of[atom]
		point[k] = int64(l.pick(atom, room))
		if attempt > 0 && room.width() < roomy(l.nodes[atom].sort) {
			point[k] = midpoint(room.lo, room.hi)
			if attempt > 1 {
				point[k] = midpoint(point[k], l.anyRank(room))
			}
		}
	}
	return point
}

// tryPoint gives the atoms the values of the lattice's point, and then repairs
// the other conjuncts, at first by moves that keep the equalities.
func (l *linearSystem) tryPoint(solutions *lattice) bool {
	l.calm = true
	to := slices.Clone(solutions.point)
	move := func() {
		for k, atom := range l.atoms {
			value := l.nodes[atom].sort.Canonical(uint64(to[k]))
			if l.nodes[atom].op == term.Var {
				l.assign(atom, value)
			} else {
				l.aimAt(atom, only(int64(value)))
			}
		}
	}
	move()
	l.within(l.left()/4, func() {
		for improved := true; improved && !l.solved(); {
			improved = false
			for _, direction := range solutions.basis {
				l.commit()
				improved = l.descend(func(steps int64) {
					for k, atom := range l.atoms {
						to[k] = int64(l.values[atom]) + steps*direction[k]
					}
					move()
				}) || improved
			}
		}
	})
	return l.walk(4)
}
