package solve

import (
	"math"

	"clew/internal/logic/term"
)

// A domain is a set of values: an interval of ranks, and perhaps NaN.
//
// An integer is its own rank. The floating-point numbers are ranked in order,
// with -0 at -1 and +0 at 0, so that neighbours are one ulp apart and the same
// bisection serves every sort.
type domain struct {
	lo, hi int64
	nan    bool
}

func nothing() domain { return domain{lo: 1} }

func only(rank int64) domain { return domain{lo: rank, hi: rank} }

func between(x term.Interval) domain { return domain{lo: x.Lo, hi: x.Hi} }

func (d domain) interval() term.Interval { return term.Interval{Lo: d.lo, Hi: d.hi} }

func everything(sort term.Sort) domain {
	if sort.IsFloat() {
		infinity := int64(sort.Encode(math.Inf(1)))
		return domain{^infinity, infinity, true}
	}
	return between(sort.Bounds())
}

// rankOf returns a value's rank. NaN comes just out of range.
func rankOf(sort term.Sort, value uint64) int64 {
	switch {
	case sort == term.Float && int32(value) < 0:
		return ^int64(value & math.MaxInt32)
	case sort == term.Double && int64(value) < 0:
		return ^int64(value & math.MaxInt64)
	}
	return int64(value)
}

func valueAt(sort term.Sort, rank int64) uint64 {
	if sort.IsFloat() && rank < 0 {
		return uint64(^rank) | 1<<(sort.Width()-1)
	}
	return uint64(rank)
}

func isNaN(sort term.Sort, value uint64) bool {
	return sort.IsFloat() && math.IsNaN(sort.Decode(value))
}

// exactly returns the domain of one value.
func exactly(sort term.Sort, value uint64) domain {
	if isNaN(sort, value) {
		return domain{lo: 1, nan: true}
	}
	return only(rankOf(sort, value))
}

func (d domain) hasNumbers() bool { return d.lo <= d.hi }

func (d domain) empty() bool { return d.lo > d.hi && !d.nan }

// fixed reports whether d holds one number and nothing else.
func (d domain) fixed() bool { return d.lo == d.hi && !d.nan }

func (d domain) numbers() domain { return domain{lo: d.lo, hi: d.hi} }

// width returns the number of values less one, for a domain that is not empty.
func (d domain) width() uint64 {
	switch {
	case !d.hasNumbers():
		return 0
	case d.nan:
		return gap(d.lo, d.hi) + 1
	}
	return gap(d.lo, d.hi)
}

func (d domain) has(sort term.Sort, value uint64) bool { return d.overlaps(exactly(sort, value)) }

func (d domain) overlaps(e domain) bool { return !d.meet(e).empty() }

func (d domain) meet(e domain) domain {
	m := domain{max(d.lo, e.lo), min(d.hi, e.hi), d.nan && e.nan}
	if m.lo > m.hi {
		m.lo, m.hi = 1, 0
	}
	return m
}

func (d domain) hull(e domain) domain {
	switch {
	case !d.hasNumbers():
		d.lo, d.hi = e.lo, e.hi
	case e.hasNumbers():
		d.lo, d.hi = min(d.lo, e.lo), max(d.hi, e.hi)
	}
	d.nan = d.nan || e.nan
	return d
}

// below returns the numbers of d that rank below the given rank.
func (d domain) below(rank int64) domain {
	if rank == math.MinInt64 {
		return nothing()
	}
	return d.meet(domain{lo: math.MinInt64, hi: rank - 1})
}

// above returns the numbers of d that rank above the given rank.
func (d domain) above(rank int64) domain {
	if rank == math.MaxInt64 {
		return nothing()
	}
	return d.meet(domain{lo: rank + 1, hi: math.MaxInt64})
}

// nearest returns the member of d, which is not empty, that is nearest to the value.
func (d domain) nearest(sort term.Sort, value uint64) uint64 {
	if !d.hasNumbers() || d.nan && isNaN(sort, value) {
		return sort.Encode(math.NaN())
	}
	if isNaN(sort, value) {
		value = 0
	}
	return valueAt(sort, d.interval().Clamp(rankOf(sort, value)))
}

// withBothZeros widens a floating-point domain to the numbers that equal one of its own.
func (d domain) withBothZeros(sort term.Sort) domain {
	if sort.IsFloat() && d.lo <= 0 && d.hi >= -1 && d.hasNumbers() {
		return d.hull(domain{lo: -1})
	}
	return d
}
