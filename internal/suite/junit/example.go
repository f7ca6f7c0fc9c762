package junit

import (
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// An Example shows a reader the input of a case, with no assertion, and words values in the same terms.
type Example struct {
	// Lines are those of Java, and end with the call under test.
	Lines []string
	test  testcase.Test
	body  *code.Body
}

// NewExample writes a case's statements. Each object that a check reads gets a variable. The example is of use even if
// there is an error, which says why Java cannot express the case.
func NewExample(suite Suite, opts Options, c testcase.Case) (*Example, error) {
	e := &Example{test: c.Test}
	opts.PropagateUnexpected = true
	f, err := newFile(suite, opts)
	if err != nil {
		return e, err
	}
	// The call of a test that lets an exception through stands alone.
	c.Expected, c.Outcome.Kind, c.Outcome.Step, c.Outcome.Exception = false, testcase.Threw, len(c.Test.Steps)-1, []string{"java/lang/Throwable"}
	c.Outcome.Value = testcase.Value{}
	if c.Test.SendsRequest() {
		c.Test.Checks, c.Outcome = nil, testcase.Outcome{Calls: c.Outcome.Calls}
	}
	f.imports = code.ChooseImports(f.scope, f.testBody(c).Types.Uses, suite.Subject)
	e.body = f.testBody(c)
	for _, line := range e.body.Lines {
		if line != "" && !strings.HasPrefix(line, "//") {
			e.Lines = append(e.Lines, strings.Split(line, "\n")...)
		}
	}
	return e, e.body.Err
}

// Value words a value, as Java would where it can.
func (e *Example) Value(v testcase.Value) string {
	switch v.Kind {
	case testcase.Null:
		return "null"
	case testcase.Primitive, testcase.Boxed:
		if e.body != nil {
			return e.body.Values.Loose(v).Text
		}
	case testcase.String:
		return syntax.StringLiteral(v.Text)
	case testcase.Array, testcase.List, testcase.Set:
		return "[" + e.values(v.Elems) + "]"
	case testcase.Map:
		var entries []string
		for entry := range slices.Chunk(v.Elems, 2) {
			entries = append(entries, e.Value(entry[0])+"="+e.Value(entry[1]))
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case testcase.Enum:
		return simpleName(v.Type) + "." + v.Name()
	case testcase.Result:
		return e.step(v.Step)
	case testcase.Object:
		return "some " + simpleName(v.Type)
	}
	return v.String()
}

func (e *Example) values(list []testcase.Value) string {
	words := make([]string, len(list))
	for i, v := range list {
		words[i] = e.Value(v)
	}
	return strings.Join(words, ", ")
}

func simpleName(desc string) string {
	name := classfile.TypeName(desc)
	return strings.ReplaceAll(name[strings.LastIndexByte(name, '.')+1:], "$", ".")
}

func (e *Example) step(i int) string {
	switch {
	case i == len(e.test.Steps)-1:
		return "result"
	case e.body != nil && e.body.Values.CanName(testcase.ResultOf(i)):
		return e.body.Values.Results[i].Text
	}
	return syntax.LowerCamel(classfile.SimpleName(e.test.Steps[i].Member.Class))
}

// Check words what a check reads.
func (e *Example) Check(c testcase.Check) string {
	var text string
	path := c.Path
	switch fact := e.test.Fact(c); {
	case fact != "":
		text, path = "the response's "+strings.Replace(fact, ":", " ", 1), path[1:]
	case c.Root != testcase.NoStep:
		text = e.step(c.Root)
	case path[0].Kind != testcase.ByInspection:
		text = classfile.SimpleName(path[0].Member.Class)
	}
	if c.Kind == testcase.OfCalls {
		return "the calls of " + text + "." + path[0].Member.Name
	}
	for _, link := range path {
		text = e.follow(text, link)
	}
	if c.Kind == testcase.OfIdentity {
		text += " == " + e.step(c.Same)
	}
	return text
}

func (e *Example) follow(on string, link testcase.Access) string {
	name := link.Member.Name
	switch link.Kind {
	case testcase.ByCall:
		return on + "." + name + "(" + e.values(link.Args) + ")"
	case testcase.ByField:
		return on + "." + name
	case testcase.ByIndex:
		return on + "[" + e.values(link.Args) + "]"
	case testcase.ByLength:
		return on + ".length"
	case testcase.ByArgument:
		return fmt.Sprintf("(argument %d of %s.%s)", link.Args[0].Bits+1, on, name)
	case testcase.ByInspection:
	}
	return map[string]string{
		testcase.Output: "the output", testcase.ErrorOutput: "the error output",
		testcase.FileText: "the text of the file " + e.values(link.Args), testcase.FileExists: "whether there is a file " + e.values(link.Args),
		testcase.RuntimeClass: on + ".getClass()", testcase.Elements: on, testcase.Failure: "(the failure of " + on + ")",
	}[name]
}

// CheckValue words a value of a check.
func (e *Example) CheckValue(c testcase.Check, v testcase.Value) string {
	if c.Kind != testcase.OfCalls {
		return e.Value(v)
	} else if len(v.Elems) == 0 {
		return "none"
	}
	calls := make([]string, len(v.Elems))
	for i, call := range v.Elems {
		calls[i] = c.Path[0].Member.Name + "(" + e.values(call.Elems) + ")"
	}
	return strings.Join(calls, ", ")
}
