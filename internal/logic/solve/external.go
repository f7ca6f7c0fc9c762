package solve

import (
	"context"
	"time"

	"clew/internal/logic/term"
)

// external is the last stage: it hands the slice to an SMT solver.
type external struct {
	process    *Process
	repeatable bool
	failures   int // in a row
}

const maxFailures = 3

// A limit bounds one query: by time, or if steps is not zero, by the solver's
// own count of its work.
type limit struct {
	time  time.Duration
	steps int
}

func (e *external) limit(effort Effort) limit {
	l := limit{time: 750 * time.Millisecond}
	switch effort {
	case Brief:
		l.time = 100 * time.Millisecond
	case Thorough:
		l.time = 4 * time.Second
	case Quick, Normal:
	}
	if e.repeatable {
		// The time is then only a guard against a solver that hangs.
		const stepsPerMillisecond = 3000
		return limit{time: time.Minute, steps: stepsPerMillisecond * int(l.time.Milliseconds())}
	}
	return l
}

func (e *external) usable() bool { return e.process != nil && e.failures < maxFailures }

// decide leaves the model of a Sat result in the program.
func (e *external) decide(ctx context.Context, p *program, slice []*term.Term, effort Effort) Result {
	switch {
	case ctx.Err() != nil:
		return Result{Reason: ReasonCancelled}
	case e.process == nil:
		return Result{Reason: ReasonNoExternal}
	case !e.usable():
		return Result{Reason: ReasonDisabled}
	}
	result := e.process.check(ctx, term.SMTLIB(slice...), e.limit(effort))
	if result.Status == Sat {
		p.load(result.Model, nil)
		if !p.solved() {
			result = Result{Reason: ReasonBadModel}
		}
	}
	switch result.Reason {
	case ReasonDied, ReasonGarbage, ReasonBadModel:
		e.failures++
	case "":
		e.failures = 0
	}
	return result
}

// easeOfBlasting is larger the smaller a circuit the program makes. Floating
// point gets 1: a single product can occupy Z3 for seconds.
func (p *program) easeOfBlasting() int {
	ease := 32
	for i := range p.nodes {
		switch n := &p.nodes[i]; {
		case n.sort.IsFloat():
			return 1
		case n.op == term.Mul || n.op == term.Div || n.op == term.Rem:
			ease = 4
		}
	}
	return ease
}
