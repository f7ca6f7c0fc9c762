package ir

import "errors"

// upperHalf marks the second slot of a long or double, which holds nothing.
const upperHalf int32 = -1

func width(typ byte) int {
	switch typ {
	case 'J', 'D':
		return 2
	case 'V':
		return 0
	}
	return 1
}

// home is the register that a stack slot has at the edges of a block.
func (l *lowering) home(slot int) int32 { return int32(l.fn.Locals + slot) }

func (l *lowering) pushSlot(register int32) {
	if l.home(len(l.stack)+1) >= l.firstConstant {
		l.fail(errors.New("the operand stack overflows"))
	}
	l.stack = append(l.stack, register)
}

// grow pushes slots whose values are in their home registers.
func (l *lowering) grow(slots int) {
	for range slots {
		l.pushSlot(l.home(len(l.stack)))
	}
}

func (l *lowering) push(typ byte, register int32) {
	l.pushSlot(register)
	if width(typ) == 2 {
		l.pushSlot(upperHalf)
	}
}

// has reports whether the stack is at least this deep, and fails if not.
func (l *lowering) has(slots int) bool {
	if len(l.stack) < slots {
		l.fail(errors.New("the operand stack underflows"))
	}
	return l.err == nil
}

func (l *lowering) pop(typ byte) int32 {
	if !l.has(width(typ)) {
		return 0
	}
	slot := len(l.stack) - width(typ)
	register := l.stack[slot]
	l.stack = l.stack[:slot]
	if register == upperHalf {
		l.fail(errors.New("an operand is half of a long or double"))
	}
	return register
}

// popArgs moves the top slots to the function's argument lists, and returns their offset.
func (l *lowering) popArgs(slots int) int32 {
	offset := int32(len(l.fn.Args))
	if l.has(slots) {
		for _, register := range l.stack[len(l.stack)-slots:] {
			l.fn.Args = append(l.fn.Args, max(register, 0))
		}
		l.stack = l.stack[:len(l.stack)-slots]
	}
	return offset
}

// produce emits an instruction whose result, of the given type, goes on the stack.
func (l *lowering) produce(typ byte, in Instr) {
	in.A = l.home(len(l.stack))
	l.emit(in)
	if typ != 'V' {
		l.push(typ, in.A)
		l.producer = len(l.fn.Code)
	}
}

func (l *lowering) constant(bits uint64) int32 {
	register, ok := l.constants[bits]
	if !ok {
		if l.constants == nil {
			l.constants = map[uint64]int32{}
		}
		register = l.firstConstant + int32(len(l.fn.Constants))
		l.constants[bits] = register
		l.fn.Constants = append(l.fn.Constants, bits)
	}
	return register
}

func (l *lowering) local(index int32) int32 {
	if int(index) >= l.fn.Locals {
		l.fail(errors.New("a local variable is out of range"))
	}
	return index
}

func (l *lowering) settle(slot int) {
	if register := l.stack[slot]; register != upperHalf && register != l.home(slot) {
		l.emit(Instr{Op: Move, A: l.home(slot), B: register})
		l.stack[slot] = l.home(slot)
	}
}

// flush puts every slot in its home register, as the next block expects.
func (l *lowering) flush() {
	for slot := range l.stack {
		l.settle(slot)
	}
}

// release saves the slots that stand for a local's old value, before the local changes.
func (l *lowering) release(local int32) {
	for slot, register := range l.stack {
		if register == local {
			l.settle(slot)
		}
	}
}

func (l *lowering) store(typ byte, local int32) {
	value := l.pop(typ)
	l.release(local)
	last := len(l.fn.Code) - 1
	if l.producer == last+1 && last >= 0 && value == l.home(len(l.stack)) && l.fn.Code[last].A == value {
		l.fn.Code[last].A = local
	} else {
		l.emit(Instr{Op: Move, A: local, B: value})
	}
	l.producer = 0
}

// duplicate copies the top slots to a place under that many more.
func (l *lowering) duplicate(slots, under int) {
	if !l.has(slots + under) {
		return
	}
	depth := len(l.stack)
	if under == 0 {
		// A copy may name the original's register: it leaves the stack first.
		for _, register := range l.stack[depth-slots : depth] {
			l.pushSlot(register)
		}
		return
	}
	l.flush()
	bottom := depth - slots - under
	for slot := depth - 1; slot >= bottom; slot-- {
		l.emit(Instr{Op: Move, A: l.home(slot + slots), B: l.home(slot)})
	}
	for i := range slots {
		l.emit(Instr{Op: Move, A: l.home(bottom + i), B: l.home(depth + i)})
	}
	l.stack = l.stack[:bottom]
	l.grow(2*slots + under)
}

func (l *lowering) swap() {
	if !l.has(2) {
		return
	}
	l.flush()
	spare := l.home(len(l.stack))
	l.emit(Instr{Op: Move, A: spare, B: spare - 1})
	l.emit(Instr{Op: Move, A: spare - 1, B: spare - 2})
	l.emit(Instr{Op: Move, A: spare - 2, B: spare})
}
