package vm

import "slices"

// Thrown returns the pending exception, or nil.
func (m *Machine) Thrown() *Object { return m.objects[m.thrown] }

// Origin returns the subject's innermost instruction at the last throw.
func (m *Machine) Origin() Place { return m.run.Origin }

// Catch clears the pending exception, and returns it or null.
func (m *Machine) Catch() Value {
	thrown := m.thrown
	m.thrown = 0
	return Value{Bits: thrown}
}

// Throw makes an exception of a JDK class pending. An empty message is null.
func (m *Machine) Throw(class, message string) {
	var text Value
	if message != "" {
		text.Bits = m.NewString(TextOf(message))
	}
	m.Raise(m.Construct(m.Method(m.Class(class), "<init>", "(Ljava/lang/String;)V"), text).Bits)
	if m.config.Audit {
		m.auditImplicit(m.Thrown())
	}
}

// ThrowVaguely throws an exception whose message, on a real JVM, tells of bytecode or modules.
func (m *Machine) ThrowVaguely(class string) {
	m.Throw(class, "")
	m.Thrown().Vague = true
}

func (m *Machine) throwQuoting(class, message string) {
	m.Throw(class, message)
	m.Thrown().Quotes = true
}

// A throw is an exception and its [Run.Thrower].
type throw struct {
	exception uint64
	place     Place
	class     *Class
}

// Raise makes an exception pending.
func (m *Machine) Raise(exception uint64) {
	m.thrown = exception
	if exception == m.lastThrow {
		return // A finally block passes it on.
	}
	if m.initializing && m.config.Audit {
		m.auditEarlyThrow()
	}
	earlier := m.earlierThrow
	m.earlierThrow = throw{m.lastThrow, m.run.Thrower, m.run.throwerClass}
	m.lastThrow, m.run.thrownClass, m.run.Origin = exception, m.Thrown().Class, m.subjectPlace()
	if exception == earlier.exception { // A finally block passes it on, after it has caught another.
		m.run.Thrower, m.run.throwerClass = earlier.place, earlier.class
		return
	}
	for _, f := range slices.Backward(m.frames) {
		if !f.method.Class.inJDK {
			m.run.Thrower, m.run.throwerClass = Place{f.method.file, int(f.method.PCs[max(f.ip-1, 0)])}, f.method.Class
			break
		}
	}
}

func (m *Machine) subjectPlace() Place {
	if f := m.subjectFrame(); f != nil {
		return Place{f.method.file, int(f.method.PCs[max(f.ip-1, 0)])}
	}
	return Place{}
}

// subjectFrame returns the innermost frame of the subject's own code, or nil.
func (m *Machine) subjectFrame() *frame {
	for i := len(m.frames) - 1; i >= 0; i-- {
		if m.frames[i].method.subject {
			return &m.frames[i]
		}
	}
	return nil
}

// nonNull returns the object, or throws NullPointerException and returns nil.
func (m *Machine) nonNull(ref uint64) *Object {
	if ref == 0 {
		m.ThrowVaguely("java/lang/NullPointerException")
	}
	return m.objects[ref]
}

// Deref returns the object, or throws NullPointerException and returns nil.
// In a traced run that is a decision.
func (m *Machine) Deref(v Value) *Object {
	m.checkNull(v)
	return m.nonNull(v.Bits)
}

// unwind pops frames, down to floor at most, until one handles the pending exception.
func (m *Machine) unwind(floor int) (handled bool) {
	class := m.Thrown().Class
	for ; len(m.frames) > floor; m.frames = m.frames[:len(m.frames)-1] {
		f := m.top()
		pc := f.method.PCs[f.ip-1]
		for _, h := range f.method.Handlers {
			if pc >= h.Start && pc < h.End && (h.Class == "" || class.inherits(h.Class)) {
				m.assign(f, int32(f.method.Locals), Value{Bits: m.thrown})
				f.ip, m.thrown = h.Target, 0
				return true
			}
		}
	}
	return false
}

// Is reports whether the class is the named one, or extends or implements it.
func (c *Class) Is(name string) bool {
	return c.Name == name || slices.ContainsFunc(c.ancestors, func(a *Class) bool { return a.Name == name })
}

// inherits goes by name, so that a handler's class need not be loaded.
func (c *Class) inherits(name string) bool {
	for ; c != nil; c = c.Super {
		if c.Name == name {
			return true
		}
	}
	return false
}
