package pipeline

import (
	"sync"
	"time"

	"clew/internal/java/cover"
	"clew/internal/report"
)

// A Meter holds the progress of a run, for another goroutine to read. A nil Meter notes nothing.
type Meter struct {
	mutex    sync.Mutex
	schedule schedule
	finished report.Total
	// searched and searching are the weight and the time of the classes that were searched.
	searched  int64
	searching time.Duration

	// These are of the class that is being searched, if any.
	class    string
	began    time.Time
	coverage *cover.Map
	probes   cover.Set
}

// A Reading is the progress of a run at one moment.
type Reading struct {
	Class                     string
	Done, Classes             int
	Branches, BranchesCovered int
	// Left is an estimate. It is negative if there is nothing to go by.
	Elapsed, Left time.Duration
}

func (m *Meter) update(change func()) {
	if m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		change()
	}
}

func (m *Meter) begin(class string, s *schedule) {
	m.update(func() { m.class, m.began, m.schedule = class, time.Now(), *s })
}

// watch returns the function that takes the probes that the present search fires.
func (m *Meter) watch(coverage *cover.Map) func(cover.Set) {
	m.update(func() { m.coverage, m.probes = coverage, cover.NewSet(coverage.Probes()) })
	return func(probes cover.Set) { m.update(func() { m.probes.Union(probes) }) }
}

func (m *Meter) end(summary report.Class, s *schedule) {
	m.update(func() {
		if m.class != "" {
			m.searched, m.searching = m.searched+m.schedule.weightLeft-s.weightLeft, m.searching+time.Since(m.began)
		}
		m.finished.Add(summary)
		m.class, m.coverage, m.schedule = "", nil, *s
	})
}

// Read returns the present state.
func (m *Meter) Read() Reading {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	s := m.schedule
	r := Reading{
		Class: m.class, Done: m.finished.Classes, Classes: s.classes, Elapsed: time.Since(s.started),
		Branches: m.finished.Branches, BranchesCovered: m.finished.BranchesCovered, Left: -1,
	}
	if m.coverage != nil {
		counts := m.coverage.Count(m.probes)
		r.Branches, r.BranchesCovered = r.Branches+counts.Branches, r.BranchesCovered+counts.BranchesCovered
	}
	atMost := func(limit time.Duration) {
		limit = max(limit, 0)
		if r.Left < 0 || limit < r.Left {
			r.Left = limit
		}
	}
	if s.each > 0 {
		atMost(s.each*time.Duration(s.classesLeft) - time.Since(m.began))
	}
	if s.total > 0 {
		atMost(s.total - r.Elapsed)
	} else if m.searched > 0 {
		// The present class may take any time, so only those after it are estimated.
		atMost(time.Duration(float64(m.searching)*float64(s.weightLeft)/float64(m.searched)) + max(s.each-time.Since(m.began), 0)/2)
	}
	return r
}
