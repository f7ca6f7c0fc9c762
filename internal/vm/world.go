package vm

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
)

// A Source is something that differs between real runs, and that the worlds simulate; see [Machine.SetWorld].
type Source uint8

// The sources.
const (
	Clock Source = iota
	Random
	// Order is that of objects in memory, and so in hash tables.
	Order
	// Surroundings are the rest, such as the time zone. An initializer may read them and keep its statics steady.
	Surroundings
	sources
)

// SetWorld picks one of many simulated environments for later runs, each with its own time and its own random seeds. The
// default is 0.
func (m *Machine) SetWorld(n uint64) { m.world = n }

// World returns what SetWorld set. A static initializer outlasts its run, so it is always in the first.
func (m *Machine) World() uint64 {
	if m.initializing {
		return 0
	}
	return m.world
}

// ReadWorld is [Machine.Vary] for a value that the caller takes from the world, so that runs in other worlds show what
// depends on it. It returns the world, and how often the run has read the source before.
func (m *Machine) ReadWorld(source Source) (world, earlier uint64) {
	m.run.ReadsWorld = true
	m.tainted = m.tainted || source != Surroundings // No other world changes what an initializer keeps.
	m.run.worldReads[source]++
	return m.World(), m.run.worldReads[source] - 1
}

// IsRealistic reports whether the machine serves tests that a team is to keep; see [Config.IsLibrary].
func (m *Machine) IsRealistic() bool { return m.config.IsLibrary != nil }

// VaryingText returns a string that starts so, and goes on otherwise in each real run.
func (m *Machine) VaryingText(start string) Value {
	if m.IsRealistic() {
		world, _ := m.ReadWorld(Order)
		start += strconv.FormatUint(world*world*world, 10)
	} else {
		m.Vary()
	}
	return Value{Bits: m.NewLiteral(TextOf(start))}
}

// ServesLibrary reports whether the intrinsic in progress works for a library's own code, directly or through the JDK. An
// identity hash or a thread's ID then only picks a place in some cache. It is false within [Machine.Confine], whose caller
// wants to know of all that varies.
func (m *Machine) ServesLibrary() bool {
	for _, f := range slices.Backward(m.frames) {
		if !f.method.Class.inJDK {
			return f.method.Class.inLibrary && m.confined == 0
		}
	}
	return false
}

// OutlastsRun reports whether an object is a static initializer's, and so the same in all worlds.
func (m *Machine) OutlastsRun(ref uint64) bool { return m.initializing || m.IsShared(ref) }

// worldProperties has the values that worlds give the system properties on which programs commonly depend, and no file does.
var worldProperties = map[string][]string{
	"user.name": {"user", "root", "admin", "j.doe"},
	"os.name":   {hostName(), "Windows 11", "Linux", "Mac OS X", "FreeBSD"},
}

// hostName returns what the property os.name starts with on this machine.
func hostName() string {
	return cmp.Or(map[string]string{"windows": "Windows", "darwin": "Mac OS X"}[runtime.GOOS], "Linux")
}

// propertyOfWorld answers a call of System.getProperty, if the worlds simulate that property.
func (m *Machine) propertyOfWorld(f *Method, args []Value) (value Value, ok bool) {
	if !m.IsRealistic() || f.Name != "getProperty" || args[0].Bits == 0 || m.initializing || m.remote.current.setting != nil {
		return Value{}, false
	}
	values := worldProperties[m.PeekText(args[0].Bits).String()]
	if values == nil {
		return Value{}, false
	}
	world, _ := m.ReadWorld(Surroundings)
	return Value{Bits: m.NewString(TextOf(values[world%uint64(len(values))]))}, true
}
