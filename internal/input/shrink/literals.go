package shrink

import (
	"math"
	"slices"
	"strconv"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// Number offers ever simpler values for a primitive that is no part of an input. try says whether it has taken one.
func Number(primitive byte, bits uint64, try func(uint64) bool) {
	shrinkScalar(&input.Bounds{}, primitive, bits, try)
}

// Text is Number for a string.
func Text(text []uint16, try func([]uint16) bool) {
	take := func(simpler []uint16) bool {
		ok := try(simpler)
		if ok {
			text = simpler
		}
		return ok
	}
	shorten(text, take)
	for i, c := range text {
		shrinkChar(uint64(c), func(c uint64) bool { return take(input.Replaced(text, i, uint16(c))) })
	}
}

// shrinkScalar offers simpler values for a primitive, as far as the bounds allow them.
func shrinkScalar(bounds *input.Bounds, primitive byte, bits uint64, try func(uint64) bool) {
	switch sort := vm.SortOf(primitive); {
	case sort == term.Bool:
		if bits != 0 {
			try(0)
		}
	case sort == term.Char:
		shrinkChar(bits, try)
	case sort.IsFloat():
		shrinkFloat(sort, sort.Decode(bits), func(x float64) bool {
			return bounds.Allows(primitive, sort.Encode(x)) && try(sort.Encode(x))
		})
	default:
		shrinkInteger(int64(bits), func(n int64) bool { return sort.Bounds().Has(n) && try(uint64(n)) })
	}
}

// preferred tries the values of a list, the simplest first, until one is taken or is v itself. It reports whether one was.
func preferred[T comparable](v T, list []T, try func(T) bool) bool {
	return slices.ContainsFunc(list, func(simple T) bool { return simple == v || try(simple) })
}

func shrinkChar(c uint64, try func(uint64) bool) {
	if preferred(c, []uint64{'a', 'b', 'c', '0', '1', 'A', ' '}, try) || c >= ' ' && c <= '~' {
		return
	}
	preferred(c, []uint64{'z', '9', 'Z', '!', '~', '-', '_', '@', '\n', '\t', 0, 'é'}, try)
}

func shrinkInteger(n int64, try func(int64) bool) {
	if preferred(n, []int64{0, 1, 2, -1, 3, 4, 5, -2}, try) {
		return
	}
	if n < 0 && n != math.MinInt64 && try(-n) {
		n = -n
	}
	// A condition such as n > 1000 has an edge, and bisection finds it.
	for low := int64(0); n-low > 1 || n-low < -1; {
		if middle := low + (n-low)/2; try(middle) {
			n = middle
		} else {
			low = middle
		}
	}
}

func shrinkFloat(sort term.Sort, x float64, try func(float64) bool) {
	if x == 0 && math.Signbit(x) {
		try(0)
		return
	}
	if preferred(x, []float64{0, 1, 2, -1, 0.5, 3, -2, 10}, try) || math.IsNaN(x) {
		return
	}
	if x < 0 && try(-x) {
		x = -x
	}
	accept := func(y float64) bool {
		y = sort.Decode(sort.Encode(y))
		if y != x && !try(y) {
			return false
		}
		x = y
		return true
	}
	// First the magnitude, towards 1, then the number of digits, and last the digits themselves.
	sign, exponent := math.Copysign(1, x), int(max(min(math.Log10(math.Abs(x)), 309), -324))
	for near := 0; exponent-near > 1 || exponent-near < -1; {
		if middle := (near + exponent) / 2; accept(sign * math.Pow10(middle)) {
			exponent = middle
		} else {
			near = middle
		}
	}
	for digits := 0; digits < 16 && !math.IsInf(x, 0); digits++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits, 64), 64) // Overflow gives an infinity, which is a fair try.
		unit := math.Copysign(math.Pow10(int(math.Floor(math.Log10(math.Abs(x))))-digits), x-rounded)
		other, _ := strconv.ParseFloat(strconv.FormatFloat(rounded+unit, 'e', digits, 64), 64)
		if accept(rounded) || accept(other) {
			break
		}
	}
	if x == math.Trunc(x) && math.Abs(x) < 1e6 {
		shrinkInteger(int64(x), func(n int64) bool { return try(float64(n)) })
	}
}
