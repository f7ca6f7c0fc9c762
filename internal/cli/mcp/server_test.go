package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"clew/internal/pipeline"
	"clew/internal/report"
)

// The script mcp.txtar runs the real pipeline, for a client that is not Go's. These tests put a function in its place.

// connect serves a client until the test ends. The function that it returns calls a tool, and gives the text of the result.
func connect(t *testing.T, s *Server) func(tool string) (text string, isError bool) {
	t.Helper()
	s.Options.Log = slog.New(slog.DiscardHandler)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- s.Serve(context.Background(), serverIn, serverOut) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(session.Close(), <-ended); err != nil {
			t.Error(err)
		}
	})
	return func(tool string) (string, bool) {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool})
		if err != nil {
			t.Fatal(err)
		}
		return result.Content[0].(*sdk.TextContent).Text, result.IsError
	}
}

func TestAnswersStayShortForALargeProject(t *testing.T) {
	const size = 500
	long := strings.Repeat("word ", 2000)
	var texts []string
	for i := range 50 {
		texts = append(texts, fmt.Sprint(i, long))
	}
	call := connect(t, &Server{
		Run: func(_ context.Context, opts pipeline.Options) error {
			for i := range size {
				opts.Log.Warn(long)
				c := report.Class{Name: fmt.Sprint("shop.C", i), Tests: 9, Branches: 100, Bugs: make([]report.Bug, 9)}
				for _, text := range texts {
					c.Misses, c.Gaps = append(c.Misses, report.Miss{Detail: text}), append(c.Gaps, report.Gap{Reason: text})
				}
				c.Verdicts = []report.Verdict{{Bounds: texts}, {Violations: []report.Violation{{Input: texts}}}}
				if i == size-1 {
					c.Changes = []report.Change{{Test: "theOneThatFails"}}
				}
				opts.Report(c)
			}
			return nil
		},
		Diff: func(context.Context, pipeline.Options) (*report.Diff, error) {
			difference := &report.Difference{Input: texts, Old: long + "499", New: long + "49900"}
			return &report.Diff{
				Differences: slices.Repeat([]*report.Difference{difference}, size), Added: slices.Repeat([]string{"shop.C"}, size),
				Methods: slices.Repeat([]report.MethodDiff{{Verdict: report.Bounded, Reasons: texts}}, size),
			}, nil
		},
	})
	for tool, want := range map[string]string{"write_tests": "theOneThatFails", "verify": "500 violated", "diff": "word 49900"} {
		if text, isError := call(tool); isError || len(text) > 24<<10 || !strings.Contains(text, want) || !strings.Contains(text, `"omitted"`) {
			t.Errorf("%s: want a short answer with %q, and got %d bytes: %.2000s", tool, want, len(text), text)
		}
	}
}

func TestAFailureCostsOnlyItsCall(t *testing.T) {
	runs := []func(pipeline.Options) error{
		func(pipeline.Options) error { panic("out of range") },
		func(pipeline.Options) error { return errors.New("no JDK") },
		func(opts pipeline.Options) error {
			opts.Report(report.Class{Name: "Cart", File: "CartTest.java", Tests: 1})
			return errors.New("the formatter failed")
		},
	}
	call := connect(t, &Server{Run: func(_ context.Context, opts pipeline.Options) error {
		run := runs[0]
		runs = runs[1:]
		return run(opts)
	}})
	for _, want := range []string{"internal error: out of range", "no JDK"} {
		if text, isError := call("write_tests"); !isError || !strings.Contains(text, want) {
			t.Errorf("got %s, want the error %q", text, want)
		}
	}
	// The client must hear of a file that was written.
	if text, isError := call("write_tests"); isError || !strings.Contains(text, "CartTest.java") || !strings.Contains(text, `"next":"The run failed`) {
		t.Errorf("got %s, want the file and the failure", text)
	}
}
