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

// A numbering gives ids to one method's goals, and finds which of them each probe covers.
type numbering struct {
	*Map
	*filtered
	ways [][]way
	// The goal of each instruction, and the first of its branch goals, or none. Merged copies have their original's.
	instrGoal, branchGoal []int
}

func (m *Map) add(b *body) {
	b.firstProbe = len(m.probes)
	nb := &numbering{Map: m, ways: b.placeProbes(), filtered: filter(b)}
	m.probes = append(m.probes, make([]credit, b.endProbe-b.firstProbe)...)
	firstWord := len(m.goals) / 64
	roots := nb.roots()
	nb.numberGoals(nb.runs(roots))
	nb.numberEdges()
	for _, root := range roots {
		nb.descend(root, credit{firstWord, NewSet(len(m.goals) - 64*firstWord)})
	}
}

// roots returns the instructions that no way leads to without passing a probe. Any other has exactly one such way.
func (nb *numbering) roots() []int {
	inner := NewSet(len(nb.ways))
	for _, ways := range nb.ways {
		for _, w := range ways {
			if w.next != none {
				inner.Add(w.next)
			}
		}
	}
	var roots []int
	for i := range nb.ways {
		if !inner.Has(i) {
			roots = append(roots, i)
		}
	}
	return roots
}

// runs labels the instructions so that two with the same label are always covered together.
func (nb *numbering) runs(roots []int) []int {
	// In a tree, instructions with no fork between them have the same probes below them.
	label := make([]int, len(nb.ways))
	for i := range label {
		label[i] = i
	}
	for pending := slices.Clone(roots); len(pending) > 0; {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, w := range nb.ways[i] {
			if w.next == none {
				continue
			}
			if len(nb.ways[i]) == 1 && !nb.exhaustive.Has(w.next) && nb.replaced[w.next] == 0 {
				label[w.next] = label[i]
			}
			pending = append(pending, w.next)
		}
	}
	// A merged instruction is covered with any of its copies, so its label stands for all of their labels.
	pairs := map[[2]int]int{}
	for i := range label {
		if original := nb.original(i); original != i {
			pair := [2]int{label[original], label[i]}
			if pairs[pair] == 0 {
				pairs[pair] = len(label) + len(pairs)
			}
			label[original] = pairs[pair]
		}
	}
	return label
}

func (nb *numbering) numberGoals(runs []int) {
	nb.instrGoal = slices.Repeat([]int{none}, len(nb.ways))
	nb.branchGoal = slices.Clone(nb.instrGoal)
	runGoal := map[int]int{}
	for i := range nb.ways {
		if nb.ignored.Has(i) || nb.original(i) != i {
			continue
		}
		id, ok := runGoal[runs[i]]
		if !ok {
			id = len(nb.goals)
			runGoal[runs[i]], nb.goals = id, append(nb.goals, goal{body: nb.body, instr: i})
		}
		nb.instrGoal[i] = id
		g := &nb.goals[id]
		g.instructions++
		if !slices.Contains(g.lines, nb.line(i)) {
			g.lines = append(g.lines, nb.line(i))
		}
		nb.total.Instructions++
		if n := nb.branches(i); n > 1 {
			nb.branchGoal[i] = len(nb.goals)
			nb.goals = append(nb.goals, slices.Repeat([]goal{{body: nb.body, instr: i}}, n)...)
			nb.total.Branches += n
		}
	}
}

func (nb *numbering) branches(i int) int {
	if n := nb.replaced[i]; n > 0 {
		return n
	}
	if nb.exhaustive.Has(i) {
		return len(nb.ways[i]) - 1
	}
	return len(nb.ways[i])
}

// goalsOf returns the instruction goal and the branch goal that leaving instruction i by way k covers. Either may be
// none.
func (nb *numbering) goalsOf(i, k int) (instr, branch int) {
	if as, ok := nb.countsAs[exit{i, k}]; ok {
		i, k = as.instr, as.way
	} else if nb.replaced[i] > 0 {
		return none, none
	}
	original := nb.original(i)
	if nb.exhaustive.Has(original) {
		k = nb.caseNumber(i, k)
		if k < 0 || k >= nb.branches(original) {
			return none, none
		}
	}
	if nb.branchGoal[original] == none || k >= nb.branches(original) {
		return nb.instrGoal[original], none
	}
	return nb.instrGoal[original], nb.branchGoal[original] + k
}

// caseNumber returns the branch that way k of an exhaustive switch counts as, or none for its default.
func (nb *numbering) caseNumber(i, k int) int {
	s := nb.instrs[i].Switch
	if k == 0 || !slices.ContainsFunc(nb.ways[i], func(w way) bool { return w.probe != none }) {
		return k - 1
	}
	// If the switch has a probe, JaCoCo records a case under the position of its key, but reads it back under the
	// position of its target. Where keys share a target, it then misses a branch whatever runs. So must we.
	return slices.Index(s.Targets, s.Distinct()[k])
}

func (nb *numbering) numberEdges() {
	for i, ways := range nb.ways {
		if !isSite(nb.op(i)) {
			continue
		}
		nb.plan.Site[i] = len(nb.edges)
		edge := Edge{Class: nb.class, Method: nb.method, Instr: i, Line: nb.line(i), First: len(nb.edges), Ways: len(ways)}
		for k := range ways {
			var goals []int
			if _, branch := nb.goalsOf(i, k); branch != none {
				goals = []int{branch}
			}
			edge.Counted = goals != nil
			nb.edges, nb.edgeGoals = append(nb.edges, edge), append(nb.edgeGoals, goals)
		}
	}
}

// descend gives each probe below instruction i the goals that it covers. path holds those between the tree's root and
// i, and is changed.
func (nb *numbering) descend(i int, path credit) {
	for k, w := range nb.ways[i] {
		taken := path
		if k < len(nb.ways[i])-1 {
			taken.goals = path.goals.Clone()
		}
		instr, branch := nb.goalsOf(i, k)
		for _, id := range [...]int{instr, branch} {
			if id != none {
				taken.goals.Add(id - 64*path.firstWord)
			}
		}
		if w.probe != none {
			nb.probes[w.probe] = taken
		} else if w.next != none {
			nb.descend(w.next, taken)
		}
	}
}
