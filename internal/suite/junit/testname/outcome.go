package testname

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// An assertion is a check with the value that it saw.
type assertion struct {
	testcase.Check
	seen testcase.Value
}

func assertions(c testcase.Case) (all []assertion) {
	for i, check := range c.Test.Checks[:min(len(c.Test.Checks), len(c.Outcome.Checks))] {
		all = append(all, assertion{check, c.Outcome.Checks[i]})
	}
	return all
}

// outcome words what a test asserts, as in ThrowsIllegalState, MarksOrderRefunded or ReturnsTwoLegs.
func (n Namer) outcome(c testcase.Case) string {
	o, all := c.Outcome, assertions(c)
	if o.Kind == testcase.Threw {
		return cmp.Or(n.cleanUp(c), "Throws"+n.exception(code.ExceptionClass(n.Scope, o)))
	}
	for _, a := range all {
		// A result says more, unless it is only there to be inspected.
		if words := n.inspection(a); words != "" && (o.Value.IsZero() || o.Value.Kind == testcase.Object) &&
			(a.Changed || len(all) == 1 || strings.HasPrefix(words, "Prints") || strings.HasPrefix(words, "Fails")) {
			return words
		}
	}
	switch {
	case len(all) > 0 && all[0].Kind == testcase.OfEquality:
		return "IsSameForEqualObjects"
	case c.IsDisabled() && c.Flaw.Kind == testcase.EndlessLoop:
		return "Ends"
	case c.Unstable:
	case !o.Value.IsZero() && c.Test.Last().Kind != testcase.New:
		return n.result(c)
	case o.After != nil:
		return "ChangesArray"
	case len(all) > 0:
		return n.effect(c)
	}
	return "DoesNotThrow"
}

// A detail is one more true wording of an outcome, for a test that ends much as another of its method does.
type detail struct {
	words string
	// opposite is set for a call that is not made. That is worth saying only with a reason, and beside a test in which it is.
	opposite string
}

// details lists those of a test that returns nothing or an object, the best first.
func (n Namer) details(c testcase.Case) (details []detail) {
	if v := c.Outcome.Value; c.Outcome.Kind == testcase.Threw || !v.IsZero() && v.Kind != testcase.Object {
		return nil
	}
	for _, a := range byMerit(c.Test, assertions(c)) {
		switch {
		case layout.IsOfMock(a.Check) && a.isCommand():
			details = append(details, detail{n.call(c, a, a.happens()), either(a.happens(), "", n.call(c, a, true))})
		case a.Root == len(c.Test.Steps)-1 && a.isStatus():
			details = append(details, detail{words: either(c.Test.Last().Kind == testcase.New, "Creates", "Returns") + n.inStatus(c.Test, a)})
		case a.Changed && a.isStatus():
			details = append(details, detail{words: n.change(c.Test, a)})
		}
	}
	return details
}

// contrast rewords the outcomes that several tests of a method share, each by its rarest detail.
func contrast(all []description) {
	shared := map[[2]string]int{}
	for _, d := range all {
		words := []string{d.outcome}
		for _, detail := range d.details {
			words = added(words, detail.words)
		}
		for _, w := range words {
			shared[[2]string{d.method, w}]++
		}
	}
	for i := range all {
		d := &all[i]
		tests := func(words string) int { return shared[[2]string{d.method, words}] }
		hasReason := slices.ContainsFunc(d.facts, func(f fact) bool { return f.rank == decisive })
		for _, detail := range d.details {
			if tests(detail.words) < tests(d.outcome) && (detail.opposite == "" || hasReason && tests(detail.opposite) > 0) {
				d.outcome = detail.words
			}
		}
	}
}

// complaint matches the names of exceptions that read well without the word Exception.
var complaint = regexp.MustCompile(`^(Illegal|Invalid|Unknown|Unsupported|Insufficient|Duplicate|Missing|Cannot|No|Not)[A-Z]|[a-z](NotFound|Exists|Denied|Exceeded|OutOfBounds)$`)

func (n Namer) exception(class string) string {
	name := syntax.Capitalize(n.Scope.SimpleName(class))
	if short := strings.TrimSuffix(name, "Exception"); complaint.MatchString(short) {
		return short
	}
	return name
}

// getter names the property that a link reads, or gives "" unless it is a plain getter of the user's.
func getter(link testcase.Access) string {
	if link.Kind != testcase.ByCall && link.Kind != testcase.ByField || len(link.Args) > 0 || link.Member.Name == "toString" || link.Member.Name == "describe" ||
		strings.HasPrefix(link.Member.Class, "java/util/") || strings.HasPrefix(link.Member.Class, "java/math/") {
		return ""
	}
	if verb, rest := syntax.FirstWord(link.Member.Name); verb == "get" || verb == "is" {
		return rest
	}
	return syntax.UpperCamel(link.Member.Name)
}

// properties names those that an assertion goes through, as Lines and Quantity for getLines().get(0).quantity().
func (a assertion) properties() (names []string) {
	for _, link := range a.Path {
		names = added(names, getter(link))
	}
	return names
}

func (a assertion) firstProperty() string { return cmp.Or(a.properties()...) }

func (a assertion) lastProperty() string {
	names := a.properties()
	slices.Reverse(names)
	return cmp.Or(names...)
}

func (a assertion) isStatus() bool {
	what := a.lastProperty()
	return a.Kind == testcase.OfValue && a.seen.Kind == testcase.Enum && (strings.HasSuffix(what, "Status") || what == "State")
}

func (a assertion) isFlag() bool {
	return len(a.Path) == 1 && a.lastProperty() != "" && strings.HasPrefix(a.Path[0].Member.Name, "is") && a.seen.PrimitiveType() == 'Z'
}

// sameAs returns the object of the test's that an assertion finds, or the zero Value.
func (a assertion) sameAs() testcase.Value {
	if a.Kind != testcase.OfIdentity || a.seen.Bits == 0 {
		return testcase.Value{}
	}
	return testcase.ResultOf(a.Same)
}

// size returns the number of elements that an assertion finds, if that is what it is about.
func (a assertion) size() (n int, ok bool) {
	if a.Kind == testcase.OfContents {
		return len(a.seen.Elems) / either(a.seen.Kind == testcase.Map, 2, 1), true
	}
	return int(a.seen.Bits), a.seen.Kind == testcase.Primitive && len(a.Path) > 0 && a.Path[len(a.Path)-1].Member.Name == "size"
}
