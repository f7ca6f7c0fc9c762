package testcase

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// flawKinds has the word for each kind. Test files and JSON hold them, so they never change.
var flawKinds = []string{
	FailedAssertion: "assertion", BrokenContract: "contract", EndlessLoop: "loop", Crash: "crash", Overflow: "overflow", RareCrash: "rare-crash",
}

func (k FlawKind) String() string { return flawKinds[k] }

// ParseFlawKind undoes [FlawKind.String].
func ParseFlawKind(word string) (kind FlawKind, ok bool) {
	i := slices.Index(flawKinds, word)
	return FlawKind(max(i, 0)), i >= 0
}

// IsDisabled reports whether the case is known to fail, so that its test is written disabled.
func (c Case) IsDisabled() bool { return c.Flaw != nil && c.Flaw.Disabled }

var (
	// classNumber is how javac tells anonymous and local classes apart: Cart$1, Cart$2Helper.
	classNumber = regexp.MustCompile(`\$\d+($|\$)|(\$)\d+`)
	notInKey    = regexp.MustCompile(`[^\pL\pN_.-]`)
)

// FlawKey names the case's flaw by its method and its rule, as in "shop.Stock.divide:ArithmeticException".
func (c Case) FlawKey() string {
	place, rule := c.Flaw.Place, c.Flaw.Rule
	if place.Class == "" {
		call := c.Test.Last().Member
		place = Frame{Class: call.Class, Method: call.Name}
	}
	if rule == "" && len(c.Outcome.Exception) > 0 {
		rule = RuleOf(c.Outcome.Exception[0])
	}
	return place.Key() + ":" + cmp.Or(rule, c.Flaw.Kind.String())
}

// OutOfRange is the rule of all the exceptions for an index or a size, since one mistake may throw any of them.
const OutOfRange = "IndexOutOfBoundsException"

// RuleOf returns the rule that an exception stands for in a key.
func RuleOf(exception string) string {
	name := exception[strings.LastIndexAny(exception, "/$")+1:]
	if strings.HasSuffix(name, OutOfRange) || name == "NegativeArraySizeException" {
		return OutOfRange
	}
	return notInKey.ReplaceAllString(name, "_")
}

// Key names the frame's method, with its overloads and its lambdas. It has no line and none of the numbers that javac
// gives out, so it survives edits elsewhere in the file.
func (f Frame) Key() string {
	class := f.Class
	for classNumber.MatchString(class) {
		class = classNumber.ReplaceAllString(class, "$1$2")
	}
	names := strings.NewReplacer("/", ".", "$", ".", "<init>", "new", "<clinit>", "static")
	return notInKey.ReplaceAllString(names.Replace(class+"."+f.SourceMethod()), "_")
}

// SourceMethod names the method that the frame's code is written in. A lambda in total is lambda$total$0.
func (f Frame) SourceMethod() string {
	method, _, _ := strings.Cut(strings.TrimPrefix(f.Method, "lambda$"), "$")
	return method
}
