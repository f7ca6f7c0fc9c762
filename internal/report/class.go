// Package report holds what a run found out about each class, and prints it.
//
// The pipeline fills in one [Class] for each target. It is plain data, so that
// every view of a run reads the same record. [Summary] is the view for a
// terminal: one line for a class, then one for each thing that its user should
// know, such as a [Gap] between what was searched and what the class can do.
//
// Names and reasons come from class files and from the subject's exceptions,
// so all text passes through [Printable] on its way out.
package report

import (
	"cmp"
	"slices"
	"time"
)

// A Class is the outcome of generating tests for one class.
type Class struct {
	Name      string // dotted
	Method    string // if set, the only name tested: Branches and Instructions are those that it can reach
	File      string // the test file; "" if none was written
	Displaced string // a person's file that has the name File would have had
	Skipped   string // why the class was not searched
	Err       error  // why the class failed

	Tests                             int
	Branches, BranchesCovered         int
	Instructions, InstructionsCovered int
	Time                              time.Duration
	Stop                              string // why the search stopped, such as "the time budget is spent"
	Paths                             int64  // paths that ran to their end
	Explored                          int64  // states that a strategy was given, or inputs that auto ran
	TargetPaths                       PathCounts

	Replays       int   // tests whose outcome on the JVM was compared with the interpreter's
	Disagreements int   // replays in which the JVM and the interpreter differed
	Unexpected    int   // tests that show an unexpected exception
	Bugs          []Bug // the most telling first
	Undecided     int   // solver queries left unknown
	NoSolver      bool  // the run had no external solver
	Gaps          []Gap
	FallbackCalls []Tally // the methods that the search left to the JVM

	Verdicts []Verdict // one for each method; nil unless the class was verified

	Timeline []Sample // when the search covered more branches, if the run asked for it
}

// A Sample is a moment in a search, and the number of branches that it had covered by then.
type Sample struct {
	Seconds  float64 `json:"seconds"`
	Steps    int64   `json:"steps"`
	Branches int     `json:"branches"`
}

// A Tally is how often something happened.
type Tally struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// MostFrequentFirst lists counts. The list is never nil.
func MostFrequentFirst(counts map[string]int64) []Tally {
	list := make([]Tally, 0, len(counts))
	for name, count := range counts {
		list = append(list, Tally{name, count})
	}
	slices.SortFunc(list, func(a, b Tally) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return list
}

// A Gap counts the times that one cause kept Clew from part of a class.
type Gap struct {
	Kind   GapKind
	Reason string
	Where  string // the method; "" if the gap is not in one
	Count  int
}

// A GapKind is a family of causes.
type GapKind int

// The kinds of [Gap], with what a user most needs to know first.
const (
	LeftOut     GapKind = iota // the guard or a time limit stopped a replay
	Untestable                 // a test cannot call the method
	Unsupported                // the interpreter could not go on
	Undecided                  // no solver could decide a branch
	Bound                      // a path reached a limit on depth, steps or size
)

// String gives the label that the summary prints.
func (k GapKind) String() string {
	switch k {
	case LeftOut:
		return "left out"
	case Unsupported:
		return "unsupported"
	case Bound:
		return "cut short"
	case Undecided:
		return "undecided"
	case Untestable:
		return "not tested"
	}
	return "gap"
}
