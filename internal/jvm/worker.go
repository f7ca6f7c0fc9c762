// Package jvm runs the subject's code on a real JVM, under a guard.
//
// The interpreter proposes tests, and their assertions come from here, so a fault in the interpreter never makes a wrong
// test. A [Worker] is one long-lived JVM with the hooks of package guard installed. It does one of three jobs:
//
//   - It replays tests, by reflection (replay.go, java/replay).
//   - It makes the calls that the interpreter cannot (fallback.go, java/fallback).
//   - It runs a [Service], such as the last check's javac and JUnit (service.go, java/Service.java).
//
// All three share java/sandbox, which resets the JVM between tests and judges what a test leaves running. The Java source is
// embedded, compiled on first use and cached as one JAR (program.go, worker_jar.go). protocol.go lists the messages.
//
// A JVM cannot stop a thread or shrink after a leak, so the remedy for what the guard cannot prevent is a new JVM. Each test is
// answered as it ends: whatever happens costs the test that was running, and the batch goes on with the next.
package jvm

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// ErrClosed is the error of a worker that was closed.
var ErrClosed = errors.New("the JVM worker is closed")

// Options configures a [Worker].
type Options struct {
	// Path gives the JDK and the subject's classpath. It must stay open until the worker is closed.
	Path *classpath.Path
	// Args are further options for the JVM.
	Args []string
	// Environment has its variables, as NAME=value. It inherits none.
	Environment []string
	// Forbidden lists, by class, the methods at which the guard stops a test.
	Forbidden map[string][]*classfile.Method
	// InlineMocks makes a replay's mocks replace final methods too, as those of Mockito's inline mock maker do.
	InlineMocks bool
	// Dir is the directory in which the build runs tests, or "" for the working directory.
	Dir string
	// Service, if set, is the program that the JVM runs in place of replays.
	Service *Service
	// Log may be nil.
	Log *slog.Logger
}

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
	troubles troubles
	harms    harms
	// key is what a [Pool] knows it by.
	key string

	// idle is a lock whose wait can be cancelled: it holds a token while nobody is using or starting the JVM.
	// Whoever takes the token owns the fields below.
	idle chan struct{}
	dir  string
	jvm  *process
	err  error // why there is no JVM
}

// Start returns at once, and starts the JVM in the background. The caller must call [Worker.Close].
func Start(opts Options) *Worker {
	w := &Worker{started: make(chan struct{}), idle: make(chan struct{}, 1)}
	w.configure(opts)
	w.life, w.end = context.WithCancel(context.Background())
	go func() {
		w.err = w.prepare()
		if w.err == nil {
			w.launch()
		}
		w.startErr = w.err
		close(w.started)
		w.unlock()
	}()
	return w
}

func (w *Worker) configure(opts Options) {
	if dir, err := filepath.Abs(opts.Dir); err == nil { // Without a working directory, the JVM's start says so.
		opts.Dir = dir
	}
	w.opts, w.log = opts, cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	w.harms.reset(opts)
}

func (w *Worker) prepare() (err error) {
	w.dir, err = ScratchDir()
	if err != nil {
		return err
	}
	return w.unpack()
}

func (w *Worker) launch() {
	start := time.Now()
	w.jvm, w.err = RetryIfKilled(func() (*process, error) { return launch(w.life, w.opts, w.dir, &w.troubles, &w.harms) })
	if w.err == nil {
		w.log.Debug("started the JVM worker", "pid", w.jvm.Cmd.Process.Pid, "time", time.Since(start))
	}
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

func (w *Worker) hasStarted() bool {
	select {
	case <-w.started:
		return true
	default:
		return false
	}
}

// Kills counts the worker's JVMs that were killed from outside, such as by a system that is short of memory.
func (w *Worker) Kills() int { return int(w.troubles.kills.Load()) }

// takeSlowdown returns the greatest factor by which a busy machine has drawn out a reply since the last call, or 0.
func (w *Worker) takeSlowdown() float64 { return float64(w.troubles.slowdown.Swap(0)) / 100 }

// Dir returns the worker's own directory, which [Worker.Close] removes. It is valid once the worker is ready.
func (w *Worker) Dir() string { return w.dir }

// acquire waits until the caller has the JVM to itself. Unless it fails, the caller must call release.
func (w *Worker) acquire(ctx context.Context) error {
	select {
	case <-w.idle:
	case <-ctx.Done():
		return ctx.Err()
	}
	if w.err == nil && w.jvm.hasBeenKilled() {
		w.launch()
	}
	err := cmp.Or(ctx.Err(), w.err)
	if w.life.Err() != nil {
		err = ErrClosed
	}
	if err != nil {
		w.unlock()
	}
	return err
}

// release ends the caller's use of the JVM. If that is not reusable, it is first replaced, in the background.
func (w *Worker) release(reusable bool) {
	if reusable {
		w.unlock()
		return
	}
	go func() {
		w.jvm.stop()
		w.launch()
		w.unlock()
	}()
}

func (w *Worker) unlock() { w.idle <- struct{}{} }

// Close kills the JVM, ends any Replay, and removes the scratch directory. It may be called again.
func (w *Worker) Close() {
	w.end()
	<-w.idle
	defer w.unlock()
	if w.jvm != nil {
		w.jvm.stop()
	}
	if err := os.RemoveAll(w.dir); err != nil {
		w.log.Warn("cannot remove the scratch directory", "cause", err)
	}
}
