package jvm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"
)

// startLimit is generous, because the machine may be busy with the search.
const startLimit = time.Minute

// A process is one JVM, with a scratch directory of its own.
type process struct {
	cmd      *exec.Cmd
	kill     context.CancelFunc
	requests *os.File
	// replies is closed once the JVM has ended and its scratch directory is gone.
	replies chan []byte
	console head
	// used says that the JVM has finished a test.
	used bool
}

// jvmFlags has the user's own last, so that they count. home is the way from the working directory to the worker's JAR.
func jvmFlags(home, scratch string, own []string) []string {
	jar := filepath.Join(home, jarFile)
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
	}, own, []string{"-jar", jar})
}

// Environment is ours without the variables that add options to every JVM: another collector or agent would clash with
// the worker's. The JVM must be able to open the given paths.
func Environment(paths ...string) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"}, name)
	})
	return WithLocaleFor(env, paths...)
}

// emptyEnvironment is for a JVM that runs a subject, which must see no secret of the user's. It only sets
// an encoding for the names of files: UTF-8, or the user's own if the paths need more than ASCII.
func emptyEnvironment(paths ...string) []string {
	if runtime.GOOS == "windows" {
		return []string{}
	}
	if locale := userLocale(); locale != "" && !isASCII(paths) {
		return []string{"LC_CTYPE=" + locale}
	}
	return []string{"LC_CTYPE=C.UTF-8"}
}

// userLocale returns the locale that sets the user's encoding, or "" for the C locale.
func userLocale() string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	if locale == "C" || locale == "POSIX" {
		return ""
	}
	return locale
}

func isASCII(paths []string) bool {
	return !strings.ContainsFunc(strings.Join(paths, ""), func(r rune) bool { return r > unicode.MaxASCII })
}

// WithLocaleFor adds to an environment what a JVM needs to open the paths.
// In the C locale, which most containers have, one on Linux can open only ASCII paths.
func WithLocaleFor(env []string, paths ...string) []string {
	if runtime.GOOS == "linux" && !isASCII(paths) && userLocale() == "" {
		env = append(env, "LC_ALL=C.UTF-8")
	}
	return env
}

// launch starts a JVM and waits until its guard is up. The JVM is killed when ctx ends.
func launch(ctx context.Context, opts Options, dir string) (*process, error) {
	path, entries := opts.Path, opts.Path.Entries()
	if len(opts.Forbidden) > 0 {
		entries = slices.Insert(entries, 0, filepath.Join(dir, patchedDir))
	}
	scratch, err := os.MkdirTemp(dir, "scratch")
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch directory: %w; set TMPDIR to a writable directory", err)
	}
	ctx, kill := context.WithCancel(ctx)
	workDir, home, own := scratch, "..", opts.Args
	if opts.Guest != nil {
		workDir, home, own = opts.Dir, dir, slices.Concat(opts.Guest.Flags, own)
	}
	p := &process{cmd: exec.CommandContext(ctx, path.JDK().Tool("java"), jvmFlags(home, scratch, own)...), kill: kill}
	p.cmd.Dir = workDir
	p.cmd.Env = emptyEnvironment(slices.Concat([]string{scratch, opts.Dir}, entries, opts.Args)...)
	if err := p.start(scratch, opts); err != nil {
		kill()
		return nil, fmt.Errorf("cannot start the JVM worker: %w", err)
	}
	p.send(encodeGreeting(scratch, opts, entries))
	limit := time.AfterFunc(startLimit, kill)
	defer limit.Stop()
	if _, ok := <-p.replies; !ok {
		if kill(); len(opts.Args) > 0 {
			return nil, fmt.Errorf("the JVM worker did not start with %s\n%s\ncheck those options", strings.Join(opts.Args, " "), bytes.TrimSpace(p.console))
		}
		return nil, fmt.Errorf("the JVM worker did not start (%v); check that %s runs, or set JAVA_HOME to another JDK\n%s",
			p.cmd.ProcessState, p.cmd.Path, p.console)
	}
	return p, nil
}

// StartPiped starts a JVM with a pipe for requests and one for replies, and adds their numbers to its arguments.
// The terminal's Ctrl-C does not reach it.
func StartPiped(cmd *exec.Cmd) (requests, replies *os.File, err error) {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirRequests.Close()
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, requests.Close())
	}
	defer theirReplies.Close()

	cmd.WaitDelay = time.Second
	detach(cmd)
	cmd.Args = append(cmd.Args, inherit(cmd, theirRequests), inherit(cmd, theirReplies))
	if err := cmd.Start(); err != nil {
		return nil, nil, errors.Join(err, requests.Close(), replies.Close())
	}
	return requests, replies, nil
}

func (p *process) start(scratch string, opts Options) error {
	cmd := p.cmd
	cmd.Stdout, cmd.Stderr = &p.console, &p.console
	cmd.Args = append(cmd.Args, filepath.Dir(scratch))
	requests, replies, err := StartPiped(cmd)
	if err != nil {
		return err
	}
	p.requests, p.replies = requests, make(chan []byte, 64)
	go func() {
		defer close(p.replies)
		defer os.RemoveAll(scratch)
		defer requests.Close()
		defer replies.Close()
		in := bufio.NewReader(replies)
		for frame, err := readFrame(in); err == nil; frame, err = readFrame(in) {
			if len(frame) > 0 && frame[0] == questionMark {
				p.send(answerQuestion(frame, opts))
			} else {
				p.replies <- frame
			}
		}
		p.kill()
		_ = cmd.Wait() // ProcessState tells how it ended.
	}()
	return nil
}

// send does not wait for the JVM to read. If the write fails the JVM is dead, which the end of its replies shows.
func (p *process) send(request []byte) {
	go func() { _, _ = p.requests.Write(appendBytes(nil, request)) }()
}

// stop kills the JVM and waits until it is gone.
func (p *process) stop() {
	p.kill()
	for range p.replies { //nolint:revive // Draining lets the reader reach the end.
	}
}

// A head keeps the beginning of a stream, where a JVM says why it cannot start.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	const size = 4 << 10
	*h = append(*h, data[:min(len(data), size-len(*h))]...)
	return len(data), nil
}
