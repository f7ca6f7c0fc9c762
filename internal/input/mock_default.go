package input

import "clew/internal/vm"

// MockDefault returns what a mock's method with this result gives if it has no reply.
func MockDefault(m *vm.Machine, desc string) vm.Value {
	return (&Executor{Machine: m}).emptyResult(desc)
}
