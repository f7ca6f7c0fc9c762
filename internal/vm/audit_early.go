package vm

import (
	"slices"

	"clew/internal/java/classfile"
)

// A proof starts from objects that are built and classes that are initialized. But a constructor can let its
// object out before it has checked it, and a static initializer can call a method before it has set what that reads.

// earlyCalls is what the static initializers of an audited machine have done.
type earlyCalls struct {
	// doubts says, for a method that they called, why a proof of it may not cover that call.
	doubts map[*Method]string
	// entered holds the user's methods that the class initialization in progress has called. disorder says that they might
	// have seen other values if the classes had been initialized in another order.
	entered  map[*Method]bool
	disorder string
}

func (e *earlyCalls) doubt(f *Method, reason string) {
	if e.doubts == nil {
		e.doubts = map[*Method]string{}
	}
	e.doubts[f] = reason
}

// endSetUp is called when a class has been initialized, along with all the classes that its initializer needed.
func (e *earlyCalls) endSetUp() {
	if e.disorder != "" {
		for f := range e.entered {
			e.doubt(f, e.disorder)
		}
	}
	e.entered, e.disorder = nil, ""
}

// auditEarlyStep comes before each instruction of the user's that runs for a static initializer.
func (m *Machine) auditEarlyStep(f *Method) {
	if m.early.entered == nil {
		m.early.entered = map[*Method]bool{}
	}
	m.early.entered[f] = true
	m.noteCycle(f.Class)
}

// noteCycle is called when the running initializer uses a class. If that class's own initializer is in progress too, the two
// form a cycle, and the order in which a JVM runs them depends on which is used first.
func (m *Machine) noteCycle(used *Class) {
	if i := slices.Index(m.unfinished, used); i >= 0 && i < len(m.unfinished)-1 && !used.inJDK {
		for _, c := range m.unfinished[i:] {
			c.cyclic = !c.inJDK
		}
	}
}

// auditEarlyRead is for an initializer's read of a static, which may be unset if another class is used first.
func (m *Machine) auditEarlyRead(c *Class, slot int) {
	if len(m.unfinished) == 0 || m.unfinished[len(m.unfinished)-1] == c {
		return
	}
	inCycle := c.cyclic && slices.ContainsFunc(m.unfinished, func(u *Class) bool { return u.cyclic })
	if c.state == initializing || inCycle && !c.staticAt(slot).Flags.Has(classfile.Synthetic) {
		m.early.disorder = "the order in which " + c.JavaName() + " is initialized"
		m.Doubt(m.early.disorder)
	}
}

// auditEarlyThrow is for an exception in an initializer, which any call on the stack may end with.
func (m *Machine) auditEarlyThrow() {
	for _, f := range m.frames {
		if !f.method.Class.inJDK {
			m.early.doubt(f.method, "a call that a static initializer makes")
		}
	}
}

// AuditEarlyCalls is called after a run of the method to be proved. Static initializers may call that method before its
// class is ready, and this adds any doubt about those calls to the run.
func (m *Machine) AuditEarlyCalls(target *Method) {
	reason := ""
	for f, doubt := range m.early.doubts {
		if f.mayServe(target) {
			reason = max(reason, doubt) // Any will do, but the same one each time.
		}
	}
	m.Doubt(reason)
}

// mayServe reports whether a call of one method may run another: they are the same, or one overrides the other.
func (f *Method) mayServe(other *Method) bool {
	return f == other || f.Name == other.Name && f.Desc == other.Desc && f.Name != "<init>" && f.Class.Extends(other.Class)
}

// ConstructArgument is Construct for an object that stands for all which a caller of the target could
// make so. That is true only if the constructor keeps the object to itself until it returns.
func (m *Machine) ConstructArgument(target, constructor *Method, args ...Value) Value {
	object := Value{Bits: m.New(constructor.Class)}
	m.target, m.unbuilt = target, object.Bits
	m.Call(constructor, append([]Value{object}, args...)...)
	m.unbuilt = 0
	return object
}

// auditEscape is for a reference that is stored, or handed to code that the audit does not follow.
func (m *Machine) auditEscape(ref uint64) {
	if ref == m.unbuilt && ref != 0 {
		m.Doubt("a constructor of " + m.objects[ref].Class.JavaName() + " that lets its object out")
	}
}

// auditTargetEntry is for a frame of the target that a constructor has called.
func (m *Machine) auditTargetEntry(f *frame) {
	slots := f.method.argSlots[len(f.method.argSlots)-len(f.method.Params):]
	for i, desc := range f.method.Params {
		if len(desc) > 1 {
			m.auditEscape(m.regs[f.base+slots[i]])
		}
	}
	if !f.method.Flags.Has(classfile.Static) {
		m.auditEscape(m.regs[f.base])
	}
}
