package cpu

import (
	"sync"
	"time"
)

// A Stopwatch adds up the time during which at least one of some waits is under way. Goroutines may share it.
type Stopwatch struct {
	// Clock may be nil. It must be set before the first wait.
	Clock *Clock

	mutex sync.Mutex
	waits int
	since time.Time
	total time.Duration
}

// Start begins a wait.
func (s *Stopwatch) Start() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.waits == 0 {
		s.since = s.Clock.Now()
	}
	s.waits++
}

// Stop ends a wait.
func (s *Stopwatch) Stop() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.waits--
	if s.waits == 0 {
		s.total += s.Clock.Since(s.since)
	}
}

// Total returns the time so far, with that of the waits which are under way.
func (s *Stopwatch) Total() time.Duration {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.waits > 0 {
		return s.total + s.Clock.Since(s.since)
	}
	return s.total
}
