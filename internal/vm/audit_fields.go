package vm

// Some objects are made up by the machine, and their fields are not a JVM's: the mirror of a class, the thread,
// the console. Nor are those of an implicit exception, since in hot code HotSpot throws one that it has made
// beforehand, with no message, no stack trace and no room for a cause. Only a declared field of these is exact.

// Reasons for doubt that intrinsics give too.
const (
	ConsoleState = "the state of System.out or System.err"
	FastThrow    = "an exception that the JVM may have preallocated"
)

// preallocatedClasses are those of HotSpot's option OmitStackTraceInFastThrow.
var preallocatedClasses = map[string]bool{
	"java/lang/NullPointerException": true, "java/lang/ArithmeticException": true, "java/lang/ClassCastException": true,
	"java/lang/ArrayIndexOutOfBoundsException": true, "java/lang/ArrayStoreException": true,
}

// compiledAway lists the classes whose throw statements the JVM's compiler replaces with implicit checks.
var compiledAway = map[string]bool{"java/lang/Math": true, "java/lang/Class": true}

func (m *Machine) auditImplicit(exception *Object) {
	if exception != nil && preallocatedClasses[exception.Class.Name] {
		exception.Marks |= Preallocated
	}
}

// IsConsole reports whether an object is System.out and System.err.
func (m *Machine) IsConsole(ref uint64) bool {
	o := m.objects[ref]
	return o != nil && o.Class.singleton == ref && o.Class.Name == "java/io/PrintStream"
}

// auditConsoleType is for a test of the console's type. A program may have set it to an instance of any subclass.
func (m *Machine) auditConsoleType(console, tested *Class) {
	if !console.Extends(tested) && (tested.IsInterface() || tested.Extends(console)) {
		m.Doubt(ConsoleState)
	}
}

// auditField is for an instruction of a method that reads or writes a field.
func (m *Machine) auditField(f *Method, ref uint64, slot int) {
	switch o := m.objects[ref]; {
	case o == nil:
	case o.Marks&Preallocated != 0:
		if !f.Class.inJDK || f.Name != "getCause" && f.Name != "getSuppressed" { // It has neither, either way.
			m.Doubt(FastThrow)
		}
	case m.IsConsole(ref):
		m.Doubt(ConsoleState)
	case o.Mirrors != nil || o.Class.singleton == ref:
		if field := o.Class.fieldAt(slot); !m.isExact(field.key()) {
			m.suspect("the JVM's own field " + field.fullName())
		}
	}
}

// key names a field in an [Exactness].
func (f Field) key() string { return f.Owner.Name + "#" + f.Name }

func (f Field) fullName() string { return f.Owner.JavaName() + "." + f.Name }
