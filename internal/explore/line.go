package explore

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/observe"
	"clew/internal/java/boilerplate"
	"clew/internal/java/cover"
	"clew/internal/vm"
)

// graceRuns is how many more inputs a search for a line runs once it has one that could be bettered.
const graceRuns = 1500

// A lineSearch keeps the best input of each target that runs [Options.Line], and ends the search as soon as one will do.
type lineSearch struct {
	mutex sync.Mutex
	best  map[*input.Target]hit
	// runs counts those since the first hit.
	runs atomic.Int64
}

// A hit is a finding that runs the line. Its flaws are in falling order of weight, and all are 0 in an ideal test.
type hit struct {
	*Finding
	flaws [6]int
}

func (h hit) compare(other hit) int {
	return cmp.Or(slices.Compare(h.flaws[:], other.flaws[:]), h.Input.Size()-other.Input.Size(), h.Input.Target.Index-other.Input.Target.Index)
}

// noteLine sees each run of a search for a line.
func (w *searcher) noteLine(r *execute.Result, ending Ending, limits vm.Limits) {
	line, s := w.x.Line, &w.x.lineSearch
	if !r.Probes.Has(line.Probe) && !w.initializesLine(r.Input) {
		return
	}
	if r.ReadsWorld {
		w.uncharged += observe.Settle(w.ctx, w.Executor, limits)
	}
	flaw := func(has bool) int {
		if has {
			return 1
		}
		return 0
	}
	h := hit{NewFinding(r, ending), [...]int{
		flaw(GradeOf(r) == Unsure),
		flaw(r.Thrown != nil && (ending.Incidental || !r.ThrewOnPurpose())),
		w.x.coverage.CountMissed(r.Probes, line.Parts),
		flaw(r.Probes.Has(line.Probe) && !r.Own.Has(line.Probe) || ending == Ending{} || r.Input.Target.Boilerplate != boilerplate.None),
		flaw(r.Thrown != nil),
		flaw(r.Input.HasNull()),
	}}
	s.runs.CompareAndSwap(0, 1)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if best, ok := s.best[r.Input.Target]; !ok || h.compare(best) < 0 {
		s.best[r.Input.Target] = h
	}
	if h.flaws == [6]int{} {
		w.x.stop(ErrCovered)
	}
}

// countRun ends a search whose grace is over.
func (s *lineSearch) countRun(stop func(error)) {
	if s.runs.Load() > 0 && s.runs.Add(1) > graceRuns {
		stop(ErrCovered)
	}
}

// hits returns the findings that run the line, the best first.
func (s *lineSearch) hits() (findings []*Finding) {
	var all []hit
	for _, h := range s.best {
		all = append(all, h)
	}
	slices.SortFunc(all, hit.compare)
	for _, h := range all {
		findings = append(findings, h.Finding)
	}
	return findings
}

// initializesLine reports whether a static initializer has run the line on behalf of the searcher's latest input.
// Initializers run once, so that is known only of the first such input, and of those that call the initializer's class.
func (w *searcher) initializesLine(in *input.Input) bool {
	if !w.Machine.InitializerProbes().Has(w.x.Line.Probe) {
		return false
	}
	if w.initializer == nil {
		w.initializer = in.Target
	}
	class, _, _ := w.x.coverage.Describe(w.x.Line.Goal)
	return in.Target == w.initializer || in.Target.Class() == class.Name
}

// ExplainLine is [Result.Explain] for the line of a search. It is judged as the last branch before it that no input took.
func (r *Result) ExplainLine(line *cover.Line) Miss {
	e := r.newExplanation(func(goal int) bool { return goal == line.Goal })
	for edge := range e.coverage.Edges() {
		if e.coverage.Precedes(edge, line.Goal) && e.isReached(edge) && !slices.ContainsFunc(e.coverage.EdgeGoals(edge), e.found.Has) {
			e.edges[line.Goal] = edge
		}
	}
	cause, detail := e.why(line.Goal)
	return Miss{line.Goal, cause, detail}
}
