// Package cpu measures how much a busy machine holds a process up, so that limits on time can allow for it.
//
// Linux counts, for each thread, how long it has run and how long it has waited for a core. A thread that sleeps, or
// waits for another process, does neither. Other systems have no such counters, and there every machine seems idle.
package cpu

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// A Usage is the counters of a process at one moment, summed over its threads.
type Usage struct {
	At          time.Time
	Ran, Waited time.Duration
}

// UsageOf reads the counters of a process. They are zero if they cannot be read.
func UsageOf(pid int) Usage {
	u := Usage{At: time.Now()}
	dir := filepath.Join("/proc", strconv.Itoa(pid), "task")
	threads, _ := os.ReadDir(dir)
	for _, thread := range threads {
		var ran, waited time.Duration
		text, _ := os.ReadFile(filepath.Join(dir, thread.Name(), "schedstat")) // The thread may have ended.
		_, _ = fmt.Sscan(string(text), &ran, &waited)
		u.Ran, u.Waited = u.Ran+ran, u.Waited+waited
	}
	return u
}

// LostSince returns how much of the time since an earlier reading the process has lost to others.
//
// It has lost none if it had a whole core, or half of the CPU time that its threads asked for. That much is normal on an
// idle machine, where Clew competes with its own JVMs and solvers, and may have more threads than there are free cores.
func (u Usage) LostSince(earlier Usage) time.Duration {
	wall, ran, waited := u.At.Sub(earlier.At), u.Ran-earlier.Ran, u.Waited-earlier.Waited
	if wall <= 0 || ran < 0 || waited <= 0 { // The sums fall when a thread ends.
		return 0
	}
	pace := min(1, max(ran.Seconds()/wall.Seconds(), 2*ran.Seconds()/(ran+waited).Seconds()))
	return time.Duration(float64(min(wall, ran+waited)) * (1 - pace))
}
