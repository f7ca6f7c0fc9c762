package trace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Command is an executor that starts a program for each run. Goroutines may share it.
type Command struct {
	// Timeout bounds a run. Zero is no limit.
	Timeout time.Duration
	Base64  bool

	name, args string   // as the user gave them
	leading    []string // the program's path, and the words after it
	trailing   []string
	isJava     bool
}

// NewCommand finds the program that dse.executor names. If there is none of that whole name, its first word is the program.
func NewCommand(name, args string) (*Command, error) {
	c := &Command{name: name, args: args, leading: []string{name}, trailing: []string{args}}
	if _, err := os.Stat(name); err != nil {
		if words, err := Words(name); err == nil && len(words) > 0 {
			c.leading = words
		}
	}
	program := c.leading[0]
	path, err := exec.LookPath(program)
	if err != nil {
		problem := "was not found\ngive its path, or leave dse.executor out to run a Java program in Clew itself"
		if info, err := os.Stat(program); err == nil && !info.IsDir() && filepath.Base(program) == program {
			problem = "is not on the PATH\nto run the file in this directory, write ./" + program
		} else if err == nil {
			problem = "is not an executable file\nmake it executable, or put its interpreter before it"
		}
		return nil, fmt.Errorf("the executor %q %s", program, problem)
	}
	c.leading[0] = path
	// The java launcher would take an empty argument for the main class, and all of args for one option.
	c.isJava = slices.Contains([]string{"java", "java.exe", "javaw.exe"}, strings.ToLower(filepath.Base(path)))
	if c.isJava {
		c.trailing, err = Words(args)
		if err != nil {
			return nil, fmt.Errorf("dse.executor.args: %w", err)
		}
	}
	return c, nil
}

// CommandLine shows an empty argument as a space more, as DSE does.
func (c *Command) CommandLine(values Valuation) string {
	return c.name + " " + strings.Join(values.Arguments(c.Base64), " ") + " " + c.args
}

// gracePeriod is how long a program may go on after its trace has ended, or its output after it has exited.
const gracePeriod = 2 * time.Second

// Run ignores the exit status of a program that printed a trace: a JVM's is 1 after any exception.
// When it returns, the program has ended, and so have those that it started.
func (c *Command) Run(ctx context.Context, values Valuation) (*Trace, error) {
	seeds := values.Arguments(c.Base64)
	if c.isJava {
		seeds = slices.DeleteFunc(seeds, func(seed string) bool { return seed == "" })
	}
	return c.run(ctx, slices.Concat(c.leading[1:], seeds, c.trailing))
}

func (c *Command) run(ctx context.Context, args []string) (*Trace, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if c.Timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, c.Timeout)
		defer stop()
	}
	output, outputEnd := io.Pipe()
	var complaints tail
	cmd := exec.CommandContext(ctx, c.leading[0], args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = outputEnd, &complaints, gracePeriod
	cmd.Cancel = func() error { return killAll(cmd.Process) }
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("it did not start: %w", err)
	}
	exited := make(chan struct{})
	go func() {
		// The process's state says all that the error would, and a pipe's Close cannot fail.
		_ = cmd.Wait()
		_ = outputEnd.Close()
		close(exited)
	}()

	t, err := Parse(output)
	timedOut := errors.Is(ctx.Err(), context.DeadlineExceeded)
	if err != nil {
		stop()
	}
	defer time.AfterFunc(gracePeriod, stop).Stop()
	_, _ = io.Copy(io.Discard, output) // The pipe ends without an error.
	<-exited
	_ = killAll(cmd.Process) // Usually none is left.

	switch {
	case !errors.Is(err, ErrNoEnd):
		return t, err
	case timedOut:
		err = fmt.Errorf("%w within %v, and was stopped; dse.executor.timeout sets that limit", err, c.Timeout)
	default:
		err = fmt.Errorf("%w, and ended with %v", err, cmd.ProcessState)
	}
	if text := complaints.String(); text != "" {
		err = fmt.Errorf("%w\nits standard error ends with:\n%s", err, text)
	}
	return nil, err
}

// A tail keeps the end of what is written to it.
type tail []byte

const tailBytes, tailLines = 2000, 8

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p[max(len(p)-tailBytes, 0):]...)
	*t = slices.Delete(*t, 0, max(len(*t)-tailBytes, 0))
	return len(p), nil
}

func (t *tail) String() string {
	lines := strings.Split(strings.TrimSpace(string(*t)), "\n")
	return strings.Join(lines[max(len(lines)-tailLines, 0):], "\n")
}
