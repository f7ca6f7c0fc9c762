package amend

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/java/testfile"
	"clew/internal/project/lastcheck"
	"clew/internal/suite/junit/testname"
)

// A failure is the statement at which a test fails, with what is known of it.
type failure struct {
	lastcheck.Fault
	*amender
	id         string
	test       *testfile.Member
	statements []testfile.Statement
	// at is the index of the statement, and act that of the one which makes the call under test.
	// link is the index of the statement's call that is on the failing line.
	at, act, link int
	// isOfOneRow says that other rows of the test do not fail alike, and isRetry that the statement has been rewritten before.
	isOfOneRow, isRetry, isLastTry bool
	seen                           sighting
	// name starts as oldName, and is what the test will be called.
	name, oldName testname.Parts
}

func (c *failure) statement() testfile.Statement { return c.statements[c.at] }

var (
	missingClass = regexp.MustCompile(`symbol: class (\w+)`)
	unusedStub   = regexp.MustCompile(`1\. -> at \S+\(\S+:(\d+)\)`)
)

func (c *failure) isUnusedStub() bool {
	return strings.HasSuffix(c.Exception, ".UnnecessaryStubbingException")
}

// locate finds the statement of the fault, and reports whether there is one.
func (c *failure) locate() bool {
	if parts := unusedStub.FindStringSubmatch(c.Reason); parts != nil && c.isUnusedStub() {
		c.Line, _ = strconv.Atoi(parts[1]) // It has only digits.
	}
	c.read(c.Test)
	c.at = slices.IndexFunc(c.statements, func(s testfile.Statement) bool { return s.Spans(c.Line) })
	if parts := missingClass.FindStringSubmatch(c.Reason); parts != nil && c.at < 0 { // javac blames the import.
		c.at = slices.IndexFunc(c.statements, func(s testfile.Statement) bool { return s.Has(parts[1]) })
	}
	if c.at < 0 || c.Kind == lastcheck.Stopped {
		return false
	}
	if next := c.at + 1; strings.HasPrefix(c.statement().Variable, "expected") && next < len(c.statements) {
		c.at = next
	}
	c.link = c.failingMatcher()
	return true
}

// read takes a version of the test apart. Its name tells whether the first assertion makes the call under test, or follows it.
func (c *failure) read(test *testfile.Member) {
	c.test, c.statements = test, test.Statements()
	first := slices.IndexFunc(c.statements, isAssertion)
	if first < 0 {
		first = len(c.statements)
	}
	c.act = first - 1
	for c.act > 0 && servesAssertions(c.statements[c.act]) {
		c.act--
	}
	if first < len(c.statements) {
		form, about := assertionOf(c.statements[first])
		if isAboutCall(form) || about.Has("perform") || c.namedFor(about) > 0 || c.act < 0 {
			c.act = first
		}
	}
	known := 0
	if c.act >= 0 {
		_, about := assertionOf(c.statements[c.act])
		known = c.namedFor(about)
	}
	c.oldName = testname.Split(test.Name, known)
	c.name = c.oldName
}

// namedFor returns how many letters of the test's name stand for a call in some code, or 0. A nested class's name may come first.
func (c *failure) namedFor(code testfile.Code) (letters int) {
	name := syntax.Capitalize(c.test.Name)
	for _, call := range code.Calls() {
		at := strings.Index(name, syntax.Capitalize(call.Name))
		isNew := strings.HasSuffix(strings.TrimRight(call.On.String(), "."), "new")
		if !isNew && (at == 0 || at > 0 && slices.ContainsFunc(c.statements, func(s testfile.Statement) bool { return s.Has(name[:at]) })) {
			letters = max(letters, at+len(call.Name))
		}
	}
	return letters
}

// variables lists those that the failing statement can see.
func (c *failure) variables() []string {
	names := c.file.Fields(c.test)
	for _, s := range c.statements[:c.at] {
		if s.Variable != "" {
			names = append(names, s.Variable)
		}
	}
	return names
}

// question returns the expression to show the witness, or "" if there is no need.
func (c *failure) question() string {
	_, about := assertionOf(c.statement())
	switch {
	case c.at < c.act || c.failsExpectation():
		return ""
	case isVerification(c.statement()):
		return c.unverifiedCalls()
	}
	return about.String()
}

func isAssertion(s testfile.Statement) bool {
	form, _ := assertionOf(s)
	return form.Name != ""
}

// isAboutCall reports whether an assertion is on how a call ends.
func isAboutCall(form testfile.Call) bool {
	return slices.Contains([]string{"catch", "assertThrows", "expectThrows", "assertDoesNotThrow", "assertThatThrownBy", "assertThatCode"}, form.Name)
}

// assertionOf returns the call by which a statement asserts, less the actual value among its arguments, and the expression
// that it is about. For a statement that asserts nothing, the call is zero and the expression is its value.
func assertionOf(s testfile.Statement) (form testfile.Call, about testfile.Code) {
	calls := s.Value.Calls()
	if i := slices.IndexFunc(calls, func(call testfile.Call) bool { return call.Name == "andExpect" }); i >= 0 {
		return calls[i], calls[i].On
	}
	switch {
	case s.Catches:
		return testfile.Call{Name: "catch"}, s.Value
	case isVerification(s):
		return calls[0], testfile.Code{}
	case len(calls) == 0 || len(calls[0].Args) == 0 || !calls[0].On.IsZero() || !strings.HasPrefix(calls[0].Name, "assert") && calls[0].Name != "expectThrows":
		return form, s.Value
	}
	form = calls[0]
	actual := min(1, len(form.Args)-1)
	if s.IsForTestNG && !isAboutCall(form) {
		actual = 0
	}
	about, form.Args = form.Args[actual], slices.Delete(slices.Clone(form.Args), actual, actual+1)
	if isAboutCall(form) {
		_, about = about.Cut(">") // of the lambda's arrow
	} else if object, class := about.Cut("instanceof"); !class.IsZero() {
		about, form.Name = object, "assertInstanceOf"
	} else if form.Name == "assertThat" && len(calls) > 1 {
		form = calls[1]
	}
	return form, about
}
