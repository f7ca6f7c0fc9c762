package baseline

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/platform/usertext"
)

// A line counts the missed and the covered instructions and branches on one line of source.
type line struct {
	Number         int `xml:"nr,attr"`
	Missed         int `xml:"mi,attr"`
	Covered        int `xml:"ci,attr"`
	BranchesMissed int `xml:"mb,attr"`
	BranchesTaken  int `xml:"cb,attr"`
}

var errEncoding = errors.New("set JaCoCo's outputEncoding to UTF-8")

// declaredEncoding decodes the rest of a report by the encoding that its first line names.
func declaredEncoding(name string, rest io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToUpper(name), "UTF") {
		return rest, nil // The first line was readable, so the byte order mark has settled it.
	}
	encoding, err := ianaindex.IANA.Encoding(name)
	if err != nil || encoding == nil {
		encoding, err = htmlindex.Get(name) // This knows Java's names for Windows code pages, such as Cp1252.
	}
	if err != nil {
		return nil, fmt.Errorf("it has the unknown encoding %q; %w", name, errEncoding)
	}
	return encoding.NewDecoder().Reader(rest), nil
}

func (r *Report) readXML(in io.Reader) error {
	decoder, pkg, isReport := xml.NewDecoder(usertext.NewReader(in)), "", false
	decoder.CharsetReader = declaredEncoding
	for {
		token, err := decoder.Token()
		start, isStart := token.(xml.StartElement)
		switch {
		case errors.Is(err, io.EOF) && isReport:
			return nil
		case errors.Is(err, errEncoding):
			return errors.Unwrap(err)
		case !isReport && (err != nil || isStart && start.Name.Local != "report"):
			return errors.New("it is neither an execution file nor an XML report; the CSV and HTML reports do not say enough")
		case err != nil:
			return fmt.Errorf("it is cut off or damaged (%w)", err)
		case !isStart:
			continue
		}
		isReport = true
		name := ""
		if i := slices.IndexFunc(start.Attr, func(a xml.Attr) bool { return a.Name.Local == "name" }); i >= 0 {
			name = start.Attr[i].Value
		}
		switch start.Name.Local {
		case "package":
			pkg = name
		case "sourcefile":
			var source struct {
				Lines []line `xml:"line"`
			}
			if err := decoder.DecodeElement(&source, &start); err != nil {
				return fmt.Errorf("it is cut off or damaged (%w)", err)
			}
			r.addLines(path.Join(pkg, name), source.Lines)
		}
	}
}

// addLines keeps the better of two reports for each line. Counts cannot be added up.
func (r *Report) addLines(file string, lines []line) {
	if r.lines[file] == nil {
		r.lines[file] = map[int]line{}
	}
	for _, l := range lines {
		if known, ok := r.lines[file][l.Number]; !ok || l.Covered+l.BranchesTaken > known.Covered+known.BranchesTaken {
			r.lines[file][l.Number] = l
		}
	}
}

// inferFromLines adds the goals that the counts of lines show to be covered.
//
// A probe cannot have fired if it would cover something on a line that is all missed. If the probes that remain cover
// just as many of a line's branches as the report counts, those are the ones. And a goal that is covered brings with it
// whatever all of its remaining probes cover.
func (r *Report) inferFromLines(covered cover.Set, coverage *cover.Map, classes []*classfile.Class) error {
	lines := r.lines[path.Join(path.Dir(classes[0].Name), classes[0].SourceFile)]
	if len(lines) == 0 {
		return nil
	}
	missed, branches := cover.NewSet(coverage.GoalCount()), map[int][]int{}
	for goal := range coverage.GoalCount() {
		class, _, site := coverage.Describe(goal)
		if !slices.Contains(classes, class) {
			continue
		}
		if coverage.IsBranch(goal) {
			branches[site] = append(branches[site], goal)
			if lines[site].BranchesTaken == 0 {
				missed.Add(goal)
			}
		}
		for _, n := range coverage.Lines(goal) {
			// JaCoCo leaves out more lines of other languages than we do.
			if l, known := lines[n]; known && l.Missed == 0 {
				covered.Add(goal)
			} else if known && l.Covered == 0 {
				missed.Add(goal)
			}
		}
	}
	var credits []cover.Set
	possible := cover.NewSet(coverage.GoalCount())
	for probe := range coverage.Probes() {
		if credit := coverage.Credit(probe); missed.CountNew(credit) == credit.Count() {
			credits = append(credits, credit)
			possible.Union(credit)
		}
	}
	for n, goals := range branches {
		l := lines[n]
		if l.BranchesMissed+l.BranchesTaken != len(goals) && path.Ext(classes[0].SourceFile) == ".java" {
			return ErrStale
		}
		if l.BranchesMissed > 0 {
			goals = slices.DeleteFunc(goals, func(goal int) bool { return !possible.Has(goal) })
		}
		for _, goal := range goals {
			if len(goals) == l.BranchesTaken {
				covered.Add(goal)
			}
		}
	}
	for goal := range covered.Clone().All() {
		var common cover.Set
		for _, credit := range credits {
			if credit.Has(goal) && common == nil {
				common = credit.Clone()
			} else if credit.Has(goal) {
				common.Intersect(credit)
			}
		}
		covered.Union(common)
	}
	return nil
}
