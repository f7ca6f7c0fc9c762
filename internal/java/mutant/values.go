package mutant

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// The classes and methods of the JDK whose mutants go by their names.
var (
	traversals = []string{"iterator", "stream", "forEach"}
	folds      = []string{"sum", "reduce", "collect", "toList", "toArray", "min", "max", "average", "count", "forEach"}
	times      = []string{"Instant", "LocalDate", "LocalDateTime", "LocalTime", "OffsetDateTime", "ZonedDateTime"}
	looseTexts = []string{"equalsIgnoreCase", "contains", "startsWith", "endsWith", "isBlank"}
	iterables  = []string{"java/lang/Iterable", "java/util/Collection", "java/util/List", "java/util/Set"}
	streams    = []string{"java/util/stream/Stream", "java/util/stream/IntStream", "java/util/stream/LongStream", "java/util/stream/DoubleStream"}
)

// valueMutantsAt lists the mutants that a test notices only if its values are telling: not 0 in a sum, 1 in a product,
// null in a copy, or a single element in a loop.
func valueMutantsAt(class *classfile.Class, method *classfile.Method, instrs []classfile.Instr, i int) []Mutant {
	callee, isCall := calleeOf(class, instrs[i])
	switch in := instrs[i]; {
	case in.Op >= classfile.OpIadd && in.Op <= classfile.OpDrem, in.Op == classfile.OpIinc:
		mutants := []Mutant{{Kind: KeepOperand, Minor: true}, {Kind: KeepOperand, Operand: 1, Minor: true}}
		if isWidened(instrs, i) {
			mutants = append(mutants, Mutant{Kind: NoWidening})
		}
		return mutants
	case Copies(class, in):
		return []Mutant{{Kind: NoCopy, Minor: true}}
	case in.Op == classfile.OpPutfield && method.Name != "<init>":
		return []Mutant{{Kind: SkipStore, Minor: true}}
	case in.Op == classfile.OpAreturn && slices.ContainsFunc(iterables, func(c string) bool { return strings.HasSuffix(method.Desc, ")L"+c+";") }):
		// This one leaves an empty collection alone, which a test would tell from another only by its identity.
		return []Mutant{{Kind: ReturnEmpty, Minor: true}}
	case isCall && !strings.HasPrefix(callee.Class, "java/lang/StringBu"):
		return callMutants(callee, in.Op != classfile.OpInvokestatic, instrs[min(i+1, len(instrs)-1)].Op)
	}
	return nil
}

// isWidened reports whether an instruction calculates with ints that have been widened, as in (long) a * b or (double) a / 2.
func isWidened(instrs []classfile.Instr, i int) bool {
	widening := map[classfile.Opcode]classfile.Opcode{
		classfile.OpLadd: classfile.OpI2l, classfile.OpLsub: classfile.OpI2l, classfile.OpLmul: classfile.OpI2l,
		classfile.OpDmul: classfile.OpI2d, classfile.OpDdiv: classfile.OpI2d,
	}
	want, ok := widening[instrs[i].Op]
	if !ok || i < 2 {
		return false
	}
	holdsWidened := func(load classfile.Instr) bool {
		store := map[classfile.Opcode]classfile.Opcode{classfile.OpLload: classfile.OpLstore, classfile.OpDload: classfile.OpDstore}[load.Op]
		for j := i - 1; j > 0 && store != 0; j-- {
			if instrs[j].Op == store && instrs[j].A == load.A {
				return instrs[j-1].Op == want
			}
		}
		return false
	}
	if holdsWidened(instrs[i-1]) && holdsWidened(instrs[i-2]) {
		return true
	}
	// The other operand must be an int too, or else a constant.
	isConstant := instrs[i-1].Op == classfile.OpLconst || instrs[i-1].Op == classfile.OpDconst || instrs[i-1].Op == classfile.OpLdc
	if isConstant {
		return instrs[i-2].Op == want
	}
	return instrs[i-1].Op == want && slices.ContainsFunc(instrs[max(0, i-5):i-1], func(in classfile.Instr) bool { return in.Op == want })
}

// Copies reports whether an instruction clones an object, or copies an array.
func Copies(class *classfile.Class, in classfile.Instr) bool {
	callee, _ := calleeOf(class, in)
	return callee.Name == "clone" && in.Op == classfile.OpInvokevirtual && strings.HasPrefix(callee.Desc, "()") ||
		callee.Name == "copyOf" && strings.HasPrefix(callee.Desc, "([") && strings.Contains(callee.Desc, ")[")
}

// callMutants lists those of a call, given the instruction that takes its result.
func callMutants(callee classfile.Member, hasReceiver bool, next classfile.Opcode) (mutants []Mutant) {
	operands, result, _ := classfile.ParseDescriptor(callee.Desc) // A malformed one has no operands.
	inJDK, name := strings.HasPrefix(callee.Class, "java/"), callee.Name
	isGetter := hasReceiver && !inJDK && len(operands) == 0 && result != "V" && !next.IsConditional()
	isUnused := next == classfile.OpPop || next == classfile.OpPop2
	switch {
	case isUnused && hasReceiver && strings.HasPrefix(callee.Class, "java/util/") && strings.HasPrefix(name, "remove"):
		mutants = append(mutants, Mutant{Kind: SkipCall}) // It takes a test of its own to put there what is removed.
	case isUnused && hasReceiver, isGetter:
		mutants = append(mutants, Mutant{Kind: SkipCall, Minor: true})
	case slices.Contains(iterables, callee.Class) && slices.Contains(traversals, name), slices.Contains(streams, callee.Class) && slices.Contains(folds, name):
		mutants = append(mutants, Mutant{Kind: FirstElement, Minor: true})
	case callee.Class == "java/util/Optional" && (name == "orElse" || name == "orElseGet"):
		mutants = append(mutants, Mutant{Kind: AlwaysDefault}, Mutant{Kind: NeverDefault})
	case slices.Contains(times, strings.TrimPrefix(callee.Class, "java/time/")) && (name == "isBefore" || name == "isAfter"):
		mutants = append(mutants, Mutant{Kind: InclusiveTime})
		if callee.Class == "java/time/LocalDate" {
			mutants = append(mutants, Mutant{Kind: DayLater})
		}
	case callee.Class == "java/lang/String" && slices.Contains(looseTexts, name) && len(operands) < 2:
		mutants = append(mutants, Mutant{Kind: ExactText, Minor: true})
	}
	if hasReceiver {
		operands = slices.Insert(operands, 0, "L"+callee.Class+";")
	}
	// These have a condition that no branch of the subject shows, and need a test for each side of it.
	chooses := inJDK && (name == "min" || name == "max" || name == "filter")
	takesAmounts := !inJDK || strings.HasPrefix(callee.Class, "java/math/") || strings.HasPrefix(callee.Class, "java/time/") || name == "valueOf"
	slot := 0
	for _, operand := range operands {
		if operand == result && !isUnused && result != "Z" && result != "Ljava/lang/Object;" {
			mutants = append(mutants, Mutant{Kind: KeepOperand, Operand: slot, Minor: !chooses})
		}
		if takesAmounts && (operand == "I" || operand == "J") {
			mutants = append(mutants, Mutant{Kind: CapArgument, Operand: slot, Minor: true})
		}
		if operand == "Ljava/math/RoundingMode;" && inJDK {
			mutants = append(mutants, Mutant{Kind: OtherRounding, Operand: slot, Minor: true})
		}
		slot++
		if operand == "J" || operand == "D" {
			slot++
		}
	}
	return mutants
}
