package vm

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

// OutlastsRun reports whether an object is a static initializer's, and so the same in all worlds.
func (m *Machine) OutlastsRun(ref uint64) bool { return m.initializing || m.IsShared(ref) }
