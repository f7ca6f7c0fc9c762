package sharpen

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"

	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/input/observe"
	"clew/internal/java/mutant"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Many faults show only on NaN, a surrogate pair or the like, on a path that ordinary values take too. So the tests of code
// that calculates or handles text are tried with such values. Those that tell something become the rows of a table.

// Bounds on one method's table.
const (
	leastRows, mostRows = 3, 8
	// weightPerRow is how many mutants a call must reach for each further row.
	weightPerRow  = 4
	mostRowChecks = 3
	// mostPatterns bounds the tests whose values are replaced, mostPatternSize their size, and mostLiterals their literals.
	mostPatterns, mostPatternSize, mostLiterals = 3, 70, 7
	// tableSteps is the work that the search for its rows may do.
	tableSteps = 1_500_000
)

// A Table is tests of one method that differ only in their values, with the checks that each has.
type Table struct {
	Rows   []*Test
	Checks []observe.Reading
}

// SpecialValues returns tables for the methods that some tests call, the one with the most code first. A test may be nil.
func (s *Session) SpecialValues(ctx context.Context, tests []*Test, limit *budget.Budget) []Table {
	byTarget := make([][]*Test, len(s.Space.Targets))
	for _, t := range tests {
		if t != nil && canVary(t) && t.outcome.Kind == testcase.Returned && t.size <= mostPatternSize {
			byTarget[t.Input.Target.Index] = append(byTarget[t.Input.Target.Index], t)
		}
	}
	byTarget = slices.DeleteFunc(byTarget, func(tests []*Test) bool { return tests == nil })
	searches := make([]tableSearch, len(byTarget))
	s.share(len(searches), func(w *runner, i int) {
		searches[i] = tableSearch{Session: s}
		if !limit.IsSpent() {
			searches[i].choosePatterns(w, byTarget[i])
		}
	})
	slices.SortStableFunc(searches, func(a, b tableSearch) int { return b.weight - a.weight })
	tables, end := make([]Table, len(searches)), s.budget.StepsSpent()+s.Limits.Steps/4
	s.share(len(searches), func(w *runner, i int) {
		if searches[i].weight > 0 && ctx.Err() == nil && !limit.IsSpent() && (s.Limits.Steps == 0 || s.budget.StepsSpent() < end) {
			tables[i] = searches[i].table(w)
		}
	})
	return slices.DeleteFunc(tables, func(t Table) bool { return len(t.Rows) < leastRows })
}

// A tableSearch looks for the rows of one method.
type tableSearch struct {
	*Session
	// patterns are the tests whose values the rows may replace, the best first, and weight is that of the best.
	patterns []pattern
	weight   int
	// end is the work at which the search stops.
	end int64
}

// A pattern is a test, with what its own call does.
type pattern struct {
	*Test
	traits mutant.Traits
	wraps  bool
	// weight counts the mutants that the call reaches in code that calculates or handles text.
	weight int
}

// isPlain reports whether a run returns, and depends on nothing but its input. A Calendar reads the clock even if it is then set.
func isPlain(r *execute.Result) bool {
	return r.Status == vm.Finished && r.Called && r.Thrown == nil && !r.Varies && (!r.ReadsWorld || r.ReadsDefault) &&
		!r.MayNameFile() && len(r.Mocks.Calls) == 0
}

// pureTest records the worker's last run, unless that changes shared state or its surroundings. No fixture runs between two rows.
func (w *runner) pureTest(r *execute.Result) *Test {
	t := w.testOf(r)
	isProvided := func(s testcase.Step) bool { return s.Kind == testcase.Provide || s.Kind == testcase.Mock }
	if slices.ContainsFunc(t.Input.Test().Steps, isProvided) || observe.HarmOf(observe.Changes(w.ctx, w.Executor)) != observe.Harmless {
		return nil
	}
	return t
}

// patternOf runs an input. The pattern has no weight if it would make no table.
func (s *tableSearch) patternOf(w *runner, in *input.Input, steps int64) (p pattern) {
	infection := w.Machine.Infection()
	w.Machine.Focus(NoMutant, false)
	r := w.RunAround(w.ctx, in, limitsFor(steps), func(call func()) {
		infection.Reached.Clear()
		call()
	})
	passesTwice := slices.ContainsFunc(in.Root.Children, (*input.Node).IsAlias)
	if literals := countLiterals(in); !isPlain(r) || passesTwice || literals == 0 || literals > mostLiterals {
		return p
	}
	for id := range infection.Reached.All() {
		if traits := s.Mutants.All[id].Traits; traits != 0 {
			p.traits, p.weight = p.traits|traits, p.weight+1
		}
	}
	p.wraps = infection.Wraps
	p.Test = w.pureTest(r)
	if p.Test == nil {
		return pattern{}
	}
	return p
}

func countLiterals(in *input.Input) (count int) {
	in.Root.Visit(func(n *input.Node) {
		if n.Type != nil && n.Type.Primitive != 0 && !n.Null {
			count++
		}
	})
	return count
}

// choosePatterns prefers the tests that run much code on many literals, in few statements.
func (s *tableSearch) choosePatterns(w *runner, tests []*Test) {
	var all []pattern
	for _, t := range tests {
		if in := w.fuzzer.FromLiterals(t.Input); in != nil {
			all = append(all, s.patternOf(w, in, t.Steps))
		}
		all = append(all, s.patternOf(w, t.Input, t.Steps))
	}
	all = slices.DeleteFunc(all, func(p pattern) bool { return p.weight == 0 })
	if len(all) == 0 {
		return
	}
	worth := func(p pattern) int {
		return 100 * p.weight * (2 + countLiterals(p.Input)) / (2 + len(p.Input.Test().Steps))
	}
	slices.SortStableFunc(all, func(a, b pattern) int { return worth(b) - worth(a) })
	s.patterns, s.weight = all, all[0].weight
}

