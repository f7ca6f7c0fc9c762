package compare

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
)

// A sheet is a CSV file in the making.
type sheet [][]string

func newSheet(columns string) sheet { return sheet{strings.Fields(columns)} }

// add appends a row, and leaves empty the columns that it has no cells for.
func (s *sheet) add(cells ...any) {
	row := make([]string, len((*s)[0]))
	for i, cell := range cells {
		switch cell := cell.(type) {
		case string:
			row[i] = cell
			// A spreadsheet would run such text as a formula.
			if strings.IndexAny(cell, "=+-@\t\r") == 0 {
				row[i] = "'" + cell
			}
		case float64:
			row[i] = strconv.FormatFloat(cell, 'g', 12, 64)
		default:
			row[i] = fmt.Sprint(cell)
		}
	}
	*s = append(*s, row)
}

func (s sheet) bytes() ([]byte, error) {
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(s)
	return text.Bytes(), err
}

func runsCSV(a *analysis) ([]byte, error) {
	s := newSheet("configuration class seed outcome reason branches branches-covered instructions instructions-covered tests paths seconds branch-coverage area")
	for _, t := range a.trials {
		name := a.Configurations[t.configuration].Name
		if r := t.result; r != nil {
			row := []any{name, t.class, t.seed, "completed", r.Stop, r.Branches, r.BranchesCovered, r.Instructions, r.InstructionsCovered, r.Tests, r.Paths, r.Seconds}
			if r.Branches > 0 {
				row = append(row, r.coverage(), a.Axis.area(r))
			}
			s.add(row...)
		} else if t.err != nil {
			s.add(name, t.class, t.seed, "failed", t.err.Error())
		}
	}
	return s.bytes()
}

func timelineCSV(a *analysis) ([]byte, error) {
	s := newSheet("configuration class seed seconds steps branches-covered")
	for _, t := range a.trials {
		if t.result != nil {
			for _, sample := range t.result.Timeline {
				s.add(a.Configurations[t.configuration].Name, t.class, t.seed, sample.Seconds, sample.Steps, sample.Branches)
			}
		}
	}
	return s.bytes()
}

func mediansCSV(a *analysis) ([]byte, error) {
	s := newSheet("class metric configuration n median low high confidence")
	for _, g := range a.Groups {
		for m, metric := range metrics {
			for _, series := range g.Series {
				if median := series.Medians[m]; series.N() > 0 {
					s.add(g.Name, metric.Key, series.Name, series.N(), median.Value, median.Low, median.High, median.Level)
				}
			}
		}
	}
	return s.bytes()
}

func pairsCSV(a *analysis) ([]byte, error) {
	s := newSheet("class metric first second n-first n-second u p p-holm a12 magnitude")
	for _, g := range a.Groups {
		for m, metric := range metrics {
			for _, p := range g.Pairs[m] {
				first, second := g.Series[p.first], g.Series[p.second]
				s.add(g.Name, metric.Key, first.Name, second.Name, first.N(), second.N(), p.U, p.P, p.Holm, p.A12, p.Magnitude())
			}
		}
	}
	return s.bytes()
}
