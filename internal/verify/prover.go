package verify

import (
	"container/heap"
	"context"
	"time"

	"clew/internal/logic/solve"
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

// A point is an input. It never changes.
type point interface {
	// model gives the values of its variables.
	model() term.Model
	with(changes term.Model) point
}

// A runner runs the inputs of one worker.
type runner interface {
	machine() *vm.Machine
	run(ctx context.Context, p point, limits vm.Limits) ending
	// restrict returns the conditions by which the user has narrowed the variables of some terms, and the name of the option.
	restrict(hint term.Model, terms []*term.Term) ([]*term.Term, string)
}

// An ending is what a run did. It is valid until the runner's next run.
type ending struct {
	*vm.Run
	// caveat is why the run may not stand for its path.
	caveat string
	// replayable says that a JVM's ending would be of use, and threw that an exception came out, expected or not.
	replayable, threw bool
	// failure is zero unless the run failed.
	failure failure
}

// setAside is for a run that no test could repeat, if there is a reason. Its failure rules a proof out, but is no violation.
func (end *ending) setAside(reason string) {
	if reason == "" {
		return
	}
	if end.failure != (failure{}) {
		end.caveat = reason
	}
	end.failure, end.replayable = failure{}, false
}

// A worker is what one goroutine needs to split regions.
type worker struct {
	*session
	newRunner func() runner
	runner    runner
	solver    *solve.Chain
	path      []*term.Term
	known     map[term.ID]bool
	// notLengths spares most queries a search for the lengths among their variables.
	notLengths map[term.VarID]bool
	// work estimates the time spent on the region in hand, in steps.
	work int64
}

// What things cost, in steps of the interpreter.
const runCost, queryCost, hardQueryCost = 100, 200, 100_000

// stepTime is about what a traced step takes.
const stepTime = 50 * time.Nanosecond

// prove splits regions until there are none, or its share is spent.
func (s *session) prove(ctx context.Context, part share) {
	limit, steps, ok := s.allowance(ctx, part)
	if !ok {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if limit > 0 {
		defer time.AfterFunc(limit, cancel).Stop()
	}
	t := &turns{session: s, cancel: cancel}
	if steps > 0 {
		t.lastStep = s.steps + steps
	}
	parallel.Run(len(s.workers), cancel, func(i int) {
		w := s.workers[i]
		for c, r := t.take(ctx); c != nil; c, r = t.take(ctx) {
			start := time.Now()
			w.work = 0
			successors := w.split(ctx, c, r)
			t.give(c, successors, w.work, time.Since(start))
		}
	})
}

// turns hands out the regions of one phase.
type turns struct {
	*session
	cancel   context.CancelFunc
	lastStep int64
	busy     int
	// measured is when the memory was last looked at.
	measured time.Time
}

// take returns the first region of the claim that has had the least time, or nil at the end.
func (t *turns) take(ctx context.Context) (*Claim, *region) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for ctx.Err() == nil {
		var next *Claim
		for _, c := range t.claims {
			if t.isOpen(c) && (next == nil || c.due() < next.due()) {
				next = c
			}
		}
		if next != nil {
			t.busy++
			next.grace--
			return next, heap.Pop(&next.regions).(*region)
		}
		if t.busy == 0 {
			break
		}
		t.wake.Wait()
	}
	return nil, nil
}

func (s *session) isOpen(c *Claim) bool {
	return len(c.regions) > 0 && (len(c.Violations) == 0 || s.MaxViolations != FirstOfEach || c.grace > 0)
}

func (t *turns) give(c *Claim, successors []*region, work int64, took time.Duration) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer t.wake.Broadcast()
	for _, r := range successors {
		c.push(r)
	}
	if t.busy--; t.repeatable() {
		took = time.Duration(work) * stepTime
	}
	if c.spent, t.steps = c.spent+int64(took), t.steps+work; len(c.Violations) > 0 && work >= hardQueryCost {
		c.grace = 0
	}
	if time.Since(t.measured) > 20*time.Millisecond {
		if t.measured = time.Now(); t.isOutOfMemory() {
			t.stop = "the limit on memory"
		}
	}
	if t.stop != "" || t.err != nil || t.lastStep > 0 && t.steps >= t.lastStep {
		t.cancel()
	}
}

// split accounts for a part of a region, and returns the rest.
func (w *worker) split(ctx context.Context, c *Claim, r *region) []*region {
	if w.runner == nil {
		w.runner = w.newRunner()
	}
	if !r.solved {
		if again := w.solve(ctx, c, r); !r.solved {
			return again
		}
	}
	steps := int64(w.Bounds.at(stepLimit, r.level))
	end := w.runner.run(ctx, r.near, vm.Limits{Steps: steps, Decisions: w.Bounds.at(depthLimit, r.level)})
	if w.work += runCost + end.Steps; end.Status == vm.Interrupted {
		return []*region{r}
	}
	if w.Log.Enabled(ctx, levelTrace) {
		w.Log.Log(ctx, levelTrace, "path", "claim", c.Name, "input", r.near, "decisions", len(end.Decisions), "caveat", end.caveat)
	}
	successors, last := w.branchOff(c, r, end.Decisions)
	switch w.gap(c, end.caveat); {
	case last == nil:
	case end.Status == vm.Cut && end.Steps > steps:
		successors = append(successors, w.deepen(c, last, stepLimit)...)
	case end.Truncated:
		successors = append(successors, w.deepen(c, last, depthLimit)...)
	case end.Status != vm.Finished:
		w.gap(c, end.Reason)
	default:
		w.countPath(c, r.near, end)
	}
	w.judge(ctx, c, r.near, end)
	return successors
}

// branchOff returns the regions that leave a run's path, and the one that follows it to its end.
func (w *worker) branchOff(c *Claim, r *region, decisions []vm.Decision) (others []*region, last *region) {
	model := r.near.model()
	input, b := term.NewEvaluator(model), w.runner.machine().Terms
	clear(w.known)
	for link := r.constraint; link != nil; link = link.previous {
		if w.known[link.condition.ID()] = true; input.Eval(link.condition) == 0 {
			w.gap(c, "an input that could not be built as it was solved for")
			return nil, nil
		}
	}
	path := r.constraint
	for i := range decisions {
		d := &decisions[i]
		if w.known[d.Condition.ID()] {
			continue
		}
		if input.Eval(d.Condition) == 0 {
			w.gap(c, "a fault in Clew's model of a path")
			return others, nil
		}
		others = append(others, &region{constraint: &constraint{b.Not(d.Condition), path}, near: r.near, level: r.level, side: side{d.Site, d.Way}})
		path = &constraint{d.Condition, path}
	}
	return others, &region{constraint: path, near: r.near, solved: true, level: r.level}
}

// deepen returns a region for wider bounds, or notes that a bound is as wide as it gets.
func (w *worker) deepen(c *Claim, r *region, l limit) []*region {
	if r.level == maxLevel || w.Bounds.at(l, r.level+1) == w.Bounds.at(l, r.level) {
		w.gap(c, w.Bounds.describe(l, r.level))
		return nil
	}
	r.level, r.waits = r.level+1, l
	return []*region{r}
}
