package solve

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"clew/internal/logic/term"
)

// Options configure a Chain.
type Options struct {
	// External decides what the other stages cannot. It may be nil.
	External *Process
	// Seed drives the local search.
	Seed uint64
	// Repeatable limits the external solver by its count of operations, not by
	// time, so that the same queries get the same results on every run.
	Repeatable bool
}

// A Chain is the Solver that the package comment describes. It is not safe for
// concurrent use.
type Chain struct {
	stats Stats
	clock time.Time // when the running stage began

	slicer   slicer
	cache    cache
	recent   recentModels
	program  program
	domains  domains
	order    orderGraph
	search   search
	cases    cases
	external external
}

// New returns a chain with empty caches.
func New(options Options) *Chain {
	c := &Chain{external: external{process: options.External, repeatable: options.Repeatable}}
	c.domains.program = &c.program
	c.search = search{domains: &c.domains, random: rand.New(rand.NewPCG(options.Seed, 0))}
	return c
}

// Stats returns a copy of the counters.
func (c *Chain) Stats() Stats {
	var stats Stats
	stats.Add(c.stats)
	return stats
}

// Close frees the caches. It leaves the external process running, for the next chain.
func (c *Chain) Close() {
	c.slicer, c.cache, c.recent, c.cases = slicer{}, cache{}, recentModels{}, cases{}
}

// Solve answers a query. It returns an error only if the query is malformed: a
// cancelled context and a failed external solver give Unknown.
func (c *Chain) Solve(ctx context.Context, q Query) (Result, error) {
	if err := validate(q); err != nil {
		return Result{}, err
	}
	c.clock = time.Now()
	result, stage := c.solve(ctx, q)
	c.charge(stage)
	c.stats.Queries++
	switch result.Status {
	case Unknown:
		c.stats.addUnknown(result.Reason, 1)
		return result, nil
	case Sat:
		c.stats.Sat++
	case Unsat:
		c.stats.Unsat++
	}
	c.stats.Stages[stage].Answered++
	return result, nil
}

func validate(q Query) error {
	if q.Goal == nil || q.Goal.Sort() != term.Bool {
		return errors.New("solve: the goal is not a condition")
	}
	for _, t := range q.Path {
		if t == nil || t.Sort() != term.Bool {
			return errors.New("solve: the path holds a term that is not a condition")
		}
	}
	if q.Effort < Quick || q.Effort > Thorough {
		return errors.New("solve: no such effort")
	}
	return nil
}

// charge counts the time since the last charge against the stage.
func (c *Chain) charge(stage Stage) {
	elapsed := time.Since(c.clock)
	c.stats.Stages[stage].Time += elapsed
	c.clock = c.clock.Add(elapsed)
}

func (c *Chain) solve(ctx context.Context, q Query) (Result, Stage) {
	if ctx.Err() != nil {
		return Result{Reason: ReasonCancelled}, StageSlice
	}
	slice, possible := c.slicer.slice(q.Path, q.Goal)
	if !possible {
		return Result{Status: Unsat}, StageSlice
	}
	c.charge(StageSlice)

	key := keyOf(slice)
	known := c.cache.exact[key]
	if known.status == Unsat {
		return Result{Status: Unsat}, StageCache
	}
	p := &c.program
	c.charge(StageCache)
	p.compile(ctx, slice, q.Hint)
	if p.solved() {
		return Result{Status: Sat, Model: p.changes(q.Hint)}, StageSlice
	}
	c.charge(StageSlice)

	result, stage := c.decide(ctx, q, slice, known)
	if result.Status == Sat {
		p.approachHint()
		result.Model = p.changes(q.Hint)
		p.load(result.Model, q.Hint)
		if !p.solved() {
			result = Result{Reason: ReasonBadModel}
		}
	}
	c.learn(key, q, slice, result, stage)
	return result, stage
}

