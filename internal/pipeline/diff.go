package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"clew/internal/input/lookup"
	"clew/internal/java/change"
	"clew/internal/java/classfile"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/verify"
	"clew/internal/verify/diff"
)

// A modulePair compares the classes of two versions of a module.
type modulePair struct {
	old, current *module
	change       *change.Change
	into         *report.Diff
	// examples holds the differences that are reported, with the edits that cause each.
	examples map[*report.Difference][]*change.Edit
	// wholes holds the edits that stand for unchanged methods, if all are compared.
	wholes map[*classfile.Method]*change.Edit
}

// diffModule compares two versions of a module's targets, and adds what it finds to a report.
func (r *run) diffModule(ctx context.Context, old, current *module, targets []project.Target, into *report.Diff) error {
	p := &modulePair{
		old: old, current: current, change: change.Compare(old.path, current.path), into: into,
		examples: map[*report.Difference][]*change.Edit{}, wholes: map[*classfile.Method]*change.Edit{},
	}
	reached, err := p.triage(targets)
	if err != nil || len(reached) == 0 {
		return err
	}
	current.OwnTests = "" // The old version need not have the fixtures.
	current.findLessons(ctx, targets)
	ctx = old.startJVMs(current.startJVMs(ctx))
	for _, target := range reached {
		c := newClass(current, target.Target)
		r.opts.Meter.begin(target.Name, r.schedule)
		if err := c.catchPanic(ctx, func(ctx context.Context) error { return p.compare(ctx, c, target.own > 0) }); err != nil {
			return err
		}
		r.schedule.finish(target.Target)
		r.opts.Meter.end(c.summary, r.schedule)
		r.opts.Comparison.Report(into)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// A reachedClass is a target with the number of edits that its methods reach, in itself and in other classes.
type reachedClass struct {
	project.Target
	own, foreign int
}

// triage lists the members that were added and removed, and returns the classes that reach an edit.
// The example of a cause is best taken from the class that has the edit, so those come before their callers.
func (p *modulePair) triage(targets []project.Target) (reached []reachedClass, err error) {
	for _, target := range targets {
		loaded, err := target.On(p.current.path)
		if err != nil {
			return nil, err
		}
		r, seen := reachedClass{Target: target}, map[*change.Edit]bool{}
		for _, class := range p.current.withNested(loaded.Class) {
			added, removed := p.change.Members(class.Name)
			p.into.Added, p.into.Removed = append(p.into.Added, methodNames(added)...), append(p.into.Removed, methodNames(removed)...)
			for _, m := range class.Methods {
				if !m.Flags.Has(classfile.Private) {
					for _, edit := range p.reached(class.Name, m) {
						seen[edit] = true
					}
				}
			}
		}
		for edit := range seen {
			if edit.Class == loaded.Class.Name || strings.HasPrefix(edit.Class, loaded.Class.Name+"$") {
				r.own++
			} else {
				r.foreign++
			}
		}
		if len(seen) > 0 {
			reached = append(reached, r)
		} else {
			p.current.run.schedule.finish(target)
			p.current.opts.Meter.end(report.Class{}, p.current.run.schedule)
		}
	}
	slices.SortStableFunc(reached, func(a, b reachedClass) int { return cmp.Or(min(b.own, 1)-min(a.own, 1), a.foreign-b.foreign) })
	return reached, nil
}

// methodNames names the methods among some members, each with the types of its parameters.
func methodNames(members []change.Member) (names []string) {
	for _, m := range members {
		params, _, err := classfile.ParseDescriptor(m.Descriptor)
		if err != nil {
			continue // It is a field.
		}
		for i, desc := range params {
			params[i] = classfile.TypeName(desc)
		}
		names = append(names, classfile.JavaName(m.Class)+"."+m.Name+"("+strings.Join(params, ", ")+")")
	}
	return names
}

// reached returns the edits that a method can reach. If all code is to be compared, each method counts as edited.
func (p *modulePair) reached(class string, m *classfile.Method) []*change.Edit {
	edits := p.change.Reached(class, m)
	if len(edits) > 0 || !p.current.opts.Comparison.AllMethods || m.Code == nil {
		return edits
	}
	if p.wholes[m] == nil {
		p.wholes[m] = &change.Edit{Member: change.Member{Class: class, Name: m.Name, Descriptor: m.Desc}, Line: m.Code.LineAt(0), New: []change.Span{{To: len(m.Code.Bytes)}}}
	}
	return []*change.Edit{p.wholes[m]}
}

// compare gives the verdicts of one class.
func (p *modulePair) compare(ctx context.Context, c *class, hasEdit bool) error {
	var hasTime bool
	c.allowance, hasTime = c.run.schedule.allow(c.target)
	if !hasTime {
		c.allowance.budget = -1 // Its methods are still listed.
	}
	before := newClass(p.old, c.target)
	current, err := c.comparedSubject()
	if err != nil {
		return err
	}
	old, err := before.comparedSubject()
	if err != nil {
		return err
	}
	current.Inputs.Steering.Forbidden = p.withAdded(current.Inputs.Steering.Forbidden, current.Classes)
	defer c.remindOfBudget()()
	methods, err := diff.Class(ctx, diff.Options{
		Old: old, New: current, OldJVM: p.old.jvms.replay, Verify: c.verifyOptions(), Reached: p.reached, Patience: c.diffPatience(hasEdit), Log: c.opts.Log,
	})
	if err != nil {
		return err
	}
	return p.report(ctx, c, methods)
}

func (c *class) comparedSubject() (_ verify.Subject, err error) {
	c.target, err = c.target.On(c.module.path)
	if err != nil {
		return verify.Subject{}, err
	}
	c.scope = &scope{subject: c.module.withNested(c.target.Class)}
	return verify.Subject{Classes: c.scope.subject, Library: c.module.libraryFor(c.target.Class), Inputs: c.inputOptions(), Search: c.searchOptions()}, nil
}

// withAdded adds to some forbidden methods those that only the new version of some classes has, so that inputs run on both.
func (p *modulePair) withAdded(forbidden map[string]bool, classes []*classfile.Class) map[string]bool {
	all := map[string]bool{}
	maps.Copy(all, forbidden)
	for _, class := range classes {
		added, _ := p.change.Members(class.Name)
		for _, member := range added {
			if m := class.Method(member.Name, member.Descriptor); m != nil && !p.oldHas(class.Name, m) {
				all[lookup.MethodKey(class.Name, m)] = true
			}
		}
	}
	return all
}

// oldHas reports whether the old version of a class declares or inherits a method, as it does one that is now overridden.
func (p *modulePair) oldHas(class string, m *classfile.Method) bool {
	c, err := p.old.path.Load(class)
	if err != nil || m.Name == "<init>" {
		return false
	} else if own := c.Method(m.Name, m.Desc); own != nil {
		return !own.Flags.Has(classfile.Private)
	}
	return slices.ContainsFunc(append([]string{c.Super}, c.Interfaces...), func(parent string) bool { return parent != "" && p.oldHas(parent, m) })
}

// diffPatience is less for a class that has no edit of its own, since the edits have been searched where they are.
func (c *class) diffPatience(hasEdit bool) time.Duration {
	if hasEdit {
		return c.opts.Patience / 4
	}
	return c.opts.Patience / 20
}
