package jvm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/testcase"
)

// DefaultTimeout is the time limit of a test when [ReplayOptions] gives none.
const DefaultTimeout = 5 * time.Second

// silenceLimit is how long after a test's time limit the JVM may stay silent. It enforces the limit itself, but it
// allows extra time to load classes, and a subject can freeze it.
const silenceLimit = 5 * time.Second

// ReplayOptions configures one batch.
type ReplayOptions struct {
	// Timeout limits each test. Loading and initializing a class that a step names has two seconds more.
	Timeout time.Duration
	// Isolate gives each test a fresh class loader, and so fresh static state.
	Isolate bool
	// Locale, a language tag, and TimeZone replace the JVM's defaults, unless they are empty. With a Locale, the JVM also imitates
	// another machine: its line separator, charset, cores, thread, class loader and order of reflected members differ.
	Locale, TimeZone string
	// NoAssertions runs the subject as without -ea.
	NoAssertions bool
	// Fixture names the static fields to restore after each test. The JDK's settings always are.
	Fixture testcase.Fixture
}

func (o ReplayOptions) limitOf(t testcase.Test) time.Duration { return cmp.Or(t.Timeout, o.Timeout) }

// Replay runs the tests in order in a fresh class loader, and returns an outcome for each. After a test that is
// Blocked, TimedOut or Failed, or that leaves a thread running, the rest get another fresh loader.
//
// If ctx ends or the JVM cannot be started, Replay returns the outcomes so far and the error.
func (w *Worker) Replay(ctx context.Context, tests []testcase.Test, opts ReplayOptions) ([]testcase.Outcome, error) {
	if opts.Timeout <= 0 {
		opts.Timeout = DefaultTimeout
	}
	opts.Timeout = min(opts.Timeout, 24*time.Hour) // Both sides add to it, which must not overflow.
	for i, t := range tests {
		if len(t.Steps) == 0 {
			return nil, fmt.Errorf("test %d has no steps", i)
		}
	}
	b := &batch{tests: tests, opts: opts, outcomes: make([]testcase.Outcome, 0, len(tests))}
	if w.opts.InlineMocks {
		b.opened = mockedWithFinalMethods(w.opts.Path, tests)
	}
	for !b.done() {
		if err := w.acquire(ctx); err != nil {
			return b.outcomes, err
		}
		reusable, err := b.run(ctx, w.jvm)
		w.release(reusable)
		if err != nil {
			return b.outcomes, err
		}
	}
	return b.outcomes, nil
}

// ReplayFresh is Replay on a JVM of its own, which has run nothing else. A fresh class loader resets
// the user's statics, but not the JDK's, nor the pool of interned strings, nor what the JVM has compiled.
func (w *Worker) ReplayFresh(ctx context.Context, tests []testcase.Test, opts ReplayOptions) ([]testcase.Outcome, error) {
	fresh := Start(w.opts)
	defer fresh.Close()
	return fresh.Replay(ctx, tests, opts)
}

// A batch is the progress of one call of Replay, which may take several JVMs.
type batch struct {
	tests    []testcase.Test
	opts     ReplayOptions
	outcomes []testcase.Outcome
	// opened lists the classes that the JVM loads with no method final, so that a mock can override each.
	opened []string
}

// mockedWithFinalMethods lists the user's classes that are final, or declare a final instance method, of one of the tests' mocks.
// Those whose static methods are mocked end in a dot.
func mockedWithFinalMethods(path *classpath.Path, tests []testcase.Test) (names []string) {
	isFinal := func(m *classfile.Method) bool {
		return m.Flags&(classfile.Final|classfile.Static|classfile.Private) == classfile.Final
	}
	seen := map[string]bool{}
	for _, test := range tests {
		for _, step := range test.Steps {
			if step.Kind == testcase.Mock && step.Member.Static {
				if name := step.Member.Class + "."; !seen[name] {
					seen[name], names = true, append(names, name)
				}
				continue
			}
			for name := step.Member.Class; step.Kind == testcase.Mock && !seen[name] && !path.InJDK(name); {
				seen[name] = true
				class, err := path.Load(name)
				if err != nil {
					break // The replay reports it.
				}
				if class.Flags.Has(classfile.Final) || slices.ContainsFunc(class.Methods, isFinal) {
					names = append(names, name)
				}
				name = class.Super
			}
		}
	}
	return names
}

func (b *batch) done() bool { return len(b.outcomes) == len(b.tests) }

// run replays the remaining tests, until they are done or the JVM must be replaced.
func (b *batch) run(ctx context.Context, jvm *process) (reusable bool, err error) {
	for resume := false; !b.done(); resume = true {
		request, count := encodeBatch(b.tests[len(b.outcomes):], b.opts, b.opened, resume)
		jvm.send(request)
		for range count {
			kind, outcome, err := b.awaitOutcome(ctx, jvm)
			if err != nil {
				return false, err
			}
			// On a new JVM no earlier test can be the cause, so a retry would end in the same way.
			if kind != replyRetry || !jvm.used {
				b.outcomes = append(b.outcomes, outcome)
			}
			jvm.used = true
			if kind != replyDone {
				return false, nil
			}
		}
	}
	return true, nil
}

// awaitOutcome waits for the end of the next test. If the JVM dies or freezes, that is the test's outcome.
func (b *batch) awaitOutcome(ctx context.Context, jvm *process) (reply, testcase.Outcome, error) {
	test := b.tests[len(b.outcomes)]
	limit := b.opts.limitOf(test)
	// Without a reply the step is unknown, so the last one is blamed.
	outcome := testcase.Outcome{Step: len(test.Steps) - 1}
	answer, err := jvm.await(ctx, limit+silenceLimit)
	switch {
	case err == nil:
		outcome, err = readOutcome(answer.Reader)
	case errors.Is(err, ErrSilent):
		answer.kind, outcome.Kind, err = replyRestart, testcase.TimedOut, nil
	case errors.Is(err, ErrDied):
		// An earlier test's thread may have killed it, or it may have died between batches.
		answer.kind, outcome.Kind, err = replyRetry, testcase.Failed, nil
		outcome.Reason = fmt.Sprintf("kills the JVM (%v)", jvm.Cmd.ProcessState)
	}
	if outcome.Kind == testcase.TimedOut {
		outcome.Reason = fmt.Sprintf("runs longer than %v", limit)
	}
	return answer.kind, outcome, err
}
