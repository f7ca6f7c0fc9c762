package sharpen

import (
	"context"
	"math"
	"slices"
	"sync"

	"clew/internal/explore"
	"clew/internal/explore/query"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/observe"
	"clew/internal/input/shrink"
	"clew/internal/input/step"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/logic/solve"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A targetMutant is a survivor that the search tries to kill. For that, an input must reach its instruction, must
// infect it (make it do something else there), and the difference must last until a check can reveal it.
type targetMutant struct {
	id int
	// These hold a few inputs that get as far as each condition. One in unrevealed leaves a difference in the state that no check reads.
	reached, infected, unrevealed []seed
	// untried holds infecting inputs that have not yet been run on the mutant.
	untried []seed
	// nearest came closest to infecting it, and missed by distance.
	nearest  seed
	distance float64
	attempts int
}

// A seed is an input to mutate, with the steps that its run took.
type seed struct {
	*input.Input
	steps int64
}

// callsAccessor reports whether a seed is of no use, since no such call is kept for the mutants that it kills.
func callsAccessor(s seed) bool { return s.Target.Boilerplate != boilerplate.None }

// A killSearch looks for inputs that kill the mutants which the tests leave alive.
type killSearch struct {
	*Session
	ctx context.Context
	// endings holds the ways to end that the search for coverage has found.
	// A killer may throw in no other way, since the user may have ruled that one out.
	endings map[explore.Ending]bool
	spares  shrink.Spares
	// tests are those for coverage.
	tests []*Test

	mutex sync.Mutex
	found []*Test
}

// The search goes in rounds, each with four times as many attempts for a mutant as the last. Some mutants cannot be killed,
// so it ends with a round that has at least enough attempts and kills nothing.
const (
	firstAttempts, enoughAttempts, mostAttempts = 32, 512, 8192
	// stepsPerAttempt is the allowance for an average attempt. Slower ones count for more.
	stepsPerAttempt = 1500
	// maxSeeds bounds each list of a targetMutant.
	maxSeeds = 12
)

// Kill finds out which mutants the tests kill, and returns further tests that kill others. It starts from the tests
// and from the findings of the search for coverage. If ctx ends, it returns what it has.
func (s *Session) Kill(ctx context.Context, tests []*Test, findings []*explore.Finding, spares shrink.Spares) []*Test {
	tests = slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return t == nil })
	rank := func(t *Test) int {
		if t.Preferred {
			return 0
		}
		return t.size
	}
	slices.SortStableFunc(tests, func(a, b *Test) int { return rank(a) - rank(b) })
	s.assignKillers(ctx, tests)

	k := &killSearch{Session: s, ctx: ctx, endings: map[explore.Ending]bool{}, spares: spares, tests: tests}
	var seeds []seed
	for _, t := range tests {
		seeds = append(seeds, seed{t.Input, t.Steps})
	}
	for _, f := range findings {
		if f.Grade != explore.Unsure {
			k.endings[f.Ending], seeds = true, append(seeds, seed{f.Input, f.Steps})
		}
	}
	targets := k.targetSurvivors(slices.DeleteFunc(seeds, callsAccessor))
	for attempts := firstAttempts; attempts <= mostAttempts && !s.isOver(ctx); attempts *= 4 {
		targets = slices.DeleteFunc(targets, func(m *targetMutant) bool { return !s.isAlive(m.id) || len(m.reached) == 0 })
		if len(targets) == 0 {
			break
		}
		before := len(k.found)
		s.share(len(targets), func(w *runner, i int) { k.tryToKill(w, targets[i], attempts) })
		s.Log.Debug("searched for killers", "attempts", attempts, "alive", len(targets), "tests", len(k.found)-before, "steps", s.budget.StepsSpent())
		if len(k.found) == before && attempts >= enoughAttempts {
			break
		}
	}
	return k.found
}

// targetSurvivors makes a target of each live mutant, and gives it the seeds that reach or infect it.
func (k *killSearch) targetSurvivors(seeds []seed) (targets []*targetMutant) {
	byID := make([]*targetMutant, len(k.killers))
	for id := range k.killers {
		if k.isAlive(id) {
			byID[id] = &targetMutant{id: id, distance: math.Inf(1)}
			targets = append(targets, byID[id])
		}
	}
	k.share(len(seeds), func(w *runner, i int) {
		if len(targets) == 0 || k.isOver(k.ctx) {
			return
		}
		w.runOriginal(seeds[i].Input, limitsFor(seeds[i].steps), NoMutant)
		k.mutex.Lock()
		defer k.mutex.Unlock()
		infection := w.Machine.Infection()
		for id := range infection.Reached.All() {
			m := byID[id]
			if m == nil {
				continue
			}
			w.keep(&m.reached, seeds[i])
			if infection.Infected.Has(id) {
				w.keep(&m.infected, seeds[i])
				w.keep(&m.untried, seeds[i])
			}
		}
	})
	return targets
}

