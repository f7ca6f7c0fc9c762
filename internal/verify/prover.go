package verify

import (
	"container/heap"
	"context"
	"errors"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/explore/worker"
	"clew/internal/logic/term"
	"clew/internal/platform/parallel"
	"clew/internal/vm"
)

// The proof. Let R be a region, and let an input in it make the decisions d1 ... dn. If the run has no
// caveat, every input that satisfies them all ends as it did. The rest of R is covered by the regions
//
//	R and not d1;  R and d1 and not d2;  ...
//
// The first region is everything. So when none is left, every input is accounted for. Nothing
// depends on two runs making their decisions in the same order or in the same words.

// A point is an input of a method or of a program, as an element of a region. It never changes.
type point interface {
	// model gives the values of its variables.
	model() term.Model
	// with returns the point that has other values for some of them.
	with(changes term.Model) point
}

// A runner runs the inputs of one worker.
type runner interface {
	machine() *vm.Machine
	run(ctx context.Context, p point, limits vm.Limits) runResult
	// restrict returns the conditions by which the user has narrowed the variables of some terms, and the name of the option.
	restrict(hint term.Model, terms []*term.Term) ([]*term.Term, string)
}

// A runResult is what a run did. It is valid until the runner's next run.
type runResult struct {
	*vm.Run
	// caveat is why the run may not stand for its path.
	caveat string
	// replayable says that a JVM could repeat the run, and threw that an exception came out, expected or not.
	replayable, threw bool
	// failure is zero unless the run failed.
	failure failure
}

// markUnrepeatable notes a reason, unless it is empty, why no test could repeat the run. Its failure then rules a proof out, but is no violation.
func (r *runResult) markUnrepeatable(reason string) {
	if reason == "" {
		return
	}
	if r.failure != (failure{}) {
		r.caveat = reason
	}
	r.failure, r.replayable = failure{}, false
}

// A prover is a worker that splits regions.
type prover struct {
	*session
	worker *worker.Worker
	runner runner
	// known holds the conditions of the region in hand.
	known map[term.ID]bool
	// notLengths spares most queries a search for the lengths among their variables.
	notLengths map[term.VarID]bool
}

// prove splits regions until there are none, or its share of the budget is spent.
func (s *session) prove(ctx context.Context, share float64) {
	phase := s.startPhase(ctx, share)
	if phase == nil {
		return
	}
	ctx, stop := phase.Watch(ctx)
	defer stop(nil)
	worklist := parallel.NewWorklist(&s.mutex)
	s.workers.Run(func() { stop(nil) }, func(w *worker.Worker) {
		var c *Claim
		var r *region
		var successors []*region
		var work int64
		var took time.Duration
		take := func(bool) bool {
			c, r = s.takeRegion()
			return c != nil
		}
		split := func() {
			workBefore, start := w.Meter.Work(), w.Meter.Clock()
			successors = s.provers[w.Index].split(ctx, c, r)
			work, took = w.Meter.Work()-workBefore, w.Meter.Clock()-start
		}
		give := func() {
			c.addSplit(successors, work, took)
			phase.Charge(work)
			if s.hasStopped() {
				stop(nil)
			}
		}
		worklist.Work(ctx, take, split, give)
	})
	if errors.Is(context.Cause(ctx), budget.ErrMemory) {
		s.stop = "the limit on memory"
	}
}

// takeRegion returns the first region of the open claim that has had the least time, or nil.
func (s *session) takeRegion() (*Claim, *region) {
	var next *Claim
	for _, c := range s.claims {
		if s.isOpen(c) && (s.mostPaths == 0 || c.Paths <= s.mostPaths) && (next == nil || c.due() < next.due()) {
			next = c
		}
	}
	if next == nil {
		return nil, nil
	}
	next.extraRegions--
	return next, heap.Pop(&next.regions).(*region)
}

// isOpen reports whether a claim has regions that are still worth splitting.
func (s *session) isOpen(c *Claim) bool {
	return len(c.regions) > 0 && !s.isHopeless(c) && (len(c.Violations) == 0 || s.MaxViolations != FirstOfEach || c.extraRegions > 0)
}

// isHopeless reports whether a claim can have no proof, in a session that seeks nothing else.
func (s *session) isHopeless(c *Claim) bool { return s.onlyProves && len(c.gaps) > 0 }

// addSplit gives a claim the regions that came of splitting one, and notes what that took.
func (c *Claim) addSplit(successors []*region, work int64, took time.Duration) {
	for _, r := range successors {
		c.push(r)
	}
	c.spent += took
	// The chance of a second violation is not worth more slow work.
	const slowWork = 100_000
	if len(c.Violations) > 0 && work >= slowWork {
		c.extraRegions = 0
	}
}

// split accounts for a part of a region, and returns the rest.
func (p *prover) split(ctx context.Context, c *Claim, r *region) []*region {
	if !r.solved {
		again := p.solve(ctx, c, r)
		if !r.solved {
			return again
		}
	}
	steps := int64(p.Bounds.at(stepLimit, r.level))
	result := p.runner.run(ctx, r.near, vm.Limits{Steps: steps, Decisions: p.Bounds.at(depthLimit, r.level)})
	p.worker.Meter.ChargeRun(result.Steps, true)
	if result.Status == vm.Interrupted {
		return []*region{r}
	}
	if p.Log.Enabled(ctx, query.LevelTrace) {
		p.Log.Log(ctx, query.LevelTrace, "path", "claim", c.Name, "input", r.near, "decisions", len(result.Decisions), "caveat", result.caveat)
	}
	successors, last := p.branchOff(c, r, result.Decisions)
	p.gap(c, result.caveat)
	switch {
	case last == nil: // The trace is at fault, and branchOff has noted the gap.
	case result.Status == vm.Cut && result.Steps > steps:
		successors = append(successors, p.deepen(c, last, stepLimit)...)
	case result.Truncated:
		successors = append(successors, p.deepen(c, last, depthLimit)...)
	case result.Status != vm.Finished:
		p.gap(c, result.Reason)
	default:
		p.countPath(c, r.near, result)
	}
	p.review(ctx, c, r.near, result)
	return successors
}

// branchOff returns the regions that leave a run's path, and the one that follows it to its end.
func (p *prover) branchOff(c *Claim, r *region, decisions []vm.Decision) (others []*region, last *region) {
	model := r.near.model()
	input, b := term.NewEvaluator(model), p.runner.machine().Terms
	clear(p.known)
	for link := r.path; link != nil; link = link.Previous {
		p.known[link.Condition.ID()] = true
		if input.Eval(link.Condition) == 0 {
			p.gap(c, "an input that could not be built as it was solved for")
			return nil, nil
		}
	}
	path := r.path
	for i := range decisions {
		d := &decisions[i]
		if p.known[d.Condition.ID()] {
			continue
		}
		if input.Eval(d.Condition) == 0 {
			p.gap(c, "a fault in Clew's model of a path")
			return others, nil
		}
		others = append(others, &region{path: path.And(b.Not(d.Condition)), near: r.near, level: r.level, side: side{d.Site, d.Way}})
		path = path.And(d.Condition)
	}
	return others, &region{path: path, near: r.near, solved: true, level: r.level}
}

// deepen returns a region for wider bounds, or notes that a bound is as wide as it gets.
func (p *prover) deepen(c *Claim, r *region, l limit) []*region {
	if r.level == maxLevel || p.Bounds.at(l, r.level+1) == p.Bounds.at(l, r.level) {
		p.gap(c, p.Bounds.describe(l, r.level))
		return nil
	}
	r.level, r.widened = r.level+1, l
	return []*region{r}
}
