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
	callee, err := r.throwerClass.Pool.Member(int(binary.BigEndian.Uint16(code[pc+1:])))
	if err == nil && strings.HasPrefix(callee.Class, "java/util/Optional") {
		return callee.Name == "orElseThrow" && !strings.HasPrefix(callee.Desc, "()")
	}
	return err == nil && callee.Class == "java/util/Objects" && callee.Name == "requireNonNull" && pc > 0 && classfile.Opcode(code[pc-1]) != classfile.OpDup
}
