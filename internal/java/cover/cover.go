// Package cover counts coverage as JaCoCo does, because that is the number that users will see.
//
// There are three kinds of ids, each dense over a [Map]:
//
//   - A probe is a point in the code that a run marks when it passes. Probes stand where JaCoCo puts them, in its
//     order: before each return and throw, on each way into an instruction that several ways lead to, and at the start
//     of a line that makes a call. A [Plan] tells the interpreter where they are.
//   - An edge is one way out of a conditional jump or a switch. Edges steer the search, and know nothing of filters.
//   - A goal is something that JaCoCo's report counts: a branch, or a run of instructions.
//
// Cutting the control-flow graph at its probes leaves trees with the probes as leaves. A probe covers the path from its
// tree's root down to it, and nothing else covers anything: an exception loses what ran since the last probe.
//
// Filters then take out the code that javac, ecj or scalac wrote for itself, and merge the copies of a finally block so
// that any copy covers them all. Kotlin's own filters are left out. JaCoCo also inlines the subroutines (jsr and
// ret) of compilers older than Java 6, where this package counts each once.
//
// Instruction numbers are indexes into the result of [classfile.Code.Decode].
package cover

import (
	"fmt"
	"sync"

	"clew/internal/java/classfile"
)

// A Map holds the probes, edges and goals of a group of classes. It does not change, so goroutines may share it.
type Map struct {
	classes   map[string]*classfile.Class
	bodies    map[*classfile.Method]*body
	probes    []credit
	edges     []Edge
	edgeGoals [][]int
	goals     []goal
	total     Counts
	// assumed holds the goals that count as covered whatever runs.
	assumed Set

	// These serve Reachable, which is called once for each method, and so must not go through them all.
	byName map[string][]*body
	// entered has, by the name of a class, the methods that other code may call on its instances.
	entered sync.Map
}

// A Plan says where a method's probes and edges are.
type Plan struct {
	// Start maps the instructions at which a [Line] starts to its probe.
	Start map[int]int
	// Exit maps a return, an athrow or a ret to the probe that fires just before it.
	Exit map[int]int
	// Fall maps an instruction to the probe that fires on the way from it to the next one. For a conditional jump,
	// that is when it is not taken.
	Fall map[int]int
	// Jump maps a goto, a conditional jump or a switch, and one of its targets, to the probe that fires on that jump.
	Jump map[[2]int]int
	// Site maps a conditional jump or a switch to its first edge. Add 0 for not taken and 1 for taken; for a switch,
	// add the target's position in [classfile.Switch.Distinct].
	Site map[int]int
}

// An Edge is one way out of a site: a conditional jump or a switch.
type Edge struct {
	Class       *classfile.Class
	Method      *classfile.Method
	Instr, Line int
	First, Ways int  // the site's edges are First to First+Ways-1
	Counted     bool // whether it counts toward a branch, after the filters
}

// Counts are the counters of a JaCoCo report.
type Counts struct {
	Branches, BranchesCovered, Instructions, InstructionsCovered int
}

// New maps the given classes, usually a subject and its nested classes.
func New(classes []*classfile.Class) (*Map, error) {
	m := &Map{classes: map[string]*classfile.Class{}, bodies: map[*classfile.Method]*body{}, byName: map[string][]*body{}}
	for _, class := range classes {
		if m.classes[class.Name] != nil {
			continue
		}
		m.classes[class.Name] = class
		for _, method := range class.Methods {
			if method.Code == nil {
				continue
			}
			b, err := newBody(class, method)
			if err != nil {
				return nil, fmt.Errorf("method %s.%s: %w; compile it again", classfile.JavaName(class.Name), method.Name, err)
			}
			m.bodies[method], m.byName[method.Name] = b, append(m.byName[method.Name], b)
			m.add(b)
		}
	}
	return m, nil
}

// Plan returns where method's probes and edges are, or nil if it has no code in the map.
func (m *Map) Plan(method *classfile.Method) *Plan {
	if b := m.bodies[method]; b != nil {
		return &b.plan
	}
	return nil
}

// Probes returns the number of probes.
func (m *Map) Probes() int { return len(m.probes) }

// Edges returns the edges, indexed by id. The caller must not change them.
func (m *Map) Edges() []Edge { return m.edges }

// EdgeGoals returns the branch goals that an edge stands for: none if it is filtered. The copies of an edge in a
// finally block stand for the same goal.
func (m *Map) EdgeGoals(edge int) []int { return m.edgeGoals[edge] }

// GoalCount returns the number of goals.
func (m *Map) GoalCount() int { return len(m.goals) }

// IsBranch reports whether goal is a branch, and not a run of instructions or a path.
func (m *Map) IsBranch(goal int) bool {
	return m.goals[goal].instructions == 0 && !m.goals[goal].isPath
}

// Describe says where a goal is. The line is that of its first instruction, or 0 if the class has no line numbers.
func (m *Map) Describe(goal int) (class *classfile.Class, method *classfile.Method, line int) {
	g := m.goals[goal]
	return g.body.class, g.body.method, g.body.line(g.instr)
}

// Lines returns the source lines of a goal that is a run of instructions, and none for any other. The caller must not change them.
func (m *Map) Lines(goal int) []int { return m.goals[goal].lines }

// Assume makes some goals count as covered whatever runs. It must come before the map is shared.
func (m *Map) Assume(goals Set) { m.assumed = goals }

// ProbesOf returns the range of a class's probes.
func (m *Map) ProbesOf(class *classfile.Class) (first, end int) {
	for _, method := range class.Methods {
		if b := m.bodies[method]; b != nil {
			if end == 0 {
				first = b.firstProbe
			}
			end = b.endProbe
		}
	}
	return first, end
}

// Credit returns the goals that one probe covers, in a new set.
func (m *Map) Credit(probe int) Set {
	goals, c := NewSet(len(m.goals)), &m.probes[probe]
	goals[c.firstWord:].Union(c.goals)
	return goals
}

// Goals returns the goals that the probes cover, and those that are assumed, in a new set.
func (m *Map) Goals(probes Set) Set {
	goals := m.credits(probes)
	goals.Union(m.assumed)
	return goals
}

func (m *Map) credits(probes Set) Set {
	goals := NewSet(len(m.goals))
	for probe := range probes.All() {
		c := &m.probes[probe]
		goals[c.firstWord:].Union(c.goals)
	}
	return goals
}

// Count returns what JaCoCo would report for all the map's classes, had these probes fired.
func (m *Map) Count(probes Set) Counts {
	counts := m.total
	for id := range m.Goals(probes).All() {
		counts.InstructionsCovered += m.goals[id].instructions
		if m.IsBranch(id) {
			counts.BranchesCovered++
		}
	}
	return counts
}
