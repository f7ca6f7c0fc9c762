package vm

// Lost says why the last run dropped a term, even if the subject did not branch afterwards.
func (m *Machine) Lost() string { return m.lost }
