package testname

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// text words a result that is a string: by the input that it is or has in it, or else by its own words.
func (n Namer) text(t testcase.Test, v testcase.Value) string {
	var included []string
	for _, step := range t.Steps {
		for _, arg := range step.Args {
			switch {
			case arg.Equal(v):
				return "ReturnsGiven" + cmp.Or(n.label(t, arg), "Text")
			case arg.Kind == testcase.String && len(arg.Text) >= 3 && strings.Contains(v.Name(), arg.Name()):
				included = added(included, n.label(t, arg))
			}
		}
	}
	last := t.Last()
	verb, _ := syntax.FirstWord(last.Member.Name)
	switch from := n.replier(t, v); {
	case from != "":
		return "ReturnsTextFrom" + from
	case placeholder.MatchString(v.Name()):
		return "ReturnsPlaceholder"
	case listed(included) != "":
		return "Includes" + listed(included)
	case last.Member.Name == "describe" && literal(v) == "":
		return "ReportsState"
	case last.Member.Name == "toString" && literal(v) == "":
		return "Describes" + n.noun(javatype.Descriptor(last.Member.Class))
	case len(included) > 0:
		return "IncludesGivenValues"
	case literal(v) == "" && len(last.Args) > 0 && last.Args[0].Kind == testcase.Result && slices.Contains([]string{"to", "format", "print", "render", "serialize"}, verb):
		return "Formats" + cmp.Or(n.noun(productOf(t.Steps[last.Args[0].Step])), "Value")
	}
	return Result(v)
}

var (
	placeholder = regexp.MustCompile(`^(<\w+>|\[\w+\]|\(\w+\)|-+|\?+|[Nn]/[Aa])$`)
	firstWords  = regexp.MustCompile(`^\s*[A-Za-z]{2,12}( [A-Za-z]{1,12}){1,3}\b`)
	shortNumber = regexp.MustCompile(`^\d{1,7}$`)
	duration    = regexp.MustCompile(`^PT(\d{1,4})([HMS])$`)
)

// opening returns the first words of a text that reads as a sentence, or "".
func opening(text string) string { return strings.Join(syntax.Words(firstWords.FindString(text)), "") }

// timeWords words the text of a simple duration, as in TenSeconds, or the day that a text starts with. It gives "" for any other.
func timeWords(text string) string {
	if match := duration.FindStringSubmatch(text); match != nil {
		amount, _ := strconv.Atoi(match[1])
		return either(amount == 0, "Zero", count(amount, map[string]string{"H": "Hour", "M": "Minute", "S": "Second"}[match[2]]))
	}
	if day, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))]); err == nil {
		return day.Format("2January2006")
	}
	return ""
}

// Result returns the part of a test's name that stands for a literal result.
func Result(v testcase.Value) string {
	word := literal(v)
	switch number := v.PrimitiveType(); {
	case v.Kind == testcase.String:
		word = textWords(v)
	case v.Kind == testcase.Array:
		word = "EmptyArray"
	case word != "":
	case number == 'C':
		word = characterWords(rune(v.Bits))
	case number != 0:
		word = describePrimitive(v) + "Number"
	default:
		word = "Constant"
	}
	return "Returns" + word
}

func textWords(v testcase.Value) string {
	text, words := v.Name(), syntax.Words(v.Name())
	switch word := literal(v); {
	case word == "Empty" || word == "Blank":
		return word + "Text"
	case word != "":
		return word
	case shortNumber.MatchString(text):
		return text + "AsText"
	case timeWords(text) != "":
		return timeWords(text) + "AsText"
	case len(words) <= 4 && len(text) <= 24 && slices.ContainsFunc(words, isWord):
		return strings.Join(words, "")
	case opening(text) != "":
		return "TextStarting" + opening(text)
	case len(words) > 2 && isWord(words[0]):
		return "TextStarting" + words[0] + words[1]
	}
	return "TextOf" + count(len(v.Text), "Character")
}

func characterWords(c rune) string {
	if words := syntax.Words(string(c)); c < 128 && len(words) == 1 {
		return "Character" + words[0]
	}
	return "Character" + strconv.Itoa(int(c))
}
