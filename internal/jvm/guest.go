package jvm

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"clew/internal/java/classpath"
)

// A Guest is a Java program that runs under the guard, in the directory of the build's tests.
// Its requests and replies are lists of texts.
type Guest struct {
	// Program is compiled against the worker, and Class is its subclass of clew.worker.Guest.
	Program Program
	Class   string
	// Flags are for the JVM.
	Flags []string
}

// The kinds of a guest's frames, as in Guest.java.
const (
	guestMore = iota
	guestDone
	guestDoneAndRestart
	guestFault
)

// The ways for a guest to end without an answer. The next request gets a new JVM.
var (
	ErrSilent = errors.New("the JVM did not answer in time")
	ErrDied   = errors.New("the JVM ended")
)

func (g *Guest) unpack(ctx context.Context, jdk classpath.JDK, dir string, log *slog.Logger) error {
	program := g.Program
	program.Libraries = func() (string, error) { return filepath.Join(dir, jarFile), nil }
	build := filepath.Join(dir, "guest")
	jar, err := program.Jar(ctx, jdk, build, log)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "guest.jar"), jar, 0o600)
}

// Ask sends a request to the guest, and passes each reply to heard. The guest has the given time for
// its first reply, and for each later one the time that heard returns.
func (w *Worker) Ask(ctx context.Context, request []string, limit time.Duration, heard func(reply []string) time.Duration) error {
	if err := w.acquire(ctx); err != nil {
		return err
	}
	next := w.replace
	defer func() { next() }()
	w.jvm.send(appendStrings(nil, request))
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(limit):
			return ErrSilent
		case frame, alive := <-w.jvm.replies:
			if !alive {
				return fmt.Errorf("%w (%v)", ErrDied, w.jvm.cmd.ProcessState)
			}
			d := decoder{data: frame}
			kind, texts := d.number(1), make([]string, d.count())
			for i := range texts {
				texts[i] = d.string()
			}
			switch kind {
			case guestMore:
				limit = heard(texts)
			case guestDone:
				next = w.release
				return nil
			case guestDoneAndRestart:
				return nil
			default:
				return fmt.Errorf("the JVM %s failed: %s", w.opts.Guest.Program.Name, texts)
			}
		}
	}
}
