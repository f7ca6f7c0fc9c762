package pipeline

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"clew/internal/project"
	"clew/internal/report"
)

// A queue takes the classes of one module through their stages, and reports each.
type queue struct {
	*module
	// faulty has, by class, the earlier tests that were run ahead and did not all pass.
	faulty map[string]*earlierTests
	// finishing runs the second half of at most one class, beside the search of the next. Its error ends the run.
	finishing errgroup.Group
}

// runQueue does a module's targets. Those whose behaviour has changed come first, so that the user hears of them at once.
func runQueue(ctx context.Context, m *module, targets []project.Target) error {
	if m.opts.Exports.writeFiles() && !m.opts.FlatOutput {
		m.opts.Log.Info("exports go to " + m.records.file(""))
	}
	m.findLessons(ctx, targets)
	q := &queue{module: m, faulty: map[string]*earlierTests{}}
	err := q.doAll(m.startJVMs(ctx), targets)
	if failure := m.formatTests(ctx, targets); failure != nil && errors.Is(err, context.Canceled) {
		return failure // The user knows of the interrupt.
	} else if failure != nil {
		return errors.Join(err, failure)
	}
	return err
}

// doAll returns once the last class is reported.
func (q *queue) doAll(ctx context.Context, targets []project.Target) error {
	m := q.module
	// What an earlier run has done takes none of the budget.
	var pending []project.Target
	var done []*class
	for _, target := range targets {
		c := newClass(m, target)
		isDone := c.answerAtOnce() || target.Skip != "" || target.Spot.Line == 0 && c.reuse()
		if isDone {
			done = append(done, c)
		} else {
			pending = append(pending, target)
		}
	}
	changed, others := q.recheckAhead(ctx, m.run.schedule.order(pending))
	if err := q.searchAll(ctx, changed); err != nil {
		return err
	}
	for _, c := range done {
		q.skip(c)
	}
	return q.searchAll(ctx, others)
}

// recheckAhead runs the earlier tests of all the targets, and tells those whose behaviour has changed from the others.
// To save memory it keeps only the results with a fault; the last check can give the rest again at no cost.
func (q *queue) recheckAhead(ctx context.Context, targets []project.Target) (changed, others []project.Target) {
	isWarm := false
	for _, target := range targets {
		e := q.recheck(ctx, target)
		isWarm = isWarm || len(e.files) > 0
		if e.hasFaults {
			q.faulty[target.Name] = e
		}
		if len(e.changes) > 0 {
			changed = append(changed, target)
		} else {
			others = append(others, target)
		}
	}
	if !isWarm && len(targets) > 0 && q.opts.LastCheck && q.Tests != "" {
		q.jvms.warmLastCheck(ctx)
	}
	return changed, others
}

// searchAll returns once the last class is reported. It fails only if the next class would fare no better.
func (q *queue) searchAll(ctx context.Context, targets []project.Target) error {
	for _, target := range targets {
		if ctx.Err() != nil {
			break
		}
		if err := q.search(ctx, newClass(q.module, target)); err != nil {
			return err
		}
	}
	cause := context.Cause(ctx)
	return cmp.Or(q.finishing.Wait(), cause)
}

// search does the first half of a class, and starts the second. If it fails, no class is left finishing.
func (q *queue) search(ctx context.Context, c *class) error {
	r, name := q.run, c.target.Name
	c.earlier = q.faulty[name]
	delete(q.faulty, name)
	if c.earlier == nil {
		c.earlier = q.recheck(ctx, c.target)
	}
	var hasTime bool
	c.allowance, hasTime = r.schedule.allow(c.target)
	// A change of behaviour that is not accepted needs no search, so it is reported even without time.
	if !hasTime && (len(c.earlier.changes) == 0 || q.opts.Accept) {
		if err := q.finishing.Wait(); err != nil {
			return err
		}
		c.summary.Skipped = OutOfTime
		r.schedule.unreached++
		q.skip(c)
		return nil
	}

	q.trim()
	r.begun = true
	q.opts.Meter.begin(name, r.schedule)
	c.search(ctx)
	q.account(c)
	if err := q.finishing.Wait(); err != nil {
		return err
	}
	failed := c.summary.Err != nil
	q.finishing.Go(func() error { return q.finish(ctx, c) })
	if failed {
		return q.finishing.Wait() // The failure may be the whole run's.
	}
	return nil
}

// finish does the second half of a class and reports it, unless its error is the whole run's.
func (q *queue) finish(ctx context.Context, c *class) error {
	c.finish(ctx)
	if failure, ok := errors.AsType[strategyError](c.summary.Err); ok {
		c.summary.Err = errPartial
		if c.summary.Stop != "" { // The search had begun.
			q.publish(c)
		}
		return failure
	}
	if project.IsFull(c.summary.Err) {
		return c.summary.Err
	}
	if c.summary.Err != nil {
		if err := q.jvms.replay.Ready(context.WithoutCancel(ctx)); err != nil {
			return err // The JVM has failed, not the class.
		}
	}
	q.publish(c)
	return nil
}

// skip reports a class that gets no search.
func (q *queue) skip(c *class) {
	q.account(c)
	q.publish(c)
}

// account notes that a class takes no more of the budget.
func (q *queue) account(c *class) {
	q.run.schedule.finish(c.target)
	q.opts.Meter.end(c.summary, q.run.schedule)
}

// publish gives a class's summary to the caller of [Run], and to the shard's result.
func (q *queue) publish(c *class) {
	if q.opts.keepsTests() {
		c.locateBugs()
	}
	q.opts.Report(c.summary)
	if q.opts.Page == nil && !q.run.shard.isOn() {
		return
	}
	page := report.Page{Class: c.summary, TestText: generatedText(c.summary.File)}
	if c.summary.Source != "" {
		page.SourceText = project.ReadSource(q.Sources, q.path.Entries(), c.target.Name, c.summary.Source)
	}
	q.run.shard.add(q.run.plan.root, q.Module, page)
	if q.opts.Page != nil {
		q.opts.Page(page)
	}
}
