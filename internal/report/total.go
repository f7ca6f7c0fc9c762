package report

import (
	"fmt"
	"strings"
)

// A Total sums up classes.
type Total struct {
	Classes               int `json:"classes"`
	Unchanged             int `json:"unchanged"`
	Skipped               int `json:"skipped"`
	Failed                int `json:"failed"`
	Changed               int `json:"changed"`
	Incomplete            int `json:"incomplete,omitempty"`
	Rejections            int `json:"rejections"`
	Tests                 int `json:"tests"`
	Branches              int `json:"branches"`
	BranchesCovered       int `json:"branchesCovered"`
	Instructions          int `json:"instructions"`
	InstructionsCovered   int `json:"instructionsCovered"`
	Mutants               int `json:"mutants"`
	MutantsKilled         int `json:"mutantsKilled"`
	TestsThatCheckNothing int `json:"testsThatCheckNothing"`
	Bugs                  int `json:"possibleBugs"`
	AcceptedBugs          int `json:"acceptedBugs,omitempty"`
}

// Add counts a class.
func (t *Total) Add(c Class) {
	t.Classes++
	switch {
	case c.Err != nil:
		t.Failed++
	case c.Skipped != "":
		t.Skipped++
	case c.HasChanged():
		t.Changed++
	case c.Setback != nil:
		t.Incomplete++
	case c.Unchanged:
		t.Unchanged++
	}
	t.Rejections, t.TestsThatCheckNothing = t.Rejections+len(c.Rejected), t.TestsThatCheckNothing+c.TestsThatCheckNothing
	t.Mutants, t.MutantsKilled = t.Mutants+c.Mutants, t.MutantsKilled+c.MutantsKilled
	t.Tests, t.Bugs, t.AcceptedBugs = t.Tests+c.Tests, t.Bugs+len(c.Bugs), t.AcceptedBugs+len(c.AcceptedBugs)
	t.Branches, t.BranchesCovered = t.Branches+c.Branches, t.BranchesCovered+c.BranchesCovered
	t.Instructions, t.InstructionsCovered = t.Instructions+c.Instructions, t.InstructionsCovered+c.InstructionsCovered
}

// Class returns a class that has the total's tests, coverage and mutants.
func (t Total) Class() Class {
	return Class{
		Tests: t.Tests, Branches: t.Branches, BranchesCovered: t.BranchesCovered, Instructions: t.Instructions, InstructionsCovered: t.InstructionsCovered,
		Mutants: t.Mutants, MutantsKilled: t.MutantsKilled, TestsThatCheckNothing: t.TestsThatCheckNothing,
	}
}

func (t Total) classes() string {
	var notes []string
	for i, n := range []int{t.Changed, t.Unchanged, t.Skipped, t.Incomplete, t.Failed} {
		if n > 0 {
			notes = append(notes, fmt.Sprintf("%d %s", n, []string{"changed", "unchanged", "skipped", "incomplete", "failed"}[i]))
		}
	}
	if len(notes) == 0 {
		return fmt.Sprintf("%d classes", t.Classes)
	}
	return fmt.Sprintf("%d classes (%s)", t.Classes, strings.Join(notes, ", "))
}

// Percent is the share of branches covered, or of instructions if there is no branch. It rounds down, so that 100 means all.
func (c Class) Percent() int {
	switch {
	case c.Branches > 0:
		return 100 * c.BranchesCovered / c.Branches
	case c.Instructions > 0:
		return 100 * c.InstructionsCovered / c.Instructions
	}
	return 100
}
