// Package htmlreport writes a run as one HTML page, which needs no other file and no script.
//
// The page has a list of classes, and a section for each. CSS shows only the section that the address names, so a
// browser lays out one class at a time however many there are.
package htmlreport

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/platform/usertext"
	"clew/internal/project"
	"clew/internal/report"
)

//go:embed page.html
var pageTemplate string

// generator is in the head of each report, and tells it from a page of the user's.
const generator = `<meta name="generator" content="Clew`

func fileIn(dir string) string { return filepath.Join(dir, "index.html") }

// Prepare checks that a report can go into dir, and that it would replace no other page.
func Prepare(dir string) error {
	if project.Prepare(dir) != nil {
		return fmt.Errorf("cannot write a report to %q\n  give --report a directory that you can write to, on a disk with room", dir)
	}
	if info, err := os.Stat(fileIn(dir)); err != nil {
		return nil
	} else if info.Mode().IsRegular() {
		if file, err := os.Open(fileIn(dir)); err == nil {
			defer file.Close()
			if head, _ := io.ReadAll(io.LimitReader(file, 1024)); bytes.Contains(head, []byte(generator)) {
				return nil
			}
		}
	}
	return fmt.Errorf("%s is not a report of Clew's\n  move it, or give --report another directory", fileIn(dir))
}

// A view is what the template shows.
type view struct {
	Version, Failure string
	Total            report.Total
	// Classes are those with a section, by their surviving mutants and then by coverage. Others were skipped or have failed.
	Classes []*class
	Others  []report.Class
	Causes  []report.Frequency
	// Changed are the classes whose earlier tests no longer hold.
	Changed []report.Class
	// Open and Accepted are the findings of all the classes, and Sections has the id of each class's section.
	Open, Accepted []report.Finding
	Sections       map[string]string
}

// Write saves the report, and returns its file. The failure, if any, is the run's.
func Write(dir string, pages []report.Page, version string, failure error) (string, error) {
	v, causes := view{Version: version, Sections: map[string]string{}}, map[string]int64{}
	if failure != nil {
		v.Failure = failure.Error()
	}
	var findings report.Findings
	for _, p := range pages {
		v.Total.Add(findings.Add(p.Class))
	}
	v.Open, v.Accepted = findings.Ranked()
	pages = slices.Clone(pages)
	slices.SortStableFunc(pages, func(a, b report.Page) int {
		x, y := a.Class, b.Class
		return cmp.Or(len(y.Survivors)-len(x.Survivors), x.Percent()-y.Percent(), len(y.Misses)-len(x.Misses), strings.Compare(x.Name, y.Name))
	})
	for _, p := range pages {
		if len(p.Class.Changes) > 0 {
			v.Changed = append(v.Changed, p.Class)
		}
		if p.Class.Err != nil || p.Class.Skipped != "" {
			v.Others = append(v.Others, p.Class)
			continue
		}
		id := fmt.Sprintf("c%d", len(v.Classes)+1)
		v.Classes, v.Sections[p.Class.Name] = append(v.Classes, newClass(id, p)), id
		for _, miss := range p.Class.Misses {
			causes[miss.Cause]++
		}
	}
	v.Causes = report.MostFrequentFirst(causes)

	page, err := template.New("").Funcs(template.FuncMap{"printable": usertext.Printable, "count": report.Count}).Parse(pageTemplate)
	if err != nil {
		return "", err
	}
	var text bytes.Buffer
	if err := page.Execute(&text, v); err != nil {
		return "", err
	}
	return fileIn(dir), project.WriteFile(fileIn(dir), text.Bytes())
}
