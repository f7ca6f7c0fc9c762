// Package pipeline wires the stages together for one run.
//
// A run divides its targets among the modules of a build (modules.go), keeps those of its shard (shard.go), and takes
// them one at a time: unless an earlier run has done the class (reuse.go), it gets its time (schedule.go) and goes
// through generate.go or verify.go. The tests that a class has already are run first (earlier.go). Its new ones are
// checked and written (deliver.go) while the next class is searched.
package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"clew/internal/explore/searchconfig"
	"clew/internal/explore/strategy"
	"clew/internal/input"
	"clew/internal/input/steer"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/logic/solve"
	"clew/internal/pipeline/shard"
	"clew/internal/project"
	"clew/internal/project/baseline"
	"clew/internal/project/lastcheck"
	"clew/internal/report"
	"clew/internal/suite/junit"
)

// Run generates tests as opts describes. Every check of the input comes before
// the first search, so that a mistake costs no waiting.
//
// When ctx is cancelled, Run stops searching, writes the tests found so far and
// returns [context.Canceled].
func Run(ctx context.Context, opts Options) (err error) {
	r := &run{Options: opts, started: time.Now(), invocationID: report.NewInvocationID(), taken: map[string]bool{}}
	r.components, r.lastFinish = sync.OnceValues(r.readSearch), r.started
	defer func() {
		if err != nil && !r.begun {
			r.recordFailure(err)
		}
		err = cmp.Or(err, r.finishShard(err))
	}()
	defer r.closePath()
	if r.jdk, err = classpath.FindJDK(); err != nil {
		return err
	}
	if r.solver, err = solve.Find(opts.Solver); err != nil {
		return err
	}
	if err := r.readSteering(); err != nil {
		return err
	}
	parts, err := r.divide(ctx)
	if err == nil {
		err = r.checkSteering(parts)
	}
	if err != nil {
		return err
	}
	closePlugins, err := r.openPlugins(ctx)
	if err != nil {
		return err
	}
	defer closePlugins()
	r.warnOfIdleFlags()
	for _, p := range parts {
		if p.Tests != "" {
			if err := r.prepare(p.Tests); err != nil {
				return err
			}
		}
	}
	if parts, err = r.startShard(parts); err != nil {
		return err
	}
	opts.Log.Debug("input checked", "jdk", r.jdk.Home, "solver", r.solver, "workers", opts.Workers)
	defer tuneCollector(opts.MaxMemory)()
	for range opts.Workers {
		process := solve.NewProcess(r.solver, 0)
		defer process.Close()
		r.solvers = append(r.solvers, process)
	}
	r.schedule = newSchedule(r.Options, r.started, parts)
	for _, p := range parts {
		if err := r.runPart(ctx, p); err != nil {
			return err
		}
	}
	if r.unreached > 0 {
		r.Log.Warn(fmt.Sprintf("the total budget was spent before %d of the classes\nthe same command goes on with them", r.unreached))
	}
	return nil
}

// A run is what the classes of one command share.
type run struct {
	Options
	jdk     classpath.JDK
	solver  string // the external solver's path, or ""
	solvers []*solve.Process
	taken   map[string]bool // the test files placed so far
	placing sync.Mutex
	// await waits until the class before the one in hand is written and reported. Its error ends the run.
	await func() error
	// components are the strategies asked for. loader finds those of plugins, and is nil if there are none.
	components func() ([]searchconfig.Component, error)
	loader     strategy.Loader
	plugins    []searchconfig.Plugin
	// invocationID is in the run record of each class.
	invocationID string
	// lastFinish is when the latest class was done, or else when the run started.
	started, lastFinish time.Time
	// begun says that a class has been started. From then on, each keeps its own record.
	begun    bool
	schedule *schedule
	// unreached counts the classes that the total budget left no time for.
	unreached int
	// root is the directory that a shard's result is relative to, and shardResult nil unless the run is a shard.
	root        string
	shardResult *shard.Result
	// positions numbers the classes of all shards, by module and name.
	positions map[[2]string]int
	baseline  *baseline.Report // nil without the team's coverage
	// leavesModulesOut says that the build has modules with no target.
	leavesModulesOut bool
	warned           []string // of the classpaths so far
	// Notices that the user gets once, however many classes there are.
	unbounded, solverFailed, solverMissed sync.Once

	// The rest is of the module in hand.
	module         project.Module
	path           *classpath.Path
	libraries      map[classpath.Classes]*input.Library // one for each Java version among the subjects
	digests        map[string][sha256.Size]byte         // of its classes
	jvm            *jvm.Worker
	fallback       *jvm.Fallback
	checker        func() (*lastcheck.Checker, error)
	indirect       []*classfile.Class // the indirect target and its nested classes
	steering       steer.Steering
	steeringFaults []error
	// allowance is the time of the class in hand.
	allowance allowance
}

