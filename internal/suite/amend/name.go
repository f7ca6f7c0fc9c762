package amend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/java/testfile"
	"clew/internal/suite/junit/testname"
	"clew/internal/testcase"
)

// rename gives the test the name that has been worked out for it, unless its old one had no outcome to replace.
func (c *failure) rename() {
	if c.oldName.Outcome == "" {
		return
	}
	h := c.histories[c.id]
	delete(c.histories, c.id)
	c.file, c.test = c.file.WithName(c.file.Find(c.id), c.name.String())
	c.id = c.test.ID()
	c.histories[c.id] = h
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// wordsOf returns those that a name has for a literal or a constant.
func wordsOf(literal string) string {
	if x, err := strconv.ParseFloat(strings.TrimRight(literal, "Lf"), 64); err == nil {
		return syntax.NumberWords(x)
	}
	if !strings.HasPrefix(literal, `"`) {
		literal = literal[strings.LastIndexByte(literal, '.')+1:]
	}
	return strings.Join(syntax.Words(literal), "")
}

// nameValue corrects the name's outcome, if that tells of the value which an assertion was about.
func (c *failure) nameValue(form testfile.Call, about testfile.Code) {
	outcome, v := c.name.Outcome, testcase.Value{}
	if literal, ok := c.seen.literal(); ok {
		v = literal
	}
	property, old := "", ""
	if calls := about.Calls(); len(calls) > 0 {
		property = calls[len(calls)-1].Name
		if verb, rest := syntax.FirstWord(property); verb == "get" || verb == "is" {
			property = rest
		}
		property = syntax.Capitalize(property)
	}
	if len(form.Args) > 0 {
		old = wordsOf(form.Args[0].String())
	}
	words := ""
	if !v.IsZero() {
		words = testname.Words(v)
	}
	switch text := about.String(); {
	case c.at == c.act && !about.Has("perform") || text == "result":
		c.name.Outcome = c.resultName(v, isAboutCall(form))
	case c.at == c.act:
		c.name.Outcome = "ReturnsOk"
	case text == "result.size()" || text == "result.length":
		c.name.Outcome = testname.Counts(int(v.Bits), outcome)
	case text == "result.isPresent()" && v.Bits == 0 || text == "result.isEmpty()" && v.Bits != 0:
		c.name.Outcome = "ReturnsEmpty"
	case text == "result.isPresent()" || text == "result.isEmpty()":
		c.name.Outcome = "ReturnsAValue"
	case strings.HasSuffix(text, ".getCause()") && c.seen.Kind == "throwable":
		c.name.Outcome = testname.Namer{Scope: c.Printer.Scope()}.Throws(c.nameable(c.seen))
	case hasPrefix(outcome, "Throws"):
	case old != "" && strings.HasSuffix(outcome, old) && !strings.HasSuffix(outcome, property):
		c.name.Outcome = strings.TrimSuffix(outcome, old) + cmp.Or(words, "Expected"+property)
	case hasPrefix(outcome, "Leaves") && (strings.HasSuffix(outcome, "Unchanged") || strings.Contains(outcome, property)),
		hasPrefix(outcome, "Makes", "Clears", "Creates") && property != "" && strings.Contains(outcome, property):
		c.name.Outcome = "Leaves" + cmp.Or(property, "State") + cmp.Or(words, "AsExpected")
	}
}

// resultName words the result of the call under test. v is its value if that is a literal.
func (c *failure) resultName(v testcase.Value, threw bool) string {
	seen, outcome := c.seen, c.name.Outcome
	isOfResult := threw || hasPrefix(outcome, "Returns", "Says", "Includes", "Describes", "Formats", "DependsOn")
	switch {
	case !isOfResult:
		return outcome
	case seen.Kind == "nothing":
		return "DoesNotThrow"
	case seen.Kind == "optional" && seen.Size == 0:
		return "ReturnsEmpty"
	case seen.Kind == "array" || containers[seen.Kind] != "" && seen.Kind != "optional" && seen.Kind != "throwable":
		return testname.Counts(seen.Size, outcome)
	case v.Kind == testcase.String && len(v.Text) > 0 && hasPrefix(outcome, "Describes", "Formats"):
		return outcome
	case v.Kind == testcase.String:
		return testname.Says(v)
	case !v.IsZero():
		return testname.Result(v)
	case seen.Variable != "":
		return "ReturnsGiven" + syntax.Capitalize(seen.Variable)
	case strings.HasPrefix(seen.Type, "Ljava/math/") && wordsOf(testcase.Value{Text: seen.Text}.Name()) != "":
		return "Returns" + wordsOf(testcase.Value{Text: seen.Text}.Name())
	case seen.Kind == "optional" && (threw || outcome == "ReturnsEmpty" || outcome == "ReturnsNull"):
		return "ReturnsAValue"
	case seen.Kind == "optional" || strings.HasPrefix(outcome, "ReturnsExpected") && strings.HasPrefix(seen.Type, "Ljava/"):
		return outcome
	}
	return "Returns" + c.Printer.Scope().SimpleName(c.nameable(seen))
}

// nameCall corrects the name's outcome, if that tells of a call on a mock which now happens, or no longer does.
func (c *failure) nameCall(method string, happens bool) {
	verb, _ := syntax.FirstWord(method)
	outcome, action := c.name.Outcome, syntax.Capitalize(verb)
	switch {
	case happens && hasPrefix(outcome, "DoesNotUse", "DoesNotNotify", "DoesNot"+action, "DoesNotCall"+action):
		c.name.Outcome = "Calls" + syntax.Capitalize(method)
	case !happens && hasPrefix(outcome, "DelegatesTo", "Notifies", syntax.Plural(action), "Calls"+action):
		c.name.Outcome = "DoesNotCall" + syntax.Capitalize(method)
	}
}

// renameTable takes the outcome out of the name of a test whose rows may no longer share it.
func (c *failure) renameTable() {
	if hasPrefix(c.name.Outcome, "Returns", "Says", "Includes") {
		c.name.Outcome = "DependsOnInput"
		c.rename()
	}
}

// nameForRow names the test that a row becomes, by its first argument. The next round gives it its outcome.
func (c *failure) nameForRow() string {
	name := c.name
	if !strings.HasPrefix(name.Case, "When") {
		name.Case = "When" + syntax.Capitalize(c.test.Parameters()[0]) + "Is" + cmp.Or(wordsOf(c.test.Rows()[c.Row][0]), "AsGiven")
	}
	return name.String()
}
