package termtest

import (
	"math"
	"math/big"

	"clew/internal/logic/term"
)

// This file states Java's arithmetic a second time, on Go's own types, to check
// package term against.

func narrow(sort term.Sort, bits uint64) uint64 {
	if sort.IsFloat() {
		return fromFloat(sort, toFloat(sort, bits))
	}
	return [...]uint64{bits & 1, uint64(int8(bits)), uint64(int16(bits)), uint64(uint16(bits)), uint64(int32(bits)), bits}[sort]
}

func toFloat(sort term.Sort, bits uint64) float64 {
	if sort == term.Float {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func fromFloat(sort term.Sort, v float64) uint64 {
	switch {
	case sort == term.Float && math.IsNaN(v):
		return 0x7fc00000
	case sort == term.Float:
		return uint64(math.Float32bits(float32(v)))
	case math.IsNaN(v):
		return 0x7ff8000000000000
	}
	return math.Float64bits(v)
}

func truth(v bool) uint64 {
	if v {
		return 1
	}
	return 0
}

func compute(op term.Op, sort term.Sort, x, y uint64) uint64 {
	switch sort {
	case term.Float:
		return computeFloat(op, sort, float32(toFloat(sort, x)), float32(toFloat(sort, y)))
	case term.Double:
		return computeFloat(op, sort, toFloat(sort, x), toFloat(sort, y))
	case term.Long:
		return uint64(computeInteger[int64, uint64](op, int64(x), int64(y), y&63))
	}
	return uint64(computeInteger[int32, uint32](op, int32(x), int32(y), y&31))
}

func computeInteger[T int32 | int64, U uint32 | uint64](op term.Op, x, y T, distance uint64) T {
	quotient, remainder := T(-1), x
	if y != 0 {
		quotient, remainder = x/y, x%y
	} else if x < 0 {
		quotient = 1
	}
	return [...]T{
		term.Add: x + y, term.Sub: x - y, term.Mul: x * y, term.Div: quotient, term.Rem: remainder,
		term.And: x & y, term.Or: x | y, term.Xor: x ^ y,
		term.Shl: x << distance, term.Shr: x >> distance, term.UShr: T(U(x) >> distance),
		term.Min: min(x, y), term.Max: max(x, y), term.Neg: -x, term.Abs: max(x, -x),
		term.Eq: T(truth(x == y)), term.Lt: T(truth(x < y)), term.Le: T(truth(x <= y)),
	}[op]
}

func computeFloat[T float32 | float64](op term.Op, sort term.Sort, x, y T) uint64 {
	wide := float64(x)
	if op >= term.IsNaN {
		return truth([...]bool{term.IsNaN: math.IsNaN(wide), term.Eq: x == y, term.Lt: x < y, term.Le: x <= y}[op])
	}
	if op == term.Rem {
		return fromFloat(sort, math.Mod(wide, float64(y)))
	}
	return fromFloat(sort, float64([...]T{
		term.Add: x + y, term.Sub: x - y, term.Mul: x * y, term.Div: x / y,
		term.Min: min(x, y), term.Max: max(x, y), term.Neg: -x, term.Abs: T(math.Abs(wide)),
		term.Sqrt: T(math.Sqrt(wide)), term.Floor: T(math.Floor(wide)), term.Ceil: T(math.Ceil(wide)), term.Rint: T(math.RoundToEven(wide)),
	}[op]))
}

func cast(to, from term.Sort, x uint64) uint64 {
	if from.IsInteger() {
		if to == term.Float {
			v, _ := new(big.Float).SetInt64(int64(x)).Float32()
			return fromFloat(to, float64(v))
		}
		if to == term.Double {
			return fromFloat(to, float64(int64(x)))
		}
		return narrow(to, x)
	}
	v := toFloat(from, x)
	switch {
	case to.IsFloat():
		return fromFloat(to, v)
	case math.IsNaN(v):
		return 0
	}
	whole, _ := big.NewFloat(v).Int64()
	if to != term.Long {
		whole = min(max(whole, math.MinInt32), math.MaxInt32)
	}
	return narrow(to, uint64(whole))
}
