package vm

import "clew/internal/logic/term"

// A program, unlike a test, owns its JVM: its static initializers are part of its
// run, may draw inputs, and may throw. So with [Config.Program] set, each run
// initializes the user's classes anew, as JVMS 5.5 says. The JDK's classes stay permanent.

// programState is what a run of a program has changed outside the heap.
type programState struct {
	begun []*Class // whose initialization the run has begun
	// unlinks undo the links that skip the check for those classes' initialization.
	unlinks []func()
}

func (s *programState) forgetProgram() {
	for _, c := range s.begun {
		c.state = uninitialized
	}
	for _, undo := range s.unlinks {
		undo()
	}
	s.begun, s.unlinks = s.begun[:0], s.unlinks[:0]
}

// ofProgram reports whether a class is initialized in each run.
func (m *Machine) ofProgram(c *Class) bool { return m.config.Program && c.File != nil && !c.inJDK }

// initializeInRun initializes a class of the program, or throws.
func (m *Machine) initializeInRun(c *Class) {
	switch {
	case m.initializing && len(m.frames) > 0:
		m.Unsupported("class %s, in a static initializer of the JDK", c.JavaName())
	case m.initializing:
		m.prepare(c)
		return
	case c.state == failed:
		m.Throw("java/lang/NoClassDefFoundError", "Could not initialize class "+c.JavaName())
		return
	case c.statics == 0 && !c.fitsReserve():
		panic(restart{initialize: c})
	case c.statics == 0:
		m.prepare(c)
	}
	c.state, m.begun = initializing, append(m.begun, c)
	m.initializeParents(c)
	if initializer := m.declared(c, classInitializer); initializer != nil && m.thrown == 0 {
		m.Call(initializer)
	}
	if m.thrown == 0 {
		c.state = initialized
		return
	}
	c.state = failed
	if cause := m.thrown; !m.Thrown().Class.inherits("java/lang/Error") {
		m.thrown = 0
		wrap := m.Method(m.Class("java/lang/ExceptionInInitializerError"), "<init>", "(Ljava/lang/Throwable;)V")
		m.thrown = m.Construct(wrap, Value{Bits: cause}).Bits
		m.lastThrow = m.thrown // The exception's origin stays that of its cause.
	}
}

// Assume records a condition that the program itself requires of its input, and returns holds.
func (m *Machine) Assume(condition *term.Term, holds bool) bool {
	m.assume(condition, holds)
	return holds
}

// bisect fixes an integer by branches. Their steps double away from zero, so that a small value takes few.
func (m *Machine) bisect(v Value) {
	b, sort := m.Terms, v.Term.Sort()
	for low, high := v.Term.Range(); low < high; {
		middle := low + int64(uint64(high-low)/2)
		switch {
		case low < 0 && high >= 0:
			middle = -1
		case low >= 0 && low < middle-low:
			middle = 2 * low
		case high < 0 && middle-high < high-1:
			middle = 2*high - 1
		}
		if m.Decide(1, b.Le(v.Term, b.Const(sort, uint64(middle))), int64(v.Bits) <= middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
}

// Exit ends the run at once, as [Finished]. No finally block runs.
func (m *Machine) Exit() { panic(stop{status: Finished}) }

// Lost says why the last run dropped a term, whether or not a branch followed, or is empty.
func (m *Machine) Lost() string { return m.lost }
