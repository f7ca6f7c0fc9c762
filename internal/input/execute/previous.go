package execute

import "clew/internal/vm"

// PreviousArgument returns, to a generator with no parameters, the argument before the one that it makes. There must be one.
func (e *Executor) PreviousArgument() vm.Value { return e.stack[len(e.stack)-1] }
