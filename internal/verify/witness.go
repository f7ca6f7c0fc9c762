package verify

import (
	"context"
	"slices"
	"time"

	"clew/internal/jvm"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A witness takes inputs to a JVM.
type witness interface {
	// shrink returns the simplest input that it can find which fails in the same way in the interpreter.
	shrink(ctx context.Context, f finding) point
	// replay starts from fresh statics of the user's.
	replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) ([]testimony, error)
	// isSelfContained reports whether an audited run shows that an input fails so on any JVM, whatever ran there before.
	isSelfContained(ctx context.Context, p point, f finding) bool
}

// A replayFunc is a method of a [Replayer].
type replayFunc func(context.Context, []testcase.Test, jvm.ReplayOptions) ([]testcase.Outcome, error)

// A finding is an input and what the interpreter made of it.
type finding struct {
	point   point
	failure failure
	threw   bool
	steps   int64
}

// A testimony is what a JVM made of an input.
type testimony struct {
	// ended is false if the run was stopped, or threw before its call.
	ended, threw, timedOut bool
	violation              *Violation
}

const (
	// maxTries bounds the replays for one way to fail.
	maxTries = 3
	// spotChecks is how many paths of a proof are also run on the JVM.
	spotChecks = 6
	// graceRegions is what a claim gets after its first violation.
	graceRegions = 100
	// A run that the interpreter finished cannot hang, but the machine may be busy.
	finishedTimeout, unsureTimeout = 10 * time.Second, 500 * time.Millisecond
	// Bounds on the shrinking of one input.
	maxShrinkRuns, maxShrinkSteps = 5_000, 10_000_000
)

const notRepeated = "a failure that a fresh JVM did not repeat"

func (end ending) of(p point) finding { return finding{p, end.failure, end.threw, end.Steps} }

// stepLimit is for a simpler input that should fail alike.
func (f finding) stepLimit() int64 { return 2*f.steps + 10_000 }

// A shrinkEffort counts the work of shrinking one input.
type shrinkEffort struct{ runs, steps int64 }

func (e *shrinkEffort) add(steps int64) { e.runs, e.steps = e.runs+1, e.steps+steps }
func (e *shrinkEffort) isSpent() bool   { return e.runs >= maxShrinkRuns || e.steps >= maxShrinkSteps }

// judge takes a run to the JVM if it has failed in a new way, or if the interpreter cannot tell. It reports whether it did.
func (s *session) judge(ctx context.Context, c *Claim, p point, end ending) bool {
	f := end.of(p)
	failed := f.failure != failure{}
	unsure := end.replayable && (end.Status == vm.Unsupported || end.Status == vm.Finished && (end.Varies || end.Approximate))

	s.mutex.Lock()
	wanted := (failed || unsure) && c.tries[f.failure] < maxTries
	if wanted {
		c.tries[f.failure]++
	}
	if end.Fault != "" {
		c.Faults++
		c.gaps[end.Fault] = true
	}
	if failed {
		c.gaps[notRepeated] = true // Only a violation takes its place.
	}
	s.mutex.Unlock()
	if wanted {
		s.confirm(context.WithoutCancel(ctx), c, f)
	}
	return wanted
}

func (s *session) confirm(ctx context.Context, c *Claim, f finding) {
	s.witnessMutex.Lock()
	defer s.witnessMutex.Unlock()
	candidates, timeout := []point{f.point}, unsureTimeout
	if f.failure != (failure{}) {
		if s.isSettled(c, f.failure) {
			return // Another worker came first.
		}
		// The simpler input may fail only in the interpreter.
		candidates, timeout = []point{s.witness.shrink(ctx, f), f.point}, finishedTimeout
	}
	for _, p := range candidates {
		seen := s.replay(ctx, s.JVM.Replay, []point{p}, timeout)
		if len(seen) == 0 {
			continue
		}
		if seen[0].violation == nil {
			if seen[0].ended && f.failure != (failure{}) && s.witness.isSelfContained(ctx, p, f) {
				s.mutex.Lock()
				c.Disagreements++
				s.mutex.Unlock()
			}
			continue
		}
		v := seen[0].violation
		if f.failure == (failure{}) || !s.witness.isSelfContained(ctx, p, f) {
			v = s.repeatFresh(ctx, c, p)
		}
		if v != nil {
			s.record(c, f.failure, v)
			return
		}
	}
}

// repeatFresh is for an input that has failed on the shared JVM, perhaps only because of the replays before it.
func (s *session) repeatFresh(ctx context.Context, c *Claim, p point) *Violation {
	seen := s.replay(ctx, s.JVM.ReplayFresh, []point{p}, finishedTimeout)
	if len(seen) > 0 && seen[0].violation != nil {
		return seen[0].violation
	}
	s.gap(c, notRepeated)
	return nil
}

// auditLimits are for the run of isSelfContained.
func (f finding) auditLimits() vm.Limits {
	return vm.Limits{Steps: f.stepLimit(), Decisions: Widest.Depth}
}

const confirmed = maxTries + 1

func (s *session) isSettled(c *Claim, f failure) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return c.tries[f] == confirmed || s.isFull()
}

func (s *session) isFull() bool { return s.MaxViolations > 0 && s.violations >= s.MaxViolations }

func (s *session) replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) []testimony {
	seen, err := s.witness.replay(ctx, on, points, timeout)
	if err != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.err = err
	}
	return seen
}

func (s *session) record(c *Claim, f failure, v *Violation) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	c.tries[f] = confirmed
	if s.isFull() || slices.ContainsFunc(c.Violations, func(old *Violation) bool { return old.Place == v.Place && old.Exception[0] == v.Exception[0] }) {
		return
	}
	if c.Violations = append(c.Violations, v); len(c.Violations) == 1 {
		c.grace = graceRegions
	}
	if s.violations++; s.isFull() {
		s.stop = "the limit on violations"
	}
}

// countPath notes a path that was traced to its end.
func (s *session) countPath(c *Claim, p point, end ending) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if c.Paths++; end.replayable && len(c.proofs) < spotChecks {
		c.proofs = append(c.proofs, end.of(p))
	}
}

// spotCheck guards the proofs against a fault in the interpreter: some of their paths must end alike on the JVM.
func (s *session) spotCheck(ctx context.Context) {
	var points []point
	var claims []*Claim
	var threw []bool
	for _, c := range s.claims {
		if len(c.Violations)+len(c.gaps)+len(c.regions) > 0 {
			continue
		}
		for _, f := range c.proofs {
			points, claims, threw = append(points, f.point), append(claims, c), append(threw, f.threw)
		}
	}
	for i, seen := range s.replay(ctx, s.JVM.Replay, points, finishedTimeout) {
		if seen.violation != nil && len(claims[i].Violations) == 0 {
			if v := s.repeatFresh(ctx, claims[i], points[i]); v != nil {
				s.record(claims[i], failure{}, v)
			}
		}
		if seen.violation != nil || !seen.ended || seen.threw != threw[i] {
			claims[i].gaps["a disagreement between the interpreter and the JVM"] = true
			if !seen.timedOut {
				claims[i].Disagreements++
			}
		}
	}
}
