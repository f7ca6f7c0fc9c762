package vm

import (
	"clew/internal/java/classfile"
	"clew/internal/logic/term"
)

// nativeState is what intrinsics remember. One table of them serves every machine, so they cannot keep it themselves.
type nativeState struct {
	numerals map[term.ID]numeral
	notes    map[Note]any
	facts    map[Note]any
	marked   Marks
	builders BuilderLayout
}

// A Note names something that an intrinsic knows about an object.
type Note struct {
	Ref   uint64
	Topic string
}

// Marks are what intrinsics know about an object for as long as it lives.
type Marks uint8

// The marks.
const (
	// Unseeded is for a generator whose numbers differ between real runs.
	Unseeded Marks = 1 << iota
	// HashVaries is for a key whose place in a hash table differs between real runs.
	HashVaries
	// Preallocated is for an exception that a JVM may replace with one that it keeps for hot code. Only an audited run sets it.
	Preallocated

	// argument is for an array that a proof passes to its target.
	argument
	// fromConstantPool is for a string literal of a class.
	fromConstantPool
)

func newNativeState() nativeState {
	return nativeState{numerals: map[term.ID]numeral{}, notes: map[Note]any{}, facts: map[Note]any{}}
}

func (s *nativeState) forgetRun() {
	if len(s.numerals)+len(s.notes) > 0 {
		clear(s.numerals)
		clear(s.notes)
	}
}

// Notes returns a table that lasts for this run.
func (m *Machine) Notes() map[Note]any { return m.notes }

// Facts returns a table that lasts as long as an object does. It is for what never changes.
func (m *Machine) Facts(ref uint64) map[Note]any {
	if ref < uint64(m.reserve) {
		return m.facts
	}
	return m.notes
}

// Mark adds marks to an object.
func (m *Machine) Mark(o *Object, marks Marks) {
	o.Marks |= marks
	m.marked |= marks
}

// EverMarked reports whether any object of this machine has had one of the marks.
func (m *Machine) EverMarked(marks Marks) bool { return m.marked&marks != 0 }

// Concretely runs f with tracing off. The Java code that f calls must not write where there may be a term.
func (m *Machine) Concretely(f func()) {
	if m.tracing {
		m.tracing = false
		defer func() {
			m.run.Steps -= m.fuel
			m.tracing, m.fuel = true, 0
		}()
	}
	f()
}

// Confine runs f, and reports whether it called Vary or ReadWorld. The run is not marked as varying; the caller decides
// whether it should be.
func (m *Machine) Confine(f func()) (varied bool) {
	varies, readsWorld := m.run.Varies, m.run.ReadsWorld
	m.run.Varies, m.run.ReadsWorld = false, false
	m.confined++
	defer func() {
		m.run.Varies, m.run.ReadsWorld = m.run.Varies || varies, m.run.ReadsWorld || readsWorld
		m.confined--
	}()
	f()
	varied, m.run.Varies, m.run.ReadsWorld = m.run.Varies || m.run.ReadsWorld, false, false
	return varied
}

// VaryLastingly is Vary for a reading of a clock or a generator. A static initializer
// belongs to no run, so there the reading taints the next static that is stored.
func (m *Machine) VaryLastingly() {
	m.run.Varies, m.tainted = true, true
	m.Doubt("a value that differs from run to run") // The audit must hear of it even inside Confine.
}

// HasVaried reports whether the run has called Vary so far.
func (m *Machine) HasVaried() bool { return m.run.Varies }

// Caller returns the method that is this many calls out from an intrinsic, 0 being
// the one that called it, and that method's receiver. It returns nil past the outermost.
func (m *Machine) Caller(depth int) (method *Method, receiver uint64) {
	if depth >= len(m.frames) {
		return nil, 0
	}
	f := &m.frames[len(m.frames)-1-depth]
	if !f.method.Flags.Has(classfile.Static) {
		receiver = m.regs[f.base]
	}
	return f.method, receiver
}

// Extended allocates a blank instance with more cells after its fields, for an intrinsic's own use.
func (m *Machine) Extended(class *Class, cells ...uint64) uint64 {
	ref := m.allocate(class, class.slots+len(cells))
	copy(m.objects[ref].Data[class.slots:], cells)
	return ref
}

// Adapt boxes, unboxes or widens a value from one descriptor to another. It may throw.
func (m *Machine) Adapt(v Value, from, to string) Value { return m.adapt(v, from, to) }

// IntrinsicInProgress returns the method whose intrinsic is running, or nil.
func (m *Machine) IntrinsicInProgress() *Method {
	if len(m.natives) == 0 {
		return nil
	}
	return m.natives[len(m.natives)-1].method
}
