// Package pipeline wires the stages together for one run.
package pipeline

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"

	"clew/internal/classfile"
	"clew/internal/classpath"
	"clew/internal/input"
	"clew/internal/jvm"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/searchconfig"
	"clew/internal/solve"
	"clew/internal/strategy"
)

// Run generates tests as opts describes. Every check of the input comes before
// the first search, so that a mistake costs no waiting.
//
// When ctx is cancelled, Run stops searching, writes the tests found so far and
// returns [context.Canceled].
func Run(ctx context.Context, opts Options) (err error) {
	r := &run{Options: opts, invocationID: report.NewInvocationID(), taken: map[string]bool{}}
	r.components = sync.OnceValues(r.readSearch)
	begun := false // From the first class on, each keeps its own record.
	defer func() {
		if err != nil && !begun {
			r.recordFailure(err)
		}
	}()
	jdk, err := classpath.FindJDK()
	if err != nil {
		return err
	}
	path, err := classpath.Open(jdk, opts.Classpath)
	if err != nil {
		return err
	}
	defer path.Close()
	for _, warning := range path.Warnings() {
		opts.Log.Warn(warning)
	}
	solver, err := solve.Find(opts.Solver)
	if err != nil {
		return err
	}
	targets, err := project.Resolve(path, opts.Targets, opts.Method, opts.Package)
	if err != nil {
		return err
	}
	r.path, r.solver = path, solver
	if err := r.findIndirect(); err != nil {
		return err
	}
	closePlugins, err := r.openPlugins(ctx)
	if err != nil {
		return err
	}
	defer closePlugins()
	r.warnOfIdleFlags()
	r.tellWhereExportsGo()
	if err := r.checkVerification(targets); err != nil {
		return err
	}
	if opts.Output != "" {
		if err := project.Prepare(opts.Output); err != nil {
			return err
		}
	}
	opts.Log.Debug("input checked", "jdk", jdk.Home, "solver", solver, "classes", len(targets), "workers", opts.Workers)
	defer tuneCollector(opts.MaxMemory)()

	r.libraries, r.jvm = map[classpath.Classes]*input.Library{}, jvm.Start(jvm.Options{Path: path, Log: opts.Log})
	defer r.jvm.Close()
	r.fallback = jvm.NewFallback(r.jvm)
	defer r.fallback.Close()
	// The JVM starts during the first search. Without it there can be no test, so its failure ends that search.
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	go func() {
		if err := r.jvm.Ready(ctx); err != nil {
			abort(err)
		}
	}()
	for range opts.Workers {
		process := solve.NewProcess(solver, 0)
		defer process.Close()
		r.solvers = append(r.solvers, process)
	}
	for _, target := range targets {
		if ctx.Err() != nil {
			break
		}
		summary := report.Class{Name: target.Name, Method: opts.Method, Skipped: target.Skip, NoSolver: solver == ""}
		if target.Skip == "" {
			begun = true
			summary.Err = r.generateOnRecord(ctx, target, &summary)
		}
		if failure, ok := errors.AsType[searchError](summary.Err); ok {
			if summary.Err = errPartial; summary.Stop != "" {
				opts.Report(summary)
			}
			return failure
		}
		if summary.Err != nil {
			if err := r.jvm.Ready(context.WithoutCancel(ctx)); err != nil {
				return err // The run has failed, not the class.
			}
		}
		opts.Report(summary)
	}
	return context.Cause(ctx)
}

// A run is what the classes of one command share.
type run struct {
	Options
	path      *classpath.Path
	libraries map[classpath.Classes]*input.Library // one for each Java version among the subjects
	jvm       *jvm.Worker
	fallback  *jvm.Fallback
	solver    string // the external solver's path, or ""
	solvers   []*solve.Process
	taken     map[string]bool // the test files placed so far
	// components are the strategies asked for. loader finds those of plugins, and is nil if there are none.
	components func() ([]searchconfig.Component, error)
	loader     strategy.Loader
	plugins    []report.Plugin
	indirect   []*classfile.Class // the indirect target and its nested classes
	// invocationID is in the run record of each class.
	invocationID string
	// Notices that the user gets once, however many classes there are.
	unbounded, solverFailed, solverMissed sync.Once
}

// libraryFor returns the classes that tests of a subject may use.
func (r *run) libraryFor(subject *classfile.Class) *input.Library {
	classes := r.path.Release(subject.Release())
	if r.libraries[classes] == nil {
		r.libraries[classes] = input.NewLibrary(classes)
	}
	return r.libraries[classes]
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
