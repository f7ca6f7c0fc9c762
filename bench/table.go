package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"clew/internal/javatest"
)

// A table prints each row as soon as it is known, so its widths are fixed beforehand.
type table struct {
	out                   io.Writer
	classWidth, toolWidth int
}

func newTable(out io.Writer, classes []string, tools []tool) table {
	t := table{out: out, classWidth: len("class")}
	for _, class := range classes {
		t.classWidth = max(t.classWidth, len(class))
	}
	for _, tool := range tools {
		t.toolWidth = max(t.toolWidth, len(tool.name))
	}
	return t
}

func (t table) printRow(class, tool string, cells ...any) {
	fmt.Fprintf(t.out, "%-*s  %-*s", t.classWidth, class, t.toolWidth, tool)
	fmt.Fprintf(t.out, " %16v %18v %6v %6v %6v %8v %7v  %v\n", cells...)
}

func (t table) printHeader(opts options, jdk javatest.JDK) {
	fmt.Fprintf(t.out, "budget %d s, seed %d, JDK %d, %d cores, %s/%s\n\n",
		opts.budget, opts.seed, jdk.Version, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	t.printRow("class", "tool", "branches", "instructions", "tests", "failed", "lines", "time", "memory", "status")
}

func (t table) printTrial(r trial) {
	memory, status := "-", "ok"
	if r.memory > 0 {
		memory = fmt.Sprintf("%.0f MB", float64(r.memory)/1e6)
	}
	if len(r.problems) > 0 {
		status = "FAIL: " + strings.Join(r.problems, ", ")
	}
	t.printRow(r.class, r.tool, r.branches, r.instructions, r.passed+r.failed, r.failed, r.lines,
		fmt.Sprintf("%.2f s", r.wall.Seconds()), memory, status)
}

func (t table) printMissed(r trial, s subjects) {
	for _, m := range r.missed {
		line := fmt.Sprintf("    %s:%d: missed %d of %d  %s", m.file, m.number,
			m.branches.total-m.branches.covered, m.branches.total, s.sourceLine(m.file, m.number))
		fmt.Fprintln(t.out, strings.TrimRight(line, " "))
	}
}

// printTotals sums each tool's trials, but for memory, where it takes the peak.
func (t table) printTotals(trials []trial, tools []tool) {
	fmt.Fprintln(t.out)
	for _, tool := range tools {
		total := trial{class: "total", tool: tool.name}
		classes, troubled := 0, 0
		for _, r := range trials {
			if r.tool != tool.name {
				continue
			}
			total.branches.add(r.branches)
			total.instructions.add(r.instructions)
			total.passed += r.passed
			total.failed += r.failed
			total.lines += r.lines
			total.wall += r.wall
			total.memory = max(total.memory, r.memory)
			classes++
			if len(r.problems) > 0 {
				troubled++
			}
		}
		if troubled > 0 {
			total.problems = []string{fmt.Sprintf("%d of %d classes", troubled, classes)}
		}
		t.printTrial(total)
	}
}

func (c *counter) add(other counter) {
	c.covered += other.covered
	c.total += other.total
}

// String rounds down, so that 97.96% does not pass for 98%.
func (c counter) String() string {
	if c.total == 0 {
		return "0/0      -"
	}
	return fmt.Sprintf("%d/%d %5.1f%%", c.covered, c.total, float64(1000*c.covered/c.total)/10)
}

func printProblems(out io.Writer, trials []trial) {
	for _, r := range trials {
		if len(r.problems) == 0 {
			continue
		}
		fmt.Fprintf(out, "\n%s on %s: %s\n", r.tool, r.class, strings.Join(r.problems, ", "))
		for line := range strings.Lines(r.log) {
			fmt.Fprintln(out, "   ", strings.TrimSuffix(line, "\n"))
		}
	}
}

// logLines is how much of a log explains a problem: the end of a tool's, the start of javac's or JUnit's.
const logLines = 20

func firstLines(text string, n int) string {
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(lines[:min(n, len(lines))], "")
}

func lastLines(text string, n int) string {
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(lines[max(0, len(lines)-n):], "")
}
