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

// A Class is the outcome of generating tests for one class. Its JSON is in run records, shard results and --json.
type Class struct {
	Name string `json:"class"` // dotted
	// Changes are the earlier tests that no longer hold. Unless they are Accepted, the class was not searched and its files are as they were.
	Changes  []Change `json:"changes,omitempty"`
	Accepted bool     `json:"accepted,omitempty"`

	Module    string `json:"module,omitempty"`    // if the project has several
	Method    string `json:"method,omitempty"`    // if set, all that was tested: Branches and Instructions are those that it can reach
	File      string `json:"file,omitempty"`      // the test file; "" if none was written
	TestClass string `json:"testClass,omitempty"` // its qualified name
	Displaced string `json:"displaced,omitempty"` // a person's file that has the name File would have had
	Skipped   string `json:"skipped,omitempty"`   // why the class was not searched
	Unchanged bool   `json:"unchanged,omitempty"` // all this is from an earlier run
	Err       error  `json:"-"`                   // why the class failed

	// OtherFiles have further tests that count.
	OtherFiles []string `json:"otherFiles,omitempty"`
	// Kept counts those of Tests that were there before the run. It is nil if there was no file.
	Kept *int `json:"kept,omitempty"`
	// Removed are the earlier tests that the guard now stops, and Rejected the new ones that failed the last check.
	Removed  []Dropped `json:"removed,omitempty"`
	Rejected []Dropped `json:"rejected,omitempty"`

	Tests               int           `json:"tests"`
	Branches            int           `json:"branches"`
	BranchesCovered     int           `json:"branchesCovered"`
	Instructions        int           `json:"instructions"`
	InstructionsCovered int           `json:"instructionsCovered"`
	Time                time.Duration `json:"-"`
	Stop                string        `json:"stop,omitempty"` // why the search stopped, such as "the time budget is spent"
	Paths               int64         `json:"-"`              // paths that ran to their end
	Explored            int64         `json:"-"`              // states that a strategy was given, or inputs that auto ran
	TargetPaths         PathCounts    `json:"targetPaths,omitzero"`

	Replays       int     `json:"replays"`       // tests whose outcome on the JVM was compared with the interpreter's
	Disagreements int     `json:"disagreements"` // replays in which the JVM and the interpreter differed
	Faults        int     `json:"faults"`        // runs that met a defect of the interpreter
	Unexpected    int     `json:"-"`             // tests that show an unexpected exception
	Bugs          []Bug   `json:"possibleBugs"`  // the most telling first
	Undecided     int     `json:"-"`             // solver queries left unknown
	NoSolver      bool    `json:"-"`             // the run had no external solver
	Gaps          []Gap   `json:"gaps,omitempty"`
	FallbackCalls []Tally `json:"fallbackCalls"` // the methods that the search left to the JVM

	// Needs are the types that blocked several methods each.
	Needs []Need `json:"needs,omitempty"`
	// BranchesBefore counts those that the team's own tests cover. It is nil if they were not given.
	BranchesBefore *int `json:"branchesBefore,omitempty"`

	Misses []Miss `json:"missedBranches,omitempty"`
	// Source is the path of the class's source within the packages, and Lines are those of it that have code.
	Source string `json:"source,omitempty"`
	Lines  []Line `json:"lines,omitempty"`

	Verdicts []Verdict `json:"verdicts,omitempty"` // one for each method; nil unless the class was verified

	Timeline []Sample `json:"-"` // when the search covered more branches, if the run asked for it
	Stats    *Stats   `json:"stats,omitempty"`
}

// Files lists those that hold the class's tests.
func (c Class) Files() []string {
	return slices.DeleteFunc(append([]string{c.File}, c.OtherFiles...), func(file string) bool { return file == "" })
}

// A Miss is a branch that no test takes.
type Miss struct {
	Method string `json:"method"`
	Line   int    `json:"line"` // 0 if the class has no line numbers
	Cause  string `json:"cause"`
	Detail string `json:"detail"`
}

// A Line is a line of source that has code.
type Line struct {
	Number          int  `json:"line"`
	Covered         bool `json:"covered,omitempty"`
	Branches        int  `json:"branches,omitempty"`
	BranchesCovered int  `json:"branchesCovered,omitempty"`
	// Test is one that runs the line. A static initializer's lines have none.
	Test string `json:"test,omitempty"`
}

// A Page is a class with the texts that a report shows. Either may be "".
type Page struct {
	Class      Class  `json:"result"`
	SourceText string `json:"sourceText,omitempty"`
	TestText   string `json:"testText,omitempty"`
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

// String gives the label that the summary prints.
func (k GapKind) String() string {
	switch k {
	case LeftOut:
		return "left out"
	case Unsupported:
		return "unsupported"
	case Fault:
		return "internal error"
	case Bound:
		return "cut short"
	case Undecided:
		return "undecided"
	case Skipped:
		return "skipped"
	case Untestable:
		return "not tested"
	}
	return "gap"
}
