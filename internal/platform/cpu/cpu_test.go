package cpu

import (
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestLostTime(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct{ ran, waited, lost time.Duration }{
		"idle":                         {2000 * ms, 0, 0},
		"asleep":                       {0, 0, 0},
		"beside its own JVM":           {500 * ms, 500 * ms, 0},
		"many threads on one core":     {1000 * ms, 63000 * ms, 0},
		"two threads among eight more": {400 * ms, 1600 * ms, 600 * ms},
		"mostly asleep, and held up":   {25 * ms, 75 * ms, 50 * ms},
		"a thread has ended":           {-time.Hour, 500 * ms, 0},
	} {
		start := Usage{At: time.Unix(0, 0)}
		if got := (Usage{time.Unix(1, 0), c.ran, c.waited}).LostSince(start); got.Round(ms) != c.lost {
			t.Errorf("%s: lost %v of a second, want %v", name, got, c.lost)
		}
	}
}

func TestAClockStretchesUpToItsLimit(t *testing.T) {
	for maxStretch, want := range map[float64][2]time.Duration{1: {10, 8}, 2: {5, 3}, 10: {2, 0}} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			// One thread gets a tenth of a core.
			c := startClock(t.Context(), maxStretch, func() Usage { return Usage{time.Now(), time.Since(start) / 10, time.Since(start) * 9 / 10} })
			time.Sleep(10 * time.Second)
			if got := [2]time.Duration{c.Since(start).Round(time.Second) / time.Second, c.Shortfall().Round(time.Second) / time.Second}; got != want {
				t.Errorf("with a limit of %v, the seconds passed and the shortfall are %d, want %d", maxStretch, got, want)
			}
		})
	}
}

func TestOverlappingWaitsCountOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s Stopwatch
		for _, step := range []func(){s.Start, s.Start, s.Stop, s.Stop, s.Start} {
			step()
			time.Sleep(time.Second)
		}
		if s.Total() != 4*time.Second {
			t.Errorf("the total is %v, want 4s", s.Total())
		}
	})
}

func TestTheCountersAreRead(t *testing.T) {
	if _, err := os.Stat("/proc/self/schedstat"); err != nil {
		t.Skip("this system has no counters")
	}
	if u := UsageOf(os.Getpid()); u.Ran <= 0 {
		t.Errorf("this process has run for %v", u.Ran)
	}
}
