package main

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/javatest"
	"clew/internal/report"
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
	fmt.Fprintf(t.out, " %16v %20v %6v %6v %6v %8v %7v %8v  %v\n", cells...)
}

func (t table) printHeader(opts options, jdk javatest.JDK) {
	if opts.suite == librarySuite {
		fmt.Fprintf(t.out, "sample %d, ", opts.sample)
	}
	fmt.Fprintf(t.out, "budget %d s, seed %d, JDK %d, %d cores, %s/%s\n\n",
		opts.budget, opts.seed, jdk.Version, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	t.printRow("class", "tool", "branches", "instructions", "tests", "failed", "lines", "time", "memory", "disagree", "status")
}

func (t table) printTrial(r trial) {
	disagreements := "-"
	if r.reported != nil {
		disagreements = strconv.Itoa(r.reported.Disagreements)
	}
	status := r.status()
	if r.mutants.total > 0 {
		status += "  mutants " + r.mutants.String()
	}
	t.printRow(r.class, r.tool, r.branches, r.instructions, r.passed+r.failed, r.failed, r.lines,
		r.formatWall(), r.formatMemory(), disagreements, status)
}

func (u usage) formatWall() string {
	if u.wall == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f s", u.wall.Seconds())
}

func (u usage) formatMemory() string {
	if u.memory == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f MB", float64(u.memory)/1e6)
}

func (u usage) status() string {
	if len(u.problems) > 0 {
		return "FAIL: " + strings.Join(u.problems, ", ")
	}
	return "ok"
}

func (t table) printMissed(r trial, s subjects) {
	for _, m := range r.missed {
		line := fmt.Sprintf("    %s:%d: missed %d of %d  %s", m.file, m.number,
			m.branches.total-m.branches.covered, m.branches.total, s.sourceLine(m.file, m.number))
		fmt.Fprintln(t.out, strings.TrimRight(line, " "))
	}
	for _, m := range r.survivors {
		fmt.Fprintf(t.out, "    %s:%d: %s: %s\n", m.File, m.Line, strings.ToLower(m.Status), m.Description)
	}
}

// printTotals sums each tool's trials, but for memory, where it takes the peak. Under each sum it prints the means.
func (t table) printTotals(trials []trial, tools []tool) {
	fmt.Fprintln(t.out)
	for _, tool := range tools {
		total := trial{class: "total", tool: tool.name}
		classes, withProblems := 0, 0
		var branches, instructions, mutants []counter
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
			if r.reported != nil {
				total.reported = cmp.Or(total.reported, &report.Class{})
				total.reported.Disagreements += r.reported.Disagreements
			}
			branches, instructions = append(branches, r.branches), append(instructions, r.instructions)
			total.mutants.add(r.mutants)
			mutants, total.lengths = append(mutants, r.mutants), append(total.lengths, r.lengths...)
			classes++
			if len(r.problems) > 0 {
				withProblems++
			}
		}
		if withProblems > 0 {
			total.problems = []string{fmt.Sprintf("%d of %d classes", withProblems, classes)}
		}
		t.printTrial(total)
		fmt.Fprintf(t.out, "%-*s  %-*s %16s %20s", t.classWidth, "mean", t.toolWidth, tool.name, mean(branches), mean(instructions))
		if total.mutants.total > 0 {
			fmt.Fprint(t.out, "  mutants ", mean(mutants))
		}
		if len(total.lengths) > 0 {
			fmt.Fprintf(t.out, "  median test %d lines", median(total.lengths))
		}
		fmt.Fprintln(t.out)
	}
}

// mean gives each class that has something to cover the same weight. It rounds down, for which it must be exact.
func mean(counters []counter) string {
	sum, n := new(big.Rat), int64(0)
	for _, c := range counters {
		if c.total > 0 {
			sum.Add(sum, big.NewRat(int64(c.covered), int64(c.total)))
			n++
		}
	}
	if n == 0 {
		return "-"
	}
	sum.Mul(sum, big.NewRat(1000, n))
	return fmt.Sprintf("%.1f%%", float64(new(big.Int).Quo(sum.Num(), sum.Denom()).Int64())/10)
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
