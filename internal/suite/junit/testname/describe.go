package testname

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// maxName is the length beyond which a name leaves a fact out.
const maxName = 80

// negativeOutcome matches those that make a reader ask why.
var negativeOutcome = regexp.MustCompile(`^(Returns(False|Null|Empty|No[A-Z])|Leaves|DoesNot)`)

// pluralSubject matches the verb of a phrase such as WhenLegsIsEmpty.
var pluralSubject = regexp.MustCompile(`([^aisu]s)(?:Is(Empty|NotEmpty|Missing)|(Differ)s|(Match)es|(Contain)s)`)

// A description is the parts from which a test's name is chosen.
type description struct {
	method, outcome string
	details         []detail
	facts           []fact
	throws          bool
}

func (n Namer) describe(c testcase.Case) description {
	t, last := c.Test, c.Test.Last()
	if t.Law != nil {
		return description{method: t.Law.Name}
	}
	if t.SendsRequest() {
		return n.describeRequest(c)
	}
	if t.ShowsProperties && slices.ContainsFunc(t.Checks, func(check testcase.Check) bool { return check.Root != len(t.Steps)-1 }) {
		isSet := slices.ContainsFunc(t.Steps, func(s testcase.Step) bool { return s.Kind == testcase.Call && !s.Member.Static && len(s.Args) > 0 })
		return description{method: n.qualified(t, "getters"), outcome: either(isSet, "ReturnWhatWasSet", "ReturnInitialValues")}
	}
	if source, ok := n.source(t); ok {
		kind := syntax.Words(cmp.Or(n.noun(productOf(source)), "Function"))
		gives := either(strings.HasSuffix(syntax.Capitalize(source.Member.Name), kind[len(kind)-1]), "", "Gives"+kind[len(kind)-1]+"That")
		return description{source.Member.Name, gives + n.outcome(c), nil, n.facts(c), c.Outcome.Kind == testcase.Threw}
	}
	method := n.qualified(t, either(last.Kind == testcase.New, "constructor", last.Member.Name))
	d := description{method, cmp.Or(n.view(c), n.outcome(c)), n.details(c), n.facts(c), c.Outcome.Kind == testcase.Threw}
	if errors, isValid := fieldErrors(c); len(errors) > 0 && !d.throws {
		d.reject(errors)
	} else if isValid && c.Outcome.Value.IsZero() && !d.throws {
		d.outcome = "ReportsNoError"
	}
	return d
}

// Describe names each case by its method, its outcome, and what sets it apart from the other cases of that method.
func (n Namer) Describe(cases []testcase.Case) []string {
	all := make([]description, len(cases))
	for i, c := range cases {
		if len(c.Test.Steps) > 0 {
			all[i] = n.describe(c)
		}
	}
	n.dropNeedlessOwners(cases, all)
	n.tellOverloadsApart(cases, all)
	contrast(all)
	taken := syntax.Namespace{}
	for _, name := range n.Reserved {
		taken[name] = 0
	}
	// shared counts the tests of a method that have a fact, with one outcome and with any.
	shared, successes := map[[3]string]int{}, map[string]int{}
	for _, d := range all {
		successes[d.method] += either(d.throws || d.rejects() || negativeOutcome.MatchString(d.outcome), 0, 1)
		seen := map[string]bool{}
		for _, f := range append(d.facts, fact{}) {
			if !seen[f.phrase] {
				seen[f.phrase] = true
				shared[[3]string{d.method, d.outcome, f.phrase}]++
				shared[[3]string{d.method, "", f.phrase}]++
			}
		}
	}
	names := make([]string, len(all))
	for i, d := range all {
		choices := d.names(successes[d.method] > 1 && !cases[i].Test.SendsRequest(), func(phrase string) (rivals, others int) {
			alike := shared[[3]string{d.method, d.outcome, phrase}]
			return alike - 1, shared[[3]string{d.method, "", phrase}] - alike
		})
		free := slices.IndexFunc(choices, func(name string) bool { _, isTaken := taken[name]; return !isTaken })
		names[i] = taken.ClaimTest(choices[max(free, 0)])
	}
	return names
}

// dropNeedlessOwners takes the long name of a nested class off a method that is tested in no other.
func (n Namer) dropNeedlessOwners(cases []testcase.Case, all []description) {
	for i, c := range cases {
		if all[i].method == "" || c.Test.ShowsProperties || c.Test.Last().Kind != testcase.Call {
			continue
		}
		own := c.Test.Last().Member
		isShared := slices.ContainsFunc(cases, func(other testcase.Case) bool {
			return len(other.Test.Steps) > 0 && other.Test.Last().Member.Name == own.Name && other.Test.Last().Member.Class != own.Class
		})
		if !isShared && all[i].method == n.qualified(c.Test, own.Name) && len(all[i].method)-len(own.Name) > len("builder") {
			all[i].method = own.Name
		}
	}
}

