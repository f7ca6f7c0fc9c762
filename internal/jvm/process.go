package jvm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"clew/internal/jvm/child"
	"clew/internal/jvm/guard"
	"clew/internal/platform/cpu"
	"clew/internal/platform/memlimit"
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
	// ErrKilled is no fault of the code that the JVM was running.
	ErrKilled = errors.New("the JVM was killed from outside; check that the machine has memory to spare, and run the same command again")
)

// troubles are what the machine has done to the JVMs of one worker.
type troubles struct {
	kills atomic.Int64
	// lost is the time that they have lost to other processes while a reply was due.
	lost atomic.Int64
	// slowdown is in hundredths; see [Worker.takeSlowdown].
	slowdown atomic.Int64
}

// A process is one of the JVMs that a [Worker] has, one after the other. It has a scratch directory of its own.
type process struct {
	*child.Process
	life context.Context // the worker's
	kill context.CancelFunc
	// replies and ended are closed once the JVM and its scratch directory are gone.
	replies chan frame
	ended   chan struct{}
	console firstBytes
	// used says that the JVM has finished a test, or a request to its service.
	used bool
	// wasKilled says that it was ended from outside. It is set before replies is closed.
	wasKilled, isService bool
	troubles             *troubles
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
func launch(life context.Context, opts Options, dir string, troubles *troubles, harms *harms) (*process, error) {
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
	p := &process{life: life, kill: kill, replies: make(chan frame, 64), ended: make(chan struct{}), isService: opts.Service != nil, troubles: troubles}
	cmd := exec.CommandContext(ctx, opts.Path.JDK().Tool("java"), jvmFlags(jar, scratch, flags)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = workDir, &p.console, &p.console
	cmd.Env = append(child.EmptyEnvironment(slices.Concat([]string{scratch, opts.Dir}, entries, opts.Args)...), opts.Environment...)
	p.Process, err = child.Start(cmd, maxReply)
	if err != nil {
		kill()
		return nil, fmt.Errorf("cannot start the JVM worker: %w", err)
	}
	go p.readReplies(ctx, harms, scratch)

	p.send(new(wire.Writer).Text(scratch).Text(opts.Dir).Text(serviceClass).Texts(entries))
	if _, err := p.await(context.Background(), startLimit); err == nil {
		return p, nil
	}
	p.stop()
	if p.wasKilled {
		return nil, ErrKilled
	}
	if lackOfMemory.Match(p.console) {
		return nil, errors.New("the JVM has too little memory to start; " + memoryRemedy(opts.Args))
	}
	if len(opts.Args) > 0 {
		return nil, fmt.Errorf("the JVM worker did not start with %s\n%s\ncheck those options", strings.Join(opts.Args, " "), bytes.TrimSpace(p.console))
	}
	return nil, fmt.Errorf("the JVM worker did not start (%v); check that %s runs, or set JAVA_HOME to another JDK\n%s", cmd.ProcessState, cmd.Path, p.console)
}

// lackOfMemory matches the words in which a JVM says that the system has refused it memory.
var lackOfMemory = regexp.MustCompile(`(?i)could not (reserve|allocate)|(failed|unable) to (reserve|allocate|map)|insufficient memory|cannot allocate memory|pthread_create failed`)

func memoryRemedy(args []string) string {
	if limit, ok := memlimit.Tightest(); ok {
		return limit.Remedy()
	}
	if len(args) > 0 {
		return "free some, or ask for less in its options: " + strings.Join(args, " ")
	}
	return "free some, or raise the container's limit"
}

// readReplies answers the JVM's questions and queues its other frames until it ends, and then cleans up after it.
func (p *process) readReplies(killed context.Context, harms *harms, scratch string) {
	defer close(p.ended)
	defer close(p.replies)
	defer os.RemoveAll(scratch)
	hungUp := false
	defer func() {
		p.Stop(0)
		// A JVM closes its pipe only by ending, so Stop's own signal comes too late to change its exit status.
		p.wasKilled = hungUp && killed.Err() == nil && child.WasKilled(p.Cmd.ProcessState)
		if p.wasKilled {
			p.troubles.kills.Add(1)
		}
	}()
	for {
		in, err := p.Receive()
		if err != nil {
			hungUp = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
			return
		}
		kind := reply(in.Int())
		if kind == replyHarmQuestion {
			code := guard.Code{Methods: in.Texts(), Tasks: in.Texts(), LambdaHosts: in.Texts(), IfReads: in.Texts()}
			p.send(wire.Message(requestHarmAnswer).Text(harms.of(code)))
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

// await returns the next reply. Time that the JVM loses to other processes does not count against the limit.
// The error is ctx's, [ErrSilent], [ErrDied] or [ErrClosed]. A service may also get [ErrKilled]; other callers look at wasKilled.
func (p *process) await(ctx context.Context, limit time.Duration) (frame, error) {
	// Most replies come before the first look at the counters, which therefore cost them nothing.
	const firstLook, period, maxSlowdown = 20 * time.Millisecond, 100 * time.Millisecond, 16
	start, timer := time.Now(), time.NewTimer(min(limit, firstLook))
	defer timer.Stop()
	var first, last cpu.Usage
	var lost time.Duration
	defer func() {
		if took := last.At.Sub(first.At); lost > 0 {
			slowdown := int64(100 * took / max(took-lost, took/maxSlowdown))
			p.troubles.slowdown.Store(max(slowdown, p.troubles.slowdown.Load()))
		}
	}()
	for done := ctx.Done(); ; {
		select {
		case <-done:
			return frame{}, ctx.Err()
		case next, alive := <-p.replies:
			return next, p.whyNoReply(alive)
		case <-timer.C:
		}
		now := cpu.UsageOf(p.Cmd.Process.Pid)
		if first.At.IsZero() {
			first = now
		} else {
			lost += now.LostSince(last)
			p.troubles.lost.Add(int64(now.LostSince(last)))
		}
		last = now
		left := min(limit+lost, limit*maxSlowdown) - time.Since(start)
		if left <= 0 && len(p.replies) == 0 {
			return frame{}, ErrSilent
		}
		timer.Reset(min(left, period))
	}
}

// whyNoReply returns nil if the JVM is alive and its worker is open.
func (p *process) whyNoReply(alive bool) error {
	switch {
	case p.life.Err() != nil:
		return ErrClosed
	case alive:
		return nil
	case p.wasKilled && p.isService:
		return ErrKilled
	}
	return fmt.Errorf("%w (%v)", ErrDied, p.Cmd.ProcessState)
}

// hasBeenKilled reports whether the JVM is gone, and was ended from outside.
func (p *process) hasBeenKilled() bool {
	select {
	case <-p.ended:
		return p.wasKilled
	default:
		return false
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
