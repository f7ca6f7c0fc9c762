package pipeline

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"clew/internal/java/cover"
	"clew/internal/java/flow"
	"clew/internal/java/ir"
	"clew/internal/platform/usertext"
	"clew/internal/project"
)

// A Destination is where an export goes.
type Destination uint8

// The destinations.
const (
	Nowhere Destination = iota
	ToFile
	ToLog
)

// Exports are what a run writes besides its tests and its record.
type Exports struct {
	IR, Graphs, TargetPaths, PathCoverage Destination
	Summary                               bool
}

func (e Exports) needGraphs() bool {
	return e.IR != Nowhere || e.Graphs != Nowhere || e.TargetPaths != Nowhere || e.PathCoverage != Nowhere
}

func (e Exports) writeFiles() bool {
	return e.Summary || slices.Contains([]Destination{e.IR, e.Graphs, e.TargetPaths, e.PathCoverage}, ToFile)
}

func (c *class) export(to Destination, path, title string, text func() string) error {
	switch to {
	case Nowhere:
	case ToLog:
		c.opts.Log.Info(title + "\n" + text())
	case ToFile:
		return project.WriteRecord(path, []byte(text()))
	}
	return nil
}

// exportMethods writes what is known of each method before the search.
func (c *class) exportMethods() error {
	s := c.scope
	taken := map[string]bool{}
	for _, b := range s.bodies {
		stem := c.module.records.file(exportName(b, !c.opts.FlatOutput, taken))
		for _, e := range []struct {
			to            Destination
			suffix, title string
			text          func() string
		}{
			{c.opts.Exports.IR, ".jimple", "Jimple code of " + b.String() + ", as Clew's own IR:", func() string { return listing(b) }},
			{c.opts.Exports.Graphs, ".dot", "Dot file of " + b.String() + ":", b.DOT},
			{c.opts.Exports.TargetPaths, "-targetpaths.txt", "Target paths:", func() string { return pathList(s.progress, b, nil) }},
		} {
			if err := c.export(e.to, stem+e.suffix, e.title, e.text); err != nil {
				return err
			}
		}
	}
	return nil
}

// exportName is MAZE's Class_method, with a number if that is taken, as by an overload.
// Names that differ only in case count as the same, since on some systems they are one file.
func exportName(b *flow.Body, qualified bool, taken map[string]bool) string {
	class := b.Class
	if !qualified {
		class = class[strings.LastIndexByte(class, '.')+1:]
	}
	const maxLength = 200
	stem := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("_$.", c) {
			return c
		}
		return -1
	}, class+"_"+b.Name)
	stem = strings.ToValidUTF8(stem[max(0, len(stem)-maxLength):], "")
	name := stem
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

func listing(b *flow.Body) string {
	header := "// " + usertext.Printable(b.String()) + "\n"
	code, err := ir.Lower(b.ClassFile, b.File, ir.Hooks{})
	if err != nil {
		return header + "// " + usertext.Printable(err.Error()) + "\n"
	}
	return header + code.Listing(b.ClassFile)
}

// pathList lists a method's target paths. If there is a status function, each line starts with the path's status.
func pathList(progress *flow.Progress, b *flow.Body, status func(path int) string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d target paths", usertext.Printable(b.String()), b.EndPath-b.FirstPath)
	if b.TooManyPaths {
		text.WriteString(", of more")
	}
	for path := b.FirstPath; path < b.EndPath; path++ {
		text.WriteString("\n  ")
		if status != nil {
			fmt.Fprintf(&text, "%-10s", status(path))
		}
		text.WriteString(progress.Paths[path].String())
	}
	return text.String() + "\n"
}

// summarizePaths counts the target paths that the tests cover, and exports the list.
func (c *class) summarizePaths(probes cover.Set) error {
	s := c.scope
	if s.progress == nil {
		return nil
	}
	counts := &c.summary.TargetPaths
	statuses := make([]string, len(s.progress.Paths))
	for path := range statuses {
		counts.Targets++
		switch {
		case probes.Has(s.progress.FirstProbe + path):
			statuses[path], counts.Covered = "covered", counts.Covered+1
		case s.progress.Dropped(path):
			statuses[path], counts.Dropped = "dropped", counts.Dropped+1
		default:
			statuses[path] = "uncovered"
		}
	}
	return c.export(c.opts.Exports.PathCoverage, c.module.records.file(c.target.Name+"-pathcov.txt"), "Path-coverage info:", func() string {
		var text strings.Builder
		fmt.Fprintf(&text, "%s: %d of %d target paths covered, %d dropped\n", usertext.Printable(c.target.Name), counts.Covered, counts.Targets, counts.Dropped)
		for _, b := range s.bodies {
			text.WriteString("\n" + pathList(s.progress, b, func(path int) string { return statuses[path] }))
		}
		return text.String()
	})
}
