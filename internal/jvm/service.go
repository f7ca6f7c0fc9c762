package jvm

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"clew/internal/platform/wire"
)

// A Service is a Java program that a worker runs under the guard in place of replays, such as the one that runs JUnit for
// the last check. Its working directory is [Options.Dir], and it defines its own requests and events.
type Service struct {
	// Program is compiled against the worker, and Class is its subclass of clew.worker.Service.
	Program Program
	Class   string
	// Flags are for the JVM.
	Flags []string
	// ReadsOnce names the files and directories, within the classpath's directories, whose changes it would not see.
	ReadsOnce []string
}

// buildService returns the JAR of the worker's service. The worker's own JAR must be in its directory.
func (w *Worker) buildService(ownJar []byte) ([]byte, error) {
	program := w.opts.Service.Program
	program.Key = slices.Concat(program.Key, ownJar)
	program.Libraries = func() (string, error) { return filepath.Join(w.dir, workerJar), nil }
	return program.Jar(w.life, w.opts.Path.JDK(), filepath.Join(w.dir, "service"), w.log)
}

// IsWarm waits for the service's JVM, and reports whether that has served a request.
func (w *Worker) IsWarm(ctx context.Context) bool {
	if w.acquire(ctx) != nil {
		return false
	}
	defer w.unlock()
	return w.jvm.used
}

// Ask sends a request to the service, and passes each event that it reports to handle, which must read all of it.
// The service has the given time for its first event, and for each later one the time that handle returns.
// If it takes longer the error is [ErrSilent], and if the JVM ends it is [ErrDied].
func (w *Worker) Ask(ctx context.Context, request *wire.Writer, limit time.Duration, handle func(event *wire.Reader) time.Duration) error {
	if err := w.acquire(ctx); err != nil {
		return err
	}
	reusable := false
	defer func() { w.release(reusable) }()
	w.jvm.send(wire.Message(requestService).Bytes(*request))
	for {
		answer, err := w.jvm.await(ctx, limit)
		if err != nil {
			return err
		}
		if answer.kind == replyCrash {
			return fmt.Errorf("the JVM %s failed: %s", w.opts.Service.Program.Name, answer.Text())
		}
		if answer.kind != replyEvent {
			reusable, w.jvm.used = answer.kind == replyDone, true
			return nil
		}
		limit = handle(answer.Reader)
		if err := answer.Finish(); err != nil {
			return err
		}
	}
}
