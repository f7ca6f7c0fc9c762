package ir

import (
	"errors"

	cf "clew/internal/java/classfile"
)

// typeOf is the type that a value with this descriptor has in a register.
func typeOf(desc string) byte {
	if desc == "" {
		return 'V'
	}
	switch desc[0] {
	case 'J', 'F', 'D', 'V':
		return desc[0]
	case 'L', '[':
		return 'L'
	}
	return 'I'
}

func (l *lowering) ref(r Ref) int32 {
	l.fn.Refs = append(l.fn.Refs, r)
	return int32(len(l.fn.Refs) - 1)
}

func (l *lowering) className(index int32) string {
	name, err := l.pool.ClassName(int(index))
	l.fail(err)
	return name
}

func (l *lowering) member(index int32) Ref {
	m, err := l.pool.Member(int(index))
	l.fail(err)
	return Ref{Class: m.Class, Name: m.Name, Desc: m.Desc}
}

func (l *lowering) lowerObject(in cf.Instr) bool {
	switch in.Op {
	case cf.OpNew:
		l.produce('L', Instr{Op: New, C: l.ref(Ref{Class: l.className(in.A)})})
	case cf.OpCheckcast:
		object := l.pop('L')
		l.emit(Instr{Op: CheckCast, B: object, C: l.ref(Ref{Class: l.className(in.A)})})
		l.push('L', object)
	case cf.OpInstanceof:
		l.produce('I', Instr{Op: InstanceOf, B: l.pop('L'), C: l.ref(Ref{Class: l.className(in.A)})})
	case cf.OpMonitorenter, cf.OpMonitorexit:
		l.emit(Instr{Op: CheckNull, B: l.pop('L')})
	case cf.OpGetfield, cf.OpPutfield, cf.OpGetstatic, cf.OpPutstatic:
		l.lowerField(in.Op, l.member(in.A))
	case cf.OpInvokestatic:
		l.lowerCall(CallStatic, l.member(in.A), 0)
	case cf.OpInvokespecial:
		l.lowerCall(CallSpecial, l.member(in.A), 1)
	case cf.OpInvokevirtual, cf.OpInvokeinterface:
		l.lowerCall(CallVirtual, l.member(in.A), 1)
	case cf.OpInvokedynamic:
		site, err := l.pool.Dynamic(int(in.A))
		l.fail(err)
		l.lowerCall(CallDynamic, Ref{Name: site.Name, Desc: site.Desc, Pool: int(in.A)}, 0)
	default:
		return false
	}
	return true
}

func (l *lowering) lowerField(op cf.Opcode, field Ref) {
	typ, ref := typeOf(field.Desc), l.ref(field)
	if typ == 'V' {
		l.fail(errors.New("a field has no type"))
		return
	}
	switch op {
	case cf.OpGetfield:
		l.produce(typ, Instr{Op: GetField, Type: typ, B: l.pop('L'), C: ref})
	case cf.OpPutfield:
		value := l.pop(typ)
		l.emit(Instr{Op: PutField, Type: typ, A: value, B: l.pop('L'), C: ref})
	case cf.OpGetstatic:
		l.produce(typ, Instr{Op: GetStatic, Type: typ, C: ref})
	default:
		l.emit(Instr{Op: PutStatic, Type: typ, A: l.pop(typ), C: ref})
	}
}

// lowerCall starts from the slots that the receiver takes, if there is one.
func (l *lowering) lowerCall(op Op, method Ref, slots int) {
	params, result, err := cf.ParseDescriptor(method.Desc)
	l.fail(err)
	for _, p := range params {
		slots += width(typeOf(p))
	}
	l.produce(typeOf(result), Instr{Op: op, Type: typeOf(result), B: l.ref(method), C: l.popArgs(slots)})
}
