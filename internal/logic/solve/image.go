package solve

import (
	"math"

	"clew/internal/logic/term"
)

// image returns a domain that holds every result of node n, which is not an
// Ite, on operands from x and y.
func (p *program) image(n *node, x, y domain) domain {
	p.work += 2
	switch {
	case x.empty() || y.empty():
		return nothing()
	case x.fixed() && y.fixed():
		return exactly(n.sort, term.Apply(n.op, n.sort, n.from, valueAt(n.from, x.lo), valueAt(n.from, y.lo)))
	case n.op == term.Eq || n.op == term.Lt || n.op == term.Le:
		return comparisonImage(n, x, y)
	case n.from == term.Bool:
		return connectiveImage(n.op, x, y)
	case n.op == term.FromBits:
		return everything(n.sort)
	case n.op == term.Rem && n.sort.IsFloat():
		return floatRemainders(x, y)
	case n.from.IsFloat() || n.sort.IsFloat():
		return p.cornerImage(n, x, y)
	}
	return integerImage(n, x, y)
}

func connectiveImage(op term.Op, x, y domain) domain {
	switch op {
	case term.And:
		return domain{lo: x.lo & y.lo, hi: x.hi & y.hi}
	case term.Or:
		return domain{lo: x.lo | y.lo, hi: x.hi | y.hi}
	}
	return everything(term.Bool)
}

func comparisonImage(n *node, x, y domain) domain {
	canHold, canFail := false, x.nan || y.nan
	if x.hasNumbers() && y.hasNumbers() {
		x, y := merged(n.from, x), merged(n.from, y)
		switch n.op {
		case term.Eq:
			canHold, canFail = x.overlaps(y), canFail || !x.fixed() || x != y
		case term.Lt:
			canHold, canFail = x.lo < y.hi, canFail || x.hi >= y.lo
		default:
			canHold, canFail = x.lo <= y.hi, canFail || x.hi > y.lo
		}
	}
	switch {
	case !canHold:
		return only(0)
	case !canFail:
		return only(1)
	}
	return everything(term.Bool)
}

// merged renumbers the numbers of d so that the two zeros have one rank.
func merged(sort term.Sort, d domain) domain {
	if !sort.IsFloat() {
		return d
	}
	return domain{lo: d.lo - d.lo>>63, hi: d.hi - d.hi>>63}
}

// integerImage sharpens term.Image where narrow operands allow it.
func integerImage(n *node, x, y domain) domain {
	at := func(a, b int64) int64 { return int64(term.Apply(n.op, n.sort, n.from, uint64(a), uint64(b))) }
	// An operator that counts up with x, but wraps around, keeps a short run of
	// values together unless the wrap falls inside it.
	run := nothing()
	half := uint64(n.sort.Bounds().Hi) / 2
	switch {
	case n.op == term.Convert && x.width() <= half,
		n.op == term.Add && x.width() <= half && y.width() <= half,
		n.op == term.And && y.fixed() && isLowMask(y.lo) && x.width() <= uint64(y.lo):
		run = domain{lo: at(x.lo, y.lo), hi: at(x.hi, y.hi)}
	case n.op == term.Sub && x.width() <= half && y.width() <= half:
		run = domain{lo: at(x.lo, y.hi), hi: at(x.hi, y.lo)}
	case n.op == term.Mul && n.args[0] == n.args[1] && term.Exact(term.Mul, n.sort, x.interval(), x.interval()):
		size := term.Image(term.Abs, n.sort, x.interval(), x.interval())
		run = domain{lo: size.Lo * size.Lo, hi: size.Hi * size.Hi}
	}
	if run.hasNumbers() {
		return run
	}
	return between(term.Image(n.op, n.sort, x.interval(), y.interval()))
}

func isLowMask(c int64) bool { return c > 0 && c&(c+1) == 0 }

// cornerImage bounds a floating-point operator. While the signs of its operands
// stay the same it is monotone, rounding included, and it makes a NaN only at a
// zero or an infinity. So its extremes are at the corners of each quadrant.
func (p *program) cornerImage(n *node, x, y domain) domain {
	var xs, ys [5]uint64
	result := nothing()
	for _, a := range corners(xs[:0], n.from, x) {
		others := append(ys[:0], a)
		if n.args[0] != n.args[1] {
			others = corners(ys[:0], n.from, y)
		}
		for _, b := range others {
			result = result.hull(exactly(n.sort, term.Apply(n.op, n.sort, n.from, a, b)))
		}
		p.work += 2 * len(others)
	}
	if n.arity == 2 && n.args[0] == n.args[1] && (n.op == term.Sub || n.op == term.Div) {
		// x-x and x/x are NaN at the corners and nowhere else.
		return result.hull(exactly(n.sort, n.sort.Encode(0))).hull(exactly(n.sort, n.sort.Encode(1)))
	}
	return result
}

