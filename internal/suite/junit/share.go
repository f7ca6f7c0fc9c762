package junit

import (
	"slices"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/factor"
	"clew/internal/suite/junit/testname"
	"clew/internal/testcase"
)

// A sharing is what an idiomatic class says once for several tests.
type sharing struct {
	// tests has the method of each case, or nil if it is only a row of an earlier one's table, or cannot be written.
	tests   []*factor.Method
	setUp   factor.SetUp
	helpers []string
	// rowHelpers has, for a table that the framework cannot run, the method that it calls for each row.
	rowHelpers map[*factor.Method]*factor.Method
}

// share takes the repetition out of the tests. It gives the cases of a table the name of that.
func (w classWriter) share(suite Suite, names []string, bodies []*code.Body) (s sharing) {
	class := factor.Class{Names: syntax.Namespace{}}
	fields, methods := suite.earlierNames()
	for _, name := range slices.Concat(names, fields, methods, w.wiring.fields, reservedMethods()) {
		class.Names[name] = 0
	}
	if slices.ContainsFunc(bodies, func(b *code.Body) bool { return b.Err != nil }) {
		return s
	}
	for i, b := range bodies {
		s.tests = append(s.tests, factor.NewTest(names[i], b))
	}
	w.tabulate(suite, s.tests, names, class.Names)
	// The summary shows the statements of a possible bug, so no helper may hide them. A reason may name its test's variables.
	var mayUseHelpers []*factor.Method
	for i, t := range s.tests {
		if c := suite.Cases[i]; t != nil && !suite.Apart[i] && !c.IsDisabled() {
			if !w.unrolls(t) { // Its rows must not share an object.
				class.Tests = append(class.Tests, t)
			}
			if c.Flaw == nil {
				mayUseHelpers = append(mayUseHelpers, t)
			}
		}
	}
	all := slices.DeleteFunc(slices.Clone(s.tests), func(t *factor.Method) bool { return t == nil })

	if suite.Earlier != nil {
		class.Earlier = suite.Earlier
	}
	if w.mayHoist(suite) {
		s.setUp = class.Hoist(w.types.Class(w.subject.Name), w.wiring.fields)
	}
	for _, t := range all {
		t.Reserve(s.setUp, fields)
	}
	class.Tests = mayUseHelpers
	s.helpers = class.Helpers()
	for _, t := range all {
		t.Rename()
	}
	s.rowHelpers = map[*factor.Method]*factor.Method{}
	for _, t := range all {
		if w.unrolls(t) {
			s.rowHelpers[t] = t.Unroll(func() string { return class.Names.ClaimTest(testname.OfRow(t.Name)) })
		}
	}
	return s
}

// unrolls reports whether a test is a table that the framework cannot run, and so must go through its rows itself.
func (w classWriter) unrolls(t *factor.Method) bool {
	return t.Rows != nil && (!t.IsPlain || !w.dialect.HasTables(w.scope.Hierarchy))
}

// tabulate merges the tests that differ only in literals: those with special values, and others if the framework can run a table.
func (w classWriter) tabulate(suite Suite, tests []*factor.Method, names []string, taken syntax.Namespace) {
	if w.opts.SuppressOracles {
		return
	}
	// A possible bug keeps a test of its own, which the summary names.
	mayJoin := func(i int) bool {
		c := suite.Cases[i]
		return tests[i] != nil && tests[i].Rows == nil && !suite.Apart[i] && c.Flaw == nil && (c.Outcome.Kind != testcase.Threw || c.Expected) &&
			c.Test.Last().Kind <= testcase.Call
	}
	merge := func(groups [][]int) {
		for _, group := range groups {
			table := tests[group[0]]
			var cases []testcase.Case
			for _, i := range group {
				cases, tests[i] = append(cases, withUsedAnswers(suite.Cases[i])), nil
			}
			table.Name, tests[group[0]] = taken.ClaimTest(w.namer(suite).Table(cases, table.Inputs(), taken)), table
			for _, i := range group {
				names[i] = table.Name
			}
		}
	}
	merge(factor.TabulateSpecial(tests, func(i int) bool { return mayJoin(i) && suite.Cases[i].Test.IsSpecial }))
	if w.dialect.HasTables(w.scope.Hierarchy) {
		merge(factor.Tabulate(tests, mayJoin))
	}
}

// mayHoist reports whether the subject could as well be made before each test begins. It must not ask its mocks
// anything, since they have not been told what to say, and must not change what other tests see.
func (w classWriter) mayHoist(suite Suite) bool {
	return w.wiring.instance == "" && suite.Fixture.IsZero() && !slices.ContainsFunc(suite.Cases, func(c testcase.Case) bool {
		made, _, _ := construction(c.Test.Steps, w.subject.Name)
		return made >= 0 && slices.ContainsFunc(c.Outcome.Calls, func(call testcase.MockCall) bool { return call.During <= made })
	})
}

// earlierNames returns the names of the fields and the methods in the file that the tests will join.
func (s Suite) earlierNames() (fields, methods []string) {
	if s.Earlier == nil {
		return nil, nil
	}
	return s.Earlier.Names()
}
