package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"clew/internal/platform/usertext"
)

// A Summary prints each class as it finishes, and the totals at the end.
// It is safe for concurrent use.
type Summary struct {
	// Complete lists every gap, however many. Set it before the first Add.
	Complete bool
	// Colour marks coverage and failures with a terminal's colours.
	Colour bool
	// Findings are listed together at the end. The caller passes each class through them, before Add.
	Findings Findings

	mu  sync.Mutex
	out io.Writer
	err error // the first failed write

	total    Total
	method   string
	verdicts []Verdict
	advised  bool // the advice to install Z3 has been printed

	firstSetback *Setback
	unreached    int

	// compared counts the methods of a comparison that have been printed, and shown has its differences that have.
	compared int
	shown    map[*Difference]bool
}

// NewSummary returns a Summary that prints to out.
func NewSummary(out io.Writer) *Summary { return &Summary{out: out, shown: map[*Difference]bool{}} }

// Add prints the lines for one class.
func (s *Summary) Add(c Class) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.total.Add(c)
	s.method, s.firstSetback = c.Method, cmp.Or(s.firstSetback, c.Setback)

	name := usertext.Printable(c.Name)
	switch {
	case c.Err != nil:
		s.print(name + ": " + s.paint(red, "failed") + ": " + usertext.Message(c.Err.Error()))
		if c.File != "" {
			s.print("  " + usertext.Printable(fmt.Sprintf("kept %s in %s", Count(c.Tests, "test"), c.File)))
		}
	case c.Reach != nil:
		s.addReach(c)
		if c.Reach.Test != "" { // What held up the search no longer matters.
			c = Class{Changes: c.Changes, Accepted: c.Accepted, Removed: c.Removed, Displaced: c.Displaced, Disagreements: c.Disagreements}
		}
	case c.Skipped != "":
		s.print(name + ": skipped: " + usertext.Printable(c.Skipped))
	case c.HasChanged():
		s.print(name + ": " + s.paint(red, "behaviour changed") + ": " +
			usertext.Printable(fmt.Sprintf("%d of %s failed; %s stays as it is", len(c.Changes), Count(c.Tests, "test"), c.Changes[0].File)))
	case c.Verdicts != nil:
		s.addVerdicts(c)
		// The verdicts stand in for the other notes.
		c = Class{Displaced: c.Displaced, Rejected: c.Rejected, Disagreements: c.Disagreements}
	default:
		s.print(name + ": " + s.headline(c))
		if c.Unchanged && !s.Complete {
			// The earlier run has printed its notes, but a finding stays until it is fixed or accepted.
			c = Class{Bugs: slices.DeleteFunc(slices.Clone(c.Bugs), func(b Bug) bool { return b.Key == "" })}
		}
	}
	for _, note := range s.notes(c) {
		s.print("  " + usertext.Printable(note))
	}
}

// Total sums up the classes so far.
func (s *Summary) Total() Total {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.total
}

// Finish prints the totals, if there were several classes, and reports whether
// the whole summary could be written. Classes may overlap in time, so the
// caller says how long the run took.
func (s *Summary) Finish(elapsed time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.finishFindings()
	if t := s.total; t.Classes > 1 && s.verdicts != nil {
		s.finishVerdicts(elapsed)
	} else if t.Classes > 1 {
		sum := t.Class()
		sum.Method = s.method
		s.print(fmt.Sprintf("total: %s, %s, %s, %s", t.classes(), Count(t.Tests, "test"), s.figures(sum), seconds(elapsed)))
		if note := sum.EmptyNote(); note != "" {
			s.print("  " + note)
		}
	}
	return s.err
}

func (s *Summary) print(line string) {
	if s.err == nil {
		_, s.err = fmt.Fprintln(s.out, line)
	}
}

// The codes of a terminal's colours.
const red, green, yellow = "31", "32", "33"

func (s *Summary) paint(colour, text string) string {
	if !s.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// figures gives a class's coverage and its mutants. Full coverage is not green while many mutants survive.
func (s *Summary) figures(c Class) string {
	text := c.Coverage()
	if c.Mutants > 0 {
		text += ", " + c.Strength()
	}
	switch percent := min(c.Percent(), c.KilledPercent()); {
	case percent >= 90:
		return s.paint(green, text)
	case percent >= 50:
		return s.paint(yellow, text)
	}
	return s.paint(red, text)
}

func (s *Summary) headline(c Class) string {
	line := Count(c.Tests, "test") + ", " + s.figures(c) + ", "
	if c.Kept != nil && !c.Unchanged {
		line += fmt.Sprintf("%d kept and %d new, ", *c.Kept, c.Tests-*c.Kept)
	}
	if c.BranchesBefore != nil {
		line += fmt.Sprintf("of which %d by your own tests, ", *c.BranchesBefore)
	}
	switch {
	case c.Unchanged:
		line += "unchanged"
	case c.Stop != "":
		line += seconds(c.Time) + ", " + usertext.Printable(c.Stop)
	default:
		line += seconds(c.Time)
	}
	if c.File == "" {
		return line + "; no file written"
	}
	return line + " -> " + usertext.Printable(c.File)
}

// notes returns the indented lines that follow a class's headline.
func (s *Summary) notes(c Class) []string {
	notes := checkLines(c, s.Complete)
	if c.Setback != nil {
		notes = slices.Insert(notes, 0, "incomplete: "+c.Setback.String())
	}
	if len(c.OtherFiles) > 0 {
		notes = append(notes, "counts the tests in "+strings.Join(c.OtherFiles, ", "))
	}
	if c.Displaced != "" {
		notes = append(notes, fmt.Sprintf("kept %s, which is not Clew's or has been edited, and chose another name", c.Displaced))
	}
	if p := c.TargetPaths; p.Targets > 0 {
		notes = append(notes, fmt.Sprintf("target paths: %d/%d covered, %d dropped", p.Covered, p.Targets, p.Dropped))
	}
	if note := c.EmptyNote(); note != "" {
		notes = append(notes, note)
	}
	if c.MutantsUntried > 0 {
		notes = append(notes, "not tried: "+Count(c.MutantsUntried, "more mutant")+"; a larger budget gives them their turn")
	}
	notes = append(notes, bugLines(c.Bugs, s.Complete)...)
	notes = append(notes, gapLines(c.Gaps, s.Complete)...)
	for _, need := range c.Needs {
		notes = append(notes, need.lines(c.Name)...)
	}
	if c.Disagreements > 0 {
		notes = append(notes, Count(c.Disagreements, "disagreement")+" between the interpreter and the JVM; the tests follow the JVM")
	}
	if c.NoSolver && c.Undecided > 0 {
		notes = append(notes, Count(c.Undecided, "path condition")+" left undecided without Z3")
		if !s.advised {
			s.advised = true
			notes = append(notes, "install Z3 (sudo apt install z3, or brew install z3), or name it with --solver PATH")
		}
	}
	return append(notes, c.Stats.lines()...)
}

// Coverage words a class's coverage, as in "7/8 branches (87%)". It counts instructions where there is no branch to count.
func (c Class) Coverage() string {
	covered, all, unit := c.BranchesCovered, c.Branches, "branches"
	if all == 0 && c.Method != "" {
		return "no branches to cover"
	}
	if all == 0 {
		covered, all, unit = c.InstructionsCovered, c.Instructions, "instructions"
	}
	if all == 0 {
		return "no code to cover"
	}
	return fmt.Sprintf("%d/%d %s (%d%%)", covered, all, unit, c.Percent())
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

// Count puts a number before a noun whose plural ends in a plain s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
