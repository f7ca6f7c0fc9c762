// Package condition puts the branches of a method into words, in the source's own names, for the names of tests.
//
// One pass over the lowered code finds what each operand is called (operand.go). A comparison or a call of a predicate then
// becomes a clause such as AmountIsAbove900 or LegsIsEmpty (clause.go). A branch on anything without a name gets no words.
package condition

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
	"clew/internal/testcase"
)

// A Method has the conditions of one method. One without Words stands for what cannot be said.
type Method struct {
	// Branches has, by the index of a conditional jump, what holds if it falls through and if it jumps.
	Branches map[int][2]testcase.Condition
	// Guards has, by the pc of a call such as requireNonNull, what holds if that throws.
	Guards map[int]testcase.Condition
	// Switches has the enums that it switches on.
	Switches []testcase.Condition
}

// Read finds the conditions of a method that has code.
func Read(class *classfile.Class, method *classfile.Method) Method {
	m := Method{Branches: map[int][2]testcase.Condition{}, Guards: map[int]testcase.Condition{}}
	instrs, _ := method.Code.Decode() // Lower reports the same error.
	r := reader{class: class, method: method, registers: map[int32]operand{}, stores: map[int32]int{}}
	sites := map[int]int{}
	for i, in := range instrs {
		switch {
		case in.Op.IsConditional():
			sites[i] = i
		case in.Op >= classfile.OpIstore && in.Op <= classfile.OpAstore, in.Op == classfile.OpIinc:
			r.stores[in.A]++
		}
	}
	fn, err := ir.Lower(class, method, ir.Hooks{Site: sites})
	if err != nil {
		return m
	}
	r.fn = fn
	joins := map[int]bool{}
	for _, in := range fn.Code {
		if in.Op >= ir.IfEq && in.Op <= ir.Goto {
			joins[int(in.C)] = true
		}
	}
	for i, in := range fn.Code {
		r.pc = int(fn.PCs[i])
		if joins[i] {
			r.join()
		}
		if in.Op == ir.Watch {
			x, y := r.read(in.A, in.Type), r.read(in.B, in.Type)
			m.Branches[int(in.C)] = [2]testcase.Condition{compare(x, y, ^in.Arg), compare(x, y, in.Arg)}
		} else if result := r.follow(in); result.method == "ordinal" && len(result.args) == 1 && result.args[0].name != "" {
			m.Switches = append(m.Switches, testcase.Condition{Words: result.args[0].name + "Is", Enum: "L" + fn.Refs[in.B].Class + ";"})
		} else if result.method != "" {
			m.Guards[r.pc] = guard(result)
		}
	}
	return m
}

// guard returns what holds if a call throws, where the callee is one that checks its argument.
func guard(call operand) testcase.Condition {
	if len(call.args) == 0 || !call.isStatic {
		return testcase.Condition{}
	}
	checked, method := call.args[0], strings.ToLower(call.method)
	hasSuffix := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(method, suffix) })
	}
	switch {
	case hasSuffix("notnull", "nonnull"):
		return nullness(checked, true)
	case hasSuffix("notempty", "haslength", "notblank", "hastext"):
		return clause(checked.name, "IsMissing", false)
	case hasSuffix("nonullelements"):
		return clause(checked.name, "ContainsNull", false)
	case hasSuffix("istrue", "checkargument", "state"):
		return testcase.Condition{Words: truth(checked, false).Words}
	case strings.HasPrefix(method, "parse") || method == "valueof":
		return clause(checked.name, "IsInvalid", false)
	}
	return testcase.Condition{}
}