// keep adds a seed to a list. In a full one, it tends to replace a larger seed.
func (w *runner) keep(seeds *[]seed, s seed) {
	if len(*seeds) < maxSeeds {
		*seeds = append(*seeds, s)
		return
	}
	i := w.Rand.IntN(maxSeeds)
	if s.Size() <= (*seeds)[i].Size()+w.Rand.IntN(4) {
		(*seeds)[i] = s
	}
}

// tryToKill makes one round's attempts on a mutant.
func (k *killSearch) tryToKill(w *runner, m *targetMutant, attempts int) {
	w.ForgetQueries(k.Seed)
	for end := w.Meter.Work() + int64(attempts)*stepsPerAttempt; attempts > 0 && w.Meter.Work() < end; attempts-- {
		if !k.isAlive(m.id) || k.isOver(k.ctx) {
			return
		}
		m.attempts++
		next := k.propose(w, m)
		if next.Input == nil || callsAccessor(next) {
			continue
		}
		killer := k.attempt(w, m, next)
		if killer != nil {
			k.addKiller(w, m.id, k.shrink(w, m.id, killer))
		}
	}
}

// propose returns the next input to try. Its Input is nil if the solver had the turn, and found none.
func (k *killSearch) propose(w *runner, m *targetMutant) seed {
	if n := len(m.untried); n > 0 {
		next := m.untried[n-1]
		m.untried = m.untried[:n-1]
		return next
	}
	pick := func(seeds []seed) seed { return seeds[w.Rand.IntN(len(seeds))] }
	parent, n := pick(m.reached), w.Rand.IntN(100)
	// The solver's turns grow rare, since a mutant that it has failed to infect mostly cannot be infected.
	solversTurn := m.attempts < 6 && len(m.infected) == 0 || m.attempts%(16+m.attempts/1024*48) == 0
	switch {
	case solversTurn && k.Mutants.All[m.id].Kind.ChangesCondition():
		return seed{w.solveToInfect(m.id, parent), parent.steps}
	case n < 50 && k.Mutants.All[m.id].Kind.ComparesTimes() && len(m.infected) == 0 && m.distance < math.MaxInt32:
		return seed{w.fuzzer.Shift(m.nearest.Input, int64(m.distance)), m.nearest.steps}
	case n < 25 && len(m.unrevealed) > 0:
		// The difference is in the receiver's state, so a later call may show it.
		parent = pick(m.unrevealed)
		return seed{w.fuzzer.Borrow(k.Space.Targets[w.Rand.IntN(len(k.Space.Targets))], parent.Input), 2 * parent.steps}
	case n < 40:
		return seed{w.fuzzer.Random(parent.Target), parent.steps}
	case n < 85 && len(m.infected) > 0:
		parent = pick(m.infected)
	case n < 75 && m.nearest.Input != nil:
		parent = m.nearest
	}
	return seed{w.fuzzer.Mutate(parent.Input), parent.steps}
}

// solveToInfect returns an input that takes the seed's path up to the mutant and infects it, or nil.
func (w *runner) solveToInfect(id int, s seed) *input.Input {
	const maxDecisions = 300
	limits := limitsFor(s.steps)
	limits.Decisions = maxDecisions
	r := w.runOriginal(s.Input, limits, id)
	chances := w.Machine.Infection().Chances
	if len(chances) == 0 {
		return nil
	}
	chance := chances[w.Rand.IntN(len(chances))]
	path := w.Solver.ConditionsOfTrace(r.Decisions[:chance.Decisions])
	found, _ := w.Solve(w.ctx, query.Request{Near: s.Input, Path: path, Goal: chance.Condition, Effort: solve.Quick})
	return found
}

// attempt returns a test if the input kills the mutant. Otherwise it keeps the input as a seed, by how far it got.
func (k *killSearch) attempt(w *runner, m *targetMutant, s seed) *Test {
	r := w.runOriginal(s.Input, limitsFor(s.steps), m.id)
	infection := w.Machine.Infection()
	if !infection.Reached.Has(m.id) || r.Status != vm.Finished {
		return nil
	}
	s.steps = r.Steps
	if !infection.Infected.Has(m.id) {
		if infection.Distance <= m.distance {
			m.nearest, m.distance = s, infection.Distance
		}
		w.keep(&m.reached, s)
		return nil
	}
	w.keep(&m.infected, s)
	// An input that returns makes the better test, so those get the first rounds to themselves.
	if r.Thrown != nil && m.attempts <= firstAttempts {
		return nil
	}
	t, unrevealed := k.asKiller(w, r, m.id)
	if unrevealed {
		w.keep(&m.unrevealed, s)
	}
	return t
}

// asKiller takes the worker's last run, which infected the mutant, and returns it as a test if it kills the mutant.
// If not, unrevealed says that the mutant leaves another state all the same.
func (k *killSearch) asKiller(w *runner, r *execute.Result, id int) (killer *Test, unrevealed bool) {
	ending, ok := explore.EndingOf(r)
	if !ok || r.Status != vm.Finished || r.Varies || r.Thrown != nil && !k.endings[ending] || isPointless(r, ending) {
		return nil, false
	}
	t := k.harmlessTest(w, r)
	if t == nil {
		return nil, false
	}
	kills, leavesTrace := w.compare(t, id)
	if kills && w.killsInAnyWorld(t, id) {
		return t, false
	}
	return nil, leavesTrace && !kills
}

