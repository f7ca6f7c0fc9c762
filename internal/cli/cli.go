// Package cli turns a command line into [pipeline.Options], and the outcome of
// a run into a summary and an exit code.
//
// "clew generate", "clew verify" and MAZE's bare flags share one table of flags (flags.go), and differ in their defaults
// (commands.go, maze.go). MAZE's parser, picocli, takes spellings that pflag does not, so a first pass (args.go)
// rewrites every flag as --name=value. Each value checks itself as it is parsed (values.go), so the pipeline sees none
// that is out of range.
//
// To add a flag, add a field to [pipeline.Options], a line to the table and a row to docs/flags.md.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"clew/internal/pipeline"
	"clew/internal/platform/usertext"
	"clew/search"
)

// Version is the release that -V prints.
const Version = "0.1.0"

const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// duplicateSignalWindow is how soon a second signal counts as a copy of the first.
// timeout(1) and some wrappers signal both the process and its group.
const duplicateSignalWindow = 250 * time.Millisecond

// An Engine carries out a run. It is [pipeline.Run], which tests replace or wrap.
type Engine func(context.Context, pipeline.Options) error

// An exitCode is the error of a run that has printed its result, and whose exit code tells scripts what that was.
type exitCode int

func (c exitCode) Error() string { return "exit code " + strconv.Itoa(int(c)) }

// A runError comes from a run that started. Any other error is a usage error.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// Main runs the command line args, which leave out the program's name, and
// returns the exit code. After a second interrupt it returns with the run still
// going, so the caller must exit.
func Main(args []string, stdout, stderr io.Writer, extensions search.Extensions, run Engine) int {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)

	return interruptible(signals, func(ctx context.Context) int {
		return execute(context.WithValue(ctx, extensionsKey{}, extensions), args, stdout, stderr, run)
	})
}

// interruptible cancels work at the first signal, and abandons it at the second.
func interruptible(signals <-chan os.Signal, work func(context.Context) int) int {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done := make(chan int, 1)
	go func() { done <- work(ctx) }()

	var first time.Time
	for {
		select {
		case code := <-done:
			return code
		case <-signals:
			if first.IsZero() {
				first = time.Now()
				cancel()
			} else if time.Since(first) > duplicateSignalWindow {
				return exitInterrupted
			}
		}
	}
}

// commandOf returns the command whose flags the arguments may use. If a flag comes before the command's name, that is the root.
func commandOf(root *cobra.Command, args []string) *cobra.Command {
	if cmd, _, _ := root.Find(args[:min(1, len(args))]); cmd.DisableFlagParsing || cmd != root && cmd.Flags().Lookup("help") != nil {
		return cmd
	}
	return root
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer, run Engine) int {
	root := newRoot(run)
	root.SetOut(stdout)
	root.SetErr(stderr)
	var err error
	switch cmd := commandOf(root, args); {
	case len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd):
		for _, cmd := range append(root.Commands(), root) {
			if cmd.Flags().Lookup("classpath") != nil && !cmd.DisableFlagParsing {
				addCompletions(cmd)
			}
		}
	case !cmd.DisableFlagParsing: // A command that parses its own flags gets them as they were typed.
		args, err = prepareArgs(root, args)
	}
	if err == nil {
		root.SetArgs(args)
		err = root.ExecuteContext(ctx)
	}

	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	code := exitUsage
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil && errors.As(err, new(runError)):
		code = exitInterrupted
	case errors.As(err, new(runError)):
		code = exitFailed
	}
	// Nothing is left to tell if standard error fails too.
	_, _ = fmt.Fprintln(stderr, "clew:", usertext.Message(err.Error()))
	return code
}
