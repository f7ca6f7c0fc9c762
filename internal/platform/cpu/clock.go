package cpu

import (
	"context"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// period is how often a clock reads the counters.
	period = 100 * time.Millisecond
	// suspended is a gap between readings that, if the process neither ran nor waited in it, shows that it was stopped.
	suspended = 5 * period
)

// A Clock falls behind the wall clock by the time that this process loses to others. Goroutines may share it.
// A nil Clock is the wall clock.
type Clock struct {
	maxStretch float64
	read       func() Usage

	mutex sync.Mutex
	last  atomic.Pointer[reading]
}

type reading struct {
	Usage
	// lost is all the time lost so far, and behind the part of it by which the clock has fallen behind.
	lost, behind time.Duration
}

// StartClock returns a clock whose second takes at most maxStretch real ones. It measures until ctx ends.
func StartClock(ctx context.Context, maxStretch float64) *Clock {
	return startClock(ctx, maxStretch, func() Usage { return UsageOf(os.Getpid()) })
}

func startClock(ctx context.Context, maxStretch float64, read func() Usage) *Clock {
	c := &Clock{maxStretch: maxStretch, read: read}
	c.last.Store(&reading{Usage: read()})
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(period):
				c.current()
			}
		}
	}()
	return c
}

// current returns a reading that is less than one period old.
func (c *Clock) current() *reading {
	if last := c.last.Load(); time.Since(last.At) < period {
		return last
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	last := c.last.Load()
	if time.Since(last.At) < period {
		return last
	}
	now := c.read()
	wall, lost := now.At.Sub(last.At), now.LostSince(last.Usage)
	if active := now.Ran + now.Waited - last.Ran - last.Waited; wall > suspended && now.Ran > 0 {
		lost += max(0, wall-active-period)
	}
	most := time.Duration(float64(wall) * (1 - 1/c.maxStretch))
	next := &reading{Usage: now, lost: last.lost + lost, behind: last.behind + min(lost, most)}
	c.last.Store(next)
	return next
}

// Now returns the clock's time, which can be compared only with others of the same clock.
func (c *Clock) Now() time.Time {
	if c == nil {
		return time.Now()
	}
	behind := c.current().behind
	return time.Now().Add(-behind)
}

// Since is [time.Since] on this clock.
func (c *Clock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }

// Until is [time.Until] on this clock.
func (c *Clock) Until(t time.Time) time.Duration { return t.Sub(c.Now()) }

// Shortfall returns the time lost so far that the clock has not allowed for, because of its limit on stretching.
func (c *Clock) Shortfall() time.Duration {
	if c == nil {
		return 0
	}
	r := c.current()
	return r.lost - r.behind
}
