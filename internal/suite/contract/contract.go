// Package contract searches for inputs that break the laws of a class, such as that equals is symmetric.
//
// Package catalog lists the laws. Each is checked by a few lines of Go (laws.go) that make calls in the interpreter and
// state claims about their results (trial.go). A claim is a decision like a branch of the subject's, so the search
// (search.go) can ask the solver for its other side. The transcript of a trial that fails becomes a test, and a
// breach counts once a real JVM has shown it (breach.go). A false finding costs more than a missed one, so much
// of the work is to refuse the inputs that prove nothing (valid.go).
package contract

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/shrink"
	"clew/internal/platform/cpu"
)

// The most work for one law and for all those of a class, in steps of the interpreter, and what a law gets however late it is.
const lawWork, classWork, leastWork = 8_000_000, 48_000_000, 200_000

var prices = budget.Prices{
	StepTime: 5 * time.Nanosecond, Run: 500, TracedStep: 10, Condition: 500,
	Quick: budget.QueryPrice{Decided: 20_000, Undecided: 600_000},
	Brief: budget.QueryPrice{Decided: 1_000_000, Undecided: 3_000_000},
}

// Options say how to search.
type Options struct {
	Laws    []*input.Law
	Workers *worker.Pool
	// Findings are those of the search for coverage. Their objects are the first to be tried.
	Findings []*explore.Finding
	Spares   shrink.Spares
	Seed     uint64
	// Time, by the Clock, is for all the laws. If it is 0, only counted work limits the search.
	Time  time.Duration
	Clock *cpu.Clock
}

// Search returns at most one breach of each law, as the interpreter has seen it.
func Search(ctx context.Context, opts Options) []*Breach {
	stage, found := budget.Start(budget.Limits{Time: opts.Time, Steps: classWork, Clock: opts.Clock}), make([]*Breach, len(opts.Laws))
	opts.Workers.Begin(worker.Stage{Seed: opts.Seed, Prices: prices, Repeatable: opts.Time == 0, Budget: stage})
	opts.Workers.Share(len(opts.Laws), func(w *worker.Worker, i int) {
		// Most laws need less than an even share, so each may take twice that.
		later := (len(opts.Laws) - i) / 2
		limits := budget.Limits{Steps: max(leastWork, min(lawWork, stage.StepsLeft()/int64(1+later))), Clock: opts.Clock}
		if rules[opts.Laws[i].Rule].isShallow {
			limits.Steps /= 4
		}
		if opts.Time != 0 {
			limits.Time = cmp.Or(stage.TimeLeft()/time.Duration(1+later/len(opts.Workers.Workers)), -1)
		}
		found[i] = newSearch(ctx, w, opts.Laws[i]).find(&opts, limits)
	})
	var breaches []*Breach
	for _, b := range found {
		if b != nil && !slices.ContainsFunc(breaches, b.hasCauseOf) {
			breaches = append(breaches, b)
		}
	}
	return breaches
}

// hasCauseOf reports whether the fault that breaks an earlier law is likely to explain this breach too.
func (b *Breach) hasCauseOf(earlier *Breach) bool {
	law, other := b.law, earlier.law
	if law.Rule == input.RoundTrip && other.Rule == input.RoundTrip {
		return law.Calls[1].Class == other.Calls[1].Class && law.Calls[1].Name == other.Calls[1].Name
	}
	return law.Place == other.Place && (other.Rule == law.Rule || other.Rule == rules[law.Rule].follows)
}
