package suite

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/jvm"
	"clew/internal/testcase"
)

// A scriptedJVM stands for one on which the method "late" is slow.
type scriptedJVM struct {
	// throwsAt holds, by the name of a test's method, the one replay in which it throws.
	throwsAt, replays map[string]int
}

func (s *scriptedJVM) Replay(ctx context.Context, tests []testcase.Test, _ jvm.ReplayOptions) (outcomes []testcase.Outcome, err error) {
	for _, test := range tests {
		if test.Last().Member.Name == "late" {
			time.Sleep(300 * time.Millisecond)
		}
		if ctx.Err() != nil {
			return outcomes, ctx.Err()
		}
		name, outcome := test.Last().Member.Name, testcase.Outcome{}
		s.replays[name]++
		if s.replays[name] == s.throwsAt[name] {
			outcome = testcase.Outcome{Kind: testcase.Threw, Exception: []string{"java/lang/IllegalStateException"}}
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func TestOnlyTheCutoffCostsATestItsReplays(t *testing.T) {
	for isCutOff, want := range map[bool]string{false: "steady first late", true: "steady first"} {
		synctest.Test(t, func(t *testing.T) {
			names := map[*input.Target]string{}
			newCandidate := func(name string, finished bool) *candidate {
				c := &candidate{finished: finished, varies: true}
				c.Input = &input.Input{Target: &input.Target{Method: &classfile.Method{}}}
				c.test.Steps, names[c.Input.Target] = []testcase.Step{{Kind: testcase.Call, Member: testcase.Member{Name: name}}}, name
				return c
			}
			hasTime, cutOff := context.WithCancel(t.Context())
			defer cutOff()
			if isCutOff {
				cutOff()
			}
			machine := &scriptedJVM{throwsAt: map[string]int{"flaky": repeats}, replays: map[string]int{}}
			b := &builder{suite: &Suite{Omissions: map[Omission]int{}}, hasTime: hasTime, Options: Options{
				Space: &input.Space{}, JVM: machine, Deadline: time.Now().Add(-time.Minute), Log: slog.New(slog.DiscardHandler), Printable: func(testcase.Case) error { return nil },
			}}
			err := b.replay(t.Context(), []*candidate{
				newCandidate("steady", true), newCandidate("flaky", true), newCandidate("first", false), newCandidate("late", false),
			})
			if err != nil {
				t.Fatal(err)
			}
			var kept []string
			for _, c := range b.suite.Cases {
				kept = append(kept, c.Test.Last().Member.Name)
			}
			if got := strings.Join(kept, " "); got != want || (b.suite.Late == 1) != isCutOff {
				t.Errorf("kept %q, and %d were late; want %q", got, b.suite.Late, want)
			}
			reasons := map[string]string{}
			for omission := range b.suite.Omissions {
				reasons[names[omission.Target]] = omission.Reason
			}
			if !strings.Contains(reasons["flaky"], "ends differently") || (reasons["late"] == tooLate) != isCutOff {
				t.Errorf("the reasons are %q", reasons)
			}
		})
	}
}
