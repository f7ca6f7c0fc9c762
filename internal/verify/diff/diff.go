// Package diff decides whether two versions of a class behave differently, and on which input.
//
// An input names the members that it uses, so the inputs of the new version run on a machine for each version, and the
// terms of the two runs share their variables. Each method that the change can reach (methods.go) then ends in one of three ways:
//
//   - It differs. The search (search.go) mutates inputs that run the edits (edits.go), and asks the solver where the two
//     paths or the two outcomes part (solve.go). What the interpreter sees differ (clue.go) is shrunk, and counts only
//     once the JVMs of both versions have shown it (confirm.go).
//   - It is the same, by the proof of [verify.Equivalence].
//   - It is bounded.
//
// The search and the proof take turns, in rounds that double in length.
package diff

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/java/change"
	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/verify"
	"clew/internal/vm/jdk"
)

// Options describe the comparison of one class.
type Options struct {
	// Old and New describe the class as for a search with realistic inputs. The comparison maps its own coverage.
	Old, New verify.Subject
	OldJVM   verify.Replayer
	// Verify has the JVM of the new version, and the limits.
	Verify verify.Options
	// Reached returns the edits that a call of a method on an object of a class can reach.
	Reached func(class string, m *classfile.Method) []*change.Edit
	// Patience, if not 0, ends the search once it has got no further for that long, nor for as long as it took to get there.
	Patience time.Duration
	Log      *slog.Logger
}

// A Method is one that the change can reach, with its verdict.
type Method struct {
	// Name is qualified, and Place is where the new version begins.
	Name  string
	Place verify.Place
	// Edits are those that it can reach, the nearest first.
	Edits []*change.Edit
	// Difference is set if it differs. Otherwise Bounds says why there is no proof, and is empty if there is one.
	Difference *Difference
	Bounds     []string
	// ChangedBranches counts those of the Edits, and RunOnBoth the ones that an input has run which ended on both versions.
	ChangedBranches, RunOnBoth int

	progress
}

// A Difference is an input on which two JVMs have shown different outcomes.
type Difference struct {
	Test testcase.Test
	// Old and New are the outcomes, and Aspect is the part of them that differs.
	Old, New testcase.Outcome
	Aspect   Aspect
	// Steady says that the old outcome is the same at any time, so that a test can assert it.
	Steady bool
	// Fixture is the global state that the test changes.
	Fixture testcase.Fixture
	// Cause holds the edits that the input runs, the nearest first.
	Cause []*change.Edit
}

// An Aspect is a part of an outcome.
type Aspect uint8

// The aspects.
const (
	// Ending is whether the call returns, or which exception it throws.
	Ending Aspect = iota
	Result
	// Arguments are the arrays among them, after the call.
	Arguments
	// LastCheck is the last of the test's checks.
	LastCheck
)

// A comparison is the work on one class.
type comparison struct {
	Options
	budget *budget.Budget
	edits  *editMap
	proof  *verify.Equivalence
	// methods is in the order of the class, and byKey has them by keyOf.
	methods []*Method
	byKey   map[string]*Method

	// mutex guards the methods' progress and Differences, the searches' seeds, and the fields below.
	mutex sync.Mutex
	// advances counts the times that a search has got further.
	advances int
	err      error
	// onJVM is held by the one goroutine that is using the JVMs.
	onJVM sync.Mutex
}

