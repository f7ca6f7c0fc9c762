package jvm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clew/internal/jvm/child"
	"clew/internal/jvm/guard"
	"clew/internal/platform/wire"
)

const (
	// startLimit is generous, because the machine may be busy with the search.
	startLimit = time.Minute
	// maxReply is far above what the recording limits of package testcase allow.
	maxReply = 64 << 20
)

// The ways for a JVM to give no answer. The next request gets a new JVM.
var (
	ErrSilent = errors.New("the JVM did not answer in time")
	ErrDied   = errors.New("the JVM ended")
)

// A process is one of the JVMs that a [Worker] has, one after the other. It has a scratch directory of its own.
type process struct {
	*child.Process
	life context.Context // the worker's
	kill context.CancelFunc
	// replies and ended are closed once the JVM and its scratch directory are gone.
	replies chan frame
	ended   chan struct{}
	console firstBytes
	// used says that the JVM has finished a test.
	used bool
}

// A frame is a reply whose kind has been read.
type frame struct {
	kind reply
	*wire.Reader
}

// jvmFlags returns the arguments of java. The caller's flags come last, so that they override the others.
func jvmFlags(jar, scratch string, flags []string) []string {
	return slices.Concat([]string{
		"-XX:+UseSerialGC", "-Xms16m", "-Xmx160m", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xshare:auto",
		"-XX:+DisableAttachMechanism", "-XX:-CreateCoredumpOnCrash", "-XX:+SuppressFatalErrorMessage",
		// Without stack traces the guard could not tell what threw.
		"-XX:-OmitStackTraceInFastThrow",
		// Tests call each method a few times, too few to repay a generated accessor.
		"-Djdk.reflect.useNativeAccessorOnly=true", "-Dsun.reflect.inflationThreshold=2147483647",
		"-ea", "-Djava.awt.headless=true", "-Djava.io.tmpdir=" + scratch,
		// This is -javaagent without the implied --add-modules, which turns off the archived module graph.
		"-agentlib:instrument=" + jar,
	}, flags, []string{"-jar", jar, filepath.Dir(scratch)})
}

// launch starts a JVM for the worker whose directory is dir, and waits until its guard is up. It is killed when life ends.
func launch(life context.Context, opts Options, dir string) (*process, error) {
	entries := opts.Path.Entries()
	if len(opts.Forbidden) > 0 {
		entries = slices.Insert(entries, 0, filepath.Join(dir, patchedDir))
	}
	scratch, err := os.MkdirTemp(dir, "scratch")
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch directory: %w; set TMPDIR to a writable directory", err)
	}
	// The JAR's path is relative where it can be, because -agentlib has no way to quote one.
	workDir, jar, flags, serviceClass := scratch, filepath.Join("..", workerJar), opts.Args, ""
	if s := opts.Service; s != nil {
		workDir, jar, flags, serviceClass = opts.Dir, filepath.Join(dir, workerJar), slices.Concat(s.Flags, flags), s.Class
	}

	ctx, kill := context.WithCancel(life)
	p := &process{life: life, kill: kill, replies: make(chan frame, 64), ended: make(chan struct{})}
	cmd := exec.CommandContext(ctx, opts.Path.JDK().Tool("java"), jvmFlags(jar, scratch, flags)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = workDir, &p.console, &p.console
	cmd.Env = child.EmptyEnvironment(slices.Concat([]string{scratch, opts.Dir}, entries, opts.Args)...)
	p.Process, err = child.Start(cmd, maxReply)
	if err != nil {
		kill()
		return nil, fmt.Errorf("cannot start the JVM worker: %w", err)
	}
	go p.readReplies(ctx, opts, scratch)

	p.send(new(wire.Writer).Text(scratch).Text(opts.Dir).Text(serviceClass).Texts(entries))
	if _, err := p.await(context.Background(), startLimit); err == nil {
		return p, nil
	}
	p.stop()
	if len(opts.Args) > 0 {
		return nil, fmt.Errorf("the JVM worker did not start with %s\n%s\ncheck those options", strings.Join(opts.Args, " "), bytes.TrimSpace(p.console))
	}
	return nil, fmt.Errorf("the JVM worker did not start (%v); check that %s runs, or set JAVA_HOME to another JDK\n%s", cmd.ProcessState, cmd.Path, p.console)
}

// readReplies answers the JVM's questions and queues its other frames until it ends, and then cleans up after it.
func (p *process) readReplies(killed context.Context, opts Options, scratch string) {
	defer close(p.ended)
	defer close(p.replies)
	defer os.RemoveAll(scratch)
	defer p.Stop(0)
	for in, err := p.Receive(); err == nil; in, err = p.Receive() {
		kind := reply(in.Int())
		if kind == replyHarmQuestion {
			code := guard.Code{Methods: in.Texts(), Tasks: in.Texts(), LambdaHosts: in.Texts(), IfReads: in.Texts()}
			p.send(wire.Message(requestHarmAnswer).Text(guard.Harm(opts.Path, opts.Forbidden, code)))
			continue
		}
		select {
		case p.replies <- frame{kind, in}:
		case <-killed.Done():
			return
		}
	}
}

// send does not wait for the JVM to read. If the write fails the JVM is dead, which the end of its replies shows.
func (p *process) send(request *wire.Writer) {
	go func() { _ = p.Send(request) }()
}

// await returns the next reply. Its error is ctx's, [ErrSilent], [ErrDied] or [ErrClosed].
func (p *process) await(ctx context.Context, limit time.Duration) (frame, error) {
	select {
	case <-ctx.Done():
		return frame{}, ctx.Err()
	case <-time.After(limit):
		return frame{}, ErrSilent
	case next, alive := <-p.replies:
		if p.life.Err() != nil {
			return frame{}, ErrClosed
		}
		if !alive {
			return frame{}, fmt.Errorf("%w (%v)", ErrDied, p.Cmd.ProcessState)
		}
		return next, nil
	}
}

// stop kills the JVM and waits until it is gone.
func (p *process) stop() {
	p.kill()
	<-p.ended
}

// firstBytes keeps the beginning of a stream, where a JVM says why it cannot start.
type firstBytes []byte

func (b *firstBytes) Write(data []byte) (int, error) {
	const size = 4 << 10
	*b = append(*b, data[:min(len(data), size-len(*b))]...)
	return len(data), nil
}
