package vm

// LastThrown returns the exception that the run threw last, even if that was caught, or nil. [Run.Thrower] says where.
func (m *Machine) LastThrown() *Object { return m.objects[m.lastThrow] }
