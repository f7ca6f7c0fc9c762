package plugin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"clew/internal/jvm/child"
	"clew/internal/platform/wire"
)

// A host is the JVM that runs a run's plugins. Any failure ends it.
type host struct {
	jvm     *child.Process
	jar     string
	console *console
	// ended is closed once the JVM has ended, and err then says why.
	ended chan struct{}
	err   error

	// commands have not been sent yet.
	commands  wire.Writer
	instances []*instance

	// exchanges counts each start and each end of a wait for the host, so it is odd during one.
	exchanges atomic.Uint64
	// frozen says that the JVM was killed for its silence.
	frozen atomic.Bool
}

const (
	// optionsVariable holds further options for the JVM, such as -Xmx or those of a debugger.
	optionsVariable = "CLEW_PLUGIN_OPTS"
	// silenceLimit is how many seconds past the timeout the JVM may be silent. It times callbacks
	// itself and sends a heartbeat, so only one that is frozen reaches this.
	silenceLimit = 30
	// maxMessage is far above the weights of a whole frontier.
	maxMessage = 1 << 30
)

func startHost(ctx context.Context, opts Options, jars []string) (*host, error) {
	jar, err := unpackHost(ctx, opts.JDK, opts.Log)
	if err != nil {
		return nil, err
	}

	h := &host{jar: jar, console: &console{log: opts.Log}, ended: make(chan struct{})}
	// The end of ctx must not kill the JVM: plugins are closed after an interrupted search too.
	cmd := exec.Command(opts.JDK.Tool("java"), slices.Concat(
		[]string{"-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow", "-Xms32m", "-ea"},
		[]string{"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"},
		// The pipes come as numbers, which a FileDescriptor takes only by reflection.
		[]string{"--add-opens", "java.base/java.io=ALL-UNNAMED"},
		strings.Fields(os.Getenv(optionsVariable)),
		[]string{"-cp", jar, "clew.search.Host"},
	)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = child.Environment(append([]string{jar}, jars...)...), h.console, h.console
	h.jvm, err = child.Start(cmd, maxMessage)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start a JVM for plugins: %w", err), os.Remove(jar))
	}
	if opts.Timeout > 0 {
		go h.watch(int(opts.Timeout/time.Second) + silenceLimit)
	}

	millis := (opts.Timeout + time.Millisecond - 1).Milliseconds() // rounded up, since 0 is no limit
	h.commands.Int(int(commandLoad)).Long(millis).Texts(jars)
	h.call(nil)
	if h.err != nil {
		return nil, fmt.Errorf("%w\n  check that %s runs, with the options in %s", h.err, cmd.Path, optionsVariable)
	}
	return h, nil
}

// watch kills a JVM that stays silent. It counts ticks, so that time in which Clew was suspended does not count.
func (h *host) watch(seconds int) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var last uint64
	for silent := 0; silent < seconds; silent++ {
		select {
		case <-h.ended:
			return
		case <-ticker.C:
		}
		if now := h.exchanges.Load(); now != last || now%2 == 0 {
			last, silent = now, 0
		}
	}
	h.frozen.Store(true)
	h.jvm.Kill()
}

// call sends the waiting commands, answers the host's questions, and returns the reply to the last command. If the host
// fails, the reply is empty, and the search of the instance at fault fails. That is the caller, unless the host names another.
func (h *host) call(caller *instance) *wire.Reader {
	request := h.commands
	h.commands = h.commands[:0] // The request is sent before an answer can add commands.
	for send := &request; h.err == nil; {
		r, err := h.exchange(send)
		if err != nil {
			h.end(errLost)
			break
		}
		send = nil
		switch message(r.Int()) {
		case messageDone:
			return r
		case messageAlive:
		case messageFailed:
			if id := r.Int(); id != noID {
				caller = h.instances[id]
			}
			h.end(errors.New(r.Text()))
		case messageQuestion:
			send = wire.Message(commandAnswer)
			h.instances[r.Int()].answer(r, send)
		}
	}
	if caller != nil {
		caller.fail(h.err)
	}
	return new(wire.Reader)
}

// exchange sends a frame, unless it is nil, and reads the next message.
func (h *host) exchange(send *wire.Writer) (*wire.Reader, error) {
	h.exchanges.Add(1)
	defer h.exchanges.Add(1)
	if send != nil {
		_ = h.jvm.Send(send) // If this fails the JVM has ended, but it may have said why.
	}
	return h.jvm.Receive()
}

var (
	errLost   = errors.New("the plugins' JVM ended")
	errClosed = errors.New("the plugins' JVM is closed")
)

// end stops the JVM, and keeps the first cause.
func (h *host) end(cause error) {
	if h.err != nil {
		return
	}
	// Let it halt by itself, so that an exit status that a plugin chose is not lost.
	h.jvm.HangUp()
	h.jvm.Stop(time.Second)
	close(h.ended)
	h.console.flush()
	if err := os.RemoveAll(h.jar); err != nil {
		h.console.log.Warn("cannot clean up after the plugins' JVM", "cause", err)
	}
	switch {
	case h.frozen.Load():
		h.err = errors.New("the plugins' JVM stopped responding")
	case errors.Is(cause, errLost):
		h.err = fmt.Errorf("%w (%v)", cause, h.jvm.Cmd.ProcessState)
	default:
		h.err = cause
	}
}

// A console passes what plugins print on to the log, line by line.
type console struct {
	log  *slog.Logger
	line []byte
}

func (c *console) Write(data []byte) (int, error) {
	const longestLine = 1 << 16
	for _, b := range data {
		if b != '\n' {
			c.line = append(c.line, b)
		}
		if b == '\n' || len(c.line) == longestLine {
			c.flush()
		}
	}
	return len(data), nil
}

func (c *console) flush() {
	if len(c.line) > 0 {
		c.log.Info("plugin: " + strings.ReplaceAll(string(c.line), "\t", "    "))
	}
	c.line = c.line[:0]
}
