package vm

import "clew/internal/logic/term"

// ForgetStatics makes the next audited run look up the declaration of each static that it reads.
func (m *Machine) ForgetStatics() {
	for _, c := range m.classes {
		clear(c.unstable)
	}
}

// VariableOf returns the variable of a choice.
func VariableOf(choice int) term.VarID { return variableOf(choice) }
