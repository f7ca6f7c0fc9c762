package jdk

import (
	"math"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

func boxIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{
		"java/lang/Float.floatToIntBits":       toBits(term.Float, false),
		"java/lang/Float.floatToRawIntBits":    toBits(term.Float, true),
		"java/lang/Float.intBitsToFloat":       fromBits(term.Float),
		"java/lang/Double.doubleToLongBits":    toBits(term.Double, false),
		"java/lang/Double.doubleToRawLongBits": toBits(term.Double, true),
		"java/lang/Double.longBitsToDouble":    fromBits(term.Double),

		"java/lang/Integer.toString(I)Ljava/lang/String;": decimal,
		"java/lang/Long.toString(J)Ljava/lang/String;":    decimal,
	}
	for _, key := range []string{
		"Float.toString(F)", "Double.toString(D)", "Integer.toString(II)", "Long.toString(JI)",
		"Integer.toUnsignedString0(II)", "Long.toUnsignedString0(JI)",
	} {
		table["java/lang/"+key+"Ljava/lang/String;"] = printConcretely
	}
	for _, primitive := range []byte("ZBSCIJ") {
		box := vm.BoxClass(primitive)
		table[box+".valueOf("+string(primitive)+")L"+box+";"] = valueOf(primitive)
	}
	return table
}

// valueOf keeps a symbolic value from forking on its place in the box cache.
// The box is the one that the concrete value gets, and the reference carries the term.
func valueOf(primitive byte) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		v := args[0]
		if v.Term == nil {
			return m.Decline()
		}
		return vm.Value{Bits: m.CallBytecode(m.ValueOf(primitive), vm.Value{Bits: v.Bits}).Bits, Term: v.Term}
	}
}

func decimal(m *vm.Machine, args []vm.Value) vm.Value {
	return reference(m.NewString(m.Format("J", args[0])))
}

// printConcretely keeps the search out of the JDK's loops over digits.
func printConcretely(m *vm.Machine, args []vm.Value) vm.Value {
	concretize(m, "a number turned into a string", args)
	return m.DeclineUnaudited(args)
}

func toBits(sort term.Sort, raw bool) vm.Intrinsic {
	integer := sort - term.Float + term.Int
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		v := args[0]
		if raw && v.Term != nil && m.Auditing() {
			m.Decide(0, m.Terms.Unary(term.IsNaN, v.Term), math.IsNaN(sort.Decode(v.Bits)))
		}
		if raw && math.IsNaN(sort.Decode(v.Bits)) {
			m.Vary() // A NaN's payload depends on the processor.
		}
		v.Bits = term.Apply(term.ToBits, integer, sort, v.Bits, 0)
		if v.Term != nil {
			v.Term = m.Keep(m.Terms.ToBits(v.Term))
		}
		return v
	}
}

func fromBits(sort term.Sort) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		v := args[0]
		v.Bits = sort.Canonical(v.Bits)
		if v.Term != nil {
			v.Term = m.Keep(m.Terms.FromBits(v.Term))
		}
		return v
	}
}
