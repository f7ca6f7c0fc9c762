// Bench measures the tests that Clew writes, and those of any other generator with MAZE's flags.
//
//	go run ./bench [flags] [CLASS...]
//
// For each class it runs each tool alone (tool.go), while it samples the memory of the tool's processes
// (tree.go). Then a long-lived JVM compiles what the tool wrote, runs it in random order and has JaCoCo
// count the coverage (judge.go). Of a tool's own report it uses only what cannot be seen from outside
// (record.go, speed.go). The classes are sources in the repository, or are drawn from real libraries (library.go);
// jar.go gives a whole library to one process, and interpreter.go races the interpreter alone against the JVM's.
// docs/benchmark.md has the flags, the columns and the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

// run returns the exit code: 1 if any trial had a problem or the benchmark could not run, 2 for bad usage.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	opts, err := parseOptions(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "bench: %v\n  -h lists the flags\n", err)
		return 2
	}
	if err := benchmark(ctx, opts, stdout, stderr); err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		fmt.Fprintln(stderr, "bench:", err)
		return 1
	}
	return 0
}

// list prints the classes, one to a line, and then their classpath.
func list(ctx context.Context, opts options, stdout io.Writer) error {
	jdk, err := chooseJDK(opts.jdk)
	if err != nil {
		return err
	}
	s, err := loadSubjects(ctx, opts, jdk)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "%s\n%s\n", strings.Join(s.classes, "\n"), s.classpath)
	return err
}

func benchmark(ctx context.Context, opts options, stdout, stderr io.Writer) error {
	if opts.list {
		return list(ctx, opts, stdout)
	}
	if opts.suite == interpreterSuite {
		return compareInterpreters(ctx, opts, stdout)
	}
	scratch, err := os.MkdirTemp("", "clew-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	s, err := newSession(ctx, opts, scratch)
	if err != nil {
		return err
	}
	defer s.judge.stop()

	table := newTable(stdout, s.subjects.classes, s.tools)
	table.printHeader(opts, s.jdk)
	if err := s.warmUp(ctx); err != nil {
		return err
	}
	if opts.suite == jarSuite {
		return s.wholeJar(ctx, table, stderr)
	}
	var trials []trial
	failures := 0
	for _, class := range s.subjects.classes {
		for _, tool := range s.tools {
			t, err := s.try(ctx, tool, class)
			if err != nil {
				return err
			}
			trials = append(trials, t)
			table.printTrial(t)
			if opts.missed {
				table.printMissed(t, s.subjects)
			}
			if len(t.problems) > 0 {
				failures++
			}
		}
	}
	table.printTotals(trials, s.tools)
	if opts.speed {
		printSpeed(stdout, trials, s.tools)
	}
	printProblems(stderr, trials)
	if failures > 0 {
		return fmt.Errorf("%d of %d runs had a problem", failures, len(trials))
	}
	return nil
}
