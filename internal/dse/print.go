package dse

import (
	"fmt"
	"io"
	"strings"

	"clew/internal/dse/trace"
	"clew/internal/platform/usertext"
)

// These print as DSE does. Their writer keeps any error for its Flush.

func printRun(w io.Writer, run *trace.Trace) {
	if run == nil {
		fmt.Fprintln(w, "== no trace obtained.")
		return
	}
	for _, d := range run.Decisions {
		fmt.Fprintf(w, "Decision{condition=%s, branches=%d, branchId=%d, assumption=%t}\n", d.Condition.Display, d.Ways, d.Way, d.Assumption)
	}
	fmt.Fprintf(w, "%v: %s\n", run.Ending, usertext.Printable(run.Cause))
}

// print writes a subtree, and counts its leaves by state.
func (n *node) print(w io.Writer, leaves *[decided]int) {
	if n.state != decided {
		leaves[n.state]++
		fmt.Fprintf(w, "%*s+ %s\n", 2*n.depth, "", n.describe())
	}
	for way, child := range n.children {
		fmt.Fprintf(w, "%*s+ %d : %s\n", 2*n.depth, "", way, child.label())
		child.print(w, leaves)
	}
}

// longestLabel keeps a switch with thousands of cases from listing them all for each way that is left.
const longestLabel = 100

// label returns the condition of the way to a node.
func (n *node) label() string {
	if n.condition != nil {
		return n.condition.Display
	}
	if n.avoided == nil {
		return "null"
	}
	shown := n.avoided[:min(len(n.avoided), longestLabel)]
	var b strings.Builder
	b.WriteString("!" + strings.Repeat("(", len(shown)-1) + shown[0].Display)
	for _, c := range shown[1:] {
		b.WriteString(" || " + c.Display + ")")
	}
	if len(shown) < len(n.avoided) {
		fmt.Fprintf(&b, " and %d more", len(n.avoided)-len(shown))
	}
	return b.String()
}

func (o outcome) describe() string {
	switch o.state {
	case open, dontKnow, skipped, unsat:
		return o.state.String()
	case ok, errored, aborted, buggy, diverged, decided:
	}
	text := fmt.Sprintf("%v[complete path:%t] . %v", o.state, !o.incomplete, o.values)
	if o.state == errored || o.state == aborted {
		text += " . " + o.cause
	}
	return usertext.Printable(text)
}