// readsLike reports whether two tests differ only in the literals that they pass.
func (p pattern) readsLike(other pattern) bool {
	return slices.EqualFunc(p.Input.Test().Steps, other.Input.Test().Steps, func(a, b testcase.Step) bool {
		return a.Member == b.Member && reflect.DeepEqual(a.Answers, b.Answers) &&
			slices.EqualFunc(a.Args, b.Args, func(v, u testcase.Value) bool { return v.Kind == u.Kind })
	})
}

// table tries the patterns in turn, each with those that read like it, until one gives rows enough.
func (s *tableSearch) table(w *runner) (best Table) {
	s.end = w.Meter.Work() + tableSteps
	for rest := s.patterns; len(rest) > 0 && len(best.Rows) < leastRows && w.Meter.Work() < s.end; {
		first := rest[0]
		alike := slices.DeleteFunc(slices.Clone(rest), func(p pattern) bool { return !p.readsLike(first) })
		rest = slices.DeleteFunc(rest, first.readsLike)
		if table := s.tableOf(w, alike[:min(len(alike), mostPatterns)]); len(table.Rows) > len(best.Rows) {
			best = table
		}
	}
	return best
}

// A row is a variant of a pattern.
type row struct {
	*Test
	// path stands for the branches that it takes, and shown for all that it asserts.
	path, shown string
	// form differs between rows that one table cannot hold, since they need other assertions.
	form string
}

// tableOf takes, for each theme, the variant that differs most from the rows so far.
func (s *tableSearch) tableOf(w *runner, patterns []pattern) (table Table) {
	w.settle(patterns[0].Test)
	if patterns[0].varies {
		return table
	}
	table.Checks = slices.DeleteFunc(w.chooseChecks(patterns[0].Test, nil, nil, s.budget), func(r observe.Reading) bool { return !r.IsValue() })
	table.Checks = table.Checks[:min(len(table.Checks), mostRowChecks)]
	seen, forms := map[string]int{}, map[string][]*Test{}
	for _, p := range patterns {
		s.rowOf(w, p, p.Input, table.Checks).addTo(seen)
	}
	room := min(mostRows, max(leastRows, 2+patterns[0].weight/weightPerRow))
	for _, theme := range fuzz.Themes() {
		var best row
		most := 0
		for _, p := range patterns {
			if theme.IsOfText() && p.traits&mutant.HandlesText == 0 || !theme.IsOfText() && p.traits&mutant.Calculates == 0 {
				continue
			}
			for _, in := range w.fuzzer.Variants(p.Input, theme) {
				if w.Meter.Work() > s.end || len(table.Rows) >= room {
					return table
				}
				r := s.rowOf(w, p, in, table.Checks)
				if worth := r.worth(seen); worth > most {
					best, most = r, worth
				}
			}
		}
		if most > 0 {
			best.addTo(seen)
			forms[best.form] = append(forms[best.form], best.Test)
			if len(forms[best.form]) > len(table.Rows) {
				table.Rows = forms[best.form]
			}
		}
	}
	return table
}

// addTo counts the row's path, its values and its text.
func (r row) addTo(seen map[string]int) {
	if r.Test != nil {
		seen[r.path]++
		seen[r.shown]++
		seen[r.Input.Test().String()]++
	}
}

// worth is 0 for a row that tells nothing new. There are too few booleans for each row to have its own, so those may repeat a little.
func (r row) worth(seen map[string]int) (worth int) {
	if r.Test == nil || seen[r.Input.Test().String()] > 0 {
		return 0
	}
	if seen[r.path] == 0 {
		worth += 2
	}
	if seen[r.shown] == 0 || r.outcome.Value.PrimitiveType() == 'Z' && seen[r.shown] <= leastRows {
		worth += 3
	} else if seen[r.shown] > 1 && r.outcome.Value.PrimitiveType() != 'Z' {
		return 0
	}
	return worth
}

// rowOf runs a variant. The row has no test if it must not be one, as when its result comes from a number that has wrapped.
func (s *tableSearch) rowOf(w *runner, p pattern, in *input.Input, checks []observe.Reading) row {
	const longestValue = 100
	limits := limitsFor(p.Steps)
	limits.Steps += observe.SurveySteps * int64(min(1, len(checks))) / 8
	w.Machine.Focus(NoMutant, false)
	r, values := observe.Read(w.ctx, w.Executor, in, limits, checks)
	w.Meter.ChargeRun(r.Steps, false)
	if !isPlain(r) || w.Machine.Infection().Wraps && !p.wraps || slices.ContainsFunc(values, testcase.Value.IsZero) {
		return row{}
	}
	found := row{path: fmt.Sprint(r.Own), Test: w.pureTest(r)}
	if found.Test == nil {
		return row{}
	}
	for _, v := range slices.Concat(values, found.outcome.After, []testcase.Value{found.outcome.Value}) {
		if len(v.Text)+8*len(v.Elems) > longestValue {
			return row{}
		}
		found.shown += v.String() + " "
		found.form += fmt.Sprint(v.Kind, v.Type, v.PrimitiveType() == 'Z' && v.Bits != 0, found.approximate && isFinite(v))
	}
	return found
}

func isFinite(v testcase.Value) bool {
	return (v.PrimitiveType() == 'D' || v.PrimitiveType() == 'F') && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)
}
