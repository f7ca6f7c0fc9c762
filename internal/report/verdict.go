package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"clew/internal/platform/usertext"
)

// A Verdict is what verification found out about one method. With no violation and no bound, it is verified.
type Verdict struct {
	Method string `json:"method"` // qualified
	Source Source `json:"source"` // where the method begins
	// Violations have each been seen on a JVM.
	Violations []Violation `json:"violations,omitempty"`
	// Bounds says why there is no proof.
	Bounds []string `json:"bounds,omitempty"`
	// Faults counts the runs that met a defect of Clew's interpreter.
	Faults int `json:"faults,omitempty"`
	// Disagreements counts the replays in which the JVM and the interpreter differed.
	Disagreements int `json:"disagreements,omitempty"`
}

// A Source is a line of the user's code.
type Source struct {
	// Path leads from the working directory if the file was found, and else from the root of the packages.
	// It is "" if the class does not name its file.
	Path string `json:"path"`
	Line int    `json:"line"`           // 0 if unknown
	Text string `json:"text,omitempty"` // the line, if the file was found
}

// A Violation is one way in which a method fails.
type Violation struct {
	Exception string `json:"exception"` // qualified
	Assertion bool   `json:"assertion"`
	Source    Source `json:"source"`
	// Input is lines of Java that bring it about, or the values that a program draws.
	Input []string `json:"input"`
	// Replay is a command that shows it, or "".
	Replay string `json:"replay,omitempty"`
}

// The verdicts.
const (
	Violated = "violated"
	Verified = "verified"
	Bounded  = "bounded"
)

// Word returns Violated, Verified or Bounded.
func (v Verdict) Word() string {
	switch {
	case len(v.Violations) > 0:
		return Violated
	case len(v.Bounds) > 0:
		return Bounded
	}
	return Verified
}

// CountVerdicts counts the verdicts by their [Verdict.Word].
func CountVerdicts(verdicts []Verdict) map[string]int {
	counts := map[string]int{}
	for _, v := range verdicts {
		counts[v.Word()]++
	}
	return counts
}

func (s Source) String() string {
	switch {
	case s.Path == "":
		return "an unknown line"
	case s.Line == 0:
		return s.Path
	}
	return fmt.Sprintf("%s:%d", s.Path, s.Line)
}

func (v Violation) title() string {
	return v.Exception[strings.LastIndexByte(v.Exception, '.')+1:] + " at " + v.Source.String()
}

// These limit what the summary prints of one input, and of one method's bounds.
const maxInputLines, maxInputWidth, maxBounds = 12, 160, 4

func (v Verdict) lines(complete bool) (lines []string) {
	for _, violation := range v.Violations {
		lines = append(lines, violation.title())
		if violation.Source.Text != "" {
			lines = append(lines, "  | "+strings.ReplaceAll(violation.Source.Text, "\t", " "))
		}
		for _, line := range abridge(violation.Input, complete) {
			lines = append(lines, "  "+line)
		}
		if violation.Replay != "" {
			lines = append(lines, "  replay it with: "+violation.Replay)
		}
	}
	verdict := v.Method + ": " + v.Word()
	if len(v.Bounds) > 0 {
		verdict += " (" + strings.Join(abridgeBounds(v.Bounds, complete), "; ") + ")"
	}
	return append(lines, verdict)
}

func abridgeBounds(bounds []string, complete bool) []string {
	if len(bounds) <= maxBounds+1 || complete {
		return slices.Clone(bounds)
	}
	return append(slices.Clone(bounds[:maxBounds]), fmt.Sprintf("and %d more", len(bounds)-maxBounds))
}

// abridge keeps the start of a long input, and its last line, which makes the call.
func abridge(input []string, complete bool) (lines []string) {
	for i, line := range input {
		if chars := []rune(line); len(chars) > maxInputWidth && !complete {
			line = string(chars[:maxInputWidth]) + " ..."
		}
		switch left := len(input) - maxInputLines; {
		case complete || left <= 1 || i < maxInputLines-1 || i == len(input)-1:
			lines = append(lines, line)
		case i == maxInputLines-1:
			lines = append(lines, fmt.Sprintf("... %d more lines", left))
		}
	}
	return lines
}

func verdictCounts(verdicts []Verdict) string {
	counts := CountVerdicts(verdicts)
	return fmt.Sprintf("%d %s, %d %s, %d %s", counts[Violated], Violated, counts[Verified], Verified, counts[Bounded], Bounded)
}

// addVerdicts prints a verified class: each method, and then the class's own line.
func (s *Summary) addVerdicts(c Class) {
	s.verdicts = append(s.verdicts, c.Verdicts...)
	for _, v := range c.Verdicts {
		for _, line := range v.lines(s.Complete) {
			s.print(usertext.Printable(line))
		}
	}
	line := c.Name + ": " + verdictCounts(c.Verdicts)
	if len(c.Verdicts) == 0 {
		line = c.Name + ": it has no method that a test can call"
	}
	if c.Branches+c.Instructions > 0 {
		line += ", " + Count(c.Tests, "test") + ", " + c.Coverage()
	}
	line += ", " + seconds(c.Time)
	if c.File != "" {
		line += " -> " + c.File
	}
	s.print(usertext.Printable(line))
}

func (s *Summary) finishVerdicts(elapsed time.Duration) {
	s.print(fmt.Sprintf("total: %s, %s, %s", s.total.classes(), verdictCounts(s.verdicts), seconds(elapsed)))
}

// Verdicts returns the verdicts of all classes so far.
func (s *Summary) Verdicts() []Verdict {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.verdicts
}
