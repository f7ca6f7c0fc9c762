// Package worker holds what the stages of the work on a class run on: the search, shrinking, the killing of mutants and proofs.
//
// A [Worker] is all that one goroutine needs to run inputs and to solve for new ones. Workers share nothing that
// changes, so a run takes no lock. A worker is costly to warm up, since its machine has to load, initialize and lower
// each class that it meets. So one [Pool] of workers serves a class from stage to stage.
package worker

import (
	"context"
	"math/rand/v2"

	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/logic/solve"
	"clew/internal/vm"
)

// A Worker has a machine, with its term builder, and a solver. It belongs to one goroutine at a time.
type Worker struct {
	// Index is the worker's position in its pool.
	Index int
	// The Executor owns the machine, and lasts as long as the pool. It is nil if the pool has no Space.
	*execute.Executor
	space *input.Space

	// These start afresh with each stage.
	Solver query.Solver
	Meter  budget.Meter
	Rand   *rand.Rand
	// The state of Rand is held here, and padded, so that no two workers write to one cache line.
	source rand.PCG
	_      [128]byte
}

// Run runs an input, and charges the run to the meter. The result is valid until the worker's next run.
func (w *Worker) Run(ctx context.Context, in *input.Input, limits vm.Limits) *execute.Result {
	r := w.Executor.Run(ctx, in, limits)
	w.Meter.ChargeRun(r.Steps, limits.Decisions > 0)
	return r
}

// Solve returns the input that a request asks for, or nil and the solver's reason.
func (w *Worker) Solve(ctx context.Context, request query.Request) (*input.Input, solve.Result) {
	return w.Solver.Input(ctx, w.space, w.Machine.Terms, request)
}

// ForgetQueries gives the worker a new solver chain, with no external solver. Its next answers then depend on
// the seed alone, and not on which pieces of work it happened to get before.
func (w *Worker) ForgetQueries(seed uint64) { w.Solver.Chain = solve.New(solve.Options{Seed: seed}) }

// RerunLimits are for running an input again that took so many steps, or a simpler one that should end in the same way.
func RerunLimits(steps int64) vm.Limits { return vm.Limits{Steps: 2*steps + 10_000} }
