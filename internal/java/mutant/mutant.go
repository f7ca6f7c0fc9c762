// Package mutant lists small faults that could be put into a class, to find the
// inputs and the assertions that would notice them.
//
// The faults are those of PIT's default and stronger groups, except those of switches,
// and one more for the other side of each boundary. None is written to a class file:
// the interpreter acts one out when it gets to its instruction.
package mutant

import (
	"strings"

	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
)

// A Kind is a way to change one instruction.
type Kind uint8

// The kinds.
const (
	// AlwaysJump and NeverJump fix the outcome of a condition.
	AlwaysJump Kind = iota
	NeverJump
	// Boundary moves the edge of a comparison across equality: a < b becomes a <= b.
	Boundary
	// OppositeBoundary moves it as far the other way: a < b becomes a < b - 1.
	OppositeBoundary
	// Operator swaps + and -, * and /, & and |, << and >>, and drops a negation.
	Operator
	// SkipCall leaves out a call of a void method.
	SkipCall
	// ReturnEmpty returns false, zero, an empty string or collection, or else null.
	ReturnEmpty
	// ReturnTrue is for a method that returns a boolean.
	ReturnTrue
)

// ChangesCondition reports whether the kind is a change to a conditional jump.
func (k Kind) ChangesCondition() bool { return k <= OppositeBoundary }

// String describes the change to a user. Which way a jump goes in the source, the bytecode does not say.
func (k Kind) String() string {
	return [...]string{
		"a condition always goes one way", "a condition always goes the other way", "a comparison's edge moves by one", "a comparison's edge moves by one the other way",
		"an operator changes", "a call is left out", "the result is false, zero, empty or null", "the result is true",
	}[k]
}

// A Mutant is one change.
type Mutant struct {
	Kind   Kind
	Class  string
	Method *classfile.Method
	Line   int
}

// A Set holds the mutants of a group of classes. It does not change, so goroutines may share it.
type Set struct {
	// All is indexed by a mutant's id.
	All []Mutant
	// InGetters holds those that a test's checks can kill without its call, by reading a property.
	InGetters cover.Set
	sites     map[*classfile.Method]map[int][2]int32
}

// New lists the mutants of the given classes. With handwritten, it leaves out those of setters, of hashCode and of generated methods, and fills InGetters.
func New(classes []*classfile.Class, handwritten bool) *Set {
	var inGetters []int
	s := &Set{sites: map[*classfile.Method]map[int][2]int32{}}
	for _, class := range classes {
		for _, method := range class.Methods {
			generated := method.Flags.Has(classfile.Synthetic) && !strings.HasPrefix(method.Name, "lambda$")
			if method.Code == nil || generated || method.Name == "<clinit>" || cover.IsRecordBoilerplate(class, method) {
				continue
			}
			switch kind, first := boilerplate.Of(class, method), len(s.All); {
			case handwritten && method.Name == "hashCode" && method.Desc == "()I": // No test may assert a hash.
			case handwritten && class.Super == "java/lang/Enum" && (method.Name == "values" || method.Name == "valueOf"):
			case !handwritten || kind == boilerplate.None:
				s.add(class, method)
			case kind == boilerplate.Getter:
				s.add(class, method)
				for id := first; id < len(s.All); id++ {
					inGetters = append(inGetters, id)
				}
			}
		}
	}
	s.InGetters = cover.NewSet(len(s.All))
	for _, id := range inGetters {
		s.InGetters.Add(id)
	}
	return s
}

// Sites maps the index of each instruction of a method that has mutants to their ids: the first, and one past the last.
func (s *Set) Sites(method *classfile.Method) map[int][2]int32 { return s.sites[method] }

func (s *Set) add(class *classfile.Class, method *classfile.Method) {
	instrs, _ := method.Code.Decode() // Code that cannot be read has no mutants.
	sites := map[int][2]int32{}
	// A return that a goto leads to may return more than the constant just before it.
	joins := map[int]bool{}
	for _, in := range instrs {
		if in.Op == classfile.OpGoto {
			joins[in.Target] = true
		}
	}
	for i, in := range instrs {
		first := len(s.All)
		for _, kind := range kindsAt(class, method, instrs, i) {
			if kind >= ReturnEmpty && i > 0 && !joins[i] && pushesMutantsResult(instrs[i-1], kind) {
				continue
			}
			s.All = append(s.All, Mutant{kind, class.Name, method, method.Code.LineAt(in.PC)})
		}
		if first < len(s.All) {
			sites[i] = [2]int32{int32(first), int32(len(s.All))}
		}
	}
	s.sites[method] = sites
}

// kindsAt lists the mutants of the instruction at an index.
func kindsAt(class *classfile.Class, method *classfile.Method, instrs []classfile.Instr, i int) []Kind {
	in, before := instrs[i], instrs[max(i-1, 0)]
	switch op := in.Op; {
	case op >= classfile.OpIflt && op <= classfile.OpIfle && before.Op >= classfile.OpFcmpl && before.Op <= classfile.OpDcmpg:
		return []Kind{AlwaysJump, NeverJump, Boundary}
	case op >= classfile.OpIflt && op <= classfile.OpIfle, op >= classfile.OpIfIcmplt && op <= classfile.OpIfIcmple:
		return []Kind{AlwaysJump, NeverJump, Boundary, OppositeBoundary}
	case op.IsConditional() && !readsAssertionStatus(class, before):
		return []Kind{AlwaysJump, NeverJump}
	case op >= classfile.OpIadd && op <= classfile.OpIinc:
		return []Kind{Operator}
	case op >= classfile.OpInvokevirtual && op <= classfile.OpInvokeinterface:
		if callee, err := class.Pool.Member(int(in.A)); err == nil && callee.Name != "<init>" && strings.HasSuffix(callee.Desc, ")V") && !logs(callee) {
			return []Kind{SkipCall}
		}
	case op == classfile.OpReturn || !op.IsReturn():
	case strings.HasSuffix(method.Desc, ")Z") || strings.HasSuffix(method.Desc, ")Ljava/lang/Boolean;"):
		return []Kind{ReturnEmpty, ReturnTrue}
	default:
		return []Kind{ReturnEmpty}
	}
	return nil
}

// pushesMutantsResult reports whether an instruction pushes the very constant that a mutant would return. No test could kill that mutant.
func pushesMutantsResult(in classfile.Instr, kind Kind) bool {
	isConstant := in.Op == classfile.OpIconst || in.Op == classfile.OpLconst || in.Op == classfile.OpFconst || in.Op == classfile.OpDconst
	return in.Op == classfile.OpAconstNull || isConstant && (in.A != 0) == (kind == ReturnTrue)
}

// readsAssertionStatus reports whether an instruction begins an assert statement.
func readsAssertionStatus(class *classfile.Class, in classfile.Instr) bool {
	if in.Op != classfile.OpGetstatic {
		return false
	}
	field, err := class.Pool.Member(int(in.A))
	return err == nil && field.Name == "$assertionsDisabled"
}

// logs reports whether a call only writes to a log, which no test looks at.
func logs(callee classfile.Member) bool {
	return strings.HasSuffix(callee.Class, "/Logger") || strings.HasSuffix(callee.Class, "/Log")
}
