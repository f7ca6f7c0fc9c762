package vm

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
)

// An access is an instruction that reads or writes a private static field.
type access struct {
	*ir.Func
	index int
	// initializes says that it is in the static initializer of the field's class.
	initializes bool
}

// accessesOf lists every access that a nest may make. It reports false if some code cannot be read.
func accessesOf(nest []*classfile.Class, f Field) (accesses []access, ok bool) {
	for _, class := range nest {
		for _, method := range class.Methods {
			if method.Code == nil {
				continue
			}
			code, err := ir.Lower(class, method, ir.Hooks{})
			if err != nil {
				return nil, false
			}
			for i, in := range code.Code {
				if (in.Op == ir.GetStatic || in.Op == ir.PutStatic) && code.Refs[in.C].Name == f.Name && code.Refs[in.C].Class == f.Owner.Name {
					accesses = append(accesses, access{code, i, class == f.Owner.File && method.Name == classInitializer.name})
				}
			}
		}
	}
	return accesses, nest != nil
}

func isReassigned(nest []*classfile.Class, f Field) bool {
	accesses, ok := accessesOf(nest, f)
	return !ok || slices.ContainsFunc(accesses, func(a access) bool { return a.Code[a.index].Op == ir.PutStatic && !a.initializes })
}

// isConfined reports whether the array in a private static field is a lookup table: the
// initializer makes and fills it, and other code only reads it, and hands it to nobody.
func isConfined(nest []*classfile.Class, f Field) bool {
	accesses, ok := accessesOf(nest, f)
	return ok && !slices.ContainsFunc(accesses, func(a access) bool {
		in := a.Code[a.index]
		return in.Op == ir.PutStatic && !a.storesNewArray() || a.leaks(a.index+1, in.A, map[[2]int32]bool{})
	})
}

// storesNewArray recognizes "FIELD = {a, b}" and "FIELD = new T[n]".
func (a access) storesNewArray() bool {
	array := a.Code[a.index].A
	for i := a.index - 1; i >= 0 && !a.isJumpTarget(i+1); i-- {
		switch in := a.Code[i]; {
		case in.Op == ir.NewArray && in.A == array:
			return true
		case in.A == array || in.Op != ir.Constant && in.Op != ir.GetStatic && (in.Op < ir.Store || in.Op > ir.StoreRef):
			return false
		}
	}
	return false
}

func (a access) isJumpTarget(index int) bool {
	return slices.ContainsFunc(a.Code, func(in ir.Instr) bool { return in.Op >= ir.IfEq && in.Op <= ir.Goto && int(in.C) == index }) ||
		slices.ContainsFunc(a.Tables, func(t ir.Table) bool { return slices.Contains(t.Targets, int32(index)) })
}

// leaks follows the array in a register from an instruction on, and reports whether it may be written to or get out.
func (a access) leaks(index int, register int32, seen map[[2]int32]bool) bool {
	if index == len(a.Code) || seen[[2]int32{int32(index), register}] {
		return false
	}
	seen[[2]int32{int32(index), register}] = true
	leaksFrom := func(target int32) bool { return a.leaks(int(target), register, seen) }
	if int(register) < a.Locals && slices.ContainsFunc(a.Handlers, func(h ir.Handler) bool { return leaksFrom(h.Target) }) {
		return true
	}
	in, overwrites := a.Code[index], true
	switch op := in.Op; {
	case op == ir.Move && in.B == register && a.leaks(index+1, in.A, seen):
		return true
	case op == ir.Goto:
		return leaksFrom(in.C)
	case op >= ir.IfEq && op <= ir.IfSame:
		return leaksFrom(in.C) || leaksFrom(int32(index+1))
	case op == ir.Switch:
		return slices.ContainsFunc(a.Tables[in.B].Targets, leaksFrom)
	case op == ir.Return || op == ir.Throw:
		return in.A == register && in.Type != 'V'
	case op >= ir.Store && op <= ir.StoreRef || op == ir.PutField || op == ir.PutStatic:
		overwrites = false
		if in.A == register || op != ir.PutStatic && in.B == register && !a.initializes {
			return true
		}
	case op == ir.CheckCast || op == ir.CheckNull:
		overwrites = false
	case op >= ir.CallStatic && op <= ir.CallDynamic:
		overwrites = in.Type != 'V'
		if a.passes(in, register) {
			return true
		}
	}
	return (!overwrites || in.A != register) && leaksFrom(int32(index+1))
}

func (a access) passes(call ir.Instr, register int32) bool {
	ref, slots := a.Refs[call.B], 0
	if call.Op == ir.CallVirtual && ref.Name == "clone" && ref.Class[0] == '[' {
		return false
	}
	if call.Op == ir.CallVirtual || call.Op == ir.CallSpecial {
		slots++
	}
	params, _, _ := classfile.ParseDescriptor(ref.Desc) // Lowering has read it.
	for _, p := range params {
		slots++
		if p == "J" || p == "D" {
			slots++
		}
	}
	return slices.Contains(a.Args[call.C:][:slots], register)
}
