package mcp

import (
	"context"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"clew/internal/pipeline"
	"clew/internal/report"
)

func verifyTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "verify", Title: "Verify",
		Description: "Find inputs on which compiled methods fail an assertion or throw an unexpected exception, or prove that there are none. " +
			"Each method ends as violated, with the input; as verified; or as bounded, which is neither. A target may also be a line, as in " +
			"Cart.java:42, for the methods that reach it. It writes no file.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true},
	}
}

type verifyArguments struct {
	selection
	freshness
}

func (a verifyArguments) apply(opts *pipeline.Options) error {
	a.freshness.apply(opts)
	readOnly(opts)
	defer limitProject(opts)
	return a.selection.apply(opts)
}

// readOnly makes the options those of "clew verify", with no directory to write to.
func readOnly(opts *pipeline.Options) {
	opts.Output, opts.Incremental, opts.Verification = "", false, pipeline.Verification{On: true, DeepenArrays: true}
}

type verifyAnswer struct {
	answer
	Violated   int         `json:"violated" jsonschema:"How many methods have this verdict."`
	Verified   int         `json:"verified"`
	Bounded    int         `json:"bounded"`
	Violations []violation `json:"violations,omitempty" jsonschema:"The first of each method, and then the others."`
	Undecided  []undecided `json:"undecided,omitempty" jsonschema:"The bounded methods, with why they have no proof."`
	Failed     []string    `json:"failed,omitempty" jsonschema:"Classes that could not be verified, with the cause."`
}

type violation struct {
	Method    string   `json:"method"`
	Exception string   `json:"exception"`
	At        string   `json:"at,omitempty" jsonschema:"Where it is thrown, as file:line."`
	Input     []string `json:"input" jsonschema:"Lines of Java that bring it about."`
}

func (s *Server) verify(ctx context.Context, opts pipeline.Options) (*verifyAnswer, error) {
	a := new(verifyAnswer)
	classes, err := s.classes(ctx, opts, &a.answer)
	if err != nil {
		return nil, err
	}
	var verdicts []report.Verdict
	var further []violation
	for _, c := range classes {
		verdicts = append(verdicts, c.Verdicts...)
		if r := c.Reach; r != nil {
			opts.Log.Warn(fmt.Sprintf("%s: %s: %s", r.Source, r.Outcome, r.Reason))
		}
	}
	for _, verdict := range verdicts {
		for i, v := range verdict.Violations {
			list := &further
			if i == 0 {
				list = &a.Violations
			}
			*list = append(*list, violation{verdict.Method, v.Exception, placeOf(v.Source), statements(v.Input)})
		}
		if verdict.Word() == report.Bounded {
			a.Undecided = append(a.Undecided, undecided{verdict.Method, few(verdict.Bounds)})
		}
	}
	counts := report.CountVerdicts(verdicts)
	failed, unreached := unfinished(classes)
	a.Violated, a.Verified, a.Bounded = counts[report.Violated], counts[report.Verified], counts[report.Bounded]

	a.Summary = fmt.Sprintf("%s: %d violated, %d verified, %d bounded", report.Count(len(verdicts), "method"), a.Violated, a.Verified, a.Bounded)
	if len(failed)+unreached > 0 {
		a.Summary += fmt.Sprintf("; %d of the classes not checked", len(failed)+unreached)
	}
	switch {
	case a.Violated > 0:
		a.Next = "Each input fails on a JVM. Mend the code, or have it reject the input on purpose. Then compile, and call again."
	case len(failed) > 0:
		a.Next = `Remove the causes under "failed", and call again.`
	case unreached > 0:
		a.Next = "The time ran out. Call again with more seconds or fewer targets."
	case a.Bounded > 0:
		a.Next = "No failing input was found, but the bounded methods have no proof. If time is among their reasons, call again with more seconds."
	case a.Verified > 0:
		a.Next = "Nothing: no input makes these methods fail."
	default:
		a.Next = "Nothing was checked. Name a class, or a line, with a method that a test can call."
	}
	a.Violations = first(&a.answer, "violations", append(a.Violations, further...), maxExamples)
	a.Undecided = first(&a.answer, "bounded methods", a.Undecided, maxEntries/2)
	a.Failed = first(&a.answer, "classes that failed", failed, maxDetails)
	return a, nil
}
