package testname

import (
	"slices"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

const edgeCases = "EdgeCases"

// OfRow names the helper that checks one row of a table with special values: assertAddCase for addHandlesEdgeCases.
func OfRow(table string) string {
	name, _, _ := strings.Cut(table, edgeCases)
	return "assert" + syntax.Capitalize(strings.TrimSuffix(strings.TrimSuffix(name, "Handles"), "For")) + "Case"
}

// Table names a test that stands for several cases, which differ in the named inputs.
func (n Namer) Table(cases []testcase.Case, inputs []string, taken syntax.Namespace) string {
	first := n.describe(cases[0])
	common := slices.DeleteFunc(first.facts, func(f fact) bool { return f.rank > special })
	isAlike := true
	for _, c := range cases[1:] {
		d := n.describe(c)
		isAlike = isAlike && d.outcome == first.outcome
		common = slices.DeleteFunc(common, func(f fact) bool { return !slices.Contains(d.facts, f) })
	}
	words := make([]string, len(inputs))
	for i, input := range inputs {
		words[i] = syntax.Capitalize(input)
	}
	what := strings.Join(words, "And")
	if len(inputs) == 0 || len(inputs) > 3 || len(what) > 36 || slices.ContainsFunc(inputs, func(input string) bool { return len(input) < 4 && input != "id" }) {
		what = "Input"
	}
	name := first.method + first.outcome
	switch {
	case cases[0].Test.IsSpecial:
		ending := either(cases[0].Outcome.Value.PrimitiveType() == 'Z' && isAlike, first.outcome+"For", "Handles") + edgeCases
		name = first.method + ending
		// Overloads go by an input that they have.
		for _, word := range slices.Backward(words) {
			if _, isTaken := taken[name]; isTaken {
				name = first.method + "With" + word + ending
			}
		}
		return name
	case !isAlike:
		name = first.method + "DependsOn" + what
	case len(common) > 0:
	case first.throws:
		return name + "ForInvalid" + what
	default:
		return name + "ForListed" + either(strings.Contains(what, "And"), what, syntax.Plural(what))
	}
	if len(common) > 0 && len(name+common[0].phrase) <= maxName {
		name += common[0].phrase
	}
	return name
}
