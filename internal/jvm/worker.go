// Package jvm replays tests on a real JVM, under a guard.
//
// The interpreter proposes tests, and their assertions come from here, so a fault in the interpreter never makes a wrong
// test. A [Worker] is one long-lived JVM that calls the subject by reflection. Its Java source is embedded (java/),
// compiled on first use and cached as one JAR (program.go). The two sides talk over pipes of their own (wire.go), so nothing
// that a subject prints or reads can disturb them, and the JVM halts when its pipe closes, so it never outlives Clew.
//
// The guard is a call at the entry of each JDK method that uses a file, opens a socket, starts a process or a thread,
// changes a setting or ends the JVM (hooks.go). The JVM redefines those classes. docs/guard.md says what that covers.
//
// A JVM cannot stop a thread or shrink after a leak, so the remedy for everything else is a new JVM. Each test is
// answered as it ends: whatever happens costs the test that was running, and the batch goes on with the next.
package jvm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/testcase"
)

// DefaultTimeout is the time limit of a test when [ReplayOptions] gives none.
const DefaultTimeout = 5 * time.Second

// silenceLimit is how long after a test's time limit the JVM may stay silent. It enforces the limit itself, but it
// allows extra time to load classes, and a subject can freeze it.
const silenceLimit = 5 * time.Second

// ErrClosed is the error of a worker that was closed.
var ErrClosed = errors.New("the JVM worker is closed")

// Options configures a [Worker].
type Options struct {
	// Path gives the JDK and the subject's classpath. It must stay open until the worker is closed.
	Path *classpath.Path
	// Args are further options for the JVM.
	Args []string
	// Forbidden lists, by class of the user's, the methods at which the guard stops a test.
	Forbidden map[string][]*classfile.Method
	// Dir is the directory in which the build runs tests, or "" for the working directory.
	Dir string
	// Guest, if set, is the program that the JVM serves in place of replays.
	Guest *Guest
	// Log may be nil.
	Log *slog.Logger
}

// ReplayOptions configures one batch.
type ReplayOptions struct {
	// Timeout limits each test. Loading and initializing a class that a step names has two seconds more.
	Timeout time.Duration
	// Isolate gives each test a fresh class loader, and so fresh static state.
	Isolate bool
	// Locale, a language tag, and TimeZone replace the JVM's defaults, unless they are empty. With a Locale, the rest
	// of the machine is unusual too: its line separator, charset, cores, thread, class loader and order of reflected members.
	Locale, TimeZone string
	// NoAssertions runs the subject as without -ea.
	NoAssertions bool
	// Fixture names the static fields to restore after each test. The JDK's settings always are.
	Fixture testcase.Fixture
}

func (o ReplayOptions) limitOf(t testcase.Test) time.Duration { return cmp.Or(t.Timeout, o.Timeout) }

// A Worker runs tests on a guarded JVM. It is safe for concurrent use, and runs one batch at a time.
type Worker struct {
	opts Options
	log  *slog.Logger
	// life ends when the worker is closed.
	life context.Context
	end  context.CancelFunc
	// started is closed once the first JVM is up or startErr is set.
	started  chan struct{}
	startErr error

	// turn holds a token while nobody is using or starting the JVM. The token's holder owns the fields below.
	turn chan struct{}
	dir  string
	jvm  *process
	err  error // why there is no JVM
}

// Start returns at once, and starts the JVM in the background. The caller must call [Worker.Close].
func Start(opts Options) *Worker {
	w := &Worker{
		opts:    opts,
		log:     cmp.Or(opts.Log, slog.New(slog.DiscardHandler)),
		started: make(chan struct{}),
		turn:    make(chan struct{}, 1),
	}
	w.life, w.end = context.WithCancel(context.Background())
	go func() {
		if w.err = w.prepare(); w.err == nil {
			w.launch()
		}
		w.startErr = w.err
		close(w.started)
		w.release()
	}()
	return w
}

func (w *Worker) prepare() error {
	temp, err := filepath.Abs(os.TempDir())
	if err == nil {
		w.dir, err = os.MkdirTemp(temp, "clew-")
	}
	if err != nil {
		return fmt.Errorf("cannot make a scratch directory: %w; set TMPDIR to a writable directory", err)
	}
	jar, err := workerJar(w.life, w.opts.Path, w.dir, w.log)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(w.dir, jarFile), jar, 0o600); err != nil {
		return fmt.Errorf("cannot unpack the JVM worker: %w; set TMPDIR to a writable directory", err)
	}
	if w.opts.Dir, err = filepath.Abs(w.opts.Dir); err != nil {
		return err
	}
	if w.opts.Guest != nil {
		if err := w.opts.Guest.unpack(w.life, w.opts.Path.JDK(), w.dir, w.log); err != nil {
			return err
		}
	}
	return forbid(w.opts.Path, w.opts.Forbidden, w.dir)
}

func (w *Worker) launch() {
	start := time.Now()
	if w.jvm, w.err = launch(w.life, w.opts, w.dir); w.err == nil {
		w.log.Debug("started the JVM worker", "pid", w.jvm.cmd.Process.Pid, "time", time.Since(start))
	}
}

func (w *Worker) release() { w.turn <- struct{}{} }

// replace passes the caller's turn to a goroutine that swaps the JVM for a new one.
func (w *Worker) replace() {
	go func() {
		w.jvm.stop()
		w.launch()
		w.release()
	}()
}

// Ready waits until the worker has started, and returns the error if it could not.
func (w *Worker) Ready(ctx context.Context) error {
	select {
	case <-w.started:
		if w.life.Err() != nil {
			return ErrClosed
		}
		return w.startErr
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Replay runs the tests in order in a fresh class loader, and returns an outcome for each. After a test that is
// Blocked, TimedOut or Failed, or that leaves a thread running, the rest get another fresh loader.
//
// If ctx ends or the JVM cannot be started, Replay returns the outcomes so far and the error.
func (w *Worker) Replay(ctx context.Context, tests []testcase.Test, opts ReplayOptions) ([]testcase.Outcome, error) {
	if opts.Timeout <= 0 {
		opts.Timeout = DefaultTimeout
	}
	opts.Timeout = min(opts.Timeout, 24*time.Hour) // Both sides add to it.
	b := &batch{tests: tests, opts: opts, outcomes: make([]testcase.Outcome, 0, len(tests))}
	for i, t := range tests {
		if len(t.Steps) == 0 {
			return nil, fmt.Errorf("test %d has no steps", i)
		}
	}
	for !b.done() {
		if err := w.acquire(ctx); err != nil {
			return b.outcomes, err
		}
		fit, err := b.run(ctx, w.life, w.jvm)
		if fit {
			w.release()
		} else {
			w.replace()
		}
		if err != nil {
			return b.outcomes, err
		}
	}
	return b.outcomes, nil
}

// acquire waits for the turn and for a JVM. On an error the caller does not have the turn.
func (w *Worker) acquire(ctx context.Context) error {
	select {
	case <-w.turn:
	case <-ctx.Done():
		return ctx.Err()
	}
	err := cmp.Or(ctx.Err(), w.err)
	if w.life.Err() != nil {
		err = ErrClosed
	}
	if err != nil {
		w.release()
	}
	return err
}

// Close kills the JVM, ends any Replay, and removes the scratch directory. It may be called again.
func (w *Worker) Close() {
	w.end()
	<-w.turn
	defer w.release()
	if w.jvm != nil {
		w.jvm.stop()
	}
	if err := os.RemoveAll(w.dir); err != nil {
		w.log.Warn("cannot remove the scratch directory", "cause", err)
	}
}