func (r *run) prepare(output string) error {
	if err := project.Prepare(output); err != nil || r.MAZENames {
		return err
	}
	return project.HideState(output)
}

func (r *run) closePath() {
	if r.path != nil {
		_ = r.path.Close() // It was only read.
		r.path = nil
	}
}

// runPart does the classes of one module, on a JVM of their own.
func (r *run) runPart(ctx context.Context, p part) (err error) {
	if err := r.enter(p.Module); err != nil {
		return err
	}
	defer r.closePath()
	r.tellWhereExportsGo()
	args, _ := r.Steering.Options()
	r.jvm = jvm.Start(jvm.Options{Path: r.path, Args: args, Forbidden: r.steering.Guarded, Log: r.Log})
	defer r.jvm.Close()
	r.fallback = jvm.NewFallback(r.jvm)
	defer r.fallback.Close()
	// The JVM starts during the first search. Without it there can be no test, so its failure ends that search.
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	go func(worker *jvm.Worker) {
		if err := worker.Ready(ctx); err != nil {
			abort(err)
		}
	}(r.jvm)
	defer r.prepareChecker(ctx)()
	r.await = func() error { return nil }
	defer func() { err = cmp.Or(r.await(), err) }()

	// What an earlier run has done takes none of the budget.
	var pending []project.Target
	var done []func()
	for _, target := range p.targets {
		summary := r.newSummary(target)
		if target.Skip != "" || r.reuse(target, &summary) {
			done = append(done, func() { r.finishClass(target, summary) })
		} else {
			pending = append(pending, target)
		}
	}
	changed, others, earlier := r.recheckAll(ctx, r.schedule.order(pending))
	if err := cmp.Or(r.runClasses(ctx, changed, earlier), r.await()); err != nil {
		return err
	}
	for _, finish := range done {
		finish()
	}
	return r.runClasses(ctx, others, earlier)
}

