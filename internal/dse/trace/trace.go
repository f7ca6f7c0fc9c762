// Package trace is DSE's protocol: the values that an executor is given, and the trace that it prints.
//
// There are two executors. A [Command] starts any program and reads its output, which it does not trust: the limits
// in parse.go bound what one run can cost. An [Interpreter] runs a Java program in this process, and spells its
// decisions in SMT-LIB (spell.go). "clew exec" prints those traces, and "clew dse" takes them as they are.
package trace

import (
	"context"
	"fmt"
	"strings"

	"clew/internal/logic/smt"
	"clew/internal/logic/term"
)

// An Executor runs a program on given values. It belongs to one goroutine.
type Executor interface {
	// CommandLine returns the run's command as DSE prints it.
	CommandLine(values Valuation) string
	// Run returns an error, for the user, if the run gave no trace.
	Run(ctx context.Context, values Valuation) (*Trace, error)
}

// A Trace is what one run did.
type Trace struct {
	Declared  []smt.Variable
	Decisions []Decision
	Ending    Ending
	// Cause goes with Error and Abort.
	Cause string
	// Incomplete lists the reasons why the path may depend on more than its decisions.
	Incomplete []string
}

// An Ending says how a run ended.
type Ending uint8

// The endings.
const (
	OK Ending = iota
	Error
	Abort
)

func (e Ending) String() string { return [...]string{"OK", "ERROR", "ABORT"}[e] }

// A Decision is a point where the run took one of several ways.
type Decision struct {
	Condition *Condition
	Ways, Way int
	// Assumption marks a decision of two ways, of which only way 1 is worth exploring.
	Assumption bool
}

// A Condition held on a way that a run took. It is never changed.
type Condition struct {
	Expr *smt.Expr
	// Display and Variables are those of Expr.
	Display   string
	Variables []smt.Variable
	// Term is set only by an Interpreter, and there not for what holds of any term, such as the limit on a string.
	Term *term.Term
}

func newCondition(e *smt.Expr) *Condition {
	return &Condition{Expr: e, Display: e.Display(), Variables: e.Variables()}
}

// The tags that start the lines of a trace. incompleteTag is Clew's own, which DSE takes for the program's output.
const (
	declareTag    = "[DECLARE]"
	decisionTag   = "[DECISION]"
	assumptionTag = "[ASSUMPTION]"
	errorTag      = "[ERROR]"
	abortTag      = "[ABORT]"
	incompleteTag = "[INCOMPLETE]"
	endTag        = "[ENDOFTRACE]"
)

// String returns the trace as an executor prints it.
func (t *Trace) String() string {
	var b strings.Builder
	for _, v := range t.Declared {
		fmt.Fprintln(&b, declareTag, v.Declaration())
	}
	for _, d := range t.Decisions {
		if d.Assumption {
			fmt.Fprintf(&b, "%s (assert %v) // sat=%t\n", assumptionTag, d.Condition.Expr, d.Way == 1)
		} else {
			fmt.Fprintf(&b, "%s (assert %v) // branchCount=%d, branchId=%d\n", decisionTag, d.Condition.Expr, d.Ways, d.Way)
		}
	}
	oneLine := strings.NewReplacer("\n", " ", "\r", " ").Replace
	for _, reason := range t.Incomplete {
		fmt.Fprintln(&b, incompleteTag, oneLine(reason))
	}
	if t.Ending != OK {
		fmt.Fprintf(&b, "[%v] %s\n", t.Ending, oneLine(t.Cause))
	}
	return b.String() + endTag + "\n"
}
