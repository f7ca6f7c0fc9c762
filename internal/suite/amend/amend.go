// Package amend makes the failing tests of an earlier run expect what the code does now, from the same input.
//
// A test stops at its first failing statement, so the work goes in rounds. In each, a copy of the test shows a witness
// (witness.go) the expression that the statement is about, on a real JVM. The printer spells the statement afresh for
// what was seen (outcome.go, mocks.go), and only the tokens that differ are replaced. MockMvc says itself what it saw
// (request.go). The name's outcome follows (name.go), and the test runs again.
//
// An assertion with no counterpart, such as one on a result that is no longer there, is dropped. A test is given up
// if its set-up fails, or if it is left with no assertion.
package amend

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/testfile"
	"clew/internal/project/lastcheck"
	"clew/internal/suite/junit"
)

// Options are the tools for one file.
type Options struct {
	// Printer must be for the file's libraries.
	Printer *junit.Checker
	// Check compiles and runs a file on a JVM.
	Check func(*testfile.File) ([]lastcheck.Fault, error)
}

const (
	// maxTries bounds the rewrites of one statement. A value that varies would take them without end.
	maxTries = 3
	// maxRounds is above the number of assertions in a test.
	maxRounds = 60
)

// An amender is the state of one call of [File].
type amender struct {
	Options
	file *testfile.File
	// histories has one for each test that has been rewritten, by its present id.
	histories map[string]*history
}

type history struct {
	// origin is the name that the test had.
	origin string
	// tries counts the rewrites by the place that failed.
	tries map[[3]int]int
}

// File amends the tests that have some faults, and removes those that it must give up. origins maps the name of each
// amended test to that of the test which it comes from. The caller must check the file that it returns.
func File(file *testfile.File, faults []lastcheck.Fault, opts Options) (amended *testfile.File, origins map[string]string, err error) {
	a := &amender{Options: opts, file: file, histories: map[string]*history{}}
	for round := 0; len(faults) > 0 && round < maxRounds; round++ {
		cases := a.failuresOf(faults)
		if err := a.witness(cases); err != nil {
			return nil, nil, err
		}
		var changed []*failure
		for _, c := range cases {
			changed = append(changed, a.amend(c)...)
		}
		if len(changed) == 0 {
			break
		}
		faults, err = a.Check(a.only(changed))
		if err != nil {
			return nil, nil, err
		}
	}
	origins = map[string]string{}
	for _, test := range a.file.Tests {
		if h := a.histories[test.ID()]; h != nil {
			origins[test.Name] = h.origin
		}
	}
	return a.file, origins, nil
}

// only returns the file without the tests of other cases.
func (a *amender) only(cases []*failure) *testfile.File {
	return a.file.Without(slices.DeleteFunc(slices.Clone(a.file.Tests), func(t *testfile.Member) bool {
		return slices.ContainsFunc(cases, func(c *failure) bool { return c.id == t.ID() })
	})...)
}

// failuresOf returns the first failure of each test. It removes the tests whose fault is in no statement of theirs.
func (a *amender) failuresOf(faults []lastcheck.Fault) (cases []*failure) {
	for i, fault := range faults {
		id := fault.Test.ID()
		isOfTest := func(f lastcheck.Fault) bool { return f.Test.ID() == id }
		if slices.ContainsFunc(faults[:i], isOfTest) {
			continue
		}
		c := &failure{Fault: fault, amender: a, id: id}
		if c.locate() {
			alike := slices.DeleteFunc(slices.Clone(faults), func(f lastcheck.Fault) bool { return !isOfTest(f) || f.Line != c.Line || f.Reason != c.Reason })
			c.isOfOneRow, cases = fault.Kind == lastcheck.Fails && len(alike) < len(fault.Test.Rows()), append(cases, c)
		} else {
			a.file = a.file.Without(a.file.Find(id))
		}
	}
	return cases
}

