package cover

import "clew/internal/java/classfile"

// A body is a method's decoded code, and what the map has assigned to it.
type body struct {
	class    *classfile.Class
	method   *classfile.Method
	instrs   []classfile.Instr
	handlers []classfile.Handler // with instruction numbers in place of pcs
	// lineStarts maps an instruction at which source lines start to the first of them.
	lineStarts map[int]int

	plan                 Plan
	firstProbe, endProbe int
	pathProbes           []int
}

func newBody(class *classfile.Class, method *classfile.Method) (*body, error) {
	instrs, err := method.Code.Decode()
	if err != nil {
		return nil, err
	}
	b := &body{class: class, method: method, instrs: instrs, lineStarts: map[int]int{}}
	at := func(pc int) int { return classfile.IndexOf(instrs, pc) }
	for _, h := range method.Code.Handlers {
		b.handlers = append(b.handlers, classfile.Handler{Start: at(h.Start), End: at(h.End), Target: at(h.Target), Type: h.Type})
	}
	for _, line := range method.Code.Lines {
		if i := at(line.PC); i < len(instrs) && instrs[i].PC == line.PC && b.lineStarts[i] == 0 {
			b.lineStarts[i] = line.Line
		}
	}
	return b, nil
}

func (b *body) line(i int) int { return b.method.Code.LineAt(b.instrs[i].PC) }

// op returns the opcode of instruction i, or nop if there is none.
func (b *body) op(i int) classfile.Opcode {
	if i < 0 || i >= len(b.instrs) {
		return classfile.OpNop
	}
	return b.instrs[i].Op
}

func exits(op classfile.Opcode) bool {
	return op.IsReturn() || op == classfile.OpAthrow || op == classfile.OpRet
}

func fallsThrough(op classfile.Opcode) bool {
	return !exits(op) && op != classfile.OpGoto && op != classfile.OpSwitch
}

// jumpTargets returns where in may jump to, each place once. A jsr counts as a call, and not as a jump.
func jumpTargets(in *classfile.Instr) []int {
	switch {
	case in.Op == classfile.OpSwitch:
		return in.Switch.Distinct()
	case in.Op == classfile.OpGoto || in.Op.IsConditional():
		return []int{in.Target}
	}
	return nil
}
