package pipeline

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"clew/internal/java/cover"
	"clew/internal/java/flow"
	"clew/internal/java/ir"
	"clew/internal/platform/usertext"
	"clew/internal/project"
	"clew/internal/report"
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

// tellWhereExportsGo is for the form that keeps them in a hidden directory.
func (r *run) tellWhereExportsGo() {
	if e := r.Exports; !r.MAZENames && (e.Summary || slices.Contains([]Destination{e.IR, e.Graphs, e.TargetPaths, e.PathCoverage}, ToFile)) {
		r.Log.Info("exports go to " + r.beside(project.Target{}, ""))
	}
}

// beside returns the path of a file in the directory of a class's run record.
func (r *run) beside(target project.Target, name string) string {
	return filepath.Join(filepath.Dir(project.RecordPath(r.module.Tests, target, r.MAZENames)), name)
}

func (r *run) export(to Destination, path, title string, text func() string) error {
	switch to {
	case ToLog:
		r.Log.Info(title + "\n" + text())
	case ToFile:
		return project.WriteRecord(path, []byte(text()))
	}
	return nil
}

// exportMethods writes what is known of each method before the search.
func (r *run) exportMethods(target project.Target, s *tracked) error {
	taken := map[string]bool{}
	for _, b := range s.bodies {
		stem := r.beside(target, r.exportName(b, taken))
		for _, e := range []struct {
			to            Destination
			suffix, title string
			text          func() string
		}{
			{r.Exports.IR, ".jimple", "Jimple code of " + b.String() + ", as Clew's own IR:", func() string { return listing(b) }},
			{r.Exports.Graphs, ".dot", "Dot file of " + b.String() + ":", b.DOT},
			{r.Exports.TargetPaths, "-targetpaths.txt", "Target paths:", func() string { return pathList(s.progress, b, nil) }},
		} {
			if err := r.export(e.to, stem+e.suffix, e.title, e.text); err != nil {
				return err
			}
		}
	}
	return nil
}

// exportName is MAZE's Class_method, with a number for an overload. Where classes of several packages
// may share a directory, the class is qualified. Names that differ only in case are one file on some systems.
func (r *run) exportName(b *flow.Body, taken map[string]bool) string {
	class := b.Class
	if r.MAZENames {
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

// pathList lists a method's target paths. If there is a status function, each line starts with its word.
func pathList(progress *flow.Progress, b *flow.Body, status func(path int) string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d target paths", usertext.Printable(b.String()), b.EndPath-b.FirstPath)
	if b.TooManyPaths {
		text.WriteString(", of more")
	}
	for path := b.FirstPath; path < b.EndPath; path++ {
		if text.WriteString("\n  "); status != nil {
			fmt.Fprintf(&text, "%-10s", status(path))
		}
		text.WriteString(progress.Paths[path].String())
	}
	return text.String() + "\n"
}

// summarizePaths counts the target paths that the tests cover, and exports the list.
func (r *run) summarizePaths(target project.Target, s *tracked, probes cover.Set, summary *report.Class) error {
	if s.progress == nil {
		return nil
	}
	counts := &summary.TargetPaths
	statuses := make([]string, len(s.progress.Paths))
	for path := range statuses {
		switch counts.Targets++; {
		case probes.Has(s.progress.FirstProbe + path):
			statuses[path], counts.Covered = "covered", counts.Covered+1
		case s.progress.Dropped(path):
			statuses[path], counts.Dropped = "dropped", counts.Dropped+1
		default:
			statuses[path] = "uncovered"
		}
	}
	return r.export(r.Exports.PathCoverage, r.beside(target, target.Name+"-pathcov.txt"), "Path-coverage info:", func() string {
		var text strings.Builder
		fmt.Fprintf(&text, "%s: %d of %d target paths covered, %d dropped\n", usertext.Printable(target.Name), counts.Covered, counts.Targets, counts.Dropped)
		for _, b := range s.bodies {
			text.WriteString("\n" + pathList(s.progress, b, func(path int) string { return statuses[path] }))
		}
		return text.String()
	})
}