// amend rewrites a test for one failure. It returns the tests that must run again.
func (a *amender) amend(c *failure) []*failure {
	c.read(a.file.Find(c.id)) // The file has changed since.
	h := a.histories[c.id]
	if h == nil {
		h = &history{origin: c.test.Name, tries: map[[3]int]int{}}
		a.histories[c.id] = h
	}
	place := [3]int{len(c.statements) - c.at, c.Row, len(c.statement().Value.Calls()) - c.link}
	h.tries[place]++
	c.isRetry, c.isLastTry = h.tries[place] > 1, h.tries[place] == maxTries

	if next := c.inCell(); next != nil && h.tries[place] <= maxTries {
		a.file = next
		c.renameTable()
		return []*failure{c}
	}
	if c.isOfOneRow || c.hasCell() {
		next, alone := a.file.Detached(c.test, c.Row, c.nameForRow())
		a.file, a.histories[alone.ID()] = next, &history{origin: h.origin, tries: map[[3]int]int{}}
		clear(h.tries) // The rows have moved up.
		return []*failure{c, {id: alone.ID()}}
	}
	var next *testfile.File
	if h.tries[place] <= maxTries {
		next = c.rewritten()
	}
	if next == nil && c.at > c.act {
		c.name = c.oldName
		next = c.apply("", c.dropping(c.at)...)
	}
	if next == nil || !slices.ContainsFunc(next.Find(c.id).Statements(), isAssertion) && c.seen.Kind != "nothing" {
		a.file = a.file.Without(c.test)
		return nil
	}
	a.file = next
	c.rename()
	return []*failure{c}
}

// rewritten returns the file in which the statement says what happens now, or nil if it cannot.
func (c *failure) rewritten() *testfile.File {
	switch s := c.statement(); {
	case strings.Contains(c.Reason, "unreported exception") && c.Kind == lastcheck.DoesNotCompile && c.seen.Kind != "thrown":
		return c.file.Throwing(c.test)
	case c.isUnusedStub():
		return c.apply("", c.dropping(c.at)...)
	case c.failsExpectation():
		return c.expectation()
	case isVerification(s):
		return c.verification()
	case c.seen.Kind == "thrown":
		return c.exception()
	case c.seen.Kind != "":
		return c.value()
	}
	return nil
}

// spell returns the file with the statement as write has it, and with other changes.
func (c *failure) spell(write func(*junit.Phrase), others ...testfile.Change) *testfile.File {
	old, taken := c.statement().Code, c.file.Fields(c.test)
	for i, s := range c.statements {
		// The printer declares a long value just before its assertion.
		if i == c.at-1 && strings.HasPrefix(s.Variable, "expected") && old.Has(s.Variable) {
			old = s.Through(old)
		} else if i != c.at {
			taken = append(taken, s.Variable)
		}
	}
	text, imports, err := c.Printer.Spell(taken, write)
	if err != nil || text == "" {
		return nil
	}
	return c.apply(imports, append(others, testfile.Change{Old: old, New: text})...)
}

// apply makes changes, and then removes the variables that only served the assertions which are gone.
func (c *failure) apply(imports string, changes ...testfile.Change) *testfile.File {
	file := c.file.Rewritten(imports, changes...)
	for file != nil {
		statements := file.Find(c.id).Statements()
		i := slices.IndexFunc(statements, func(s testfile.Statement) bool {
			return servesAssertions(s) && !slices.ContainsFunc(statements, func(user testfile.Statement) bool { return user.Variable != s.Variable && user.Has(s.Variable) })
		})
		if i < 0 {
			break
		}
		file = file.Rewritten("", testfile.Change{Old: statements[i].Code})
	}
	return file
}

var assertionVariable = regexp.MustCompile(`^expected\d*$|^captured|Captor\d*$`)

func servesAssertions(s testfile.Statement) bool { return assertionVariable.MatchString(s.Variable) }

// dropping returns the changes that remove a statement, and those that depend on it.
func (c *failure) dropping(at int) []testfile.Change {
	return append(c.droppingUsers(at), testfile.Change{Old: c.statements[at].Code})
}

func (c *failure) droppingUsers(at int) (changes []testfile.Change) {
	gone := []string{c.statements[at].Variable}
	for _, s := range c.statements[at+1:] {
		if slices.ContainsFunc(gone, s.Has) {
			gone, changes = append(gone, s.Variable), append(changes, testfile.Change{Old: s.Code})
		}
	}
	return changes
}
