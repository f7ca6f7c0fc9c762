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
	started time.Time
	// total is the budget of the run, and each that of a class. Either may be 0.
	total, each time.Duration
	verifying   bool
	// These count all the classes, and those that are not finished.
	classes, classesLeft int
	weight, weightLeft   int64
}

const (
	// overhead is about what a class takes besides its search.
	overhead = 150 * time.Millisecond
	// leastShare is the least time that is worth starting a class for.
	leastShare = 100 * time.Millisecond
	// overdraft is how many times its share a class may take.
	overdraft = 3
)

func weightOf(t project.Target) int64 {
	const least = 200
	if t.Skip != "" {
		return 0
	}
	return least + int64(t.Size)
}

func newSchedule(opts Options, started time.Time, parts []part) *schedule {
	s := &schedule{started: started, total: opts.TotalBudget, each: opts.Budget, verifying: opts.Verification.On}
	for _, p := range parts {
		for _, t := range p.targets {
			s.classes, s.weight = s.classes+1, s.weight+weightOf(t)
		}
	}
	s.classesLeft, s.weightLeft = s.classes, s.weight
	return s
}

func (s *schedule) order(targets []project.Target) []project.Target {
	if s.total > 0 {
		slices.SortStableFunc(targets, func(a, b project.Target) int { return a.Size - b.Size })
	}
	return targets
}

func (s *schedule) finish(t project.Target) {
	s.classesLeft, s.weightLeft = s.classesLeft-1, s.weightLeft-weightOf(t)
}

// An allowance is the time for one class. Zero is no limit.
type allowance struct {
	budget time.Duration
	// patience is the part of it that the search gets even if its coverage does not grow.
	patience time.Duration
}

// allow reports false if the total budget is spent.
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
	// However it fares, the classes after it keep half of what they have.
	a := allowance{budget: min(overdraft*share, max(share, (spare+share)/2)), patience: share / 2}
	if s.verifying {
		a = allowance{budget: share}
	}
	if s.each > 0 {
		a.budget = min(a.budget, s.each)
	}
	return a, true
}

// afterSearch leaves the mutants half as much time as the search took, or as it was sure to get.
func (a allowance) afterSearch(took time.Duration) allowance {
	if a.patience > 0 {
		a.budget = min(a.budget, took+max(took, a.patience)/2)
	}
	return a
}
