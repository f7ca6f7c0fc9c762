package lookup

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// IsPure guesses whether a method leaves its receiver as it was, so that call sequences are not spent on it.
// A wrong guess costs only coverage or time.
func (l *Library) IsPure(m Method) bool {
	if pure, ok := l.pure[m.Method]; ok {
		return pure
	}
	if m.Code == nil {
		return false
	}
	l.pure[m.Method] = true // Recursion adds no effects of its own.
	instrs, err := m.Code.Decode()
	readsState := slices.ContainsFunc(instrs, func(in classfile.Instr) bool { return in.Op == classfile.OpGetfield })
	pure := err == nil && !slices.ContainsFunc(instrs, func(in classfile.Instr) bool {
		switch op := in.Op; {
		case op == classfile.OpPutfield:
			return true
		case op >= classfile.OpIastore && op <= classfile.OpSastore:
			return readsState || m.Flags.Has(classfile.Static) || m.Flags.Has(classfile.Private)
		case op >= classfile.OpInvokevirtual && op <= classfile.OpInvokeinterface:
			callee, err := m.Owner.Pool.Member(int(in.A))
			return err != nil || !l.isPureCall(callee)
		}
		return false
	})
	l.pure[m.Method] = pure
	return pure
}

func (l *Library) isPureCall(callee classfile.Member) bool {
	if callee.Name == "<init>" {
		return true
	}
	if l.InJDK(callee.Class) {
		return isPureInJDK(callee)
	}
	class := l.types.Class(callee.Class)
	if class == nil {
		return false
	}
	m := class.Method(callee.Name, callee.Desc)
	return m != nil && l.IsPure(Method{class, m})
}

func isPureInJDK(callee classfile.Member) bool {
	immutable := []string{"String", "Math", "Integer", "Long", "Double", "Float", "Character", "Boolean", "Byte", "Short", "Enum"}
	if name, ok := strings.CutPrefix(callee.Class, "java/lang/"); ok && slices.Contains(immutable, name) {
		return true
	}
	observers := []string{"get", "is", "contains", "size", "length", "peek", "equals", "hashCode", "toString", "compare", "indexOf", "copyOf", "requireNonNull"}
	return !strings.HasPrefix(callee.Name, "getAnd") &&
		slices.ContainsFunc(observers, func(prefix string) bool { return strings.HasPrefix(callee.Name, prefix) })
}
