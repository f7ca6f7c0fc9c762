package report

import (
	"fmt"
	"slices"
)

// A Change is a test of an earlier run that no longer passes or compiles.
type Change struct {
	Test string `json:"test"`
	File string `json:"file"`
	// Call is what the test calls, Old what it expects of that, and New what comes of it now.
	Call string `json:"call"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

func (c Change) String() string {
	return fmt.Sprintf("%s: was %s, now %s (%s)", c.Call, c.Old, c.New, c.Test)
}

// A Dropped test is one that the last check kept out of a file, or took out of one.
type Dropped struct {
	Test   string `json:"test"`
	Reason string `json:"reason"`
}

func (d Dropped) String() string { return d.Test + ": " + d.Reason }

// HasChanged reports whether the class behaves otherwise than its tests say, and nobody has accepted that.
func (c Class) HasChanged() bool { return len(c.Changes) > 0 && !c.Accepted }

// checkLines says what came of the old tests, and of the new ones that failed the last check.
func checkLines(c Class, complete bool) (lines []string) {
	label := "changed: "
	if c.Accepted {
		label = "accepted: "
	}
	return slices.Concat(listed(label, c.Changes, complete), listed("fixed: ", c.Fixed, complete), listed("removed: ", c.Removed, true), listed("rejected by the last check: ", c.Rejected, complete))
}

// listed gives each item a line. Unless the list must be complete, it stops after about ten.
func listed[T fmt.Stringer](label string, items []T, complete bool) (lines []string) {
	const shown = 10
	for i, item := range items {
		if !complete && i == shown && i+1 < len(items) {
			return append(lines, fmt.Sprintf("%s%d more, which --json and --log-level DEBUG list", label, len(items)-i))
		}
		lines = append(lines, label+item.String())
	}
	return lines
}