// Class compares the methods that the change can reach. If ctx ends, it returns what it has. It fails only if a JVM does.
func Class(ctx context.Context, opts Options) ([]*Method, error) {
	c := &comparison{Options: opts, byKey: map[string]*Method{}, budget: budget.Start(opts.Verify.Limits)}
	c.Old.Search.Machine.Compared, c.New.Search.Machine.Compared = true, true
	// A proof is of all that Java allows. So is the second search, which finds what realistic inputs leave out, such as a null.
	plain := c.New.Inputs
	plain.Realistic, plain.Requests, plain.Learned = false, false, nil
	// The inputs of the proof have a Space of their own, and so need their own machines to be examined.
	var suspects struct {
		*search
		sync.Mutex
	}
	c.proof = verify.NewEquivalence(verify.Versions{
		Old: forProof(c.Old, plain), New: forProof(c.New, plain), OldJVM: c.OldJVM, Skip: c.isOutOfReach,
		Suspect: func(space *input.Space, in *input.Input) {
			suspects.Lock()
			defer suspects.Unlock()
			if suspects.search == nil {
				suspects.search = c.newSearch(space, 1)
			}
			suspects.pairs[0].examine(ctx, in)
		},
	}, c.Verify, c.budget)
	c.addClaimed()
	realistic := c.newSpace(c.New.Inputs)
	var err error
	c.edits, err = newEditMap(c.New, c.methods)
	if err != nil || len(c.methods) == 0 {
		return nil, err
	}
	c.New.Search.Machine.Coverage, c.Old.Search.Machine.Coverage = c.edits.coverage, nil

	workers := len(c.Verify.Solvers)
	c.takeTurns(ctx, c.newSearch(realistic, workers), sync.OnceValue(func() *search { return c.newSearch(c.newSpace(plain), workers) }))
	if err := c.proof.Conclude(ctx); err != nil {
		return nil, err
	}
	for _, m := range c.methods {
		c.conclude(m)
	}
	return c.methods, c.err
}

func forProof(s verify.Subject, inputs catalog.Options) verify.Subject {
	inputs.Mockito, inputs.InlineMocks = false, false
	s.Inputs, s.Search.Machine.Intrinsics = inputs, jdk.Intrinsics()
	return s
}

// firstTurn is the share of the budget that each turn of the first round gets. Most methods need no second.
const firstTurn = 0.005

// mostPatience is how many times its patience a search may take, even if it is still getting further.
const mostPatience = 5

// takeTurns goes on until each method has its verdict, the budget is spent, or the patience is.
func (c *comparison) takeTurns(ctx context.Context, realistic *search, plain func() *search) {
	turns := []func(context.Context, float64){
		realistic.run, c.proof.Prove, realistic.explore,
		func(ctx context.Context, share float64) { plain().run(ctx, share) },
		func(ctx context.Context, share float64) { plain().explore(ctx, share) },
	}
	// Patience is spent by searching. A turn counts for no more than its share, since the rest went on warming up or on the JVMs.
	var searched, lastAdvance time.Duration
	for share := firstTurn; ; share = min(2*share, 0.1) {
		for _, turn := range turns {
			if ctx.Err() != nil || c.err != nil || c.budget.IsSpent() || !slices.ContainsFunc(c.methods, (*Method).isOpen) {
				return
			}
			if patience := c.patience(); patience > 0 && (searched-lastAdvance >= max(patience, lastAdvance) || searched >= mostPatience*patience) {
				return
			}
			began, advances := c.budget.Clock.Now(), c.advances
			turn(ctx, share)
			searched += min(c.budget.Clock.Since(began), time.Duration(share*float64(c.budget.Time)))
			if c.advances > advances {
				lastAdvance = searched
			}
		}
	}
}

// patience is longer while no difference is known, since the first is the one that the user waits for.
func (c *comparison) patience() time.Duration {
	if slices.ContainsFunc(c.methods, func(m *Method) bool { return m.Difference != nil }) {
		return c.Patience
	}
	return 3 * c.Patience
}

// startTurn returns the budget of a turn, or nil if nothing is left.
func (c *comparison) startTurn(share float64) *budget.Budget {
	limits, ok := c.budget.Share(share)
	if !ok {
		return nil
	}
	if limits.IsEndless() {
		const nominalTime = 10 * time.Second
		limits.Time = time.Duration(float64(nominalTime) * share)
	}
	return c.budget.Phase(limits)
}
