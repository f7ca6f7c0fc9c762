package solve

import "clew/internal/logic/term"

// A shape is what the search knows about a node's structure.
type shape struct {
	// bits has the bits that the node's value may have set.
	bits uint64
	// source is the nearest node through which all the node's inputs pass, or
	// -1: for x ^ (x >>> 33) it is x.
	source int32
}

func (s *search) findShapes() {
	s.shapes = zeroed(s.shapes, len(s.nodes))
	for i := range s.nodes {
		n := &s.nodes[i]
		s.shapes[i] = shape{bits: ^uint64(0), source: -1}
		if n.sort.IsInteger() {
			s.shapes[i].bits = s.possibleBits(int32(i))
			if n.from.IsInteger() {
				s.shapes[i].source = s.commonSource(n.args[0], n.args[1])
			}
		}
	}
}

func (s *search) possibleBits(i int32) uint64 {
	n := &s.nodes[i]
	if n.op == term.Const {
		return s.values[i]
	}
	mask := ^uint64(0)
	if lo, hi := s.terms[i].Range(); lo >= 0 {
		mask = spread(hi)
	}
	x, y := s.shapes[n.args[0]].bits, s.shapes[n.args[1]].bits
	switch {
	case n.op == term.And:
		return mask & x & y
	case n.op == term.Or || n.op == term.Xor || n.op == term.Add && x&y == 0:
		return mask & (x | y)
	case (n.op == term.Shl || n.op == term.Shr || n.op == term.UShr) && s.isConst(n.args[1]),
		n.op == term.Convert && n.from.IsInteger():
		return mask & term.Apply(n.op, n.sort, n.from, x, y)
	}
	return mask
}

// spread returns v, which is not negative, with every bit below its highest set.
func spread(v int64) uint64 {
	for shift := 1; shift < 64; shift *= 2 {
		v |= v >> shift
	}
	return uint64(v)
}

func (s *search) commonSource(x, y int32) int32 {
	switch {
	case s.isConst(y):
		return x
	case s.isConst(x):
		return y
	}
	const maxHops = 32
	for range maxHops {
		if x == y || x < 0 || y < 0 {
			return min(x, y)
		}
		x, y = min(x, y), s.shapes[max(x, y)].source
	}
	return -1
}

// joinsFields reports whether the node combines operands that share no bit.
func (s *search) joinsFields(n *node) bool {
	return (n.op == term.Or || n.op == term.Xor || n.op == term.Add) &&
		s.shapes[n.args[0]].bits&s.shapes[n.args[1]].bits == 0
}

// aimFields gives each field of a packed value its part of a wanted value.
func (s *search) aimFields(i int32, want domain) bool {
	n := &s.nodes[i]
	if !s.joinsFields(n) || s.isConst(n.args[1]) || s.shapes[i].source >= 0 && s.oneIn(2) {
		return false
	}
	z := s.pick(i, want)
	for _, arg := range n.operands() {
		s.aim(arg, only(int64(z&s.shapes[arg].bits)))
	}
	return true
}

// mixesOneSource reports whether both operands of node i come from one source,
// as in the steps of hashes and random number generators.
func (s *search) mixesOneSource(i int32) bool {
	n, source := &s.nodes[i], s.shapes[i].source
	return source >= 0 && n.arity == 2 && !s.isConst(n.args[0]) && !s.isConst(n.args[1]) &&
		s.nodes[source].sort == n.sort && n.op != term.Mul
}

func (s *search) aimThrough(i int32, want domain) bool {
	if !s.mixesOneSource(i) || !want.fixed() && !s.oneIn(4) {
		return false
	}
	need, ok := s.invertMix(i, s.pick(i, want))
	if ok {
		s.aim(s.shapes[i].source, need)
	}
	return ok
}

// invertMix looks for a value of the source that gives node i the value z. It
// treats the nodes between as a black box.
func (s *search) invertMix(i int32, z uint64) (domain, bool) {
	sort, source := s.nodes[i].sort, s.shapes[i].source
	s.scratch = s.cone(s.scratch[:0], i, source)
	original := s.values[source]
	// miss returns the bits in which the result differs from z.
	miss := func(x uint64) uint64 {
		s.values[source] = sort.Canonical(x)
		for _, j := range s.scratch {
			s.values[j] = s.evaluate(j)
		}
		s.work += len(s.scratch)
		return s.values[i] ^ z
	}
	x, ok := findZero(miss, original, sort.Width())
	miss(original)
	return exactly(sort, sort.Canonical(x)), ok
}

// findZero looks for a zero of f, near x. It succeeds if each bit of f depends
// only on the same and lower bits (sums, products, left shifts), or only on the
// same and higher bits, or if f is affine over GF(2) (rotations, any xor-shifts).
func findZero(f func(uint64) uint64, x uint64, width int) (uint64, bool) {
	for _, flip := range [...]int{width - 1, 0} {
		y, miss := x, f(x)
		for k := range width {
			if bit := uint64(1) << (k ^ flip); miss&bit != 0 {
				y ^= bit
				miss = f(y)
				if miss&bit != 0 {
					break
				}
			}
		}
		if miss == 0 {
			return y, true
		}
	}
	system, miss := xorSystem{words: 1}, f(x)
	for k := range width {
		system.add([]uint64{f(x^1<<k) ^ miss, 1 << k})
	}
	solution := []uint64{miss, 0}
	system.reduce(solution)
	x ^= solution[1]
	return x, f(x) == 0
}
