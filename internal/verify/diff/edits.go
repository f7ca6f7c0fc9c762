package diff

import (
	"slices"

	"clew/internal/input/execute"
	"clew/internal/java/change"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/verify"
)

// An editMap tells from a run's probes which edits it has run, in the new version.
type editMap struct {
	// coverage maps the subject, and the nearest of the other classes that have edits.
	coverage *cover.Map
	sites    map[*change.Edit]*site
	// edited holds the goals of the edited methods.
	edited cover.Set
}

// A site is where an edit stands in the coverage map.
type site struct {
	method *classfile.Method
	// entered holds all the probes of the method, and changed those that show that a changed line has run.
	entered, changed cover.Set
	// branches are the goals of the branches on those lines.
	branches []int
}

// maxEditedClasses bounds the classes beside the subject whose coverage guides the search.
const maxEditedClasses = 40

func newEditMap(subject verify.Subject, methods []*Method) (*editMap, error) {
	loader, classes := subject.Search.Machine.Classes, slices.Clone(subject.Classes)
	var edits []*change.Edit
	for _, m := range methods {
		edits = union(edits, m.Edits)
	}
	bodies := map[*change.Edit]*classfile.Method{}
	for _, e := range edits {
		i := slices.IndexFunc(classes, func(c *classfile.Class) bool { return c.Name == e.Class })
		if i < 0 {
			class, err := loader.Load(e.Class)
			if err != nil || len(classes) >= len(subject.Classes)+maxEditedClasses {
				continue
			}
			i, classes = len(classes), append(classes, class)
		}
		bodies[e] = classes[i].Method(e.Name, e.Descriptor)
	}
	coverage, err := cover.New(classes)
	if err != nil {
		return nil, err
	}
	m := &editMap{coverage, map[*change.Edit]*site{}, cover.NewSet(coverage.GoalCount())}
	for e, body := range bodies {
		// An initializer belongs to no run.
		if body != nil && body.Name != "<clinit>" && coverage.Plan(body) != nil {
			m.sites[e] = m.siteOf(e, body)
		}
	}
	m.focus(subject.Classes)
	return m, nil
}

// focus has the search for coverage pass over the methods that are neither edited, nor call an edit, nor are called by one.
func (m *editMap) focus(subject []*classfile.Class) {
	var edited []*classfile.Method
	for _, s := range m.sites {
		edited = append(edited, s.method)
	}
	called, aside := m.coverage.Reachable(edited), cover.NewSet(m.coverage.GoalCount())
	calls := map[*classfile.Method]bool{}
	for goal := range m.coverage.GoalCount() {
		_, method, _ := m.coverage.Describe(goal)
		if _, known := calls[method]; !known {
			calls[method] = m.isCalledBy([]*classfile.Method{method})
		}
		if !called.Has(goal) && !calls[method] {
			aside.Add(goal)
		}
	}
	// If no method of the subject is seen to call an edit, the way leads through classes that are not mapped.
	if slices.ContainsFunc(subject, func(c *classfile.Class) bool {
		return slices.ContainsFunc(c.Methods, func(method *classfile.Method) bool { return calls[method] })
	}) {
		m.coverage.Assume(aside)
	}
}

// isCalledBy reports whether some methods are edited, or are seen to call one that is.
func (m *editMap) isCalledBy(methods []*classfile.Method) bool {
	return overlap(m.coverage.Reachable(methods), m.edited)
}

func (m *editMap) siteOf(e *change.Edit, body *classfile.Method) *site {
	lines := map[int]bool{}
	for _, span := range e.New {
		for pc := span.From; pc < span.To; pc++ {
			lines[body.Code.LineAt(pc)] = true
		}
	}
	coverage := m.coverage
	s := &site{method: body, entered: cover.NewSet(coverage.Probes()), changed: cover.NewSet(coverage.Probes())}
	goals := cover.NewSet(coverage.GoalCount())
	for goal := range coverage.GoalCount() {
		_, method, line := coverage.Describe(goal)
		if method == body {
			m.edited.Add(goal)
		}
		if method != body || !lines[line] && !slices.ContainsFunc(coverage.Lines(goal), func(line int) bool { return lines[line] }) {
			continue
		}
		goals.Add(goal)
		if coverage.IsBranch(goal) {
			s.branches = append(s.branches, goal)
		}
	}
	add := func(probe int) {
		s.entered.Add(probe)
		if overlap(coverage.Credit(probe), goals) {
			s.changed.Add(probe)
		}
	}
	plan := coverage.Plan(body)
	for _, probe := range plan.Exit {
		add(probe)
	}
	for _, probe := range plan.Fall {
		add(probe)
	}
	for _, probe := range plan.Jump {
		add(probe)
	}
	return s
}

func overlap(a, b cover.Set) bool { return b.Count() > a.CountNew(b) }

// runBy returns those of some edits whose changed lines a run has run. An exception loses the probes, so a method that threw counts too.
func (m *editMap) runBy(r *execute.Result, edits []*change.Edit) []*change.Edit {
	return m.where(edits, func(s *site) bool { return overlap(r.Probes, s.changed) || s.method == r.Origin.Method })
}

func (m *editMap) where(edits []*change.Edit, holds func(*site) bool) (found []*change.Edit) {
	for _, e := range edits {
		if s := m.sites[e]; s != nil && holds(s) {
			found = append(found, e)
		}
	}
	return found
}

// causeOf returns the edits, among a method's, that most likely make a run differ.
func (m *editMap) causeOf(r *execute.Result, edits []*change.Edit) []*change.Edit {
	if cause := m.runBy(r, edits); cause != nil {
		return cause
	}
	if cause := m.where(edits, func(s *site) bool { return overlap(r.Probes, s.entered) }); cause != nil {
		return cause
	}
	// It is in code that has no probes, such as an initializer.
	return edits[max(0, slices.IndexFunc(edits, func(e *change.Edit) bool { return m.sites[e] == nil })):][:1]
}

// count returns the number of changed branches of some edits, and of those that the probes cover. An edit with no branch counts as one.
// So does one that has no probes, which is taken to have run if anything has.
func (m *editMap) count(edits []*change.Edit, probes cover.Set) (changed, covered int) {
	goals := m.coverage.Goals(probes)
	note := func(isCovered bool) {
		changed++
		if isCovered {
			covered++
		}
	}
	for _, e := range edits {
		switch s := m.sites[e]; {
		case s == nil:
			note(probes != nil && (e.Name == "<clinit>" || len(e.New) == 0))
		case len(s.branches) == 0:
			note(overlap(probes, s.changed))
		default:
			for _, goal := range s.branches {
				note(goals.Has(goal))
			}
		}
	}
	return changed, covered
}
