package pipeline

import (
	"slices"
	"time"

	"clew/internal/project"
)

// A schedule shares a total budget among classes, and knows how much of the work is done.
//
// A class's share is its part, by size, of the time that is left. It may go on for longer while its coverage grows, and
// gives back what it does not use. Small classes go first, since they give back most and the large ones need most.
type schedule struct {
	// lastFinish is when the latest class was done, or else when the run started.
	started, lastFinish time.Time
	// total is the budget of the run, and each that of a class. Either may be 0.
	total, each time.Duration
	verifying   bool
	// classes counts all, and classesLeft those that are not finished.
	classes, classesLeft int
	weightLeft           int64 // of the classes that are not finished
	// unreached counts the classes that the total budget left no time for.
	unreached int
}

const (
	// overhead is about what a class takes besides its search.
	overhead = 150 * time.Millisecond
	// leastShare is the least time that is worth starting a class for.
	leastShare = 100 * time.Millisecond
	// maxShares is how many times its share a class may take.
	maxShares = 3
)

// weightOf estimates the work that a class takes, by the size of its code.
func weightOf(t project.Target) int64 {
	const least = 200
	if t.Skip != "" {
		return 0
	}
	return least + int64(t.Size)
}

func newSchedule(opts *Options, started time.Time) *schedule {
	return &schedule{started: started, lastFinish: started, total: opts.TotalBudget, each: opts.Budget, verifying: opts.Verification.On}
}

func (s *schedule) add(targets []project.Target) {
	for _, t := range targets {
		s.classes, s.classesLeft, s.weightLeft = s.classes+1, s.classesLeft+1, s.weightLeft+weightOf(t)
	}
}

func (s *schedule) order(targets []project.Target) []project.Target {
	if s.total > 0 {
		slices.SortStableFunc(targets, func(a, b project.Target) int { return a.Size - b.Size })
	}
	return targets
}

func (s *schedule) finish(t project.Target) {
	s.classesLeft, s.weightLeft, s.lastFinish = s.classesLeft-1, s.weightLeft-weightOf(t), time.Now()
}

// end is when the total budget is spent, or zero if there is none.
func (s *schedule) end() time.Time {
	if s.total == 0 {
		return time.Time{}
	}
	return s.started.Add(s.total)
}

// maxStretch is how many times its budget a class may take on a busy machine. A total budget is kept by the wall clock,
// and so are those of the tools that Clew stands in for.
func (o *Options) maxStretch() float64 {
	if o.TotalBudget > 0 || o.Replace {
		return 1
	}
	return 4
}

// An allowance is the time for one class. Zero is no limit.
type allowance struct {
	budget time.Duration
	// guaranteed is the part of the budget that the search gets even if its coverage does not grow.
	guaranteed time.Duration
}

// allow gives a class its time. It reports false if the total budget is spent.
func (s *schedule) allow(t project.Target) (allowance, bool) {
	if s.total == 0 {
		return allowance{budget: s.each}, true
	}
	left := s.total - time.Since(s.started)
	if left <= 0 {
		return allowance{}, false
	}
	spare := max(left-overhead*time.Duration(s.classesLeft), 0)
	share := max(time.Duration(float64(spare)*float64(weightOf(t))/float64(s.weightLeft)), leastShare)
	// Even if this class takes all that it may, the later ones keep half of their shares.
	a := allowance{budget: min(maxShares*share, max(share, (spare+share)/2)), guaranteed: share / 2}
	if s.verifying {
		a = allowance{budget: share}
	}
	if s.each > 0 {
		a.budget = min(a.budget, s.each)
	}
	return a, true
}

// afterSearch shortens a share of the total budget once the search for coverage has ended. What is left for the mutants
// is half of the time that the search took, or half of the guaranteed time if that is longer.
func (a allowance) afterSearch(took time.Duration) allowance {
	if a.guaranteed > 0 {
		a.budget = min(a.budget, took+max(took, a.guaranteed)/2)
	}
	return a
}
