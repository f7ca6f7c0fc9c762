package lastcheck

import (
	"regexp"
	"strings"

	"clew/internal/java/testfile"
)

// assertJActuals match the messages of AssertJ that show the actual value. Before 3.19 it stands in angle brackets.
var assertJActuals = []*regexp.Regexp{
	regexp.MustCompile(`(?s)^Expected size: ?<?\d+>? but was: ?(<?\d+>?) in:`),
	regexp.MustCompile(`(?s)^Expecting message to be:.*?\nbut was:\s+(.*?)\s*Throwable that failed the check:`),
	regexp.MustCompile(`(?s)^Expecting(?: actual)?:\s+<?Optional\[(.*?)\]>?\s+to contain:`),
	regexp.MustCompile(`(?s)^Expecting(?: actual)?:\s+(.*?)\s+to (?:be equal to|be close to|contain)`),
	regexp.MustCompile(`(?s)^Expecting actual:\s+(.*?)\nand:.*to refer to the same object`),
	regexp.MustCompile(`(?s)^(?:expected: ?|Expecting ).*?\sbut was(?::| containing value:)\s*(.*)$`),
}

var (
	assertJThrown = regexp.MustCompile(`(?s)^Expecting(?: code not to raise a throwable but caught|.*?to be an instance of:.*?but was(?: instance of)?:)\s+<?"?([^\r\n">]*)`)
	// typedNumber is a long or a float as AssertJ shows it.
	typedNumber = regexp.MustCompile(`^(-?\d[\d.E-]*)[Lf]$`)
)

// shownByAssertJ returns the actual value as a message of AssertJ's shows it, which is with quotes if it is a string.
func shownByAssertJ(message string) (shown string, ok bool) {
	message = strings.TrimSpace(strings.ReplaceAll(message, "\r\n", "\n"))
	for _, pattern := range assertJActuals {
		if parts := pattern.FindStringSubmatch(message); parts != nil {
			shown = parts[1]
			if strings.HasPrefix(shown, "<") && strings.HasSuffix(shown, ">") {
				shown = shown[1 : len(shown)-1]
			}
			if strings.HasPrefix(message, "expected: \n") {
				shown = strings.ReplaceAll(shown, "\n  ", "\n") // It indents values of several lines.
			}
			return shown, true
		}
	}
	return "", false
}

// actualOfAssertJ is [Fault.actual] for one of AssertJ's assertions.
func actualOfAssertJ(message string) (value string, ok bool) {
	shown, ok := shownByAssertJ(message)
	if len(shown) >= 2 && shown[0] == '"' && shown[len(shown)-1] == '"' {
		return shown[1 : len(shown)-1], true
	}
	return typedNumber.ReplaceAllString(shown, "$1"), ok
}

// outcomeOfAssertJ is [Fault.Outcome] for one of AssertJ's assertions, or "" if that is a string or the message itself.
func outcomeOfAssertJ(message string, a testfile.Assertion) string {
	message = strings.TrimSpace(message)
	thrown := assertJThrown.FindStringSubmatch(message)
	shown, isShown := shownByAssertJ(message)
	switch {
	case thrown != nil:
		return "throws " + thrown[1]
	case strings.HasPrefix(message, "Expecting code to raise a throwable"):
		return "no exception"
	case strings.HasPrefix(message, "Expecting actual not to be null"):
		return "null"
	case a.Method == "assertTrue":
		return "false"
	case a.Method == "assertFalse":
		return "true"
	case strings.HasPrefix(message, "Expecting Optional to contain"), strings.HasPrefix(message, "Expecting actual not to be empty"):
		return "empty"
	case shown == "null" || isShown && !strings.HasPrefix(shown, `"`) && !strings.HasPrefix(a.Expected, `"`):
		return strings.Join(strings.Fields(shown), " ")
	}
	return ""
}
