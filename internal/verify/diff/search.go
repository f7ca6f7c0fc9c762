package diff

import (
	"context"
	"math/bits"
	"slices"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/input/observe"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
)

// A search looks for differences among the inputs of one Space. To differ, an input must run an edit, must leave another
// state, and a caller must be able to see that. The search keeps the inputs that get as far as each step, and changes those.
type search struct {
	*comparison
	space      *input.Space
	pool       *worker.Pool // for the new version
	pairs      []*pair
	targets    []*target // by the index of the Space's
	turns      uint64
	isExplored bool
	// spent is the time that all targets have had, and spentOnOthers the part of those that call no edit.
	spent, spentOnOthers time.Duration
}

// A target is the search's view of an [input.Target].
type target struct {
	*input.Target
	method *Method
	// untried have not run yet, and untraced have not been shown to the solver.
	untried, untraced []*input.Input
	// seeds are by how far they get.
	seeds [stages][]*input.Input
	// seen holds the features of the runs so far, and asked the queries.
	seen  map[uint64]bool
	asked map[term.ID]bool
	// callsEdit says that its own call may run an edit. Any other can only show what an earlier call did.
	callsEdit bool
	// spent is the time that it has had, and solving the solver's part of that.
	spent, solving time.Duration
	// worked counts the calls of work for it.
	worked int
}

// A stage says how far an input gets on the way to a difference.
type stage uint8

const (
	elsewhere stage = iota
	runsEdit
	leavesOtherState
	stages
)

// A pair is a worker with a machine for each version.
type pair struct {
	*search
	*worker.Worker
	old, current *observe.Surveyor
	fuzzer       *fuzz.Fuzzer
}

var prices = budget.Prices{
	StepTime: 5 * time.Nanosecond, Run: 100, TracedStep: 6,
	Quick: budget.QueryPrice{Decided: 8_000, Undecided: 200_000},
	Brief: budget.QueryPrice{Decided: 8_000, Undecided: 400_000},
}

func (c *comparison) newSearch(space *input.Space, workers int) *search {
	solvers := make([]*solve.Process, workers)
	if !space.Exact { // The proof has them meanwhile.
		solvers = c.Verify.Solvers
	}
	s := &search{comparison: c, space: space}
	s.pool = worker.NewPool(worker.Options{Space: space, Machine: c.New.Search.Machine, Solvers: solvers, Log: c.Log})
	s.begin(nil)
	for _, w := range s.pool.Workers {
		p := &pair{search: s, Worker: w, fuzzer: fuzz.New(space, w.Rand)}
		p.old, p.current = observe.NewSurveyor(execute.New(space, c.Old.Search.Machine)), observe.NewSurveyor(w.Executor)
		p.fuzzer.Learn(w.Executor)
		s.pairs = append(s.pairs, p)
	}
	for _, t := range space.Targets {
		s.targets = append(s.targets, &target{
			Target: t, method: c.byKey[c.keyOf(t)], callsEdit: c.edits.isCalledBy(t.Bodies),
			untried: append(slices.Clone(t.Seeds), space.Simplest(t)), seen: map[uint64]bool{}, asked: map[term.ID]bool{},
		})
	}
	return s
}

func (s *search) begin(turn *budget.Budget) {
	s.turns++
	s.pool.Begin(worker.Stage{Seed: s.Verify.Seed + s.turns<<32, Prices: prices, Repeatable: s.budget.Repeatable(), Budget: turn})
}

// run searches for a share of the budget. It cuts no run short, since the first ones initialize classes, which would be lost.
func (s *search) run(ctx context.Context, share float64) {
	turn := s.startTurn(share)
	if turn == nil {
		return
	}
	s.begin(turn)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.pool.Run(stop, func(w *worker.Worker) {
		for t := s.next(); t != nil && ctx.Err() == nil && !s.budget.IsSpent() && (!turn.IsSpent() || s.isWarmingUp(t)); t = s.next() {
			s.pairs[w.Index].work(ctx, t)
		}
	})
	s.pool.End()
}

// next returns the open target that has had the least time, or nil. Those that call an edit get most, however few they are.
func (s *search) next() *target {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var caller, other *target
	for _, t := range s.targets {
		least := &other
		if t.callsEdit {
			least = &caller
		}
		if s.err == nil && t.method.isOpen() && (*least == nil || t.spent < (*least).spent) {
			*least = t
		}
	}
	const callersShare = 4
	next := caller
	if caller == nil || other != nil && callersShare*s.spentOnOthers < s.spent-s.spentOnOthers {
		next = other
	}
	if next != nil {
		next.spent += time.Microsecond // The other workers take another, if all have had the same.
	}
	return next
}

// isWarmingUp reports whether a target has had so little work that a turn must not end on it.
func (s *search) isWarmingUp(t *target) bool {
	const leastWork = 6
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return t.worked < leastWork && s.space.Realistic
}

