package report

import (
	"fmt"

	"clew/internal/platform/usertext"
)

// A Reach is the answer for a line that was given as a target.
type Reach struct {
	Source  Source  `json:"source"`
	Outcome Outcome `json:"outcome"`
	// Test runs the line, and TestSource is where it is declared.
	Test       string `json:"test,omitempty"`
	TestSource Source `json:"testSource,omitzero"`
	// Reason says why no test does, and what to do about that.
	Reason string `json:"reason,omitempty"`
	// Nearest has the lines with code on either side of one that has none.
	Nearest []int `json:"nearest,omitempty"`
}

// An Outcome is the kind of answer for a line.
type Outcome string

// The outcomes. Only Infeasible and Unreachable claim that a longer search would fail too.
const (
	Added         Outcome = "added"
	AlreadyTested Outcome = "already tested"
	NoCode        Outcome = "no code"
	NoLineNumbers Outcome = "no line numbers"
	Stale         Outcome = "stale classes"
	Unreachable   Outcome = "unreachable"
	Infeasible    Outcome = "infeasible"
	OutOfBudget   Outcome = "out of budget"
	NotReached    Outcome = "not reached"
)

// addReach prints each place at the start of a line, as a compiler does, so that editors make links of them.
func (s *Summary) addReach(c Class) {
	r := c.Reach
	answer := s.paint(green, string(r.Outcome))
	if r.Test == "" {
		answer, s.unreached = s.paint(red, string(r.Outcome)), s.unreached+1
	}
	detail := r.Reason
	if r.Test != "" {
		detail = fmt.Sprintf("%s runs this line (%s)", r.Test, seconds(c.Time))
	}
	s.print(usertext.Printable(r.Source.String()) + ": " + answer + ": " + usertext.Printable(detail))
	if r.Test != "" {
		s.print(usertext.Printable(r.TestSource.String() + ": test: " + r.Test))
	}
}

// Unreached counts the lines that were targets, and that no test runs.
func (s *Summary) Unreached() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unreached
}
