package cover

import (
	"slices"

	"clew/internal/java/classfile"
)

// A Line is a source line with a probe and a goal of its own. The probe fires as the line starts, so unlike JaCoCo's it
// also shows a line that then throws, and one that the filters leave out.
type Line struct {
	Probe, Goal int
	// Methods have code on the line, and Parts are JaCoCo's goals for that code.
	Methods []*classfile.Method
	Parts   Set
}

// AddLine adds the probe and the goal for a line of some of the map's classes, which must have code there.
// JaCoCo's counts leave them out. It must be the last addition, and come before the map is shared.
func (m *Map) AddLine(classes []*classfile.Class, number int) *Line {
	line := &Line{Probe: len(m.probes), Goal: len(m.goals), Parts: NewSet(len(m.goals) + 1)}
	var first goal
	for _, class := range classes {
		for _, method := range class.Methods {
			b := m.bodies[method]
			for _, start := range method.SourceLines() {
				i := classfile.IndexOf(b.instrs, start.PC)
				if start.Line != number || i == len(b.instrs) {
					continue
				}
				if first.body == nil {
					first = goal{body: b, instr: i, isPath: true}
				}
				if b.plan.Start == nil {
					b.plan.Start, b.pathProbes, line.Methods = map[int]int{}, append(b.pathProbes, line.Probe), append(line.Methods, method)
				}
				b.plan.Start[i] = line.Probe
			}
		}
	}
	for id, g := range m.goals {
		if slices.Contains(g.lines, number) && slices.Contains(line.Methods, g.body.method) {
			line.Parts.Add(id)
		}
	}
	m.goals, m.probes = append(m.goals, first), append(m.probes, credit{line.Goal / 64, Set{1 << (line.Goal % 64)}})
	return line
}

// Precedes reports whether an edge's site comes before a goal, in the same method.
func (m *Map) Precedes(edge, goal int) bool {
	return m.edges[edge].Method == m.goals[goal].body.method && m.edges[edge].Instr < m.goals[goal].instr
}

// CountMissed counts those of some goals that the probes do not cover, whatever is assumed.
func (m *Map) CountMissed(probes, goals Set) int { return m.credits(probes).CountNew(goals) }
