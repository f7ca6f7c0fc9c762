// Package report holds what a run found out about each class, and prints it.
//
// The pipeline fills in one [Class] for each target. It is plain data, so that
// every view of a run reads the same record. [Summary] is the view for a
// terminal: one line for a class, then one for each thing that its user should
// know, such as a [Gap] between what was searched and what the class can do.
//
// Names and reasons come from class files and from the subject's exceptions,
// so all text passes through [usertext.Printable] on its way out.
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

	// Reach is the answer if the target was a line. Verdicts take its place if any method of a verification leads there.
	Reach *Reach `json:"reach,omitempty"`

	Module    string `json:"module,omitempty"`    // if the project has several
	Method    string `json:"method,omitempty"`    // the methods that were selected, if any: Branches and Instructions count only what they can reach
	File      string `json:"file,omitempty"`      // the test file; "" if none was written
	TestClass string `json:"testClass,omitempty"` // its qualified name
	Displaced string `json:"displaced,omitempty"` // a person's file that has the name File would have had
	Skipped   string `json:"skipped,omitempty"`   // why the class was not searched
	Unchanged bool   `json:"unchanged,omitempty"` // the class was skipped, and these figures are from an earlier run
	Err       error  `json:"-"`                   // why the class failed
	// Setback, if set, is why the next run searches the class again.
	Setback *Setback `json:"incomplete,omitempty"`

	// OtherFiles hold further tests of the class, which count toward its figures.
	OtherFiles []string `json:"otherFiles,omitempty"`
	// Kept counts the tests that were there before the run. It is nil if there was no file.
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

	// Mutants is 0 if none was tried. Survivors are in the order of their lines.
	Mutants       int        `json:"mutants"`
	MutantsKilled int        `json:"mutantsKilled"`
	Survivors     []Survivor `json:"survivingMutants,omitempty"`
	// MutantsUntried counts further ones, for which the budget was too short.
	MutantsUntried int `json:"mutantsUntried,omitempty"`
	// TestsThatCheckNothing assert only that their code does not throw, or that something is not null.
	TestsThatCheckNothing int `json:"testsThatCheckNothing"`

	Replays       int         `json:"replays"`       // tests whose outcome on the JVM was compared with the interpreter's
	Disagreements int         `json:"disagreements"` // replays in which the JVM and the interpreter differed
	Faults        int         `json:"faults"`        // runs that met a defect of the interpreter
	Unexpected    int         `json:"-"`             // tests that show an unexpected exception
	Bugs          []Bug       `json:"possibleBugs"`  // the most telling first
	Undecided     int         `json:"-"`             // solver queries left unknown
	NoSolver      bool        `json:"-"`             // the run had no external solver
	Gaps          []Gap       `json:"gaps,omitempty"`
	FallbackCalls []Frequency `json:"fallbackCalls"` // the methods that the search left to the JVM

	// AcceptedBugs are those that clew.toml names, and Fixed those of earlier runs that no longer show.
	AcceptedBugs []Bug `json:"acceptedBugs,omitempty"`
	Fixed        []Fix `json:"fixedBugs,omitempty"`
	// SourcePath is as in a [Source]. Only a class with bugs has it.
	SourcePath string `json:"sourcePath,omitempty"`

	// Needs are the types that blocked methods.
	Needs []Need `json:"needs,omitempty"`
	// BranchesBefore counts the branches that the team's own tests cover. It is nil if they were not given.
	BranchesBefore *int `json:"branchesBefore,omitempty"`

	Misses []Miss `json:"missedBranches,omitempty"`
	// Source is the path of the class's source within the packages, and Lines are those of it that have code.
	Source string `json:"source,omitempty"`
	Lines  []Line `json:"lines,omitempty"`

	Verdicts []Verdict `json:"verdicts,omitempty"` // one for each method; nil unless the class was verified

	Timeline []Sample `json:"-"` // when the search covered more branches, if the run asked for it
	Stats    *Stats   `json:"stats,omitempty"`
}

// Files lists the files that hold the class's tests.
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

// A Page is a class with its source and its tests, for the HTML report. Either text may be "".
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

// A Frequency is how often something with a name happened.
type Frequency struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// MostFrequentFirst sorts counts, and equal ones by name. The list is never nil.
func MostFrequentFirst(counts map[string]int64) []Frequency {
	list := make([]Frequency, 0, len(counts))
	for name, count := range counts {
		list = append(list, Frequency{name, count})
	}
	slices.SortFunc(list, func(a, b Frequency) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return list
}
