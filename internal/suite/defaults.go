package suite

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input/observe"
	"clew/internal/java/classfile"
	"clew/internal/jvm"
	"clew/internal/testcase"
)

// A result that depends on the default time zone or locale can be asserted if the test class sets those for each test.

// defaultReaders are the starts of the names of the methods that go by one of them, as Class.method.
var defaultReaders = strings.Fields(`java/util/Calendar. java/util/GregorianCalendar. java/util/TimeZone.getDefault
	java/util/Locale.getDefault java/time/ZoneId.systemDefault`)

// localFormat matches a format with a decimal point.
var localFormat = regexp.MustCompile(`%[-+,#]*\d*(\.\d+)?[fe]`)

// DependsOnDefaults reports whether some classes are worth a search with the default time zone and locale fixed. One that
// only asks for today's date is not: its tests must hold on any day.
func DependsOnDefaults(classes []*classfile.Class) bool {
	for _, class := range classes {
		for i := 1; i < class.Pool.Len(); i++ {
			if member, err := class.Pool.Member(i); err == nil {
				name := member.Class + "." + member.Name
				if slices.ContainsFunc(defaultReaders, func(reader string) bool { return strings.HasPrefix(name, reader) }) {
					return true
				}
			} else if text, err := class.Pool.Constant(i); err == nil && localFormat.MatchString(testcase.Value{Text: text.Text}.Name()) {
				return true
			}
		}
	}
	return false
}

// freeKeptDefaults lets the defaults vary after all if the code may keep one, and then grades the findings again.
func (b *builder) freeKeptDefaults(ctx context.Context) {
	if !b.Space.FixesDefaults {
		return
	}
	var isKept atomic.Bool
	b.workers.Share(len(b.findings), func(w *worker.Worker, i int) {
		w.Run(ctx, b.findings[i].Input, worker.RerunLimits(b.findings[i].Steps))
		isKept.CompareAndSwap(false, w.Machine.MayKeepDefault())
	})
	if !isKept.Load() {
		return
	}
	for _, w := range b.workers.Workers {
		w.Machine.FixDefaults(false)
	}
	b.workers.Share(len(b.findings), func(w *worker.Worker, i int) {
		f, limits := b.findings[i], worker.RerunLimits(b.findings[i].Steps)
		r := w.Run(ctx, f.Input, limits)
		observe.Settle(ctx, w.Executor, limits)
		f.Grade = max(f.Grade, explore.GradeOf(r))
	})
}

// noteDefaults records what the worker's last run did with the fixed defaults.
func (c *candidate) noteDefaults(w *worker.Worker) {
	c.readsDefault, c.keepsDefault = w.Result().ReadsDefault, w.Machine.MayKeepDefault()
}

// fixDefaults has all later replays set the defaults, if a candidate relies on that. It reports whether one does.
func (b *builder) fixDefaults(candidates []*candidate) bool {
	isNeeded := slices.ContainsFunc(candidates, func(c *candidate) bool { return c.readsDefault })
	if isNeeded {
		b.JVM = fixedReplayer{b.JVM}
	}
	return isNeeded
}

type fixedReplayer struct{ Replayer }

func (r fixedReplayer) Replay(ctx context.Context, tests []testcase.Test, opts jvm.ReplayOptions) ([]testcase.Outcome, error) {
	opts.Fixture.Settings |= testcase.FixedDefaults
	return r.Replayer.Replay(ctx, tests, opts)
}
