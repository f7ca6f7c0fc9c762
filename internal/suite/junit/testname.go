package junit

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"clew/internal/testcase"
)

// testNames names each test by its method and its outcome. Where that is not enough to tell two apart, it adds what
// is particular to the input, and failing that a number.
func (h *hierarchy) testNames(cases []testcase.Case, opts Options) []string {
	names, phrases := make([]string, len(cases)), make([][]string, len(cases))
	taken, counts := namespace{"saveGlobalState": 1, "restoreGlobalState": 1, "setUp": 1}, map[string]int{}
	for i, c := range cases {
		if len(c.Test.Steps) == 0 {
			continue
		}
		subject := "constructor"
		if last := c.Test.Last(); last.Kind != testcase.New {
			subject = last.Member.Name
		}
		if opts.MAZENames {
			names[i] = taken.number("test" + capitalize(subject))
			continue
		}
		if class := c.Test.Last().Member.Class; class != h.subject && isIdentifier(h.simpleName(class)) {
			subject = lowerCamel(h.simpleName(class)) + capitalize(subject)
		}
		names[i] = subject + h.describeOutcome(c)
		nulls, others := h.conditions(c.Test)
		if len(nulls) == 1 && c.Outcome.Kind == testcase.Threw && c.Outcome.Exception[0] == "java/lang/NullPointerException" {
			names[i], nulls, others = names[i]+nulls[0], nil, history(c.Test)
		}
		phrases[i] = append([]string{""}, slices.Concat(h.mockConditions(c), nulls, others)...)
		for _, phrase := range slices.Compact(slices.Sorted(slices.Values(phrases[i]))) {
			counts[names[i]+phrase]++
		}
	}
	for i := range names {
		if phrases[i] != nil {
			rarest := slices.MinFunc(phrases[i], func(a, b string) int { return counts[names[i]+a] - counts[names[i]+b] })
			names[i] = taken.claim(names[i] + rarest)
		}
	}
	return names
}

func (h *hierarchy) describeOutcome(c testcase.Case) string {
	o, last := c.Outcome, c.Test.Last()
	void := o.Value.IsZero() || last.Kind == testcase.New
	switch {
	case o.Kind == testcase.Threw:
		return "Throws" + capitalize(h.simpleName(h.exceptionClass(o)))
	case c.Unstable || void && o.After == nil && len(o.Checks) == 0:
		return "Completes"
	case void && o.After != nil:
		return "ChangesArray"
	case len(o.Checks) == 0 || len(c.Test.Checks) == 0:
		return "Returns" + h.describeValue(o.Value)
	}
	check, value := c.Test.Checks[0], o.Checks[0]
	switch {
	case void && isOfMock(check):
		return describeCalls(check, value)
	case last.Kind == testcase.New:
		return "Sets" + property(check)
	case void && check.Changed:
		return "Changes" + property(check)
	case void:
		return "Keeps" + property(check)
	case check.Root != len(c.Test.Steps)-1:
	case check.Kind == testcase.OfIdentity && value.Bits != 0 && last.Receiver.Equal(testcase.ResultOf(check.Same)):
		return "ReturnsItself"
	case check.Kind == testcase.OfContents && len(check.Path) == 0 && len(value.Elems) == 0:
		return "ReturnsEmpty" + contentsName(value)
	case check.Kind == testcase.OfContents && len(check.Path) == 0:
		return "Returns" + contentsName(value)
	case len(check.Path) == 1 && check.Path[0].Member.Name == "isPresent" && value.Bits == 0:
		return "ReturnsEmpty" + h.describeValue(o.Value)
	}
	// The declared class says more to a reader than the one that implements it.
	if declared := last.Member.Desc[strings.LastIndexByte(last.Member.Desc, ')')+1:]; o.Value.Kind == testcase.Object && declared != objectType {
		o.Value.Type = declared
	}
	return "Returns" + h.describeValue(o.Value)
}

// property names what a check reads: Size for size(), Name for getName().
func property(c testcase.Check) string {
	if len(c.Path) == 0 {
		return "Contents"
	}
	name := c.Path[0].Member.Name
	verb := name[:max(0, strings.IndexFunc(name, unicode.IsUpper))]
	switch {
	case verb == "get":
		return name[len(verb):]
	case name == "toString":
		return "Text"
	case verb == "is" || verb == "has" || name == "get" || len(c.Path[0].Args) > 0:
		return "State"
	case verb == "to" || name == "iterator":
		return "Contents"
	}
	return upperCamel(name)
}

func (h *hierarchy) describeValue(v testcase.Value) string {
	switch {
	case v.Kind == testcase.Null:
		return "Null"
	case v.Kind == testcase.Primitive || v.Kind == testcase.Boxed:
		return describePrimitive(v)
	case v.Kind == testcase.String && len(v.Text) == 0:
		return "EmptyString"
	case v.Kind == testcase.Array && len(v.Elems) == 0:
		return "EmptyArray"
	case v.Kind == testcase.Enum && isIdentifier(v.Name()):
		return upperCamel(v.Name())
	case isArray(v.Type):
		return "Array"
	case v.Kind == testcase.String && isPhrase(v.Name()):
		words := strings.Fields(v.Name())
		for i, word := range words {
			words[i] = upperCamel(word)
		}
		return strings.Join(words, "")
	case v.Kind == testcase.String:
		return "String"
	}
	return capitalize(h.simpleName(classOf(h.widen(v.Type))))
}

func describePrimitive(v testcase.Value) string {
	typ := string(v.PrimitiveType())
	x := float64(int64(v.Bits))
	if isFloating(typ) {
		x = v.Float()
	}
	small := strings.Fields("MinusOne Zero One Two Three Four Five Six Seven Eight Nine Ten")
	switch name := constantName(v); {
	case typ == "Z" && x == 0:
		return "False"
	case typ == "Z":
		return "True"
	case typ == "C":
		return "Char"
	case name != "":
		return upperCamel(name)
	case isNegativeZero(v):
		return "NegativeZero"
	case x == math.Trunc(x) && x >= -1 && x < float64(len(small)-1):
		return small[int(x)+1]
	case x == math.Trunc(x) && math.Abs(x) < 1e4:
		return describeNumber(v)
	case x < 0:
		return "Negative"
	}
	return "Positive"
}
