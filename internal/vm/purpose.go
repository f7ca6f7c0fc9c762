package vm

import (
	"encoding/binary"
	"strings"

	"clew/internal/java/classfile"
)

// ThrewOnPurpose reports whether the last exception came from a throw statement outside the JDK, from orElseThrow with a supplier,
// or from a call of Objects.requireNonNull that an author wrote. javac makes that call too, as for a method reference, after a dup.
func (r *Run) ThrewOnPurpose() bool {
	if r.Thrower.Method == nil {
		return false
	}
	code, pc := r.Thrower.Method.Code.Bytes, r.Thrower.PC
	if op := classfile.Opcode(code[pc]); op != classfile.OpInvokestatic && op != classfile.OpInvokevirtual {
		return op == classfile.OpAthrow
	}
	callee, err := r.throwerClass.File.Pool.Member(int(binary.BigEndian.Uint16(code[pc+1:])))
	if err == nil && strings.HasPrefix(callee.Class, "java/util/Optional") {
		return callee.Name == "orElseThrow" && !strings.HasPrefix(callee.Desc, "()")
	}
	return err == nil && callee.Class == "java/util/Objects" && callee.Name == "requireNonNull" && pc > 0 && classfile.Opcode(code[pc-1]) != classfile.OpDup
}

// PassedOn reports whether the last exception, of the given class, is a library's or a constructor's own validation, which the
// subject only let through. A class of the user's stands for a rule of theirs, and a static check throws for its caller.
func (r *Run) PassedOn(thrown *Class) bool {
	by, at := r.Thrower.Method, r.Origin
	if by == nil || by == at.Method || !thrown.inJDK && !thrown.inLibrary {
		return false
	}
	isCheck := at.Method != nil && by.Flags.Has(classfile.Static) && classfile.Opcode(at.Method.Code.Bytes[at.PC]) == classfile.OpInvokestatic
	return !isCheck && (r.throwerClass.inLibrary || by.Name == "<init>")
}
