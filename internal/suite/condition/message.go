package condition

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// firstClause matches the words that a message starts with, up to a value or a second clause.
var firstClause = regexp.MustCompile(`^[A-Za-z][A-Za-z' ]*`)

// complaints has the usual ways in which a message says what is wrong, and how a name says that. The first that matches counts.
var complaints = []struct {
	message *regexp.Regexp
	words   string
}{
	{regexp.MustCompile(`^(.+? and .+?) (?:(?:must|may|should|can) ?not|can't) be (.+)`), "$1 are $2"},
	{regexp.MustCompile(`^(.+?) (?:(?:must|may|should|can) ?not|can't) be (.+)`), "$1 is $2"},
	{regexp.MustCompile(`^(.+?) (?:must|should|has to|needs to) be (.+)`), "$1 is not $2"},
	{regexp.MustCompile(`^(.+?) is not (?:an? )?valid\b.*`), "$1 is invalid"},
	{regexp.MustCompile(`^(.+?) (?:is |are )?required\b.*`), "$1 is missing"},
	{regexp.MustCompile(`^(.+?) (?:is |was )?not found\b.*`), "$1 is not found"},
	{regexp.MustCompile(`^(?:no such|no) (\w+) (?:with|for|found)\b.*`), "$1 is not found"},
	{regexp.MustCompile(`^(invalid|unknown|unsupported|illegal|missing|duplicate|insufficient|negative|empty) (\w+(?: \w+)??)(?: (?:for|in|of|with|on)\b.*)?$`), "$2 is $1"},
	{regexp.MustCompile(`^(\w+(?: \w+){0,2}) ((?:is|are|has|already|exceeds|does not) .+)`), "$1 $2"},
}

// OfMessage words the case that an exception's message complains of, as in PageIsNegative for "Page must not be negative".
func OfMessage(message string) testcase.Condition {
	const mostWords = 7
	clause := firstClause.FindString(message)
	// What a number would have completed, as in "must be at least 3", is only half said.
	if rest := message[len(clause):]; rest != "" && strings.HasSuffix(clause, " ") && strings.Contains(clause, " be ") && !strings.Contains(clause, "between") {
		clause += number.FindString(rest)
	}
	text := strings.TrimPrefix(strings.ToLower(strings.Join(splitNames(clause), " ")), "the ")
	for _, c := range complaints {
		if !c.message.MatchString(text) {
			continue
		}
		words := syntax.Words(c.message.ReplaceAllString(text, c.words))
		// Validate's own messages are about "the validated object".
		if len(words) > mostWords || words[0] == "Validated" || words[0] == "Cannot" || slices.Contains(words[:len(words)-1], "Null") && !slices.Contains(words, "Or") || isDangling(words[len(words)-1]) {
			break
		}
		return testcase.Condition{Words: strings.Join(words, "")}
	}
	return testcase.Condition{}
}

var number, innerCapital = regexp.MustCompile(`^\d{1,6}\b(?:$|[ ,!])`), regexp.MustCompile(`([a-z])([A-Z])`)

// splitNames returns the words of a text, with those of a name such as zoneId apart.
func splitNames(text string) []string {
	return strings.Fields(innerCapital.ReplaceAllString(text, "$1 $2"))
}

func isDangling(word string) bool {
	return strings.Contains(" Is Not Are Has The A Least Most Between Above Below "+strings.Join(prepositions(), " ")+" ", " "+word+" ")
}
