package vm

import (
	"encoding/binary"
	"strings"

	"clew/internal/java/classfile"
)

// ThrewOnPurpose reports whether the last exception came from a throw statement outside the JDK, or from a check of the JDK's
// that an author has called: orElseThrow with a supplier, requireNonNull, checkIndex, addExact and their kin.
func (r *Run) ThrewOnPurpose() bool {
	if r.Thrower.Method == nil {
		return false
	}
	code, pc := r.Thrower.Method.Code.Bytes, r.Thrower.PC
	switch callee := r.FailedCall(); {
	case strings.HasPrefix(callee.Class, "java/util/Optional"):
		return callee.Name == "orElseThrow" && !strings.HasPrefix(callee.Desc, "()")
	case callee.Class == "java/util/Objects":
		// javac calls requireNonNull too, as for a method reference, after a dup.
		return strings.HasPrefix(callee.Name, "check") || strings.HasPrefix(callee.Name, "requireNonNull") && pc > 0 && classfile.Opcode(code[pc-1]) != classfile.OpDup
	case callee.Class == "java/lang/Math" || callee.Class == "java/lang/StrictMath":
		return strings.HasSuffix(callee.Name, "Exact")
	case strings.HasPrefix(callee.Class, "java/math/"):
		return strings.HasSuffix(callee.Name, "Exact") && r.thrownClass.Name == "java/lang/ArithmeticException"
	}
	return classfile.Opcode(code[pc]) == classfile.OpAthrow
}

// FailedCall returns the method that the [Run.Thrower] called, or nothing if that instruction is no call.
func (r *Run) FailedCall() (callee classfile.Member) {
	if at := r.Thrower; at.Method != nil && classfile.Opcode(at.Method.Code.Bytes[at.PC]).IsInvoke() {
		callee, _ = r.throwerClass.File.Pool.Member(int(binary.BigEndian.Uint16(at.Method.Code.Bytes[at.PC+1:]))) // invokedynamic names none.
	}
	return callee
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
