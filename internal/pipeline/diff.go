package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"clew/internal/java/change"
	"clew/internal/java/classfile"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/verify/diff"
)

// A modulePair compares the classes of two versions of a module.
type modulePair struct {
	old, current *module
	change       *change.Change
	into         *report.Diff
	// examples holds the differences that are reported, with the edits that cause each.
	examples map[*report.Difference][]*change.Edit
	// wholes holds, by method, the edits that stand for unchanged ones if all are compared.
	wholes sync.Map
	// scheduling guards the run's schedule.
	scheduling sync.Mutex
}

// diffModule compares two versions of a module's targets, and adds what it finds to a report.
func (r *run) diffModule(ctx context.Context, old, current *module, targets []project.Target, into *report.Diff) error {
	p := &modulePair{old: old, current: current, change: change.Compare(old.path, current.path), into: into, examples: map[*report.Difference][]*change.Edit{}}
	reached, err := p.triage(targets)
	if err != nil || len(reached) == 0 {
		return err
	}
	current.OwnTests = "" // The old version need not have the fixtures.
	current.findLessons(ctx, targets)
	ctx = old.startJVMs(current.startJVMs(ctx))

	searching, stop := context.WithCancel(ctx)
	lanes := p.startLanes(searching, reached)
	defer lanes.Wait()
	defer stop()
	for _, c := range reached {
		p.withSchedule(func(s *schedule) { r.opts.Meter.begin(c.Name, s) })
		<-c.done
		if c.class == nil {
			break
		}
		if c.err != nil {
			return c.err
		}
		if err := p.report(ctx, c.class, c.methods); err != nil {
			return err
		}
		p.withSchedule(func(s *schedule) { r.opts.Meter.end(report.Class{}, s) })
		r.opts.Comparison.Report(into)
		c.class, c.methods = nil, nil
	}
	return context.Cause(ctx)
}

func (p *modulePair) withSchedule(use func(*schedule)) {
	p.scheduling.Lock()
	defer p.scheduling.Unlock()
	use(p.current.run.schedule)
}

// A reachedClass is a target whose methods reach an edit.
type reachedClass struct {
	project.Target
	// own and foreign are the edits in the class itself and in others.
	own, foreign []*change.Edit
	// isFirst says that no class before it reaches one of those.
	isFirst bool

	// The rest is set once done is closed. The class is nil if the run was stopped before its turn.
	done    chan struct{}
	class   *class
	methods []*diff.Method
	err     error
}

// triage lists the members that were added and removed, and returns the classes that reach an edit.
// The example of a cause is best taken from the class that has the edit, so those come before their callers.
func (p *modulePair) triage(targets []project.Target) (reached []*reachedClass, err error) {
	for _, target := range targets {
		loaded, err := target.On(p.current.path)
		if err != nil {
			return nil, err
		}
		c := &reachedClass{Target: target, done: make(chan struct{})}
		for _, edit := range p.survey(loaded.Class) {
			if edit.Class == loaded.Class.Name || strings.HasPrefix(edit.Class, loaded.Class.Name+"$") {
				c.own = append(c.own, edit)
			} else {
				c.foreign = append(c.foreign, edit)
			}
		}
		if len(c.own)+len(c.foreign) > 0 {
			reached = append(reached, c)
		} else {
			p.current.run.schedule.finish(target)
			p.current.opts.Meter.end(report.Class{}, p.current.run.schedule)
		}
	}
	slices.SortStableFunc(reached, func(a, b *reachedClass) int {
		return cmp.Or(min(len(b.own), 1)-min(len(a.own), 1), len(a.foreign)-len(b.foreign))
	})
	seen := map[*change.Edit]bool{}
	for _, c := range reached {
		for _, edit := range slices.Concat(c.own, c.foreign) {
			c.isFirst, seen[edit] = c.isFirst || !seen[edit] || len(c.own) > 0, true
		}
	}
	return reached, nil
}

// survey notes the members that a class has gained and lost, and returns the edits that its methods reach.
func (p *modulePair) survey(outer *classfile.Class) []*change.Edit {
	edits := map[*change.Edit]bool{}
	for _, class := range p.current.withNested(outer) {
		added, removed := p.change.Members(class.Name)
		p.into.Added, p.into.Removed = append(p.into.Added, methodNames(added, removed)...), append(p.into.Removed, methodNames(removed, added)...)
		for _, m := range class.Methods {
			if !m.Flags.Has(classfile.Private) {
				for _, edit := range p.reached(class.Name, m) {
					edits[edit] = true
				}
			}
		}
	}
	return slices.Collect(maps.Keys(edits))
}

// methodNames names the methods among some members, each with the types of its parameters. One that differs from one of
// some others only in its result has that too.
func methodNames(members, others []change.Member) (names []string) {
	for _, m := range members {
		params, result, err := classfile.ParseDescriptor(m.Descriptor)
		if err != nil {
			continue // It is a field.
		}
		for i, desc := range params {
			params[i] = classfile.TypeName(desc)
		}
		name := classfile.JavaName(m.Class) + "." + m.Name + "(" + strings.Join(params, ", ") + ")"
		if slices.ContainsFunc(others, func(o change.Member) bool {
			return o.Name == m.Name && strings.HasPrefix(o.Descriptor, strings.TrimSuffix(m.Descriptor, result))
		}) {
			name += ": " + classfile.TypeName(result)
		}
		names = append(names, name)
	}
	return names
}

// reached returns the edits that a method can reach. If all code is to be compared, each method counts as edited.
func (p *modulePair) reached(class string, m *classfile.Method) []*change.Edit {
	edits := p.change.Reached(class, m)
	if len(edits) > 0 || !p.current.opts.Comparison.AllMethods || m.Code == nil {
		return edits
	}
	whole, _ := p.wholes.LoadOrStore(m, &change.Edit{
		Member: change.Member{Class: class, Name: m.Name, Descriptor: m.Desc}, Line: m.Code.LineAt(0), New: []change.Span{{To: len(m.Code.Bytes)}},
	})
	return []*change.Edit{whole.(*change.Edit)}
}