// harmlessTest records the worker's last run, unless that does more harm to shared state than is tolerated.
func (s *Session) harmlessTest(w *runner, r *execute.Result) *Test {
	t := w.testOf(r)
	t.digest, t.writesStatics = observe.Digest(w.Executor), r.WritesStatics
	if observe.HarmOf(observe.Changes(w.ctx, w.Executor)) > s.Tolerated {
		return nil
	}
	return t
}

// isPointless reports whether a run makes no test that a person would write, even to kill a mutant: it calls an accessor,
// fails another class's validation, or has a stub's exception pass through code that has no handler.
func isPointless(r *execute.Result, ending explore.Ending) bool {
	target := r.Input.Target
	hasHandler := slices.ContainsFunc(target.Bodies, func(m *classfile.Method) bool { return len(m.Code.Handlers) > 0 })
	return target.Boilerplate != boilerplate.None || ending.PassedOn || ending.Incidental && r.Supplied && !hasHandler
}

// shrink returns the simplest test that it can find which still kills a mutant.
func (k *killSearch) shrink(w *runner, id int, t *Test) *Test {
	threw := t.outcome.Exception != nil
	return k.simplify(k.ctx, w, t, k.spares, func(r *execute.Result) *Test {
		if !w.Machine.Infection().Infected.Has(id) || r.Thrown != nil && !threw {
			return nil
		}
		smaller, _ := k.asKiller(w, r, id)
		return smaller
	})
}

// simplify shrinks a test's input, and gives it plausible values. accept makes a test of the worker's last run, or refuses it with nil.
func (s *Session) simplify(ctx context.Context, w *runner, t *Test, spares shrink.Spares, accept func(*execute.Result) *Test) *Test {
	const maxShrinkSteps = 2_000_000
	end := w.Meter.Work() + maxShrinkSteps
	run := func(in *input.Input) *execute.Result { return w.runOriginal(in, limitsFor(t.Steps), NoMutant) }
	// Once zeros and empty strings are being replaced, no run may call the JVM, where a name could be that of a file.
	mayUseJVM, mostNulls := true, testcase.MaxMockCalls
	keeps := func(in *input.Input) bool {
		// A test that a team is to keep is finished even if the budget ends meanwhile.
		if w.Meter.Work() > end || ctx.Err() != nil || !s.Space.Realistic && s.budget.IsSpent() {
			return false
		}
		r := run(in)
		if !mayUseJVM && r.MayNameFile() || r.Mocks.Nulls > mostNulls {
			return false
		}
		smaller := accept(r)
		if smaller != nil {
			t = smaller
		}
		return smaller != nil
	}
	// Mocks return objects where they can, and no simpler input may undo that.
	filler := shrink.Filler{Space: s.Space, Keeps: keeps, Demands: func(in *input.Input) []execute.Demand {
		run(in)
		return w.Demands()
	}}
	if s.Space.Realistic {
		filler.Fill(t.Input)
		mostNulls = run(t.Input).Mocks.Nulls
	}
	shrink.Minimize(s.Space, t.Input, spares, keeps)
	if s.Space.Realistic {
		shrink.WithoutExtremes(s.Space, t.Input, spares, w.fuzzer.Mutate, keeps)
	}
	mayUseJVM, end = false, w.Meter.Work()+maxShrinkSteps/4
	if s.Space.Realistic {
		end += 2 * maxShrinkSteps
	}
	filler.Fill(t.Input)
	shrink.Distinguish(s.Space, t.Input, keeps)
	filler.MatchKeys(t.Input)
	return t
}

// passesOddNull reports whether a realistic input passes its target a null where no test for coverage needs one.
// The code then does not test for it, and only happens to bear it.
func (k *killSearch) passesOddNull(in *input.Input) bool {
	for i, arg := range in.Root.Children {
		isNeeded := func(t *Test) bool { return t.Input.Target == in.Target && t.Input.Root.Children[i].Null }
		if k.Space.Realistic && arg.Null && !step.IsRequest(in.Root.Step) && !slices.ContainsFunc(k.tests, isNeeded) {
			return true
		}
	}
	return false
}

// addKiller credits a test with a mutant, unless another worker has just killed that, and then with every other survivor that it kills.
func (k *killSearch) addKiller(w *runner, id int, t *Test) {
	if t.outcome.Kind != testcase.Threw && k.passesOddNull(t.Input) {
		return
	}
	isFirst := k.killers[id].CompareAndSwap(nil, t)
	if !isFirst {
		return
	}
	for other := range t.infected.All() {
		if k.isAlive(other) && !k.isOver(k.ctx) && w.kills(t, other) {
			k.killers[other].CompareAndSwap(nil, t)
		}
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.found = append(k.found, t)
}