// work tries a target's next input, gives the solver a turn if it has had less than its share, or else mutates some seeds.
func (p *pair) work(ctx context.Context, t *target) {
	start := p.Meter.Clock()
	p.mutex.Lock()
	in := pop(&t.untried)
	isSolving := in == nil && len(t.untraced) > 0 && 2*t.solving <= t.spent
	if isSolving {
		in = pop(&t.untraced)
	}
	p.mutex.Unlock()

	switch {
	case isSolving:
		p.solve(ctx, t, in)
	case in != nil:
		p.examine(ctx, in)
	default:
		const batchRuns, batchWork = 16, 100_000
		for i, end := 0, p.Meter.Work()+batchWork; i < batchRuns && p.Meter.Work() < end && !p.budget.IsSpent(); i++ {
			p.examine(ctx, p.propose(t))
		}
	}

	took := p.Meter.Clock() - start
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t.worked++
	t.spent, p.spent = t.spent+took, p.spent+took
	if !t.callsEdit {
		p.spentOnOthers += took
	}
	if isSolving {
		t.solving += took
	}
}

func pop(inputs *[]*input.Input) (last *input.Input) {
	if n := len(*inputs); n > 0 {
		last, *inputs = (*inputs)[n-1], (*inputs)[:n-1]
	}
	return last
}

// propose returns a new input, mostly near one that has got far.
func (p *pair) propose(t *target) *input.Input {
	n := p.Rand.IntN(100)
	if donor := p.pick(p.targets[p.Rand.IntN(len(p.targets))]); donor != nil && n < 15 {
		return p.fuzzer.Borrow(t.Target, donor)
	}
	if parent := p.pick(t); parent != nil && n >= 92 {
		return p.fuzzer.WithAwkwardText(parent)
	} else if parent != nil && n >= 30 {
		return p.fuzzer.Mutate(parent)
	}
	return p.fuzzer.Random(t.Target)
}

func (p *pair) pick(t *target) (seed *input.Input) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, seeds := range t.seeds {
		if len(seeds) > 0 && (seed == nil || p.Rand.IntN(4) > 0) {
			// A change to a small input is likelier to matter.
			seed = slices.MinFunc([]*input.Input{seeds[p.Rand.IntN(len(seeds))], seeds[p.Rand.IntN(len(seeds))]}, func(a, b *input.Input) int { return a.Size() - b.Size() })
		}
	}
	return seed
}

// maxSeeds bounds each list of a target.
const maxSeeds = 200

// keep makes a seed of the new version's run, if no run at its stage has taken the same branches as often.
func (p *pair) keep(t *target, r *execute.Result, at stage) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	isNew := false
	see := func(feature, count uint64) {
		feature = feature<<10 | count<<2 | uint64(at)
		isNew, t.seen[feature] = isNew || !t.seen[feature], true
	}
	for _, edge := range r.Taken {
		see(uint64(edge), 1+uint64(bits.Len32(r.Hits[edge])))
	}
	for probe := range r.Probes.All() {
		see(uint64(probe), 0)
	}
	// The edits may be in code whose branches are not seen, and the length of a run is then a sign of its path.
	see(uint64(bits.Len64(uint64(r.Steps))), 255)
	if isNew && !t.callsEdit {
		t.callsEdit = p.edits.where(t.method.Edits, func(s *site) bool { return overlap(r.Own, s.entered) && r.Called }) != nil
	}
	if !isNew && (at == elsewhere || p.Rand.IntN(200) > 0) {
		return
	}
	if seeds := &t.seeds[at]; len(*seeds) < maxSeeds {
		*seeds = append(*seeds, r.Input)
	} else {
		(*seeds)[p.Rand.IntN(maxSeeds)] = r.Input
	}
	switch {
	case len(t.untraced) >= maxSeeds:
	case at > elsewhere && isNew:
		t.untraced = append(t.untraced, r.Input)
	default:
		t.untraced = slices.Insert(t.untraced, 0, r.Input)
	}
}

// explore runs the search for coverage on the new version, from the seeds so far, and takes what it finds for untried inputs.
func (s *search) explore(ctx context.Context, share float64) {
	turn := s.startTurn(share)
	if turn == nil || s.isExplored || s.next() == nil {
		return
	}
	for _, t := range s.targets {
		t.Seeds = slices.Concat(t.seeds[:]...)
		slices.Reverse(t.Seeds)
	}
	opts := s.New.Search
	opts.Space, opts.Limits, opts.Seed, opts.Patience = s.space, turn.Limits, opts.Seed+s.turns, 0
	found := explore.Explore(ctx, s.pool, opts)
	turn.Charge(found.Steps)
	s.isExplored = !turn.IsSpent()
	s.begin(nil)
	for _, f := range found.Findings {
		if t := s.targets[f.Input.Target.Index]; t.method.isOpen() && !slices.Contains(t.Seeds, f.Input) && ctx.Err() == nil && !s.budget.IsSpent() {
			s.pairs[0].examine(ctx, f.Input)
		}
	}
}
