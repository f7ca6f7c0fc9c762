package mcp

import (
	"fmt"
	"slices"

	"clew/internal/pipeline"
	"clew/internal/report"
)

// An answer is what the results of all tools have in common.
type answer struct {
	Summary  string   `json:"summary" jsonschema:"What was found, in one line."`
	Next     string   `json:"next" jsonschema:"What to do next."`
	Error    string   `json:"error,omitempty" jsonschema:"Why the run failed, after it had done what the answer shows."`
	Warnings []string `json:"warnings,omitempty"`
	Omitted  []string `json:"omitted,omitempty" jsonschema:"What the lists leave out, to stay short. A call with fewer targets shows it."`
}

// These bound an answer.
const (
	maxEntries    = 10 // of a list
	maxExamples   = 6  // entries that have an input
	maxDetails    = 3  // entries of a list within an entry
	maxInputLines = 12
	maxWidth      = 200 // characters of a text
	maxErrorWidth = 2000
)

// complete adds what concerns the run as a whole.
func (a *answer) complete(warnings []string) {
	if a.Error != "" {
		a.Next = `The run failed. Remove the cause under "error", and call again.`
	}
	for _, warning := range first(a, "warnings", warnings, maxDetails) {
		a.Warnings = append(a.Warnings, clip(warning, maxErrorWidth/2))
	}
}

// first returns the start of a list, and notes in the answer how much that leaves out.
func first[T any](a *answer, what string, list []T, most int) []T {
	if len(list) <= most {
		return list
	}
	a.Omitted = append(a.Omitted, fmt.Sprintf("%d more %s", len(list)-most, what))
	return list[:most]
}

// few returns the start of some texts, each once, and then how many it leaves out.
func few(texts []string) (shown []string) {
	texts = slices.Compact(slices.Clone(texts))
	for i, text := range texts {
		if i == maxDetails && i+1 < len(texts) {
			return append(shown, fmt.Sprintf("and %d more", len(texts)-i))
		}
		shown = append(shown, clip(text, maxWidth))
	}
	return shown
}

// statements keeps the start of a long input, and its last line, which makes the call.
func statements(input []string) []string {
	shown := []string{}
	for i, line := range input {
		switch left := len(input) - maxInputLines; {
		case left <= 1 || i < maxInputLines-1 || i == len(input)-1:
			shown = append(shown, clip(line, maxWidth))
		case i == maxInputLines-1:
			shown = append(shown, fmt.Sprintf("// ... %d more lines", left))
		}
	}
	return shown
}

func clip(text string, width int) string {
	if chars := []rune(text); len(chars) > width {
		return string(chars[:width]) + "..."
	}
	return text
}

// placeOf returns file:line, or "" if the file is not known.
func placeOf(s report.Source) string {
	if s.Path == "" {
		return ""
	}
	return s.String()
}

// An undecided method has neither a proof nor a counterexample.
type undecided struct {
	Method  string   `json:"method"`
	Reasons []string `json:"reasons,omitempty"`
}

// unfinished says why each class that failed did so, and counts those that the time did not reach.
func unfinished(classes []report.Class) (failed []string, unreached int) {
	for _, c := range classes {
		if c.Err != nil {
			failed = append(failed, c.Name+": "+clip(c.Err.Error(), 2*maxWidth))
		} else if c.Skipped == pipeline.OutOfTime {
			unreached++
		}
	}
	return failed, unreached
}
