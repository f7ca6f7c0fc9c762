package suite

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/input/observe"
	"clew/internal/input/shrink"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// leastStylingTime is what a realistic test gets for its values however late it is. Few need as much.
const leastStylingTime = 60 * time.Millisecond

// shrink simplifies the input of each candidate.
func (b *builder) shrink(ctx context.Context, candidates []*candidate) {
	stageTime := b.timeFor(shrinkTime)
	if b.Mutation.Mutants != nil && !b.Mutation.Deadline.IsZero() {
		// Most of the time is for the mutants.
		stageTime = min(stageTime, max(leastTime, b.Clock.Until(b.Mutation.Deadline)/3))
	}
	stage := b.startStage(stageTime)
	b.workers.Share(len(candidates), func(w *worker.Worker, i int) {
		var allowance time.Duration
		if stage.Time != 0 {
			// No one test may use up the time of those after it.
			turnsLeft := 1 + (len(candidates)-1-i)/len(b.workers.Workers)
			allowance = cmp.Or(stage.TimeLeft()/time.Duration(min(4, turnsLeft)), -1)
		}
		s := shrinker{builder: b, w: w, c: candidates[i], budget: budget.StartShrinking(b.Clock, allowance), limits: worker.RerunLimits(candidates[i].Steps)}
		unshrunk := s.c.Input
		s.shrink(ctx)
		if in := s.withEffect(ctx, unshrunk); in != nil {
			s.c.Input = in
			s.shrink(ctx)
		}
	})
}

// A shrinker simplifies one candidate.
type shrinker struct {
	*builder
	w      *worker.Worker
	c      *candidate
	budget *budget.Shrinking
	limits vm.Limits
	// path is the hash of the original input's path, and harm the most that a simpler input may do.
	path uint64
	harm observe.Harm
	// usedJVM says that the last run left calls to the JVM that may reach a file.
	usedJVM bool
	// limitsNulls says that the mocks of a simpler input may lack a reply no more often than nulls says.
	limitsNulls bool
	nulls       int
	// needsEffect says that a simpler input must change something that the surveyor can read.
	needsEffect bool
	surveyor    *observe.Surveyor
}

func (s *shrinker) shrink(ctx context.Context) {
	c := s.c
	s.path = s.w.Run(ctx, c.Input, s.limits).Path
	s.harm = observe.HarmOf(observe.Changes(ctx, s.w.Executor))
	serves := func(in *input.Input) bool { return s.serves(ctx, in) }
	s.steadySetUp(ctx)
	s.replaceNullReplies(ctx)
	c.Input = shrink.Minimize(s.Space, s.lessHarmful(ctx, c.Input), s.spares, serves)
	if !s.budget.IsOutOfTime() {
		smaller := s.solveSmaller(ctx, c.Input)
		if smaller != nil && serves(smaller) {
			c.Input = shrink.Minimize(s.Space, smaller, s.spares, serves)
		}
	}

	if s.Space.Realistic {
		c.Input = shrink.WithoutExtremes(s.Space, c.Input, s.spares, s.newFuzzer().Mutate, serves)
	}

	if c.showsProperties {
		s.setAwayFromDefaults(ctx)
	}

	if s.Mutation.Mutants != nil {
		// Zeros and empty strings hide faults, so they are replaced, on half the time again and half the steps back.
		// No such run may call the JVM, where a name could be that of a file.
		spent, allowance := s.budget.StepsSpent(), s.budget.Time-s.budget.Time/2
		if s.Space.Realistic && s.budget.Time != 0 {
			allowance = max(allowance, leastStylingTime)
		}
		s.budget = budget.StartShrinking(s.Clock, allowance)
		s.budget.Charge(spent / 2)
		c.Input = s.filler(ctx).Fill(c.Input)
		c.Input = shrink.Distinguish(s.Space, c.Input, func(in *input.Input) bool { return serves(in) && !s.usedJVM })
		if s.Space.Realistic && len(s.w.Result().Mocks.Calls) > 0 {
			c.Input = s.filler(ctx).MatchKeys(shrink.Differentiate(c.Input, serves))
		}
	}
	c.record(ctx, s.w, s.w.Run(ctx, c.Input, s.limits))
}

