package mcp

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"clew/internal/pipeline"
	"clew/internal/report"
)

func writeTestsTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "write_tests", Title: "Write tests",
		Description: "Write JUnit tests for compiled classes, into the project's test directory. They assert what the code does today, and each has been " +
			"compiled and run. It first runs its earlier tests: it keeps those that pass and adds what they miss, and it reports any that fail as a " +
			"change of behaviour. It never changes a file that a person wrote or edited.",
		// With accept it rewrites or removes its earlier tests.
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true), IdempotentHint: true},
	}
}

type testsArguments struct {
	selection
	freshness
	Accept bool `json:"accept,omitempty" jsonschema:"The change of behaviour is meant: update the earlier tests that now fail, and remove those that cannot be updated."`
}

func (a testsArguments) apply(opts *pipeline.Options) error {
	a.freshness.apply(opts)
	opts.Accept = a.Accept
	defer limitProject(opts)
	return a.selection.apply(opts)
}

type testsAnswer struct {
	answer
	Changes  []report.Change `json:"changes,omitempty" jsonschema:"Earlier tests that no longer hold, with the old and the new outcome of the call."`
	Accepted []report.Change `json:"accepted,omitempty" jsonschema:"Such tests that were updated or removed."`
	Bugs     []possibleBug   `json:"possibleBugs,omitempty" jsonschema:"The likeliest first."`
	Fixed    []report.Fix    `json:"fixedBugs,omitempty" jsonschema:"Possible bugs of earlier runs that no longer show."`
	Failed   []string        `json:"failed,omitempty" jsonschema:"Classes that could not be tested, with the cause."`
	Classes  []testedClass   `json:"classes,omitempty" jsonschema:"Those with new tests first, and then those with the most branches left."`
}

type possibleBug struct {
	Exception string `json:"exception"`
	Rule      string `json:"rule,omitempty" jsonschema:"What is broken, if no exception says it. Its test is disabled."`
	Message   string `json:"message,omitempty"`
	Call      string `json:"call,omitempty" jsonschema:"The statements that bring it about."`
	Key       string `json:"key,omitempty" jsonschema:"Names it under [accepted] in clew.toml."`
	At        string `json:"at,omitempty" jsonschema:"file:line"`
	Test      string `json:"test" jsonschema:"The test that shows it."`
	// NullArgument marks what is seldom a bug.
	NullArgument bool `json:"nullArgument,omitempty" jsonschema:"It takes a null argument."`
}

type testedClass struct {
	Class    string   `json:"class"`
	File     string   `json:"file,omitempty" jsonschema:"The file of its tests."`
	Tests    int      `json:"tests"`
	NewTests int      `json:"newTests"`
	Coverage string   `json:"coverage"`
	Missed   []string `json:"missed,omitempty" jsonschema:"Branches that no test takes, each as file:line and the reason."`
	Notes    []string `json:"notes,omitempty"`

	branchesLeft int
}

