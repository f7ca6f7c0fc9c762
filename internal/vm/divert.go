package vm

import (
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase/foreign"
)

// A nativeCall is an intrinsic in progress, or a method that could not be entered. It lies above depth frames.
type nativeCall struct {
	method *Method
	depth  int
}

// A diversion is the record of a method that has had to run on the JVM.
//
// A method may need that for only some arguments, and then the others should stay
// symbolic and fast. So a run first interprets it, and if that fails starts again
// with the method diverted. Only a method that fails every time is diverted at once.
type diversion struct {
	interpreted Intrinsic // the method's own intrinsic, if it has one
	// diverted numbers the last run in which interpreting the method failed, and counted the last run that streak counts.
	diverted, counted uint64
	// streak counts the consecutive runs in which it failed in the interpreter and then succeeded on the JVM.
	streak int
	// trying says that it has been interpreted since it last failed.
	trying bool
	direct int // the calls that went straight to the JVM
}

const (
	// After maxFailures failures in a row, only one call in retryPeriod is interpreted first.
	maxFailures, retryPeriod = 3, 256
)

// divert makes a method run on the JVM for the rest of this run.
func (m *Machine) divert(f *Method) {
	if f.diversion == nil {
		d := &diversion{interpreted: f.intrinsic}
		f.diversion, f.intrinsic = d, func(m *Machine, args []Value) Value { return m.callDiverted(f, d, args) }
	}
	f.diversion.diverted, f.diversion.trying = m.remote.serial, false
}

func (m *Machine) callDiverted(f *Method, d *diversion, args []Value) Value {
	if d.trying {
		d.streak, d.trying = 0, false
	}
	diverted := d.diverted == m.remote.serial
	if !diverted && d.streak >= maxFailures {
		d.direct++
		diverted = d.direct%retryPeriod != 0
	}
	if !diverted {
		d.trying = true
	} else if !m.inJDKInitializer() {
		if result, ok := m.callJVM(f, m.actionFor(f, args), args); ok {
			if d.counted != m.remote.serial {
				d.counted = m.remote.serial
				d.streak++
			}
			return result
		}
	}
	if d.interpreted != nil {
		return d.interpreted(m, args)
	}
	return m.Decline()
}

func (m *Machine) actionFor(f *Method, args []Value) foreign.Action {
	if f.Flags.Has(classfile.Static) || f.Name == "<init>" {
		return foreign.Invoke
	}
	if class := m.objects[args[0].Bits].Class; class.behind == nil && m.Select(class, f) != f {
		return foreign.InvokeExactly
	}
	return foreign.Invoke
}

func (m *Machine) inJDKInitializer() bool {
	return len(m.unfinished) > 0 && m.InJDK(m.unfinished[len(m.unfinished)-1])
}

// tryDiversion is called after an attempt that needed something unsupported.
func (m *Machine) tryDiversion() {
	m.diverted = m.divertInnermost()
	if !m.diverted && m.remote.refusal != "" && m.remote.refusal != m.run.Reason {
		m.run.Reason += ", or " + m.remote.refusal
	}
}

// divertInnermost picks a call on the stack of a run that could not go on, for
// the JVM to make next time. It reports whether there was one.
//
// It takes the innermost call of the JDK's public API, so that as much as possible
// stays interpreted, and passes over those that this run has diverted already. It
// never goes past the user's code, whose coverage and statics only we can see.
func (m *Machine) divertInnermost() bool {
	if m.config.Fallback == nil || m.inJDKInitializer() {
		return false
	}
	var outermost *Method
	for frames, natives := m.frames, m.natives; len(frames)+len(natives) > 0; {
		var f *Method
		if n := len(natives) - 1; n >= 0 && natives[n].depth >= len(frames) {
			f, natives = natives[n].method, natives[:n]
		} else {
			f, frames = frames[len(frames)-1].method, frames[:len(frames)-1]
		}
		if f.file == nil {
			continue // A lambda, a call site or a method of a handle.
		}
		inJDK := m.InJDK(f.Class)
		if !inJDK && !f.Flags.Has(classfile.Native) {
			break
		}
		outermost = nil
		if !m.mayDivert(f) {
			continue
		}
		outermost = f
		if !inJDK || m.isPublicAPI(f) {
			break
		}
	}
	if outermost != nil {
		m.divert(outermost)
	}
	return outermost != nil
}

func (m *Machine) mayDivert(f *Method) bool {
	if f.Class.Name == threadClass && (f.Name == "<init>" || f.Name == "start") {
		return false // The new thread would change the JVM's copies of the objects after those had been copied back.
	}
	if strings.HasSuffix(f.Class.Name, "/misc/Unsafe") && f.Name != "getUnsafe" {
		return false // The interpreter's field offsets differ from the JVM's.
	}
	return f.Name != classInitializer.name && !f.Flags.Has(classfile.Abstract) &&
		(f.diversion == nil || f.diversion.diverted != m.remote.serial)
}

func (m *Machine) isPublicAPI(f *Method) bool {
	return f.Flags.Has(classfile.Public) && f.Class.File.Flags.Has(classfile.Public) && m.config.Classes.Exported(f.Class.Name)
}

// standIns are the methods that the machine answers with made-up values, which are
// good enough for the JDK's own start-up. The user's code gets the JVM's answers.
var standIns = map[string]bool{"java/lang/System.getProperty": true, threadClass + ".getContextClassLoader": true}

func (m *Machine) preferJVM(f *Method) {
	standIn := f.intrinsic
	f.intrinsic = func(m *Machine, args []Value) Value {
		if value, ok := m.propertyOfWorld(f, args); ok {
			return value
		}
		if caller := m.callingClass(); caller != nil && (!m.InJDK(caller) || m.remote.current.setting != nil) {
			if result, ok := m.callJVM(f, foreign.Invoke, args); ok {
				return result
			}
		}
		if standIn == nil {
			return m.Decline()
		}
		return standIn(m, args)
	}
}

// answerFirstFrom makes System.getProperty or System.getenv look for its name among the given values first.
func answerFirstFrom(values map[string]string, f *Method) {
	otherwise := f.intrinsic
	f.intrinsic = func(m *Machine, args []Value) Value {
		if args[0].Bits != 0 {
			if value, ok := values[m.Text(args[0].Bits).String()]; ok {
				return Value{Bits: m.NewLiteral(TextOf(value))}
			}
		}
		return otherwise(m, args)
	}
}