// serves runs an input, and reports whether it does all that the candidate was picked for. It refuses any once the budget is spent.
func (s *shrinker) serves(ctx context.Context, in *input.Input) bool {
	mayRun := s.budget.TakeRun()
	if !mayRun {
		return false
	}
	r := s.w.Run(ctx, in, s.limits)
	s.budget.Charge(r.Steps)
	s.usedJVM = r.MayNameFile()
	ending, ok := explore.EndingOf(r)
	return ok && suitsEqualityTest(r) && (!s.limitsNulls || r.Mocks.Nulls <= s.nulls) && ending == s.c.Ending && explore.GradeOf(r) <= s.c.Grade && (!s.standsForPath(s.c) || r.Path == s.path) &&
		s.Coverage.Goals(r.Probes).Contains(s.c.required) && s.staysSteady(ctx, r) && observe.HarmOf(observe.Changes(ctx, s.w.Executor)) <= s.harm &&
		(!s.needsEffect || s.showsEffect(ctx, in))
}

func (s *shrinker) newFuzzer() *fuzz.Fuzzer {
	fuzzer := fuzz.New(s.Space, rand.New(rand.NewPCG(s.Mutation.Seed, uint64(s.c.Input.Target.Index))))
	fuzzer.Learn(s.w.Executor)
	return fuzzer
}

// lessHarmful looks for an input that serves as well as the given one and does less harm to shared state, such as
// one with a new object in place of a constant. It returns the given one if there is none.
func (s *shrinker) lessHarmful(ctx context.Context, in *input.Input) *input.Input {
	// A test that a fixture can mend is worth only a few attempts.
	attempts := [...]int{observe.Harmless: 0, observe.Restorable: 16, observe.Lasting: 200}
	fuzzer := s.newFuzzer()
	for i := 0; i < attempts[s.harm]; i++ {
		other := fuzzer.WithoutConstants(in)
		if s.harm == observe.Lasting && (other == nil || i%2 == 1) {
			other = fuzzer.Mutate(in)
		}
		s.harm--
		if other != nil && s.serves(ctx, other) {
			in = other
		} else {
			s.harm++
		}
	}
	return in
}

// solveSmaller looks for an input on the same path whose numbers are all smaller,
// or returns nil. Numbers that an equation ties together cannot shrink one by one.
func (s *shrinker) solveSmaller(ctx context.Context, in *input.Input) *input.Input {
	const maxDecisions = 300
	var path []*term.Term
	for i, bound := range []int64{99, 9_999, 999_999} {
		if shrink.LargeNumbers(in, bound) < 2 {
			break
		}
		if i == 0 {
			s.w.ForgetQueries(0)
			path = s.w.Solver.ConditionsOfTrace(s.w.Run(ctx, in, vm.Limits{Steps: s.limits.Steps, Decisions: maxDecisions}).Decisions)
		}
		smaller, _ := s.w.Solve(ctx, query.Request{Near: in, Path: path, Goal: shrink.Within(s.w.Machine.Terms, path, bound), Effort: solve.Quick})
		if smaller != nil {
			return smaller
		}
	}
	return nil
}

// record notes what the interpreter's run of the final input shows. The result is no longer valid afterwards.
func (c *candidate) record(ctx context.Context, w *worker.Worker, r *execute.Result) {
	c.test, c.Probes, c.Own, c.size, c.Steps = c.Input.Test(), r.Probes.Clone(), r.Own.Clone(), c.Input.Size(), r.Steps
	c.varies, c.readsWorld, c.writesStatics, c.usesJVM = r.Varies, r.ReadsWorld, r.WritesStatics, len(r.Foreign) > 0
	// A static method such as Assert.notNull throws for the subject.
	if at := r.Origin; c.Input.Target.Realistic && r.Thrown != nil && r.ThrewOnPurpose() && at.Method != nil &&
		classfile.Opcode(at.Method.Code.Bytes[at.PC]) != classfile.OpInvokestatic {
		c.passedFrom = r.Thrower
	}
	c.isContrived = c.Input.Target.Realistic && isContrived(w, r, c)
	c.readsEnvironment = slices.Contains(r.Foreign, "java.lang.System.getenv")
	c.races = !r.Called && r.Status == vm.Unsupported && strings.HasPrefix(r.Reason, "a second thread")
	step.LoosenStubs(w.Executor, c.test)
	c.touchesShared = w.Machine.HasChangedStatics()
	c.noteDefaults(w)
	c.changes = observe.Changes(ctx, w.Executor)
}