func (s *Server) writeTests(ctx context.Context, opts pipeline.Options) (*testsAnswer, error) {
	a, added := new(testsAnswer), 0
	classes, err := s.classes(ctx, opts, &a.answer)
	if err != nil {
		return nil, err
	}
	var total report.Total
	var findings report.Findings
	for _, c := range classes {
		total.Add(c)
		a.Fixed = append(a.Fixed, c.Fixed...)
		if c.HasChanged() {
			a.Changes = append(a.Changes, c.Changes...)
		} else if !c.Unchanged {
			a.Accepted = append(a.Accepted, c.Changes...)
		}
		if c.Err != nil || c.HasChanged() || c.Skipped != "" && len(classes) > 1 {
			continue
		}
		a.Classes, added = append(a.Classes, describeClass(c)), added+newTests(c)
		findings.Add(c)
	}
	open, _ := findings.Ranked()
	for _, f := range open {
		a.Bugs = append(a.Bugs, possibleBug{
			Exception: f.Exception, Rule: f.Rule, Message: f.Message, Call: clip(strings.Join(f.Call, "; "), 2*maxWidth), Key: f.Key, NullArgument: f.NullArgument,
			At: placeOf(report.Source{Path: f.File, Line: f.Line}), Test: strings.TrimPrefix(path.Ext("."+f.TestClass), ".") + "." + f.Test,
		})
	}
	failed, unreached := unfinished(classes)
	slices.SortStableFunc(a.Classes, func(x, y testedClass) int {
		return cmp.Or(falseFirst(x.NewTests == 0, y.NewTests == 0), y.branchesLeft-x.branchesLeft)
	})

	a.Summary = fmt.Sprintf("%s; %s in all, which cover %s", report.Count(added, "new test"), report.Count(total.Tests, "test"), total.Class().Coverage())
	if total.Changed > 0 {
		a.Summary = fmt.Sprintf("the behaviour of %d of the classes has changed; %s", total.Changed, report.Count(added, "new test"))
	}
	if len(a.Accepted) > 0 {
		a.Summary = report.Count(len(a.Accepted), "change") + " accepted; " + a.Summary
	}
	if left := len(failed) + unreached; left > 0 {
		a.Summary += fmt.Sprintf("; %d of the classes not done", left)
	}
	switch {
	case total.Changed > 0:
		a.Next = "Earlier tests fail, and their files are as they were. If the changes are not meant, mend the code and compile. If they are, call again with accept set to true."
	case len(failed) > 0:
		a.Next = `Remove the causes under "failed", and call again.`
	case unreached > 0:
		a.Next = fmt.Sprintf("The time ran out before %d of the classes. Call again with the same arguments to go on with them.", unreached)
	case total.Incomplete > 0:
		a.Next = "Some searches are incomplete. Do as their notes say; the same call searches them again."
	case len(a.Bugs) > 0 && !a.Bugs[0].NullArgument:
		a.Next = "Look at the possible bugs. If one is real, mend the code, compile, and call again with accept set to true."
	case total.BranchesCovered < total.Branches:
		a.Next = "For a missed branch that matters, call reach_line with a line inside it, or write that test yourself. The tests assert what the code does, so check that it is what you mean."
	case added+len(a.Accepted) > 0:
		a.Next = "Read the tests, and commit them. They assert what the code does, so check that it is what you mean."
	default:
		a.Next = "Nothing is left to add."
	}
	a.Changes = first(&a.answer, "changes", a.Changes, maxEntries)
	a.Accepted = first(&a.answer, "accepted changes", a.Accepted, maxEntries)
	a.Bugs = first(&a.answer, "possible bugs", a.Bugs, maxEntries/2)
	a.Fixed = first(&a.answer, "fixed bugs", a.Fixed, maxEntries/2)
	a.Failed = first(&a.answer, "classes that failed", failed, maxDetails)
	a.Classes = first(&a.answer, "classes", a.Classes, maxEntries)
	return a, nil
}

func falseFirst(x, y bool) int {
	switch {
	case x == y:
		return 0
	case y:
		return -1
	}
	return 1
}

func newTests(c report.Class) int {
	if c.Unchanged {
		return 0
	}
	return max(0, c.Tests-*cmp.Or(c.Kept, new(0)))
}

func describeClass(c report.Class) testedClass {
	var missed, notes []string
	for _, miss := range c.Misses {
		missed = append(missed, fmt.Sprintf("%s: %s: %s", report.Source{Path: path.Base(c.Source), Line: miss.Line}, miss.Cause, miss.Detail))
	}
	if c.Skipped != "" {
		notes = append(notes, "skipped: "+c.Skipped)
	}
	if c.Setback != nil {
		notes = append(notes, "incomplete: "+c.Setback.String())
	}
	for _, test := range c.Removed {
		notes = append(notes, "removed: "+test.String())
	}
	for _, need := range c.Needs {
		notes = append(notes, fmt.Sprintf("Clew could not make a %s; name a static method that does under [factories] in clew.toml", strings.ReplaceAll(need.Type, "$", ".")))
	}
	for _, gap := range c.Gaps {
		if gap.Kind <= report.Untestable {
			notes = append(notes, strings.TrimPrefix(gap.Where+": ", ": ")+gap.Kind.String()+": "+gap.Reason)
		}
	}
	return testedClass{
		Class: c.Name, File: c.File, Tests: c.Tests, NewTests: newTests(c), Coverage: strings.TrimSuffix(c.Coverage()+", "+c.Strength(), ", "),
		Missed: few(missed), Notes: few(notes), branchesLeft: c.Branches - c.BranchesCovered,
	}
}
