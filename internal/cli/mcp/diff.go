package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"clew/internal/pipeline"
	"clew/internal/report"
)

func diffTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "diff", Title: "Compare behaviour",
		Description: "Say whether the working tree behaves differently from a Git revision, and on which input. It needs no tests. Each method that the " +
			"change can reach ends as differs, with an input and both outcomes; as same, which is a proof; or as bounded, which is neither. " +
			"It builds what it needs outside the project, and writes nothing to it.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true},
	}
}

type diffArguments struct {
	Revision string `json:"revision,omitempty" jsonschema:"The old version, such as HEAD~1, or origin/main... for where this branch left that. Default: HEAD."`
	selection
}

func (a diffArguments) apply(opts *pipeline.Options) error {
	if strings.HasPrefix(a.Revision, "-") || strings.ContainsFunc(a.Revision, unicode.IsControl) {
		return fmt.Errorf("%q is not a revision\n  name a branch, a tag or a commit, such as HEAD or origin/main", clip(a.Revision, maxWidth))
	}
	opts.Comparison.Revision = a.Revision
	readOnly(opts)
	return a.selection.apply(opts)
}

type diffAnswer struct {
	answer
	Differs     int          `json:"differs" jsonschema:"How many methods have this verdict."`
	Same        int          `json:"same"`
	Bounded     int          `json:"bounded"`
	Differences []difference `json:"differences,omitempty" jsonschema:"One example for each cause."`
	Undecided   []undecided  `json:"undecided,omitempty" jsonschema:"The bounded methods, with why they have no proof."`
	Added       []string     `json:"added,omitempty" jsonschema:"Classes and methods that only the new version has."`
	Removed     []string     `json:"removed,omitempty"`
}

type difference struct {
	Method   string   `json:"method"`
	At       string   `json:"at,omitempty" jsonschema:"The edit that causes it, as file:line."`
	Input    []string `json:"input" jsonschema:"Lines of Java that show it."`
	Observed string   `json:"observed" jsonschema:"What differs."`
	Old      string   `json:"old"`
	New      string   `json:"new"`
	Also     []string `json:"also,omitempty" jsonschema:"Other methods that differ for this cause."`
}

func (s *Server) diff(ctx context.Context, opts pipeline.Options) (*diffAnswer, error) {
	switch c := &opts.Comparison; {
	case opts.Classpath == "":
		c.Revision = cmp.Or(c.Revision, "HEAD")
	case s.OldClasspath == "":
		return nil, errors.New("this server was started with --classpath, so it has no build for a revision\n  ask the user to add --old, or to leave out --classpath")
	case c.Revision != "":
		return nil, errors.New("this server was started with --old, and compares with that\n  leave out the revision")
	default:
		c.OldClasspath = s.OldClasspath
	}
	d, err := s.Diff(ctx, opts)
	if err != nil {
		return nil, err
	}
	differing, bounded := d.With(report.Differs), d.With(report.Bounded)
	a := &diffAnswer{Differs: len(differing), Same: len(d.With(report.Same)), Bounded: len(bounded)}
	for _, found := range first(&a.answer, "differences", d.Differences, maxExamples) {
		var also []string
		for _, m := range differing {
			if m.Difference == found && m.Method != found.Method {
				also = append(also, m.Method)
			}
		}
		old, current := clipApart(found.Old, found.New)
		a.Differences = append(a.Differences, difference{found.Method, placeOf(found.Place), statements(found.Input), clip(found.Observed, maxWidth), old, current, few(also)})
	}
	for _, m := range first(&a.answer, "bounded methods", bounded, maxEntries/2) {
		reasons := few(m.Reasons)
		if m.ChangedBranches > 0 {
			reasons = append(reasons, fmt.Sprintf("%d/%d changed branches run on both sides", m.RunOnBoth, m.ChangedBranches))
		}
		a.Undecided = append(a.Undecided, undecided{m.Method, reasons})
	}
	a.Added, a.Removed = first(&a.answer, "added", d.Added, maxEntries), first(&a.answer, "removed", d.Removed, maxEntries)

	a.Summary = d.Headline()
	switch {
	case a.Differs > 0:
		a.Next = "Check that each difference is meant. If one is not, mend the code and call again. If all are, compile, and call write_tests for those classes with accept set to true."
	case a.Bounded > 0:
		a.Next = "No difference was found, but the bounded methods have no proof. Read their changes yourself; if time is among their reasons, call again with more seconds."
	case len(d.Added)+len(d.Removed) > 0:
		a.Next = "What both versions have behaves the same. Check the callers of what is removed, and call write_tests for what is added."
	default:
		a.Next = "Nothing: the behaviour is the same."
	}
	return a, nil
}

// clipApart shortens two texts, and keeps the place where they first differ.
func clipApart(a, b string) (string, string) {
	x, y, same := []rune(a), []rune(b), 0
	for same < min(len(x), len(y)) && x[same] == y[same] {
		same++
	}
	if from := same - maxWidth/2; from > 0 && max(len(x), len(y)) > maxWidth {
		a, b = "..."+string(x[from:]), "..."+string(y[from:])
	}
	return clip(a, maxWidth), clip(b, maxWidth)
}
