package input

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// purity guesses which methods leave their receiver as it was, so that call
// sequences are not spent on them. A wrong guess costs only coverage or time.
type purity struct {
	classes Classes
	known   map[*classfile.Method]bool
}

func (p *purity) isPure(class *classfile.Class, m *classfile.Method) bool {
	if pure, ok := p.known[m]; ok {
		return pure
	}
	if m.Code == nil {
		return false
	}
	p.known[m] = true // Recursion adds no effects of its own.
	instrs, err := m.Code.Decode()
	readsState := slices.ContainsFunc(instrs, func(in classfile.Instr) bool { return in.Op == classfile.OpGetfield })
	pure := err == nil && !slices.ContainsFunc(instrs, func(in classfile.Instr) bool {
		switch op := in.Op; {
		case op == classfile.OpPutfield:
			return true
		case op >= classfile.OpIastore && op <= classfile.OpSastore:
			return readsState || m.Flags.Has(classfile.Static) || m.Flags.Has(classfile.Private)
		case op >= classfile.OpInvokevirtual && op <= classfile.OpInvokeinterface:
			callee, err := class.Pool.Member(int(in.A))
			return err != nil || !p.isPureCall(callee)
		}
		return false
	})
	p.known[m] = pure
	return pure
}

func (p *purity) isPureCall(callee classfile.Member) bool {
	if callee.Name == "<init>" {
		return true
	}
	if p.classes.InJDK(callee.Class) {
		return isPureInJDK(callee)
	}
	class, err := p.classes.Load(callee.Class)
	if err != nil {
		return false
	}
	m := class.Method(callee.Name, callee.Desc)
	return m != nil && p.isPure(class, m)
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

// returnsThis reports whether a method ends by returning its receiver.
func returnsThis(m *classfile.Method) bool {
	const aload0 = 0x2a
	code := m.Code.Bytes
	return len(code) >= 2 && code[len(code)-2] == aload0 && classfile.Opcode(code[len(code)-1]) == classfile.OpAreturn
}
