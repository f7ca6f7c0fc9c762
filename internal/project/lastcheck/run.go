package lastcheck

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"clew/internal/java/testfile"
	"clew/internal/jvm"
	"clew/internal/platform/wire"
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
	faults, unsettled, err := c.runInOneLoader(ctx, file, archive, nil)
	for _, test := range unsettled {
		if err != nil {
			break
		}
		var own []Fault
		own, _, err = c.runInOneLoader(ctx, file, archive, test)
		faults = append(faults, own...)
	}
	return faults, err
}

// runInOneLoader runs all of a file's tests, or only one, in a fresh class loader. A test that is stopped halfway may leave
// a class unusable, so the tests after it are returned as unsettled: each needs a loader of its own.
func (c *Checker) runInOneLoader(ctx context.Context, file *testfile.File, archive string, only *testfile.Member) (faults []Fault, unsettled []*testfile.Member, err error) {
	tests, ids := file.Tests, []string(nil)
	if only != nil {
		tests, ids = []*testfile.Member{only}, []string{only.ID()}
	}
	request := wire.Message(requestRun).Text(archive).Text(file.QualifiedName(file.Class)).Int(file.JUnit()).Texts(ids)
	request = withRows(request, tests)
	isNew := file.Stamp().Subject == ""
	byID, settled := map[string]*testfile.Member{}, map[*testfile.Member]bool{}
	for _, test := range tests {
		byID[test.ID()] = test
	}
	runs := map[*testfile.Member]int{}
	// blame records the first fault of a test's latest run, or of every test if it is given nil.
	blame := func(test *testfile.Member, fault Fault) {
		for _, t := range tests {
			fault.Row = max(0, runs[t]-1)
			if (t == test || test == nil) && !slices.ContainsFunc(faults, func(f Fault) bool { return f.Test == t && f.Row == fault.Row }) {
				fault.Test, settled[t] = t, true
				faults = append(faults, fault)
			}
		}
	}
	var running *testfile.Member
	halted := false
	err = c.worker.Ask(ctx, request, startLimit, func(r *wire.Reader) time.Duration {
		e := readEvent(r)
		test := byID[e.id]
		if halted || test == nil && e.id != "" {
			return testLimit // An inherited test is not the file's.
		}
		running = nil
		switch e.status {
		case statusStarted:
			running = test
			runs[test]++
		case statusStopped:
			halted = true
			blame(test, Fault{Kind: Stopped, Reason: e.reason})
		case statusPassed:
			settled[test] = true
			// An old test that was meant to fail passes once the bug is fixed.
			if exception := test.MeantToThrow(); isNew && exception != "" {
				blame(test, Fault{Kind: Fails, Reason: "passes, though it is meant to throw " + exception})
			}
		case statusFailed:
			if test != nil && testfile.HasSimpleName(e.exception, test.MeantToThrow()) {
				settled[test] = true
			} else {
				blame(test, Fault{Kind: Fails, Reason: e.reason, Exception: e.exception[0], Line: e.line})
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

// withRows adds the rows of the parameterized tests to a request.
func withRows(request *wire.Writer, tests []*testfile.Member) *wire.Writer {
	var rows [][]string
	for _, test := range tests {
		for _, cells := range test.Rows() {
			rows = append(rows, append([]string{test.ID()}, cells...))
		}
	}
	request = request.Int(len(rows))
	for _, row := range rows {
		request = request.Texts(row)
	}
	return request
}

// An event is a report on one test. protocol.go says which fields each status has.
type event struct {
	status     status
	id, reason string
	line       int
	exception  []string
}

func readEvent(r *wire.Reader) event {
	e := event{status: status(r.Int()), id: r.Text()}
	switch e.status {
	case statusFailed:
		e.reason, e.line, e.exception = r.Text(), r.Int(), r.Texts()
	case statusStopped:
		e.reason = r.Text()
	case statusStarted, statusPassed:
	}
	return e
}
