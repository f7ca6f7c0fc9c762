package plugin

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"clew/internal/jvm"
)

// A host is the JVM that runs a run's plugins. Any failure ends it.
type host struct {
	cmd               *exec.Cmd
	kill              context.CancelFunc
	jar               string
	console           *console
	requests, replies *os.File
	in                *bufio.Reader

	// orders have not been sent yet.
	orders    frame
	instances []*instance
	// err is why the host has ended.
	err error

	// exchanges is odd while Clew waits for the host. frozen says that it waited in vain.
	exchanges atomic.Uint64
	frozen    atomic.Bool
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

	// An interrupt must not kill it: plugins are closed after the search.
	life, kill := context.WithCancel(context.Background())
	h := &host{kill: kill, jar: jar, orders: newFrame(), console: &console{log: opts.Log}}
	h.cmd = exec.CommandContext(life, opts.JDK.Tool("java"), slices.Concat(
		[]string{"-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow", "-Xms32m", "-ea"},
		[]string{"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"},
		// The pipes come as numbers, which a FileDescriptor takes only by reflection.
		[]string{"--add-opens", "java.base/java.io=ALL-UNNAMED"},
		strings.Fields(os.Getenv(optionsVariable)),
		[]string{"-cp", jar, "clew.search.Host"},
	)...)
	h.cmd.Env, h.cmd.Stdout, h.cmd.Stderr = jvm.Environment(append([]string{jar}, jars...)...), h.console, h.console
	if h.requests, h.replies, err = jvm.StartPiped(h.cmd); err != nil {
		kill()
		return nil, errors.Join(fmt.Errorf("cannot start a JVM for plugins: %w", err), os.Remove(jar))
	}
	h.in = bufio.NewReaderSize(h.replies, 1<<16)
	if opts.Timeout > 0 {
		go h.watch(life, int(opts.Timeout/time.Second)+silenceLimit)
	}

	h.orders.ints(orderLoad)
	h.orders.long(int64((opts.Timeout + time.Millisecond - 1) / time.Millisecond))
	h.orders.ints(len(jars))
	for _, path := range jars {
		h.orders.text(path)
	}
	if h.call(nil); h.err != nil {
		return nil, fmt.Errorf("%w\n  check that %s runs, with the options in %s", h.err, h.cmd.Path, optionsVariable)
	}
	return h, nil
}

// watch kills a JVM that stays silent. It counts ticks, so that time in which Clew was suspended does not count.
func (h *host) watch(life context.Context, seconds int) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var last uint64
	for silent := 0; silent < seconds; silent++ {
		select {
		case <-life.Done():
			return
		case <-ticker.C:
		}
		if now := h.exchanges.Load(); now != last || now%2 == 0 {
			last, silent = now, 0
		}
	}
	h.frozen.Store(true)
	h.kill()
}

// call sends the orders so far, and returns the reply to the last. If the host fails, the reply is empty, and the
// instance at fault is told. That is the caller, unless the host names another.
func (h *host) call(caller *instance) message {
	send := h.orders
	for h.orders = h.orders[:headerSize]; h.err == nil; {
		m, err := h.exchange(send)
		if send = nil; err != nil {
			h.end(errLost)
			break
		}
		switch kind := m.int(); kind {
		case messageDone:
			return m
		case messageAlive:
		case messageFailed:
			if id := m.int(); id >= 0 {
				caller = h.instances[id]
			}
			h.end(errors.New(m.text()))
		default:
			send = newFrame()
			send.ints(orderAnswer)
			h.instances[m.int()].answer(kind, m, &send)
		}
	}
	if caller != nil {
		caller.fail(h.err)
	}
	return nil
}

// exchange sends a frame, unless it is nil, and reads the next message.
func (h *host) exchange(send frame) (message, error) {
	h.exchanges.Add(1)
	defer h.exchanges.Add(1)
	if send != nil {
		// If the write fails the JVM has ended, but it may have said why.
		_, _ = h.requests.Write(send.sealed())
	}
	var header [headerSize]byte
	if _, err := io.ReadFull(h.in, header[:]); err != nil {
		return nil, err
	}
	m := make(message, min(binary.BigEndian.Uint32(header[:]), maxMessage))
	_, err := io.ReadFull(h.in, m)
	return m, err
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
	// Without requests it halts by itself, and its exit status is its own.
	_ = h.requests.Close()
	defer time.AfterFunc(time.Second, h.kill).Stop()
	_ = h.cmd.Wait() // ProcessState tells how it ended.
	h.kill()
	h.console.flush()
	if err := errors.Join(h.replies.Close(), os.RemoveAll(h.jar)); err != nil {
		h.console.log.Warn("cannot clean up after the plugins' JVM", "cause", err)
	}
	switch h.err = cause; {
	case h.frozen.Load():
		h.err = errors.New("the plugins' JVM stopped responding")
	case errors.Is(cause, errLost):
		h.err = fmt.Errorf("%w (%v)", cause, h.cmd.ProcessState)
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
