package pipeline

import (
	"clew/internal/explore"
	"clew/internal/java/cover"
	"clew/internal/report"
	"clew/internal/suite/rerun"
	"clew/internal/testcase"
)

// A tally is what a summary needs of the tests that a class has after a run, the earlier ones and the new ones.
type tally struct {
	names []string
	// own holds, for each test, the probes that its call under test fires, and all those of the whole test.
	own, all  []cover.Set
	probes    cover.Set
	sightings []sighting
}

func newTally(coverage *cover.Map, earlier []*rerun.Test) *tally {
	t := &tally{probes: cover.NewSet(coverage.Probes())}
	for _, test := range earlier {
		t.add(test.Name, nil, test.Probes)
		if unexpected, _ := test.Unexpected(); unexpected != "" && test.Exception != "" {
			t.sightings = append(t.sightings, sighting{test.Name, test.Exception, test.Thrower, test.PassesNull(), len(test.Says())})
		}
	}
	return t
}

func (t *tally) add(name string, own, all cover.Set) {
	t.names, t.own, t.all = append(t.names, name), append(t.own, own), append(t.all, all)
	t.probes.Union(all)
}

func (t *tally) addCase(name string, c testcase.Case, own, all cover.Set) {
	t.add(name, own, all)
	if c.Outcome.Kind == testcase.Threw && !c.Expected {
		t.sightings = append(t.sightings, sighting{name, c.Outcome.Exception[0], c.Outcome.Thrower, c.Test.PassesNull(), len(c.Test.String())})
	}
}

// summarizeTests takes a cause for each branch that may be missed.
func summarizeTests(summary *report.Class, s *tracked, misses []explore.Miss, tests *tally) {
	summary.Tests, summary.Unexpected, summary.Bugs = len(tests.names), len(tests.sightings), possibleBugs(tests.sightings)
	summarizeCoverage(summary, s.subject, s.coverage, tests.probes)
	detail(summary, s, misses, tests)
}
