// Package solve finds an input that keeps a path and reaches a goal.
//
// A concolic explorer asks nearly the same question many times: here is an
// input that satisfies a path; change it so that one more condition holds too.
// Most such queries are easy, and a round trip to an SMT solver would cost far
// more than they do. So a [Chain] passes each query down a list of stages, the
// cheapest first, until one of them answers:
//
//	slice     keep the constraints connected to the goal; fold constants
//	cache     the same query, or a part of it that has no model
//	interval  narrow the values that each subterm can take
//	order     cycles such as a < b, b <= c, c < a; later, models of such chains
//	search    local search from the hint, by inverting operators
//	recent    models that were costly to find
//	linear    congruences and linear systems, by lattice reduction
//	bits      systems that are linear in the bits, such as CRCs
//	newton    systems of floating-point windows
//	split     branch and prune, and enumeration of small domains
//	cases     the stages above, for each value of a length or the like
//	external  Z3 or cvc5, over a pipe
//
// The stages from search to split run briefly first, and then again for about as
// long as the external solver is likely to take. They work on a flat program
// compiled from the slice. Their budgets count operations, not time, so their
// answers depend only on the seed and the queries so far.
//
// Any stage may guess at a model, because the chain evaluates every model
// before it returns it. Only sound reasoning may answer Unsat.
package solve

import (
	"context"

	"clew/internal/logic/term"
)

// A Solver decides whether a conjunction of constraints has a model.
type Solver interface {
	Solve(ctx context.Context, q Query) (Result, error)
}

// A Query asks for a model of Path and Goal. The solver neither keeps nor
// changes Path and Hint.
type Query struct {
	Path []*term.Term
	Goal *term.Term
	// Hint satisfies Path. The constraints that share no variable with Goal,
	// even indirectly, are taken on trust; the others need not hold.
	Hint   term.Model
	Effort Effort
}

// Effort says how much a query may cost.
type Effort int8

// The efforts, from the least.
const (
	// Quick stays in the process, for about a millisecond at most.
	Quick Effort = iota - 2
	// Brief uses the whole chain, and gives the external solver a tenth of a second.
	Brief
	// Normal gives it under a second.
	Normal
	// Thorough searches for longer, and gives it some seconds.
	Thorough
)

// Status is the answer to a query.
type Status uint8

// Unknown means that the query may or may not have a model.
const (
	Unknown Status = iota
	Sat
	Unsat
)

// String returns the status as SMT-LIB spells it.
func (s Status) String() string { return [...]string{"unknown", "sat", "unsat"}[s] }

// A Result is a Status with its evidence.
type Result struct {
	Status Status
	// Model holds, for Sat, the variables to override in the hint. It belongs
	// to the caller.
	Model term.Model
	// Reason says why the status is Unknown.
	Reason string
}

// The reasons for an Unknown result.
const (
	ReasonQuick      = "not decided by a quick search"
	ReasonNoExternal = "no external solver"
	ReasonCancelled  = "interrupted or out of time"
	ReasonTimeout    = "solver timed out"
	ReasonMemory     = "solver ran out of memory"
	ReasonDied       = "solver died"
	ReasonGarbage    = "solver gave an unreadable answer"
	ReasonBadModel   = "solver gave a wrong model"
	ReasonDisabled   = "solver failed repeatedly and is no longer used"
)
