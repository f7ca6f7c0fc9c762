package vm

import (
	"clew/internal/java/ir"
	"clew/internal/testcase"
)

// A monitor sees each instruction of a traced run before the shadow does. Other runs pay nothing for it.
type monitor interface {
	// reset is called before each attempt at a run.
	reset()
	// step reports whether it has executed the instruction itself.
	step(f *frame, in *ir.Instr) (done bool)
}

// monitored calls run with a monitor in place.
func (m *Machine) monitored(by monitor, run func()) {
	m.monitor = by
	defer func() { m.monitor = nil }()
	by.reset()
	run()
}

// traceStep comes before each instruction of a traced run, and reports whether that has been executed already.
func (m *Machine) traceStep(f *frame, in *ir.Instr) (done bool) {
	if m.monitor != nil && m.monitor.step(f, in) {
		return true
	}
	m.shadowStep(f, in)
	return false
}

// pc returns the bytecode offset of the frame's present instruction.
func (f *frame) pc() int { return int(f.method.PCs[max(f.ip-1, 0)]) }

// source returns the place in the source of one of the method's instructions.
func (f *Method) source(pc int) testcase.Frame {
	return testcase.Frame{Class: f.Class.Name, Method: f.Name, File: f.Class.File.SourceFile, Line: f.file.Code.LineAt(pc)}
}
