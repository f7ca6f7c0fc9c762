package junit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/testcase"
)

// conditions lists phrases that are true of a test's input, the most telling first, such as ForNullName or AfterClose.
// They describe the input, and claim nothing about why the outcome follows.
func (h *hierarchy) conditions(t testcase.Test) (nulls, others []string) {
	last := t.Last()
	member := last.Member
	if last.Kind == testcase.New {
		member.Name = "<init>"
	}
	target, _, _ := h.resolve(classType(member.Class), member)
	var special, plain, signs, all []string
	for i, arg := range last.Args {
		name := ""
		if outer := len(last.Args) - len(target.params); i >= outer && len(last.Args) > 1 {
			name = upperCamel(target.paramName(i - outer))
		}
		word, kind := h.describeArgument(t, arg)
		switch all = append(all, word); {
		case arg.Kind == testcase.Null:
			nulls = append(nulls, "ForNull"+name)
		case kind != "" && name != "":
			special = append(special, "For"+word+name)
		case kind != "":
			special = append(special, "For"+word+kind)
		case arg.Kind == testcase.String && isCode(arg.Name()):
			plain = append(plain, "For"+name+upperCamel(strings.ToLower(separators.ReplaceAllString(arg.Name(), "_"))))
		case strings.EqualFold(word, target.paramName(max(0, i-len(last.Args)+len(target.params)))):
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
	return nulls, slices.Concat(special, plain, signs, history(t))
}

var wordPattern = regexp.MustCompile(`^([A-Za-z][a-z]{1,11}|[A-Z]{2,12})$`)

// isWord reports whether a text would read as a word in a name. Shrinking leaves runs of the letter a.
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

// describeArgument returns a word for a value, if it has a short one. A word that needs a noun comes with one.
func (h *hierarchy) describeArgument(t testcase.Test, v testcase.Value) (word, noun string) {
	switch v.Kind {
	case testcase.Null:
		return "Null", ""
	case testcase.Primitive, testcase.Boxed:
		return describeNumber(v), ""
	case testcase.Enum:
		if isIdentifier(v.Name()) {
			return upperCamel(v.Name()), ""
		}
	case testcase.String:
		switch text := v.Name(); {
		case text == "":
			return "Empty", "String"
		case strings.TrimSpace(text) == "":
			return "Blank", "String"
		case isWord(text):
			return upperCamel(text), ""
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
			return capitalize(h.simpleName(step.Member.Class)), ""
		} else if step.Kind == testcase.GetField && step.Member.Name != testcase.ClassLiteral && isIdentifier(step.Member.Name) {
			return upperCamel(step.Member.Name), ""
		}
	}
	return "", ""
}

func describeNumber(v testcase.Value) string {
	n := int64(v.Bits)
	switch typ := string(v.PrimitiveType()); {
	case typ == "Z" || constantName(v) != "":
		return describePrimitive(v)
	case typ == "C":
		return ""
	case isFloating(typ):
		if n = int64(v.Float()); float64(n) != v.Float() || isNegativeZero(v) {
			return ""
		}
	}
	if n <= -1e6 || n >= 1e6 {
		return ""
	}
	return strings.Replace(strconv.FormatInt(n, 10), "-", "Minus", 1)
}

// history names the last calls on the receiver.
func history(t testcase.Test) []string {
	var calls []string
	for _, step := range t.Steps[:len(t.Steps)-1] {
		if step.Kind == testcase.Call && !step.Member.Static && step.Receiver.Equal(t.Last().Receiver) && isIdentifier(step.Member.Name) {
			calls = append(calls, capitalize(step.Member.Name))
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
