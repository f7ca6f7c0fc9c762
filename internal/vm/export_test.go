package vm

import "clew/internal/logic/term"

// IntrinsicInProgress returns the method whose intrinsic is running, or nil.
func (m *Machine) IntrinsicInProgress() *Method {
	if len(m.natives) == 0 {
		return nil
	}
	return m.natives[len(m.natives)-1].method
}

// ForgetStatics makes the next audited run look up the declaration of each static that it reads.
func (m *Machine) ForgetStatics() {
	for _, c := range m.classes {
		clear(c.unstable)
	}
}

// VariableOf returns the variable of a choice.
func VariableOf(choice int) term.VarID { return variableOf(choice) }
