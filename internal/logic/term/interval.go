package term

import (
	"math"
	"math/bits"
)

// An Interval is the integers from Lo to Hi. It is empty if Lo > Hi.
type Interval struct{ Lo, Hi int64 }

// Bounds returns the values of an integer sort or Bool, and the whole of int64
// for floating point.
func (s Sort) Bounds() Interval {
	switch s {
	case Bool:
		return Interval{0, 1}
	case Byte:
		return Interval{math.MinInt8, math.MaxInt8}
	case Short:
		return Interval{math.MinInt16, math.MaxInt16}
	case Char:
		return Interval{0, math.MaxUint16}
	case Int:
		return Interval{math.MinInt32, math.MaxInt32}
	}
	return Interval{math.MinInt64, math.MaxInt64}
}

// Has reports whether v is in x.
func (x Interval) Has(v int64) bool { return x.Lo <= v && v <= x.Hi }

// Includes reports whether all of y is in x.
func (x Interval) Includes(y Interval) bool { return x.Lo <= y.Lo && y.Hi <= x.Hi }

// Hull returns the least interval that includes x and y.
func (x Interval) Hull(y Interval) Interval { return Interval{min(x.Lo, y.Lo), max(x.Hi, y.Hi)} }

// Meet returns the intersection of x and y.
func (x Interval) Meet(y Interval) Interval { return Interval{max(x.Lo, y.Lo), min(x.Hi, y.Hi)} }

// Clamp returns the member of x that is nearest to v.
func (x Interval) Clamp(v int64) int64 { return min(max(v, x.Lo), x.Hi) }

// possibleBits returns a mask of the bits that a member of x may have set.
func (x Interval) possibleBits() int64 {
	if x.Lo < 0 {
		return -1
	}
	return x.spread()
}

// spread returns the least 2^n-1 such that x is within -2^n to 2^n-1.
func (x Interval) spread() int64 {
	return 1<<bits.Len64(uint64(max(x.Hi, ^x.Lo))) - 1
}

// Exact reports whether Add, Sub, Mul or Shl never overflows the sort on
// operands from x and y.
func Exact(op Op, sort Sort, x, y Interval) bool {
	r, ok := unwrapped(op, x, y)
	return ok && sort.Bounds().Includes(r)
}

// unwrapped returns the image of Add, Sub, Mul or Shl on unbounded integers, if
// int64 can hold it. Each takes its extremes at the corners.
func unwrapped(op Op, x, y Interval) (Interval, bool) {
	switch op {
	case Add:
		r := Interval{x.Lo + y.Lo, x.Hi + y.Hi}
		return r, (r.Lo < x.Lo) == (y.Lo < 0) && (r.Hi < x.Hi) == (y.Hi < 0)
	case Sub:
		r := Interval{x.Lo - y.Hi, x.Hi - y.Lo}
		return r, (r.Lo > x.Lo) == (y.Hi < 0) && (r.Hi > x.Hi) == (y.Lo < 0)
	case Shl:
		if y.Lo < 0 || y.Hi > 62 {
			return Interval{}, false
		}
		y = Interval{1 << y.Lo, 1 << y.Hi}
	}
	r := Interval{math.MaxInt64, math.MinInt64}
	for _, u := range [2]int64{x.Lo, x.Hi} {
		for _, v := range [2]int64{y.Lo, y.Hi} {
			hi, lo := bits.Mul64(uint64(u), uint64(v))
			if int64(hi)-u>>63&v-v>>63&u != int64(lo)>>63 {
				return r, false
			}
			r = r.Hull(Interval{int64(lo), int64(lo)})
		}
	}
	return r, true
}

// Image returns an interval that holds every result of an integer operator on
// operands from x and y. The sort is the result's; unary operators ignore y.
func Image(op Op, sort Sort, x, y Interval) Interval {
	all := sort.Bounds()
	r := all
	switch op {
	case Add, Sub, Mul, Shl:
		if exact, ok := unwrapped(op, x, y); ok {
			r = exact
		}
	case Neg:
		return Image(Sub, sort, Interval{}, x)
	case Abs:
		if x.Lo > all.Lo {
			r = Interval{max(x.Lo, -x.Hi, 0), max(x.Hi, -x.Lo)}
		}
	case Div:
		r = quotients(x, y, all)
	case Rem:
		r = remainders(x, y)
	case And, Or, Xor:
		r = bitwiseImage(op, x, y)
	case Shr, UShr:
		r = shiftImage(op, sort, x, y)
	case Min:
		r = Interval{min(x.Lo, y.Lo), min(x.Hi, y.Hi)}
	case Max:
		r = Interval{max(x.Lo, y.Lo), max(x.Hi, y.Hi)}
	case Convert:
		r = x
	}
	if !all.Includes(r) {
		return all
	}
	return r
}

func quotients(x, y, all Interval) Interval {
	switch {
	case x.Lo == all.Lo && y.Has(-1):
		return all
	case y.Has(0):
		m := max(x.Hi, -x.Lo, 1)
		return Interval{min(-m, x.Lo), m}
	}
	a, b, c, d := x.Lo/y.Lo, x.Lo/y.Hi, x.Hi/y.Lo, x.Hi/y.Hi
	return Interval{min(a, b, c, d), max(a, b, c, d)}
}

func remainders(x, y Interval) Interval {
	r := x.Hull(Interval{})
	if y.Has(0) {
		return r
	}
	if d := y.Lo; d == y.Hi && d != -1 && x.Lo/d == x.Hi/d {
		return Interval{x.Lo % d, x.Hi % d}
	}
	m := ^y.Lo
	if y.Lo > 0 {
		m = y.Hi - 1
	}
	return r.Meet(Interval{-m, m})
}

func bitwiseImage(op Op, x, y Interval) Interval {
	m := x.Hull(y).spread()
	switch {
	case op == And && x.Lo >= 0 && y.Lo >= 0:
		return Interval{0, min(x.Hi, y.Hi)}
	case op == And && x.Lo >= 0:
		return Interval{0, x.Hi}
	case op == And && y.Lo >= 0:
		return Interval{0, y.Hi}
	case op == Or && x.Lo >= 0 && y.Lo >= 0:
		return Interval{max(x.Lo, y.Lo), m}
	case op == Or && (x.Hi < 0 || y.Hi < 0):
		return Interval{^m, -1}
	case x.Lo >= 0 && y.Lo >= 0:
		return Interval{0, m}
	}
	return Interval{^m, m}
}

func shiftImage(op Op, sort Sort, x, y Interval) Interval {
	switch {
	case y.Lo < 0 || y.Hi >= int64(sort.Width()):
		return sort.Bounds()
	case op == Shr || x.Lo >= 0:
		return Interval{min(x.Lo>>y.Lo, x.Lo>>y.Hi), max(x.Hi>>y.Lo, x.Hi>>y.Hi)}
	case y.Lo == 0:
		return sort.Bounds()
	case x.Hi < 0:
		shifted := func(v, n int64) int64 { return int64(Apply(UShr, sort, sort, uint64(v), uint64(n))) }
		return Interval{shifted(x.Lo, y.Hi), shifted(x.Hi, y.Lo)}
	}
	return Interval{0, sort.Bounds().Hi >> (y.Lo - 1)}
}
