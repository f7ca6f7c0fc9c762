package classfile

import (
	"sort"
)

// Code is a method's body.
type Code struct {
	MaxStack, MaxLocals int
	Bytes               []byte
	Handlers            []Handler // in the order that the JVM tries them
	Lines               []Line    // sorted by PC
}

// A Handler catches what the code from Start up to, but not including, End throws. Its positions are pcs.
type Handler struct {
	Start, End, Target int
	Type               string // empty for any exception
}

// A Line says that a source line starts at PC.
type Line struct{ PC, Line int }

// LineAt returns the source line of the instruction at pc, or 0 if the file does not say.
func (c *Code) LineAt(pc int) int {
	after := sort.Search(len(c.Lines), func(i int) bool { return c.Lines[i].PC > pc })
	if after == 0 {
		return 0
	}
	return c.Lines[after-1].Line
}

// An Instr is an instruction, with the JVM's short and wide encodings folded away.
//
//	loads, stores, ret                  A = the local
//	iconst, lconst, fconst, dconst      A = the value; bipush and sipush are iconst too
//	iinc                                A = the local, B = the increment
//	ldc, fields, invokes, class checks  A = the pool index; so too for new and anewarray
//	newarray                            A = the element type's code, from 4 (boolean) to 11 (long)
//	multianewarray                      A = the pool index, B = the dimensions
type Instr struct {
	PC     int
	Op     Opcode
	A, B   int32
	Target int     // of a jump: the index, not the pc, of the instruction that it goes to
	Switch *Switch // of a tableswitch or lookupswitch
}

// A Switch goes to Targets[i] for Keys[i], and to Default for any other key. These are instruction indexes.
type Switch struct {
	Keys    []int32 // sorted
	Targets []int
	Default int
}

// Distinct returns each target once: the default first, then the others in the order of their lowest keys.
func (s *Switch) Distinct() []int {
	distinct := []int{s.Default}
	seen := map[int]bool{s.Default: true}
	for _, target := range s.Targets {
		if !seen[target] {
			seen[target] = true
			distinct = append(distinct, target)
		}
	}
	return distinct
}

// IndexOf returns the index of the first instruction at or after pc, which is len(instrs) for the end of the code.
func IndexOf(instrs []Instr, pc int) int {
	return sort.Search(len(instrs), func(i int) bool { return instrs[i].PC >= pc })
}

// The encodings that Decode folds into another opcode.
const (
	rawIconstM1     = 2
	rawBipush       = 16
	rawSipush       = 17
	rawLdcW         = 19
	rawLdc2W        = 20
	rawIload0       = 26
	rawAload3       = 45
	rawIstore0      = 59
	rawAstore3      = 78
	rawTableswitch  = 170
	rawLookupswitch = 171
	rawWide         = 196
	rawGotoW        = 200
	rawJsrW         = 201
)

