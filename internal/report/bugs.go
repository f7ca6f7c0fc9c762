package report

import (
	"fmt"
	"strings"
)

// A Bug is a line that throws an unexpected exception.
type Bug struct {
	Exception string `json:"exception"`
	// Method is "" if only the JDK's code ran. File is "" and Line 0 if the class has no debug information.
	Method string `json:"method"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	// Test names the smallest test that shows it.
	Test string `json:"test"`
	// NullArgument says that it is a NullPointerException, and that every test of it passes null.
	NullArgument bool `json:"nullArgument"`
}

func (b Bug) String() string {
	text := b.Exception[strings.LastIndexAny(b.Exception, ".$")+1:]
	if b.Method != "" {
		text += " in " + b.Method
	}
	if b.File != "" && b.Line > 0 {
		text += fmt.Sprintf(" (%s:%d)", b.File, b.Line)
	}
	return text + ", see " + b.Test
}

// How many bugs a summary lists, unless it is complete.
const shownBugs, shownNullBugs = 10, 2

func bugLines(bugs []Bug, complete bool) (lines []string) {
	nulls := 0
	for i, bug := range bugs {
		label := "possible bug: "
		if bug.NullArgument {
			label, nulls = "possible bug, with a null argument: ", nulls+1
		}
		// "and 1 more" would take the room of the line that it hides.
		if !complete && i+1 < len(bugs) && (i >= shownBugs || nulls > shownNullBugs) {
			return append(lines, fmt.Sprintf("and %d more possible bugs, which the run record and --log-level DEBUG list", len(bugs)-i))
		}
		lines = append(lines, label+bug.String())
	}
	return lines
}
