package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Gap counts the times that one cause kept Clew from part of a class.
type Gap struct {
	Kind   GapKind `json:"kind"`
	Reason string  `json:"reason"`
	Where  string  `json:"method,omitempty"` // "" if the gap is not in one
	Count  int     `json:"count"`
}

// A GapKind is a family of causes.
type GapKind int

// The kinds of [Gap], with what a user most needs to know first.
const (
	Fault       GapKind = iota // the interpreter has a defect
	LeftOut                    // the guard or a time limit stopped a replay
	Untestable                 // a test cannot call the method
	Skipped                    // Java, or the user, rules the method out
	Unsupported                // the interpreter could not go on
	Undecided                  // no solver could decide a branch
	Bound                      // a path reached a limit on depth, steps or size
)

var gapLabels = [...]string{
	Fault: "internal error", LeftOut: "left out", Untestable: "not tested", Skipped: "skipped",
	Unsupported: "unsupported", Undecided: "undecided", Bound: "cut short",
}

// String gives the label that the summary prints.
func (k GapKind) String() string { return gapLabels[k] }

// AddGaps adds to a class's gaps, and sorts them: by kind, then the most frequent first, then by reason and by method.
func (c *Class) AddGaps(gaps []Gap) {
	c.Gaps = append(c.Gaps, gaps...)
	slices.SortFunc(c.Gaps, compareGaps)
}

func compareGaps(a, b Gap) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.Count, a.Count), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Where, b.Where))
}

// These keep a class's summary on one screen. They never apply to what was left
// out: a path that deletes files or ends the JVM is the first thing to know.
const (
	maxGapLines   = 5
	maxGapMethods = 4
)

// A cause is the sum of the gaps that have one kind and one reason.
type cause struct {
	Gap
	methods []string
}

// causes groups gaps, and sorts the groups as AddGaps does.
func causes(gaps []Gap) []*cause {
	var all []*cause
	index := map[Gap]*cause{}
	for _, gap := range gaps {
		key := Gap{Kind: gap.Kind, Reason: gap.Reason}
		c := index[key]
		if c == nil {
			c = &cause{Gap: key}
			index[key], all = c, append(all, c)
		}
		c.Count += gap.Count
		if gap.Where != "" {
			c.methods = append(c.methods, gap.Where)
		}
	}
	for _, c := range all {
		slices.Sort(c.methods)
		c.methods = slices.Compact(c.methods) // Overloads share a name.
	}
	slices.SortFunc(all, func(a, b *cause) int { return compareGaps(a.Gap, b.Gap) })
	return all
}

func gapLines(gaps []Gap, complete bool) []string {
	var lines []string
	all, room := causes(gaps), maxGapLines
	for i, c := range all {
		whole := complete || c.Kind <= LeftOut
		if !whole {
			// "and 1 more" would take the room of the line that it hides.
			if room == 0 && len(all) > i+1 {
				return append(lines, fmt.Sprintf("and %d more; -l DEBUG lists them all", len(all)-i))
			}
			room--
		}
		lines = append(lines, c.line(whole))
	}
	return lines
}

func (c *cause) line(whole bool) string {
	line := c.Kind.String() + ": "
	switch n := len(c.methods); {
	case n > maxGapMethods+1 && !whole:
		line += fmt.Sprintf("%s and %d other methods: ", strings.Join(c.methods[:maxGapMethods], ", "), n-maxGapMethods)
	case n > 0:
		line += strings.Join(c.methods, ", ") + ": "
	}
	line += c.Reason
	// Once for each method goes without saying.
	if c.Count > max(1, len(c.methods)) {
		line += fmt.Sprintf(" (%d times)", c.Count)
	}
	return line
}
