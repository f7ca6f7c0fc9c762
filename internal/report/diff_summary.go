package report

import (
	"strings"

	"clew/internal/platform/usertext"
)

// AddDiff prints the methods that a comparison has gained since the last call. A difference is printed with the first that has it.
func (s *Summary) AddDiff(d *Diff) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range d.Methods[s.compared:] {
		line := usertext.Printable(m.Method) + ": " + s.paint(map[string]string{Differs: red, Same: green, Bounded: yellow}[m.Verdict], m.Verdict)
		if limits := m.limits(s.Complete); m.Verdict == Bounded && limits != "" {
			line += " (" + usertext.Printable(limits) + ")"
		}
		s.print(line)
		for _, line := range s.differenceLines(m) {
			s.print("  " + usertext.Printable(line))
		}
	}
	s.compared = len(d.Methods)
}

func (s *Summary) differenceLines(m MethodDiff) []string {
	d := m.Difference
	if d == nil {
		return nil
	}
	edit := "by the change at " + d.Place.String()
	if s.shown[d] {
		return []string{edit + ", as shown for " + d.Method}
	}
	s.shown[d] = true
	lines := []string{edit}
	if d.Place.Text != "" {
		lines = append(lines, "  | "+strings.ReplaceAll(d.Place.Text, "\t", " "))
	}
	if d.Method == m.Method {
		lines = append(lines, "input:")
	} else {
		lines = append(lines, "input for "+d.Method+":")
	}
	for _, line := range abridge(d.Input, s.Complete) {
		lines = append(lines, "  "+line)
	}
	return append(lines, d.outcomes(s.Complete)...)
}

// FinishDiff prints the rest of a comparison, and reports whether all of it could be written.
// One that has failed gets no totals, since they would read as a verdict on the whole change.
func (s *Summary) FinishDiff(d *Diff, failure error) error {
	s.AddDiff(d)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, list := range []struct {
		label string
		names []string
	}{{"added: ", d.Added}, {"removed: ", d.Removed}, {"wrote ", d.Tests}} {
		for _, name := range list.names {
			s.print(list.label + usertext.Printable(name))
		}
	}
	if failure == nil {
		s.print(d.Headline() + ", " + seconds(d.Time))
	}
	return s.err
}
