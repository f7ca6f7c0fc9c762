package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

// A Summary prints each class as it finishes, and the totals at the end.
// It is safe for concurrent use.
type Summary struct {
	// Complete lists every gap, however many. Set it before the first Add.
	Complete bool

	mu  sync.Mutex
	out io.Writer
	err error // the first failed write

	classes, skipped, failed int
	total                    Class
	verdicts                 []Verdict
	advised                  bool // the advice to install Z3 has been printed
}

// NewSummary returns a Summary that prints to out.
func NewSummary(out io.Writer) *Summary { return &Summary{out: out} }

// Add prints the lines for one class.
func (s *Summary) Add(c Class) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.classes++
	s.total.Method = c.Method
	s.total.Tests += c.Tests
	s.total.Branches += c.Branches
	s.total.BranchesCovered += c.BranchesCovered
	s.total.Instructions += c.Instructions
	s.total.InstructionsCovered += c.InstructionsCovered

	name := Printable(c.Name)
	switch {
	case c.Err != nil:
		s.failed++
		s.print(name + ": failed: " + Message(c.Err.Error()))
		if c.File != "" {
			s.print("  " + Printable(fmt.Sprintf("kept %s in %s", count(c.Tests, "test"), c.File)))
		}
	case c.Skipped != "":
		s.skipped++
		s.print(name + ": skipped: " + Printable(c.Skipped))
	case c.Verdicts != nil:
		s.addVerdicts(c)
		c = Class{Displaced: c.Displaced} // The verdicts have said the rest.
	default:
		s.print(name + ": " + Printable(headline(c)))
	}
	for _, note := range s.notes(c) {
		s.print("  " + Printable(note))
	}
}

// Failed is the number of classes so far that ended in an error.
func (s *Summary) Failed() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failed
}

// Finish prints the totals, if there were several classes, and reports whether
// the whole summary could be written. Classes may overlap in time, so the
// caller says how long the run took.
func (s *Summary) Finish(elapsed time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()

	if s.classes > 1 && s.verdicts != nil {
		s.finishVerdicts(elapsed)
	} else if s.classes > 1 {
		var without []string
		if s.skipped > 0 {
			without = append(without, fmt.Sprintf("%d skipped", s.skipped))
		}
		if s.failed > 0 {
			without = append(without, fmt.Sprintf("%d failed", s.failed))
		}
		classes := fmt.Sprintf("%d classes", s.classes)
		if len(without) > 0 {
			classes += " (" + strings.Join(without, ", ") + ")"
		}
		s.print(fmt.Sprintf("total: %s, %s, %s, %s", classes, count(s.total.Tests, "test"), coverage(s.total), seconds(elapsed)))
	}
	return s.err
}

func (s *Summary) print(line string) {
	if s.err == nil {
		_, s.err = fmt.Fprintln(s.out, line)
	}
}

func headline(c Class) string {
	line := fmt.Sprintf("%s, %s, %s", count(c.Tests, "test"), coverage(c), seconds(c.Time))
	if c.Stop != "" {
		line += ", " + c.Stop
	}
	if c.File == "" {
		return line + "; no file written"
	}
	return line + " -> " + c.File
}

func (s *Summary) notes(c Class) []string {
	var notes []string
	if c.Displaced != "" {
		notes = append(notes, fmt.Sprintf("kept %s, which is not Clew's or has been edited, and chose another name", c.Displaced))
	}
	if p := c.TargetPaths; p.Targets > 0 {
		notes = append(notes, fmt.Sprintf("target paths: %d/%d covered, %d dropped", p.Covered, p.Targets, p.Dropped))
	}
	notes = append(notes, bugLines(c.Bugs, s.Complete)...)
	notes = append(notes, gapLines(c.Gaps, s.Complete)...)
	if c.Disagreements > 0 {
		notes = append(notes, count(c.Disagreements, "disagreement")+" between the interpreter and the JVM; the tests follow the JVM")
	}
	if c.NoSolver && c.Undecided > 0 {
		notes = append(notes, count(c.Undecided, "path condition")+" left undecided without Z3")
		if !s.advised {
			s.advised = true
			notes = append(notes, "install Z3 (sudo apt install z3, or brew install z3), or name it with --solver PATH")
		}
	}
	return notes
}

// coverage counts instructions where there is no branch to count. It rounds
// down, so that 100% means all.
func coverage(c Class) string {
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
	return fmt.Sprintf("%d/%d %s (%d%%)", covered, all, unit, 100*covered/all)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
