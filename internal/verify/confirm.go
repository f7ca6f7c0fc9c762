package verify

import (
	"context"
	"slices"
	"time"

	"clew/internal/explore/worker"
	"clew/internal/jvm"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A reproducer turns an input that has failed in the interpreter into one that fails on a JVM.
type reproducer interface {
	// shrink returns the simplest input that it can find which fails in the same way in the interpreter.
	shrink(ctx context.Context, f finding) point
	// replay runs inputs on a JVM, with the user's classes initialized afresh.
	replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) ([]observation, error)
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

// An observation is what a JVM made of an input.
type observation struct {
	// ended is false if the run was stopped, or threw before its call.
	ended, threw, timedOut bool
	violation              *Violation
}

const (
	// maxTries bounds the replays for one way to fail.
	maxTries = 3
	// spotChecks is how many paths of a proof are also run on the JVM.
	spotChecks = 6
	// regionsAfterViolation is how many more regions a claim may split after its first violation.
	regionsAfterViolation = 100
	// A run that the interpreter finished cannot hang, but the machine may be busy.
	finishedTimeout, unsureTimeout = 10 * time.Second, 500 * time.Millisecond
)

// The gaps that a replay can show.
const (
	disagreement = "a disagreement between the interpreter and the JVM"
	notRepeated  = "a failure that a fresh JVM did not repeat"
)

func (r runResult) of(p point) finding { return finding{p, r.failure, r.threw, r.Steps} }

// review takes a run to the JVM if it has failed in a new way, or if the interpreter cannot tell. It reports whether it did.
func (s *session) review(ctx context.Context, c *Claim, p point, result runResult) bool {
	f := result.of(p)
	failed := f.failure != failure{}
	unsure := result.replayable && (result.Status == vm.Unsupported || result.Status == vm.Finished && (result.Varies || result.Approximate))

	s.mutex.Lock()
	wanted := (failed || unsure) && c.tries[f.failure] < maxTries
	if wanted {
		c.tries[f.failure]++
	}
	if result.Fault != "" {
		c.Faults++
		c.gaps[result.Fault] = true
	}
	if failed {
		c.gaps[notRepeated] = true // If the JVM does repeat it, the claim is violated, and its gaps do not matter.
	}
	s.mutex.Unlock()
	if wanted {
		s.confirm(context.WithoutCancel(ctx), c, f)
	}
	return wanted
}

// confirm replays a finding, shrunk and then as it is, until the JVM shows a violation.
func (s *session) confirm(ctx context.Context, c *Claim, f finding) {
	s.reproducerMutex.Lock()
	defer s.reproducerMutex.Unlock()
	candidates, timeout := []point{f.point}, unsureTimeout
	if f.failure != (failure{}) {
		if s.isSettled(c, f.failure) {
			return // Another worker came first.
		}
		// The simpler input may fail only in the interpreter.
		candidates, timeout = []point{s.reproducer.shrink(ctx, f), f.point}, finishedTimeout
	}
	for _, p := range candidates {
		seen := s.replay(ctx, s.JVM.Replay, []point{p}, timeout)
		if len(seen) == 0 {
			continue
		}
		if seen[0].violation == nil {
			// A failure that depends on nothing but its input should show on any JVM.
			if seen[0].ended && f.failure != (failure{}) && s.reproducer.isSelfContained(ctx, p, f) {
				s.mutex.Lock()
				c.Disagreements++
				s.mutex.Unlock()
			}
			continue
		}
		v := seen[0].violation
		if f.failure == (failure{}) || !s.reproducer.isSelfContained(ctx, p, f) {
			v = s.repeatFresh(ctx, c, p)
		}
		if v != nil {
			s.record(c, f.failure, v)
			return
		}
	}
}

// repeatFresh replays an input on a new JVM. It may have failed on the shared one only because of the replays before it.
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
	return vm.Limits{Steps: worker.RerunLimits(f.steps).Steps, Decisions: Widest.Depth}
}

// confirmed is the count of tries for a way to fail that a JVM has shown.
const confirmed = maxTries + 1

// isSettled reports whether a way to fail needs no further replay.
func (s *session) isSettled(c *Claim, f failure) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return c.tries[f] == confirmed || s.isFull()
}

func (s *session) isFull() bool { return s.MaxViolations > 0 && s.violations >= s.MaxViolations }

func (s *session) replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) []observation {
	seen, err := s.reproducer.replay(ctx, on, points, timeout)
	if err != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.err = err
	}
	return seen
}

// record adds a violation to a claim, unless it has one with the same exception and place.
func (s *session) record(c *Claim, f failure, v *Violation) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	c.tries[f] = confirmed
	if s.isFull() || slices.ContainsFunc(c.Violations, func(old *Violation) bool { return old.Place == v.Place && old.Exception[0] == v.Exception[0] }) {
		return
	}
	c.Violations = append(c.Violations, v)
	if len(c.Violations) == 1 {
		c.extraRegions = regionsAfterViolation
	}
	s.violations++
	if s.isFull() {
		s.stop = "the limit on violations"
	}
}

// countPath notes a path that was traced to its end.
func (s *session) countPath(c *Claim, p point, result runResult) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	c.Paths++
	if result.replayable && len(c.samplePaths) < spotChecks {
		c.samplePaths = append(c.samplePaths, result.of(p))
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
		for _, f := range c.samplePaths {
			points, claims, threw = append(points, f.point), append(claims, c), append(threw, f.threw)
		}
	}
	for i, seen := range s.replay(ctx, s.JVM.Replay, points, finishedTimeout) {
		if seen.violation != nil && len(claims[i].Violations) == 0 {
			v := s.repeatFresh(ctx, claims[i], points[i])
			if v != nil {
				s.record(claims[i], failure{}, v)
			}
		}
		if seen.violation != nil || !seen.ended || seen.threw != threw[i] {
			claims[i].gaps[disagreement] = true
			if !seen.timedOut {
				claims[i].Disagreements++
			}
		}
	}
}
