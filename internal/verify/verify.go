// Package verify decides whether a method, or a whole program, can fail.
//
// Each is a [Claim], which ends as violated, verified or bounded. A violation is an input that was seen to fail on a
// JVM (confirm.go). A proof is by exhaustion (prover.go): the inputs are split into regions until each region is empty,
// or is one path that does not fail. Whatever keeps a path from standing for its whole region is a gap, and one gap
// rules the proof out. The machine's audit (package vm) and an exact Space (package input) say where the gaps are.
//
// A proof explores only what it can enumerate, so it takes turns with a search that can only refute. For methods that
// is the search which generates tests, with its call sequences (class.go). For a program or a property it is random mutation (mutate.go).
//
// The prover and the confirmation serve methods (method.go), programs (program.go, counterexample.go) and the user's own
// properties (properties.go) alike, through three interfaces: point, runner and reproducer.
package verify

import (
	"context"
	"log/slog"
	"slices"

	"clew/internal/explore/budget"
	"clew/internal/input/program"
	"clew/internal/java/cover"
	"clew/internal/jvm"
	"clew/internal/logic/solve"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Replayer runs tests on a JVM.
type Replayer interface {
	Ready(ctx context.Context) error
	Replay(ctx context.Context, tests []testcase.Test, opts jvm.ReplayOptions) ([]testcase.Outcome, error)
	// ReplayFresh is Replay on a JVM that has run nothing else.
	ReplayFresh(ctx context.Context, tests []testcase.Test, opts jvm.ReplayOptions) ([]testcase.Outcome, error)
}

// The values of [Options.MaxViolations] that are not counts.
const (
	// FirstOfEach ends the search of each claim soon after its first violation.
	FirstOfEach = 0
	Unlimited   = -1
)

// Options describe one verification.
type Options struct {
	Property      Property
	MaxViolations int
	// Bounds are the widest that a proof may double its first bounds to.
	Bounds Bounds

	JVM Replayer
	// Solvers has one entry for each worker: its external solver, or nil.
	Solvers []*solve.Process
	Seed    uint64
	Limits  budget.Limits
	Log     *slog.Logger
}

// Bounds limit the inputs and the paths of a search.
type Bounds struct{ Depth, ArraySize, StringLength int }

// Widest are the bounds past which a run takes too long, or a test is too large for javac.
var Widest = Bounds{Depth: 51_200, ArraySize: 4096, StringLength: 4096}

// A Claim is that a method or a program does not fail.
type Claim struct {
	// Name is qualified. It has the types of the parameters if another claim would have the same.
	Name string
	// Place is where the method begins.
	Place      Place
	Violations []*Violation
	// Bounds says why there is no proof. It is empty if there is one, or a violation.
	Bounds []string
	// Paths counts those that the proof has traced to their end.
	Paths int64
	// Faults counts the runs that met a defect of the interpreter.
	Faults int
	// Disagreements counts the replays in which the JVM ended otherwise than the interpreter, although
	// the run depended on nothing but its input. A replay that timed out is not counted.
	Disagreements int

	frontier
	// start is the first input of a program or a property, or nil if it cannot be run.
	start point
	gaps  map[string]bool
	// tries counts the replays for each way to fail, or is the constant confirmed.
	tries map[failure]int
	// samplePaths holds the first few paths of the proof, for the spot check.
	samplePaths []finding
}

// A Place is a line of source. The file is a name with no directory; it is "" and the line 0 if the class does not say.
type Place struct {
	// Class is an internal name.
	Class, File string
	Line        int
}

// A Violation is an input that has failed on a JVM.
type Violation struct {
	// Exception is the thrown class, then its superclasses.
	Exception []string
	// Place is the innermost line outside the JDK that made the exception.
	Place Place
	// Case is a method's failing test, and Probes are those that it fires.
	Case   testcase.Case
	Probes cover.Set
	// Drawn is a program's input.
	Drawn []program.Value
}

// IsAssertion reports whether the exception is an AssertionError.
func (v *Violation) IsAssertion() bool { return slices.Contains(v.Exception, assertionError) }

// A failure is a way to fail, as the interpreter sees it. It is zero for a run that only a JVM can judge.
type failure struct {
	exception string
	thrower   vm.Place
}

func newClaim(name string, place Place) *Claim {
	return &Claim{Name: name, Place: place, gaps: map[string]bool{}, tries: map[failure]int{}, frontier: frontier{visits: map[side]int64{}}}
}
