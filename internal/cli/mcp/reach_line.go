package mcp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"clew/internal/pipeline"
	"clew/internal/project"
	"clew/internal/report"
)

func reachLineTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "reach_line", Title: "Reach a line",
		Description: "Add one JUnit test that runs a line of a compiled source file, into the project's test directory, and return its code. " +
			"If one of Clew's tests runs the line already, return that. Otherwise say why no test can.",
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true},
	}
}

type lineArguments struct {
	File    string  `json:"file" jsonschema:"A source file, such as src/main/java/shop/Cart.java. Its name will do if no other has it."`
	Line    int     `json:"line" jsonschema:"Counted from 1."`
	Seconds float64 `json:"seconds,omitempty" jsonschema:"The longest that the search may take. Default: 10."`
	freshness
}

func (a lineArguments) apply(opts *pipeline.Options) error {
	if a.Line < 1 {
		return fmt.Errorf("line is %d\n  lines count from 1", a.Line)
	}
	a.freshness.apply(opts)
	opts.Targets, opts.Incremental = []string{fmt.Sprintf("%s:%d", a.File, a.Line)}, !a.AssumeCompiled
	if ext := filepath.Ext(a.File); ext == "" || strings.Contains(ext, ":") {
		return fmt.Errorf("%q is not a source file\n  give a path such as src/main/java/shop/Cart.java, and the line apart from it", clip(a.File, maxWidth))
	}
	budget, err := budgetOf(a.Seconds)
	if budget > 0 {
		opts.Budget, opts.Patience = budget, 0
	}
	return errors.Join(err, checkTarget(opts.Targets[0]))
}

type lineAnswer struct {
	answer
	Outcome string          `json:"outcome" jsonschema:"added, already tested, no code, no line numbers, stale classes, unreachable, infeasible, out of budget, not reached, or behaviour changed."`
	Test    string          `json:"test,omitempty" jsonschema:"The name of a test that runs the line."`
	TestAt  string          `json:"testAt,omitempty" jsonschema:"Where that is declared, as file:line."`
	Code    string          `json:"code,omitempty" jsonschema:"Its text, on one line."`
	Nearest []int           `json:"nearest,omitempty" jsonschema:"The nearest lines with code, if this one has none."`
	Changes []report.Change `json:"changes,omitempty" jsonschema:"Earlier tests of the class that no longer hold."`
}

// maxCodeWidth is the characters of a test that an answer shows.
const maxCodeWidth = 2000

func (s *Server) reachLine(ctx context.Context, opts pipeline.Options) (*lineAnswer, error) {
	a := new(lineAnswer)
	classes, err := s.classes(ctx, opts, &a.answer)
	if err != nil {
		return nil, err
	}
	if len(classes) == 0 {
		return nil, errors.New("no class has the line " + opts.Targets[0])
	}
	c, r := classes[0], classes[0].Reach
	switch {
	case c.Err != nil && (r == nil || r.Test == ""):
		return nil, c.Err
	case c.Err != nil: // The test is written, but not formatted.
		a.Error = clip(c.Err.Error(), maxErrorWidth)
	case c.HasChanged():
		a.Outcome, a.Changes = "behaviour changed", first(&a.answer, "changes", c.Changes, maxEntries)
		a.Summary = "no test was added, since earlier tests of " + c.Name + " fail"
		a.Next = "If the changes are not meant, mend the code and compile. If they are, call write_tests for the class with accept set to true. Then call again."
		return a, nil
	case r == nil:
		return nil, fmt.Errorf("cannot test %s: %s", c.Name, c.Skipped)
	}
	a.Outcome, a.Test, a.TestAt, a.Nearest, a.Next = string(r.Outcome), r.Test, placeOf(r.TestSource), r.Nearest, afterLine(r.Outcome)
	a.Summary = fmt.Sprintf("%s: %s: %s", r.Source, r.Outcome, clip(r.Reason, 2*maxWidth))
	if r.Test != "" {
		a.Summary = fmt.Sprintf("%s: %s: %s runs this line", r.Source, r.Outcome, r.Test)
		for _, test := range project.ReadTests(r.TestSource.Path).Tests {
			if test.Name == r.Test {
				a.Code = clip(test.Source(), maxCodeWidth)
			}
		}
	}
	return a, nil
}

func afterLine(outcome report.Outcome) string {
	switch outcome {
	case report.Added:
		return "The test passes. It asserts what the code does, so check that it is what you mean."
	case report.AlreadyTested:
		return "Nothing was written: that test runs the line already."
	case report.NoCode:
		return `Call again with one of the lines under "nearest".`
	case report.NoLineNumbers:
		return "Compile with line numbers (javac -g), and call again."
	case report.Stale:
		return "Compile the project, and call again; " + ifUpToDate + "."
	case report.Unreachable, report.Infeasible:
		return "A longer search will not help. See whether the line is dead code, or its condition is wrong."
	case report.OutOfBudget:
		return "Call again with more seconds, or write this test yourself."
	case report.NotReached:
	}
	return "Remove the obstacle that the summary names, or write this test yourself."
}
