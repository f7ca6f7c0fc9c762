package vm

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
)

type initState uint8

const (
	uninitialized initState = iota
	failed
	initializing
	initialized
	// initializedOnJVM is a class whose initializer the interpreter could not run.
	initializedOnJVM
)

// initializerSteps bounds a static initializer, with all that it sets off.
const initializerSteps = 50_000_000

var classInitializer = signature{"<clinit>", "()V"}

// Initialize makes sure that a class's static initializer has run on this machine, or is running (JVMS 5.5).
func (m *Machine) Initialize(c *Class) {
	m.ready(c)
	if c.state == initializedOnJVM && m.InJDK(c) {
		m.Unsupported("%s", c.failure)
	}
}

// ready is Initialize for code that also accepts a class that was initialized on the JVM.
func (m *Machine) ready(c *Class) {
	if c.state < initializing {
		m.initialize(c)
	}
}

func (m *Machine) initialize(c *Class) {
	if m.ofProgram(c) {
		m.initializeInRun(c)
		return
	}
	if c.state == failed {
		if !m.initializeOnJVM(c) {
			m.Unsupported("%s", c.failure)
		}
		return
	}
	initializer := m.declared(c, classInitializer)
	if !m.initializing {
		if initializer != nil || !c.fitsReserve() {
			panic(restart{initialize: c})
		}
		// With no code to run, the class can be set up without giving up the run.
		m.initializeParents(c)
		m.prepare(c)
		c.state = initialized
		return
	}

	m.prepare(c)
	c.state = initializing
	m.undo = append(m.undo, func() { c.state, c.varying, c.unstable = uninitialized, nil, nil })
	m.unfinished = append(m.unfinished, c)
	tainted := m.tainted
	m.tainted = false
	m.initializeParents(c)
	if initializer != nil && m.config.Audit {
		m.auditInitializer(c, initializer)
	} else if initializer != nil {
		m.Call(initializer)
	}
	if m.thrown != 0 {
		// The JVM's answer depends on which test comes first, so no test should depend on it.
		m.Unsupported("the static initializer of %s, which throws %s", c.JavaName(), m.objects[m.thrown].Class.JavaName())
	}
	m.unfinished = m.unfinished[:len(m.unfinished)-1]
	c.state, m.tainted = initialized, tainted
	m.noteInitialized(c)
	if m.config.Fallback != nil {
		for _, f := range c.fields {
			m.nameConstant(f)
		}
	}
}

// fitsReserve reports whether a class's constants are surely few enough to be made in the middle of a run.
func (c *Class) fitsReserve() bool { return len(c.fields) < reservedIDs/4 }

func (m *Machine) initializeParents(c *Class) {
	if c.IsInterface() {
		return
	}
	if c.Super != nil {
		m.ready(c.Super)
	}
	m.initializeInterfaces(c)
}

// initializeInterfaces initializes those with default methods, each after its own parents.
func (m *Machine) initializeInterfaces(c *Class) {
	hasBody := func(f *classfile.Method) bool { return f.Code != nil && !f.Flags.Has(classfile.Static) }
	for _, parent := range c.Interfaces {
		m.initializeInterfaces(parent)
		if parent.state < initializing && m.thrown == 0 && slices.ContainsFunc(parent.File.Methods, hasBody) {
			m.ready(parent)
		}
	}
}

// prepare allocates a class's statics and gives the constant ones their values.
func (m *Machine) prepare(c *Class) {
	c.statics = m.permanently(func() uint64 {
		ref := m.allocate(c, len(c.fields))
		for _, f := range c.fields {
			if f.Constant != 0 && f.Flags.Has(classfile.Static) {
				m.objects[ref].Data[f.Slot] = m.constant(c, f.Constant)
			}
		}
		return ref
	})
}

// setUp initializes the class, or fetches the static, that a run was abandoned for. It works on the permanent heap. If it
// fails, it is undone, and either a call is diverted or the failure is noted, so that the next attempt gets further.
func (m *Machine) setUp(task *restart) {
	m.initializing, m.tainted = true, false
	m.beginEpoch()
	limits, first := Limits{Steps: initializerSteps}, m.reserve
	if m.config.Audit && task.initialize != nil && !task.initialize.inJDK {
		limits.Decisions = 1 // There will be none, but only a traced run is audited.
	}
	m.attempt(limits, func() {
		m.permanent = true
		if task.static != nil {
			m.readyStatic(*task.static)
		} else {
			m.ready(task.initialize)
		}
	})
	m.initializing = false
	if m.config.Audit {
		m.early.endSetUp()
		m.dropShadows(first)
	}
	if m.run.Status == Finished {
		m.undo = m.undo[:0]
		m.initProbes.Union(m.run.Probes)
		m.remote.keepRemoteObjects()
		return
	}

	unfinished := m.unfinished
	m.abandonEpoch()
	reason, culprit := m.run.Reason, task.initialize
	switch {
	case m.run.Status == Interrupted || m.diverted:
		return
	case m.run.Status == Cut && len(unfinished) > 0:
		// The limit covers all the nested initializers together, so blame the outermost. The innermost was merely running
		// when it was reached.
		culprit = unfinished[0]
		reason = "the static initializer of " + culprit.JavaName() + ", which does not finish within the limits"
	case len(unfinished) > 0:
		culprit = unfinished[len(unfinished)-1]
	case culprit == nil:
		task.static.Owner.remoteStatics[task.static.Slot].failure = reason
		return
	}
	culprit.state, culprit.failure = failed, reason
}

// abandonEpoch undoes a set-up, with every initializer that it ran.
func (m *Machine) abandonEpoch() {
	m.undoEpoch()
	for _, step := range m.undo {
		step()
	}
	m.unfinished, m.undo = m.unfinished[:0], m.undo[:0]
	m.unlink()
}

// taint notes that an initializer has stored a value in a static of the user's that may differ between JVMs, such as a time.
// An initializer belongs to no run, so each run that reads the field is marked as varying instead.
func (m *Machine) taint(statics *Object, slot int) {
	c := statics.Class
	if m.InJDK(c) {
		return
	}
	m.tainted = false
	// Jackson looks at the machine as it sets itself up, but what it reads and writes does not depend on that.
	isMapper := func(f Field) bool {
		return f.Flags.Has(classfile.Static) && f.Slot == slot && strings.Contains(f.Desc, "/jackson/") && strings.HasSuffix(f.Desc, "Mapper;")
	}
	if !m.IsRealistic() || !slices.ContainsFunc(c.fields, isMapper) {
		c.varying = append(c.varying, slot)
	}
}

// unlink drops all lowered code. What was linked to a class during its initializer no longer checks its state.
func (m *Machine) unlink() {
	for _, c := range m.classes {
		for _, f := range c.methods {
			f.Func, f.links = nil, nil
		}
	}
}

// InitializerProbes returns the probes that static initializers have fired. They belong to no run.
func (m *Machine) InitializerProbes() cover.Set { return m.initProbes }
