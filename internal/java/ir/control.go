package ir

import (
	"fmt"
	"slices"

	cf "clew/internal/java/classfile"
)

// A condition describes a conditional jump. Its relation is empty for other opcodes.
type condition struct {
	relation Relation
	typ      byte
	withZero bool
}

// relations lists those of ifeq to ifle, in the order of the opcodes and of IfEq to IfLe.
var relations = [...]Relation{Equal, Less | Greater, Less, Equal | Greater, Greater, Less | Equal}

func conditionOf(op cf.Opcode) condition {
	switch {
	case op >= cf.OpIfeq && op <= cf.OpIfle:
		return condition{relations[op-cf.OpIfeq], 'I', true}
	case op >= cf.OpIfIcmpeq && op <= cf.OpIfIcmple:
		return condition{relations[op-cf.OpIfIcmpeq], 'I', false}
	case op == cf.OpIfAcmpeq || op == cf.OpIfAcmpne:
		return condition{relations[op-cf.OpIfAcmpeq], 'L', false}
	case op == cf.OpIfnull || op == cf.OpIfnonnull:
		return condition{relations[op-cf.OpIfnull], 'L', true}
	}
	return condition{}
}

// lowerControl handles jumps and exits, and reports whether control can fall through.
func (l *lowering) lowerControl(i int) bool {
	in := l.instrs[i]
	if c := conditionOf(in.Op); c.relation != 0 {
		right := l.constant(0)
		if !c.withZero {
			right = l.pop(c.typ)
		}
		branch := Instr{Op: integerBranch(c.relation), Type: c.typ, Arg: c.relation, A: l.pop(c.typ), B: right}
		if c.typ == 'L' && !c.withZero {
			branch.Op = IfSame
		}
		l.branch(i, branch)
		return true
	}
	switch op := in.Op; {
	case op == cf.OpGoto:
		l.flush()
		if probe, ok := l.hooks.Jump[[2]int{i, in.Target}]; ok {
			l.emit(Instr{Op: Probe, C: int32(probe)})
		}
		l.reach(in.Target, len(l.stack))
		l.emit(Instr{Op: Goto, C: int32(in.Target)})
	case op == cf.OpSwitch:
		l.lowerSwitch(i, l.pop('I'), in.Switch)
	case op == cf.OpJsr:
		l.reach(i+1, len(l.stack))
		l.push('I', l.constant(uint64(i+1)))
		l.flush()
		l.emit(Instr{Op: Goto, C: l.jump(i, in.Target)})
	case op == cf.OpRet:
		l.lowerRet(l.local(in.A))
	case op >= cf.OpIreturn && op <= cf.OpAreturn:
		typ := localTypes[op-cf.OpIreturn]
		l.exit(i, Instr{Op: Return, Type: typ, A: l.pop(typ)})
	case op == cf.OpReturn:
		l.exit(i, Instr{Op: Return, Type: 'V'})
	case op == cf.OpAthrow:
		l.exit(i, Instr{Op: Throw, A: l.pop('L')})
	default:
		l.fail(fmt.Errorf("unknown opcode %d", op))
	}
	return false
}

func integerBranch(r Relation) Op { return IfEq + Op(slices.Index(relations[:], r)) }

func (l *lowering) exit(i int, in Instr) {
	if probe, ok := l.hooks.Exit[i]; ok {
		l.emit(Instr{Op: Probe, C: int32(probe)})
	}
	l.emit(in)
}

// branch emits the conditional jump or switch of instruction i.
func (l *lowering) branch(i int, in Instr) {
	l.flush()
	if edge, ok := l.hooks.Site[i]; ok {
		l.visit(i)
		watch := in
		watch.Op, watch.C = Watch, int32(edge)
		l.emit(watch)
	}
	if in.Op != Switch {
		in.C = l.jump(i, l.instrs[i].Target)
	}
	l.emit(in)
}

// lowerCompare handles lcmp, fcmp and dcmp. It fuses one with the jump that follows,
// so that branch distances and path conditions are about the operands, not about -1, 0 and 1.
func (l *lowering) lowerCompare(i int) (last int) {
	op := l.instrs[i].Op
	typ := "JFFDD"[op-cf.OpLcmp]
	unordered, ifUnordered := int8(1), Greater
	if op == cf.OpFcmpl || op == cf.OpDcmpl {
		unordered, ifUnordered = -1, Less
	}
	right := l.pop(typ)
	left := l.pop(typ)

	var next condition
	if _, probed := l.hooks.Fall[i]; i+1 < len(l.instrs) && !l.blocks[i+1].label && !probed {
		next = conditionOf(l.instrs[i+1].Op)
	}
	if next.typ != 'I' || !next.withZero {
		l.produce('I', Instr{Op: Compare, Type: typ, Arg: uint8(unordered), B: left, C: right})
		return i
	}
	branch := Instr{Op: integerBranch(next.relation), Type: typ, Arg: next.relation, A: left, B: right}
	if typ != 'J' {
		branch.Op = IfFloat
		if next.relation&ifUnordered != 0 {
			branch.Arg |= Unordered
		}
	}
	l.mutants = l.hooks.Mutants[i+1]
	l.branch(i+1, branch)
	return i + 1
}

func (l *lowering) lowerSwitch(i int, key int32, s *cf.Switch) {
	ways := map[int]int32{}
	var blocks []int32
	for way, target := range s.Distinct() {
		ways[target] = int32(way)
		blocks = append(blocks, l.jump(i, target))
	}
	table := Table{Keys: s.Keys}
	for _, target := range append(slices.Clone(s.Targets), s.Default) {
		table.Ways = append(table.Ways, ways[target])
		table.Targets = append(table.Targets, blocks[ways[target]])
	}
	l.fn.Tables = append(l.fn.Tables, table)
	l.branch(i, Instr{Op: Switch, Type: 'I', A: key, B: int32(len(l.fn.Tables) - 1)})
}

// lowerRet returns from a subroutine by a switch over the instructions that follow a jsr.
func (l *lowering) lowerRet(address int32) {
	var table Table
	for i, in := range l.instrs[:len(l.instrs)-1] {
		if in.Op == cf.OpJsr {
			table.Keys = append(table.Keys, int32(i+1))
		}
	}
	table.Targets = append(slices.Clone(table.Keys), 0)
	table.Ways = make([]int32, len(table.Targets))
	l.fn.Tables = append(l.fn.Tables, table)
	l.flush()
	l.emit(Instr{Op: Switch, Type: 'I', A: address, B: int32(len(l.fn.Tables) - 1)})
}
