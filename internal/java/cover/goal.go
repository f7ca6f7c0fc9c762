package cover

import "slices"

// A goal is a branch, or instructions that are always covered together.
type goal struct {
	body         *body
	instr        int // the site, or the first of the instructions
	instructions int // how many; 0 for a branch or a path
	isPath       bool
	lines        []int // of the instructions
}

// A credit is the set of goals that one probe covers. They are all in one method, so only a few words of a goal set
// are kept: those from firstWord on.
type credit struct {
	firstWord int
	goals     Set
}

// A layout numbers one method's goals, and finds which of them each probe covers.
type layout struct {
	*Map
	*filtered
	ways [][]way
	// The goal of each instruction, and the first of its branch goals, or none. Merged copies have their original's.
	instrGoal, branchGoal []int
}

func (m *Map) add(b *body) {
	b.firstProbe = len(m.probes)
	l := &layout{Map: m, ways: b.placeProbes(), filtered: filter(b)}
	m.probes = append(m.probes, make([]credit, b.endProbe-b.firstProbe)...)
	firstWord := len(m.goals) / 64
	roots := l.roots()
	l.numberGoals(l.runs(roots))
	l.numberEdges()
	for _, root := range roots {
		l.descend(root, credit{firstWord, NewSet(len(m.goals) - 64*firstWord)})
	}
}

// roots returns the instructions that no way leads to without passing a probe. Any other has exactly one such way.
func (l *layout) roots() []int {
	inner := NewSet(len(l.ways))
	for _, ways := range l.ways {
		for _, w := range ways {
			if w.next != none {
				inner.Add(w.next)
			}
		}
	}
	var roots []int
	for i := range l.ways {
		if !inner.Has(i) {
			roots = append(roots, i)
		}
	}
	return roots
}

// runs labels the instructions so that two with the same label are always covered together.
func (l *layout) runs(roots []int) []int {
	// In a tree, instructions with no fork between them have the same probes below them.
	label := make([]int, len(l.ways))
	for i := range label {
		label[i] = i
	}
	for pending := slices.Clone(roots); len(pending) > 0; {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, w := range l.ways[i] {
			if w.next == none {
				continue
			}
			if len(l.ways[i]) == 1 && !l.exhaustive.Has(w.next) {
				label[w.next] = label[i]
			}
			pending = append(pending, w.next)
		}
	}
	// A merged instruction is covered with any of its copies, so its label stands for all of their labels.
	pairs := map[[2]int]int{}
	for i := range label {
		if original := l.original(i); original != i {
			pair := [2]int{label[original], label[i]}
			if pairs[pair] == 0 {
				pairs[pair] = len(label) + len(pairs)
			}
			label[original] = pairs[pair]
		}
	}
	return label
}

func (l *layout) numberGoals(runs []int) {
	l.instrGoal = slices.Repeat([]int{none}, len(l.ways))
	l.branchGoal = slices.Clone(l.instrGoal)
	runGoal := map[int]int{}
	for i := range l.ways {
		if l.ignored.Has(i) || l.original(i) != i {
			continue
		}
		id, ok := runGoal[runs[i]]
		if !ok {
			id = len(l.goals)
			runGoal[runs[i]], l.goals = id, append(l.goals, goal{body: l.body, instr: i})
		}
		l.instrGoal[i] = id
		g := &l.goals[id]
		if g.instructions++; !slices.Contains(g.lines, l.line(i)) {
			g.lines = append(g.lines, l.line(i))
		}
		l.total.Instructions++
		if n := l.branches(i); n > 1 {
			l.branchGoal[i] = len(l.goals)
			l.goals = append(l.goals, slices.Repeat([]goal{{body: l.body, instr: i}}, n)...)
			l.total.Branches += n
		}
	}
}

func (l *layout) branches(i int) int {
	if l.exhaustive.Has(i) {
		return len(l.ways[i]) - 1
	}
	return len(l.ways[i])
}

// goalsOf returns the instruction goal and the branch goal that leaving instruction i by way k covers. Either may be
// none.
func (l *layout) goalsOf(i, k int) (instr, branch int) {
	original := l.original(i)
	if l.exhaustive.Has(original) {
		if k = l.caseNumber(i, k); k < 0 || k >= l.branches(original) {
			return none, none
		}
	}
	if l.branchGoal[original] == none || k >= l.branches(original) {
		return l.instrGoal[original], none
	}
	return l.instrGoal[original], l.branchGoal[original] + k
}

// caseNumber returns the branch that way k of an exhaustive switch counts as, or none for its default.
func (l *layout) caseNumber(i, k int) int {
	s := l.instrs[i].Switch
	if k == 0 || !slices.ContainsFunc(l.ways[i], func(w way) bool { return w.probe != none }) {
		return k - 1
	}
	// If the switch has a probe, JaCoCo records a case under the position of its key, but reads it back under the
	// position of its target. Where keys share a target, it then misses a branch whatever runs. So must we.
	return slices.Index(s.Targets, s.Distinct()[k])
}

func (l *layout) numberEdges() {
	for i, ways := range l.ways {
		if !isSite(l.op(i)) {
			continue
		}
		l.plan.Site[i] = len(l.edges)
		edge := Edge{Class: l.class, Method: l.method, Instr: i, Line: l.line(i), First: len(l.edges), Ways: len(ways)}
		for k := range ways {
			var goals []int
			if _, branch := l.goalsOf(i, k); branch != none {
				goals = []int{branch}
			}
			edge.Counted = goals != nil
			l.edges, l.edgeGoals = append(l.edges, edge), append(l.edgeGoals, goals)
		}
	}
}

// descend credits the probes below instruction i. It takes over path, the goals between the root and i.
func (l *layout) descend(i int, path credit) {
	for k, w := range l.ways[i] {
		taken := path
		if k < len(l.ways[i])-1 {
			taken.goals = path.goals.Clone()
		}
		instr, branch := l.goalsOf(i, k)
		for _, id := range [...]int{instr, branch} {
			if id != none {
				taken.goals.Add(id - 64*path.firstWord)
			}
		}
		if w.probe != none {
			l.probes[w.probe] = taken
		} else if w.next != none {
			l.descend(w.next, taken)
		}
	}
}
