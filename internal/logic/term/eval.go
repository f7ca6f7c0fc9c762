package term

import "math"

// Java's canonical NaNs. Go's math.NaN has other bits.
const (
	floatNaN  = 0x7fc00000
	doubleNaN = 0x7ff8000000000000
)

// Eval returns the value of t under the model.
func Eval(t *Term, model Model) uint64 { return NewEvaluator(model).Eval(t) }

// An Evaluator evaluates many terms under one model, and shares the work.
type Evaluator struct {
	model Model
	known map[ID]uint64
}

// NewEvaluator returns an Evaluator. The model must not change while it is in use.
func NewEvaluator(model Model) *Evaluator { return &Evaluator{model: model} }

// smallTree is the size below which evaluating again is cheaper than a map.
const smallTree = 16

// Eval returns the value of t.
func (e *Evaluator) Eval(t *Term) uint64 {
	if t.size < smallTree {
		return e.compute(t)
	}
	v, ok := e.known[t.id]
	if !ok {
		v = e.compute(t)
		if e.known == nil {
			e.known = make(map[ID]uint64)
		}
		e.known[t.id] = v
	}
	return v
}

func (e *Evaluator) compute(t *Term) uint64 {
	switch t.op {
	case Const:
		return t.bits
	case Var:
		return uint64(t.bounds.Clamp(int64(t.sort.Canonical(e.model[t.VarID()]))))
	case Ite:
		if e.Eval(t.args[0]) != 0 {
			return e.Eval(t.args[1])
		}
		return e.Eval(t.args[2])
	}
	var y uint64
	if t.arity == 2 {
		y = e.Eval(t.args[1])
	}
	return Apply(t.op, t.sort, t.args[0].sort, e.Eval(t.args[0]), y)
}

// Canonical returns the value of the sort that has the given low bits.
func (s Sort) Canonical(bits uint64) uint64 {
	switch s {
	case Bool:
		return bits & 1
	case Byte:
		return uint64(int8(bits))
	case Short:
		return uint64(int16(bits))
	case Char:
		return uint64(uint16(bits))
	case Int:
		return uint64(int32(bits))
	case Float:
		if bits&math.MaxInt32 > 0x7f800000 {
			return floatNaN
		}
		return uint64(uint32(bits))
	case Double:
		if bits&math.MaxInt64 > 0x7ff0000000000000 {
			return doubleNaN
		}
	}
	return bits
}

// Decode returns the number that the bits of a Float or a Double stand for.
func (s Sort) Decode(bits uint64) float64 {
	if s == Float {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Encode rounds v to a Float or a Double and returns its canonical bits.
func (s Sort) Encode(v float64) uint64 {
	if s == Float {
		return s.Canonical(uint64(math.Float32bits(float32(v))))
	}
	return s.Canonical(math.Float64bits(v))
}

// Apply computes any operator but Const, Var and Ite on canonical values. The
// result has the sort to, and x the sort from. Unary operators ignore y.
func Apply(op Op, to, from Sort, x, y uint64) uint64 {
	if from.IsFloat() {
		return applyFloat(op, to, from, x, y)
	}
	a, b := int64(x), int64(y)
	switch op {
	case Eq:
		return truth(a == b)
	case Lt:
		return truth(a < b)
	case Le:
		return truth(a <= b)
	case Not:
		return x ^ 1
	case And:
		return x & y
	case Or:
		return x | y
	case Xor:
		return x ^ y
	case Add:
		a += b
	case Sub:
		a -= b
	case Mul:
		a *= b
	case Div:
		if b == 0 {
			return uint64(^(a >> 63) | 1)
		}
		a /= b
	case Rem:
		if b != 0 {
			a %= b
		}
	case Shl:
		a <<= y & uint64(from.Width()-1)
	case Shr:
		a >>= y & uint64(from.Width()-1)
	case UShr:
		if from == Int {
			x, y = uint64(uint32(x)), y&31
		}
		a = int64(x >> (y & 63))
	case Min:
		a = min(a, b)
	case Max:
		a = max(a, b)
	case Neg:
		a = -a
	case Abs:
		a = max(a, -a)
	case Convert:
		// Going through float64 would round a long twice.
		if to == Float {
			return uint64(math.Float32bits(float32(a)))
		}
		if to == Double {
			return math.Float64bits(float64(a))
		}
	}
	return to.Canonical(uint64(a))
}

// applyFloat computes in float64 for Float too. Rounding twice is harmless for
// these operators, because a double has more than twice a float's precision.
func applyFloat(op Op, to, from Sort, x, y uint64) uint64 {
	a, b := from.Decode(x), from.Decode(y)
	switch op {
	case Eq:
		return truth(a == b)
	case Lt:
		return truth(a < b)
	case Le:
		return truth(a <= b)
	case IsNaN:
		return truth(math.IsNaN(a))
	case ToBits:
		return to.Canonical(from.Canonical(x))
	case Add:
		a += b
	case Sub:
		a -= b
	case Mul:
		a *= b
	case Div:
		a /= b
	case Rem:
		a = FRem(a, b)
	case Min:
		a = FMin(a, b)
	case Max:
		a = FMax(a, b)
	case Neg:
		a = -a
	case Abs:
		a = math.Abs(a)
	case Sqrt:
		a = math.Sqrt(a)
	case Floor:
		a = math.Floor(a)
	case Ceil:
		a = math.Ceil(a)
	case Rint:
		a = math.RoundToEven(a)
	case Convert:
		if to == Long {
			return uint64(F2L(a))
		}
		if to.IsInteger() {
			return to.Canonical(uint64(F2I(a)))
		}
	}
	return to.Encode(a)
}

func truth(v bool) uint64 {
	if v {
		return 1
	}
	return 0
}

// F2I is Java's cast to int: it saturates, and NaN gives 0.
func F2I(v float64) int32 { return int32(Int.Bounds().Clamp(F2L(v))) }

// F2L is Java's cast to long: it saturates, and NaN gives 0.
func F2L(v float64) int64 {
	switch {
	case math.IsNaN(v):
		return 0
	case v >= 1<<63:
		return math.MaxInt64
	case v <= -(1 << 63):
		return math.MinInt64
	}
	return int64(v)
}

// FRem is Java's % on floating point: the result has the sign of a.
func FRem(a, b float64) float64 { return javaNaN(math.Mod(a, b)) }

// FMin is Java's Math.min: NaN wins, even over an infinity, and -0 is less than +0.
func FMin(a, b float64) float64 { return javaNaN(min(a, b)) }

// FMax is Java's Math.max: NaN wins, even over an infinity, and +0 is more than -0.
func FMax(a, b float64) float64 { return javaNaN(max(a, b)) }

func javaNaN(v float64) float64 { return math.Float64frombits(Double.Encode(v)) }
