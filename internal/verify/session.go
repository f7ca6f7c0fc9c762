package verify

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/logic/term"
)

// A session is the state of one verification, which its workers share.
type session struct {
	Options
	// budget is charged the provers' counted work, and the steps of the searches between their turns.
	budget  *budget.Budget
	workers *worker.Pool
	provers []*prover
	// onlyProves ends the work on a claim at its first gap.
	onlyProves bool
	// mostPaths, if not 0, holds back the claims that have had more.
	mostPaths int64

	// mutex guards the claims, and the fields up to the reproducer.
	mutex  sync.Mutex
	claims []*Claim
	// violations counts those of all claims.
	violations int
	// stop says why the verification is over before its time, and err why it has failed.
	stop string
	err  error

	// reproducer is used by one goroutine at a time.
	reproducer      reproducer
	reproducerMutex sync.Mutex
}

var prices = budget.Prices{
	StepTime: 50 * time.Nanosecond, Run: 100, Condition: 1,
	Quick: budget.QueryPrice{Decided: 200, Undecided: 5_200},
	Slow:  budget.QueryPrice{Decided: 5_200, Undecided: 100_200},
}

func newSession(opts Options, workers *worker.Pool, r reproducer, newRunner func(*worker.Worker) runner) *session {
	s := &session{Options: opts, workers: workers, reproducer: r}
	workers.Begin(worker.Stage{Seed: opts.Seed, Prices: prices, Repeatable: opts.Limits.Repeatable()})
	for _, w := range workers.Workers {
		s.provers = append(s.provers, &prover{session: s, worker: w, runner: newRunner(w), known: map[term.ID]bool{}, notLengths: map[term.VarID]bool{}})
	}
	return s
}

// begin starts the budget once the JVM is up. On first use the JVM's own code has to be compiled, which could take all the time.
func (s *session) begin(ctx context.Context) {
	if err := s.JVM.Ready(ctx); err != nil && ctx.Err() == nil {
		s.err = err
	}
	s.budget = budget.Start(s.Limits)
}

// The proof and the search take turns, each with a share of the budget. The first is short, since most claims need only one of the two.
const shortShare, longShare, allThatIsLeft = 0.04, 0.3, 1.0

// nominalTime is what shares are taken of when there is no limit at all.
const nominalTime = 10 * time.Second

// startPhase begins a turn with a share of the budget. It returns nil if the verification is over.
func (s *session) startPhase(ctx context.Context, share float64) *budget.Budget {
	limits, ok := s.budget.Share(share)
	if !ok || ctx.Err() != nil || s.hasStopped() {
		return nil
	}
	if limits.IsEndless() && share < allThatIsLeft {
		limits.Time = time.Duration(float64(nominalTime) * share)
	}
	return s.budget.Phase(limits)
}

func (s *session) hasStopped() bool { return s.stop != "" || s.err != nil }

// gap notes a reason, unless it is empty, why a claim can have no proof.
func (s *session) gap(c *Claim, reason string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if reason == "" {
		return
	}
	c.gaps[reason] = true
	if c.withSamples != nil {
		c.push(c.withSamples)
		c.withSamples = nil
	}
}

// conclude gives each claim its verdict.
func (s *session) conclude(ctx context.Context) ([]*Claim, error) {
	s.spotCheck(context.WithoutCancel(ctx))
	for _, c := range s.claims {
		if len(c.Violations) > 0 {
			continue
		}
		if len(c.regions) > 0 && !s.isHopeless(c) {
			c.Bounds = append(c.Bounds, s.whyStopped(ctx))
			for _, reason := range c.waitingFor(s.Bounds) {
				c.gaps[reason] = true
			}
			if s.Solvers[0] == nil && slices.ContainsFunc(c.regions, func(r *region) bool { return r.failures > 0 }) {
				c.gaps[NeedsSolver] = true
			}
		}
		c.Bounds = append(c.Bounds, slices.Sorted(maps.Keys(c.gaps))...)
	}
	s.workers.End()
	return s.claims, s.err
}

func (s *session) whyStopped(ctx context.Context) string {
	switch {
	case ctx.Err() != nil:
		return "an interrupt"
	case s.stop != "":
		return s.stop
	case s.budget.IsOutOfSteps():
		return "the limit on steps"
	}
	return "the time budget"
}
