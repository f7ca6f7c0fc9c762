package report

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Diff is what a comparison of two versions found out.
type Diff struct {
	// Old and New name the versions for a reader.
	Old, New string
	// Methods are those that the change can reach.
	Methods     []MethodDiff
	Differences []*Difference
	// Added and Removed have the qualified names of the classes and the methods that only one version has.
	Added, Removed []string
	// Tests are the files that were written.
	Tests []string
	Time  time.Duration
}

// The verdicts of a comparison, besides [Bounded].
const (
	Differs = "differs"
	Same    = "same"
)

// A MethodDiff is the verdict on one method that both versions have.
type MethodDiff struct {
	Class   string `json:"class"`
	Method  string `json:"method"` // qualified, as in a [Verdict]
	Place   Source `json:"source"` // where the new version begins
	Verdict string `json:"verdict"`
	// Reasons says why a bounded method has no proof.
	Reasons []string `json:"reasons,omitempty"`
	// ChangedBranches counts those that the method can reach, and RunOnBoth those of them that ran in both versions.
	ChangedBranches int `json:"changedBranches"`
	RunOnBoth       int `json:"runOnBoth"`
	// Difference is one of the Diff's if the method differs. Methods that differ for one cause share it.
	Difference *Difference `json:"-"`
}

// A Difference is an input on which the versions were seen to differ, each on a JVM.
type Difference struct {
	Method string   `json:"method"` // qualified; the one that the input calls
	Place  Source   `json:"source"` // of the edit that causes it
	Input  []string `json:"input"`  // lines of Java
	// Observed is what differs, such as "the result" or "cart.size()". Old and New are its two outcomes.
	Observed string `json:"observed"`
	Old      string `json:"old"`
	New      string `json:"new"`
}

// With returns the methods that have a verdict.
func (d *Diff) With(verdict string) []MethodDiff {
	return slices.DeleteFunc(slices.Clone(d.Methods), func(m MethodDiff) bool { return m.Verdict != verdict })
}

// sharing returns the other methods for which a difference stands.
func (d *Diff) sharing(difference *Difference) (methods []string) {
	for _, m := range d.Methods {
		if m.Difference == difference && m.Method != difference.Method {
			methods = append(methods, m.Method)
		}
	}
	return methods
}

// Headline sums up a comparison that has completed.
func (d *Diff) Headline() string {
	if len(d.Methods)+len(d.Added)+len(d.Removed) == 0 {
		return "nothing has changed: the two versions run the same code"
	}
	differing, verb := len(d.With(Differs)), "differ"
	if differing == 1 {
		verb = Differs
	}
	line := fmt.Sprintf("%s %s, %d %s, %d %s", Count(differing, "method"), verb, len(d.With(Same)), Same, len(d.With(Bounded)), Bounded)
	if len(d.Added) > 0 {
		line += fmt.Sprintf(", %d added", len(d.Added))
	}
	if len(d.Removed) > 0 {
		line += fmt.Sprintf(", %d removed", len(d.Removed))
	}
	return line
}

// limits says how far the search of a bounded method came.
func (m MethodDiff) limits(complete bool) string {
	parts := abridgeBounds(m.Reasons, complete)
	if m.ChangedBranches > 0 {
		parts = append(parts, fmt.Sprintf("%d/%d changed branches run on both sides", m.RunOnBoth, m.ChangedBranches))
	}
	return strings.Join(parts, "; ")
}

// outcomes returns the lines that set the two outcomes side by side. Of long ones, it keeps the place where they part.
func (d *Difference) outcomes(complete bool) []string {
	const context = maxInputWidth / 4
	before, after, alike := []rune(d.Old), []rune(d.New), 0
	for alike < min(len(before), len(after)) && before[alike] == after[alike] {
		alike++
	}
	cut := func(outcome []rune) string {
		if complete || alike < 3*context {
			return string(outcome)
		}
		return "... " + string(outcome[alike-context:])
	}
	return append([]string{d.Observed + ":"}, abridge([]string{"  old: " + cut(before), "  new: " + cut(after)}, complete)...)
}

// DiffVersion is the format of [Diff.JSON].
const DiffVersion = 1

// JSON returns the comparison as one object, in which a method names its difference by index. The failure, if any, is the run's.
func (d *Diff) JSON(failure error) ([]byte, error) {
	type method struct {
		MethodDiff
		Index *int `json:"difference,omitempty"`
	}
	methods := make([]method, len(d.Methods))
	for i, m := range d.Methods {
		methods[i].MethodDiff = m
		if index := slices.Index(d.Differences, m.Difference); index >= 0 {
			methods[i].Index = &index
		}
	}
	whole := struct {
		FormatVersion int           `json:"formatVersion"`
		Old           string        `json:"old"`
		New           string        `json:"new"`
		Methods       []method      `json:"methods"`
		Differences   []*Difference `json:"differences"`
		Added         []string      `json:"added"`
		Removed       []string      `json:"removed"`
		Tests         []string      `json:"tests"`
		Seconds       float64       `json:"seconds"`
		Error         string        `json:"error,omitempty"`
	}{
		FormatVersion: DiffVersion, Old: d.Old, New: d.New, Methods: methods, Differences: notNil(d.Differences),
		Added: notNil(d.Added), Removed: notNil(d.Removed), Tests: notNil(d.Tests), Seconds: d.Time.Round(time.Millisecond).Seconds(),
	}
	if failure != nil {
		whole.Error = failure.Error()
	}
	return Encode(whole, "  ")
}

func notNil[T any](list []T) []T { return append([]T{}, list...) }
