package suite

import (
	"context"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/suite/hazard"
	"clew/internal/testcase"
)

const (
	// hazardTime and hazardSteps are the most that the search for overflows and endless loops may take. Few classes need a tenth.
	hazardTime  = 500 * time.Millisecond
	hazardSteps = 60_000_000
	// maxLoops bounds the endless loops that are confirmed, since each costs a JVM.
	maxLoops = 8
)

// seekHazards runs before the workers turn to mutants.
func (b *builder) seekHazards(ctx context.Context, found *explore.Result) []*hazard.Hazard {
	if !b.SeeksHazards {
		return nil
	}
	limits := budget.Limits{Steps: hazardSteps, Clock: b.Clock}
	if b.Mutation.MaxSteps > 0 {
		limits.Steps = min(hazardSteps, 4*b.Mutation.MaxSteps)
	}
	if !b.Mutation.Deadline.IsZero() {
		limits.Time = min(hazardTime, max(leastTime/3, b.Clock.Until(b.Mutation.Deadline)/5))
	}
	return hazard.Search(ctx, found, hazard.Options{Workers: b.workers, Spares: b.spares, Seed: b.Mutation.Seed, Limits: limits})
}

// confirmHazards returns the cases of the hazards that the JVM shows too, and the candidates that have none of those.
// It leaves out the overflow of a method that is known to break a contract, as a comparison by subtraction does.
func (b *builder) confirmHazards(ctx context.Context, hazards []*hazard.Hazard, broken []testcase.Case, candidates []*candidate) (cases []testcase.Case, _ []*candidate, err error) {
	loops := 0
	for _, h := range hazards {
		if h.Seen.Kind == testcase.TimedOut {
			loops++
		}
		if h.Seen.Kind == testcase.TimedOut && (loops > maxLoops || b.hasTime.Err() != nil) || b.Printable(h.Case) != nil {
			continue
		}
		outcomes, err := b.JVM.Replay(ctx, []testcase.Test{h.Case.Test}, usual)
		if err != nil {
			return nil, nil, err
		}
		flaw, isConfirmed := h.Case.Flaw, h.IsConfirmedBy(outcomes[0])
		b.Log.Debug("hazard", "test", h.Case.Test, "text", flaw.Text, "at", flaw.Place, "jvm", outcomes[0], "confirmed", isConfirmed)
		if !isConfirmed {
			continue
		}
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool {
			return h.IsShownBy(ctx, b.workers.Workers[0], c.Input, worker.RerunLimits(c.Steps))
		})
		isKnown := func(c testcase.Case) bool {
			return c.Flaw.Place.Class == flaw.Place.Class && c.Flaw.Place.Method == flaw.Place.Method
		}
		if flaw.Kind != testcase.Overflow || !slices.ContainsFunc(broken, isKnown) {
			h.Case.Outcome.Calls = outcomes[0].Calls
			cases = append(cases, h.Case)
		}
	}
	return cases, candidates, nil
}
