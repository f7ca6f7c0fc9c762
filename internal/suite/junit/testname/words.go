package testname

import (
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// literal returns short words for a value, or "".
func literal(v testcase.Value) string {
	switch typ := v.PrimitiveType(); {
	case v.Kind == testcase.Null:
		return "Null"
	case typ == 'C':
		return ""
	case typ == 'Z' || syntax.ConstantName(v) != "" || syntax.IsNegativeZero(v):
		return describePrimitive(v)
	case syntax.IsFloating(v):
		return syntax.NumberWords(v.Float())
	case typ != 0:
		return syntax.NumberWords(float64(int64(v.Bits)))
	case v.Kind != testcase.String && v.Kind != testcase.Enum:
		return ""
	case strings.TrimSpace(v.Name()) == "":
		return either(len(v.Text) == 0, "Empty", "Blank")
	}
	words := syntax.Words(v.Name())
	joined := strings.Join(words, "")
	if len(joined) > 36 || len(words) > 6 || v.Kind == testcase.String && (!syntax.IsWordy(v.Name()) || !slices.ContainsFunc(words, isWord) && !isCode(v.Name())) {
		return ""
	}
	return joined
}

// count words a number of things, as in TwoLegs.
func count(n int, noun string) string {
	return either(n == 0, "No", syntax.NumberWords(float64(n))) + either(n == 1, noun, syntax.Plural(noun))
}

// listed joins a few names, as in IdNameAndPrice. It returns "" if that would be long.
func listed(names []string) string {
	const most, longest = 3, 32
	n := len(names)
	if n == 0 || n > most || n > 1 && len(strings.Join(names, "")) > longest {
		return ""
	}
	return strings.Join(names[:n-1], "") + either(n > 1, "And", "") + names[n-1]
}

// added appends a name, unless it is empty or there already.
func added(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// noun returns the simple name of a class, or "" if it says nothing of what a value is for.
func (n Namer) noun(desc string) string {
	if !strings.HasPrefix(desc, "L") {
		return ""
	}
	desc = n.Scope.NearestNameable(desc)
	if desc == javatype.ObjectDesc || desc == testcase.StringType || testcase.Unbox(desc) != 0 {
		return ""
	}
	return syntax.Capitalize(n.Scope.SimpleName(javatype.ClassOf(desc)))
}

// ownNoun is like noun, but for the JDK's classes.
func (n Namer) ownNoun(desc string) string {
	return either(strings.HasPrefix(desc, "Ljava/"), "", n.noun(desc))
}

// element returns the noun for what a type such as List<Leg> holds, or "".
func (n Namer) element(t javatype.Type) string {
	if t.Kind != javatype.Class || len(t.Args) != 1 || t.Args[0].Kind != javatype.Class {
		return ""
	}
	return n.noun(t.Args[0].Erasure())
}

// productOf returns the descriptor of a step's result.
func productOf(step testcase.Step) string {
	if step.Kind == testcase.Call {
		return javatype.ResultOf(step.Member.Desc)
	}
	if step.Kind == testcase.GetField || step.Member.Class == "" {
		return step.Member.Desc
	}
	return javatype.Descriptor(step.Member.Class)
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
