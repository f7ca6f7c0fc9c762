package pipeline

import (
	"cmp"
	"slices"

	"clew/internal/java/cover"
	"clew/internal/java/testfile"
	"clew/internal/report"
	"clew/internal/suite/rerun"
	"clew/internal/testcase"
)

// An inventory lists the tests that a class has after a run, the earlier ones and the new ones, for its summary.
type inventory struct {
	// names leaves out the disabled tests.
	names []string
	// For each test, own has the probes that its last call fires, and all has those that the whole test does.
	own, all []cover.Set
	probes   cover.Set // of all the tests together
	// merged counts the cases that are only further statements of another's test.
	merged int
	// unexpected counts those that show an unexpected exception.
	unexpected int
	sightings  []sighting
}

func (c *class) newInventory(earlier []*rerun.Test) *inventory {
	t := &inventory{probes: cover.NewSet(c.scope.coverage.Probes())}
	for _, test := range earlier {
		t.add(test.Name, nil, test.Probes)
		unexpected, _ := test.Unexpected()
		note, isSeen := noteOf(test)
		switch {
		case slices.Contains(c.earlier.fixed, report.Fix{Key: note.Key, Test: test.Name, How: report.Meant}):
		// The interpreter may not get as far as the JVM, which has just seen the exception.
		case note.Key != "" && (test.Exception != "" || test.MeantToThrow() == ""):
			s := notedSighting(test.Name, test.Member, test.Exception, test.Thrower)
			s.Key = note.Key
			if !isSeen {
				s.exception, s.place = cmp.Or(unexpected, s.rule()), testcase.Frame{}
			}
			t.addThrowing(s)
		// Such a comment was written by other rules than auto's, whose search finds it again if it is a bug.
		case unexpected != "" && test.Exception != "" && !c.opts.isRealistic():
			t.addThrowing(sighting{test: test.Name, exception: test.Exception, place: test.Thrower, passesNull: test.PassesNull(), size: len(test.CanonicalBody())})
		}
	}
	return t
}

func (t *inventory) add(name string, own, all cover.Set) {
	t.names, t.own, t.all = append(t.names, name), append(t.own, own), append(t.all, all)
	t.probes.Union(all)
}

func (t *inventory) addThrowing(s sighting) {
	t.unexpected, t.sightings = t.unexpected+1, append(t.sightings, s)
}

// addCase adds a new test that was saved.
func (t *inventory) addCase(name string, c testcase.Case, own, all cover.Set) {
	if !c.IsDisabled() {
		t.add(name, own, all)
	}
	if c.Flaw == nil && c.Outcome.Kind == testcase.Threw && !c.Expected {
		t.addThrowing(sighting{test: name, exception: c.Outcome.Exception[0], place: c.Outcome.Thrower, passesNull: c.Test.PassesNull(), size: len(c.Test.String())})
	}
}

// addFlaw adds the possible bug of a new test that has passed the last check. The name is "" if no saved test shows it.
func (t *inventory) addFlaw(name string, c testcase.Case, test *testfile.Member) {
	switch {
	case c.IsDisabled():
		t.sightings = append(t.sightings, notedSighting(name, test, "", c.Flaw.Place))
	case name == "":
		t.sightings = append(t.sightings, notedSighting(name, test, c.Outcome.Exception[0], c.Flaw.Place))
	default:
		t.addThrowing(notedSighting(name, test, c.Outcome.Exception[0], c.Flaw.Place))
	}
}
