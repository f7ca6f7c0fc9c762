// Package testname names tests as a person would: by the method, its outcome and its case, as in withdrawThrowsIllegalStateWhenFrozen.
//
// [Namer.Describe] words the outcome (outcome.go) by a result (result.go, text.go) or an effect (effect.go, calls.go). It lists
// what is true of each test (facts.go), and chooses what best sets it apart from the other tests of its method (describe.go).
// [Namer.Names] gives the plainer names of the classic strategies, whose
// tests are one for each path.
package testname

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// A Namer names the tests of one class.
type Namer struct {
	Scope   *javatype.Scope
	Subject string
	// Numbered names tests as MAZE does: testIsSorted1, testIsSorted2 and so on.
	Numbered bool
	// Reserved lists the names of the class's other methods.
	Reserved []string
}

// Names names each test by its method and its outcome. Where that is not enough to tell two apart, it adds the
// condition that the fewest such tests share, and failing that a number.
func (n Namer) Names(cases []testcase.Case) []string {
	names, phrases := make([]string, len(cases)), make([][]string, len(cases))
	taken, counts := syntax.Namespace{}, map[string]int{}
	for _, name := range n.Reserved {
		taken.Claim(name)
	}
	for i, c := range cases {
		if len(c.Test.Steps) == 0 {
			continue
		}
		subject := "constructor"
		if last := c.Test.Last(); last.Kind != testcase.New {
			subject = last.Member.Name
		}
		if n.Numbered {
			names[i] = taken.Number("test" + syntax.Capitalize(subject))
			continue
		}
		names[i] = n.qualified(c.Test, subject) + n.describeOutcome(c)
		nulls, others := n.conditions(c.Test)
		if len(nulls) == 1 && c.Outcome.Kind == testcase.Threw && c.Outcome.Exception[0] == "java/lang/NullPointerException" {
			names[i], nulls, others = names[i]+nulls[0], nil, earlierCalls(c.Test)
		}
		phrases[i] = append([]string{""}, slices.Concat(n.mockConditions(c.Test), nulls, others)...)
		for _, phrase := range slices.Compact(slices.Sorted(slices.Values(phrases[i]))) {
			counts[names[i]+phrase]++
		}
	}
	for i := range names {
		if phrases[i] != nil {
			rarest := slices.MinFunc(phrases[i], func(a, b string) int { return counts[names[i]+a] - counts[names[i]+b] })
			names[i] = taken.Claim(names[i] + rarest)
		}
	}
	return names
}

// qualified puts the name of a nested class before that of its method.
func (n Namer) qualified(t testcase.Test, method string) string {
	if class := t.Last().Member.Class; class != n.Subject && classfile.IsIdentifier(n.Scope.SimpleName(class)) {
		return syntax.LowerCamel(n.Scope.SimpleName(class)) + syntax.Capitalize(method)
	}
	return method
}

func (n Namer) describeOutcome(c testcase.Case) string {
	o, last := c.Outcome, c.Test.Last()
	void := o.Value.IsZero() || last.Kind == testcase.New
	switch {
	case o.Kind == testcase.Threw:
		return "Throws" + syntax.Capitalize(n.Scope.SimpleName(code.ExceptionClass(n.Scope, o)))
	case c.Unstable || void && o.After == nil && len(o.Checks) == 0:
		return "Completes"
	case void && o.After != nil:
		return "ChangesArray"
	case len(o.Checks) == 0 || len(c.Test.Checks) == 0:
		return "Returns" + n.describeValue(o.Value)
	}
	check, value := c.Test.Checks[0], o.Checks[0]
	switch {
	case void && layout.IsOfMock(check):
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
		return "ReturnsEmpty" + code.CollectionName(value)
	case check.Kind == testcase.OfContents && len(check.Path) == 0:
		return "Returns" + code.CollectionName(value)
	case len(check.Path) == 1 && check.Path[0].Member.Name == "isPresent" && value.Bits == 0:
		return "ReturnsEmpty" + n.describeValue(o.Value)
	}
	// The declared class says more to a reader than the one that implements it.
	if declared := javatype.ResultOf(last.Member.Desc); o.Value.Kind == testcase.Object && declared != javatype.ObjectDesc {
		o.Value.Type = declared
	}
	return "Returns" + n.describeValue(o.Value)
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
	return syntax.UpperCamel(name)
}

func (n Namer) describeValue(v testcase.Value) string {
	switch {
	case v.Kind == testcase.Null:
		return "Null"
	case v.Kind == testcase.Primitive || v.Kind == testcase.Boxed:
		return describePrimitive(v)
	case v.Kind == testcase.String && len(v.Text) == 0:
		return "EmptyString"
	case v.Kind == testcase.Array && len(v.Elems) == 0:
		return "EmptyArray"
	case v.Kind == testcase.Enum && classfile.IsIdentifier(v.Name()):
		return syntax.UpperCamel(v.Name())
	case javatype.IsArray(v.Type):
		return "Array"
	case v.Kind == testcase.String && isPhrase(v.Name()):
		words := strings.Fields(v.Name())
		for i, word := range words {
			words[i] = syntax.UpperCamel(word)
		}
		return strings.Join(words, "")
	case v.Kind == testcase.String:
		return "String"
	}
	return syntax.Capitalize(n.Scope.SimpleName(javatype.ClassOf(n.Scope.NearestNameable(v.Type))))
}

func describePrimitive(v testcase.Value) string {
	typ := string(v.PrimitiveType())
	x := float64(int64(v.Bits))
	if syntax.IsFloating(v) {
		x = v.Float()
	}
	small := strings.Fields("MinusOne Zero One Two Three Four Five Six Seven Eight Nine Ten")
	switch name := syntax.ConstantName(v); {
	case typ == "Z" && x == 0:
		return "False"
	case typ == "Z":
		return "True"
	case typ == "C":
		return "Char"
	case name != "":
		return syntax.UpperCamel(name)
	case syntax.IsNegativeZero(v):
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

// describeCalls words a check of a mock for a test's name.
func describeCalls(check testcase.Check, value testcase.Value) string {
	name := syntax.Capitalize(strings.Trim(check.Path[0].Member.Name, "<>"))
	if check.Kind == testcase.OfCalls && len(value.Elems) == 0 {
		return "DoesNotCall" + name
	}
	return "Calls" + name
}
