// Package verify decides whether a method, or a whole program, can fail.
//
// Each is a [Claim], which ends as violated, verified or bounded. A violation is an input that
// was seen to fail on a JVM (witness.go). A proof is by exhaustion (prover.go): the inputs are
// split into regions until each region is empty, or is one path that does not fail. Whatever keeps
// a path from standing for its whole region is a gap, and one gap rules the proof out. The machine's
// audit (package vm) and an exact Space (package input) say where the gaps are.
//
// A proof explores only what it can enumerate, so methods also get a hunt (class.go): the
// search that generates tests, with its call sequences and its mutation, which can only refute.
package verify

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"clew/internal/input/program"
	"clew/internal/java/cover"
	"clew/internal/jvm"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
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
	// Bounds are as far as deepening goes.
	Bounds Bounds

	JVM Replayer
	// Solvers has one entry for each worker: its external solver, or nil.
	Solvers []*solve.Process
	Seed    uint64
	// Zero is no limit for each of these. With a limit on steps and none on time, nothing depends on the clock.
	Budget    time.Duration
	MaxSteps  int64
	MaxMemory int64
	Log       *slog.Logger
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
	Paths  int64
	// Faults counts the runs that met a defect of the interpreter.
	Faults int
	// Disagreements counts the replays in which the JVM ended otherwise than the interpreter, although
	// the run depended on nothing but its input. A replay that timed out is not counted.
	Disagreements int

	frontier
	gaps map[string]bool
	// tries counts the replays for each way to fail, up to maxTries if one has confirmed it.
	tries map[failure]int
	// proofs holds the first few paths.
	proofs []finding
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

// A session is the state of one verification, which its workers share.
type session struct {
	Options
	claims []*Claim

	mutex sync.Mutex
	wake  sync.Cond
	// violations counts those of all claims, and steps the work so far.
	violations int
	steps      int64
	// stop says why the search is over before its time, and err why it has failed.
	stop string
	err  error

	workers []*worker
	// witness is used by one goroutine at a time.
	witness      witness
	witnessMutex sync.Mutex
	deadline     time.Time
}

func newSession(opts Options, w witness, newRunner func() runner) *session {
	s := &session{Options: opts, witness: w}
	s.wake.L = &s.mutex
	for i, process := range opts.Solvers {
		chain := solve.New(solve.Options{External: process, Seed: opts.Seed + uint64(i), Repeatable: s.repeatable()})
		s.workers = append(s.workers, &worker{session: s, solver: chain, newRunner: newRunner, known: map[term.ID]bool{}, notLengths: map[term.VarID]bool{}})
	}
	return s
}

func (s *session) repeatable() bool { return s.Budget == 0 && s.MaxSteps > 0 }

func (s *session) gap(c *Claim, reason string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if reason == "" {
		return
	}
	if c.gaps[reason] = true; c.reserve != nil {
		c.push(c.reserve)
		c.reserve = nil
	}
}

// conclude gives each claim its verdict.
func (s *session) conclude(ctx context.Context) ([]*Claim, error) {
	s.spotCheck(context.WithoutCancel(ctx))
	for _, c := range s.claims {
		if len(c.Violations) > 0 {
			continue
		}
		if len(c.regions) > 0 {
			c.Bounds = append(c.Bounds, s.whyStopped(ctx))
			for _, reason := range c.waitingFor(s.Bounds) {
				c.gaps[reason] = true
			}
			if s.Solvers[0] == nil && slices.ContainsFunc(c.regions, func(r *region) bool { return r.failures > 0 }) {
				c.gaps[NeedsSolver] = true
			}
		}
		c.Bounds = append(c.Bounds, slices.Sorted(maps.Keys(c.gaps))...)
	}
	for _, w := range s.workers {
		w.solver.Close()
	}
	return s.claims, s.err
}

func (s *session) whyStopped(ctx context.Context) string {
	switch {
	case ctx.Err() != nil:
		return "an interrupt"
	case s.stop != "":
		return s.stop
	case s.MaxSteps > 0 && s.steps >= s.MaxSteps:
		return "the limit on steps"
	}
	return "the time budget"
}