// learn fills the caches. It leaves out answers that are as quick to work out again, so that their models are always close
// to the current hint.
func (c *Chain) learn(key term.ID, q Query, slice []*term.Term, result Result, stage Stage) {
	costly := stage > StageSearch || c.program.work > briefWork
	switch {
	case stage == StageCache:
	case result.Status == Unsat:
		c.cache.put(key, verdict{status: Unsat})
		if costly {
			c.cache.addConflict(q.Goal, slice)
		}
	case result.Status == Sat && costly:
		model := c.program.model()
		c.cache.put(key, verdict{status: Sat, model: model})
		c.recent.add(model)
	case result.Reason == ReasonTimeout, result.Reason == ReasonMemory, result.Reason == ReasonNoExternal:
		c.cache.put(key, verdict{effort: q.Effort, reason: result.Reason})
	}
}

// Budgets for one pass over the searching stages, in the meter's units.
const (
	briefWork    = 40_000
	normalWork   = 2_000_000
	thoroughWork = 20_000_000
)

// decide runs the stages on the compiled slice. For Sat, it leaves the model in the program.
func (c *Chain) decide(ctx context.Context, q Query, slice []*term.Term, known verdict) (Result, Stage) {
	p := &c.program
	if known.status == Sat {
		p.load(known.model, nil)
		if p.solved() {
			return Result{Status: Sat}, StageCache
		}
	}
	if c.cache.hasConflict(q.Goal, p) {
		return Result{Status: Unsat}, StageCache
	}
	c.charge(StageCache)
	p.allow(briefWork/2 + 20*len(p.nodes))
	if !c.domains.assumeRoots() {
		return Result{Status: Unsat}, StageInterval
	}
	c.charge(StageInterval)
	p.allow(briefWork/4 + 10*len(p.nodes))
	if c.order.contradicts(&c.domains) {
		return Result{Status: Unsat}, StageOrder
	}
	c.charge(StageOrder)

	c.search.prepare()
	status, stage := c.pass(briefWork + 10*len(p.nodes))
	switch {
	case status != Unknown:
		return Result{Status: status}, stage
	case ctx.Err() != nil:
		return Result{Reason: ReasonCancelled}, stage
	case q.Effort == Quick:
		return Result{Reason: ReasonQuick}, stage
	case known.reason != "" && known.effort >= q.Effort:
		return Result{Reason: known.reason}, StageCache
	}

	if status := c.cases.decide(ctx, &c.domains, slice, q.Hint); status != Unknown {
		return Result{Status: status}, StageCases
	}
	c.charge(StageCases)
	return c.persist(ctx, slice, q.Effort)
}

// persist searches for about as long as the external solver is likely to take,
// then asks it. If that fails, the search gets its full budget after all.
func (c *Chain) persist(ctx context.Context, slice []*term.Term, effort Effort) (Result, Stage) {
	full := normalWork
	if effort == Thorough {
		full = thoroughWork
	}
	first := full
	if c.external.usable() {
		first /= c.program.easeOfBlasting()
	}
	if status, stage := c.pass(first); status != Unknown {
		return Result{Status: status}, stage
	}
	result := c.external.decide(ctx, &c.program, slice, effort)
	if result.Status == Unknown && first < full {
		c.charge(StageExternal)
		if status, stage := c.pass(full); status != Unknown {
			return Result{Status: status}, stage
		}
	}
	return result, StageExternal
}

// pass shares a budget among the searching stages. The shares add up to more than
// the whole, because few queries are of a kind that every stage takes.
func (c *Chain) pass(work int) (Status, Stage) {
	s := &c.search
	stages := [...]struct {
		stage   Stage
		percent int
		run     func() Status
	}{
		{StageSearch, 10, s.run},
		{StageOrder, 10, func() Status { return c.order.propose(s) }},
		{StageRecent, 5, func() Status { return c.recent.try(&c.program) }},
		{StageLinear, 25, func() Status { return solveLinear(s) }},
		{StageBits, 15, func() Status { return solveBits(s) }},
		{StageNewton, 15, func() Status { return solveNewton(s) }},
		{StageSplit, 35, func() Status { return split(s, &c.order) }},
		{StageSearch, 30, s.run},
	}
	for _, next := range stages {
		c.program.allow(work / 100 * next.percent)
		if status := next.run(); status != Unknown {
			return status, next.stage
		}
		c.charge(next.stage)
	}
	return Unknown, StageSearch
}
