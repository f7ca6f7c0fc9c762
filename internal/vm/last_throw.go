package vm

// LastThrown returns the exception that the run threw last, even if that was caught, or nil. [Run.Thrower] says where.
func (m *Machine) LastThrown() *Object { return m.objects[m.lastThrow] }

// LastMessage returns the message that this exception was made with, or "". The run must have thrown one.
func (m *Machine) LastMessage() string {
	if message := m.GetField(m.lastThrow, "detailMessage"); message.Bits != 0 {
		return m.Text(message.Bits).String()
	}
	return ""
}
