package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clew/internal/testcase"
)

// A Bug is a finding: an exception that nobody meant, or a rule that the code breaks.
type Bug struct {
	// Kind is the word of a [testcase.FlawKind], and Key is [testcase.Case.FlawKey]. Only the strategy auto gives those.
	Kind string `json:"kind,omitempty"`
	Key  string `json:"key,omitempty"`
	// Either Exception or Rule is "".
	Exception string `json:"exception"`
	Rule      string `json:"rule,omitempty"`
	// Message is the exception's, or says how the rule is broken.
	Message string `json:"message,omitempty"`
	// Class is qualified. It and Method are "" if only the JDK's code ran. File is "" and Line 0 if the class has no debug information.
	Class  string `json:"class,omitempty"`
	Method string `json:"method"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	// Test names the smallest test that shows it, and Call has its statements in short. An accepted bug may have no test.
	Test     string   `json:"test"`
	Disabled bool     `json:"disabled,omitempty"`
	Call     []string `json:"call,omitempty"`
	// NullArgument says that it is a NullPointerException with no Kind, and that every test of it passes null.
	NullArgument bool `json:"nullArgument"`
	// Also lists the other ways in which its cause shows in the method.
	Also []Symptom `json:"also,omitempty"`
	// Reason is the one for which it is accepted, if it is.
	Reason string `json:"reason,omitempty"`
	// Path is that of File, as in a [Source].
	Path string `json:"path,omitempty"`
}

// A Symptom is a further line or a further key of a [Bug].
type Symptom struct {
	Key  string `json:"key"`
	Line int    `json:"line"`
}

// A Fix is a test of an earlier run whose possible bug no longer shows.
type Fix struct {
	Key  string `json:"key"`
	Test string `json:"test"`
	How  string `json:"how"`
}

// The ways in which a test shows a [Fix].
const (
	Passes   = "passes"
	Enabled  = "enabled"
	Outdated = "outdated"
	Gone     = "gone"
	Meant    = "meant"
)

func (f Fix) String() string {
	return f.Key + ": " + f.Test + " " + map[string]string{
		Passes: "would now pass, but stays disabled", Enabled: "passes, and is now enabled", Outdated: "now fails for another reason",
		Gone: "no longer gets that exception", Meant: "gets an exception that is now deliberate or documented",
	}[f.How]
}

// Title says what goes wrong, and where.
func (b Bug) Title() string {
	text := cmp.Or(b.Rule, b.Exception[strings.LastIndexAny(b.Exception, ".$")+1:])
	if b.Method != "" {
		text += " in " + b.Method
	}
	if b.File != "" && b.Line > 0 {
		text += fmt.Sprintf(" (%s:%d)", b.File, b.Line)
	}
	if b.Rule != "" && b.Message != "" {
		text += ": " + b.Message
	}
	return text
}

func (b Bug) String() string {
	switch {
	case b.Test == "":
		return b.Title()
	case b.Disabled:
		return b.Title() + ", see " + b.Test + " (disabled)"
	}
	return b.Title() + ", see " + b.Test
}

// Details returns the lines that let a reader judge the bug, and accept it.
func (b Bug) Details(complete bool) (lines []string) {
	if b.Key == "" {
		return nil
	}
	lines = callLines(b.Call, complete)
	if b.Rule == "" && b.Message != "" {
		lines = append(lines, "says: "+b.Message)
	}
	var others []string
	for _, s := range b.Also {
		other := fmt.Sprint("line ", s.Line)
		if _, rule, _ := strings.Cut(s.Key, ":"); s.Key != b.Key {
			other = strings.TrimSuffix(rule+" at "+other, " at line 0")
		}
		others = append(others, other)
	}
	if others != nil {
		lines = append(lines, "also: "+strings.Join(others, ", "))
	}
	return append(lines, "key:  "+b.Key)
}

// callLines fills lines with statements. Of a long call it keeps the start and the end.
func callLines(statements []string, complete bool) (lines []string) {
	const width, most = 110, 3
	for _, s := range statements {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(s) < width {
			lines[last] += " " + s + ";"
		} else {
			lines = append(lines, s+";")
		}
	}
	if len(lines) > most && !complete {
		lines = []string{lines[0] + " ...", lines[len(lines)-2], lines[len(lines)-1]}
	}
	label := "call: "
	for i, line := range abridge(lines, complete) {
		lines[i], label = label+line, "      "
	}
	return lines
}

// CompareBugs puts the likelier bug first.
func CompareBugs(a, b Bug) int { return a.rank() - b.rank() }

func (b Bug) rank() int {
	kind, isKnown := testcase.ParseFlawKind(b.Kind)
	switch {
	case isKnown:
	case b.Exception == "java.lang.AssertionError":
		kind = testcase.FailedAssertion
	case b.NullArgument:
		kind = testcase.RareCrash
	default:
		kind = testcase.Crash
	}
	return int(kind)
}

// AcceptBugs sorts the class's bugs into those that have one of some keys, each with a reason or "", and the others.
func (c *Class) AcceptBugs(reasons map[string]string) {
	all := slices.Concat(c.Bugs, c.AcceptedBugs)
	slices.SortStableFunc(all, func(a, b Bug) int { return cmp.Or(CompareBugs(a, b), cmp.Compare(a.File, b.File), a.Line-b.Line) })
	c.Bugs, c.AcceptedBugs = nil, nil
	for _, b := range all {
		list := &c.Bugs
		b.Reason = ""
		for _, s := range append(slices.Clip(b.Also), Symptom{Key: b.Key}) {
			if reason, isAccepted := reasons[s.Key]; isAccepted {
				list, b.Reason = &c.AcceptedBugs, reason
			}
		}
		*list = append(*list, b)
	}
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
		for _, detail := range bug.Details(complete) {
			lines = append(lines, "  "+detail)
		}
	}
	return lines
}
