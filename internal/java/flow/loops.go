package flow

import (
	"regexp"
	"slices"

	"clew/internal/java/classfile"
)

// A Loop is the code from the target of a backward jump to the last jump there.
type Loop struct {
	// Head and End are the pcs of its first and its last instruction.
	Head, End int
	// IsMethod marks the whole method, which a recursion repeats.
	IsMethod bool
	// Live has a load of each local variable whose value at the head may still be read.
	Live []classfile.Instr
	// Serves says that the loop is written to run for ever, or until something outside it sets a flag.
	Serves bool
}

// Has reports whether an instruction is in the loop.
func (l *Loop) Has(pc int) bool { return l.Head <= pc && pc <= l.End }

// Loops returns the whole of a method, and then its loops. It returns nothing if the code is malformed.
func Loops(class *classfile.Class, code *classfile.Code) []*Loop {
	instrs, err := code.Decode()
	if err != nil {
		return nil
	}
	loops := []*Loop{{End: len(code.Bytes), IsMethod: true, Live: liveAt(code, instrs, 0)}}
	for end, in := range slices.Backward(instrs) {
		isKnown := func(l *Loop) bool { return l.Head == instrs[in.Target].PC }
		if in.Op.IsJump() && in.Target <= end && !slices.ContainsFunc(loops[1:], isKnown) {
			loops = append(loops, &Loop{
				Head: instrs[in.Target].PC, End: in.PC, Live: liveAt(code, instrs, in.Target), Serves: serves(class, instrs, in.Target, end),
			})
		}
	}
	return loops
}

// next lists the instructions that may follow one if it does not throw.
func next(instrs []classfile.Instr, i int) []int {
	switch in := instrs[i]; {
	case in.Switch != nil:
		return in.Switch.Distinct()
	case in.Op == classfile.OpGoto:
		return []int{in.Target}
	case in.Op.IsJump():
		return []int{i + 1, in.Target}
	case in.Op >= classfile.OpIreturn && in.Op <= classfile.OpReturn || in.Op == classfile.OpAthrow || i+1 == len(instrs):
		return nil
	}
	return []int{i + 1}
}

func liveAt(code *classfile.Code, instrs []classfile.Instr, start int) (loads []classfile.Instr) {
	for local := range int32(code.MaxLocals) {
		seen := make([]bool, len(instrs))
		for pending := []int{start}; len(pending) > 0; {
			i := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			in := instrs[i]
			if in.A == local && (in.Op >= classfile.OpIload && in.Op <= classfile.OpAload || in.Op == classfile.OpIinc) {
				loads = append(loads, in)
				break
			}
			if seen[i] || in.A == local && in.Op >= classfile.OpIstore && in.Op <= classfile.OpAstore {
				continue
			}
			seen[i], pending = true, append(pending, next(instrs, i)...)
			for _, h := range code.Handlers {
				if h.Start <= in.PC && in.PC < h.End {
					pending = append(pending, classfile.IndexOf(instrs, h.Target))
				}
			}
		}
	}
	return loads
}

// serves reports whether no branch leaves a loop, or one does that tests only a flag.
func serves(class *classfile.Class, instrs []classfile.Instr, head, end int) bool {
	hasExit := false
	for i := head; i <= end; i++ {
		if after := next(instrs, i); len(after) > 0 && slices.Min(after) >= head && slices.Max(after) <= end {
			continue
		}
		hasExit = true
		if i > 0 && instrs[i].Op.IsJump() && readsFlag(class, instrs[i-1]) {
			return true
		}
	}
	return !hasExit
}

var flagGetter = regexp.MustCompile(`^(is|should|keep)(Run|Running|Active|Alive|Stop|Stopped|Done|Finished|Cancell?ed|Shutdown|Closed|Open)$`)

func readsFlag(class *classfile.Class, in classfile.Instr) bool {
	if in.Op < classfile.OpGetstatic || in.Op > classfile.OpInvokeinterface {
		return false
	}
	member, err := class.Pool.Member(int(in.A))
	return err == nil && (member.Desc == "Z" || member.Desc == "()Z" && flagGetter.MatchString(member.Name))
}
