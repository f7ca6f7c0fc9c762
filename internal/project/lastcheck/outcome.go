package lastcheck

import (
	"regexp"
	"strconv"
	"strings"

	"clew/internal/java/testfile"
)

// The messages of JUnit 4, JUnit 5 and TestNG that show the actual result. Some put the class of the value before it.
var (
	actualValue   = regexp.MustCompile(`(?s)expected.*? but was: ?[\w.$@]*<(.*)>$|^expected \[.*?\] but found \[(.*)\]$|^Expected \w+ to be thrown, but (\w+) was thrown$`)
	actualProblem = regexp.MustCompile(`(?s)^Unexpected exception thrown: (.*)`)
)

// Assertion returns the statement at which the test went wrong.
func (f Fault) Assertion() testfile.Assertion {
	a := f.Test.AssertionInRow(f.Line, f.Row)
	if a.Message != nil && strings.HasPrefix(strings.TrimSpace(f.Reason), "Expecting message") {
		return *a.Message
	}
	return a
}

// actual returns the value that a failed assertion got, as its toString spells it.
func (f Fault) actual() (value string, ok bool) {
	if !f.FailsAssertion() {
		return "", false
	}
	if f.Assertion().Fluent {
		return actualOfAssertJ(f.Reason)
	}
	parts := actualValue.FindStringSubmatch(f.Reason)
	if parts == nil {
		return "", false
	}
	return strings.Join(parts[1:], ""), parts[3] != "nothing"
}

// FailsAssertion reports whether the test got as far as an assertion that does not hold.
func (f Fault) FailsAssertion() bool {
	return f.Kind == Fails && (strings.HasPrefix(f.Exception, "org.opentest4j.") || strings.HasPrefix(f.Exception, "org.junit.") || f.Exception == "java.lang.AssertionError")
}

// Outcome describes what the test's call does now, for a message that also says what the test expects.
func (f Fault) Outcome() string {
	message := strings.Join(strings.Fields(f.Reason), " ")
	switch {
	case f.Kind == DoesNotCompile:
		return "does not compile: " + message
	case f.Exception == "":
		return message
	case strings.HasPrefix(f.Exception, "org.mockito.exceptions.verification."):
		return "called otherwise: " + message
	}
	assertion := f.Assertion()
	actual, hasActual := f.actual()
	thrown := actualProblem.FindStringSubmatch(message)
	switch {
	case !f.FailsAssertion():
	case assertion.Method == "assertInstanceOf" && assertion.Fluent:
		return message
	case assertion.Fluent && outcomeOfAssertJ(f.Reason, assertion) != "":
		return outcomeOfAssertJ(f.Reason, assertion)
	case assertion.Fluent && hasActual:
		return strconv.Quote(actual)
	case assertion.Fluent:
		return message
	case assertion.Method == "catch":
		return "no such exception"
	case hasActual && assertion.Method == "assertThrows":
		return "throws " + actual
	case hasActual && assertion.Method == "assertEquals" && strings.HasPrefix(assertion.Expected, `"`) && actual != "null":
		return strconv.Quote(actual)
	case hasActual && assertion.Method == "assertArrayEquals":
		return message
	case hasActual:
		return actual
	case thrown != nil:
		return "throws " + thrown[1]
	case strings.HasSuffix(strings.TrimSuffix(message, "."), "but nothing was thrown"):
		return "no exception"
	// JUnit 4 gives no message for these assertions.
	case message == "" && (assertion.Method == "assertTrue" || assertion.Method == "assertFalse"):
		return strconv.FormatBool(assertion.Method == "assertFalse")
	case assertion.Method == "assertNotNull" && (message == "" || message == "expected: not <null>" || message == "expected object to not be null"):
		return "null"
	case f.Exception != "java.lang.AssertionError" || f.Test.IsForTestNG() && assertion.Method != "":
		return message
	}
	return strings.TrimSuffix("throws "+f.Exception+": "+message, ": ")
}
