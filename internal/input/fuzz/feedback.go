package fuzz

import (
	"clew/internal/input"
	"clew/internal/input/execute"
)

// Learn makes the fuzzer profit from an executor's runs, past and future. They must share a goroutine.
func (f *Fuzzer) Learn(e *execute.Executor) { f.stats = e.Stats() }

// pickStep picks one of some steps, but seldom one that has only wasted runs.
func (f *Fuzzer) pickStep(among []*input.Step) *input.Step {
	s := pick(f, among)
	for tries := 0; tries < 6 && len(among) > 1 && f.stats != nil && f.chance(f.skipPercent(s)); tries++ {
		s = pick(f, among)
	}
	return s
}

// skipPercent is the chance that a step should be passed over, because it fails, is slow or changes nothing.
func (f *Fuzzer) skipPercent(step *input.Step) int {
	if f.stats == nil {
		return 0
	}
	s := &f.stats[step.ID]
	// One call of a slow step, such as one that parses a date, costs as much as many whole runs.
	const most, slowStep = 92, 5000
	if changesNothing(s) {
		return most
	}
	if f.space.Realistic && s.Work > slowStep*int64(s.Tries) {
		return most
	}
	if s.Example == nil && s.Builds > 0 {
		return int(most * int64(s.FailedBuilds) / (int64(s.Builds) + 3))
	}
	return int(most * int64(s.Failures) / (int64(s.Tries) + 3))
}

func changesNothing(s *execute.Stats) bool {
	return s.Compared >= execute.MaxCompared/3 && s.Changes == 0
}

// example sometimes returns an object that a generator is known to give, the more often the more of its objects fail.
// Otherwise it returns nil. Where valid arguments are rare and nest, hardly any random object would get as far as the target.
func (f *Fuzzer) example(t *input.Type, generator *input.Step, depth int) *input.Node {
	if f.stats == nil {
		return nil
	}
	s := &f.stats[generator.ID]
	if s.Example == nil || s.ExampleDepth < depth || !f.chance(min(80, int(200*int64(s.FailedBuilds)/(int64(s.Builds)+3)))) {
		return nil
	}
	n := t.Convert(s.Example)
	if n != nil {
		f.room -= n.Size()
	}
	return n
}