// tellOverloadsApart adds to the method of each test the parameter that its shortest overload lacks, as in getPetWithId.
func (n Namer) tellOverloadsApart(cases []testcase.Case, all []description) {
	isPlain := func(i int) bool {
		return all[i].method != "" && !cases[i].Test.ShowsProperties && cases[i].Test.Last().Kind <= testcase.Call
	}
	shortest := map[string]testcase.Step{}
	for i, d := range all {
		if known, ok := shortest[d.method]; isPlain(i) && (!ok || len(cases[i].Test.Last().Args) < len(known.Args)) {
			shortest[d.method] = cases[i].Test.Last()
		}
	}
	for i, d := range all {
		base := shortest[d.method]
		if !isPlain(i) || cases[i].Test.Last().Member.Desc == base.Member.Desc {
			continue
		}
		step := cases[i].Test.Last()
		labels, params := n.labels(step), n.method(step).Erased
		if j := slices.IndexFunc(labels, func(label string) bool {
			return (len(label) > 3 || label == "Id" || label == "Key") && !slices.Contains(n.labels(base), label)
		}); j >= 0 {
			all[i].method += "With" + labels[j]
		} else if j := slices.IndexFunc(params, func(desc string) bool { return !slices.Contains(n.method(base).Erased, desc) }); j >= 0 {
			all[i].method += "With" + typeName(params[j])
		} else if len(params) > len(base.Args) {
			all[i].method += "With" + count(len(params), "Argument")
		}
	}
}

func typeName(desc string) string {
	name := classfile.TypeName(desc)
	return strings.ReplaceAll(syntax.Capitalize(name[strings.LastIndexAny(name, ".$")+1:]), "[]", "Array")
}

// names lists those that would suit a test, the best first. sharing counts the other tests of its method that a fact is
// also true of: the rivals, which end alike, and the others. The empty fact is true of all.
// isOneOfSeveral says that the method has several tests that go well.
func (d description) names(isOneOfSeveral bool, sharing func(phrase string) (rivals, others int)) []string {
	type choice struct {
		phrase string
		cost   int
	}
	allRivals, allOthers := sharing("")
	// A fact has to be worth more than saying nothing, which is fine for the only test of a method.
	bare := choice{"", 2*int(usual) - 1}
	switch {
	case allRivals > 0:
		bare.cost = 2*int(plain) + 1
	case d.rejects() || slices.ContainsFunc(d.facts, func(f fact) bool { return f.rank <= special && repeats(f.phrase, d.outcome) }):
		bare.cost = -1
	case d.throws:
		bare.cost = 2*int(special) + 1
	case allOthers == 0 && (negativeOutcome.MatchString(d.outcome) || d.outcome == "ReturnsTrue"):
		bare.cost = 2*int(special) + 1
	case allOthers == 0:
		bare.cost = -1
	case negativeOutcome.MatchString(d.outcome) || d.outcome == "ReturnsTrue" || isOneOfSeveral:
		bare.cost = 2*int(usual) + 1
	}
	choices := []choice{bare}
	for _, f := range d.facts {
		if repeats(f.phrase, d.outcome) {
			continue
		}
		rivals, others := sharing(f.phrase)
		cost := 2 * int(f.rank)
		if rivals > 0 {
			cost += 5
		}
		// What is also true of a test that ends otherwise is not the whole reason.
		if others > 0 && rivals == allRivals {
			cost += 6
		} else if others > 0 {
			cost += 2
		}
		choices = append(choices, choice{f.phrase, cost})
	}
	byCost := func(a, b choice) int { return cmp.Compare(a.cost, b.cost) }
	slices.SortStableFunc(choices, byCost)
	if first := slices.IndexFunc(choices, func(c choice) bool { return c.phrase != "" }); first >= 0 {
		best := choices[first]
		for _, second := range choices[first+1:] {
			if second.phrase != "" && second.phrase != best.phrase {
				choices = append(choices, choice{both(best.phrase, second.phrase), second.cost + 3})
			}
		}
	}
	slices.SortStableFunc(choices, byCost)
	var names []string
	for _, c := range choices {
		outcome := d.outcome
		if c.phrase != "" {
			outcome = strings.TrimSuffix(outcome, "WithGivenValues") // The case says more.
		}
		if c.phrase == "" || len(d.method+outcome+c.phrase) <= maxName {
			names = append(names, strings.ReplaceAll(d.method+both(outcome, agree(c.phrase)), "WhenWhen", "When"))
		}
	}
	return names
}

// repeats reports whether a phrase only says the outcome again, as WhenProductIsNotFound does after ThrowsProductNotFound.
func repeats(phrase, outcome string) bool {
	return strings.Contains(outcome, strings.Replace(strings.TrimPrefix(phrase, "When"), "Is", "", 1))
}

// agree gives a plural subject its verb.
func agree(phrase string) string {
	return pluralSubject.ReplaceAllStringFunc(phrase, func(match string) string {
		return pluralSubject.ReplaceAllString(match, either(strings.HasPrefix(match[2:], "Is"), "${1}Are$2", "$1$3$4$5"))
	})
}

// both joins two phrases.
func both(first, second string) string {
	if rest, ok := strings.CutPrefix(second, "When"); ok && strings.Contains(first, "When") {
		return first + "And" + rest
	}
	return first + second
}
