package vm

import (
	"cmp"
	"strings"
)

// Exactness declares what a proof may rest on, of all that is not plain bytecode. Whatever it does not
// list makes an audited run doubtful. A key has one of these forms:
//
//	java/lang/Math.abs(I)I             an intrinsic, by its key; with no descriptor, every overload
//	java/lang/Integer#TYPE             a static of the JDK, or a field of an object that the machine makes up
//	java/math/RoundingMode#*           the final statics of a class
//	*#$assertionsDisabled              a static that javac adds to any class of the JDK
//	java/util/Objects.equals>==        a method whose == on strings and boxes only spares a call of equals
//	java/util/==                       a package of the JDK whose objects are distinct on a JVM if they are here
//	org/assertj/**                     a library whose statics count as constants, whatever its initializers do
//
// An intrinsic is exact if it ends as a JVM would, for every input that makes its decisions, or else says that
// it may not, by Doubt, Concretize, Vary or Approximate. A field is exact if no result depends on how its
// value differs between JVMs, or on what ran before. The condition may be nil.
type Exactness map[string]Condition

// A Condition narrows a declaration. It gets the arguments of an intrinsic, and
// returns why that call may not be exact, as a noun phrase for users, or "".
type Condition func(m *Machine, args []Value) string

// declarationOf finds the first of some keys that is declared.
func (e Exactness) declarationOf(keys ...string) (condition Condition, declared bool) {
	for _, key := range keys {
		if condition, declared := e[key]; declared {
			return condition, true
		}
	}
	return nil, false
}

// isExact reports whether a field or a comparison is declared under one of some keys.
func (m *Machine) isExact(keys ...string) bool {
	condition, declared := m.config.Exact.declarationOf(keys...)
	return declared && (condition == nil || condition(m, nil) == "")
}

// isTrusted reports whether a class is in a library that is declared whole.
func (m *Machine) isTrusted(c *Class) bool {
	parts := strings.SplitN(c.Name, "/", 3)
	return len(parts) == 3 && m.isExact(parts[0]+"/"+parts[1]+"/**")
}

// suspect is Doubt for something whose only fault is that it is not declared. Any later reason replaces it, since it tells a
// user more.
func (m *Machine) suspect(reason string) { m.undeclared = cmp.Or(m.undeclared, reason) }

// auditIntrinsic wraps a method's intrinsic, if it has one, so that each call is checked against its declaration.
func (m *Machine) auditIntrinsic(f *Method, keys ...string) {
	inner := f.intrinsic
	if !m.config.Audit || inner == nil {
		return
	}
	condition, declared := m.config.Exact.declarationOf(keys...)
	name, _, _ := strings.Cut(keys[0], "(")
	reason := "Clew's model of " + strings.ReplaceAll(name, "/", ".")
	f.intrinsic = func(m *Machine, args []Value) Value {
		switch {
		case !m.tracing: // The caller is an intrinsic whose own declaration covers this call, or a sample is being built.
		case m.inJDKInitializer():
		case !declared:
			m.suspect(reason)
		case condition != nil:
			m.Doubt(condition(m, args))
		}
		return inner(m, args)
	}
}

// DeclineUnaudited is Decline for arguments that have no terms. The intrinsic's
// declaration then covers all that the bytecode uses, such as the JDK's tables and buffers.
func (m *Machine) DeclineUnaudited(args []Value) (result Value) {
	if !m.config.Audit {
		return m.Decline()
	}
	f := m.natives[len(m.natives)-1].method
	m.Concretely(func() { result = m.CallBytecode(f, args...) })
	return result
}

// DoubtText notes that the chars of a text may differ on a JVM. Most such texts are
// messages that nothing reads, so the doubt waits for the first look at them.
func (m *Machine) DoubtText(t *Text, reason string) {
	if m.config.Audit && m.tracing {
		t.Deferred = m.joinDebts(t.Deferred, DeferredPin{lost: reason})
	}
}
