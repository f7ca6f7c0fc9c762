package junit

import (
	"cmp"
	"time"

	"clew/internal/java/testfile"
	"clew/internal/suite/junit/dialect"
	"clew/internal/testcase"
)

// loopLimit lets the test of an endless loop fail, and not hang the build, once it is enabled.
const loopLimit = 5 * time.Second

// marking says how the framework is to run the test of a case.
func (f *file) marking(c testcase.Case) dialect.Marking {
	m := dialect.Marking{Limit: f.opts.Timeout}
	if c.IsDisabled() {
		m.Disabled = testfile.NoteOf(c).String()
		if c.Flaw.Kind == testcase.EndlessLoop {
			m.Limit, m.Preempts = cmp.Or(m.Limit, loopLimit), true
		}
	}
	return m
}
