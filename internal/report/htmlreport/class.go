package htmlreport

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/testfile"
	"clew/internal/platform/usertext"
	"clew/internal/report"
)

// A class is the section of the page for one class.
type class struct {
	report.Class
	ID string
	// Rows are the lines of its source, or only those with code if HasSource is false.
	Rows      []row
	HasSource bool
	Missed    []miss
	Findings  []bug
	Methods   []test
}

// A row is a line of source.
type row struct {
	report.Line
	Text string
	// State is "hit", "part" or "miss", or "" for a line with no code.
	State     string
	Missed    []miss
	Survivors []report.Survivor
}

// A miss is the branches of one line that have one cause.
type miss struct {
	report.Miss
	Count int
}

type bug struct {
	report.Bug
	// Input is the body of its test.
	Input string
}

type test struct{ Name, Body string }

var lineBreak = regexp.MustCompile(`\r\n|\r|\n`)

func newClass(id string, p report.Page) *class {
	c := &class{Class: p.Class, ID: id, Methods: testsIn(p.TestText)}
	for _, m := range c.Misses {
		if i := slices.IndexFunc(c.Missed, func(other miss) bool { return other.Miss == m }); i >= 0 {
			c.Missed[i].Count++
		} else {
			c.Missed = append(c.Missed, miss{m, 1})
		}
	}
	slices.SortStableFunc(c.Missed, func(a, b miss) int { return a.Line - b.Line })
	for _, b := range c.Bugs {
		found := bug{Bug: b}
		if i := slices.IndexFunc(c.Methods, func(t test) bool { return t.Name == b.Test }); i >= 0 {
			found.Input = c.Methods[i].Body
		}
		c.Findings = append(c.Findings, found)
	}
	c.addRows(p.SourceText)
	return c
}

func (c *class) addRows(source string) {
	texts := lineBreak.Split(strings.TrimRight(source, "\r\n"), -1)
	// A file that is shorter than the class's code is not the one that was compiled.
	c.HasSource = source != "" && !slices.ContainsFunc(c.Lines, func(l report.Line) bool { return l.Number > len(texts) })
	rows := map[int]*row{}
	for _, line := range c.Lines {
		rows[line.Number] = &row{Line: line, State: stateOf(line)}
	}
	for _, m := range c.Missed {
		if r := rows[m.Line]; r != nil {
			r.Missed = append(r.Missed, m)
		}
	}
	for _, m := range c.Survivors {
		if r := rows[m.Line]; r != nil && r.Covered { // Those of a line that never runs go without saying.
			r.Survivors, r.State = append(r.Survivors, m), "part"
		}
	}
	if !c.HasSource {
		for _, line := range c.Lines {
			c.Rows = append(c.Rows, *rows[line.Number])
		}
		return
	}
	for i, text := range texts {
		r := *cmp.Or(rows[i+1], &row{})
		r.Number, r.Text = i+1, usertext.Printable(strings.ReplaceAll(text, "\t", "    "))
		c.Rows = append(c.Rows, r)
	}
}

func stateOf(line report.Line) string {
	switch {
	case !line.Covered:
		return "miss"
	case line.BranchesCovered < line.Branches:
		return "part"
	}
	return "hit"
}

func testsIn(source string) (tests []test) {
	file := testfile.Parse(source)
	for _, t := range file.Tests {
		tests = append(tests, test{t.Name, file.Body(t)})
	}
	return tests
}