func corners(list []uint64, sort term.Sort, d domain) []uint64 {
	if d.nan {
		list = append(list, sort.Encode(math.NaN()))
	}
	if d.hasNumbers() {
		list = append(list, valueAt(sort, d.lo))
	}
	if d.lo < d.hi {
		list = append(list, valueAt(sort, d.hi))
	}
	if d.lo < 0 && d.hi >= 0 {
		list = append(list, valueAt(sort, -1), 0)
	}
	return list
}

// floatRemainders uses that x%y has the sign of x, and is no larger than x or y.
func floatRemainders(x, y domain) domain {
	size := max(y.hi, ^y.lo)
	result := domain{^size, size, true}
	if x.lo >= 0 {
		result.lo = 0
	} else if x.hi < 0 {
		result.hi = -1
	}
	return result.meet(domain{min(x.lo, -1), max(x.hi, 0), true})
}

// preimage narrows x, the domain of the operand on the given side (0 or 1) of
// node n, to the values that may give a result in z when the other operand is in y.
func (p *program) preimage(n *node, side int, x, y, z domain) domain {
	if x.empty() || y.empty() {
		return nothing()
	}
	if z.fixed() && (n.op == term.Eq || n.op == term.Lt || n.op == term.Le) {
		return comparisonPreimage(n, side, x, y, z.lo != 0)
	}
	if z.fixed() && y.fixed() && n.sort.IsInteger() && n.args[0] != n.args[1] {
		if value, ok := soleInverse(n, side, y.lo, z.lo); ok {
			return x.meet(only(value))
		}
	}
	if n.op == term.UShr && side == 0 && x.lo < 0 && x.hi >= 0 && n.args[0] != n.args[1] {
		// It is monotone only on each side of zero.
		return p.preimage(n, side, x.below(0), y, z).hull(p.preimage(n, side, x.above(-1), y, z))
	}
	excluded := func(part domain) bool {
		switch {
		case n.args[0] == n.args[1]:
			return !p.image(n, part, part).overlaps(z)
		case side == 0:
			return !p.image(n, part, y).overlaps(z)
		}
		return !p.image(n, y, part).overlaps(z)
	}
	// Shave off each end the longest run whose image misses z.
	x.nan = x.nan && !excluded(domain{lo: 1, nan: true})
	if x.hasNumbers() && excluded(only(x.lo)) {
		if excluded(x.numbers()) {
			return domain{lo: 1, nan: x.nan}
		}
		x.lo = 1 + bisect(x.lo, x.hi, func(end int64) bool { return excluded(domain{lo: x.lo, hi: end}) })
	}
	if x.hasNumbers() && excluded(only(x.hi)) {
		if excluded(x.numbers()) {
			return domain{lo: 1, nan: x.nan}
		}
		x.hi = bisect(x.hi, x.lo, func(end int64) bool { return excluded(domain{lo: end, hi: x.hi}) }) - 1
	}
	return x
}

// soleInverse returns the only operand that gives z, if the integer operator is
// a bijection once its other operand is y.
func soleInverse(n *node, side int, y, z int64) (int64, bool) {
	switch {
	case n.op == term.Add:
		z -= y
	case n.op == term.Sub && side == 0:
		z += y
	case n.op == term.Sub:
		z = y - z
	case n.op == term.Xor:
		z ^= y
	case n.op == term.Mul && y&1 == 1:
		z *= oddInverse(y)
	default:
		return 0, false
	}
	return int64(n.sort.Canonical(uint64(z))), true
}

// oddInverse returns the inverse of an odd number modulo 2^64. Each of Newton's
// steps doubles the number of correct bits, which starts at three.
func oddInverse(c int64) int64 {
	inverse := c
	for range 5 {
		inverse *= 2 - c*inverse
	}
	return inverse
}

func comparisonPreimage(n *node, side int, x, y domain, holds bool) domain {
	if !holds && y.nan {
		return x
	}
	result := nothing()
	if y.hasNumbers() {
		// Ranks below lowest.lo are less than every y; those from highest.lo up are less than none.
		lowest, highest := only(y.lo).withBothZeros(n.from), only(y.hi).withBothZeros(n.from)
		strict, isLesser := (n.op == term.Lt) == holds, (side == 0) == holds
		switch {
		case n.op == term.Eq && holds:
			result = x.meet(domain{lo: lowest.lo, hi: highest.hi})
		case n.op == term.Eq && lowest == highest:
			result = x.below(lowest.lo).hull(x.above(lowest.hi))
		case n.op == term.Eq:
			result = x
		case isLesser && strict:
			result = x.below(highest.lo)
		case isLesser:
			result = x.meet(domain{lo: math.MinInt64, hi: highest.hi})
		case strict:
			result = x.above(lowest.hi)
		default:
			result = x.meet(domain{lo: lowest.lo, hi: math.MaxInt64})
		}
	}
	result.nan = x.nan && !holds
	return result
}
