package testfile

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/syntax"
)

// An Assertion is a statement of a test, read as a call and what the test expects of it.
type Assertion struct {
	Call, Expected string
	// Method is JUnit's, such as "assertEquals"; "catch" for an exception that the test catches itself; or "" for another kind of statement.
	// Another library's assertion has the name of the one in JUnit that does the same.
	Method string
	// Fluent says that it is one of AssertJ's.
	Fluent bool
	// Message is the assertion on an exception's message, if the same statement has one.
	Message *Assertion
}

// impliedResults holds what the assertions with one argument expect.
var impliedResults = map[string]string{
	"assertTrue": "true", "assertFalse": "false", "assertNull": "null", "assertNotNull": "not null", "assertDoesNotThrow": "no exception",
}

// AssertionAt reads the statement on a line. If the test has none there, it reads the last.
func (m *Member) AssertionAt(line int) Assertion {
	statements := slices.DeleteFunc(m.statements(), func(s []token) bool { return len(s) == 0 })
	if len(statements) == 0 {
		return Assertion{}
	}
	at := slices.IndexFunc(statements, func(s []token) bool { return s[0].line <= line && line <= s[len(s)-1].line })
	if at < 0 {
		at = len(statements) - 1
	}
	statement := valueOf(statements[at])
	a := Assertion{Call: oneLine(statement), Expected: "no exception"}
	// Without assertThrows, the printer catches the exception and then asserts its class.
	if i := index(statement, "instanceof"); i > 0 && statement[0].text == "try" {
		a.Call = strings.TrimSuffix(oneLine(statement[2:max(2, closing(statement, 1))]), ";")
		a.Expected, a.Method = "throws "+strings.TrimSuffix(oneLine(statement[i+1:]), ")"), "catch"
		return a
	}
	if i := index(statement, "perform"); i >= 0 && has(statement, "andExpect") {
		a.readRequest(links(statement[i:]), line)
		return a
	}
	if len(statement) < 4 || statement[1].text != "(" {
		return a
	}
	switch chain, name := links(statement), statement[0].text; {
	case strings.HasPrefix(name, "verify"):
		a.Expected = "as verified"
		return a
	case strings.HasPrefix(name, "assertThat") && len(chain) > 1:
		a.readFluent(chain)
	case strings.HasPrefix(name, "assert") || name == "expectThrows":
		a.readPlain(chain[0], m.isTestNG)
	default:
		return a
	}
	// The printer keeps what the call under test returns in this variable.
	if rest, ok := strings.CutPrefix(a.Call+".", "result."); ok {
		for _, s := range statements[:at] {
			if i := index(s, "="); i > 0 && s[i-1].text == "result" {
				a.Call = strings.TrimSuffix(oneLine(s[i+1:])+"."+rest, ".")
			}
		}
	}
	return a
}

// readPlain reads an assertion of JUnit's, or of TestNG's, which takes the actual value first.
func (a *Assertion) readPlain(call link, actualFirst bool) {
	name, args := strings.Replace(call.name.text, "expect", "assert", 1), split(call.args, ",")
	if len(args) == 0 {
		return
	}
	actual := args[0]
	switch implied := impliedResults[name]; {
	case implied != "":
		a.Expected = implied
	case len(args) < 2:
		return
	case name == "assertThrows":
		a.Expected, actual = "throws "+strings.TrimSuffix(oneLine(args[0]), ".class"), args[1]
	case actualFirst:
		a.Expected = oneLine(joinStrings(args[1]))
	default:
		a.Expected, actual = oneLine(joinStrings(args[0])), args[1]
	}
	a.Method, a.Call = name, strings.TrimPrefix(oneLine(actual), "() -> ")
}

// valueOf returns what a statement assigns, or else all of it.
func valueOf(statement []token) []token {
	if i := index(statement, "="); i > 0 && i+1 < len(statement) && !has(statement[:i], "(") && !has(statement[:i], "{") {
		return statement[i+1:]
	}
	return statement
}

var bugComment = regexp.MustCompile(`This throws (\S+), which is unexpected`)

// Unexpected returns the simple name of the exception that the test's comment calls a possible bug, or "".
// A test that does not catch it is meant to fail.
func (m *Member) Unexpected() (exception string, caught bool) {
	parts := bugComment.FindStringSubmatch(m.comments())
	if parts == nil {
		return "", false
	}
	return syntax.Unescape(parts[1]), slices.ContainsFunc(m.tokens, func(t token) bool {
		return slices.Contains([]string{"assertThrows", "expectThrows", "assertThatThrownBy", "catch"}, t.text)
	})
}

// comments returns what all the member's comments say, on one line.
func (m *Member) comments() string {
	var comments []string
	for _, t := range m.tokens {
		if text, isLine := strings.CutPrefix(t.text, "// "); isLine {
			comments = append(comments, strings.Fields(text)...) // A message may start with a slash.
		} else if t.isComment() {
			comments = append(comments, words(t.text))
		}
	}
	return strings.Join(comments, " ")
}

// MeantToThrow returns the simple name of the exception that the test is meant to fail with, or "".
func (m *Member) MeantToThrow() string {
	if exception, caught := m.Unexpected(); !caught {
		return exception
	}
	return ""
}

// HasSimpleName reports whether one of some classes has a simple name. Their packages may have dots or slashes.
func HasSimpleName(classes []string, name string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return class[strings.LastIndexAny(class, "./$")+1:] == name })
}

// PassesNull reports whether the test has a null in it.
func (m *Member) PassesNull() bool { return has(m.tokens, "null") }
