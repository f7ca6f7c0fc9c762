// Package juge speaks the runtool protocol of JUGE, the infrastructure of the SBFT tool competition.
//
// JUGE starts a tool in its home directory, and writes one value on each line: BENCHMARK, the directories of sources
// and of classes, the number of classpath entries and each of them, and the number of classes. The tool answers READY.
// Then come the time budget, if there is one, and each class, which the tool answers with READY when its tests are in
// temp/testcases. JUGE scores whatever it finds there.
package juge

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"clew/internal/project"
)

// JUGE expects these directories under the tool's home, and keeps both with its results.
var testsDir, dataDir = filepath.Join("temp", "testcases"), filepath.Join("temp", "data")

// A Task is one class to write tests for.
type Task struct {
	Class, Classpath string
	// Output is an empty directory.
	Output string
	// Budget is the time for the search, or 0 if JUGE gave none.
	Budget time.Duration
}

// A Tool does a task. If it fails, none of what it wrote is scored.
type Tool func(context.Context, Task) error

// Serve follows one benchmark to its end. Its error is a breach of the protocol, or says how many classes failed.
func Serve(ctx context.Context, in io.Reader, out io.Writer, tool Tool, log *slog.Logger) error {
	c := newLineReader(ctx, in)
	first := c.line("BENCHMARK")
	if c.err == nil && first != "BENCHMARK" {
		c.fail(first, "BENCHMARK")
	}
	c.line("the directory of sources")
	entries := []string{c.line("the directory of classes")}
	for n := c.count("the number of classpath entries"); n > 0 && c.err == nil; n-- {
		entries = append(entries, c.line("a classpath entry"))
	}
	classes := c.count("the number of classes")
	task, failed := Task{Classpath: project.JoinPath(entries...)}, 0
	for done := 0; c.err == nil; done++ {
		if _, err := fmt.Fprintln(out, "READY"); err != nil {
			return err
		}
		if done == classes {
			break
		}
		// JUGE sends its budget once, and its own adapters expect it before each class.
		task.Class = c.line("a time budget or a class")
		if seconds, err := strconv.ParseInt(task.Class, 10, 32); err == nil {
			task.Budget, task.Class = searchTime(time.Duration(seconds)*time.Second), c.line("a class")
		}
		if c.err != nil {
			break
		}
		if err := attempt(ctx, tool, task, done+1); err != nil {
			failed++
			log.Error(task.Class + " has no tests to score: " + err.Error())
		}
	}
	if c.err == nil && failed > 0 {
		return fmt.Errorf("%d of the classes failed", failed)
	}
	return c.err
}

// searchTime leaves part of a budget for the replay.
func searchTime(budget time.Duration) time.Duration { return max(budget/2, budget-2*time.Second, 0) }

// attempt has the tool write elsewhere, and moves its tests to where they are scored only if it succeeds.
func attempt(ctx context.Context, tool Tool, task Task, number int) error {
	task.Output = filepath.Join(dataDir, fmt.Sprintf("clew-%d", number))
	if err := errors.Join(os.RemoveAll(testsDir), os.RemoveAll(task.Output), os.MkdirAll(testsDir, 0o777), os.MkdirAll(task.Output, 0o777)); err != nil {
		return err
	}
	if err := tool(ctx, task); err != nil {
		return errors.Join(err, project.WriteFile(filepath.Join(task.Output, "FAILED"), fmt.Appendf(nil, "%s: %v\n", task.Class, err)))
	}
	return fs.WalkDir(os.DirFS(task.Output), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".java") {
			return err
		}
		to := filepath.Join(testsDir, file)
		return errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(filepath.Join(task.Output, file), to))
	})
}

// A lineReader reads JUGE's lines. After its first error it reads no more.
type lineReader struct {
	ctx    context.Context
	lines  chan string
	number int
	err    error
}

func newLineReader(ctx context.Context, in io.Reader) *lineReader {
	c := &lineReader{ctx: ctx, lines: make(chan string)}
	go func() {
		defer close(c.lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			select {
			case c.lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return c
}

func (c *lineReader) line(wanted string) string {
	if c.err != nil {
		return ""
	}
	select {
	case <-c.ctx.Done():
		c.err = errors.New("interrupted")
		return ""
	case line, ok := <-c.lines:
		c.number++
		if !ok {
			c.err = fmt.Errorf("the input ends at line %d, which should be %s\n  JUGE must start this command, through a runtool script", c.number, wanted)
		}
		return strings.TrimSpace(line)
	}
}

func (c *lineReader) fail(line, wanted string) {
	c.err = fmt.Errorf("line %d of the input is %.80q, and should be %s\n  JUGE must start this command, through a runtool script", c.number, line, wanted)
}

func (c *lineReader) count(wanted string) int {
	line := c.line(wanted)
	n, err := strconv.Atoi(line)
	if c.err == nil && (err != nil || n < 0) {
		c.fail(line, wanted)
	}
	return n
}
