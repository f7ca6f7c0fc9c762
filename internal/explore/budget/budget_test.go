package budget

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"clew/internal/logic/solve"
	"clew/internal/logic/term"
)

func TestAShareIsNoMoreThanIsLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := Start(Limits{Time: 10 * time.Second, Steps: 1000, Memory: 7})
		check := func(want Limits) {
			t.Helper()
			if got, ok := b.Share(0.25); got != want || !ok {
				t.Errorf("the share is %+v, %v; want %+v", got, ok, want)
			}
		}
		check(Limits{2500 * time.Millisecond, 250, 7, nil})
		b.Charge(900)
		time.Sleep(9 * time.Second)
		check(Limits{time.Second, 100, 7, nil})
		b.Extend(0.2)
		check(Limits{2 * time.Second, 100, 7, nil})
		b.Charge(100)
		if _, ok := b.Share(0.25); ok {
			t.Error("a spent budget gives a share")
		}
	})
}

func TestAPhaseCountsFromItsStartAndChargesItsStage(t *testing.T) {
	stage := Start(Limits{Steps: 100})
	stage.Charge(50)
	phase := stage.Phase(Limits{Steps: 20})
	phase.Charge(19)
	if phase.IsSpent() {
		t.Error("the phase is spent after 19 steps of 20")
	}
	stage.Charge(1)
	if !phase.IsSpent() || stage.StepsLeft() != 30 {
		t.Errorf("the phase has %d steps left and the stage %d, want 0 and 30", phase.StepsLeft(), stage.StepsLeft())
	}
}

func TestWatchGivesTheCause(t *testing.T) {
	runtime.GC() // The live heap is known only after a collection.
	for _, c := range []struct {
		limits  Limits
		stalled time.Duration
		after   time.Duration
		cause   error
	}{
		{Limits{Time: time.Second, Steps: 11}, 0, time.Second, ErrTime},
		{Limits{Time: time.Second}, 3 * time.Second, 4 * time.Second, ErrTime},
		{Limits{Time: TimeUntil(nil, time.Unix(1, 0))}, 0, 0, ErrTime},
		{Limits{Time: time.Second, Steps: 10}, 0, 0, ErrSteps},
		{Limits{Time: time.Second, Memory: 1}, 0, 20 * time.Millisecond, ErrMemory},
		{Limits{Time: TimeUntil(nil, time.Time{})}, 0, time.Hour, context.DeadlineExceeded},
	} {
		synctest.Test(t, func(t *testing.T) {
			outer, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			b, start := Start(c.limits), time.Now()
			b.Stalled = func() time.Duration { return c.stalled }
			ctx, stop := b.Watch(outer)
			defer stop(nil)
			b.Charge(10)
			<-ctx.Done()
			if cause := context.Cause(ctx); !errors.Is(cause, c.cause) || time.Since(start) != c.after {
				t.Errorf("%+v: %v after %v, want %v after %v", c.limits, cause, time.Since(start), c.cause, c.after)
			}
		})
	}
}

func TestShrinkingEndsWithItsRunsOrItsSteps(t *testing.T) {
	for stepsEach, want := range map[int64]int{1: 5000, 1_000_000: 10} {
		b, runs := StartShrinking(nil, 0), 0
		for b.TakeRun() {
			runs++
			b.Charge(stepsEach)
		}
		if runs != want {
			t.Errorf("%d runs of %d steps, want %d", runs, stepsEach, want)
		}
	}
}

func TestAMeterGoesByItsPrices(t *testing.T) {
	prices := Prices{StepTime: time.Hour, Run: 100, TracedStep: 2, Condition: 1, Quick: QueryPrice{10, 20}, Brief: QueryPrice{30, 40}, Slow: QueryPrice{50, 60}}
	ask := func(effort solve.Effort, conditions int, status solve.Status) func(*Meter) {
		return func(m *Meter) {
			m.ChargeQuery(solve.Query{Path: make([]*term.Term, conditions), Effort: effort}, status)
		}
	}
	for want, charge := range map[int64]func(*Meter){
		107: func(m *Meter) { m.ChargeRun(7, false) },
		121: func(m *Meter) { m.ChargeRun(7, true) },
		13:  ask(solve.Quick, 3, solve.Unsat),
		20:  ask(solve.Quick, 0, solve.Unknown),
		30:  ask(solve.Brief, 0, solve.Sat),
		50:  ask(solve.Normal, 0, solve.Sat),
		60:  ask(solve.Thorough, 0, solve.Unknown),
	} {
		b := Start(Limits{})
		m := NewMeter(prices, true, b)
		charge(&m)
		if m.Work() != want || b.StepsSpent() != want || m.Clock() != time.Duration(want)*time.Hour {
			t.Errorf("the meter has %d steps and %v, and the budget %d; want %d", m.Work(), m.Clock(), b.StepsSpent(), want)
		}
	}
}
