package layout

import (
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// returnsReceiver reports whether a method, called on the object that a step made, is sure to return that same object,
// and as the same type. A builder's setter and an immutable class's withX method differ only in their code.
func returnsReceiver(h *javatype.Hierarchy, maker testcase.Step, member testcase.Member) bool {
	// exact says that the object is of that very class, and not of a subclass that might override the method.
	class, exact := maker.Member.Class, maker.Kind == testcase.New
	if maker.Kind == testcase.Call {
		class = javatype.ClassOf(javatype.ResultOf(maker.Member.Desc))
	}
	if !exact && maker.Kind != testcase.Call || javatype.ResultOf(member.Desc) != javatype.Descriptor(class) {
		return false
	}
	if !exact && maker.Member.Static {
		owner, factory := h.Implementation(maker.Member.Class, maker.Member.Name, maker.Member.Desc)
		exact = alwaysReturns(factory, func(in classfile.Instr) bool {
			if in.Op != classfile.OpInvokespecial {
				return false
			}
			made, err := owner.Pool.Member(int(in.A))
			return err == nil && made.Name == javatype.Constructor && made.Class == class
		})
	}
	_, decl := h.Implementation(class, member.Name, member.Desc)
	return decl != nil && !member.Static && (exact || (decl.Flags | h.Class(class).Flags).Has(classfile.Final)) &&
		alwaysReturns(decl, func(in classfile.Instr) bool { return in.Op == classfile.OpAload && in.A == 0 })
}

// alwaysReturns reports whether the only way to each of a method's returns is from an instruction that matches.
func alwaysReturns(decl *classfile.Method, matches func(classfile.Instr) bool) bool {
	if decl == nil || decl.Code == nil {
		return false
	}
	instrs, err := decl.Code.Decode()
	for i, in := range instrs {
		if err != nil || in.Op == classfile.OpAreturn && (i == 0 || !matches(instrs[i-1])) ||
			in.Op.IsJump() && instrs[in.Target].Op == classfile.OpAreturn {
			return false
		}
	}
	return err == nil
}
