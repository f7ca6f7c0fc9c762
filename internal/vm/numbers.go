package vm

import (
	"strconv"

	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

// SortOf returns the sort of a primitive descriptor.
func SortOf(desc byte) term.Sort {
	switch desc {
	case 'Z':
		return term.Bool
	case 'B':
		return term.Byte
	case 'S':
		return term.Short
	case 'C':
		return term.Char
	case 'J':
		return term.Long
	case 'F':
		return term.Float
	case 'D':
		return term.Double
	}
	return term.Int
}

// RegisterSort returns the sort that a primitive has in a register or heap cell: Int for the narrow ones.
func RegisterSort(desc byte) term.Sort { return max(SortOf(desc), term.Int) }

func itoa(n int64) string { return strconv.FormatInt(n, 10) }

func negate(typ byte, v uint64) uint64 {
	switch typ {
	case 'I':
		return i32(-int32(v))
	case 'J':
		return -v
	case 'F':
		return v ^ 1<<31
	}
	return v ^ 1<<63
}

func convert(from, to byte, v uint64) uint64 {
	if from == 'I' || from == 'J' {
		switch to {
		case 'J':
			return v
		case 'I':
			return i32(int32(v))
		case 'D':
			return fromF64(float64(int64(v)))
		}
	}
	return term.Apply(term.Convert, SortOf(to), SortOf(from), v, 0)
}

// narrow truncates a value for an array of booleans, bytes, shorts or chars.
func narrow(element byte, v uint64) uint64 {
	switch element {
	case 'Z':
		return v & 1
	case 'B':
		return uint64(int8(v))
	case 'S':
		return uint64(int16(v))
	}
	return uint64(uint16(v))
}

func order[T int64 | float64](a, b T) ir.Relation {
	switch {
	case a < b:
		return ir.Less
	case a == b:
		return ir.Equal
	case a > b:
		return ir.Greater
	}
	return ir.Unordered
}

func relate(typ byte, a, b uint64) ir.Relation {
	switch typ {
	case 'F':
		return order(float64(f32(a)), float64(f32(b)))
	case 'D':
		return order(f64(a), f64(b))
	}
	return order(int64(a), int64(b))
}

func compare(in *ir.Instr, a, b uint64) uint64 {
	switch relate(in.Type, a, b) {
	case ir.Less:
		return i32(-1)
	case ir.Equal:
		return 0
	case ir.Greater:
		return 1
	}
	return uint64(int8(in.Arg))
}
