package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// These keep a class's summary on one screen. They never apply to what was left
// out: a path that deletes files or ends the JVM is the first thing to know.
const (
	maxGapLines   = 5
	maxGapMethods = 4
)

// A cause joins the gaps that have one kind and one reason.
type cause struct {
	kind    GapKind
	reason  string
	methods []string
	count   int
}

// causes orders the kinds as they are declared, and the most frequent first within each.
func causes(gaps []Gap) []*cause {
	var all []*cause
	index := map[Gap]*cause{}
	for _, gap := range gaps {
		key := Gap{Kind: gap.Kind, Reason: gap.Reason}
		c := index[key]
		if c == nil {
			c = &cause{kind: gap.Kind, reason: gap.Reason}
			index[key], all = c, append(all, c)
		}
		if c.count += gap.Count; gap.Where != "" {
			c.methods = append(c.methods, gap.Where)
		}
	}
	for _, c := range all {
		slices.Sort(c.methods)
		c.methods = slices.Compact(c.methods) // Overloads share a name.
	}
	slices.SortFunc(all, func(a, b *cause) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(b.count, a.count), cmp.Compare(a.reason, b.reason))
	})
	return all
}

func gapLines(gaps []Gap, complete bool) []string {
	var lines []string
	all, room := causes(gaps), maxGapLines
	for i, c := range all {
		whole := complete || c.kind <= LeftOut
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
	line := c.kind.String() + ": "
	switch n := len(c.methods); {
	case n > maxGapMethods+1 && !whole:
		line += fmt.Sprintf("%s and %d other methods: ", strings.Join(c.methods[:maxGapMethods], ", "), n-maxGapMethods)
	case n > 0:
		line += strings.Join(c.methods, ", ") + ": "
	}
	line += c.reason
	// Once for each method goes without saying.
	if c.count > max(1, len(c.methods)) {
		line += fmt.Sprintf(" (%d times)", c.count)
	}
	return line
}
