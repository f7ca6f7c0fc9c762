package ir

import (
	"fmt"
	"math"

	cf "clew/internal/java/classfile"
)

// The JVM numbers each family of opcodes in this order of types.
const (
	localTypes   = "IJFDL"
	elementTypes = "IJFDLIII"
	// conversions lists the source and result types of i2l to i2s.
	conversions = "IJIFIDJIJFJDFIFJFDDIDJDFIBICIS"
)

// arithmetic lists the operations of iadd to drem, and bitwise those of ishl to lxor.
var (
	arithmetic = [...]Op{
		IAdd, LAdd, FAdd, DAdd, ISub, LSub, FSub, DSub, IMul, LMul, FMul, DMul,
		IDiv, LDiv, FDiv, DDiv, IRem, LRem, FRem, DRem,
	}
	bitwise = [...]Op{IShl, LShl, IShr, LShr, IUShr, LUShr, And, And, Or, Or, Xor, Xor}
)

// lower emits the instruction at index i. It returns the last instruction that
// it consumed, and whether control can go on to the one after it.
func (l *lowering) lower(i int) (last int, falls bool) {
	in := l.instrs[i]
	switch op := in.Op; {
	case op >= cf.OpLcmp && op <= cf.OpDcmpg:
		return l.lowerCompare(i), true
	case l.lowerLocal(in) || l.lowerShuffle(op) || l.lowerArithmetic(op) || l.lowerArray(in) || l.lowerObject(in):
		return i, true
	}
	return i, l.lowerControl(i)
}

// lowerLocal handles constants and local variables.
func (l *lowering) lowerLocal(in cf.Instr) bool {
	switch op := in.Op; {
	case op == cf.OpAconstNull:
		l.push('L', l.constant(0))
	case op == cf.OpIconst:
		l.push('I', l.constant(uint64(in.A)))
	case op == cf.OpLconst:
		l.push('J', l.constant(uint64(in.A)))
	case op == cf.OpFconst:
		l.push('F', l.constant(uint64(math.Float32bits(float32(in.A)))))
	case op == cf.OpDconst:
		l.push('D', l.constant(math.Float64bits(float64(in.A))))
	case op == cf.OpLdc:
		l.lowerConstant(int(in.A))
	case op >= cf.OpIload && op <= cf.OpAload:
		l.push(localTypes[op-cf.OpIload], l.local(in.A))
	case op >= cf.OpIstore && op <= cf.OpAstore:
		l.store(localTypes[op-cf.OpIstore], l.local(in.A))
	case op == cf.OpIinc:
		l.release(l.local(in.A))
		l.emit(Instr{Op: IAdd, Type: 'I', A: in.A, B: in.A, C: l.constant(uint64(in.B))})
	default:
		return false
	}
	return true
}

func (l *lowering) lowerConstant(index int) {
	c, err := l.pool.Constant(index)
	if err != nil {
		l.fail(err)
		return
	}
	switch c.Kind {
	case cf.ConstInt, cf.ConstFloat:
		l.push('I', l.constant(c.Bits))
	case cf.ConstLong, cf.ConstDouble:
		l.push('J', l.constant(c.Bits))
	default:
		typ := byte('L')
		if c.Kind == cf.ConstDynamic {
			typ = typeOf(c.Dynamic.Desc)
		}
		l.produce(typ, Instr{Op: Constant, C: l.ref(Ref{Pool: index})})
	}
}

func (l *lowering) lowerShuffle(op cf.Opcode) bool {
	switch {
	case op == cf.OpNop:
	case op == cf.OpPop || op == cf.OpPop2:
		if slots := int(op-cf.OpPop) + 1; l.has(slots) {
			l.stack = l.stack[:len(l.stack)-slots]
		}
	case op >= cf.OpDup && op <= cf.OpDup2X2:
		l.duplicate(int(op-cf.OpDup)/3+1, int(op-cf.OpDup)%3)
	case op == cf.OpSwap:
		l.swap()
	default:
		return false
	}
	return true
}

func (l *lowering) lowerArithmetic(op cf.Opcode) bool {
	switch {
	case op >= cf.OpIadd && op <= cf.OpDrem:
		typ := localTypes[(op-cf.OpIadd)%4]
		l.binary(arithmetic[op-cf.OpIadd], typ, typ)
	case op >= cf.OpIshl && op <= cf.OpLushr:
		l.binary(bitwise[op-cf.OpIshl], localTypes[(op-cf.OpIshl)%2], 'I')
	case op >= cf.OpIand && op <= cf.OpLxor:
		typ := localTypes[(op-cf.OpIshl)%2]
		l.binary(bitwise[op-cf.OpIshl], typ, typ)
	case op >= cf.OpIneg && op <= cf.OpDneg:
		typ := localTypes[op-cf.OpIneg]
		l.produce(typ, Instr{Op: Neg, Type: typ, B: l.pop(typ)})
	case op >= cf.OpI2l && op <= cf.OpI2s:
		from, to := conversions[2*(op-cf.OpI2l)], conversions[2*(op-cf.OpI2l)+1]
		l.produce(to, Instr{Op: Convert, Type: from, Arg: to, B: l.pop(from)})
	default:
		return false
	}
	return true
}

func (l *lowering) binary(op Op, left, right byte) {
	c := l.pop(right)
	l.produce(left, Instr{Op: op, Type: left, B: l.pop(left), C: c})
}

func (l *lowering) lowerArray(in cf.Instr) bool {
	switch op := in.Op; {
	case op >= cf.OpIaload && op <= cf.OpSaload:
		typ, index := elementTypes[op-cf.OpIaload], l.pop('I')
		l.produce(typ, Instr{Op: Load, Type: typ, B: l.pop('L'), C: index})
	case op >= cf.OpIastore && op <= cf.OpSastore:
		store := Instr{Op: Store, Type: elementTypes[op-cf.OpIastore]}
		if op == cf.OpAastore {
			store.Op = StoreRef
		} else if op > cf.OpAastore {
			store.Op = StoreSmall
		}
		store.A = l.pop(store.Type)
		store.C = l.pop('I')
		store.B = l.pop('L')
		l.emit(store)
	case op == cf.OpArraylength:
		l.produce('I', Instr{Op: Length, B: l.pop('L')})
	case op == cf.OpNewarray:
		const firstType, types = 4, "ZCFDBSIJ"
		if in.A < firstType || int(in.A) >= firstType+len(types) {
			l.fail(fmt.Errorf("unknown array type %d", in.A))
			break
		}
		l.newArray(types[in.A-firstType:][:1])
	case op == cf.OpAnewarray:
		l.newArray(Descriptor(l.className(in.A)))
	case op == cf.OpMultianewarray:
		class := l.ref(Ref{Class: l.className(in.A)})
		l.produce('L', Instr{Op: NewArrays, Arg: uint8(in.B), B: class, C: l.popArgs(int(in.B))})
	default:
		return false
	}
	return true
}

func (l *lowering) newArray(element string) {
	l.produce('L', Instr{Op: NewArray, B: l.pop('I'), C: l.ref(Ref{Class: "[" + element})})
}

// Descriptor turns a class's internal name into its descriptor. An array class has the same for both.
func Descriptor(class string) string {
	if class != "" && class[0] == '[' {
		return class
	}
	return "L" + class + ";"
}
