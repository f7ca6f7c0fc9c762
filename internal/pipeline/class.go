package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"clew/internal/explore/searchconfig"
	"clew/internal/platform/parallel"
	"clew/internal/project"
	"clew/internal/report"
)

// A class is the work on one target, from its turn in the queue until it is reported.
type class struct {
	run    *run
	module *module
	opts   *Options

	target    project.Target
	summary   report.Class
	earlier   *earlierTests
	allowance allowance
	// searchedBefore is the part of a budget that starved searches of earlier runs have had.
	searchedBefore float64

	// The search leaves these for finish.
	started     time.Time
	record      *report.Record // nil if the search could not start
	scope       *scope
	instances   []searchconfig.Instance // of strategies and heuristics
	newTests    *newTests               // nil if the search has left nothing to write
	interrupted bool
}

func newClass(m *module, target project.Target) *class {
	summary := report.Class{Name: target.Name, Module: m.Name, Method: m.opts.Method, Skipped: target.Skip, NoSolver: m.run.solverPath == ""}
	if target.Broken {
		summary.Skipped, summary.Err = "", errors.New(target.Skip)
	}
	return &class{run: m.run, module: m, opts: m.opts, target: target, summary: summary}
}

// records returns where the class's run record goes. A line gets none, since its search says nothing of the rest of the class.
func (c *class) records() recordDir {
	if c.target.Spot.Line > 0 {
		return recordDir{}
	}
	return c.module.records
}

// search is the first half of a class, which needs the run's workers. It leaves any error in the summary.
func (c *class) search(ctx context.Context) {
	c.target, c.summary.Err = c.target.On(c.module.path)
	if c.summary.Err != nil {
		return
	}
	c.started, c.searchedBefore = time.Now(), c.readSearched()
	records, record := c.records(), c.run.newRecord(c.module.Module, c.target)
	c.summary.Err = cmp.Or(records.removeCSV(c.target), records.save(c.target, record))
	if c.summary.Err != nil {
		return
	}
	work := c.generate
	if c.opts.Verification.On {
		work = c.verify
	}
	c.record = record
	c.summary.Err = c.catchPanic(ctx, work)
	c.interrupted = ctx.Err() != nil
}

// finish is the second half. It writes the tests, even those of a search that failed, and completes the run record.
// Only a class that completes has a CSV file afterwards.
func (c *class) finish(ctx context.Context) {
	if c.record == nil {
		return
	}
	records, err := c.records(), c.summary.Err
	if c.newTests != nil {
		err = cmp.Or(err, c.catchPanic(ctx, c.newTests.deliver))
	}
	err = cmp.Or(err, c.locateTest(ctx))
	c.summary.Time = time.Since(c.started)
	if err == nil && !c.interrupted && c.opts.Exports.Summary && c.target.Spot.Line == 0 {
		err = project.WriteRecord(records.csvPath(c.target), c.summary.CSV())
	}
	incomplete := err
	if err == nil && c.interrupted {
		incomplete = errors.New("interrupted")
	}
	c.record.Search.Instances = append(c.record.Search.Instances, c.instances...)
	if incomplete != nil {
		c.summary.Setback = nil
	}
	c.record.Finish(c.summary, incomplete)
	if c.summary.Setback != nil && !c.opts.FlatOutput { // MAZE's records have no such outcome.
		c.record.Outcome = report.Incomplete
	}
	// A record without inputs is never reused, so a change is reported again until somebody accepts it.
	if incomplete == nil && c.summary.Setback == nil && !c.opts.Verification.On && !c.summary.HasChanged() {
		c.record.Inputs = c.module.inputsOf(c.target, c.scope.loaded.names(), c.summary.Files())
	}
	err = cmp.Or(err, records.save(c.target, c.record))
	if err != nil || incomplete != nil {
		err = cmp.Or(err, records.removeCSV(c.target))
	}
	c.summary.Err = err
}

// ErrInternal is wrapped by the error of a class that has met a defect of Clew's own.
var ErrInternal = errors.New("internal error")

// catchPanic keeps a panic from costing more than this class.
func (c *class) catchPanic(ctx context.Context, work func(context.Context) error) (err error) {
	caught := parallel.Catch(func() { err = work(ctx) })
	if caught != nil {
		c.opts.Log.Debug("internal error", "stack", string(caught.Stack))
		return fmt.Errorf("%w: %w\n  --exclude leaves the class out; please report it, with the output of -l DEBUG", ErrInternal, caught)
	}
	return err
}
