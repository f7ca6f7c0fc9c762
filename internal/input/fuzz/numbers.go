package fuzz

import (
	"math"
	"slices"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// number returns a fresh primitive. It is often one that the input already has,
// since programs so often compare their inputs with each other.
func (f *Fuzzer) number(primitive byte) uint64 {
	sort := vm.SortOf(primitive)
	var bits uint64
	switch seen := f.seen[sort]; {
	case sort == term.Bool:
		return f.rand.Uint64() & 1
	case len(seen) > 0 && f.chance(20):
		return pick(f, seen)
	case sort == term.Char:
		bits = f.char()
	case sort.IsFloat():
		bits = sort.Encode(f.float(sort))
	default:
		bits = sort.Canonical(uint64(f.integer(sort)))
	}
	return f.admit(primitive, bits)
}

// admit notes a new primitive of the input, for later ones to repeat. It returns another if the Space rules that one out.
func (f *Fuzzer) admit(primitive byte, bits uint64) uint64 {
	if !f.space.Allows(primitive, bits) {
		return f.space.Zero(primitive)
	}
	if sort := vm.SortOf(primitive); len(f.seen[sort]) < maxSeen {
		f.seen[sort] = append(f.seen[sort], bits)
	}
	return bits
}

func (f *Fuzzer) integer(sort term.Sort) int64 {
	constants := f.space.Dictionary.Integers
	switch n := f.rand.IntN(100); {
	case n < 35:
		return f.between(-1, 5)
	case n < 52:
		return f.between(-20, 20)
	case n < 72 && len(constants) > 0:
		return pick(f, constants) + pick(f, []int64{0, 0, 0, 1, -1})
	case n < 82:
		return f.between(-200, 1000)
	case n < 86:
		bounds := sort.Bounds()
		return pick(f, []int64{bounds.Lo, bounds.Hi, bounds.Lo + 1, bounds.Hi - 1})
	case n < 90:
		return 1<<f.rand.IntN(sort.Width()) - f.between(0, 1)
	}
	return int64(f.rand.Uint64()) >> (64 - 1 - f.rand.IntN(sort.Width()))
}

func (f *Fuzzer) float(sort term.Sort) float64 {
	constants := f.space.Dictionary.Floats
	switch n := f.rand.IntN(100); {
	case n < 40:
		return float64(f.integer(term.Short))
	case n < 55:
		return float64(f.between(-40, 40)) / 4
	case n < 70 && len(constants) > 0:
		return pick(f, constants) * pick(f, []float64{1, 1, -1, 0.5, 2, 0.999, 1.001})
	case n < 80:
		return 2*f.rand.Float64() - 1
	case n < 88:
		least, greatest := input.NormalRange(sort)
		return pick(f, []float64{math.NaN(), math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), greatest, -greatest, least, sort.Decode(1)})
	case n < 98:
		return f.rand.NormFloat64() * math.Pow10(int(f.between(-12, 12)))
	}
	return sort.Decode(sort.Canonical(f.rand.Uint64()))
}

func (f *Fuzzer) char() uint64 {
	constants := f.space.Dictionary.Chars
	switch n := f.rand.IntN(100); {
	case n < 45 && len(constants) > 0:
		return pick(f, constants)
	case n < 60:
		return uint64(f.between('a', 'c'))
	case n < 68:
		return uint64(f.between('a', 'z'))
	case n < 82:
		return uint64(f.between('0', '9'))
	case n < 88:
		return uint64(f.between('A', 'Z'))
	case n < 91:
		return ' '
	case n < 99:
		return uint64(f.between(' ', '~'))
	}
	return uint64(f.rand.Uint32N(1 << (1 + f.rand.IntN(16))))
}

// nudge returns a primitive near the given one, at a random scale, or a fresh one.
func (f *Fuzzer) nudge(primitive byte, bits uint64) uint64 {
	sort := vm.SortOf(primitive)
	sign := pick(f, []int64{1, -1})
	switch n := f.rand.IntN(100); {
	case sort == term.Bool:
		return bits ^ 1
	case n < 35 || sort == term.Char && n < 85:
		return f.number(primitive)
	case sort.IsFloat():
		return f.admit(primitive, sort.Encode(f.nudgeFloat(sort.Decode(bits), float64(sign))))
	case n < 60 || sort == term.Char:
		bits += uint64(sign * f.between(1, 3))
	case n < 80:
		bits += uint64(sign << f.rand.IntN(sort.Width()))
	case n < 88:
		bits ^= 1 << f.rand.IntN(sort.Width())
	case n < 92:
		bits = -bits
	case n < 96:
		bits = uint64(int64(bits) / 2)
	default:
		bits += uint64(sign) * f.number(primitive)
	}
	return f.admit(primitive, sort.Canonical(bits))
}

func (f *Fuzzer) nudgeFloat(x, sign float64) float64 {
	switch n := f.rand.IntN(100); {
	case n < 45:
		return x + x*sign*f.rand.Float64()*math.Ldexp(1, -f.rand.IntN(30))
	case n < 70:
		return x + sign*math.Ldexp(1, int(f.between(-8, 8)))
	case n < 85:
		return math.Ldexp(x, int(sign)*int(f.between(1, 12)))
	case n < 93:
		return math.Round(x)
	}
	return -x
}

// confined returns a number from low to high, often one at an end or among the subject's constants.
func (f *Fuzzer) confined(low, high int) int64 {
	if n := f.integer(term.Int); n >= int64(low) && n <= int64(high) && f.chance(50) {
		return n
	}
	if f.chance(10) {
		return int64(pick(f, []int{low, high}))
	}
	return f.between(low, high)
}

// Shift returns an input in which one whole number has gone up or down by an amount. It may be the same input.
func (f *Fuzzer) Shift(in *input.Input, amount int64) *input.Input {
	wholes := slices.DeleteFunc(in.Parts(nil), func(p input.Part) bool {
		return p.Type == nil || p.Null || !p.Type.Shape.IsScalar() || !slices.Contains([]byte("SIJ"), p.Type.Primitive)
	})
	if len(wholes) == 0 {
		return in
	}
	p := pick(f, wholes)
	bits := term.Apply(term.Convert, vm.SortOf(p.Type.Primitive), term.Long, p.Bits+uint64(pick(f, []int64{amount, -amount})), 0)
	if !p.Type.InRange(bits) {
		return in
	}
	return in.With(map[int]*input.Node{p.Index: {Type: p.Type, Bits: bits}}).Mended()
}
