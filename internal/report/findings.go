package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clew/internal/platform/usertext"
)

// A Finding is a bug among those of a whole run.
type Finding struct {
	Bug
	Accepted bool
	// Class is the subject whose test shows it, and TestClass and ClassPath are as in that [Class].
	Class, TestClass, ClassPath string
}

// Findings are the bugs of a run's classes, each once. Many subjects may fail in one helper.
type Findings struct {
	list  []Finding
	byKey map[string]int
}

// Add returns the class without the bugs that an earlier one has shown.
func (f *Findings) Add(c Class) Class {
	if f.byKey == nil {
		f.byKey = map[string]int{}
	}
	keepNew := func(bugs []Bug, accepted bool) (kept []Bug) {
		for _, b := range bugs {
			found := Finding{b, accepted, c.Name, c.TestClass, c.SourcePath}
			if i, isKnown := f.byKey[b.Key]; !isKnown || b.Key == "" {
				f.byKey[b.Key], f.list, kept = len(f.list), append(f.list, found), append(kept, b)
			} else if CompareBugs(b, f.list[i].Bug) < 0 && accepted == f.list[i].Accepted {
				f.list[i] = found
			}
		}
		return kept
	}
	c.Bugs, c.AcceptedBugs = keepNew(c.Bugs, false), keepNew(c.AcceptedBugs, true)
	return c
}

// Ranked returns the findings that are not accepted and those that are, the likeliest first.
func (f *Findings) Ranked() (open, accepted []Finding) {
	for _, found := range slices.SortedStableFunc(slices.Values(f.list), func(a, b Finding) int { return CompareBugs(a.Bug, b.Bug) }) {
		if found.Accepted {
			accepted = append(accepted, found)
		} else {
			open = append(open, found)
		}
	}
	return open, accepted
}

// finishFindings brings the best findings of many classes together, and says how to accept one.
func (s *Summary) finishFindings() {
	open, accepted := s.Findings.Ranked()
	open = slices.DeleteFunc(open, func(f Finding) bool { return f.Key == "" })
	var lines []string
	if len(open) > 0 && s.total.Classes > 1 {
		lines = append(lines, Count(len(open), "finding")+" in all:")
		for i, f := range open {
			if i == shownBugs && !s.Complete {
				lines = append(lines, fmt.Sprintf("  and %d more, each under its class", len(open)-i))
				break
			}
			lines = append(lines, "  "+f.Title())
			for _, line := range callLines(f.Call, s.Complete) {
				lines = append(lines, "    "+line)
			}
		}
	}
	if len(open) > 0 {
		lines = append(lines, `to accept a finding, add a line "KEY" = "your reason" under [accepted] in clew.toml`)
	}
	if len(accepted) > 0 {
		lines = append(lines, Count(len(accepted), "finding")+" accepted in clew.toml")
	}
	for _, line := range lines {
		s.print(usertext.Printable(line))
	}
}

// findingRules has the rule of SARIF for each kind of finding.
var findingRules = []sarifRule{
	assertionRule,
	{1, "error", "contract", "BrokenContract", "A contract is broken", "An input was seen, on a JVM, to break a rule that needs no specification, such as that equals is symmetric."},
	{2, "error", "loop", "EndlessLoop", "A loop never ends", "An input brings a loop back to a state that it had before."},
	{3, "warning", "crash", "Crash", "A plausible call can crash", "An input was seen to throw, on a JVM, an exception that nobody chose to throw."},
	{4, "warning", "overflow", "Overflow", "A number overflows", "An input makes a number wrap around, which then decides an index, a size or a comparison."},
	{5, "note", "rare-crash", "RareCrash", "An unusual call can crash", "An unusual input was seen to throw, on a JVM, an exception that nobody chose to throw."},
}

func (s SARIF) findingResults(files sourceFiles) (results []object) {
	for _, f := range slices.Concat(s.Findings.Ranked()) {
		method, _, _ := strings.Cut(f.Key, ":")
		method = cmp.Or(method, f.Class+"."+f.Method[strings.LastIndexByte(f.Method, '.')+1:])
		at := files.locate(Verdict{Method: method, Source: Source{Path: f.ClassPath}}, Source{Path: f.Path, Line: f.Line})
		text := strings.Join(append([]string{f.String()}, f.Details(false)...), "\n")
		result := sarifResult(findingRules[f.rank()], text, method, at, cmp.Or(f.Key, f.Exception))
		if f.Key != "" {
			result["partialFingerprints"].(object)["clewKey/v1"] = f.Key
		}
		// If one result has a list of suppressions, all must.
		suppressions := []object{}
		if f.Accepted {
			suppressions = []object{{"kind": "external", "status": "accepted", "justification": cmp.Or(f.Reason, "Accepted in clew.toml.")}}
		}
		result["suppressions"], results = suppressions, append(results, result)
	}
	return results
}
