package jdk

import (
	"math"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

func mathIntrinsics() vm.Intrinsics {
	exact := vm.Intrinsics{
		"sqrt(D)D":  unary(term.Sqrt, term.Double),
		"floor(D)D": unary(term.Floor, term.Double),
		"ceil(D)D":  unary(term.Ceil, term.Double),
		"rint(D)D":  unary(term.Rint, term.Double),
		"round(D)J": round(term.Double, term.Long),
		"round(F)I": round(term.Float, term.Int),
	}
	for _, t := range []string{"I", "J", "F", "D"} {
		sort := vm.SortOf(t[0])
		exact["abs("+t+")"+t] = unary(term.Abs, sort)
		exact["min("+t+t+")"+t] = binary(term.Min, sort)
		exact["max("+t+t+")"+t] = binary(term.Max, sort)
	}
	table := of("java/lang/Math", exact, of("java/lang/StrictMath", exact))

	inexact := vm.Intrinsics{"pow": pow, "atan2": approximate("atan2", math.Atan2), "hypot": approximate("hypot", math.Hypot)}
	for name, f := range map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "exp": math.Exp, "expm1": math.Expm1,
		"log": log, "log10": log10, "log1p": math.Log1p, "cbrt": math.Cbrt,
	} {
		inexact[name] = approximate(name, func(x, _ float64) float64 { return f(x) })
	}
	inexact["IEEEremainder"] = approximate("IEEEremainder", math.Remainder)
	return of("java/lang/Math", inexact, of("java/lang/StrictMath", inexact), table)
}

func unary(op term.Op, sort term.Sort) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		v := args[0]
		v.Bits = term.Apply(op, sort, sort, v.Bits, 0)
		if v.Term != nil {
			v.Term = m.Keep(m.Terms.Unary(op, v.Term))
		}
		return v
	}
}

func binary(op term.Op, sort term.Sort) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value { return combine(m, op, sort, args[0], args[1]) }
}

func combine(m *vm.Machine, op term.Op, sort term.Sort, x, y vm.Value) vm.Value {
	v := vm.Value{Bits: term.Apply(op, sort, sort, x.Bits, y.Bits)}
	if x.Term == nil && y.Term == nil {
		return v
	}
	right := sort
	if op == term.Shl || op == term.Shr {
		right = term.Int
	}
	return logic{m}.kept(m.Terms.Binary(op, m.Lift(x, sort), m.Lift(y, right)), v.Bits)
}

// round gives a symbolic value a term of floating-point operations, where the bytecode picks the bits apart.
func round(from, to term.Sort) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		x, b := args[0], m.Terms
		// Unlike x + 0.5, x - floor(x) never rounds up to a half.
		rounded := func(x *term.Term) *term.Term {
			floor := b.Unary(term.Floor, x)
			up := b.Le(b.Const(from, from.Encode(0.5)), b.Binary(term.Sub, x, floor))
			return b.Convert(to, b.Ite(up, b.Binary(term.Add, floor, b.Const(from, from.Encode(1))), floor))
		}
		if x.Term == nil {
			return m.Decline()
		}
		bits, _ := rounded(b.Const(from, x.Bits)).Const()
		return vm.Value{Bits: bits, Term: m.Keep(rounded(x.Term))}
	}
}

// approximate serves a function of one or two doubles that Java specifies only to within an ulp or two.
func approximate(name string, f func(x, y float64) float64) vm.Intrinsic {
	reason := "Math." + name
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		m.Approximate()
		concretize(m, reason, args)
		return vm.Value{Bits: math.Float64bits(f(math.Float64frombits(args[0].Bits), math.Float64frombits(args[len(args)-1].Bits)))}
	}
}

// isSubnormal picks out the positive numbers that Go's math.Log gets wrong on amd64, and math.Pow with it.
func isSubnormal(x float64) bool { return x > 0 && x < 0x1p-1022 }

func log(x float64) float64 {
	if isSubnormal(x) {
		return math.Log(x*0x1p64) - 64*math.Ln2
	}
	return math.Log(x)
}

// log10 is exact for powers of ten, as Java requires.
func log10(x float64) float64 {
	y := log(x) / math.Ln10
	if n := math.Round(y); n >= 0 && n <= 22 && math.Pow10(int(n)) == x {
		return n
	}
	return y
}

var generalPow = approximate("pow", func(x, y float64) float64 {
	if math.IsNaN(y) || math.Abs(x) == 1 && math.IsInf(y, 0) {
		return math.NaN() // Go follows C here, and gives 1.
	}
	if isSubnormal(x) {
		return math.Pow(x*0x1p64, y) * math.Pow(0x1p-64, y)
	}
	return math.Pow(x, y)
})

func pow(m *vm.Machine, args []vm.Value) vm.Value {
	if args[1].Term == nil && args[1].Bits == math.Float64bits(2) {
		return combine(m, term.Mul, term.Double, args[0], args[0])
	}
	return generalPow(m, args)
}
