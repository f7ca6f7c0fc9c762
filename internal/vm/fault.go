package vm

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// InternalError begins the description of a fault: a Go panic in the interpreter or in an intrinsic.
// Bytecode is not verified, so code that a JVM would reject can cause one too.
const InternalError = "internal error"

// explainPanic gives the reason for an attempt that ended in a panic, and notes the fault if it is one.
func (m *Machine) explainPanic(err runtime.Error) string {
	// A handle has no cells, so that the interpreter's loop needs no check for one.
	if handle := m.handleInUse(); handle != nil && strings.Contains(err.Error(), "out of range") {
		return "a field of a " + handle.Class.JavaName() + " that is on the JVM"
	}
	m.fault = fmt.Sprintf("%s in %s: %v", InternalError, m.where(), err)
	return m.fault
}

// handleInUse returns a handle that the innermost method or an intrinsic in progress holds, or nil.
// The loop does not store its place before each instruction, so any register may be the operand.
func (m *Machine) handleInUse() *Object {
	var words []uint64
	if len(m.frames) > 0 {
		words = slices.Clone(m.regs[m.top().base:m.top().end])
	}
	for _, v := range m.arguments {
		words = append(words, v.Bits)
	}
	for _, ref := range words {
		if ref > 0 && ref < uint64(len(m.objects)) && m.objects[ref].Class != nil && m.objects[ref].Class.behind != nil {
			return m.objects[ref]
		}
	}
	return nil
}

func (m *Machine) where() string {
	if len(m.frames) == 0 {
		return "no method"
	}
	return m.top().method.String()
}
