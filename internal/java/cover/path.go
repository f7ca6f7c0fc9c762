package cover

import "clew/internal/java/classfile"

// AddPaths adds a probe and a goal for each of a method's target paths, so that a test which covers
// one is kept as if it covered a branch. JaCoCo's counts leave them out. It must be called before the map is shared.
func (m *Map) AddPaths(method *classfile.Method, count int) {
	for range count {
		id := len(m.goals)
		m.goals = append(m.goals, goal{body: m.bodies[method], isPath: true})
		m.bodies[method].pathProbes = append(m.bodies[method].pathProbes, len(m.probes))
		m.probes = append(m.probes, credit{id / 64, Set{1 << (id % 64)}})
	}
}

// Instructions returns how many instructions a goal stands for.
func (m *Map) Instructions(goal int) int { return m.goals[goal].instructions }
