package suite

import (
	"context"
	"slices"
	"strings"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/input/observe"
	"clew/internal/testcase"
)

// withEffect looks for an input on which a void method changes something that a test can see, if it does not on the
// candidate's. The simplest input of clear or remove has nothing to take away. It returns nil if none is needed, or found.
// Otherwise only such inputs serve from now on.
func (s *shrinker) withEffect(ctx context.Context, unshrunk *input.Input) *input.Input {
	const attempts, walk = 240, 4
	c, call := s.c, s.c.Input.Root.Step
	if !s.Space.Realistic || c.Grade != explore.Returns || c.showsProperties || s.standsForPath(c) || s.hasBranch(c.required) ||
		!call.HasReceiver || !strings.HasSuffix(call.Member.Desc, ")V") {
		return nil
	}
	isArray := func(v testcase.Value) bool { return v.Kind == testcase.Array }
	if r := s.w.Run(ctx, c.Input, s.limits); len(r.Mocks.Calls) > 0 || slices.ContainsFunc(s.w.Outcome().After, isArray) {
		return nil
	}
	s.surveyor = observe.NewSurveyor(s.w.Executor)
	if s.showsEffect(ctx, c.Input) {
		return nil
	}
	s.restartBudget()
	s.needsEffect = true
	fuzzer, in := s.newFuzzer(), unshrunk
	for i := 0; i < attempts && !s.budget.IsOutOfTime(); i++ {
		if s.serves(ctx, in) {
			s.restartBudget()
			return in
		}
		if i%walk == 0 {
			// The call of another test is the likeliest to leave something behind.
			in = fuzzer.Borrow(c.Input.Target, s.findings[i/walk%len(s.findings)].Input)
		} else {
			in = fuzzer.Mutate(in)
		}
	}
	return nil
}

func (s *shrinker) restartBudget() {
	allowance := s.budget.Time
	if allowance != 0 {
		allowance = leastStylingTime
	}
	s.budget = budget.StartShrinking(s.Clock, allowance)
}

// showsEffect reports whether some reading of an input differs before and after its call.
func (s *shrinker) showsEffect(ctx context.Context, in *input.Input) bool {
	limits := s.limits
	readings := s.surveyor.Survey(ctx, in, limits)
	s.budget.Charge(s.w.Result().Steps)
	limits.Steps += observe.SurveySteps
	before := observe.ReadBefore(ctx, s.w.Executor, in, limits, readings)
	s.budget.Charge(s.w.Result().Steps)
	return len(before) == len(readings) && !slices.EqualFunc(readings, before, func(r observe.Reading, v testcase.Value) bool { return r.Value.Equal(v) })
}
