package testfile

import (
	"slices"
	"strings"
)

// A link is one call in a chain, such as .hasSize(2).
type link struct {
	name token
	// args are the tokens between its parentheses.
	args []token
}

// links reads a statement that starts with the call of a static method, and goes on with calls on the result.
func links(statement []token) (chain []link) {
	for i := 0; i+2 < len(statement) && statement[i+1].text == "("; {
		end := max(i+2, closing(statement, i+1))
		chain, i = append(chain, link{statement[i], statement[i+2 : end]}), end+2
	}
	return chain
}

// fluentForms says, for each of AssertJ's assertions that the printer uses, which of JUnit's it stands for, what it reads of
// the object, and what it expects if it has no argument to say so.
var fluentForms = map[string]struct{ method, observer, implied string }{
	"isEqualTo": {method: "assertEquals"}, "isCloseTo": {method: "assertEquals"},
	"hasSize": {method: "assertEquals", observer: ".size()"}, "contains": {method: "assertEquals", observer: ".get()"},
	"hasMessage": {method: "assertEquals", observer: ".getMessage()"},
	"isTrue":     {method: "assertTrue", implied: "true"}, "isFalse": {method: "assertFalse", implied: "false"},
	"isNull": {method: "assertNull", implied: "null"}, "isNotNull": {method: "assertNotNull", implied: "not null"},
	"isEmpty": {implied: "empty"}, "isNotEmpty": {implied: "not empty"}, "isPresent": {implied: "present"}, "isNaN": {implied: "NaN"},
	"doesNotThrowAnyException": {method: "assertDoesNotThrow", implied: "no exception"},
	"isInstanceOf":             {method: "assertThrows"},
}

// readFluent reads one of AssertJ's statements.
func (a *Assertion) readFluent(chain []link) {
	check := chain[1]
	form := fluentForms[check.name.text]
	actual := strings.TrimPrefix(strings.TrimPrefix(oneLine(chain[0].args), "() -> "), "(Object) ")
	a.Fluent, a.Method, a.Call = true, form.method, actual+form.observer
	switch {
	case form.implied != "":
		a.Expected = form.implied
	case len(check.args) == 0:
		a.Expected = check.name.text
	case form.method == "assertThrows":
		a.Expected = "throws " + strings.TrimSuffix(oneLine(check.args), ".class")
		if chain[0].name.text == "assertThat" {
			a.Method, a.Expected = "assertInstanceOf", oneLine(check.args)
		}
		if last := chain[len(chain)-1]; last.name.text == "hasMessage" && len(last.args) > 0 {
			a.Message = &Assertion{Call: "the message of " + actual, Expected: oneLine(joinStrings(last.args)), Method: "assertEquals", Fluent: true}
		}
	case strings.HasPrefix(check.name.text, "contains") && form.method == "":
		a.Expected = "[" + oneLine(check.args) + "]"
	default:
		a.Expected = oneLine(joinStrings(split(check.args, ",")[0]))
	}
}

// readRequest reads a request to MockMvc, and the expectation on a line.
func (a *Assertion) readRequest(chain []link, line int) {
	if len(chain) == 0 {
		return
	}
	a.Call = oneLine(chain[0].args)
	onLine := slices.DeleteFunc(chain[1:], func(l link) bool { return l.name.line != line || l.name.text != "andExpect" })
	if len(onLine) == 0 {
		return
	}
	a.Expected = "as expected"
	matcher := links(onLine[0].args)
	if len(onLine) > 1 || len(matcher) == 0 {
		return
	}
	a.Expected = oneLine(onLine[0].args)
	// The last argument is what is expected, as in view().name("form") and model().attribute("page", 1).
	if last := matcher[len(matcher)-1]; len(last.args) > 0 {
		args := split(last.args, ",")
		value := args[len(args)-1]
		if literal := oneLine(joinStrings(value)); len(value) > 0 && !strings.Contains(literal, "(") {
			a.Call += " " + strings.TrimSuffix(strings.TrimSuffix(a.Expected, oneLine(value)+")"), ", ") + ")"
			a.Method, a.Expected = "assertEquals", literal
		}
	}
}
