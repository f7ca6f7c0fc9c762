package pipeline

import (
	"strings"

	"clew/internal/java/cover"
	"clew/internal/suite/rerun"
	"clew/internal/testcase"
)

// An inventory lists the tests that a class has after a run, the earlier ones and the new ones, for its summary.
type inventory struct {
	names []string
	// For each test, own has the probes that its last call fires, and all has those that the whole test does.
	own, all []cover.Set
	probes   cover.Set // of all the tests together
	throwing []throwingTest
}

func newInventory(coverage *cover.Map, earlier []*rerun.Test) *inventory {
	t := &inventory{probes: cover.NewSet(coverage.Probes())}
	for _, test := range earlier {
		t.add(test.Name, nil, test.Probes)
		if unexpected, _ := test.Unexpected(); unexpected != "" && test.Exception != "" {
			t.throwing = append(t.throwing, throwingTest{test.Name, test.Exception, test.Thrower, test.PassesNull(), len(test.CanonicalBody())})
		}
	}
	return t
}

func (t *inventory) add(name string, own, all cover.Set) {
	t.names, t.own, t.all = append(t.names, name), append(t.own, own), append(t.all, all)
	t.probes.Union(all)
}

func (t *inventory) addCase(name string, c testcase.Case, own, all cover.Set) {
	if c.IsDisabled() {
		t.throwing = append(t.throwing, throwingTest{name, strings.SplitN(c.FlawKey(), ":", 2)[1], c.Flaw.Place, false, len(c.Test.String())})
		return
	}
	t.add(name, own, all)
	if c.Outcome.Kind == testcase.Threw && !c.Expected {
		t.throwing = append(t.throwing, throwingTest{name, c.Outcome.Exception[0], c.Outcome.Thrower, c.Test.PassesNull(), len(c.Test.String())})
	}
}
