package pipeline

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"clew/internal/java/classpath"
	"clew/internal/java/testfile"
	"clew/internal/jvm"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
)

// jvms are the guarded JVMs that run the classes of one module.
type jvms struct {
	// replay runs tests, and fallback makes the calls that the interpreter cannot.
	replay   *jvm.Worker
	fallback *jvm.Fallback
	cancel   context.CancelCauseFunc
	pool     *jvm.Pool

	// The JVM of the last check starts when it is first needed.
	startChecker func() (*lastcheck.Checker, error)
	checkerOnce  sync.Once
	checker      *lastcheck.Checker
	checkerErr   error
	warming      sync.WaitGroup
}

// startJVMs returns at once, so that the first search need not wait. Without a JVM there can be no test,
// so the context that it returns ends if one fails to start, with that failure as its cause.
func (m *module) startJVMs(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(ctx)
	replay := m.startJVM(m.path)
	go func() {
		if err := replay.Ready(ctx); err != nil {
			cancel(err)
		}
	}()
	m.jvms = &jvms{replay: replay, fallback: jvm.NewFallback(replay), cancel: cancel, pool: &m.run.session.jvms}
	m.jvms.fallback.Pool = m.jvms.pool
	m.jvms.startChecker = func() (*lastcheck.Checker, error) {
		// If the cache is empty, the start of the first JVM compiles the worker that both run.
		if err := replay.Ready(context.WithoutCancel(ctx)); err != nil {
			return nil, err
		}
		return lastcheck.Start(ctx, m.checkerOptions()), nil
	}
	return ctx
}

// startJVM starts a JVM with the module's options and guard. The caller must close it, or release it to the session's pool.
func (m *module) startJVM(path *classpath.Path) *jvm.Worker {
	return m.run.session.jvms.Start(jvm.Options{Path: path, Args: slices.Concat(m.PathProperties, m.jvmArgs), Environment: m.Environment, Forbidden: m.steering.Guarded, InlineMocks: m.inlineMocks, Log: m.opts.Log})
}

func (m *module) checkerOptions() lastcheck.Options {
	spec := m.Module
	if m.opts.Release > 0 {
		// Tests need Java 8 at the least, and the flag overrides the build's level.
		isLevel := func(flag string) bool {
			return strings.HasPrefix(flag, "--release=") || strings.HasPrefix(flag, "--source=")
		}
		release := min(max(m.opts.Release, 8), m.path.JDK().Version)
		spec.Javac = append(slices.DeleteFunc(slices.Clone(spec.Javac), isLevel), "--release="+strconv.Itoa(release))
	}
	return lastcheck.Options{Path: m.path, Module: spec, Args: slices.Concat(m.PathProperties, m.jvmArgs), Forbidden: m.steering.Guarded, Pool: &m.run.session.jvms, Log: m.opts.Log}
}

func (j *jvms) close() {
	if j.pool.Keeps() {
		j.warming.Wait() // To cut a request short would cost the JVM.
	}
	j.checkerOnce.Do(func() { j.checkerErr = context.Canceled })
	if j.checker != nil {
		j.checker.Close()
	}
	j.cancel(nil)
	j.fallback.Close()
	j.pool.Release(j.replay)
}

func (j *jvms) lastCheck() (*lastcheck.Checker, error) {
	j.checkerOnce.Do(func() { j.checker, j.checkerErr = j.startChecker() })
	return j.checker, j.checkerErr
}

// warmLastCheck has the last check get ready in the background.
func (j *jvms) warmLastCheck(ctx context.Context) {
	j.warming.Go(func() {
		if checker, err := j.lastCheck(); err == nil {
			checker.WarmUp(ctx)
		}
	})
}

// check compiles and runs a file of tests.
func (j *jvms) check(ctx context.Context, file *testfile.File, author project.Author) (*lastcheck.Result, error) {
	checker, err := j.lastCheck()
	if err != nil {
		return nil, err
	}
	return jvm.RetryIfKilled(func() (*lastcheck.Result, error) { return checker.Check(ctx, file, author) })
}

// recheck is check for a file of an earlier run, which may be asked for twice at the cost of once.
func (j *jvms) recheck(ctx context.Context, source *project.TestSource) (*lastcheck.Result, error) {
	checker, err := j.lastCheck()
	if err != nil {
		return nil, err
	}
	return jvm.RetryIfKilled(func() (*lastcheck.Result, error) { return checker.Recheck(ctx, source) })
}
