package worker

import (
	"log/slog"
	"math/rand/v2"

	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/logic/solve"
	"clew/internal/platform/parallel"
	"clew/internal/vm"
)

// Options describe a pool.
type Options struct {
	// Space is that of the inputs. It is nil for a program that draws its own, which an Executor cannot run.
	Space   *input.Space
	Machine vm.Config
	// Solvers has one entry for each worker: its external solver, or nil. The pool only borrows them.
	Solvers []*solve.Process
	Log     *slog.Logger
}

// A Pool is the workers for one Space. It lasts from the search of a class until its tests are built, and serves one
// stage at a time. It holds much memory but no other resource, so its owner only has to drop it.
type Pool struct {
	Workers []*Worker
	solvers []*solve.Process
}

// NewPool returns workers that have run nothing yet.
func NewPool(opts Options) *Pool {
	p := &Pool{Workers: make([]*Worker, len(opts.Solvers)), solvers: opts.Solvers}
	parallel.Run(len(p.Workers), func() {}, func(i int) {
		w := &Worker{Index: i, space: opts.Space}
		if opts.Space != nil {
			w.Executor = execute.New(opts.Space, opts.Machine)
		}
		w.Rand, w.Solver = rand.New(&w.source), query.Solver{Meter: &w.Meter, Log: opts.Log}
		p.Workers[i] = w
	})
	p.Begin(Stage{})
	return p
}

// A Stage says how workers draw random numbers and count their work.
type Stage struct {
	Seed   uint64
	Prices budget.Prices
	// Repeatable keeps the meters and the external solvers from looking at the clock.
	Repeatable bool
	// Budget, if set, is charged all the work as it is done.
	Budget *budget.Budget
}

// Begin seeds each worker's random source, and gives it a new meter and solver chain. The machines stay warm.
func (p *Pool) Begin(stage Stage) {
	for i, w := range p.Workers {
		w.source.Seed(stage.Seed, uint64(i))
		w.Meter = budget.NewMeter(stage.Prices, stage.Repeatable, stage.Budget)
		w.Solver.Chain = solve.New(solve.Options{External: p.solvers[i], Seed: stage.Seed + uint64(i), Repeatable: stage.Repeatable})
	}
}

// End frees the solvers' caches, and returns the sum of their counters.
func (p *Pool) End() (stats solve.Stats) {
	for _, w := range p.Workers {
		stats.Add(w.Solver.Chain.Stats())
		w.Solver.Chain.Close()
	}
	return stats
}

// Run calls work for every worker at once, and waits. If one panics, it calls stop, and passes the panic on; see [parallel.Run].
func (p *Pool) Run(stop func(), work func(*Worker)) {
	parallel.Run(len(p.Workers), stop, func(i int) { work(p.Workers[i]) })
}

// Share has the workers take turns at some pieces of work, in order.
func (p *Pool) Share(pieces int, work func(w *Worker, piece int)) {
	parallel.Share(len(p.Workers), pieces, func(i, piece int) { work(p.Workers[i], piece) })
}

// Executors lists those of the workers.
func (p *Pool) Executors() []*execute.Executor {
	executors := make([]*execute.Executor, len(p.Workers))
	for i, w := range p.Workers {
		executors[i] = w.Executor
	}
	return executors
}
