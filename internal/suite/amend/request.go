package amend

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/java/testfile"
	"clew/internal/suite/junit/testname"
	"clew/internal/testcase"
)

const resultMatchers = "org/springframework/test/web/servlet/result/MockMvcResultMatchers"

// failsExpectation reports whether MockMvc has a response that is not as a matcher expects.
func (c *failure) failsExpectation() bool { return c.link >= 0 && c.FailsAssertion() }

var (
	// shownValue matches what Spring's matchers saw, what Hamcrest's saw, and the URL that a pattern refuses.
	shownValue = regexp.MustCompile(`(?s)expected: ?<.*> but was: ?<(.*)>$|but: .*?was (?:"(.*)"|<(.*?)[LF]?>)$|doesn't match actual URL '(.*)'$`)
	// effect matches the start of an outcome such as SavesOwnerAndRedirects.
	effect    = regexp.MustCompile(`^(\w+And)Re(?:directs|turns)|`)
	lastValue = regexp.MustCompile(`("(?:[^"\\]|\\.)*"|-?\b\d[\d.]*|true|false|\b[A-Z][A-Z_0-9]*)L?\)+$`)
	constant  = regexp.MustCompile(`^(-?\d{1,18}(\.\d+)?|true|false|[A-Z][A-Z_0-9]*)$`)
)

// failingMatcher returns the index of the statement's call that has it, or -1. A line may have several, of which the message
// tells by their words, as "Redirected URL" does of redirectedUrl.
func (c *failure) failingMatcher() int {
	best, most, message := -1, -1, strings.ToLower(c.Reason)
	for i, call := range c.statement().Value.Calls() {
		if call.Name != "andExpect" || !call.Spans(c.Line) || len(call.Args) == 0 {
			continue
		}
		shared := slices.DeleteFunc(syntax.Words(call.Args[0].String()), func(word string) bool {
			return len(word) < 3 || !strings.Contains(message, strings.ToLower(word))
		})
		if len(shared) > most {
			best, most = i, len(shared)
		}
	}
	return best
}

// expectation rewrites the failing matcher of a response for the value that its message shows, or else drops it.
func (c *failure) expectation() *testfile.File {
	link := c.statement().Value.Calls()[c.link]
	old, shown := link.Args[0].String(), shownValue.FindStringSubmatch(strings.TrimSpace(c.Reason))
	literal := lastValue.FindStringSubmatchIndex(old)
	actual, text := "null", ""
	if shown != nil {
		actual = strings.Join(shown[1:], "")
	}
	status, _ := strconv.Atoi(actual) // It is 0 for any other value.
	switch {
	case actual == "null" || c.isLastTry:
	case strings.HasPrefix(old, "status().is"):
		text = "status().is(" + actual + ")"
		if name := testcase.StatusName(status); name != "" {
			text = "status().is" + name + "()"
		}
		c.name.Outcome = effect.FindStringSubmatch(c.name.Outcome)[1] + "Returns" + cmp.Or(testcase.StatusName(status), "Status"+actual)
	case literal == nil || strings.Contains(old, "attributeExists") || strings.Contains(old, "HasFieldErrors"):
	case old[literal[2]] == '"':
		text = old[:literal[2]] + syntax.StringLiteral(testcase.Text(actual).Text) + old[literal[3]:]
	case constant.MatchString(actual):
		text = old[:literal[2]] + actual + old[literal[3]:]
	}
	switch outcome := c.name.Outcome; {
	case strings.HasPrefix(old, "view()") && text != "" && hasPrefix(outcome, "Renders", "Redirects", "Returns"):
		c.name.Outcome = testname.Renders(actual, c.name.Method)
	case strings.Contains(old, "HasFieldErrorCode") && strings.HasPrefix(outcome, "Rejects") && text != "":
		c.name = testname.Split(strings.Replace(c.name.String(), testname.Violation(strings.Trim(old[literal[2]:literal[3]], `"`)), testname.Violation(actual), 1), len(c.name.Method))
	case strings.Contains(old, "HasFieldError") && strings.HasPrefix(outcome, "Rejects"):
		if field := link.Args[0].Calls()[1].Args[1].String(); strings.Contains(outcome, strings.Join(syntax.Words(field), "")) {
			c.name.Outcome = "Accepts" + strings.TrimPrefix(outcome, "Rejects")
		}
	}
	if text == "" {
		return c.apply("", testfile.Change{Old: link.Code})
	}
	return c.apply("", testfile.Change{Old: link.Args[0], New: text})
}
