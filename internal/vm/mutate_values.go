package vm

import (
	"strings"

	"clew/internal/java/ir"
	"clew/internal/java/mutant"
)

func isCall(in *ir.Instr) bool { return in.Op >= ir.CallStatic && in.Op <= ir.CallDynamic }

// operandOf returns the register of a call's argument, by its slot, or of the left or right operand of arithmetic.
func operandOf(f *frame, in *ir.Instr, slot int) int32 {
	if isCall(in) {
		return f.method.Args[int(in.C)+slot]
	}
	return [...]int32{in.B, in.C}[slot]
}

// ignoresConstant reports whether a mutant only does away with a constant. No value of a test's has a bearing on that.
func ignoresConstant(f *frame, in *ir.Instr, mu *mutant.Mutant) bool {
	constants := int32(f.method.Registers - len(f.method.Constants))
	return mu.Kind == mutant.CapArgument && operandOf(f, in, mu.Operand) >= constants ||
		mu.Kind == mutant.KeepOperand && !isCall(in) && operandOf(f, in, 1-mu.Operand) >= constants
}

// callWith makes the next instruction's call with another value for one argument.
func (m *Machine) callWith(f *frame, in *ir.Instr, slot int, value Value) {
	f.ip++
	if m.thrown != 0 {
		return // The value could not be made.
	}
	// The register may be a local variable's, which must keep its value.
	register := operandOf(f, in, slot)
	old := m.register(f, register)
	m.assign(f, register, value)
	pushed := m.call(f, in)
	if pushed || m.thrown != 0 || in.Type == 'V' || in.A != register {
		m.assign(f, register, old)
	}
	if pushed {
		if result := m.interpret(); m.thrown == 0 && in.Type != 'V' {
			m.assign(f, in.A, result)
		}
	}
}

// firstOf cuts a stream or a collection down to its first element.
func (m *Machine) firstOf(class string, all Value) Value {
	const collection, stream = "java/util/Collection", "java/util/stream/Stream"
	if strings.HasSuffix(class, "Stream") {
		return m.CallNamed(class, "limit", "(J)L"+class+";", all, Int(1))
	}
	if !m.isJDKs(all, collection) {
		return all
	}
	if all = m.CallNamed(collection, "stream", "()L"+stream+";", all); m.thrown == 0 {
		all = m.firstOf(stream, all)
	}
	if m.thrown == 0 {
		all = m.CallNamed(stream, "toList", "()Ljava/util/List;", all)
	}
	return all
}

// isJDKs reports whether a value is of one of the JDK's own implementations of a type, whose queries have no effects.
func (m *Machine) isJDKs(v Value, typ string) bool {
	o := m.objects[v.Bits]
	return o != nil && o.Class.inJDK && o.Class.Extends(m.Class(typ))
}

func (m *Machine) isEmptyCollection(v Value) bool {
	const collection = "java/util/Collection"
	return m.isJDKs(v, collection) && m.CallNamed(collection, "isEmpty", "()Z", v).Bits != 0
}
