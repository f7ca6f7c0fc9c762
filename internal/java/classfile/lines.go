package classfile

import "strings"

// SourceLines returns the places at which the method's code for a source line starts: where a debugger would stop.
// A method that the compiler made up has none, though it may be given the line of its class.
func (m *Method) SourceLines() []Line {
	if m.Code == nil || m.Flags.Has(Synthetic) && !strings.Contains(m.Name, "lambda$") {
		return nil
	}
	return m.Code.Lines
}
