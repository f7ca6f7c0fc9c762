// Package pipeline wires the stages together for a command. It has a type for each of four lifetimes.
//
// A session (session.go) lasts for the process, and keeps warm what its next run would wait for. Most have just one run.
//
// A run (run.go) lasts for one command, or one call of a tool. It owns the solvers and the plugins, plans which module
// of the build gets which classes (plan.go), keeps those of its shard (shard.go), and shares out the time (schedule.go).
//
// A module (module.go) owns a classpath, the JDK that it is opened on, and the JVMs that run its classes (jvms.go).
// Modules share nothing but their run, so several may be open at once. A module's classes pass through a queue
// (queue.go), which skips those that an earlier run has done from the same inputs (reuse.go, digest.go), and first runs
// the tests that the others have already (earlier.go).
//
// A class (class.go) has two halves. Its search (generate.go, verify.go) has the run's workers to itself, and owns their
// interpreters, which stay warm until the tests are built. Checking, writing and reporting those tests (deliver.go,
// record.go) needs no worker, and goes on while the next class is searched.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/logic/solve"
	"clew/internal/platform/cpu"
	"clew/internal/project"
	"clew/internal/project/baseline"
	"clew/internal/report"
)

// Run generates tests as opts describes. Every check of the input comes before
// the first search, so that a mistake costs no waiting.
//
// When ctx is cancelled, Run stops searching, writes the tests found so far and
// returns [context.Canceled].
func Run(ctx context.Context, opts Options) error {
	r := newRun(&opts)
	defer r.close()
	err := r.prepare(ctx, r.plan.divide)
	if err == nil {
		err = r.runModules(ctx)
	}
	if err != nil && !r.begun && opts.RecordEarlyFailure {
		r.recordEarlyFailure(err)
	}
	return cmp.Or(err, r.shard.finish(r.plan.root, err))
}

// OutOfTime is [report.Class.Skipped] for a class that the total budget has left no time for.
const OutOfTime = "the total budget is spent"

// A run is what the modules of one command share.
type run struct {
	opts    *Options
	session *Session
	// invocationID is in the run record of each class.
	invocationID string

	jdk        classpath.JDK // the user's, on which modules are opened
	solverPath string        // of the external solver, or ""
	solvers    []*solve.Process
	strategies *strategies
	baseline   *baseline.Report // nil without the team's coverage
	heap       heapLimit
	// clock measures the budgets of classes. On a busy machine it runs slow.
	clock *cpu.Clock

	plan     *plan
	shard    *shardRun
	schedule *schedule
	files    *testFiles
	// begun says that a class has been started. From then on, each class keeps its own run record.
	begun bool

	loggedTopics sync.Map
	sweeping     sync.WaitGroup
}

func newRun(opts *Options) *run {
	r := &run{
		opts: opts, session: cmp.Or(opts.Session, new(Session)), invocationID: report.NewInvocationID(), strategies: newStrategies(opts),
		shard: &shardRun{spec: opts.Shard}, schedule: newSchedule(opts, time.Now()), files: newTestFiles(opts),
	}
	r.plan = &plan{run: r, root: opts.Output}
	return r
}

func (r *run) close() {
	r.sweeping.Wait()
	r.plan.close()
	r.strategies.close()
	for _, solver := range r.solvers {
		solver.Close()
	}
	if r.opts.Session == nil {
		r.session.Close()
	}
	r.session.jars.Tidy(idleRuns)
}

// prepare finds the tools and the classes, and makes every check that needs no search. divide fills in the plan.
func (r *run) prepare(ctx context.Context, divide func(context.Context) error) (err error) {
	opts := r.opts
	r.heap, err = newHeapLimit(opts.MaxMemory)
	if err != nil {
		return err
	}
	r.jdk, err = classpath.FindJDK()
	if err != nil {
		return err
	}
	r.solverPath, err = solve.Find(opts.Solver)
	if err != nil {
		return err
	}
	if len(opts.ExistingCoverage) > 0 {
		r.baseline, err = baseline.Read(opts.ExistingCoverage)
		if err != nil {
			return err
		}
	}
	opts.Steering, err = readSteering(opts)
	if err != nil {
		return err
	}
	if err := divide(ctx); err != nil {
		return err
	}
	if err := cmp.Or(r.checkFresh(), r.plan.checkSteering()); err != nil {
		return err
	}
	if err := r.strategies.openPlugins(ctx, r.jdk); err != nil {
		return err
	}
	opts.warnOfUnusedFlags()
	for _, part := range r.plan.parts {
		if err := prepareOutput(part.Tests, opts.FlatOutput); err != nil {
			return err
		}
	}
	return r.shard.start(r.plan)
}

// prepareOutput checks that a module's directory of tests takes files, if it has one.
func prepareOutput(dir string, flat bool) error {
	if dir == "" {
		return nil
	}
	if err := project.Prepare(dir); err != nil || flat {
		return err
	}
	return project.HideState(dir)
}

// start sets up what the searches share, until stop is called.
func (r *run) start(ctx context.Context) (stop func()) {
	r.opts.Log.Debug("input checked", "jdk", r.jdk.Home, "solver", r.solverPath, "workers", r.opts.Workers)
	restoreCollector := r.heap.tuneCollector()
	r.sweep()
	measuring, stopMeasuring := context.WithCancel(context.WithoutCancel(ctx))
	r.clock = cpu.StartClock(measuring, r.opts.maxStretch())
	for range r.opts.Workers {
		r.solvers = append(r.solvers, solve.NewProcess(r.solverPath, 0))
	}
	for _, part := range r.plan.parts {
		r.schedule.add(part.targets)
	}
	return func() {
		stopMeasuring()
		restoreCollector()
	}
}

func (r *run) runModules(ctx context.Context) error {
	defer r.start(ctx)()
	for _, part := range r.plan.parts {
		if err := r.plan.withModule(part, func(m *module) error { return runQueue(ctx, m, part.targets) }); err != nil {
			return err
		}
	}
	if n := r.schedule.unreached; n > 0 {
		r.opts.Log.Warn(fmt.Sprintf("the total budget was spent before %d of the classes\nthe same command goes on with them", n))
	}
	return nil
}

// finishing returns the context in which a run builds and writes the tests that it has found. It outlasts ctx, unless they are to be dropped.
func (r *run) finishing(ctx context.Context) context.Context {
	if r.opts.DropOnCancel {
		return ctx
	}
	return context.WithoutCancel(ctx)
}

// logOnce logs a message, unless the run has logged one on the same topic.
func (r *run) logOnce(level slog.Level, topic, message string) {
	if _, logged := r.loggedTopics.LoadOrStore(topic, true); !logged {
		r.opts.Log.Log(context.Background(), level, message)
	}
}
