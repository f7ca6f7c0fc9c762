package vm

import "slices"

// maxLibrarySteps is enough for a library such as Jackson to set itself up.
const maxLibrarySteps = 3_000_000

// allowForLibrary raises the limit on steps while the subject waits for one long call of a library. The limit is there for
// the subject's own endless loops, and those keep branching. A run with a mutant has the limit that its original needed.
func (m *Machine) allowForLibrary() {
	if !m.IsRealistic() || m.tracing {
		return
	}
	isWaiting := m.run.Path == m.run.polledPath
	m.run.polledPath = m.run.Path
	if m.run.Steps+stepSlice <= m.limits.Steps || m.limits.Steps < stepSlice || m.run.Steps > maxLibrarySteps || m.mutation.set != nil {
		return
	}
	// A library's object that the test itself builds is not worth that: a lighter one will do.
	caller := slices.IndexFunc(m.frames, func(f frame) bool { return f.method.subject })
	if isWaiting && caller >= 0 && slices.ContainsFunc(m.frames[caller:], func(f frame) bool { return f.method.Class.inLibrary }) {
		m.limits.Steps = m.run.Steps + 3*stepSlice
	}
}
