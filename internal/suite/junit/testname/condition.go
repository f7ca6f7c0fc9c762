package testname

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// conditions lists phrases that are true of a test's input, the most telling first, such as ForNullName or AfterClose.
// They describe the input, and claim nothing about why the outcome follows.
func (n Namer) conditions(t testcase.Test) (nulls, others []string) {
	last := t.Last()
	member := last.Member
	if last.Kind == testcase.New {
		member.Name = javatype.Constructor
	}
	target, _ := n.Scope.Find(javatype.ClassType(member.Class), member.Name, member.Desc, member.Static, false)
	outer := len(last.Args) - len(target.Erased) // An enclosing instance is no parameter.
	// special is for empty strings and the like, plain for other values, and all has a word for each argument.
	var special, plain, signs, all []string
	for i, arg := range last.Args {
		name, param := "", i-outer
		if param >= 0 && len(last.Args) > 1 {
			name = syntax.UpperCamel(target.ParamName(param))
		}
		word, noun := n.describeArgument(t, arg)
		all = append(all, word)
		switch {
		case arg.Kind == testcase.Null:
			nulls = append(nulls, "ForNull"+name)
		case noun != "" && name != "":
			special = append(special, "For"+word+name)
		case noun != "":
			special = append(special, "For"+word+noun)
		case arg.Kind == testcase.String && isCode(arg.Name()):
			plain = append(plain, "For"+name+syntax.UpperCamel(strings.ToLower(separators.ReplaceAllString(arg.Name(), "_"))))
		case strings.EqualFold(word, target.ParamName(max(0, param))): // The word only repeats the parameter's name.
		case word != "" && arg.Kind >= testcase.Enum:
			plain = append(plain, "For"+word)
		case word != "" && (name != "" || len(last.Args) == 1):
			plain = append(plain, "For"+name+word)
		}
		if strings.HasPrefix(word, "Minus") {
			signs = append(signs, "ForNegative"+name)
		}
	}
	if len(all) > 1 && len(all) <= 3 && !slices.Contains(all, "") {
		plain = append(plain, "For"+strings.Join(all, "And"))
	}
	return nulls, slices.Concat(special, plain, signs, earlierCalls(t))
}

var wordPattern = regexp.MustCompile(`^([A-Za-z][a-z]{1,11}|[A-Z]{2,12})$`)

// isWord reports whether a text would read as a word in a name. A run of the letter a is no word: it is what is left
// of a random string once it has been shrunk.
func isWord(text string) bool {
	return wordPattern.MatchString(text) && 2*strings.Count(strings.ToLower(text), "a") < len(text) && !strings.Contains(text, "aa")
}

var codePattern, separators = regexp.MustCompile(`^[A-Za-z]{2,}[ ._/:-]?\d[\w ./:-]*$`), regexp.MustCompile(`[ ./:-]`)

// isCode reports whether a text is a short identifier with a number, such as ID-4711.
func isCode(text string) bool {
	return len(text) <= 12 && codePattern.MatchString(text) && !strings.Contains(text, "aa")
}

// isPhrase reports whether a text is up to three such words.
func isPhrase(text string) bool {
	words := strings.Split(text, " ")
	return len(words) <= 3 && !slices.ContainsFunc(words, func(word string) bool { return !isWord(word) })
}

// describeArgument returns a word for a value, if it has a short one. A word such as Empty comes with a noun, such as
// String, for a parameter whose name is not known.
func (n Namer) describeArgument(t testcase.Test, v testcase.Value) (word, noun string) {
	switch v.Kind {
	case testcase.Null:
		return "Null", ""
	case testcase.Primitive, testcase.Boxed:
		return describeNumber(v), ""
	case testcase.Enum:
		if classfile.IsIdentifier(v.Name()) {
			return syntax.UpperCamel(v.Name()), ""
		}
	case testcase.String:
		switch text := v.Name(); {
		case text == "":
			return "Empty", "String"
		case strings.TrimSpace(text) == "":
			return "Blank", "String"
		case isWord(text):
			return syntax.UpperCamel(text), ""
		}
	case testcase.Array:
		if len(v.Elems) < 2 {
			return [...]string{"Empty", "OneElement"}[len(v.Elems)], "Array"
		}
	case testcase.Result:
		if v.Step < 0 || v.Step >= len(t.Steps) {
			break
		}
		if step := t.Steps[v.Step]; step.Kind == testcase.New && !strings.HasPrefix(step.Member.Class, "java/util/") {
			return syntax.Capitalize(n.Scope.SimpleName(step.Member.Class)), ""
		} else if step.Kind == testcase.GetField && step.Member.Name != testcase.ClassLiteral && classfile.IsIdentifier(step.Member.Name) {
			return syntax.UpperCamel(step.Member.Name), ""
		}
	case testcase.Object, testcase.List, testcase.Set, testcase.Map:
	}
	return "", ""
}

func describeNumber(v testcase.Value) string {
	n := int64(v.Bits)
	switch typ := string(v.PrimitiveType()); {
	case typ == "Z" || syntax.ConstantName(v) != "":
		return describePrimitive(v)
	case typ == "C":
		return ""
	case syntax.IsFloating(v):
		n = int64(v.Float())
		if float64(n) != v.Float() || syntax.IsNegativeZero(v) {
			return ""
		}
	}
	if n <= -1e6 || n >= 1e6 {
		return ""
	}
	return strings.Replace(strconv.FormatInt(n, 10), "-", "Minus", 1)
}

// earlierCalls lists phrases for the last calls on the receiver before the one under test, such as AfterClose.
func earlierCalls(t testcase.Test) []string {
	var calls []string
	for _, step := range t.Steps[:len(t.Steps)-1] {
		if step.Kind == testcase.Call && !step.Member.Static && step.Receiver.Equal(t.Last().Receiver) && classfile.IsIdentifier(step.Member.Name) {
			calls = append(calls, syntax.Capitalize(step.Member.Name))
		}
	}
	n := len(calls)
	if n == 0 {
		return nil
	}
	phrases := []string{"After" + calls[n-1]}
	if len(slices.Compact(slices.Clone(calls))) == 1 && n > 1 {
		return append(phrases, "After"+strconv.Itoa(n)+calls[0]+"Calls")
	} else if n > 1 {
		return append(phrases, "After"+calls[n-2]+"And"+calls[n-1])
	}
	return phrases
}

// mockConditions lists phrases for what a test's mocks do, those of exceptions first.
func (n Namer) mockConditions(t testcase.Test) (phrases []string) {
	for _, step := range t.Steps {
		for _, a := range step.Answers {
			if step.Kind != testcase.Mock || !classfile.IsIdentifier(a.Name) {
				continue
			}
			when, result := "When"+syntax.Capitalize(a.Name), javatype.ResultOf(a.Desc)
			switch {
			case slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws }):
				phrases = slices.Insert(phrases, 0, when+"Throws")
			case len(a.Replies) == 0 && a.ResultUsed && javatype.IsPrimitive(result):
				phrases = append(phrases, when+"Returns"+describePrimitive(testcase.Value{Kind: testcase.Primitive, Type: result}))
			case len(a.Replies) == 0 && a.ResultUsed && result == "Ljava/util/Optional;":
				phrases = append(phrases, when+"IsEmpty")
			case len(a.Replies) == 1 && !a.Replies[0].Value.IsZero() && a.Replies[0].Value.Kind != testcase.Result:
				phrases = append(phrases, when+"Returns"+n.describeValue(a.Replies[0].Value))
			}
		}
	}
	return phrases
}