// Decode returns the instructions in order, in a new slice. It checks that every jump and every handler lands on one.
func (c *Code) Decode() ([]Instr, error) {
	r := &reader{data: c.Bytes}
	instrs := make([]Instr, 0, len(c.Bytes)/2+1)
	for len(r.data) > 0 {
		instrs = append(instrs, r.instr(len(c.Bytes)-len(r.data)))
	}
	r.blame("the code")
	resolve := func(pc int) int {
		i := IndexOf(instrs, pc)
		if i == len(instrs) || instrs[i].PC != pc {
			r.fail(malformed("a jump or a handler refers to pc %d, where no instruction starts", pc))
		}
		return i
	}
	for i := range instrs {
		if in := &instrs[i]; in.Op.IsJump() {
			in.Target = resolve(in.Target)
		} else if s := in.Switch; s != nil {
			s.Default = resolve(s.Default)
			for j, pc := range s.Targets {
				s.Targets[j] = resolve(pc)
			}
		}
	}
	for _, h := range c.Handlers {
		resolve(h.Start)
		resolve(h.Target)
		if h.End != len(c.Bytes) {
			resolve(h.End)
		}
		if h.Start >= h.End {
			r.fail(malformed("the handler at pc %d covers no code", h.Target))
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	return instrs, nil
}

// instr reads one instruction, and leaves its targets as pcs.
func (r *reader) instr(pc int) Instr {
	op := Opcode(r.u1())
	in := Instr{PC: pc, Op: op}
	switch {
	case op >= rawIload0 && op <= rawAload3:
		in.Op, in.A = OpIload+(op-rawIload0)/4, int32(op-rawIload0)%4
	case op >= rawIstore0 && op <= rawAstore3:
		in.Op, in.A = OpIstore+(op-rawIstore0)/4, int32(op-rawIstore0)%4
	case op >= rawIconstM1 && op <= rawLdc2W:
		in.Op, in.A = r.constant(op)
	case namesLocal(op):
		in.A = int32(r.u1())
	case op.IsJump():
		in.Target = pc + int(int16(r.u2()))
	case op >= OpGetstatic && op <= OpInvokestatic, op == OpNew, op == OpAnewarray, op == OpCheckcast, op == OpInstanceof:
		in.A = int32(r.u2())
	default:
		r.irregular(&in)
	}
	return in
}

func namesLocal(op Opcode) bool {
	return op >= OpIload && op <= OpAload || op >= OpIstore && op <= OpAstore || op == OpRet
}

func (r *reader) constant(op Opcode) (Opcode, int32) {
	switch {
	case op < OpLconst:
		return OpIconst, int32(op) - int32(OpIconst)
	case op < OpFconst:
		return OpLconst, int32(op - OpLconst)
	case op < OpDconst:
		return OpFconst, int32(op - OpFconst)
	case op < rawBipush:
		return OpDconst, int32(op - OpDconst)
	case op == rawBipush:
		return OpIconst, int32(int8(r.u1()))
	case op == rawSipush:
		return OpIconst, int32(int16(r.u2()))
	case op < rawLdcW:
		return OpLdc, int32(r.u1())
	}
	return OpLdc, int32(r.u2())
}

// irregular reads the operands of the instructions that belong to no family.
func (r *reader) irregular(in *Instr) {
	switch in.Op {
	case OpIinc:
		in.A, in.B = int32(r.u1()), int32(int8(r.u1()))
	case OpInvokeinterface, OpInvokedynamic:
		in.A = int32(r.u2())
		r.take(2)
	case OpNewarray:
		in.A = int32(r.u1())
		if in.A < 4 || in.A > 11 {
			r.fail(malformed("newarray at pc %d has the unknown type %d", in.PC, in.A))
		}
	case OpMultianewarray:
		in.A, in.B = int32(r.u2()), int32(r.u1())
		if in.B == 0 {
			r.fail(malformed("multianewarray at pc %d has no dimensions", in.PC))
		}
	case rawGotoW:
		in.Op, in.Target = OpGoto, in.PC+int(r.s4())
	case rawJsrW:
		in.Op, in.Target = OpJsr, in.PC+int(r.s4())
	case rawTableswitch, rawLookupswitch:
		in.Op, in.Switch = OpSwitch, r.switchTable(in.PC, in.Op == rawTableswitch)
	case rawWide:
		in.Op, in.A = Opcode(r.u1()), int32(r.u2())
		if in.Op == OpIinc {
			in.B = int32(int16(r.u2()))
		} else if !namesLocal(in.Op) {
			r.fail(malformed("wide at pc %d cannot modify %v", in.PC, in.Op))
		}
	default:
		if mnemonics[in.Op] == "" {
			r.fail(malformed("unknown %v at pc %d", in.Op, in.PC))
		}
	}
}

func (r *reader) switchTable(pc int, dense bool) *Switch {
	r.take(3 - pc%4)
	s := &Switch{Default: pc + int(r.s4())}
	var low int32
	var count int64
	if dense {
		low = r.s4()
		count = int64(r.s4()) - int64(low) + 1
	} else {
		count = int64(r.s4())
	}
	if count < 0 || 4*count > int64(len(r.data)) {
		r.fail(malformed("the switch at pc %d cannot have %d cases", pc, count))
		return s
	}
	s.Keys, s.Targets = make([]int32, count), make([]int, count)
	for i := range s.Keys {
		s.Keys[i] = low + int32(i)
		if !dense {
			s.Keys[i] = r.s4()
		}
		s.Targets[i] = pc + int(r.s4())
		if i > 0 && s.Keys[i] <= s.Keys[i-1] {
			r.fail(malformed("the keys of the switch at pc %d do not ascend", pc))
			break
		}
	}
	return s
}
