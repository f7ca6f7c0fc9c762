package lastcheck

import (
	"context"
	"slices"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/testcase"
)

// tryDisabled enables the tests that Clew has disabled for a possible bug, in a copy of the file that has no others, and
// sees that each fails. One that passes is a fault in a new file, and in an earlier one shows that the bug is fixed.
func (c *Checker) tryDisabled(ctx context.Context, r *Result, author project.Author) error {
	others := slices.DeleteFunc(slices.Clone(r.Sound.Tests), func(t *testfile.Member) bool {
		note, ok := t.Note()
		return ok && note.Disabled && note.Kind != testcase.EndlessLoop
	})
	if len(others) == len(r.Sound.Tests) || author == project.ByPerson {
		return nil
	}
	trial := r.Sound.Without(others...)
	trial = trial.Enabled(trial.Tests...)
	classes, _, _, err := c.compile(ctx, trial, author)
	if err != nil || classes == nil { // A person's edit may tie the tests to one another.
		return err
	}
	failures, err := c.run(ctx, trial, classes)
	var faulty []*testfile.Member
	for _, enabled := range trial.Tests {
		test := r.Sound.Find(enabled.ID())
		at := slices.IndexFunc(failures, func(f Fault) bool { return f.Test == enabled })
		switch {
		case at >= 0 && failures[at].Kind == Stopped:
			faulty, r.Faults = append(faulty, test), append(r.Faults, Fault{Test: test, Kind: Stopped, Reason: failures[at].Reason})
		case at >= 0:
		case trial.Stamp().Subject == "":
			faulty, r.Faults = append(faulty, test), append(r.Faults, Fault{Test: test, Kind: Fails, Reason: "passes, though it is meant to show a bug"})
		default:
			r.Fixed = append(r.Fixed, test.ID())
		}
	}
	r.Sound = r.Sound.Without(faulty...)
	return err
}