func (r *run) runClasses(ctx context.Context, targets []project.Target, earlier map[string]*earlierTests) error {
	for _, target := range targets {
		if ctx.Err() != nil {
			break
		}
		e := earlier[target.Name]
		if e == nil {
			e = r.recheck(ctx, target)
		}
		delete(earlier, target.Name)
		if err := r.runClass(ctx, target, e); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (r *run) newSummary(target project.Target) report.Class {
	summary := report.Class{Name: target.Name, Module: r.module.Name, Method: r.Method, Skipped: target.Skip, NoSolver: r.solver == ""}
	if target.Broken {
		summary.Skipped, summary.Err = "", errors.New(target.Skip)
	}
	return summary
}

// runClass returns an error only if the next class would fare no better.
func (r *run) runClass(ctx context.Context, target project.Target, earlier *earlierTests) error {
	summary := r.newSummary(target)
	var ok bool
	if r.allowance, ok = r.schedule.allow(target); !ok && (len(earlier.changes) == 0 || r.Accept) {
		if err := r.await(); err != nil {
			return err
		}
		summary.Skipped, r.unreached = "the total budget is spent", r.unreached+1
		r.finishClass(target, summary)
		return nil
	}
	if r.path.Trim() {
		clear(r.libraries)
		if err := r.findIndirect(); err != nil {
			return err
		}
	}
	r.begun = true
	r.Meter.begin(target.Name, r.schedule)
	var rest func() error
	if target, summary.Err = target.On(r.path); summary.Err == nil {
		rest, summary.Err = r.generateOnRecord(ctx, target, earlier, &summary)
	}
	r.account(target, summary)
	if err := r.await(); err != nil {
		return err
	}
	failed, ended := summary.Err != nil, make(chan error, 1)
	r.await = sync.OnceValue(func() error { return <-ended })
	go func() {
		if rest != nil {
			summary.Err = rest()
		}
		ended <- r.conclude(ctx, target, summary)
	}()
	if failed {
		return r.await()
	}
	return nil
}

// conclude reports a class that was searched, unless its error is the whole run's.
func (r *run) conclude(ctx context.Context, target project.Target, summary report.Class) error {
	if failure, ok := errors.AsType[searchError](summary.Err); ok {
		if summary.Err = errPartial; summary.Stop != "" {
			r.publish(target, summary)
		}
		return failure
	}
	if project.IsFull(summary.Err) {
		return summary.Err
	}
	if summary.Err != nil {
		if err := r.jvm.Ready(context.WithoutCancel(ctx)); err != nil {
			return err // The run has failed, not the class.
		}
	}
	r.publish(target, summary)
	return nil
}

// finishClass is for a class that needs no search.
func (r *run) finishClass(target project.Target, summary report.Class) {
	r.account(target, summary)
	r.publish(target, summary)
}

// account notes that a class takes no more of the budget.
func (r *run) account(target project.Target, summary report.Class) {
	r.schedule.finish(target)
	r.lastFinish = time.Now()
	r.Meter.end(summary, r.schedule)
}

func (r *run) publish(target project.Target, summary report.Class) {
	r.Report(summary)
	if r.Page == nil && r.shardResult == nil {
		return
	}
	page := report.Page{Class: summary, TestText: ownText(summary.File)}
	if summary.Source != "" {
		page.SourceText = project.ReadSource(r.module.Sources, r.path.Entries(), target.Name, summary.Source)
	}
	if r.addToShard(page); r.Page != nil {
		r.Page(page)
	}
}

// releaseOf is the Java version that a subject's tests are for.
func (r *run) releaseOf(subject *classfile.Class) int {
	return min(subject.Release(), cmp.Or(r.Release, r.module.Release, classfile.MaxRelease))
}

// libraryFor returns the classes that tests of a subject may use.
func (r *run) libraryFor(subject *classfile.Class) *input.Library {
	classes := r.path.Release(r.releaseOf(subject))
	if r.libraries[classes] == nil {
		r.libraries[classes] = input.NewLibrary(classes)
	}
	return r.libraries[classes]
}

// printing returns what the printer needs for a target's tests, but for the cases and the name of their class.
func (r *run) printing(target project.Target) (junit.Suite, junit.Options) {
	release := r.releaseOf(target.Class)
	style := junit.Options{Package: target.Package, Version: r.module.JUnit, Release: release, Timeout: r.TestTimeout, MAZENames: r.MAZENames}
	style.NoAssertThrows = r.NoAssertThrows
	style.Mockito, _ = r.mockito()
	return junit.Suite{Subject: target.Class.Name, SetUp: r.steering.SetUp, Classes: spellable{r.path, r.path.Release(release)}}, style
}

// spellable is what the printer sees. It names only the classes of the subject's Java version,
// but must know every overload, since the tests may be compiled against a newer one.
type spellable struct {
	*classpath.Path
	release classpath.Classes
}

func (s spellable) Exported(name string) bool { return s.release.Exported(name) }

// tuneCollector lets the heap grow well past what is live, since a search makes
// much garbage and keeps little, but not past the user's limit.
func tuneCollector(limit int64) (restore func()) {
	percent, old := debug.SetGCPercent(300), debug.SetMemoryLimit(limit*3/4)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(old)
	}
}
