package contract

import (
	"context"
	"math/bits"
	"slices"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/query"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

const (
	runSteps     = 100_000
	maxDecisions = 300
	// maxFlips bounds the queries for one input, and maxHardPath the decisions in one for the external solver.
	maxFlips, maxHardPath = 6, 16
	// patience is how many inputs in a row may show nothing new. Each parameter of a law adds as many.
	patience = 400
	// maxLossy is how many breaches of a round trip may turn out to be excused before the pair is given up.
	maxLossy = 8
)

// A search looks for a breach of one law, on one worker.
type search struct {
	trial
	ctx    context.Context
	w      *worker.Worker
	fuzzer *fuzz.Fuzzer
	public map[*input.Step]bool

	// result is that of the last run.
	result *execute.Result
	// seeds are the inputs that have shown some feature first, and untraced those that wait for the solver.
	seeds, untraced []*input.Input
	features        map[uint64]bool
	asked           map[term.ID]bool
	// askedHard says that the external solver has had its query, and wasKept that some input has kept the law.
	askedHard, wasKept bool
	// idle counts the inputs since the last seed.
	idle int
}

func newSearch(ctx context.Context, w *worker.Worker, law *input.Law) *search {
	s := &search{
		trial: trial{Law: law, m: w.Machine, methods: map[testcase.Member]*vm.Method{}}, ctx: ctx, w: w, fuzzer: fuzz.New(w.Space, w.Rand),
		public: map[*input.Step]bool{}, features: map[uint64]bool{}, asked: map[term.ID]bool{},
	}
	s.fuzzer.Learn(w.Executor)
	return s
}

// find returns a breach, or nil if there is none within the limits. Mutation goes first, and the solver gets a third of the time.
func (s *search) find(opts *Options, limits budget.Limits) *Breach {
	spent, meter := budget.Start(limits), &s.w.Meter
	queries, stop := spent.Watch(s.ctx)
	defer stop(nil)
	began, solving, queue := meter.Clock(), time.Duration(0), s.reuse(opts.Findings)
	var lossy []*input.Input
	for runs := 0; s.ctx.Err() == nil && len(lossy) < maxLossy && (!spent.IsSpent() || spent.StepsSpent() < leastWork); runs++ {
		work, now := meter.Work(), meter.Clock()
		switch {
		case len(queue) > 0:
			in := queue[0]
			queue = queue[1:]
			if !s.examine(in) || slices.ContainsFunc(lossy, func(other *input.Input) bool { return takesStepsOf(in, other) }) {
				break
			}
			in = s.shrink(in, opts)
			if (s.Rule != input.RoundTrip || !s.isLossy(in)) && s.judge(in) == broken {
				return s.breach(in)
			}
			lossy = append(lossy, in)
		case len(s.untraced) > 0 && (s.idle >= patience || runs >= patience && 3*solving <= now-began):
			queue = s.flip(queries, s.untraced[0])
			s.untraced, solving = s.untraced[1:], solving+meter.Clock()-now
		case s.idle < patience*(1+len(s.Target.Step.Params)):
			queue = append(queue, s.propose())
		default:
			return nil
		}
		spent.Charge(meter.Work() - work)
	}
	return nil
}

// run holds a trial of an input, whether it is valid or not.
func (s *search) run(in *input.Input, decisions int) verdict {
	s.verdict = moot
	r := s.w.RunAround(s.ctx, in, vm.Limits{Steps: runSteps, Decisions: decisions}, func(func()) {
		s.begin(s.w.Result().Args)
		if slices.ContainsFunc(s.values, func(v value) bool { return len(v.desc) > 1 && v.Bits == 0 }) {
			return
		}
		// Two calls that read the clock may well disagree. A hash that goes by identity varies too, but that is the breach.
		if varied := s.m.Confine(func() { rules[s.Rule].check(&s.trial) }); varied && s.Rule != input.EqualsHashCode {
			s.verdict = moot
		}
	})
	s.w.Meter.ChargeRun(r.Steps, decisions > 0)
	s.result = r
	if r.Status != vm.Finished || !r.Called || s.verdict == broken && s.thrown != nil && !s.isBlamed(r) {
		return moot
	}
	return s.verdict
}

// crashClasses are the exceptions that tell of a slip, unless the code throws them itself.
var crashClasses = []string{
	"java/lang/NullPointerException", "java/lang/ClassCastException", "java/lang/IndexOutOfBoundsException",
	"java/lang/ArithmeticException", "java/lang/NegativeArraySizeException", "java/util/IllegalFormatException",
}

// isBlamed reports whether the exception of a trial breaks its law.
func (s *search) isBlamed(r *execute.Result) bool {
	lineage := s.thrown.Lineage()
	if s.blamed == anyException {
		return slices.Contains(lineage, "java/lang/Exception") && lineage[0] != "java/lang/UnsupportedOperationException"
	}
	return r.Thrower == r.Origin && !r.ThrewOnPurpose() && slices.ContainsFunc(crashClasses, func(class string) bool { return slices.Contains(lineage, class) })
}

// judge holds a trial of an input, if that is valid.
func (s *search) judge(in *input.Input) verdict {
	s.result = nil
	if !s.isValid(in) || s.Rule == input.RoundTrip && !suitsRoundTrip(in) {
		s.w.Meter.ChargeRun(0, false)
		return moot
	}
	return s.run(in, 0)
}

// examine reports whether an input breaks the law. It keeps one that takes a new branch, or an old one to a new verdict.
func (s *search) examine(in *input.Input) bool {
	v := s.judge(in)
	s.idle++
	r := s.result
	if r == nil || !r.Called || r.Status != vm.Finished {
		return false
	}
	known := len(s.features)
	see := func(feature uint64, count int) {
		s.features[feature<<12|uint64(count)<<4|uint64(min(3, len(s.claims)))<<2|uint64(v)] = true
	}
	for _, edge := range r.Taken {
		see(uint64(edge), bits.Len32(r.Hits[edge]))
	}
	// The code may have no branch of its own, and the length of a run is then a sign of its path.
	see(uint64(bits.Len64(uint64(r.Steps))), 255)
	if len(s.features) > known && v != broken {
		s.seeds, s.idle = append(s.seeds, in), 0
		switch {
		case rules[s.Rule].isShallow:
		case v == kept: // It is but one decision from a breach.
			s.untraced = slices.Insert(s.untraced, 0, in)
		default:
			s.untraced = append(s.untraced, in)
		}
	}
	s.wasKept = s.wasKept || v == kept
	return v == broken && (s.wasKept || !rules[s.Rule].isPresumed)
}

// flip traces an input, and returns those that the solver finds for the other sides of its claims and of a few more decisions.
func (s *search) flip(ctx context.Context, in *input.Input) (found []*input.Input) {
	s.run(in, maxDecisions)
	decisions := slices.Clone(s.result.Decisions)
	order := s.w.Rand.Perm(len(decisions))
	order = order[:min(len(order), maxFlips/2)]
	for i := len(decisions) - 1; i >= 0 && len(order) < maxFlips; i-- {
		order = slices.Insert(order, 0, i)
	}
	for _, i := range order {
		d := &decisions[i]
		request := query.Request{Near: in, Path: s.w.Solver.ConditionsOfTrace(decisions[:i]), Goal: s.m.Terms.Not(d.Condition), Effort: solve.Quick}
		id := request.Goal.ID()
		for _, condition := range request.Path {
			id = id.Mix(condition.ID())
		}
		if s.asked[id] || d.Kind == vm.Assume || ctx.Err() != nil {
			continue
		}
		s.asked[id] = true
		other, result := s.w.Solve(ctx, request)
		// The external solver is slow to refute a claim, and most laws hold. So it gets one query.
		if result.Status == solve.Unknown && i == len(decisions)-1 && i < maxHardPath && s.verdict == kept && !s.askedHard {
			request.Effort, s.askedHard = solve.Brief, true
			other, _ = s.w.Solve(ctx, request)
		}
		if other != nil {
			found = append(found, other)
		}
	}
	return found
}
