package vm

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase/foreign"
)

// A class whose initializer cannot be interpreted is initialized on the JVM, and each of its statics is fetched from there
// when it is first used. The user's classes are then interpreted as usual. A JDK class's initializer often sets up more than
// its own statics, so its static methods and its constructors run on the JVM too.

// A remoteStatic is the state of one static field of a class that was initialized on the JVM.
type remoteStatic struct {
	done bool
	// failure says why the field cannot be had.
	failure string
}

// initializeOnJVM has the JVM initialize a class whose initializer failed in the interpreter.
func (m *Machine) initializeOnJVM(c *Class) bool {
	if m.config.Fallback == nil {
		return false
	}
	if !m.InJDK(c) {
		m.newRequest(foreign.Initialize, c, "", "V").Initializer = c.Name
		name := c.JavaName() + "." + classInitializer.name
		m.run.Foreign = append(m.run.Foreign, name)
		if m.ask(name, true).Ending != foreign.Returned {
			return false
		}
	}
	if !m.initializing && !c.fitsReserve() {
		panic(restart{initialize: c})
	}
	m.prepare(c)
	c.state, c.remoteStatics = initializedOnJVM, make([]remoteStatic, len(c.fields))
	return true
}

// needsJVM reports whether a method must not be interpreted, because its class was initialized on the JVM.
func (m *Machine) needsJVM(f *Method) bool {
	return f.Class.state == initializedOnJVM && m.InJDK(f.Class) && (f.Flags.Has(classfile.Static) || f.Name == "<init>")
}

// readyStatic makes sure that a static field has its value.
func (m *Machine) readyStatic(f Field) {
	c := f.Owner
	m.ready(c)
	if c.state != initializedOnJVM || f.Constant != 0 || c.remoteStatics[f.Slot].done {
		return
	}
	l := &c.remoteStatics[f.Slot]
	if l.failure != "" {
		m.Unsupported("%s", l.failure)
	}
	if f.Desc == "J" && slices.ContainsFunc(c.fields, func(other Field) bool { return strings.HasSuffix(other.Desc, "/misc/Unsafe;") }) {
		m.Unsupported("%s", c.failure) // The value may be a field's offset, and the interpreter's offsets differ from the JVM's.
	}
	if !m.initializing {
		panic(restart{static: &f})
	}
	name := c.JavaName() + "." + f.Name
	m.undo = append(m.undo, func() { *l = remoteStatic{} })
	l.failure = "the static field " + name + ", which leads back to itself"
	m.newRequest(foreign.ReadStatic, c, f.Name, f.Desc).Initializer = c.Name
	reply := m.ask(name, true)
	if reply.Ending != foreign.Returned {
		m.Unsupported("%s", c.failure)
	}
	m.Writable(m.objects[c.statics])[f.Slot] = m.receive(reply, nil, 0, len(f.Desc) > 1)
	if reply.Varies {
		c.varying = append(c.varying, f.Slot)
	}
	m.nameConstant(f)
	*l = remoteStatic{done: true}
}
