package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/logic/solve"
	"clew/internal/project"
	"clew/internal/verify"
	"clew/internal/verify/diff"
)

// A lane compares classes one after another, with its share of the workers. Most comparisons are short, and each worker has
// to warm up its machines for each class. So it pays to have several classes under way, and not all workers on one.
type lane struct {
	*modulePair
	// old and current are the pair's, with caches of their own.
	old, current module
	solvers      []*solve.Process
	// count is the number of lanes.
	count int
}

// startLanes compares some classes in the background, in order.
func (p *modulePair) startLanes(ctx context.Context, classes []*reachedClass) *sync.WaitGroup {
	queue := make(chan *reachedClass, len(classes))
	for _, c := range classes {
		queue <- c
	}
	close(queue)
	var lanes sync.WaitGroup
	solvers := p.current.run.solvers
	count := min(len(solvers), len(classes))
	for i := range count {
		l := &lane{modulePair: p, old: *p.old, current: *p.current, solvers: solvers[i*len(solvers)/count : (i+1)*len(solvers)/count], count: count}
		l.old.libraries, l.current.libraries = map[classpath.Classes]*lookup.Library{}, map[classpath.Classes]*lookup.Library{}
		lanes.Go(func() {
			for c := range queue {
				if ctx.Err() == nil {
					c.class = newClass(&l.current, c.Target)
					c.err = c.class.catchPanic(ctx, func(ctx context.Context) error { return l.compare(ctx, c) })
					p.withSchedule(func(s *schedule) { s.finish(c.Target) })
				}
				close(c.done)
			}
		})
	}
	return &lanes
}

// compare gives the verdicts of one class.
func (l *lane) compare(ctx context.Context, target *reachedClass) error {
	c := target.class
	l.withSchedule(func(s *schedule) { c.allowance = s.allowInLanes(c.target, l.count) })
	current, err := c.comparedSubject()
	if err != nil {
		return err
	}
	old, err := newClass(&l.old, c.target).comparedSubject()
	if err != nil {
		return err
	}
	current.Inputs.Steering.Forbidden = l.withAdded(current.Inputs.Steering.Forbidden, current.Classes)
	// A replay through MockMvc takes a second to load Spring, which only a controller's own edits are worth.
	current.Inputs.Requests = current.Inputs.Requests && len(target.own) > 0
	opts := diff.Options{Old: old, New: current, OldJVM: l.old.jvms.replay, Verify: c.verifyOptions(), Reached: l.reached, Log: c.opts.Log}
	opts.New.Search.Solvers, opts.Verify.Solvers = l.solvers, l.solvers
	// An answer is awaited, so patience is shorter than that of generate. It is shorter still if others have searched the same edits.
	opts.Patience = c.opts.Patience / 80
	if target.isFirst {
		opts.Patience = c.opts.Patience / 8
	}
	defer c.remindOfBudget()()
	target.methods, err = diff.Class(ctx, opts)
	return err
}

// allowInLanes is allow for a class that runs beside others. If the total budget is spent, so is the class's, and its
// methods are only listed.
func (s *schedule) allowInLanes(t project.Target, lanes int) allowance {
	a, hasTime := s.allow(t)
	if !hasTime {
		return allowance{budget: -1}
	} else if s.total > 0 {
		a.budget = min(a.budget*time.Duration(lanes), cmp.Or(s.each, s.total), max(time.Until(s.end()), leastShare))
	}
	return a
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
