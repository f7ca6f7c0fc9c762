package lastcheck

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/testcase"
)

var thrownName = regexp.MustCompile(`^throws (?:\S*[.$])?(\w*Exception)\b`)

// Shows reports whether a test that was disabled fails as its note says. If the code now refuses its input, it throws
// an exception that the note does not name, or a constructor does. The premises of a contract come before its last statement.
func (f Fault) Shows(note testfile.Note) bool {
	if thrown := thrownName.FindStringSubmatch(f.Outcome()); thrown != nil {
		return strings.Contains(note.Text, thrown[1]) && (!f.Test.IsBeforeEnd(f.Line) || !strings.HasPrefix(f.Assertion().Call, "new "))
	}
	return note.Kind != testcase.BrokenContract || !f.FailsAssertion() || !f.Test.IsBeforeEnd(f.Line)
}

// tryDisabled sees that each new test which is disabled for a possible bug fails by that once it is enabled, and that the guard
// need not stop it. It leaves out those of endless loops.
func (c *Checker) tryDisabled(ctx context.Context, r *Result) error {
	tests := slices.DeleteFunc(r.Sound.NotedTests(true), func(t *testfile.Member) bool {
		note, _ := t.Note()
		return note.Kind == testcase.EndlessLoop
	})
	if len(tests) == 0 {
		return nil
	}
	trial := r.Sound.Trial(tests...)
	classes, failures, _, err := c.compile(ctx, trial, project.ByClew)
	if err == nil && classes != nil {
		failures, err = c.run(ctx, trial, classes)
	}
	var faulty []*testfile.Member
	for _, test := range tests {
		fault := Fault{Test: test, Kind: Fails, Reason: "passes, though it is meant to show a bug"}
		i := slices.IndexFunc(failures, func(f Fault) bool { return f.Test.ID() == test.ID() })
		switch note, _ := test.Note(); {
		case i < 0:
		case failures[i].Kind != Fails:
			fault.Kind, fault.Reason = failures[i].Kind, failures[i].Reason
		case failures[i].Shows(note):
			continue
		default:
			fault.Reason = "fails, but not as its reason says: " + failures[i].Outcome()
		}
		faulty, r.Faults = append(faulty, test), append(r.Faults, fault)
	}
	r.Sound = r.Sound.Without(faulty...)
	return err
}
