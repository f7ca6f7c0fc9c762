package lastcheck

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"clew/internal/java/testfile"
	"clew/internal/jvm"
)

// testLimit is far above what a generated test takes, so that a busy machine does not fail one.
const testLimit = 15 * time.Second

// startLimit is for JUnit and Mockito to get as far as the first test.
const startLimit = 2 * time.Minute

// run returns the faults of a compiled file's tests.
func (c *Checker) run(ctx context.Context, file *testfile.File, classes map[string][]byte) ([]Fault, error) {
	home, err := c.home()
	archive := filepath.Join(home, "tests.zip")
	if err == nil {
		err = writeArchive(archive, classes)
	}
	if err != nil {
		return nil, err
	}
	request := []string{"run", archive, file.QualifiedName(file.Class), strconv.Itoa(file.JUnit())}
	isNew := file.Stamp().Subject == ""
	faults, unsettled, err := c.pass(ctx, request, file.Tests, isNew)
	for _, test := range unsettled {
		if err != nil {
			break
		}
		var own []Fault
		own, _, err = c.pass(ctx, append(slices.Clip(request), test.ID()), []*testfile.Member{test}, isNew)
		faults = append(faults, own...)
	}
	return faults, err
}

// pass runs tests in one class loader. A test that is stopped halfway may leave a class unusable, so the
// tests after it are unsettled, and need a loader each.
func (c *Checker) pass(ctx context.Context, request []string, tests []*testfile.Member, isNew bool) (faults []Fault, unsettled []*testfile.Member, err error) {
	byID, settled := map[string]*testfile.Member{}, map[*testfile.Member]bool{}
	for _, test := range tests {
		byID[test.ID()] = test
	}
	// blame takes nil for the whole class.
	blame := func(test *testfile.Member, fault Fault) {
		for _, t := range tests {
			if (t == test || test == nil) && !slices.ContainsFunc(faults, func(f Fault) bool { return f.Test == t }) {
				fault.Test, settled[t] = t, true
				faults = append(faults, fault)
			}
		}
	}
	var running *testfile.Member
	halted := false
	err = c.worker.Ask(ctx, request, startLimit, func(reply []string) time.Duration {
		event, test := reply[0], byID[reply[1]]
		if halted || test == nil && reply[1] != "" {
			return testLimit // An inherited test is not the file's.
		}
		running = nil
		switch event {
		case "started":
			running = test
		case "stopped":
			halted = true
			blame(test, Fault{Kind: Stopped, Reason: reply[2]})
		case "passed":
			settled[test] = true
			// An old test that was meant to fail passes once the bug is mended.
			if exception := test.MeantToThrow(); isNew && exception != "" {
				blame(test, Fault{Kind: Fails, Reason: "passes, though it is meant to throw " + exception})
			}
		case "failed":
			lineage := strings.Fields(reply[4])
			line, _ := strconv.Atoi(reply[3]) // Java wrote the number.
			if test != nil && testfile.HasSimpleName(lineage, test.MeantToThrow()) {
				settled[test] = true
			} else {
				blame(test, Fault{Kind: Fails, Reason: reply[2], Exception: lineage[0], Line: line})
			}
		}
		return testLimit
	})
	if errors.Is(err, jvm.ErrSilent) || errors.Is(err, jvm.ErrDied) {
		if !halted {
			blame(running, Fault{Kind: Fails, Reason: "does not end: " + err.Error()})
		}
		halted, err = true, nil
	}
	if halted {
		unsettled = slices.DeleteFunc(slices.Clone(tests), func(t *testfile.Member) bool { return settled[t] })
	}
	return faults, unsettled, err
}
