package vm

import (
	"slices"

	"clew/internal/java/classfile"
)

// Some libraries do a static initializer's work on first use, as in
// "if (provider == null) provider = load(); return provider". Each run would
// load again, since each starts from the same statics. So a getter of that kind,
// if it is costly, is called once on the permanent heap, as if an earlier test had called it.

// A getter is worth that if it takes from minWarmSteps to maxWarmSteps at first, and at most warmSteps from then on.
const minWarmSteps, maxWarmSteps, warmSteps = 10_000, 10_000_000, 500

// warmIfLazy is called where a run is doing something costly. It abandons the
// run if a method on the stack may be such a getter, and has not been tried.
func (m *Machine) warmIfLazy() {
	if m.initializing || m.config.Program || m.config.Audit || m.mutation.active {
		return
	}
	for _, frame := range slices.Backward(m.frames) {
		f := frame.method
		if f.slots == 0 && !f.warmed && len(f.Result) > 1 && f.Flags.Has(classfile.Static) && !m.InJDK(f.Class) {
			f.warmed = true
			panic(restart{getter: f})
		}
	}
}

// warm calls a getter on the permanent heap, if it turns out to be a lazy one.
func (m *Machine) warm(f *Method) {
	var result uint64
	call := func() { result = m.Call(f).Bits }
	returned := func() bool { return m.run.Status == Finished && m.thrown == 0 }

	m.persist(Limits{Steps: maxWarmSteps}, call)
	if m.run.Status == Interrupted {
		f.warmed = false
	}
	if !returned() || !m.run.WritesStatics || m.run.Steps < minWarmSteps || m.remote.current.setting != nil {
		return
	}
	varies := (m.run.Varies || m.run.ReadsWorld) && !f.Class.inLibrary

	m.initializing, m.tainted = true, false
	m.beginEpoch()
	m.attempt(Limits{Steps: maxWarmSteps}, func() {
		m.permanent = true
		call()
	})
	m.initializing = false
	first, probes, lazy := result, m.run.Probes.Clone(), returned()
	if lazy {
		m.remote.keepRemoteObjects()
		lazy = m.attempt(Limits{Steps: warmSteps}, call) == nil
	}
	if !lazy || !returned() || m.run.WritesStatics || result != first {
		m.rollBack()
		m.abandonEpoch()
		return
	}
	m.undo = m.undo[:0]
	m.initProbes.Union(probes)
	if varies {
		f.intrinsic = func(m *Machine, _ []Value) Value {
			m.run.Varies, m.tainted = true, true
			return m.Decline()
		}
	}
}
