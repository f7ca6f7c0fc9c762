// Package mutant lists small faults that could be put into a class, to find the
// inputs and the assertions that would notice them.
//
// The faults are those of PIT's default and stronger groups, except those of switches,
// and one more for the other side of each boundary. Others, which ask for telling values, are in values.go.
// None is written to a class file: the interpreter acts one out when it gets to its instruction.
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
	// SkipCall leaves out a call. Its result, if it has one, is zero or null.
	SkipCall
	// ReturnEmpty returns false, zero, an empty string or collection, or else null.
	ReturnEmpty
	// ReturnTrue is for a method that returns a boolean.
	ReturnTrue
	// KeepOperand gives one operand as the result of arithmetic or of a call: a + b becomes b, and s.trim() becomes s.
	KeepOperand
	// SkipStore leaves out the assignment of a field.
	SkipStore
	// CapArgument passes 1 in place of any whole number but 0.
	CapArgument
	// FirstElement has a loop or a stream see only the first element.
	FirstElement
	// AlwaysDefault and NeverDefault fix the outcome of an Optional's orElse or orElseGet.
	AlwaysDefault
	NeverDefault
	// InclusiveTime has isBefore or isAfter hold for equal times too, and DayLater not for dates that are one day apart.
	InclusiveTime
	DayLater
	// ExactText asks for equal text where the code ignores case or takes a part, and for an empty one where it takes a blank.
	ExactText
	// OtherRounding rounds down, or up where the code rounds down.
	OtherRounding
	// NoWidening calculates in an int what the code widens an int for.
	NoWidening
	// NoCopy gives the original in place of its clone or its copy.
	NoCopy
)

// ChangesCondition reports whether the kind is a change to a conditional jump.
func (k Kind) ChangesCondition() bool { return k <= OppositeBoundary }

// ComparesTimes reports whether the kind moves the edge of isBefore or isAfter.
func (k Kind) ComparesTimes() bool { return k == InclusiveTime || k == DayLater }

// String describes the change to a user. Which way a jump goes in the source, the bytecode does not say.
func (k Kind) String() string {
	return [...]string{
		"a condition always goes one way", "a condition always goes the other way", "a comparison's edge moves by one", "a comparison's edge moves by one the other way",
		"an operator changes", "a call is left out", "the result is false, zero, empty or null", "the result is true",
		"one operand is taken for the result", "an assignment is left out", "an argument is 1", "only the first element is used",
		"the default is always used", "the default is never used", "the edge of a comparison of times moves", "the edge of a comparison of dates moves the other way",
		"a text must match exactly", "the rounding goes the other way", "an int is not widened", "no copy is made",
	}[k]
}

// A Mutant is one change.
type Mutant struct {
	Kind Kind
	// Operand is the one that the kind is about. Those of a call go by the JVM's slots, from the receiver on.
	Operand int
	// Minor marks a mutant that is a reason to give a test better values and checks, but not to write another test.
	// Many of these are equivalent, so none counts toward a class's score.
	Minor  bool
	Class  string
	Method *classfile.Method
	Line   int
	// Traits are those of the method.
	Traits Traits
}

// A Set holds the mutants of a group of classes. It does not change, so goroutines may share it.
type Set struct {
	// All is indexed by a mutant's id.
	All []Mutant
	// InGetters holds those that a test's checks can kill without its call, by reading a property.
	InGetters cover.Set
	// Minor holds those that are marked so.
	Minor cover.Set
	sites map[*classfile.Method]map[int][2]int32
}

// Options say which mutants to list.
type Options struct {
	// Handwritten leaves out those of setters, of hashCode and of generated methods, and fills InGetters.
	Handwritten bool
	// Values adds those that ask for telling values.
	Values bool
}

// New lists the mutants of the given classes.
func New(classes []*classfile.Class, opts Options) *Set {
	var inGetters []int
	handwritten := opts.Handwritten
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
				s.add(class, method, opts.Values)
			case kind == boilerplate.Getter:
				s.add(class, method, false)
				for id := first; id < len(s.All); id++ {
					inGetters = append(inGetters, id)
				}
			}
		}
	}
	s.InGetters, s.Minor = cover.NewSet(len(s.All)), cover.NewSet(len(s.All))
	for id, m := range s.All {
		if m.Minor {
			s.Minor.Add(id)
		}
	}
	for _, id := range inGetters {
		s.InGetters.Add(id)
	}
	return s
}

// Sites maps the index of each instruction of a method that has mutants to their ids: the first, and one past the last.
func (s *Set) Sites(method *classfile.Method) map[int][2]int32 { return s.sites[method] }

func (s *Set) add(class *classfile.Class, method *classfile.Method, values bool) {
	instrs, _ := method.Code.Decode() // Code that cannot be read has no mutants.
	sites, traits := map[int][2]int32{}, traitsOf(class, instrs)
	// A return that a goto leads to may return more than the constant just before it.
	joins := map[int]bool{}
	// What is computed for a log, no test can see.
	logLines := map[int]bool{}
	values = values && method.Name != "equals" && method.Name != "toString"
	for _, in := range instrs {
		if in.Op == classfile.OpGoto {
			joins[in.Target] = true
		} else if callee, ok := calleeOf(class, in); ok && logs(callee) {
			logLines[method.Code.LineAt(in.PC)] = true
		}
	}
	for i, in := range instrs {
		first := len(s.All)
		for _, kind := range kindsAt(class, method, instrs, i) {
			if kind >= ReturnEmpty && i > 0 && !joins[i] && pushesMutantsResult(instrs[i-1], kind) {
				continue
			}
			s.All = append(s.All, Mutant{Kind: kind})
		}
		if values && !logLines[method.Code.LineAt(in.PC)] {
			s.All = append(s.All, valueMutantsAt(class, method, instrs, i)...)
		}
		for id := first; id < len(s.All); id++ {
			m := &s.All[id]
			m.Class, m.Method, m.Line, m.Traits = class.Name, method, method.Code.LineAt(in.PC), traits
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
		if callee, ok := calleeOf(class, in); ok && callee.Name != "<init>" && strings.HasSuffix(callee.Desc, ")V") && !logs(callee) {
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

func calleeOf(class *classfile.Class, in classfile.Instr) (callee classfile.Member, ok bool) {
	if in.Op < classfile.OpInvokevirtual || in.Op > classfile.OpInvokeinterface {
		return callee, false
	}
	callee, err := class.Pool.Member(int(in.A))
	return callee, err == nil
}

// logs reports whether a call only writes to a log, which no test looks at.
func logs(callee classfile.Member) bool {
	return strings.HasSuffix(callee.Class, "/Logger") || strings.HasSuffix(callee.Class, "/Log")
}
