package suite

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"clew/internal/input"
	"clew/internal/jvm"
	"clew/internal/testcase"
)

// A conditionalJVM gives each test the outcome that a function has for it, under the conditions of the replay.
type conditionalJVM func(testcase.Test, jvm.ReplayOptions) testcase.Outcome

func (f conditionalJVM) Replay(_ context.Context, tests []testcase.Test, opts jvm.ReplayOptions) (outcomes []testcase.Outcome, _ error) {
	for _, test := range tests {
		outcomes = append(outcomes, f(test, opts))
	}
	return outcomes, nil
}

func returning(value testcase.Value, checks ...int32) testcase.Outcome {
	outcome := testcase.Outcome{Value: value}
	for _, n := range checks {
		outcome.Checks = append(outcome.Checks, testcase.Int(n))
	}
	return outcome
}

func throwing(lineage ...string) testcase.Outcome {
	return testcase.Outcome{Kind: testcase.Threw, Exception: lineage}
}

func always(outcome testcase.Outcome) conditionalJVM {
	return func(testcase.Test, jvm.ReplayOptions) testcase.Outcome { return outcome }
}

// abroad gives another outcome in the Turkish locale.
func abroad(usual, other testcase.Outcome) conditionalJVM {
	return func(_ testcase.Test, opts jvm.ReplayOptions) testcase.Outcome {
		if opts.Locale == turkish.Locale {
			return other
		}
		return usual
	}
}

// describe says what the only test of a suite asserts, or why it was left out.
func describe(s *Suite) (text string) {
	for omission := range s.Omissions {
		text += "left out: " + omission.Reason
	}
	for _, c := range s.Cases {
		switch {
		case c.Outcome.Kind == testcase.Threw:
			text += fmt.Sprintf("throws %s, expected %v", c.Outcome.Exception[0], c.Expected)
		case c.Unstable:
			text += "asserts nothing"
		case c.Outcome.Value.Kind == testcase.Object:
			text += "is not null"
		default:
			text += c.Outcome.String()
		}
	}
	if s.Disagreements > 0 {
		text += "; the interpreter disagrees"
	}
	return text
}

func TestOraclesAreWhatEveryReplayAgreesOn(t *testing.T) {
	one, two, text := testcase.Int(1), testcase.Int(2), testcase.Text("I")
	null := testcase.Value{Type: testcase.StringType}
	readsClock := func(c *candidate) { c.varies = true }
	for _, c := range []struct {
		rule      string
		predicted testcase.Outcome
		jvm       conditionalJVM
		change    func(*candidate)
		want      string
	}{
		{"all agree", returning(one, 7, 8), always(returning(one, 7, 8)), nil, "returned 1, checked 7, 8"},
		{"the JVM is right", returning(one), always(returning(two)), nil, "returned 2; the interpreter disagrees"},
		{"also about a check", returning(one, 7), always(returning(one, 9)), nil, "returned 1, checked 9; the interpreter disagrees"},
		{"a number varies", returning(one), abroad(returning(one), returning(two)), nil, "asserts nothing"},
		{"a text varies", returning(text), abroad(returning(text), returning(testcase.Text("ı"))), nil, "is not null"},
		{"a text may be null", returning(text), abroad(returning(text), returning(null)), nil, "asserts nothing"},
		{"a clock may only seem still", returning(one, 7), always(returning(one, 7)), readsClock, "asserts nothing"},
		{"the ending varies", returning(one), abroad(returning(one), throwing("E")), nil, "left out: ends differently from run to run"},
		{"it may hang", returning(one), abroad(returning(one), testcase.Outcome{Kind: testcase.TimedOut}), nil, "left out: does not finish in time"},
		{"the guard stops it", returning(one), always(testcase.Outcome{Kind: testcase.Blocked, Reason: "writes a file"}), nil, "left out: writes a file"},
		{"an unexpected exception", throwing("E"), always(throwing("E")), nil, "throws E, expected false"},
		{"an expected one", throwing("E", "java/lang/IllegalArgumentException"), always(throwing("E", "java/lang/IllegalArgumentException")), nil, "throws E, expected true"},
		{"a resource runs out", throwing("E", "java/lang/VirtualMachineError"), always(throwing("E", "java/lang/VirtualMachineError")), nil, "left out: exhausts the stack or the heap"},
		{"one check varies", returning(one, 7, 8), func(test testcase.Test, opts jvm.ReplayOptions) testcase.Outcome {
			if len(test.Checks) == 1 {
				return returning(one, 8)
			}
			return abroad(returning(one, 7, 8), returning(one, 0, 8))(test, opts)
		}, nil, "returned 1, checked 8"},
		{"and the other depended on it", returning(one, 7, 8), func(test testcase.Test, opts jvm.ReplayOptions) testcase.Outcome {
			if len(test.Checks) == 1 {
				return returning(one, 5)
			}
			return abroad(returning(one, 7, 8), returning(one, 0, 8))(test, opts)
		}, nil, "returned 1"},
		{"a check cannot be written", returning(one, 7, 13), func(test testcase.Test, _ jvm.ReplayOptions) testcase.Outcome {
			return returning(one, []int32{7, 13}[:len(test.Checks)]...)
		}, nil, "returned 1, checked 7"},
		{"no fixture restores it", returning(one), func(_ testcase.Test, opts jvm.ReplayOptions) testcase.Outcome {
			if !opts.Fixture.IsZero() {
				return testcase.Outcome{Kind: testcase.Failed}
			}
			return returning(one)
		}, setsStatic, "left out: changes static state that could not be put back, which would affect other tests"},
	} {
		tested := covering("f", 1)
		tested.finished, tested.predicted, tested.test.Checks = true, c.predicted, make([]testcase.Check, len(c.predicted.Checks))
		if c.change != nil {
			c.change(tested)
		}
		printable := func(c testcase.Case) error {
			if slices.ContainsFunc(c.Outcome.Checks, testcase.Int(13).Equal) {
				return errors.New("unlucky")
			}
			return nil
		}
		b := &builder{hasTime: t.Context(), suite: &Suite{Omissions: map[Omission]int{}}, Options: Options{Space: &input.Space{}, JVM: c.jvm, Printable: printable, Log: slog.New(slog.DiscardHandler)}}
		if err := b.replay(t.Context(), []*candidate{tested}); err != nil {
			t.Fatal(err)
		}
		if got := describe(b.suite); got != c.want {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
	}
}
