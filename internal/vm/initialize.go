package vm

import (
	"slices"

	"clew/internal/classfile"
	"clew/internal/cover"
)

type initState uint8

const (
	uninitialized initState = iota
	failed
	initializing
	initialized
)

// initializerSteps bounds a static initializer, with all that it sets off.
const initializerSteps = 50_000_000

var classInitializer = signature{"<clinit>", "()V"}

// Initialize makes sure that a class's static initializer has run, or is running (JVMS 5.5).
func (m *Machine) Initialize(c *Class) {
	if c.state < initializing {
		m.initialize(c)
	}
}

func (m *Machine) initialize(c *Class) {
	if c.state == failed {
		panic(stop{Unsupported, c.failure})
	}
	initializer := m.declared(c, classInitializer)
	if !m.initializing {
		if initializer != nil {
			panic(restart{c})
		}
		// With no code to run, the class can be set up without giving up the run.
		m.initializeParents(c)
		m.prepare(c)
		c.state = initialized
		return
	}

	m.prepare(c)
	c.state = initializing
	m.unfinished = append(m.unfinished, c)
	m.initializeParents(c)
	if initializer != nil {
		m.Call(initializer)
	}
	if m.thrown != 0 {
		// The JVM's answer depends on which test comes first, so no test should depend on it.
		m.Unsupported("the static initializer of %s, which throws %s", c.JavaName(), m.objects[m.thrown].Class.JavaName())
	}
	m.unfinished = m.unfinished[:len(m.unfinished)-1]
	c.state = initialized
}

func (m *Machine) initializeParents(c *Class) {
	if c.IsInterface() {
		return
	}
	if c.Super != nil {
		m.Initialize(c.Super)
	}
	m.initializeInterfaces(c)
}

// initializeInterfaces initializes those with default methods, each after its own parents.
func (m *Machine) initializeInterfaces(c *Class) {
	hasBody := func(f *classfile.Method) bool { return f.Code != nil && !f.Flags.Has(classfile.Static) }
	for _, parent := range c.Interfaces {
		m.initializeInterfaces(parent)
		if parent.state < initializing && slices.ContainsFunc(parent.File.Methods, hasBody) {
			m.Initialize(parent)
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

// initializePermanently runs a class's initializer between runs. It is not
// interrupted, since a half-run initializer could be neither finished nor undone.
func (m *Machine) initializePermanently(c *Class) {
	m.initializing = true
	m.attempt(Limits{Steps: initializerSteps}, func() {
		m.permanent = true
		m.Initialize(c)
	})
	m.initializing = false
	if len(m.unfinished) == 0 && m.run.Status == Finished {
		m.initProbes.Union(m.run.Probes)
		return
	}
	if len(m.unfinished) == 0 {
		m.unfinished = append(m.unfinished, c)
	}
	reason := m.run.Reason
	if last := m.unfinished[len(m.unfinished)-1]; m.run.Status != Unsupported {
		reason = "the static initializer of " + last.JavaName() + ", which does not finish within the limits"
	}
	for _, k := range m.unfinished {
		k.state, k.failure = failed, reason
	}
	m.unfinished = m.unfinished[:0]
	m.unlink()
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
