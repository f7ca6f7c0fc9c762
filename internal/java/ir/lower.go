package ir

import (
	"errors"
	"fmt"
	"slices"

	"clew/internal/java/classfile"
)

// Lower translates a method that has code. The zero Hooks adds no instrumentation.
func Lower(class *classfile.Class, method *classfile.Method, hooks Hooks) (*Func, error) {
	instrs, err := method.Code.Decode()
	if err != nil {
		return nil, fmt.Errorf("%s.%s: %w", classfile.JavaName(class.Name), method.Name, err)
	}
	l := &lowering{
		pool:   class.Pool,
		instrs: instrs,
		hooks:  hooks,
		fn:     &Func{Locals: method.Code.MaxLocals, Code: make([]Instr, 0, len(instrs))},
		// A spare slot lets swap work by moves alone.
		firstConstant: int32(method.Code.MaxLocals + method.Code.MaxStack + 1),
		blocks:        make([]block, len(instrs)),
	}
	l.run(method.Code)
	if l.err != nil {
		return nil, fmt.Errorf("%s.%s is malformed at offset %d: %w",
			classfile.JavaName(class.Name), method.Name, l.pc, l.err)
	}
	return l.fn, nil
}

// A block is what we know of an instruction that is jumped to.
type block struct {
	label, reached, emitted bool
	depth                   int
	start                   int32
}

// A stub fires a probe on the way to a block. Jumps name it as a block past the last instruction.
type stub struct{ probe, target, pc int }

type lowering struct {
	pool   classfile.Pool
	instrs []classfile.Instr
	hooks  Hooks
	fn     *Func
	err    error

	blocks  []block
	pending []int // blocks reached but not emitted
	stubs   []stub
	pc      int
	// mutants are those of the instruction in hand, until its operation is emitted.
	mutants [2]int32

	// stack holds, for each slot of the operand stack, the register that has its value.
	stack []int32
	// producer is the length of the code just after the instruction that computed
	// the top of the stack, or 0 if that instruction cannot be redirected.
	producer      int
	firstConstant int32
	constants     map[uint64]int32
}

func (l *lowering) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *lowering) run(code *classfile.Code) {
	if len(l.instrs) == 0 {
		l.fail(errors.New("no code"))
		return
	}
	l.findLabels()
	l.visit(-1)
	l.reach(0, 0)
	for _, h := range code.Handlers {
		target := classfile.IndexOf(l.instrs, h.Target)
		l.reach(target, 1)
		l.fn.Handlers = append(l.fn.Handlers,
			Handler{Start: int32(h.Start), End: int32(h.End), Target: int32(target), Class: h.Type})
	}
	for len(l.pending) > 0 && l.err == nil {
		// Taking the earliest block keeps the bytecode's order, and so its fall-throughs.
		i := slices.Index(l.pending, slices.Min(l.pending))
		next := l.pending[i]
		l.pending = slices.Delete(l.pending, i, i+1)
		if !l.blocks[next].emitted {
			l.lowerFrom(next)
		}
	}
	l.resolveJumps()
	l.fn.Registers = int(l.firstConstant) + len(l.fn.Constants)
}

func (l *lowering) findLabels() {
	for _, in := range l.instrs {
		switch {
		case in.Op == classfile.OpSwitch:
			for _, target := range in.Switch.Distinct() {
				l.blocks[target].label = true
			}
		case in.Op == classfile.OpGoto || in.Op == classfile.OpJsr || conditionOf(in.Op).relation != 0:
			l.blocks[in.Target].label = true
		}
	}
}

// reach notes that control gets to an instruction with this much on the stack.
func (l *lowering) reach(index, depth int) {
	if index >= len(l.blocks) {
		l.fail(errors.New("control runs off the end of the code"))
		return
	}
	b := &l.blocks[index]
	if !b.reached {
		b.label, b.reached, b.depth = true, true, depth
		l.pending = append(l.pending, index)
	} else if b.depth != depth {
		l.fail(errors.New("the stack's depth differs between paths"))
	}
}

// lowerFrom emits code until control leaves the straight line.
func (l *lowering) lowerFrom(i int) {
	l.stack = l.stack[:0]
	l.grow(l.blocks[i].depth)
	for l.err == nil {
		if b := &l.blocks[i]; b.label {
			b.emitted, b.start, l.producer = true, int32(len(l.fn.Code)), 0
		}
		l.pc, l.mutants = l.instrs[i].PC, l.hooks.Mutants[i]
		if _, isBranch := l.hooks.Site[i]; !isBranch { // A branch may be fused with the comparison before it.
			l.visit(i)
		}
		if probe, ok := l.hooks.Start[i]; ok {
			l.emit(Instr{Op: Probe, C: int32(probe)})
		}
		last, falls := l.lower(i)
		if !falls {
			return
		}
		if probe, ok := l.hooks.Fall[last]; ok {
			l.emit(Instr{Op: Probe, C: int32(probe)})
		}
		i = last + 1
		if i == len(l.instrs) || l.blocks[i].label {
			l.flush()
			l.reach(i, len(l.stack))
			if l.err == nil && l.blocks[i].emitted {
				l.emit(Instr{Op: Goto, C: int32(i)})
				return
			}
		}
	}
}

func (l *lowering) visit(i int) {
	if block, ok := l.hooks.Visit[i]; ok {
		l.emit(Instr{Op: Visit, C: int32(block)})
	}
}

func (l *lowering) emit(in Instr) {
	if first, end := l.mutants[0], l.mutants[1]; first < end && in.Op != Move && in.Op < Probe {
		l.mutants = [2]int32{}
		l.emit(Instr{Op: Spy, B: end, C: first})
	}
	l.fn.Code = append(l.fn.Code, in)
	l.fn.PCs = append(l.fn.PCs, int32(l.pc))
}

// jump returns the block to name in a jump from one instruction to another.
func (l *lowering) jump(from, to int) int32 {
	l.reach(to, len(l.stack))
	probe, ok := l.hooks.Jump[[2]int{from, to}]
	if !ok {
		return int32(to)
	}
	l.stubs = append(l.stubs, stub{probe, to, l.pc})
	return int32(len(l.instrs) + len(l.stubs) - 1)
}

// resolveJumps emits the stubs, and turns block numbers into positions in the code.
func (l *lowering) resolveJumps() {
	if l.err != nil {
		return
	}
	for _, s := range l.stubs {
		l.blocks = append(l.blocks, block{start: int32(len(l.fn.Code))})
		l.pc = s.pc
		l.emit(Instr{Op: Probe, C: int32(s.probe)})
		l.emit(Instr{Op: Goto, C: int32(s.target)})
	}
	for i := range l.fn.Code {
		if in := &l.fn.Code[i]; in.Op >= IfEq && in.Op <= Goto {
			in.C = l.blocks[in.C].start
		}
	}
	for _, table := range l.fn.Tables {
		for i, target := range table.Targets {
			table.Targets[i] = l.blocks[target].start
		}
	}
	for i := range l.fn.Handlers {
		h := &l.fn.Handlers[i]
		h.Target = l.blocks[h.Target].start
	}
}
