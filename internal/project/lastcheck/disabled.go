package lastcheck

import (
	"context"
	"slices"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/testcase"
)

// tryDisabled sees that each new test which is disabled for a possible bug fails once it is enabled, and that the guard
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
		if i := slices.IndexFunc(failures, func(f Fault) bool { return f.Test.ID() == test.ID() }); i >= 0 && failures[i].Kind == Fails {
			continue
		} else if i >= 0 {
			fault.Kind, fault.Reason = failures[i].Kind, failures[i].Reason
		}
		faulty, r.Faults = append(faulty, test), append(r.Faults, fault)
	}
	r.Sound = r.Sound.Without(faulty...)
	return err
}
