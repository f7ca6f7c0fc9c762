package mutant

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// Traits say what a method does with its values, and so which special ones could show a fault in it.
type Traits uint8

// The traits.
const (
	Calculates Traits = 1 << iota
	HandlesText
)

var (
	calculators = []string{"java/lang/Math", "java/lang/StrictMath", "java/math/", "java/time/", "java/util/Calendar"}
	textClasses = []string{"java/lang/String", "java/lang/CharSequence", "java/lang/Character", "java/util/regex/"}
	// indifferent are the methods of those that treat every text alike.
	indifferent = []string{"equals", "isEmpty", "toString", "valueOf", "format", "append", "concat", "hashCode", "length"}
)

func traitsOf(class *classfile.Class, instrs []classfile.Instr) (traits Traits) {
	for _, in := range instrs {
		callee, isCall := calleeOf(class, in)
		isIn := func(prefix string) bool { return strings.HasPrefix(callee.Class, prefix) }
		switch {
		case in.Op >= classfile.OpIadd && in.Op < classfile.OpIinc, in.Op >= classfile.OpLcmp && in.Op <= classfile.OpDcmpg,
			isCall && slices.ContainsFunc(calculators, isIn):
			traits |= Calculates
		case isCall && slices.ContainsFunc(textClasses, isIn) && !slices.Contains(indifferent, callee.Name):
			traits |= HandlesText
		}
	}
	return traits
}
