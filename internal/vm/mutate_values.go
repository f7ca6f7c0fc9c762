package vm

import (
	"math"
	"slices"
	"strings"

	"clew/internal/java/ir"
	"clew/internal/java/mutant"
)

const localDate = "java/time/LocalDate"

func isCall(in *ir.Instr) bool { return in.Op >= ir.CallStatic && in.Op <= ir.CallDynamic }

// operandOf returns the register of a call's argument, by its slot, or of the left or right operand of arithmetic.
func operandOf(f *frame, in *ir.Instr, slot int) int32 {
	if isCall(in) {
		return f.method.Args[int(in.C)+slot]
	}
	return [...]int32{in.B, in.C}[slot]
}

// isMoot reports whether no values are to be sought for a mutant. It may only do away with a constant, or be at the edge
// of a rule about the very second in which a test runs.
func (m *Machine) isMoot(f *frame, in *ir.Instr, mu *mutant.Mutant) bool {
	constants := int32(f.method.Registers - len(f.method.Constants))
	return mu.Kind.ComparesTimes() && m.run.ReadsWorld && f.method.Refs[in.B].Class != localDate ||
		mu.Kind == mutant.CapArgument && operandOf(f, in, mu.Operand) >= constants ||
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

// callInstead calls another method of the receiver in place of the next instruction's.
func (m *Machine) callInstead(f *frame, in *ir.Instr, name, desc string, args ...Value) {
	f.ip++
	result := m.CallNamed(f.method.Refs[in.B].Class, name, desc, slices.Insert(args, 0, m.register(f, operandOf(f, in, 0)))...)
	if m.thrown == 0 {
		m.assign(f, in.A, result)
	}
}

func (m *Machine) otherRounding(mode Value) Value {
	named := func(name string) Value { return m.enumConstant("java/math/RoundingMode", name) }
	if mode.Bits == named("DOWN").Bits || mode.Bits == named("FLOOR").Bits {
		return named("UP")
	}
	return named("DOWN")
}

// timeToEdge measures how far the two times that the next instruction compares are from those that infect a mutant:
// in days for dates, and otherwise in seconds.
func (m *Machine) timeToEdge(f *frame, in *ir.Instr, kind mutant.Kind) float64 {
	const temporal = "java/time/temporal/Temporal"
	ref, unit := f.method.Refs[in.B], "SECONDS"
	early, late := m.register(f, operandOf(f, in, 0)), m.register(f, operandOf(f, in, 1))
	// A traced run would take the decisions of this call for the subject's.
	if m.tracing || !m.isJDKs(early, ref.Class) || !m.isJDKs(late, ref.Class) {
		return math.Inf(1)
	}
	if ref.Name == "isAfter" {
		early, late = late, early
	}
	if ref.Class == localDate {
		unit = "DAYS"
	}
	apart := m.CallNamed(temporal, "until", "(L"+temporal+";Ljava/time/temporal/TemporalUnit;)J", early, late, m.enumConstant("java/time/temporal/ChronoUnit", unit))
	if m.Catch().Bits != 0 {
		return math.Inf(1)
	}
	// A test on the very edge of a rule about today could fail at midnight, so there the edge moves by two days.
	var margin float64
	if m.run.ReadsWorld {
		margin = 1
	}
	if kind == mutant.DayLater {
		return math.Abs(float64(int64(apart.Bits)) - 1 - margin)
	}
	return math.Abs(float64(int64(apart.Bits)) + margin)
}

func (m *Machine) enumConstant(class, name string) Value {
	return m.Get(m.Static(m.Class(class), name))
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
