package junit

import (
	"cmp"
	"time"

	"clew/internal/java/syntax"
	"clew/internal/java/testfile"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/testcase"
)

// loopLimit lets the test of an endless loop fail, and not hang the build, once it is enabled.
const loopLimit = 5 * time.Second

// warn adds the comment before a call that throws, if that is a possible bug.
func (o oracle) warn(class string) {
	switch {
	case o.IsDisabled():
		return
	case !o.Expected:
		o.Line("// This throws " + o.Scope.SimpleName(class) + ", which is unexpected and could be a bug.")
	case o.Flaw != nil:
		o.Line("// " + testfile.AcceptedComment)
	}
	if o.Flaw != nil {
		for _, line := range syntax.WrapEscaped(testfile.NoteOf(o.Case).String(), code.WrapWidth-4) {
			o.Line("// " + line)
		}
	}
}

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
